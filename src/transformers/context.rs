//! What a transformer can see.

use std::ops::Deref;

use super::choices::Choices;
use super::{Draft, Environment, Outcome};
use crate::decode::OrString;
use crate::graph::Model;
use crate::krm::{Allowance, Code, Diagnostic, Object, Selection};
use crate::parallel;

/// The build as the earlier transformers left it, and the circumstances of the run.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub model: Model<'a>,
    pub environment: &'a dyn Environment,
    /// What the transformers that are on say that they read.
    pub marks_read: &'a [&'static str],
    pub allow: &'a [OrString<Allowance>],
    /// The input is to be checked, so a host has already taken its local config out.
    pub is_check: bool,
    /// The config turns on no transformer, and the defaults run.
    pub is_default: bool,
}

impl<'a> Deref for Context<'a> {
    type Target = Model<'a>;

    fn deref(&self) -> &Model<'a> {
        &self.model
    }
}

impl<'a> Context<'a> {
    /// Whether the config's `allow` has this code for `object`.
    pub fn allows(&self, code: Code, object: &Object) -> bool {
        self.allow.iter().any(|OrString(Allowance { code: allowed, include })| {
            *allowed == code && self.is_selected(object, Selection { include, exclude: &[] })
        })
    }

    /// Runs `work` on each object that is selected and may be written to, in parallel.
    pub fn map_selected<I: IntoIterator<Item: Send>>(
        &self,
        selection: Selection,
        work: impl Fn(Draft<'a>) -> Result<I, Diagnostic> + Sync + Send,
    ) -> Result<Vec<I::Item>, Diagnostic> {
        let choices = (!selection.is_everything()).then(|| Choices::new([selection]));
        let selected = self.objects().iter().enumerate().filter(|(_, object)| {
            object.protection().is_none()
                && choices.as_ref().is_none_or(|it| !it.selecting(object, self).is_empty())
        });
        parallel::try_flat_map(selected, |(index, object)| work(Draft::new(index, object)))
    }

    /// Drafts edits to each such object.
    pub fn edit_selected(
        &self,
        selection: Selection,
        edit: impl Fn(&mut Draft<'a>) + Sync + Send,
    ) -> Result<Outcome, Diagnostic> {
        let edits = self.map_selected(selection, |mut draft| {
            edit(&mut draft);
            Ok(draft.finish())
        })?;
        Ok(Outcome::from_iter(edits))
    }

    /// Like [`Self::edit_selected`], and gathers what `edit` has to say of the build as a whole.
    pub fn edit_and_gather<T: Send>(
        &self,
        selection: Selection,
        edit: impl Fn(&mut Draft<'a>) -> Result<T, Diagnostic> + Sync + Send,
    ) -> Result<(Outcome, Vec<T>), Diagnostic> {
        let results = self.map_selected(selection, |mut draft| {
            edit(&mut draft).map(|found| [(draft.finish(), found)])
        })?;
        let (edits, found): (Vec<_>, _) = results.into_iter().unzip();
        Ok((edits.into_iter().flatten().collect(), found))
    }
}

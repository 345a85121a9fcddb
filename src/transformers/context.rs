//! What a transformer can see.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use super::origin::Checkout;
use super::{Draft, Outcome};
use crate::config::{Selection, Spec};
use crate::digest::SecretDigests;
use crate::krm::{Build, Diagnostic, Object};
use crate::parallel;
use crate::references::{Graph, Table};

/// What the config names outside the input. It is read beforehand, so that a run does no I/O.
#[derive(Default)]
pub struct Outside {
    /// From `secretKey`'s variable or file.
    pub secret_key: Option<Vec<u8>>,
    pub lock_files: BTreeMap<PathBuf, String>,
    /// For `origin.detect`.
    pub checkout: Checkout,
}

/// The build as the earlier transformers left it, and the run's shared state.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub build: &'a Build<'a>,
    pub spec: &'a Spec,
    pub table: &'a Table,
    pub secrets: &'a SecretDigests,
    pub outside: &'a Outside,
}

impl<'a> Context<'a> {
    pub fn objects(&self) -> &'a [Object<'a>] {
        &self.build.objects
    }

    pub fn graph(&self) -> Result<Graph<'a>, Diagnostic> {
        Graph::new(self.table, self.objects())
    }

    pub fn is_selected(&self, object: &Object, selection: Selection) -> bool {
        selection.is_everything() || {
            let namespace = self.table.namespace_of(object);
            selection.admits(|selector| selector.matches(object, namespace))
        }
    }

    /// Runs `work` on each object that is selected and may be written to, in parallel.
    pub fn map_selected<I: IntoIterator<Item: Send>>(
        &self,
        selection: Selection,
        work: impl Fn(Draft<'a>) -> Result<I, Diagnostic> + Sync + Send,
    ) -> Result<Vec<I::Item>, Diagnostic> {
        let writable =
            self.objects().iter().enumerate().filter(|(_, object)| object.protection().is_none());
        let selected = writable.filter(|(_, object)| self.is_selected(object, selection));
        parallel::try_flat_map(selected, |(index, object)| work(Draft::new(index, object)))
    }

    /// Drafts edits to each object that is selected and may be written to.
    pub fn edit_selected(
        &self,
        selection: Selection,
        edit: impl Fn(&mut Draft<'a>) -> Result<(), Diagnostic> + Sync + Send,
    ) -> Result<Outcome, Diagnostic> {
        let edits =
            self.map_selected(selection, |mut draft| edit(&mut draft).map(|()| draft.finish()))?;
        Ok(Outcome { edits, ..Outcome::default() })
    }

    /// Like [`Self::edit_selected`], and gathers what `edit` has to say of the build as a whole.
    pub fn edit_and_gather<I: IntoIterator<Item: Send>>(
        &self,
        selection: Selection,
        edit: impl Fn(&mut Draft<'a>) -> Result<I, Diagnostic> + Sync + Send,
    ) -> Result<(Outcome, Vec<I::Item>), Diagnostic> {
        let gathered = Mutex::new(Vec::new());
        let outcome = self.edit_selected(selection, |draft| {
            let found = edit(draft)?.into_iter();
            found.for_each(|finding| parallel::lock(&gathered).push((draft.index(), finding)));
            Ok(())
        })?;
        let mut gathered = std::mem::take(&mut *parallel::lock(&gathered));
        gathered.sort_by_key(|&(index, _)| index);
        Ok((outcome, gathered.into_iter().map(|(_, finding)| finding).collect()))
    }
}

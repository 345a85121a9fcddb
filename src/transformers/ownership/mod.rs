//! `ownership`: who manages this object.

mod kapp;
mod kctrl;
mod kustomize;
mod sharing;
mod tracking;
mod usage;

use self::kctrl::Installs;
pub use self::tracking::{Identity, TrackingId};
pub use self::usage::{Dependency, dependencies, is_order_to_delete};
use super::{Context, Draft, Outcome, Transformer};
use crate::config::{Ownership, Profile};
use crate::krm::{Diagnostic, annotation_path, keys, names};

impl Transformer for Ownership {
    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        self.validate()
            .map_err(|cause| Diagnostic::error(format_args!("config: ownership: {cause}")))?;
        let graph = kctrl::has_work(self, context).then(|| context.graph()).transpose()?;
        let installs =
            graph.as_ref().map(|graph| Installs::new(self, context, graph)).transpose()?;
        context.edit_selected(self.selection(), |draft| {
            if let Some(owner) = &self.owner {
                tracking::stamp(draft, context.table, owner);
            }
            if let Some(app) = &self.app {
                kapp::stamp(draft, context.table, app);
            }
            if let Some(installs) = &installs {
                installs.review(draft);
            }
            warn_of_copies(draft);
            Ok(())
        })
    }
}

impl Ownership {
    fn validate(&self) -> Result<(), &'static str> {
        match (self.profile, self.owner.as_deref(), self.app.as_deref()) {
            (_, Some(""), _) | (Profile::Native, None, None) => {
                Err("`owner` is missing; say who manages these objects")
            }
            (Profile::Kapp, _, None) => {
                Err("`app` is missing; give the value of the app's kapp.k14s.io/app label")
            }
            (Profile::Kapp, _, Some(app)) if !names::is_label_value(app) => {
                Err("`app` is no valid label value; give the app's id")
            }
            (Profile::Native | Profile::Kctrl, _, Some(_)) => {
                Err("`app` is only for kapp; set `profile: kapp` or remove it")
            }
            _ => Ok(()),
        }
    }
}

fn warn_of_copies(draft: &mut Draft) {
    let object = draft.object;
    if !object.is("", "Secret") {
        return;
    }
    for key in keys::OBJECT_COPIES.into_iter().filter(|key| object.annotation(key).is_some()) {
        warn_of_mark(draft, key, "this is a copy of the Secret's values");
    }
}

/// Warns of another tool's annotation, with the config that clears it.
fn warn_of_mark(draft: &mut Draft, key: &str, danger: &str) {
    let message = format!("{danger}; clear it with `remove: [{{keys: [{key:?}]}}]`");
    draft.warn(&annotation_path(key), message);
}

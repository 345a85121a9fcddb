//! `ownership`: who manages this object.

mod installs;
mod settings;
mod sharing;
mod stamps;

use self::installs::Installs;
pub use self::settings::Ownership;
use self::settings::Profile;
use super::{Context, Draft, Outcome, Transformer};
use crate::kinds::SourceKind;
use crate::krm::{Code, Diagnostic, keys, names};

impl Transformer for Ownership {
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

    fn reads(&self) -> &'static [&'static str] {
        if self.owner.is_some() { &[keys::TRACKING_ID] } else { &[] }
    }

    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let graph = installs::has_work(self, context).then(|| context.graph()).transpose()?;
        let installs =
            graph.as_ref().map(|graph| Installs::new(self, context, graph)).transpose()?;
        context.edit_selected(self.selection(), |draft| {
            if let Some(owner) = &self.owner {
                stamps::tracking_id(draft, context.table, owner);
            }
            if let Some(app) = &self.app {
                stamps::kapp_app(draft, context.table, app);
            }
            if let Some(installs) = &installs {
                installs.review(draft);
            }
            warn_of_copies(draft);
        })
    }
}

fn warn_of_copies(draft: &mut Draft) {
    let object = draft.object;
    if !SourceKind::Secret.is_kind_of(object) {
        return;
    }
    for key in keys::OBJECT_COPIES.into_iter().filter(|key| object.annotation(key).is_some()) {
        stamps::warn_of_mark(draft, key, Code::SecretCopy, "this is a copy of the Secret's values");
    }
}

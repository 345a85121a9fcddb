//! Changes to the files of a kustomization that are no manifests. Only a render shows what they do.

use std::collections::BTreeMap;

use super::cause::Cause;
use super::report::{Diff, Finding, Section};
use super::{fields, values};
use crate::krm::Identity;
use crate::tools::kustomization;
use crate::yaml;

/// The text of each file, by its path.
pub type Texts<'a> = BTreeMap<&'a str, &'a str>;

impl Diff {
    /// A file that only one side has takes effect through an edit to another.
    pub(crate) fn add_unrendered(&mut self, old: &Texts, new: &Texts) {
        for (path, is) in new {
            let Some(was) = old.get(path).filter(|was| *was != is) else { continue };
            let fields = kustomization::is_named_so(path).then(|| changed_fields(was, is));
            let mut causes = fields.flatten().unwrap_or_else(|| vec![Cause::new("it changed")]);
            if !causes.is_empty() {
                causes.push(Cause::new("only a render shows what that does; give --render"));
                self.add(
                    Section::MayRoll,
                    Finding::new(Identity::named("File", None, path), causes),
                );
            }
        }
    }
}

fn changed_fields(old: &str, new: &str) -> Option<Vec<Cause>> {
    let (old, new) = (yaml::parse(old).ok()?, yaml::parse(new).ok()?);
    let (old, new) = (old.filled_documents().next()?, new.filled_documents().next()?);
    Some(values::causes(&fields::between(old, new)))
}

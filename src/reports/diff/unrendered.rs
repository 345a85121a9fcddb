//! Changes to what no cluster gets: kustomizations, values and local config. Only a render shows
//! what they do.

use std::collections::BTreeMap;

use super::cause::Cause;
use super::report::{Diff, Finding, Section};
use super::{fields, values};
use crate::graph::Model;
use crate::krm::{Identity, Object};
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

    pub(crate) fn add_undeployed(&mut self, old: &Model, new: &Model) {
        let (old, new) = (undeployed(old), undeployed(new));
        for (name, copies) in new {
            let is_same = |former: &Vec<&Object>| {
                former.len() == copies.len()
                    && former.iter().zip(&copies).all(|(was, is)| was.root().same_as(is.root()))
            };
            if !old.get(&name).is_none_or(is_same) {
                let cause = Cause::new("it changed, but is not deployed");
                self.add(Section::Other, Finding::new(name, vec![cause]));
            }
        }
    }
}

fn undeployed<'a>(model: &Model<'a>) -> BTreeMap<Identity<String>, Vec<&'a Object<'a>>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for object in model.objects().iter().filter(|object| !object.is_deployed()) {
        let kind = Some(object.kind()).filter(|kind| !kind.is_empty()).unwrap_or("Document");
        by_name.entry(Identity { kind, ..object.identity() }.to_owned()).or_default().push(object);
    }
    by_name
}

fn changed_fields(old: &str, new: &str) -> Option<Vec<Cause>> {
    let (old, new) = (yaml::parse(old).ok()?, yaml::parse(new).ok()?);
    let (old, new) = (old.filled_documents().next()?, new.filled_documents().next()?);
    Some(values::causes(&fields::between(old, new)))
}

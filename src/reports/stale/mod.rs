//! `stale`: live objects that carry our owner but are no longer in the build.
//!
//! Its output is fed to `kubectl delete`, so wherever there is doubt it lists less or refuses.

mod current;
mod dump;
mod in_use;
mod needs;
mod owners;

use std::collections::BTreeMap;

use self::current::{ConfiguredOwner, Current};
pub use self::dump::checked_dump;
use super::printable;
use crate::graph::Model;
use crate::kinds::Table;
use crate::krm::{Diagnostic, Identity, Object, printable_json};
use crate::parallel;
use crate::tools::deployers;
use crate::yaml::{self, Patch, Path, Value};

#[derive(Default)]
pub struct Stale {
    /// By namespace, each with its `apiVersion`.
    objects: BTreeMap<(Option<String>, Identity<String>), String>,
}

impl Stale {
    /// Also says why objects that the build has dropped are not listed. `all` includes what is
    /// dangerous to delete.
    pub(crate) fn new<'a>(
        model: &Model<'a>,
        owner: ConfiguredOwner<'a>,
        live: &'a [Object<'a>],
        all: bool,
    ) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        let current = Current::new(model, owner, live)?;
        let is_candidate = |object: &Object| {
            current.has_dropped(object)
                && object.controller().is_none()
                && (all || !is_precious(object, model.table))
        };
        let mut dropped = parallel::map(live, is_candidate);
        let candidates = Vec::from_iter((0..live.len()).filter(|&position| dropped[position]));
        let mut spared = BTreeMap::new();
        for &position in &candidates {
            if let Some(doubt) = current.doubt_about(&live[position]) {
                spared.insert(position, doubt);
                dropped[position] = false;
            }
        }
        spared.extend(in_use::holds(live, &dropped, &current, model, all)?);

        let key =
            |object: &Object| (object.namespace().map(str::to_owned), object.identity().to_owned());
        let objects = candidates.into_iter().map(|position| &live[position]);
        let mut stale =
            Self { objects: objects.map(|it| (key(it), it.api_version().to_owned())).collect() };
        let mut warnings = Vec::new();
        for (position, why) in spared {
            // This also takes out the copies that joined dumps may have.
            stale.objects.remove(&key(&live[position]));
            let cause = format!("not in the build, but not listed: {}", why.cause);
            warnings.push(Diagnostic { cause, ..why }.about(&live[position], &Path::default()));
        }
        Ok((stale, warnings))
    }

    pub fn to_text(&self) -> String {
        if self.objects.is_empty() {
            return "No stale objects.\n".to_owned();
        }
        self.objects
            .keys()
            .map(|(_, identity)| format!("{}\n", printable(&identity.to_string())))
            .collect()
    }

    /// Just enough of each object for `kubectl delete -f -`, which takes empty input too.
    pub fn to_yaml(&self) -> String {
        parallel::map(&self.objects, |((_, identity), api_version)| stub(identity, api_version))
            .join("---\n")
    }
}

fn stub(identity: &Identity<String>, api_version: &str) -> String {
    let namespace = identity.namespace.as_deref().map(Patch::from).unwrap_or_default();
    let stub = Patch::mapping([
        ("apiVersion", api_version.into()),
        ("kind", identity.kind.as_str().into()),
        (
            "metadata",
            Patch::mapping([("name", identity.name.as_str().into()), ("namespace", namespace)]),
        ),
    ]);
    let stub = Value::default().patched(&stub);
    let block = yaml::to_block(stub);
    if printable_json(&block) == block {
        return block;
    }
    // A CI runner would take some names for commands. JSON is YAML, and has escapes for them.
    let lines = stub.entries().into_iter().map(|entry| {
        let json = serde_json::to_string(&entry.value).unwrap_or_default();
        format!("{}: {}\n", entry.key, printable_json(&json))
    });
    lines.collect()
}

/// Whether deleting `object` would lose data, reach into other environments or cross another tool.
fn is_precious(object: &Object, table: &Table) -> bool {
    object.namespace().is_none()
        || table.holds_data(object)
        || deployers::never_prunes(object)
        // `helm get manifest` leaves hooks out, and `kubectl apply` does not leave out local config.
        || deployers::is_hook(object)
        || !object.is_deployed()
        || object.owner_references().next().is_some()
}

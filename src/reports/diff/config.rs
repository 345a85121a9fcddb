//! How the configuration that one workload consumes differs between the renders.

use foldhash::HashMap;

use super::cause::{Alteration, Cause};
use super::sources::{SourceChanges, base_name};
use crate::graph::{Consumer, Exclusion, Use, by_source, consumed_keys};
use crate::kinds::SourceKind;
use crate::tools::kapp;

/// What the change of one source means for one workload.
pub struct ConfigChange<'a> {
    pub causes: Vec<Cause>,
    /// The workload's references to the source.
    pub uses: Vec<&'a Use<'a>>,
    /// Why the source does not count toward the checksum.
    pub exclusion: Option<Exclusion>,
    pub renaming: Renaming,
}

/// Whether a source has a name for each version, which makes its consumers change too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renaming {
    None,
    /// The new render has another hash suffix.
    Rendered,
    /// kapp will give it a new name as it deploys.
    ByKapp,
}

/// Pairs each source that `new` reads with the one that `old` read in its place.
pub fn changes<'a>(
    old: &'a Consumer<'a>,
    new: &'a Consumer<'a>,
    sources: &SourceChanges<'a>,
) -> Vec<ConfigChange<'a>> {
    let by_name: HashMap<_, _> = read_by(old).map(|used| (name_of(used), used)).collect();
    let by_base: HashMap<_, _> = read_by(old).map(|used| (base_of(used), used)).collect();
    let change_of = |uses: Vec<&'a Use<'a>>| {
        let now = *uses.first()?;
        let was = by_name.get(&name_of(now)).or(by_base.get(&base_of(now)))?;
        compare(was, now, uses, sources)
    };
    by_source(read_by(new)).into_iter().filter_map(change_of).collect()
}

fn read_by<'a>(consumer: &'a Consumer<'a>) -> impl Iterator<Item = &'a Use<'a>> {
    consumer.uses.iter().filter(|used| used.reference.restarts)
}

fn name_of<'u>(used: &'u Use) -> (SourceKind, &'u str) {
    (used.reference.kind, used.source_name())
}

fn base_of<'u>(used: &'u Use) -> (SourceKind, &'u str) {
    (used.reference.kind, base_name(used.source_name()))
}

/// `now` is any one of `uses`.
fn compare<'a>(
    was: &Use,
    now: &Use<'a>,
    uses: Vec<&'a Use<'a>>,
    sources: &SourceChanges<'a>,
) -> Option<ConfigChange<'a>> {
    let (kind, name) = (now.reference.kind.as_str(), now.source_name());
    let (mut causes, mut renaming) = (Vec::new(), Renaming::None);
    match (was.resolution.source(), now.resolution.source()) {
        (Some(old), Some(new)) => {
            if let Some(edit) = sources.edit(old, new) {
                causes = edit.causes(&consumed_keys(&uses));
                let has_field = uses.iter().any(|used| !used.reference.is_in_our_list());
                if has_field && new.objects().any(kapp::is_versioned) {
                    renaming = Renaming::ByKapp;
                }
            }
        }
        (None, None) => {}
        (old, new) => {
            let change = Alteration::of(old.is_some(), new.is_some());
            causes.push(Cause::new(kind).name(name).words(change.verb()));
        }
    }
    if was.source_name() != name {
        renaming = Renaming::Rendered;
        let former = Cause::new("versioned").words(kind).name(was.source_name());
        causes.push(former.words("is now").name(name));
    } else if renaming == Renaming::ByKapp {
        causes.push(Cause::new("kapp will make a new version of").words(kind).name(name));
    }
    (!causes.is_empty()).then_some(ConfigChange {
        causes,
        uses,
        exclusion: now.exclusion,
        renaming,
    })
}

//! `diff`: which workloads will roll between two renders, and why.
//!
//! The renders are compared as they stand, since they are what gets applied. No transformer runs.

mod cause;
mod config;
mod effect;
mod fields;
mod format;
mod report;
mod side;
mod sources;
mod template;
mod verdict;

use std::collections::BTreeMap;

use foldhash::HashSet;

use self::cause::Cause;
pub use self::report::Diff;
use self::report::{Finding, Section};
use self::side::Side;
use self::sources::{Reading, SourceChanges};
use crate::graph::Model;
use crate::krm::{Diagnostic, Identity, Object};
use crate::parallel;

/// What comparing one object of the new render yields.
#[derive(Default)]
struct Compared<'a> {
    effects: Vec<(Section, Vec<Cause>)>,
    /// What it reads, or used to read, of the sources that changed.
    readings: Vec<Reading<'a>>,
}

impl Diff {
    pub(crate) fn new(old: &Model, new: &Model) -> Result<Self, Diagnostic> {
        let (old_graph, new_graph) = (old.graph()?, new.graph()?);
        let (old, new) = (Side::new("OLD", old, &old_graph), Side::new("NEW", new, &new_graph));
        let sources = SourceChanges::new(&old_graph, &new_graph);
        let compared = parallel::map(new.objects(), |object| {
            compare(object, &old, &new, &sources).map(|compared| (object, compared))
        });

        let mut diff = Self(BTreeMap::from([(Section::Rollouts, Vec::new())]));
        let mut readings = HashSet::default();
        for result in compared {
            let (object, compared) = result?;
            readings.extend(compared.readings);
            for (section, causes) in compared.effects {
                diff.add(section, new.name(object), causes);
            }
        }
        for (object, causes) in sources.unread(&readings) {
            diff.add(Section::NoRollout, new.name(object), causes);
        }
        for object in old.workloads_not_in(&new) {
            diff.add(Section::Removed, old.name(object), Vec::new());
        }
        old.check_payloads()?;
        new.check_payloads()?;
        for findings in diff.0.values_mut() {
            findings.sort_by(|a, b| a.object.cmp(&b.object));
        }
        Ok(diff)
    }

    fn add(&mut self, section: Section, object: Identity<String>, causes: Vec<Cause>) {
        self.0.entry(section).or_default().push(Finding { object, causes });
    }

    pub fn has_rollouts(&self) -> bool {
        self.0.get(&Section::Rollouts).is_some_and(|rollouts| !rollouts.is_empty())
    }
}

/// Compares an object of the new render with what it was.
fn compare<'a>(
    object: &'a Object<'a>,
    old: &Side<'a>,
    new: &Side<'a>,
    sources: &SourceChanges<'a>,
) -> Result<Compared<'a>, Diagnostic> {
    let former = old.find(new.identity(object));
    let is_unedited = former.is_some_and(|former| former.root().is_written_like(object.root()));
    if is_unedited && sources.is_empty() {
        return Ok(Compared::default());
    }
    let Some(workload) = new.workload(object) else {
        let edited = former.filter(|_| !is_unedited);
        let refusals =
            edited.map(|former| verdict::refusals(former, object, new.table())).unwrap_or_default();
        let effects =
            Vec::from_iter((!refusals.is_empty()).then_some((Section::Refused, refusals)));
        return Ok(Compared { effects, readings: Vec::new() });
    };
    let after = new.read(object, workload)?;
    let mut readings = sources.readings(&after);
    let effects = match former {
        None => vec![(Section::Added, Vec::new())],
        Some(_) if is_unedited && !sources.concern(&after) => Vec::new(),
        Some(former) => {
            let before = old.read(former, old.workload(former).unwrap_or_default())?;
            readings.extend(sources.readings(&before));
            effect::effects(&before, &after, sources, new.table())
        }
    };
    Ok(Compared { effects, readings })
}

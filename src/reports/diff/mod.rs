//! `diff`: which workloads will roll between two renders, and why.
//!
//! The renders are compared as they stand, since they are what gets applied. No transformer runs.

mod account;
mod cause;
mod compared;
mod config;
mod edits;
mod effect;
mod fields;
mod followers;
mod format;
mod noise;
mod object;
mod pairs;
mod repeats;
mod report;
mod role;
mod runner;
mod scale;
mod side;
mod sources;
mod template;
mod unread;
mod unrendered;
mod unstable;
mod values;
mod verdict;

pub use self::cause::Cause;
pub use self::noise::Noise;
use self::object::Comparison;
use self::pairs::Pairs;
pub use self::report::{Diff, Stage};
use self::side::{Applied, Side};
use self::sources::SourceChanges;
pub use self::template::template_causes;
pub use self::unrendered::Texts;
use crate::graph::Model;
use crate::krm::{Code, Diagnostic};
use crate::yaml::Path;

const DUMP_RECIPE: &str = "compare `kubectl get -f NEW --ignore-not-found -o yaml` with \
                           `kubectl apply -f NEW --dry-run=server -o yaml`";

impl Diff {
    pub(crate) fn new(old: &Model, new: &Model, noise: &Noise) -> Result<Self, Diagnostic> {
        compare(old, new, noise, account::report)
    }
}

impl Noise {
    /// What differs between two renders of one side.
    pub(crate) fn new(first: &Model, second: &Model) -> Result<Self, Diagnostic> {
        compare(first, second, &Self::default(), |comparison, pairs| {
            let mut noise = Self::default();
            for edit in comparison.sources.edits() {
                noise.keys.add(edit.name(), edit.keys.keys().map(ToString::to_string));
            }
            for (first, second) in &pairs.both {
                let differences =
                    fields::differences(first.object, second.object, &Path::default());
                noise.fields.add(second.base, differences.iter().map(|found| found.label.clone()));
            }
            Ok(noise)
        })
    }
}

/// Pairs the objects and the sources, and hands them to `work`.
fn compare<T>(
    old: &Model,
    new: &Model,
    noise: &Noise,
    work: impl for<'a> FnOnce(&Comparison<'a>, &Pairs<&'a Applied<'a>>) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let (old_graph, new_graph) = (old.graph()?, new.graph()?);
    let (old, new) = (&Side::new("OLD", old, &old_graph), &Side::new("NEW", new, &new_graph));
    let are_dumps = match old.is_dump().zip(new.is_dump()) {
        Some((was, is)) if was != is => {
            let cause = "only one side comes from a cluster, so what the server and others \
                         added there would pass for changes";
            return Err(Diagnostic::new(Code::LiveDump, cause, DUMP_RECIPE));
        }
        both => both == Some((true, true)),
    };
    let sources = &SourceChanges::new(&old_graph, &new_graph, noise);
    let pairs = Pairs::new(&old.objects, &new.objects, |it| it.name, |it| it.base);
    let result = work(&Comparison { old, new, sources, noise, are_dumps }, &pairs)?;
    old.check_payloads()?;
    new.check_payloads()?;
    Ok(result)
}

//! What the API server and the controllers do about a changed object, as entries of the report.

use super::cause::Cause;
use super::config::{ConfigChange, Renaming};
use super::fields::Difference;
use super::report::Section;
use super::template;
use crate::graph::Consumer;
use crate::graph::digest::Payload;
use crate::kinds::server::{self, Rejection, Update, Way, Ways};
use crate::kinds::{Pod, Refusal, Rollout, Table};
use crate::krm::{Object, Protection};
use crate::tools::deployers;

pub const LATER_PODS: &str = "only pods that start later get the change";

/// What becomes of a workload's pods under one kind of apply.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Untouched,
    Rolls,
    /// The change is taken, and no pod restarts for this reason.
    Quiet(&'static str),
    Refused,
}

/// Why the server will not take the new version of an object that has no pods.
pub fn refusals(old: &Object, new: &Object, table: &Table) -> Vec<Cause> {
    match deployers::recreates(new) {
        true => Vec::new(),
        false => find_refusals(old, new, table).iter().map(describe).collect(),
    }
}

/// The entries for a workload, apart from config that changed behind an unchanged template. There
/// can be two, where the kinds of apply end differently.
pub fn effects<'a>(
    old: &'a Consumer<'a>,
    new: &'a Consumer<'a>,
    config: &[ConfigChange],
    table: &Table,
) -> Vec<(Section, Vec<Cause>)> {
    let change = WorkloadChange::new(old, new, config, table);
    let ways_of = |verdict| Ways::APPLY.filter(|way| change.verdict(way) == verdict);
    let entry = |section, ways, reasons: Vec<Cause>| {
        (section, change.causes(ways, config).into_iter().chain(reasons).collect())
    };
    let mut entries = Vec::new();
    let (rolling, refused) = (ways_of(Verdict::Rolls), ways_of(Verdict::Refused));
    if !rolling.is_empty() {
        let mark = mark(rolling).map(|mark| Cause::new("it rolls").words(mark));
        entries.push(entry(Section::Rollouts, rolling, Vec::from_iter(mark)));
    }
    if !refused.is_empty() {
        let reasons = change.refusals.iter().map(describe).collect();
        entries.push(entry(Section::Refused, refused, reasons));
    }
    let release = Ways::APPLY.iter().find_map(|way| change.update.release(way));
    if let Some(reason) = release.filter(|_| entries.is_empty()) {
        let cause = Cause::new(reason).words(", so any change that was waiting rolls out");
        entries.push(entry(Section::MayRoll, Ways::APPLY, vec![cause]));
    }
    if entries.is_empty() && (change.is_edited_by_kapp || !change.differences.is_empty()) {
        let reason = Ways::APPLY.iter().find_map(|way| match change.verdict(way) {
            Verdict::Quiet(reason) => Some(Cause::new(reason)),
            _ => None,
        });
        entries.push(entry(Section::NoRestart, Ways::APPLY, Vec::from_iter(reason)));
    }
    entries
}

struct WorkloadChange<'a> {
    new: &'a Consumer<'a>,
    update: Update<'a>,
    /// In the fields that pods are made from.
    differences: Vec<Difference<'a>>,
    refusals: Vec<Rejection>,
    /// kapp will put a source's new name into the template.
    is_edited_by_kapp: bool,
}

impl<'a> WorkloadChange<'a> {
    fn new(
        old: &'a Consumer<'a>,
        new: &'a Consumer<'a>,
        config: &[ConfigChange],
        table: &Table,
    ) -> Self {
        let update = Update::new(old.object, new.object);
        let mut differences = template::differences(old, new);
        differences
            .extend(update.differences_that_replace_pods().into_iter().map(Difference::from));

        let mut refusals = find_refusals(old.object, new.object, table);
        if let Some(reason) = why_template_is_fixed(old, new) {
            let ways =
                Ways::APPLY.filter(|way| differences.iter().any(|found| found.ways.contains(way)));
            if !ways.is_empty() {
                refusals.push(Rejection { label: String::new(), reason, ways });
            }
        }
        let is_edited_by_kapp = new.workload.rollout == Rollout::Rolls
            && config.iter().any(|change| change.renaming == Renaming::ByKapp);
        Self { new, update, differences, refusals, is_edited_by_kapp }
    }

    fn verdict(&self, way: Way) -> Verdict {
        let workload = &self.new.workload;
        let is_refused = self.refusals.iter().any(|refusal| refusal.ways.contains(way));
        if is_refused && !deployers::recreates(self.new.object) {
            return Verdict::Refused;
        }
        let mut taken = self.differences.iter().filter(|found| found.ways.contains(way)).peekable();
        if taken.peek().is_none() && !self.is_edited_by_kapp {
            return Verdict::Untouched;
        }
        let hold = self.update.hold(way);
        let images = template::containers(workload);
        match workload.rollout {
            Rollout::Immutable | Rollout::InPlace if is_refused => {
                Verdict::Quiet("the deployer makes it anew")
            }
            Rollout::InPlace if taken.any(|found| images.contains_key(&found.field)) => {
                Verdict::Rolls
            }
            Rollout::InPlace => Verdict::Quiet("it changes in place"),
            Rollout::Immutable => Verdict::Quiet(hold.unwrap_or(LATER_PODS)),
            Rollout::NewPods | Rollout::RunsOnce | Rollout::RunsNothing => {
                Verdict::Quiet(LATER_PODS)
            }
            Rollout::Rolls | Rollout::Reloads | Rollout::KillsJobs => {
                hold.map_or(Verdict::Rolls, Verdict::Quiet)
            }
        }
    }

    /// The edits that take effect in some of `ways`, then those that do not.
    fn causes(&self, ways: Ways, config: &[ConfigChange]) -> Vec<Cause> {
        let (taken, lost): (Vec<_>, Vec<_>) =
            self.differences.iter().cloned().partition(|found| !(found.ways & ways).is_empty());
        let mut causes = template::causes(&taken, config, &self.new.workload);
        causes.extend(lost.iter().map(|found| {
            let reason = found.why_restored.unwrap_or("apply leaves the live value as it is");
            Cause::about(&found.label).words(format!("{}, but {reason}", found.change.verb()))
        }));
        causes
    }
}

fn find_refusals(old: &Object, new: &Object, table: &Table) -> Vec<Rejection> {
    // New ciphertext need not mean a new value.
    if [old, new].iter().any(|object| object.protection() == Some(Protection::Encrypted)) {
        return Vec::new();
    }
    Update::new(old, new).refusals(table.immutable_fields(new), &|| has_new_content(old, new))
}

/// A key that leaves `stringData` stays in the live Secret, since apply removes it from a field
/// that is never stored.
fn has_new_content(old: &Object, new: &Object) -> bool {
    let (mut before, after) = (Payload::read(old).0, Payload::read(new).0);
    for entry in old.root().get("stringData").entries() {
        if !after.contains_key(entry.key) {
            before.remove(entry.key);
        }
    }
    before != after
}

/// For a custom kind whose rule says that its pod template cannot change as it has.
fn why_template_is_fixed(old: &Consumer, new: &Consumer) -> Option<&'static str> {
    let keeps_name = |pod: &Pod| {
        let former_name = old.object.root().at(&pod.root).get("metadata").get("name");
        former_name.same_as(pod.metadata().get("name"))
    };
    new.workload.pods.iter().find_map(|pod| match new.workload.refusal(pod)? {
        Refusal::Immutable => {
            (!server::is_built_in(new.object)).then_some("its pod template is immutable")
        }
        Refusal::NamedRevision => {
            keeps_name(pod).then_some("Knative needs a new template name for any change")
        }
    })
}

fn describe(Rejection { label, reason, ways }: &Rejection) -> Cause {
    let cause =
        if label.is_empty() { Cause::new(*reason) } else { Cause::about(label).words(*reason) };
    mark(*ways).into_iter().fold(cause, |cause, mark| cause.words(format!("({mark})")))
}

/// For what does not hold under both kinds of apply.
fn mark(ways: Ways) -> Option<&'static str> {
    match (ways.contains(Way::ClientSide), ways.contains(Way::ServerSide)) {
        (true, false) => Some("only with client-side apply"),
        (false, true) => Some("only with server-side apply"),
        _ => None,
    }
}

//! Why each revision of a workload came about.

use std::collections::BTreeSet;

use super::family::{Family, RESTARTED_AT, is_restart};
use super::report::PastRollout;
use super::timeline::Milestone;
use super::times::created;
use crate::graph::{Consumer, Consumers, Model, SourceRecord};
use crate::kinds::{REVISION_LABELS, Revision, SourceKind, Table};
use crate::krm::{Diagnostic, Object, keys, names};
use crate::reports::diff::{self, Cause};
use crate::yaml::Path;

/// Newest first. A revision's own annotations are those of the last apply, and so are no cause.
pub fn history<'a>(
    family: &'a Family<'a>,
    model: &Model<'a>,
    consumers: &Consumers<'a>,
) -> Result<Vec<PastRollout>, Diagnostic> {
    let read = |object| consumers.read_known(object, model.table.workload(object));
    let revisions = family.revisions.iter().map(|it| Ok((it, read(&it.object)?)));
    let revisions: Vec<_> = revisions.collect::<Result<_, Diagnostic>>()?;
    let mut first_numbers = vec![None; revisions.len()];
    let mut history = Vec::new();
    let mut before: Option<&Milestone> = None;
    for step in &family.timeline {
        let mut all = Vec::new();
        match first_numbers[step.revision] {
            _ if !step.is_rollback => first_numbers[step.revision] = Some(step.number),
            Some(number) => all.push(Cause::new(format!("it went back to revision {number}"))),
            None => all.push(Cause::new("it went back to an earlier template")),
        }
        if let Some(before) = before {
            all.extend(causes(&revisions[before.revision], &revisions[step.revision], model.table));
            if step.number - before.number > 1 {
                let since = before.number;
                all.push(Cause::new(format!(
                    "all since revision {since}, as those between are gone"
                )));
            }
        }
        let time = created(family.revisions[step.revision].holder).filter(|_| !step.is_rollback);
        let time = time.map(|time| time.to_string());
        history.push(PastRollout { revision: step.number, time, causes: all });
        before = Some(step);
    }
    history.reverse();
    Ok(history)
}

fn causes<'a>(
    (was, old): &(&Revision, Consumer<'a>),
    (is, new): &(&Revision, Consumer<'a>),
    table: &'a Table,
) -> Vec<Cause> {
    let checksum = |consumer: &Consumer<'a>| {
        consumer.workload.pods.first()?.annotations().get(keys::CONFIG_CHECKSUM).text()
    };
    let (mut causes, mut told) = (Vec::new(), Vec::new());
    for used in &new.uses {
        let name = &used.reference.name;
        let former = old
            .object
            .root()
            .at(&used.reference.field)
            .text()
            .filter(|it| it != name && names::base(it) == names::base(name));
        if let Some(former) = former {
            causes.push(format!("versioned {} {former} is now {name}", used.reference.kind));
            told.push(&used.reference.field);
        }
    }
    causes.dedup();
    causes.extend(match [old, new].map(checksum) {
        [old, new] if old == new => Vec::new(),
        [Some(old), Some(new)] => config_causes(record(was.holder, old), record(is.holder, new)),
        [None, _] => vec!["its config checksum was added".to_owned()],
        [_, None] => vec!["its config checksum was removed".to_owned()],
    });
    if is_restart(Some(old.object), new.object) {
        causes.push("it was restarted with kubectl rollout restart".to_owned());
    }
    let is_told = |field: &Path| {
        let key = field.last().and_then(|step| step.as_key()).unwrap_or_default();
        told.contains(&field)
            || REVISION_LABELS.contains(&key)
            || [RESTARTED_AT, "$patch"].contains(&key)
    };
    let mut causes = Vec::from_iter(causes.into_iter().map(Cause::about));
    causes.extend(diff::template_causes(old.object, new.object, table, is_told));
    causes
}

pub fn record(holder: &Object, checksum: &str) -> Option<SourceRecord> {
    SourceRecord::read(holder.annotation(keys::CONFIG_SOURCES)?, checksum)
}

fn config_causes(old: Option<SourceRecord>, new: Option<SourceRecord>) -> Vec<String> {
    let Some((old, new)) = old.zip(new) else {
        return vec![
            "its config checksum changed; with `configChecksum.record` this would name the source"
                .to_owned(),
        ];
    };
    let is_rekeyed = old.key_mark != new.key_mark;
    let changed =
        new.digests.iter().filter_map(|(sources, digest)| match old.digests.get(sources) {
            Some(former) if former == digest => None,
            Some(_) if is_rekeyed && sources.kind == SourceKind::Secret => {
                Some("the secretKey changed".to_owned())
            }
            Some(_) => Some(format!("{sources} changed")),
            None => None,
        });
    let sources = |record: &SourceRecord| -> BTreeSet<_> {
        record
            .digests
            .keys()
            .flat_map(|it| it.names.iter().map(|name| format!("{} {name}", it.kind)))
            .collect()
    };
    let (before, after) = (sources(&old), sources(&new));
    let added = after.difference(&before).map(|source| format!("{source} now counts"));
    let removed = before.difference(&after).map(|source| format!("{source} no longer counts"));
    changed.chain(added).chain(removed).collect()
}

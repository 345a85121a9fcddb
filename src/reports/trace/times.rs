//! What a dump tells of the order of events.
//!
//! Each write gets a higher resource version, but a kubelet writes to a pod long after its start.
//! `managedFields` has times, but only in whole seconds, and none for a write that only removes.

use k8s_openapi::jiff::Timestamp;

use crate::kinds::is_pod;
use crate::krm::Object;
use crate::yaml::Value;

pub fn created(object: &Object) -> Option<Timestamp> {
    time(object.metadata().get("creationTimestamp"))
}

/// When the eldest of a pod's containers started, since a container reads its config at each start.
fn started(pod: &Object) -> Option<Timestamp> {
    let statuses = pod.root().get("status").get("containerStatuses").elements();
    let starts = statuses.filter_map(|it| time(it.get("state").get("running").get("startedAt")));
    starts.min().or_else(|| created(pod))
}

/// The last write that `managedFields` has a time for.
pub fn last_write(object: &Object) -> Option<Timestamp> {
    let entries = object.metadata().get("managedFields").elements();
    entries.filter_map(|entry| time(entry.get("time"))).max()
}

fn resource_version(object: &Object) -> Option<u128> {
    object.metadata().get("resourceVersion").text()?.parse().ok()
}

fn time(value: Value) -> Option<Timestamp> {
    value.text()?.parse().ok()
}

/// Dates a write by those that came before it. It has resource versions in order, each with the
/// latest time of any write up to there.
pub struct Clock(Vec<(u128, Timestamp)>);

impl Clock {
    pub fn new<'a>(objects: impl Iterator<Item = &'a Object<'a>>) -> Self {
        let writes = objects.filter_map(|it| resource_version(it).zip(last_write(it)));
        let mut writes = Vec::from_iter(writes);
        writes.sort_unstable();
        let mut latest = Timestamp::MIN;
        for (_, time) in &mut writes {
            latest = latest.max(*time);
            *time = latest;
        }
        Self(writes)
    }

    pub fn last_write_to(&self, source: &Object) -> Write {
        let version = resource_version(source);
        let earlier = &self.0[..self.0.partition_point(|(other, _)| Some(*other) < version)];
        let floor = earlier.last().map_or(Timestamp::MIN, |(_, time)| *time);
        Write { version, time: last_write(source).map(|time| time.max(floor)) }
    }
}

/// The last write to a source.
pub struct Write {
    version: Option<u128>,
    /// It was no earlier than this.
    time: Option<Timestamp>,
}

impl Write {
    /// Whether it surely came after the start of a pod, or after the last write to a workload.
    /// `None` if the dump does not say.
    pub fn is_after(&self, witness: &Object) -> Option<bool> {
        let start = started(witness).filter(|_| is_pod(witness));
        let by_time = self.time.zip(start).is_some_and(|(write, start)| write > start);
        Some(by_time || self.version? > resource_version(witness)?)
    }

    /// Whether it came before `pod` was made.
    pub fn is_before(&self, pod: &Object) -> bool {
        self.time.zip(created(pod)).is_some_and(|(write, birth)| write < birth)
            && self.version < resource_version(pod)
    }
}

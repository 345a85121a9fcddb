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

/// The last write to a source.
pub struct Write {
    version: Option<u128>,
    /// It was no earlier than this.
    time: Option<Timestamp>,
}

impl Write {
    /// Those of `clocks` that were last written before `source` date a write that has no time.
    pub fn to<'a>(source: &Object, clocks: impl Iterator<Item = &'a Object<'a>>) -> Self {
        let version = resource_version(source);
        let earlier = clocks.filter(|it| resource_version(it) < version).filter_map(last_write);
        Self { version, time: last_write(source).map(|time| earlier.fold(time, Ord::max)) }
    }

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

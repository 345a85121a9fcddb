//! The annotations that hold each container's tag.

use std::collections::{BTreeMap, BTreeSet};

use crate::kinds::{Container, Pod, Rollout, Workload};
use crate::krm::{Object, annotation_path, keys, names};
use crate::transformers::Draft;
use crate::yaml::{Path, Value};

/// In an object with several pod templates, containers can share a name, and so a key.
const SEPARATOR: &str = ", ";

/// Where one container's tag is written.
pub struct TagSlot<'a> {
    key: String,
    /// The pod template that has it besides the object.
    pod: Option<&'a Pod<'a>>,
}

impl<'a> TagSlot<'a> {
    /// `None` for an image that is not run, and for a name that makes no valid key.
    pub fn of(container: &Container, workload: &'a Workload<'a>) -> Option<Self> {
        let name = container.name.filter(|name| names::is_label_value(name))?;
        let pod = workload.pod_around(&container.image_field).filter(|pod| is_open(workload, pod));
        Some(Self { key: [keys::IMAGE_PREFIX, name].concat(), pod })
    }

    /// The tags that an earlier run wrote here.
    pub fn written(&self, object: &'a Object, workload: &Workload) -> Vec<&'a str> {
        let pod = self.pod.filter(|pod| workload.refusal(pod).is_none());
        let on_pod = pod.and_then(|pod| pod.annotations().get(&self.key).text());
        let text = on_pod.or_else(|| object.annotation(&self.key));
        text.into_iter().flat_map(|text| text.split(SEPARATOR)).collect()
    }
}

/// Whether tags belong on `pod` as well. A change to a ScaledJob's would kill its running Jobs.
fn is_open(workload: &Workload, pod: &Pod) -> bool {
    workload.rollout != Rollout::KillsJobs && !pod.is_the_object()
}

/// The tags that one object is to have.
#[derive(Default)]
pub struct Tags<'a> {
    on_object: ByKey,
    on_pods: BTreeMap<&'a Path<'a>, ByKey>,
}

type ByKey = BTreeMap<String, BTreeSet<String>>;

impl<'a> Tags<'a> {
    pub fn add(&mut self, slot: &TagSlot<'a>, tag: String) {
        if let Some(pod) = slot.pod {
            let on_pod = self.on_pods.entry(&pod.root).or_default();
            on_pod.entry(slot.key.clone()).or_default().insert(tag.clone());
        }
        self.on_object.entry(slot.key.clone()).or_default().insert(tag);
    }

    /// Writes these tags on the object and its pod templates, and removes any others.
    pub fn write(mut self, draft: &mut Draft, workload: &'a Workload<'a>) {
        for (key, value) in changes(draft.object.annotations(), self.on_object) {
            match value {
                Some(value) => draft.annotate(key, value),
                None => draft.remove(annotation_path(key)),
            }
        }
        for pod in workload.pods.iter().filter(|pod| is_open(workload, pod)) {
            let wanted = self.on_pods.remove(&pod.root).unwrap_or_default();
            for (key, value) in changes(pod.annotations(), wanted) {
                draft.annotate_pod(workload, pod, &key, value.as_deref());
            }
        }
    }
}

/// Each key with its value, or with none if it is left over.
fn changes(annotations: Value, wanted: ByKey) -> Vec<(String, Option<String>)> {
    let left_over = annotations
        .entries_where(|key| key.starts_with(keys::IMAGE_PREFIX) && !wanted.contains_key(key));
    let removals = left_over.into_iter().map(|entry| (entry.key.to_owned(), None));
    let values =
        wanted.into_iter().map(|(key, tags)| (key, Some(Vec::from_iter(tags).join(SEPARATOR))));
    removals.chain(values).collect()
}

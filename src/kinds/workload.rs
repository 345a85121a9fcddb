//! The pods and containers of one object.

use super::pod_rule::Extent;
use super::table::Part;
use super::{Rollout, Table};
use crate::decode::Trail;
use crate::krm::Object;
use crate::yaml::{Path, Step, Value};

/// What an object runs. It is empty for most kinds.
#[derive(Default)]
pub struct Workload<'a> {
    pub rollout: Rollout,
    named_revisions: bool,
    /// No rule tells of its pods, but it has them where a Deployment does.
    pub is_guessed: bool,
    pub pods: Vec<Pod<'a>>,
    /// The positions in `pods`, sorted by their roots.
    by_root: Vec<usize>,
    pub containers: Vec<Container<'a>>,
}

/// A pod template, a bare Pod, or the place that an operator makes pods from.
pub struct Pod<'a> {
    /// The pod's containers and references lie under this.
    pub root: Path<'a>,
    pub value: Value<'a>,
    /// The keys that lead from there to its annotations.
    keys: &'a [String],
    extent: Extent,
}

/// One use of an image.
pub struct Container<'a> {
    /// `None` for an image that is not run, such as a volume's.
    pub name: Option<&'a str>,
    pub image: &'a str,
    pub image_field: Path<'a>,
}

impl Table {
    pub fn workload<'a>(&'a self, object: &'a Object) -> Workload<'a> {
        let shape = self.shape_of(object);
        let rollout = shape.and_then(|shape| shape.rollout).unwrap_or_default();
        let named_revisions = shape.is_some_and(|shape| shape.named_revisions);
        let is_guessed = self.assumed_shape(object).is_some();
        let mut workload = Workload { rollout, named_revisions, is_guessed, ..Workload::default() };
        self.each_part(object, &mut |part, trail| workload.add(part, trail));
        workload.by_root.extend(0..workload.pods.len());
        workload.by_root.sort_by_key(|&position| &workload.pods[position].root);
        workload
    }
}

impl<'a> Workload<'a> {
    fn add(&mut self, part: &'a Part, trail: &Trail<'a>) {
        let value = trail.value();
        match part {
            Part::Pod(rule) => {
                let root = trail.path();
                let exists = value.is_mapping() && rule.when.iter().all(|when| when.holds(value));
                // A user's rule can repeat a built-in one.
                if exists && self.pods.last().is_none_or(|pod| pod.root != root) {
                    self.pods.push(Pod { root, value, keys: &rule.path.0, extent: rule.extent });
                }
            }
            Part::Container => {
                self.containers.extend(value.get("image").text().map(|image| Container {
                    name: container_name(trail),
                    image,
                    image_field: trail.path().join("image"),
                }))
            }
            Part::Image(name) => self.containers.extend(value.text().map(|image| Container {
                name: name.as_deref(),
                image,
                image_field: trail.path(),
            })),
        }
    }

    /// Whether the object runs nothing that the table knows of.
    pub fn is_empty(&self) -> bool {
        self.pods.is_empty() && self.containers.is_empty()
    }

    /// The innermost pod that `field` lies in.
    pub fn pod_around(&self, field: &[Step]) -> Option<&Pod<'a>> {
        (0..=field.len()).rev().find_map(|depth| {
            let root = &field[..depth];
            let after = self.by_root.partition_point(|&at| self.pods[at].root[..] <= *root);
            Some(&self.pods[*self.by_root[..after].last()?]).filter(|pod| pod.root[..] == *root)
        })
    }

    /// Why the API server would refuse any new annotation on `pod`.
    pub fn refusal(&self, pod: &Pod) -> Option<Refusal> {
        if self.rollout == Rollout::Immutable {
            return Some(Refusal::Immutable);
        }
        let is_named = self.named_revisions && pod.metadata().get("name").text().is_some();
        is_named.then_some(Refusal::NamedRevision)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Immutable,
    /// Knative takes a changed template only under a new name.
    NamedRevision,
}

/// Argo's main containers and Tekton's step templates have no name, so they go by that of the
/// template around them, or else by their own key.
fn container_name<'a>(trail: &Trail<'a>) -> Option<&'a str> {
    let named = trail
        .steps()
        .iter()
        .rev()
        .find_map(|(_, value)| value.get("name").text().filter(|name| !name.is_empty()));
    named.or_else(|| {
        trail.steps().iter().rev().find_map(|(step, _)| match step {
            Step::Key(std::borrow::Cow::Borrowed(key)) => Some(*key),
            _ => None,
        })
    })
}

impl<'a> Pod<'a> {
    /// The mapping around its annotations.
    pub fn metadata(&self) -> Value<'a> {
        let above = self.keys.split_last().map_or(self.keys, |(_, above)| above);
        above.iter().fold(self.value, |value, key| value.get(key))
    }

    /// Where its metadata is, or its annotations if that is all that the kind has of it.
    pub fn metadata_path(&self) -> Path<'a> {
        let length =
            self.keys.len().saturating_sub(usize::from(self.extent != Extent::Annotations));
        let keys = self.keys.iter().take(length).map(|key| key.as_str().into());
        Path(self.root.iter().cloned().chain(keys).collect())
    }

    /// Whether it is a whole pod template, with `metadata` and `spec`.
    pub fn is_template(&self) -> bool {
        self.extent == Extent::Template
    }

    pub fn annotations(&self) -> Value<'a> {
        self.keys.iter().fold(self.value, |value, key| value.get(key))
    }

    pub fn annotation_path(&self, key: &'a str) -> Path<'a> {
        let keys = self.keys.iter().map(String::as_str).chain([key]);
        Path(self.root.iter().cloned().chain(keys.map(Step::from)).collect())
    }

    /// Whether this is a bare Pod, whose metadata is the object's own.
    pub fn is_the_object(&self) -> bool {
        self.root.is_empty()
    }
}

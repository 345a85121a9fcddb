//! What the API server and the controllers do about a changed pod template.

use super::cause::Alteration;
use super::fields::Difference;
use super::template::container_of;
use crate::graph::Consumer;
use crate::kinds::{Refusal, Rollout, defaults};
use crate::tools::deployers;
use crate::yaml::{Step, Value};

pub const LATER_PODS: &str = "only pods that start later get the change";

/// Beside the images, the parts of a Pod's spec that can change.
const MUTABLE_IN_POD: [&str; 3] = ["activeDeadlineSeconds", "schedulingGates", "tolerations"];
/// The parts of a template that can change while its Job is suspended and has never run.
const MUTABLE_IN_SUSPENDED_JOB: [&str; 6] =
    ["affinity", "annotations", "labels", "nodeSelector", "schedulingGates", "tolerations"];

pub enum Verdict {
    Rolls,
    /// The change is taken, and no pod restarts for this reason.
    Quiet(&'static str),
    Refused(&'static str),
}

impl Verdict {
    pub fn of(old: &Consumer, new: &Consumer, differences: &[Difference]) -> Self {
        if defaults::apply_to(new.object) && only_drops_service_account(differences) {
            return Self::Quiet(
                "the API server restores it from the deprecated serviceAccount; set it to default",
            );
        }
        let verdict = match new.workload.rollout {
            Rollout::NewPods | Rollout::RunsOnce | Rollout::RunsNothing => Self::Quiet(LATER_PODS),
            Rollout::InPlace => Self::of_pod(new, differences),
            Rollout::Immutable => Self::of_job(old, differences),
            Rollout::Rolls | Rollout::Reloads | Rollout::KillsJobs => Self::of_controller(old, new),
        };
        match verdict {
            Self::Refused(_) if deployers::recreates(new.object) => {
                Self::Quiet("the deployer makes it anew")
            }
            verdict => verdict,
        }
    }

    fn of_pod(pod: &Consumer, differences: &[Difference]) -> Self {
        let is_image = |difference| container_of(difference, &pod.workload).is_some();
        let is_allowed =
            |difference| is_image(difference) || is_one_of(difference, 1, &MUTABLE_IN_POD);
        if !differences.iter().all(is_allowed) {
            Self::Refused("a Pod's spec is immutable, apart from its images")
        } else if differences.iter().any(is_image) {
            Self::Rolls
        } else {
            Self::Quiet("it changes in place")
        }
    }

    fn of_job(old: &Consumer, differences: &[Difference]) -> Self {
        let is_allowed = |difference| is_one_of(difference, 3, &MUTABLE_IN_SUSPENDED_JOB);
        if spec(old).get("suspend").is_true() && differences.iter().all(is_allowed) {
            Self::Quiet("it is suspended")
        } else {
            Self::Refused("its pod template is immutable")
        }
    }

    fn of_controller(old: &Consumer, new: &Consumer) -> Self {
        let strategy = spec(new).get("updateStrategy");
        if keeps_revision_name(old, new) {
            Self::Refused("Knative needs a new template name for any change")
        } else if spec(new).get("paused").is_true() {
            Self::Quiet("it is paused")
        } else if strategy.get("type").text() == Some("OnDelete") {
            Self::Quiet("its update strategy is OnDelete")
        } else if partition_holds_all(spec(new)) {
            Self::Quiet("its partition holds back every replica")
        } else if lacks_config_trigger(new) {
            Self::Quiet("it has no ConfigChange trigger")
        } else {
            Self::Rolls
        }
    }
}

fn spec<'a>(consumer: &Consumer<'a>) -> Value<'a> {
    consumer.object.root().get("spec")
}

/// Whether the key at this depth of the field is one of `keys`.
fn is_one_of(difference: &Difference, depth: usize, keys: &[&str]) -> bool {
    difference.field.get(depth).and_then(Step::as_key).is_some_and(|key| keys.contains(&key))
}

/// The server keeps a copy of the name in a second field, which applying does not clear.
fn only_drops_service_account(differences: &[Difference]) -> bool {
    let [difference] = differences else { return false };
    difference.change == Alteration::Removed
        && difference.field.last().and_then(Step::as_key) == Some("serviceAccountName")
}

fn keeps_revision_name(old: &Consumer, new: &Consumer) -> bool {
    new.workload.pods.iter().any(|pod| {
        let former_name = old.object.root().at(&pod.root).get("metadata").get("name");
        new.workload.refusal(pod) == Some(Refusal::NamedRevision)
            && former_name.same_as(pod.metadata().get("name"))
    })
}

/// Only the replicas from the partition upward are updated.
fn partition_holds_all(spec: Value) -> bool {
    let number = |value: Value| value.text()?.parse::<u32>().ok();
    let partition = spec.get("updateStrategy").get("rollingUpdate").get("partition");
    let bounds = number(partition).zip(number(spec.get("replicas")));
    bounds.is_some_and(|(partition, replicas)| partition > 0 && partition >= replicas)
}

/// A DeploymentConfig that lists no triggers gets this one by default.
fn lacks_config_trigger(consumer: &Consumer) -> bool {
    let triggers = spec(consumer).get("triggers");
    consumer.object.is("apps.openshift.io", "DeploymentConfig")
        && !triggers.is_null()
        && !triggers.elements().any(|trigger| trigger.get("type").text() == Some("ConfigChange"))
}

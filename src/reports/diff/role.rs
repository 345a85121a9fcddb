//! How much is known about what a change to an object does.

use crate::graph::Consumer;
use crate::kinds::{Rollout, is_custom};
use crate::tools::kapp;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It runs nothing.
    Inert,
    /// Its pod templates alone decide whether pods restart.
    Workload,
    /// Its pods restart for a change to their template, and its operator may restart them for
    /// any other.
    Operated,
    /// What it runs, if anything, is up to its controller.
    Opaque,
}

impl Role {
    pub fn of(Consumer { object, workload, .. }: &Consumer) -> Self {
        let has_lasting_pods = matches!(workload.rollout, Rollout::Rolls | Rollout::Reloads);
        let is_like_deployment = || {
            let template = object.root().get("spec").get("template");
            matches!(&workload.pods[..], [pod] if pod.is_template() && pod.root.len() == 2)
                && template.get("spec").get("containers").exists()
        };
        if kapp::waits_for(object) {
            Self::Workload
        } else if workload.rollout == Rollout::RunsNothing {
            Self::Inert
        } else if !is_custom(object.group()) || !has_lasting_pods {
            if workload.is_empty() { Self::Inert } else { Self::Workload }
        } else if workload.is_guessed || workload.pods.is_empty() {
            Self::Opaque
        } else if is_like_deployment() {
            Self::Workload
        } else {
            Self::Operated
        }
    }

    /// Whether a controller may restart pods for a change outside the pod templates.
    pub fn is_unpredictable(self) -> bool {
        matches!(self, Self::Operated | Self::Opaque)
    }
}

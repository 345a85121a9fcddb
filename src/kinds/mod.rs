//! What is known of each kind: where it keeps its pods, containers and references, and how it
//! behaves. The facts are in `data/`, and [`Table`] applies them to an object.

mod data;
mod form;
mod kapp_rules;
mod lineage;
mod mounts;
pub mod needs;
mod pod_rule;
mod recognise;
mod reference;
mod reference_rule;
mod rule;
pub mod server;
mod source_kind;
mod table;
mod template;
mod trie;
mod unknown_pods;
mod workload;

pub use kapp_rules::TemplateRule;
pub use lineage::{Lineage, REVISION_LABELS, Revision, is_lasting_pod, is_pod};
pub use mounts::{Mounts, Sight};
pub use reference::{Authority, Reference, respell};
pub use rule::{ProducerRule, Rollout, Rule};
pub use source_kind::SourceKind;
pub use table::{Table, is_custom};
pub use unknown_pods::UnknownPodSpec;
pub use workload::{Container, Pod, Refusal, Workload};

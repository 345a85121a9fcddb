//! Annotates Kubernetes manifests, and changes no other byte of them.
//!
//! ```
//! use krm_annotate::{Config, annotate, check};
//!
//! let manifests = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n";
//! let config = Config::default().set("set.annotations.example.com/team", "payments");
//!
//! let annotated = annotate(manifests, &config)?.value;
//! assert!(annotated.ends_with("  annotations:\n    example.com/team: payments\n"));
//! assert!(check(&*annotated, &config)?.value.differences.is_empty());
//! # Ok::<(), krm_annotate::Failure>(())
//! ```
//!
//! Each command of the binary is one of the functions here. They do no I/O, except through the
//! [`Environment`] of their [`Config`].

mod api;
mod config;
mod decode;
mod graph;
mod kinds;
mod krm;
mod parallel;
mod reports;
mod tools;
mod transformers;
/// Public for the fuzz targets alone.
#[doc(hidden)]
pub mod yaml;

pub use api::{
    Answer, Config, Failure, File, Input, annotate, annotate_in_place, check, diff, diff_renders,
    explain, stale, trace,
};
pub use config::schema::{custom_resource_definition, json_schema};
pub use krm::encoding::decode_text;
pub use krm::{Code, Diagnostic, Severity, printable_json};
pub use reports::{Checked, Diff, Explanation, Focus, Question, Stage, Stale, Trace, printable};
pub use transformers::Environment;
pub use yaml::MAX_INPUT_BYTES;

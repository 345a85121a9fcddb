//! Kubernetes objects, and the protocol that carries them in and out of a KRM function.

mod allow;
mod build;
mod code;
mod diagnostic;
pub mod encoding;
pub mod host;
mod identity;
mod image;
pub mod keys;
mod labels;
pub mod names;
mod object;
mod output;
mod part;
pub mod paths;
mod provenance;
mod selector;
mod selector_index;
pub mod stream;
mod tracking;
pub mod url;

pub use allow::Allowance;
pub use build::{Build, Parsed};
pub use code::{Code, Severity};
pub use diagnostic::Diagnostic;
pub use identity::Identity;
pub use image::{Image, digest_of};
pub use labels::LabelSelector;
pub use object::{Object, Protection, annotation_path};
pub use output::EditedPart;
pub use part::Part;
pub use provenance::Provenance;
pub(crate) use selector::selector_with;
pub use selector::{Selection, Selector};
pub use selector_index::SelectorIndex;
pub use tracking::TrackingId;

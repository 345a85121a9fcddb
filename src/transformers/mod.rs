//! The transformers. Each module has one's settings, their validation and its logic. They read
//! objects and return edits; none touches text.

pub mod build_checksum;
mod choices;
pub mod config_checksum;
mod context;
mod draft;
mod environment;
mod foresight;
pub mod images;
pub mod origin;
pub mod ownership;
pub mod remove;
pub mod set;
mod transformer;
mod unknown_pods;
pub mod versioned;

pub use context::Context;
pub use draft::{Draft, Outcome};
pub use environment::Environment;
pub use foresight::Matched;
pub use transformer::Transformer;

//! The sources of a build, which of them each reference means, who consumes which keys, and the
//! digests of that.

mod consumer;
mod dependencies;
pub mod digest;
mod mentions;
mod model;
mod overlays;
mod recipe;
mod resolve;
mod source;

pub use consumer::{Consumer, Consumers, Exclusion, Use, by_source, consumed_keys};
pub use dependencies::{Dependency, dependencies};
pub use mentions::{Grounds, Mentions};
pub use model::Model;
pub use recipe::Recipe;
pub use resolve::{Graph, Resolution};
pub use source::{Provider, Source};

//! The sources of a build, which of them each reference means, who consumes which keys, and the
//! digests of that.

mod by_pattern;
mod consumer;
mod dependencies;
pub mod digest;
mod ignored;
mod judge;
mod mentions;
mod model;
mod overlays;
mod recipe;
mod record;
mod resolve;
mod source;
mod standing;
mod usage;

pub use consumer::{Consumer, Consumers};
pub use dependencies::{Dependency, dependencies};
pub use ignored::IgnoredSource;
pub use mentions::{Grounds, Mentions};
pub use model::Model;
pub use recipe::{Ingredient, Recipe};
pub use record::{Recorded, SourceRecord};
pub use resolve::{Graph, Resolution, Resolved};
pub use source::{Provider, Source};
pub use usage::{Exclusion, Use, by_source, consumed_keys};

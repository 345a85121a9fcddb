//! Reports. They read the function's own graph and digests, change nothing, and show no value
//! of any ConfigMap, Secret or environment variable.

mod check;
mod diff;
mod explain;
mod markup;
mod stale;

pub use check::Checked;
pub use diff::{Diff, Noise, Stage};
pub use explain::Explanation;
pub use markup::printable;
pub use stale::{Stale, checked_dump};

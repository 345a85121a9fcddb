//! Reports. They read the function's own graph and digests, change nothing, and show no value
//! of any ConfigMap, Secret or environment variable.

mod check;
mod diff;
mod explain;
mod focus;
mod markup;
mod stale;
mod trace;

pub use check::Checked;
pub use diff::{Diff, Noise, Stage, Texts};
pub use explain::{Explanation, Question};
pub use focus::Focus;
pub use markup::printable;
pub use stale::{Stale, checked_dump};
pub use trace::Trace;

//! kapp.

mod defaults;
mod marks;
mod matchers;

pub use defaults::rewrites_by_default;
pub use marks::*;
pub use matchers::{CarvelPath, Matchers};

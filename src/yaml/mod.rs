//! Reading YAML and JSON without losing a byte, and writing changes into the original text.
//!
//! [`parse`] turns text into a [`Tree`] of spans. A [`Value`] reads a node of it as Kubernetes
//! would, through aliases, merge keys and a [`Patch`] of pending changes. [`splice`] turns the
//! patch into the fewest text replacements that give that value.

mod layout;
mod node;
mod parse;
mod patch;
mod path;
mod scalar;
mod splice;
mod tree;
mod value;
mod write;

pub use layout::BOM;
pub use parse::{MAX_INPUT_BYTES, ParseError, parse};
pub use patch::{Change, Edit, Leaf, Patch, ShapeError};
pub use path::{Path, Step};
pub use scalar::Scalar;
pub use splice::{Spliced, splice, splice_each};
pub use tree::Tree;
pub use value::{Entry, Value};
pub use write::{json_to_block, push_entry, to_block};

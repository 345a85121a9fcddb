//! The whole config: its three spellings and its schema.

mod load;
pub mod schema;
mod secret_key;
mod spec;

pub use load::{Carrier, is_config, is_manifest, load};
pub use secret_key::{SecretKey, SecretKeyRef};
pub use spec::Spec;

//! Canonical content, and the digests made from it.
//!
//! These are frozen: a change to any of them restarts every user's pods. `docs/checksums.md`
//! specifies them, and `tests/vectors` pins them.

mod canonical;
mod fields;
mod payload;
mod secret;

pub use canonical::{canonical, canonical_with};
pub use fields::{Digest, Fields};
pub use payload::{Content, Payload, SOPS_PREFIX};
pub use secret::SecretDigests;

//! Canonical content, and the digests made from it.
//!
//! These are frozen: a change to any of them restarts every user's pods. `docs/checksums.md`
//! specifies them, and `tests/vectors.rs` pins them.

mod canonical;
mod payload;
mod secret;

use sha2::{Digest as _, Sha256};

pub use canonical::{canonical, canonical_with};
pub use payload::{Content, Payload, SOPS_PREFIX};
pub use secret::SecretDigests;

/// A SHA-256 hash, or a digest of the same size.
pub type Digest = [u8; 32];

/// Fields to hash together. Each goes in after its length, so no two lists of fields are alike.
pub struct Fields {
    hasher: Sha256,
    /// Most fields are a few bytes, and the hasher is much faster on long runs.
    pending: [u8; PENDING_BYTES],
    filled: usize,
}

const PENDING_BYTES: usize = 512;

impl Default for Fields {
    fn default() -> Self {
        Self { hasher: Sha256::new(), pending: [0; PENDING_BYTES], filled: 0 }
    }
}

impl Fields {
    /// Starts with a label, which keeps the hashes made for different purposes apart.
    #[inline]
    pub fn labelled(label: &str) -> Self {
        let mut fields = Self::default();
        fields.push(label);
        fields
    }

    #[inline(always)]
    pub fn push(&mut self, field: impl AsRef<[u8]>) -> &mut Self {
        let field = field.as_ref();
        // The input limit keeps every length within 32 bits.
        self.add(&(field.len() as u32).to_be_bytes());
        self.add(field);
        self
    }

    #[inline(always)]
    fn add(&mut self, bytes: &[u8]) {
        match self.pending.get_mut(self.filled..self.filled + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.filled += bytes.len();
            }
            None => self.flush_with(bytes),
        }
    }

    #[inline(never)]
    fn flush_with(&mut self, bytes: &[u8]) {
        self.hasher.update(&self.pending[..std::mem::take(&mut self.filled)]);
        self.hasher.update(bytes);
    }

    /// Adds the distinct members of a set, in sorted order.
    pub fn push_set(&mut self, members: impl IntoIterator<Item = Digest>) -> &mut Self {
        let mut members: Vec<Digest> = members.into_iter().collect();
        members.sort_unstable();
        members.dedup();
        members.iter().fold(self, |fields, member| fields.push(member))
    }

    pub fn hash(&self) -> Digest {
        self.hasher.clone().chain_update(&self.pending[..self.filled]).finalize().into()
    }

    /// The hash as an annotation's value.
    pub fn checksum(&self) -> String {
        ["v1:", &hex::encode(self.hash())].concat()
    }
}

fn sha256(bytes: &[u8]) -> Digest {
    Sha256::digest(bytes).into()
}

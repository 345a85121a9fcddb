//! The one way in which several things are hashed together.

use sha2::{Digest as _, Sha256};

/// A SHA-256 hash, or a digest of the same size.
pub type Digest = [u8; 32];

/// Fields to hash together. Each goes in after its length, so no two lists of fields are alike.
#[derive(Default)]
pub struct Fields(Sha256);

impl Fields {
    /// Starts with a label, which keeps the hashes made for different purposes apart.
    pub fn labelled(label: &str) -> Self {
        let mut fields = Self::default();
        fields.push(label);
        fields
    }

    pub fn push(&mut self, field: impl AsRef<[u8]>) -> &mut Self {
        let field = field.as_ref();
        // The input limit keeps every length within 32 bits.
        self.0.update((field.len() as u32).to_be_bytes());
        self.0.update(field);
        self
    }

    /// Adds the distinct members of a set, in sorted order.
    pub fn push_set(&mut self, members: impl IntoIterator<Item = Digest>) -> &mut Self {
        let mut members: Vec<Digest> = members.into_iter().collect();
        members.sort_unstable();
        members.dedup();
        members.iter().fold(self, |fields, member| fields.push(member))
    }

    pub fn hash(&self) -> Digest {
        self.0.clone().finalize().into()
    }

    /// The hash as an annotation's value.
    pub fn checksum(&self) -> String {
        ["v1:", &hex::encode(self.hash())].concat()
    }
}

pub(super) fn sha256(bytes: &[u8]) -> Digest {
    Sha256::digest(bytes).into()
}

//! The one way from a Secret's plaintext to anything that we write.
//!
//! Whoever can read a pod could test password guesses against a plain hash on it. So the hash
//! goes through HMAC under the user's key or, with no key, through Argon2id, which makes each
//! guess as costly as one against a stored password.

use std::sync::{Mutex, MutexGuard};

use argon2::{Algorithm, Argon2, Block, Params, Version};
use foldhash::{HashMap, HashSet};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::{Content, Digest, Fields};
use crate::parallel;

/// OWASP's first choice for passwords: 19 MiB, two passes, one lane.
const PARAMS: Params = match Params::new(19_456, 2, 1, None) {
    Ok(params) => params,
    Err(_) => unreachable!(),
};
/// Each takes its own 19 MiB.
const MAX_THREADS: usize = 4;

/// A content's hash, and the salt for its namespace.
type Request = (Digest, Digest);

pub struct SecretDigests {
    key: Option<Hmac<Sha256>>,
    stretched: Mutex<HashMap<Request, Digest>>,
}

impl SecretDigests {
    pub fn new(key: Option<&[u8]>) -> Self {
        // HMAC takes a key of any length.
        let key = key.and_then(|key| Hmac::new_from_slice(key).ok());
        Self { key, stretched: Mutex::default() }
    }

    /// What may be published of `content`, which belongs to a source in `namespace`.
    pub fn digest(&self, content: Content, namespace: Option<&str>) -> Digest {
        if !content.is_plaintext {
            return content.hash;
        }
        let request @ (hash, salt) = request(content, namespace);
        if let Some(key) = &self.key {
            return key
                .clone()
                .chain_update(salt)
                .chain_update(hash)
                .finalize()
                .into_bytes()
                .into();
        }
        *self.cache().entry(request).or_insert_with(|| stretch(&request, &mut working_memory()))
    }

    /// Whether the digest of `content` takes Argon2id.
    pub fn is_slow(&self, content: Content) -> bool {
        content.is_plaintext && self.key.is_none()
    }

    /// Does the slow part of [`Self::digest`] ahead, for many contents at once.
    pub fn prepare<'a>(&self, contents: impl Iterator<Item = (Content, Option<&'a str>)>) {
        let plaintexts = contents.filter(|(content, _)| self.is_slow(*content));
        let mut requests: HashSet<Request> =
            plaintexts.map(|(content, namespace)| request(content, namespace)).collect();
        requests.retain(|request| !self.cache().contains_key(request));
        let requests = Vec::from_iter(requests);
        parallel::map_heavy(
            requests.chunks(requests.len().div_ceil(MAX_THREADS).max(1)),
            |share| {
                let mut memory = working_memory();
                for request in share {
                    let digest = stretch(request, &mut memory);
                    self.cache().insert(*request, digest);
                }
            },
        );
    }

    /// How many times Argon2id has run.
    pub fn stretched(&self) -> usize {
        self.cache().len()
    }

    fn cache(&self) -> MutexGuard<'_, HashMap<Request, Digest>> {
        parallel::lock(&self.stretched)
    }
}

/// Names stay out of the salt, since hosts change them.
fn request(content: Content, namespace: Option<&str>) -> Request {
    (
        content.hash,
        Fields::labelled("krm-annotate.dev/secret/v1").push(namespace.unwrap_or_default()).hash(),
    )
}

fn working_memory() -> Vec<Block> {
    vec![Block::new(); PARAMS.block_count()]
}

fn stretch((hash, salt): &Request, memory: &mut [Block]) -> Digest {
    let mut digest = Digest::default();
    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, PARAMS);
    #[expect(clippy::expect_used, reason = "it fails only on sizes, and all four are constants")]
    argon2.hash_password_into_with_memory(hash, salt, &mut digest, memory).expect("valid sizes");
    digest
}

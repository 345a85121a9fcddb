//! The one way from a Secret's plaintext to anything that we write.
//!
//! Whoever can read a pod could test password guesses against a plain hash on it. So the hash
//! goes through HMAC under the user's key or, with no key, through Argon2id, which makes each
//! guess as costly as one against a stored password.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use argon2::{Algorithm, Argon2, Block, Params, Version};
use foldhash::{HashMap, HashSet};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::{Content, Digest, Fields};
use crate::krm::{Code, Diagnostic};
use crate::parallel;

/// OWASP's first choice for passwords: 19 MiB, two passes, one lane.
const PARAMS: Params = match Params::new(19_456, 2, 1, None) {
    Ok(params) => params,
    Err(_) => unreachable!(),
};
/// Each takes its own 19 MiB.
const MAX_THREADS: usize = 4;
/// About half a second of Argon2id on one core, which is worth a note. These go by count and not by
/// the clock, so that the same input gives the same output.
const SLOW: usize = 40;
/// About two seconds, which is worth the note before the work starts.
const VERY_SLOW: usize = 200;

/// A content's hash, and the salt for its namespace.
type Request = (Digest, Digest);

/// Shows a note at once, and returns whether it could.
type Announce<'a> = Box<dyn Fn(&Diagnostic) -> bool + Sync + 'a>;

#[derive(Default)]
pub struct SecretDigests<'a> {
    key: Option<Hmac<Sha256>>,
    stretched: Mutex<HashMap<Request, Digest>>,
    announce: Option<Announce<'a>>,
    has_announced: AtomicBool,
}

impl<'a> SecretDigests<'a> {
    pub fn new(key: Option<&[u8]>, announce: impl Fn(&Diagnostic) -> bool + Sync + 'a) -> Self {
        // HMAC takes a key of any length.
        let key = key.and_then(|key| Hmac::new_from_slice(key).ok());
        Self { key, announce: Some(Box::new(announce)), ..Self::default() }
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
        let unprepared = || stretch(&request, &mut vec![Block::new(); PARAMS.block_count()]);
        *self.cache().entry(request).or_insert_with(unprepared)
    }

    /// Enough to tell one key from another, and too little to help anyone guess it.
    pub fn key_mark(&self) -> Option<String> {
        let mark = self.key.clone()?.chain_update("krm-annotate.dev/key-mark/v1").finalize();
        Some(hex::encode(&mark.into_bytes()[..2]))
    }

    /// Does the slow part of [`Self::digest`] ahead, for many contents at once.
    pub fn prepare<'c>(
        &self,
        contents: impl Iterator<Item = (Content, Option<&'c str>)>,
    ) -> Result<(), Diagnostic> {
        if self.key.is_some() {
            return Ok(());
        }
        let plaintexts = contents.filter(|(content, _)| content.is_plaintext);
        let mut requests: HashSet<Request> =
            plaintexts.map(|(content, namespace)| request(content, namespace)).collect();
        requests.retain(|request| !self.cache().contains_key(request));
        if requests.len() > VERY_SLOW && !self.has_announced.load(Ordering::Relaxed) {
            let note = slow_note(requests.len(), "will use");
            let is_shown = self.announce.as_ref().is_some_and(|announce| announce(&note));
            self.has_announced.store(is_shown, Ordering::Relaxed);
        }
        // From one queue, so that a thread that gets no memory leaves its share to the others.
        let threads = requests.len().min(MAX_THREADS);
        let queue = Mutex::new(Vec::from_iter(requests));
        let next = || parallel::lock(&queue).pop();
        parallel::map_heavy(0..threads, |_| {
            let has_work = !parallel::lock(&queue).is_empty();
            let Some(mut memory) = has_work.then(working_memory).flatten() else { return };
            while let Some(request) = next() {
                let digest = stretch(&request, &mut memory);
                self.cache().insert(request, digest);
            }
        });
        if next().is_none() {
            return Ok(());
        }
        let cause = "there is no memory for Argon2id, which takes 19 MiB for digests of Secrets";
        Err(Diagnostic::new(Code::OutOfMemory, cause, "raise the limit, or set `secretKey`"))
    }

    /// What to say of the time that Argon2id has taken, unless that was said beforehand.
    pub fn note(&self) -> Option<Diagnostic> {
        let count = self.cache().len();
        let is_due = count > SLOW && !self.has_announced.load(Ordering::Relaxed);
        is_due.then(|| slow_note(count, "used"))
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

fn slow_note(count: usize, verb: &str) -> Diagnostic {
    let cause =
        format_args!("{count} digests of Secrets {verb} Argon2id, which is slow on purpose");
    Diagnostic::new(Code::SlowDigests, cause, "set `secretKey` to remove that cost")
}

fn working_memory() -> Option<Vec<Block>> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(PARAMS.block_count()).ok()?;
    memory.resize(PARAMS.block_count(), Block::new());
    Some(memory)
}

fn stretch((hash, salt): &Request, memory: &mut [Block]) -> Digest {
    let mut digest = Digest::default();
    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, PARAMS);
    #[expect(clippy::expect_used, reason = "it fails only on sizes, and all four are constants")]
    argon2.hash_password_into_with_memory(hash, salt, &mut digest, memory).expect("valid sizes");
    digest
}

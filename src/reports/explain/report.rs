//! The report, as data.

use serde::{Serialize, Serializer};

use super::feed::Feed;
use crate::krm::Identity;

#[derive(Serialize)]
pub struct Explanation {
    pub(super) workloads: Vec<Explained>,
}

#[derive(Serialize)]
pub(super) struct Explained {
    #[serde(flatten)]
    pub(super) object: Identity<String>,
    pub(super) checksum: Option<String>,
    /// Why it gets no checksum, whatever it consumes.
    #[serde(skip)]
    pub(super) skipped: Option<String>,
    #[serde(serialize_with = "only_those_read")]
    pub(super) sources: Vec<Feed>,
}

/// JSON has no field to say that a source, such as a pull secret, does not feed the pods.
fn only_those_read<S: Serializer>(feeds: &[Feed], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(feeds.iter().filter(|feed| feed.is_read()))
}

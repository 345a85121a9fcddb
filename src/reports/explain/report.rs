//! The report, as data.

use serde::{Serialize, Serializer};

use super::feed::Feed;
use crate::krm::Identity;
use crate::reports::Focus;

/// What to find out. The default is everything.
#[derive(Default)]
pub struct Question {
    /// Only who uses these sources, or what feeds these objects.
    pub focus: Option<Focus>,
    /// Spares the time of the digests where they will not be shown.
    pub without_checksums: bool,
}

#[derive(Serialize)]
pub struct Explanation {
    #[serde(serialize_with = "as_workloads")]
    pub(super) workloads: Vec<Explained>,
    /// The objects that name a source, and have no pods that we could write to.
    pub(super) consumers: Vec<Explained>,
    #[serde(skip)]
    pub(super) focus: Option<Focus>,
}

#[derive(Serialize)]
pub(super) struct Explained {
    #[serde(flatten)]
    pub object: Identity<String>,
    #[serde(skip)]
    pub has_pods: bool,
    #[serde(skip)]
    pub checksum: Option<String>,
    /// Why it gets no checksum, whatever it consumes.
    #[serde(skip)]
    pub skipped: Option<String>,
    pub sources: Vec<Feed>,
}

/// A workload has a checksum, and its `sources` are only those that feed the pods.
fn as_workloads<S: Serializer>(workloads: &[Explained], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Shown<'a> {
        #[serde(flatten)]
        object: &'a Identity<String>,
        checksum: &'a Option<String>,
        sources: Vec<&'a Feed>,
    }
    serializer.collect_seq(workloads.iter().map(
        |Explained { object, checksum, sources, .. }| Shown {
            object,
            checksum,
            sources: sources.iter().filter(|feed| feed.is_read()).collect(),
        },
    ))
}

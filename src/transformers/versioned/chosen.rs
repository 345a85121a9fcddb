//! A source to be versioned, and the fields that name it.

use super::settings::Strategy;
use crate::graph::Source;
use crate::kinds::{Reference, Refusal};
use crate::krm::{Object, Protection};

/// A source to be versioned.
pub struct Chosen<'a> {
    pub source: &'a Source<'a>,
    /// The name that it will have in our output.
    pub name: String,
    /// That name without our suffix.
    pub base_name: String,
    pub uses: Referrers<'a>,
}

impl<'a> Chosen<'a> {
    /// Under its base name for kapp, which adds a suffix of its own.
    pub fn new(source: &'a Source<'a>, base_name: String, strategy: Strategy) -> Self {
        let name = match strategy {
            Strategy::Hash => source.name.to_owned(),
            Strategy::Kapp => base_name.clone(),
        };
        Self { source, name, base_name, uses: Referrers::default() }
    }

    pub fn is_renamed(&self) -> bool {
        self.name != self.source.name
    }
}

pub fn has_annotation(source: &Source, key: &str) -> bool {
    source.objects().any(|object| object.annotation(key).is_some())
}

/// The references that bear on one source.
#[derive(Default)]
pub struct Referrers<'a> {
    /// In the order of their objects.
    pub certain: Vec<Referrer<'a>>,
    /// A reference that may mean this source, or may mean another.
    pub doubtful: Option<Referrer<'a>>,
    /// An object that names something of this kind and name in another namespace. kapp does not
    /// tell the two apart.
    pub namesake_user: Option<&'a Object<'a>>,
}

#[derive(Clone)]
pub struct Referrer<'a> {
    pub object: &'a Object<'a>,
    /// The object's position in the build.
    pub index: usize,
    pub reference: Reference<'a>,
    pub obstacle: Option<Obstacle>,
}

/// Why a field cannot follow its source to a new name.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Protected(Protection),
    Excluded,
    /// The name is derived from another, or also says where files go.
    Convention,
    /// No rule describes the field, and it may mean an output or something in another cluster.
    Unclear,
    /// The one field names a ConfigMap and a Secret, as in a Role for both.
    BothKinds,
    /// The deployer leaves the live object as it is, with the old name.
    NeverUpdated,
    /// The API server would refuse the change to a live object.
    Frozen(Refusal),
}

impl Referrer<'_> {
    pub fn is_writable(&self) -> bool {
        matches!(self.obstacle, None | Some(Obstacle::NeverUpdated | Obstacle::Frozen(_)))
    }
}

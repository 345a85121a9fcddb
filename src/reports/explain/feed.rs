//! One source of one workload.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::graph::{Exclusion, Resolution, Use, consumed_keys};
use crate::kinds::Authority;

#[derive(Serialize)]
pub struct Feed {
    pub kind: &'static str,
    pub name: String,
    /// Those that are consumed. For a whole source, all that it is known to have.
    #[serde(serialize_with = "as_list")]
    pub keys: Arc<[Box<str>]>,
    pub resolved: bool,
    /// `known` where a rule or an annotation says that it is a reference, and else `recognised`.
    pub reference: &'static str,
    /// Why it does not count.
    pub ignored: Option<&'static str>,
    /// Why only some of its keys count, or the Secret that carries them to the pods.
    #[serde(skip)]
    pub remark: Option<String>,
    #[serde(skip)]
    pub namespace: Option<String>,
    #[serde(skip)]
    pub is_whole: bool,
    #[serde(skip)]
    pub status: Status,
    #[serde(skip)]
    pub fields: Vec<FeedField>,
}

fn as_list<S: Serializer>(keys: &[Box<str>], serializer: S) -> Result<S::Ok, S::Error> {
    keys.serialize(serializer)
}

pub enum Status {
    Counted {
        /// The object that the source is made from, where that is no ConfigMap or Secret.
        stand_in: Option<String>,
    },
    Ignored(Exclusion),
    Unresolved {
        why: Cow<'static, str>,
        is_required: bool,
    },
}

/// A field that names the source.
pub struct FeedField {
    pub field: String,
    /// What it takes from the source.
    pub keys: String,
}

impl Feed {
    /// `uses` all mean one source, and `namespace` is that of their workload.
    pub fn new(uses: &[&Use], namespace: Option<&str>) -> Option<Self> {
        let first @ Use { reference, resolution, exclusion, .. } = uses.first()?;
        let source = resolution.source();
        let namespace =
            source.map_or(reference.namespace.as_deref().or(namespace), |source| source.namespace);
        let consumed = consumed_keys(uses);
        let is_whole = consumed.is_empty();
        Some(Self {
            kind: reference.kind.as_str(),
            name: first.source_name().to_owned(),
            keys: match source.filter(|_| is_whole) {
                Some(whole) => whole.keys().clone(),
                None => consumed.into_iter().map(Box::from).collect(),
            },
            resolved: source.is_some(),
            reference: if matches!(reference.authority, Authority::Recognised) {
                "recognised"
            } else {
                "known"
            },
            ignored: exclusion.map(Exclusion::reason),
            remark: uses.iter().find_map(|used| remark(used, is_whole)),
            namespace: namespace.map(str::to_owned),
            is_whole,
            status: Status::of(first, uses.iter().any(|used| !used.reference.optional)),
            fields: uses.iter().map(|used| FeedField::of(used)).collect(),
        })
    }

    pub fn is_read(&self) -> bool {
        !matches!(self.status, Status::Ignored(Exclusion::NotRead))
    }
}

impl Status {
    fn of(used: &Use, is_required: bool) -> Self {
        // A recognised reference counts toward nothing, but whether it resolves is still of interest.
        if let Some(exclusion) = used.exclusion.filter(|&it| it != Exclusion::Recognised) {
            return Self::Ignored(exclusion);
        }
        let why = match used.resolution {
            Resolution::Found(source) => {
                let stand_in = source.in_effect().find(|provider| provider.is_stand_in());
                let stand_in = stand_in.map(|provider| provider.object.to_string());
                return Self::Counted { stand_in };
            }
            Resolution::Absent => "not in the input".into(),
            Resolution::Elsewhere(source) => {
                format!("only in namespace {}", source.namespace.unwrap_or_default()).into()
            }
            Resolution::Ambiguous(_) => "several objects could be meant".into(),
        };
        Self::Unresolved { why, is_required }
    }
}

impl FeedField {
    fn of(used: &Use) -> Self {
        let keys = Vec::from_iter(used.reference.keys.iter().map(|key| marked(key, used)));
        let keys = if keys.is_empty() { "all keys".to_owned() } else { keys.join(", ") };
        Self { field: used.reference.field.to_string(), keys }
    }
}

fn remark(used: &Use, is_whole: bool) -> Option<String> {
    let narrowing = used.narrowing.as_ref().filter(|_| !is_whole).map(|(why, _)| match why {
        Exclusion::NotMounted => "no subPath mounts any other key".to_owned(),
        _ => "ignoreSources leaves out some keys".to_owned(),
    });
    narrowing.or(used.through.map(|made| format!("a template of {made}")))
}

/// `key`, with a mark if the source does not have it.
fn marked<'a>(key: &'a str, used: &Use) -> Cow<'a, str> {
    if used.counted().is_some_and(|source| !source.may_have(key)) {
        format!("{key} (absent)").into()
    } else {
        key.into()
    }
}

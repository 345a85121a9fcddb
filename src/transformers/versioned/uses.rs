//! Who names the chosen sources, and whether each of those fields can take a new name.

use foldhash::{HashMap, HashSet};

use super::choice::{Chosen, awaits_hash_suffix, is_excluded};
use super::kapp_config;
use crate::config::Versioned;
use crate::krm::{Diagnostic, Object, Protection, deployers};
use crate::parallel;
use crate::references::{Graph, Reference, Refusal, Resolution, Source, SourceKind, Workload};
use crate::transformers::Context;

/// The references that bear on one source.
#[derive(Default)]
pub struct Uses<'a> {
    pub certain: Vec<Use<'a>>,
    /// A reference that may mean this source, or may mean another.
    pub doubtful: Option<Use<'a>>,
    /// An object that names something of this kind and name in another namespace. kapp does not
    /// tell the two apart.
    pub namesake_user: Option<&'a Object<'a>>,
}

#[derive(Clone)]
pub struct Use<'a> {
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
    /// The one field names a ConfigMap and a Secret, as in a Role for both.
    BothKinds,
    /// The API server would refuse the change to a live object.
    Template(Refusal),
}

impl Use<'_> {
    pub fn is_writable(&self) -> bool {
        matches!(self.obstacle, None | Some(Obstacle::Template(_)))
    }
}

/// The uses of each of `chosen`, in the same order.
pub fn find<'a>(
    chosen: &[Chosen],
    settings: &Versioned,
    context: &Context<'a>,
    graph: &'a Graph<'a>,
) -> Result<Vec<Uses<'a>>, Diagnostic> {
    if chosen.is_empty() {
        return Ok(Vec::new());
    }
    let names: HashSet<_> = chosen
        .iter()
        .flat_map(|Chosen { source, name, .. }| {
            [(source.kind, source.name), (source.kind, name.as_str())]
        })
        .collect();
    let deployed = context.objects().iter().enumerate().filter(|(_, object)| object.is_deployed());
    let found = parallel::try_flat_map(deployed, |(index, object)| {
        let mut references = graph.references(object)?;
        references.retain(|(reference, resolution)| {
            let name = final_name(reference, *resolution);
            matches!(resolution, Resolution::Ambiguous(_))
                || SourceKind::ALL.into_iter().any(|kind| names.contains(&(kind, name)))
        });
        Ok(with_obstacles(index, object, references, settings, context))
    })?;

    let namesakes = Namesakes::among(found.iter(), chosen);
    let mut uses: Vec<Uses> = chosen
        .iter()
        .map(|chosen| Uses {
            // A use is large and most sources have one, so room for more would add up.
            certain: Vec::with_capacity(1),
            doubtful: None,
            namesake_user: namesakes.other_user(chosen),
        })
        .collect();
    let positions: HashMap<usize, usize> =
        chosen.iter().enumerate().map(|(position, chosen)| (chosen.source.id, position)).collect();
    // Many references can share one long list of candidates, which is gone through only once.
    let mut doubted = HashSet::default();
    for (used, resolution) in found {
        match resolution {
            Resolution::Found(source) => {
                if let Some(&position) = positions.get(&source.id) {
                    uses[position].certain.push(used);
                }
            }
            Resolution::Ambiguous(ids) if doubted.insert(ids.as_ptr_range()) => {
                for &position in ids.iter().filter_map(|id| positions.get(id)) {
                    uses[position].doubtful = Some(used.clone());
                }
            }
            _ => {}
        }
    }
    Ok(uses)
}

/// The name in the field once kustomize has applied its prefixes and suffixes.
fn final_name<'a>(reference: &'a Reference, resolution: Resolution<'a>) -> &'a str {
    resolution.source().map_or(&reference.name, |source| source.name)
}

fn with_obstacles<'a>(
    index: usize,
    object: &'a Object<'a>,
    references: Vec<(Reference<'a>, Resolution<'a>)>,
    settings: &Versioned,
    context: &Context,
) -> Vec<(Use<'a>, Resolution<'a>)> {
    if references.is_empty() {
        return Vec::new();
    }
    let in_object = match object.protection() {
        Some(protection) => Some(Obstacle::Protected(protection)),
        None => is_excluded(object, settings, context).then_some(Obstacle::Excluded),
    };
    let workload = context.table.workload(object);
    // Our own lists hold many names in one field, each with its kind.
    let resolved: HashSet<_> = references
        .iter()
        .filter(|(reference, found)| found.source().is_some() && !reference.is_in_our_list())
        .map(|(reference, _)| (&reference.field, reference.kind))
        .collect();
    let in_field = |reference: &Reference, source: Option<&Source>| {
        if reference.spelling.is_none() {
            Some(Obstacle::Convention)
        } else if SourceKind::ALL.iter().all(|&kind| resolved.contains(&(&reference.field, kind))) {
            Some(Obstacle::BothKinds)
        } else {
            in_template(object, &workload, reference, source)
        }
    };
    let obstacles: Vec<_> = references
        .iter()
        .map(|(reference, found)| in_object.or_else(|| in_field(reference, found.source())))
        .collect();
    let paired = references.into_iter().zip(obstacles);
    paired
        .map(|((reference, found), obstacle)| (Use { object, index, reference, obstacle }, found))
        .collect()
}

fn in_template(
    object: &Object,
    workload: &Workload,
    reference: &Reference,
    source: Option<&Source>,
) -> Option<Obstacle> {
    match workload.refusal(object, workload.pod_around(&reference.field)?)? {
        Refusal::Immutable if deployers::recreates(object) => None,
        // kustomize would put a new name there at each change anyway.
        Refusal::Immutable if source.is_some_and(awaits_hash_suffix) => None,
        refusal => Some(Obstacle::Template(refusal)),
    }
}

/// For each kind and name, objects that mean different things by it. Two are enough to find one
/// that does not mean a given source.
struct Namesakes<'n, 'a>(HashMap<(SourceKind, &'n str), Vec<Meaning<'a>>>);

struct Meaning<'a> {
    /// `None` for something that is not in the input.
    source_id: Option<usize>,
    user: &'a Object<'a>,
}

impl<'n, 'a> Namesakes<'n, 'a> {
    fn among(
        uses: impl Iterator<Item = &'n (Use<'a>, Resolution<'a>)>,
        chosen: &'n [Chosen],
    ) -> Self
    where
        'a: 'n,
    {
        let new_names: HashMap<usize, &str> =
            chosen.iter().map(|chosen| (chosen.source.id, chosen.name.as_str())).collect();
        let mut meanings: HashMap<_, Vec<Meaning>> = HashMap::default();
        for (Use { object, reference, .. }, resolution) in uses {
            // kapp does compare a namespace that stands beside the name.
            if reference.namespace.is_some() || !kapp_config::can_rewrite(reference) {
                continue;
            }
            let source_id = resolution.source().map(|source| source.id);
            let new_name = source_id.and_then(|id| new_names.get(&id).copied());
            let name = new_name.unwrap_or_else(|| final_name(reference, *resolution));
            let known = meanings.entry((reference.kind, name)).or_default();
            if known.len() < 2 && known.iter().all(|meaning| meaning.source_id != source_id) {
                known.push(Meaning { source_id, user: object });
            }
        }
        Self(meanings)
    }

    fn other_user(&self, Chosen { source, name, .. }: &Chosen) -> Option<&'a Object<'a>> {
        let mut meanings = self.0.get(&(source.kind, name.as_str()))?.iter();
        meanings.find(|meaning| meaning.source_id != Some(source.id)).map(|meaning| meaning.user)
    }
}

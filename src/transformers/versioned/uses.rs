//! Who names the chosen sources, and whether each of those fields can take a new name.

use foldhash::{HashMap, HashSet};

use super::chosen::{Chosen, Obstacle, Referrer, Referrers};
use super::frozen::Frozen;
use super::settings::is_excluded;
use super::{Versioned, kapp_config};
use crate::graph::{Graph, Resolution, Resolved, Source};
use crate::kinds::{Authority, Reference, SourceKind};
use crate::krm::{Diagnostic, Object};
use crate::parallel;
use crate::tools::deployers;
use crate::transformers::Context;

/// The uses of each of `chosen`, in the same order.
pub fn find<'a>(
    chosen: &[Chosen],
    settings: &Versioned,
    context: &Context<'a>,
    graph: &'a Graph<'a>,
) -> Result<Vec<Referrers<'a>>, Diagnostic> {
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
    let mut uses: Vec<Referrers> = chosen
        .iter()
        .map(|chosen| Referrers {
            namesake_user: namesakes.other_user(chosen),
            ..Referrers::default()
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
    references: Vec<Resolved<'a>>,
    settings: &Versioned,
    context: &Context,
) -> Vec<(Referrer<'a>, Resolution<'a>)> {
    if references.is_empty() {
        return Vec::new();
    }
    let in_object = match object.protection() {
        Some(protection) => Some(Obstacle::Protected(protection)),
        None => is_excluded(object, settings, context).then_some(Obstacle::Excluded),
    };
    let mut frozen = Frozen::new(object, context.table);
    // Our own lists hold many names in one field, each with its kind.
    let resolved: HashSet<_> = references
        .iter()
        .filter(|(reference, found)| found.source().is_some() && !reference.is_in_our_list())
        .map(|(reference, _)| (&reference.field, reference.kind))
        .collect();
    let mut in_field = |reference: &Reference, source: Option<&Source>| {
        if reference.spelling.is_none() {
            let is_guess = matches!(reference.authority, Authority::Recognised);
            Some(if is_guess { Obstacle::Unclear } else { Obstacle::Convention })
        } else if SourceKind::ALL.iter().all(|&kind| resolved.contains(&(&reference.field, kind))) {
            Some(Obstacle::BothKinds)
        } else if deployers::never_updates(object) && !deployers::is_hook(object) {
            Some(Obstacle::NeverUpdated)
        } else {
            frozen.refusal(&reference.field, source).map(Obstacle::Frozen)
        }
    };
    let obstacles: Vec<_> = references
        .iter()
        .map(|(reference, found)| in_object.or_else(|| in_field(reference, found.source())))
        .collect();
    let paired = references.into_iter().zip(obstacles);
    paired
        .map(|((reference, found), obstacle)| {
            (Referrer { object, index, reference, obstacle }, found)
        })
        .collect()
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
        uses: impl Iterator<Item = &'n (Referrer<'a>, Resolution<'a>)>,
        chosen: &'n [Chosen],
    ) -> Self
    where
        'a: 'n,
    {
        let new_names: HashMap<usize, &str> =
            chosen.iter().map(|chosen| (chosen.source.id, chosen.name.as_str())).collect();
        let mut meanings: HashMap<_, Vec<Meaning>> = HashMap::default();
        for (Referrer { object, reference, .. }, resolution) in uses {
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

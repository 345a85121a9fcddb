//! An object with all that it uses.

use foldhash::{HashMap, HashSet};

use super::by_pattern::SortedSources;
use super::judge::Judge;
use super::resolve::Resolved;
use super::standing::Standing;
use super::{Graph, IgnoredSource, Model, Resolution, Use};
use crate::kinds::{Authority, Mounts, Pod, Reference, SourceKind, Workload};
use crate::krm::{Diagnostic, Object, SelectorIndex, annotation_path, names};
use crate::parallel;
use crate::tools::reloader::{self, Wishes};
use crate::yaml::Path;

/// Positions in a list of uses, by the root of the pod around each.
type PositionsByPod<'a> = HashMap<Option<Path<'a>>, Vec<usize>>;

/// Reads objects as consumers of a graph's sources.
pub struct Consumers<'a> {
    model: Model<'a>,
    graph: &'a Graph<'a>,
    ignore_sources: SelectorIndex<&'a IgnoredSource>,
    /// For each source, what holds for all its consumers.
    standings: Vec<Standing<'a>>,
    pub sorted: SortedSources<'a>,
}

/// An object with its references.
pub struct Consumer<'a> {
    pub object: &'a Object<'a>,
    pub workload: Workload<'a>,
    pub uses: Vec<Use<'a>>,
    /// Empty unless there are several pods.
    by_pod: PositionsByPod<'a>,
    /// The ids of the sources that its `reload` lists for Reloader match.
    for_reloader: HashSet<usize>,
    /// The members of its `ignore-sources`.
    ignores: Vec<Resolved<'a>>,
}

impl<'a> Consumers<'a> {
    pub fn new(model: &Model<'a>, graph: &'a Graph<'a>) -> Self {
        let entries = model.ignore_sources.iter().map(|entry| (Some(&entry.selector), entry));
        let (ignore_sources, sources) = (SelectorIndex::new(entries), graph.sources());
        let standings =
            parallel::map(sources, |source| Standing::of(source, &ignore_sources, graph));
        let sorted = SortedSources::new(sources);
        Self { model: *model, graph, ignore_sources, standings, sorted }
    }

    pub fn read(
        &self,
        object: &'a Object<'a>,
        workload: Workload<'a>,
    ) -> Result<Consumer<'a>, Diagnostic> {
        Ok(self.with(object, workload, self.graph.references(object)?))
    }

    /// Like [`Self::read`], without the search for recognised references, which never count.
    pub fn read_known(
        &self,
        object: &'a Object<'a>,
        workload: Workload<'a>,
    ) -> Result<Consumer<'a>, Diagnostic> {
        Ok(self.with(object, workload, self.graph.known_references(object)?))
    }

    fn with(
        &self,
        object: &'a Object<'a>,
        workload: Workload<'a>,
        mut references: Vec<Resolved<'a>>,
    ) -> Consumer<'a> {
        let is_ignore =
            |(reference, _): &mut Resolved| matches!(reference.authority, Authority::IgnoreSources);
        let ignores = Vec::from_iter(references.extract_if(.., is_ignore));
        let for_reloader = self.listed_for_reloader(object, &workload);
        references.extend(for_reloader.iter().cloned());

        let mut judge = self.judge(object, &workload, &references, &ignores);
        let mut uses = Vec::from_iter(references.into_iter().map(|it| judge.judged(Use::new(it))));
        drop_needless_slots(&mut uses);
        self.add_ingredients(&mut uses, &mut judge);

        let by_pod = positions_by_pod(&uses, &workload);
        let for_reloader = source_ids(&for_reloader);
        Consumer { object, workload, uses, by_pod, for_reloader, ignores }
    }

    fn judge<'j>(
        &'j self,
        object: &'a Object<'a>,
        workload: &Workload<'a>,
        references: &[Resolved],
        ignores: &'j [Resolved],
    ) -> Judge<'j, 'a> {
        let listed = references.iter().filter(|(reference, _)| {
            matches!(reference.authority, Authority::DependsOn(_) | Authority::Reloader(_))
        });
        let ignored = ignores.iter().map(|(reference, resolution)| {
            (reference.kind, resolution.source().map_or(&*reference.name, |source| source.name))
        });
        let excluded = SourceKind::ALL.into_iter().flat_map(|kind| {
            wishes(kind, object, workload).excluded().map(move |name| (kind, name))
        });
        Judge {
            ignore_sources: &self.ignore_sources,
            standings: &self.standings,
            namespace: self.model.table.namespace_of(object),
            rollout: workload.rollout,
            listed: source_ids(listed),
            ignored: ignored.collect(),
            excluded: excluded.collect(),
            mounts: Mounts::of(object.root()),
        }
    }

    /// A reference for each source that a `reload` list matches, or for the pattern if none does.
    fn listed_for_reloader(
        &self,
        object: &'a Object<'a>,
        workload: &Workload<'a>,
    ) -> Vec<Resolved<'a>> {
        let Some(pod) = workload.pods.first() else { return Vec::new() };
        let namespace = self.model.table.namespace_of(object);
        let mut found = Vec::new();
        for kind in SourceKind::ALL {
            let (wishes, key) = (wishes(kind, object, workload), kind.reloader_keys().reload);
            for pattern in wishes.listed() {
                let field =
                    if wishes.are_on_pod { pod.annotation_path(key) } else { annotation_path(key) };
                let reference = |name| {
                    Reference::listed(kind, name, field.clone(), Authority::Reloader(pattern))
                };
                let sources = self.sorted.matching(kind, namespace, pattern);
                let may_match_hidden =
                    self.model.build.is_narrowed() && !names::is_label_value(pattern);
                if sources.is_empty() || may_match_hidden {
                    found.push((reference(pattern), Resolution::Absent));
                }
                for source in sources {
                    found.push((reference(source.name), Resolution::Found(source)));
                }
            }
        }
        found
    }

    /// Adds what the Secrets that count are made from, each in the slot of its Secret.
    fn add_ingredients(&self, uses: &mut Vec<Use<'a>>, judge: &mut Judge<'_, 'a>) {
        for position in 0..uses.len() {
            let mut pending = Vec::from_iter(uses[position].counted());
            let mut seen = HashSet::default();
            while let Some(made) = pending.pop() {
                for (inner, resolution) in &self.standings[made.id].ingredients {
                    let Reference { field, element_names, authority, .. } =
                        uses[position].reference.clone();
                    let reference = Reference {
                        field,
                        element_names,
                        authority,
                        spelling: None,
                        optional: true,
                        ..inner.clone()
                    };
                    let used = judge
                        .judged(Use { through: Some(made), ..Use::new((reference, *resolution)) });
                    pending.extend(used.counted().filter(|source| seen.insert(source.id)));
                    uses.push(used);
                }
            }
        }
    }
}

fn wishes<'a>(kind: SourceKind, object: &'a Object<'a>, workload: &Workload<'a>) -> Wishes<'a> {
    let on_pod = workload.pods.first().map(Pod::annotations).unwrap_or_default();
    Wishes::new(kind.reloader_keys(), object, on_pod)
}

fn source_ids<'r, 'a: 'r>(
    references: impl IntoIterator<Item = &'r Resolved<'a>>,
) -> HashSet<usize> {
    references.into_iter().filter_map(|(_, resolution)| Some(resolution.source()?.id)).collect()
}

fn positions_by_pod<'a>(uses: &[Use], workload: &Workload<'a>) -> PositionsByPod<'a> {
    let mut by_pod = PositionsByPod::default();
    if workload.pods.len() > 1 {
        for (position, used) in uses.iter().enumerate() {
            let pod = workload.pod_around(&used.reference.field);
            by_pod.entry(pod.map(|pod| pod.root.clone())).or_default().push(position);
        }
    }
    by_pod
}

/// A source in a `reload` list that counts whole anyway gains no slot, and so no restart.
fn drop_needless_slots(uses: &mut Vec<Use>) {
    let is_for_reloader = |used: &Use| matches!(used.reference.authority, Authority::Reloader(_));
    if uses.iter().any(is_for_reloader) {
        let whole =
            uses.iter().filter(|used| !is_for_reloader(used) && used.named_keys().is_empty());
        let whole: HashSet<usize> = whole.filter_map(|used| Some(used.counted()?.id)).collect();
        uses.retain(|used| {
            !is_for_reloader(used) || used.counted().is_none_or(|it| !whole.contains(&it.id))
        });
    }
}

impl<'a> Consumer<'a> {
    /// The uses inside `pod`, and those that are inside no pod and so bear on all.
    pub fn uses_of(&self, pod: &Pod) -> impl Iterator<Item = &Use<'a>> {
        let mut positions = match self.workload.pods.len() {
            1 => Vec::from_iter(0..self.uses.len()),
            _ => {
                let lists = [None, Some(pod.root.clone())].map(|root| self.by_pod.get(&root));
                lists.into_iter().flatten().flatten().copied().collect()
            }
        };
        positions.sort_unstable();
        positions.into_iter().map(|position| &self.uses[position])
    }

    /// Every reference, whether it is a use or an `ignore-sources`.
    pub fn references(&self) -> impl Iterator<Item = (&Reference<'a>, Resolution<'a>)> {
        let uses = self.uses.iter().map(|used| (&used.reference, used.resolution));
        uses.chain(self.ignores.iter().map(|(reference, resolution)| (reference, *resolution)))
    }

    /// Whether Reloader, if the cluster has it, restarts the pods at any change to the used source.
    pub fn has_reloader_follow(&self, used: &Use) -> bool {
        let Some(source) =
            used.resolution.source().filter(|_| used.through.is_none() && used.reference.restarts)
        else {
            return false;
        };
        let wishes = wishes(source.kind, self.object, &self.workload);
        let is_listed = self.for_reloader.contains(&source.id);
        let is_wanted = |annotations| {
            !reloader::ignores(annotations) && (is_listed || wishes.follow_named(annotations))
        };
        source.annotations().any(is_wanted) && !wishes.excluded().any(|name| name == source.name)
    }
}

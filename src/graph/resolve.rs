//! Which source each reference means.
//!
//! Sources are indexed once. An object's references are read and resolved on request, so they
//! take no memory in between, and many threads can do it at once.

use foldhash::{HashMap, HashMapExt};

use super::Source;
use super::overlays::Overlays;
use crate::kinds::{Authority, Reference, SourceKind, Table, TemplateRule};
use crate::krm::{Build, Code, Diagnostic, Object, keys, names};
use crate::parallel;
use crate::tools::kustomize::{self, Affixes};

/// The sources of a build, ready to be looked up.
pub struct Graph<'a> {
    table: &'a Table,
    kapp_rules: Vec<TemplateRule>,
    sources: Vec<Source<'a>>,
    candidates: HashMap<(Naming, SourceKind), HashMap<&'a str, Namesakes<'a>>>,
}

/// The sources that answer to one name.
#[derive(Default)]
struct Namesakes<'a> {
    /// Sorted by namespace.
    ids: Vec<usize>,
    /// Empty where there is only one.
    overlays: Overlays<'a>,
}

/// How a source comes to answer to a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Naming {
    /// kustomize will replace this name with the present one.
    Previous,
    Present,
    /// The name without the suffix that `versioned` gave it.
    Base,
    /// The name without any hash suffix.
    Unsuffixed,
}

/// What a reference means.
#[derive(Clone, Copy)]
pub enum Resolution<'g> {
    Found(&'g Source<'g>),
    /// Nothing in the input has the name, which is normal: it may be made elsewhere.
    Absent,
    /// Only objects in other namespaces have the name. This is one of them.
    Elsewhere(&'g Source<'g>),
    /// Several sources fit equally well.
    Ambiguous(&'g [usize]),
}

pub type Resolved<'g> = (Reference<'g>, Resolution<'g>);

impl<'g> Resolution<'g> {
    pub fn source(self) -> Option<&'g Source<'g>> {
        match self {
            Self::Found(source) => Some(source),
            _ => None,
        }
    }
}

impl<'a> Graph<'a> {
    pub fn new(table: &'a Table, build: &'a Build<'a>) -> Result<Self, Diagnostic> {
        let objects = &build.objects;
        let kapp_rules = parallel::try_flat_map(objects, TemplateRule::of)?;
        let deployed = objects.iter().enumerate().filter(|(_, object)| object.is_deployed());
        let mut sources =
            parallel::flat_map(deployed, |(index, object)| Source::all_of(table, index, object));
        merge_repeats(&mut sources);
        if !build.is_resource_list() {
            sources.iter_mut().for_each(Source::supersede_repeats);
        }

        let mut by_namespace: Vec<&Source> = sources.iter().collect();
        by_namespace.sort_by_key(|source| source.namespace);
        let names = parallel::flat_map(by_namespace, |source| {
            names_of(source).map(|(naming, name)| ((naming, source.kind), name, source.id))
        });
        let mut candidates = HashMap::<_, HashMap<_, Namesakes>>::new();
        for (how, name, id) in names {
            let ids = &mut candidates.entry(how).or_default().entry(name).or_default().ids;
            ids.extend((ids.last() != Some(&id)).then_some(id));
        }
        let all = candidates.values_mut().flat_map(HashMap::values_mut);
        for Namesakes { ids, overlays } in all.filter(|namesakes| namesakes.ids.len() > 1) {
            *overlays = Overlays::new(&sources, ids);
        }
        Ok(Self { table, kapp_rules, sources, candidates })
    }

    /// What is wrong with the payloads that have been read.
    pub fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        self.sources.iter().flat_map(Source::problems).cloned()
    }

    pub fn sources(&self) -> &[Source<'a>] {
        &self.sources
    }

    /// Every reference in `object`, with what it means.
    pub fn references<'g>(&'g self, object: &'g Object) -> Result<Vec<Resolved<'g>>, Diagnostic> {
        let mut references = self.known_references(object)?;
        let known = references.iter().map(|(reference, _)| &reference.field);
        for reference in self.table.recognised(object, known) {
            let (namespace, affixes) = (self.table.namespace_of(object), Affixes::of(object));
            let resolution = self.resolve(&reference, namespace, affixes);
            references.push((reference, resolution));
        }
        Ok(references)
    }

    /// Those that a rule or an annotation tells of, which alone can count toward a checksum.
    pub fn known_references<'g>(
        &'g self,
        object: &'g Object,
    ) -> Result<Vec<Resolved<'g>>, Diagnostic> {
        let namespace = self.table.namespace_of(object);
        let mut by_kapp = Vec::new();
        self.kapp_rules.iter().for_each(|rule| rule.find(object, namespace, &mut by_kapp));
        let references = self.table.references(object, by_kapp)?;

        let affixes = Affixes::of(object);
        let resolved = references.into_iter().filter_map(|reference| {
            let resolution = self.resolve(&reference, namespace, affixes);
            let applies = match (reference.authority, resolution.source()) {
                (Authority::Kapp(matchers), Some(source)) => source
                    .objects()
                    .any(|provider| matchers.match_source(provider, source.identity())),
                (Authority::Kapp(_), None) => false,
                _ => true,
            };
            applies.then_some((reference, resolution))
        });
        Ok(resolved.collect())
    }

    fn resolve<'g>(
        &'g self,
        reference: &Reference,
        own_namespace: Option<&str>,
        affixes: Affixes,
    ) -> Resolution<'g> {
        if reference.any_namespace && reference.namespace.is_none() && own_namespace.is_some() {
            // A source in the object's own namespace is no likelier than one in another.
            let anywhere = self.resolve(reference, None, affixes);
            if matches!(anywhere, Resolution::Found(_) | Resolution::Ambiguous(_)) {
                return anywhere;
            }
        }
        let namespace = reference.namespace.as_deref().or(own_namespace);
        let name = &*reference.name;
        let lookups = [
            Some((Naming::Previous, name)),
            Some((Naming::Present, name)),
            Some((Naming::Base, name)),
            // A suffix from an earlier render.
            names::without_hash_suffix(name).map(|base| (Naming::Base, base)),
            reference.is_in_our_list().then_some((Naming::Unsuffixed, name)),
        ];
        let candidates = lookups.map(|lookup| {
            let (naming, name) = lookup?;
            Some((naming, self.candidates.get(&(naming, reference.kind))?.get(name)?))
        });
        let mut elsewhere = None;
        // Those that state the same namespace come first, and then those that may turn out to be in it.
        for is_certain in [true, false] {
            for (naming, Namesakes { ids, overlays }) in candidates.into_iter().flatten() {
                // kustomize takes no namespace for `default`, and otherwise leaves the old name.
                let needs_kustomize = naming == Naming::Previous && !reference.is_in_our_list();
                let near = match (is_certain, namespace) {
                    (true, _) => self.within(ids, namespace),
                    (false, None) if needs_kustomize => self.within(ids, Some("default")),
                    (false, Some(stated)) if needs_kustomize && stated != "default" => &[],
                    (false, Some(_)) => self.within(ids, None),
                    (false, None) => ids,
                };
                match self.by_affixes(near, overlays, affixes) {
                    [Some(id), None] => return Resolution::Found(&self.sources[id]),
                    [_, Some(_)] => return Resolution::Ambiguous(near),
                    // The name is here, but kustomize will not connect the two.
                    _ if !near.is_empty() => elsewhere = Some(None),
                    _ => _ = elsewhere.get_or_insert(ids.first()),
                }
            }
        }
        elsewhere
            .flatten()
            .map_or(Resolution::Absent, |&id| Resolution::Elsewhere(&self.sources[id]))
    }

    fn within<'i>(&self, ids: &'i [usize], namespace: Option<&str>) -> &'i [usize] {
        let start = ids.partition_point(|&id| self.sources[id].namespace < namespace);
        let end = ids.partition_point(|&id| self.sources[id].namespace <= namespace);
        &ids[start..end]
    }

    /// Narrows `ids` as kustomize does, to those from the same overlays as the consumer, and gives
    /// the first two.
    fn by_affixes(&self, ids: &[usize], overlays: &Overlays, own: Affixes) -> [Option<usize>; 2] {
        let namespace = |id: Option<&usize>| id.and_then(|&id| self.sources[id].namespace);
        if ids.len() <= 1 || namespace(ids.first()) != namespace(ids.last()) {
            return [ids.first().copied(), ids.get(1).copied()];
        }
        let agreeing = |lenient| {
            let candidates = overlays.candidates(namespace(ids.first()), own, lenient);
            let mut ids =
                candidates.filter(|&id| self.sources[id].affixes.agree_with(own, lenient));
            [ids.next(), ids.next()]
        };
        match agreeing(true) {
            [_, Some(_)] => agreeing(false),
            at_most_one => at_most_one,
        }
    }
}

/// Makes one source of those that repeat an identity, and numbers the sources.
fn merge_repeats(sources: &mut Vec<Source>) {
    let (mut ids, mut repeats) = (HashMap::with_capacity(sources.len()), Vec::new());
    sources.retain_mut(|source| {
        let next_id = ids.len();
        source.id = *ids.entry((source.kind, source.namespace, source.name)).or_insert(next_id);
        if source.id != next_id {
            repeats.push((source.id, std::mem::take(&mut source.providers)));
        }
        source.id == next_id
    });
    repeats.into_iter().for_each(|(id, providers)| sources[id].providers.extend(providers));
}

fn names_of<'s, 'a>(source: &'s Source<'a>) -> impl Iterator<Item = (Naming, &'a str)> + 's {
    let from_providers = source.providers.iter().flat_map(|provider| {
        // The present name becomes a previous one when kustomize adds its hash suffix.
        let unhashed = kustomize::awaits_hash_suffix(provider.object).then_some(source.name);
        let previous = kustomize::previous_names(provider.object)
            .chain(unhashed)
            .filter(|_| provider.names_itself());
        let base = provider.object.annotation(keys::BASE_NAME);
        previous.map(|name| (Naming::Previous, name)).chain(base.map(|name| (Naming::Base, name)))
    });
    let unsuffixed = names::without_hash_suffix(source.name).map(|name| (Naming::Unsuffixed, name));
    let keeps_name = !source.objects().all(kustomize::awaits_hash_suffix);
    from_providers.chain(keeps_name.then_some((Naming::Present, source.name))).chain(unsuffixed)
}

impl Reference<'_> {
    /// The warning for a required reference that looks like a mistake.
    pub fn near_miss(&self, object: &Object, resolution: Resolution) -> Option<Diagnostic> {
        let Self { kind, name, .. } = self;
        let warning = match resolution {
            _ if self.optional => return None,
            Resolution::Elsewhere(source) => Diagnostic::new(
                Code::SourceElsewhere,
                format_args!(
                    "{kind} {name} is in the input only in namespace {}",
                    source.namespace.unwrap_or("default")
                ),
                "put both in one namespace, or ignore this if it is made elsewhere",
            ),
            Resolution::Ambiguous(_) => Diagnostic::new(
                Code::AmbiguousSource,
                format_args!("several objects could be {kind} {name}"),
                "state the namespace, set `namespace` in the config, or use the full name",
            ),
            Resolution::Found(_) | Resolution::Absent => return None,
        };
        Some(warning.about(object, &self.field))
    }
}

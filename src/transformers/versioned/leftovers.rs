//! Old names that would be left over in fields that are no references, such as a chart's values,
//! arguments and embedded files.

use foldhash::{HashMap, HashSet};

use super::chosen::{Chosen, has_annotation};
use super::settings::Strategy;
use crate::graph::{Graph, Grounds, Mentions, Source};
use crate::krm::{Code, Diagnostic, Identity, Object, keys};
use crate::parallel;
use crate::tools::kustomize::{self, Affixes};
use crate::tools::{kapp, reloader};
use crate::transformers::Context;
use crate::yaml::{Path, Step};

/// A field that seems to name a chosen source, and that will not follow it to its new name.
pub struct Leftover<'a> {
    pub source: &'a Source<'a>,
    pub object: &'a Object<'a>,
    pub field: Path<'a>,
    /// The field's own name says that it holds such a source, so this is more than a guess.
    pub is_declared: bool,
}

/// The likeliest leftover for each object and each source.
pub fn find<'a>(
    chosen: &[Chosen<'a>],
    strategy: Strategy,
    context: &Context<'a>,
    graph: &Graph,
) -> Vec<Leftover<'a>> {
    if chosen.is_empty() {
        return Vec::new();
    }
    let renamed = chosen.iter().filter(|chosen| {
        strategy == Strategy::Hash || !has_annotation(chosen.source, kapp::KEEP_ORIGINAL)
    });
    // One base under many prefixes gives many sources one old name. An object means the one that
    // came through the same overlays, so each name is sought only once.
    let (mut by_name, mut by_overlay) = (HashMap::default(), HashMap::default());
    for chosen in renamed {
        let affixes = chosen.source.objects().next().map(Affixes::of).unwrap_or_default();
        for name in old_names(chosen.source) {
            let identity = Identity { name, ..chosen.source.identity() };
            by_name.entry(identity).or_insert(chosen);
            by_overlay.insert((identity, affixes), chosen);
        }
    }
    let sought = by_name.iter().map(|(&identity, &first)| (identity, (identity, first)));
    let mentions = Mentions::of(context.table, sought).with_any_suffix();
    let providers = chosen.iter().flat_map(|Chosen { source, .. }| {
        source.providers.iter().map(|provider| (provider.index, source.id))
    });
    let provided = HashMap::from_iter(providers);
    let other_names = other_names(&provided, context);
    let providers = graph.sources().iter().flat_map(|source| &source.providers);
    let own_names = HashSet::from_iter(providers.map(|it| (it.index, &it.name_field)));

    let searched = context.objects().iter().enumerate();
    let searched = searched.filter(|(_, it)| it.is_deployed() && kapp::config_text(it).is_none());
    parallel::flat_map(searched, |(index, object)| {
        let found = mentions.find(object, graph).into_iter().filter_map(|mention| {
            let (identity, first) = mention.target;
            let meant = by_overlay.get(&(identity, Affixes::of(object)));
            let chosen @ Chosen { source, name, .. } = meant.copied().unwrap_or(first);
            let is_left = (strategy == Strategy::Kapp || *name != mention.name)
                && (mention.grounds > Grounds::Name || !other_names.contains(&*mention.name))
                // A source may well speak of itself.
                && provided.get(&index) != Some(&source.id)
                && !own_names.contains(&(index, &mention.field))
                && !is_idle_reloader_list(&mention.field, index, chosen);
            let is_declared = mention.grounds == Grounds::FieldName;
            is_left.then_some(Leftover { source, object, field: mention.field, is_declared })
        });
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|leftover| (leftover.source.id, !leftover.is_declared));
        found.dedup_by_key(|leftover| leftover.source.id);
        found.retain(|leftover| !leftover.is_accepted(context));
        found
    })
}

/// One warning for each leftover of a source that is still `chosen`.
pub fn warnings(leftovers: &[Leftover], chosen: &[Chosen]) -> Vec<Diagnostic> {
    let renamed = HashSet::from_iter(chosen.iter().map(|chosen| chosen.source.id));
    let leftovers = leftovers.iter().filter(|leftover| renamed.contains(&leftover.source.id));
    let warnings = leftovers.map(|Leftover { source, object, field, .. }| {
        let cause =
            format_args!("this may still mean {source}, which gets a new name for each content");
        let fix = "if so, add a rule for the field or exclude the source";
        Diagnostic::new(Code::OldNameMentioned, cause, fix).about(object, field)
    });
    warnings.collect()
}

impl Leftover<'_> {
    /// Whether the user has said that this field is no reason to refuse the rename.
    fn is_accepted(&self, context: &Context) -> bool {
        let mut objects = self.source.objects().take(1).chain([self.object]);
        self.is_declared && objects.any(|object| context.allows(Code::SourceMentioned, object))
    }
}

/// Whether `field` is one of Reloader's lists, and loses nothing by the rename. It does lose if it
/// alone ties the object at `index` to the source, since otherwise the new name restarts the pods.
fn is_idle_reloader_list(field: &Path, index: usize, Chosen { source, uses, .. }: &Chosen) -> bool {
    let key = field.last().and_then(Step::as_key).unwrap_or_default();
    if key == source.kind.reloader_keys().reload {
        uses.certain.binary_search_by_key(&index, |used| used.index).is_ok()
    } else {
        reloader::is_list(key)
    }
}

fn old_names<'a>(source: &'a Source) -> impl Iterator<Item = &'a str> {
    let earlier = source.providers.iter().flat_map(|provider| {
        let previous =
            kustomize::previous_names(provider.object).filter(|_| provider.names_itself());
        previous.chain(provider.object.annotation(keys::BASE_NAME))
    });
    earlier.chain([source.name])
}

/// The names of the objects that are not chosen. A bare word is as likely to mean one of those.
fn other_names<'a>(provided: &HashMap<usize, usize>, context: &Context<'a>) -> HashSet<&'a str> {
    let others = context.objects().iter().enumerate();
    let others =
        others.filter(|(index, object)| object.is_deployed() && !provided.contains_key(index));
    others.flat_map(|(_, it)| kustomize::previous_names(it).chain([it.name()])).collect()
}

//! Old names that would be left over in fields that are no references, such as a chart's values,
//! arguments and embedded files.

use foldhash::HashSet;

use super::chosen::{Chosen, has_annotation};
use super::settings::Strategy;
use crate::graph::{Graph, Grounds, Mentions, Source};
use crate::krm::{Code, Diagnostic, Identity, Object, keys};
use crate::parallel;
use crate::tools::{kapp, kustomize};
use crate::transformers::Context;
use crate::yaml::Path;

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
    let old_names = renamed.flat_map(|chosen| {
        let identity = chosen.source.identity();
        old_names(chosen.source).map(move |name| (Identity { name, ..identity }, chosen))
    });
    let mentions = Mentions::of(context.table, old_names).with_any_suffix();
    let other_names = other_names(chosen, context);

    let searched = context.deployed().filter(|object| kapp::config_text(object).is_none());
    parallel::flat_map(searched, |object| {
        let mut found = mentions.find(object, graph);
        found.retain(|mention| {
            let Chosen { source, name, .. } = mention.target;
            (strategy == Strategy::Kapp || *name != mention.name)
                && (mention.grounds > Grounds::Name || !other_names.contains(&*mention.name))
                // A source may well speak of itself.
                && source.objects().all(|provider| !std::ptr::eq(provider, object))
        });
        found.sort_by_key(|it| (it.target.source.id, it.grounds != Grounds::FieldName));
        found.dedup_by_key(|mention| mention.target.source.id);
        let leftovers = found.into_iter().map(|mention| Leftover {
            source: mention.target.source,
            object,
            field: mention.field,
            is_declared: mention.grounds == Grounds::FieldName,
        });
        Vec::from_iter(leftovers.filter(|leftover| !leftover.is_accepted(context)))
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
        let mut objects = self.source.objects().chain([self.object]);
        self.is_declared && objects.any(|object| context.allows(Code::SourceMentioned, object))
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
fn other_names<'a>(chosen: &[Chosen], context: &Context<'a>) -> HashSet<&'a str> {
    let providers = chosen.iter().flat_map(|chosen| &chosen.source.providers);
    let provided = HashSet::from_iter(providers.map(|provider| provider.index));
    let others = context.objects().iter().enumerate();
    let others = others.filter(|(index, object)| object.is_deployed() && !provided.contains(index));
    others.flat_map(|(_, it)| kustomize::previous_names(it).chain([it.name()])).collect()
}

//! Finds old names that are left over in places that no rule knows, such as arguments and
//! embedded files.
//!
//! This is a guess, so it only warns. A name like `tap-values` counts wherever it stands. A plain
//! word like `config`, or a name that a Service has too, needs more evidence.

mod fields;
mod words;

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use self::fields::FieldText;
use self::words::{Topics, Word};
use super::chosen::{Chosen, has_annotation};
use super::settings::Strategy;
use crate::graph::{Graph, Source};
use crate::kinds::{SourceKind, defined_kind};
use crate::krm::{Code, Diagnostic, Object, keys, names};
use crate::parallel;
use crate::tools::{kapp, kustomize};
use crate::transformers::Context;
use crate::yaml::Path;

/// One warning for each object and each source whose old name it still mentions.
pub fn leftovers(
    chosen: &[Chosen],
    strategy: Strategy,
    context: &Context,
    graph: &Graph,
) -> Vec<Diagnostic> {
    if chosen.is_empty() {
        return Vec::new();
    }
    let search = Leftovers::new(chosen, strategy, context);
    let searched = context.objects().iter().enumerate().filter(|(_, object)| {
        object.is_deployed()
            && defined_kind(object).is_none()
            && kapp::config_text(object).is_none()
    });
    parallel::flat_map(searched, |(index, object)| {
        search.in_object(index, object, context.table.namespace_of(object), graph)
    })
}

/// The sources that had one name, by kind and namespace.
type Bearers<'a> = BTreeMap<(SourceKind, Option<&'a str>), &'a Chosen<'a>>;

struct Leftovers<'a> {
    strategy: Strategy,
    old_names: HashMap<&'a str, Bearers<'a>>,
    /// The length of the shortest of them.
    shortest: usize,

    /// The id of the chosen source that the object at each position provides.
    provided: HashMap<usize, usize>,
    /// The old names that other objects have too.
    shared: HashSet<&'a str>,
}

impl<'a> Leftovers<'a> {
    fn new(chosen: &'a [Chosen<'a>], strategy: Strategy, context: &Context<'a>) -> Self {
        let mut old_names: HashMap<_, Bearers> = HashMap::default();
        let mut provided = HashMap::default();
        for chosen @ Chosen { source, .. } in chosen {
            provided.extend(source.providers.iter().map(|provider| (provider.index, source.id)));
            if strategy == Strategy::Kapp && has_annotation(source, kapp::KEEP_ORIGINAL) {
                continue;
            }
            for name in earlier_names(source).chain([source.name]) {
                old_names.entry(name).or_default().insert((source.kind, source.namespace), chosen);
            }
        }
        let others = context.objects().iter().enumerate();
        let others =
            others.filter(|(index, object)| object.is_deployed() && !provided.contains_key(index));
        let shared = parallel::flat_map(others, |(_, object)| {
            let names = kustomize::previous_names(object).chain([object.name()]);
            names.filter(|name| old_names.contains_key(name))
        });
        let shared = shared.into_iter().collect();
        let shortest = old_names.keys().map(|name| name.len()).min().unwrap_or(0).max(1);

        Self { strategy, old_names, shortest, provided, shared }
    }

    fn in_object(
        &self,
        index: usize,
        object: &Object,
        namespace: Option<&str>,
        graph: &Graph,
    ) -> Vec<Diagnostic> {
        let texts = fields::texts(object, |text| self.old_words(text).next().is_some());
        if texts.is_empty() {
            return Vec::new();
        }
        let references = graph.references(object).unwrap_or_default();
        let known: HashSet<&Path> = references.iter().map(|(known, _)| &known.field).collect();
        // A source may well speak of itself.
        let mut seen: HashSet<usize> = self.provided.get(&index).copied().into_iter().collect();
        let mut warnings = Vec::new();
        for text in texts.iter().filter(|text| !known.contains(&text.field)) {
            for source in self.in_text(object, text, namespace) {
                if seen.insert(source.id) {
                    let cause = format_args!(
                        "this may still mean {source}, which gets a new name for each content"
                    );
                    let fix = "if so, add a rule for the field or exclude the source";
                    warnings.push(
                        Diagnostic::new(Code::OldNameMentioned, cause, fix)
                            .about(object, &text.field),
                    );
                }
            }
        }
        warnings
    }

    fn in_text<'s>(
        &'s self,
        object: &'s Object,
        text: &'s FieldText,
        namespace: Option<&'s str>,
    ) -> Vec<&'s Source<'s>> {
        let Some(around) = fields::surroundings(object, &text.field) else { return Vec::new() };
        let mut sources = Vec::new();
        let mut line_above = "";
        for line in text.content.lines() {
            let topics = around.topics.and(Topics::of(line_above)).and(Topics::of(line));
            for (word, bearers) in self.old_words(line) {
                let is_whole_value = word.name == text.content;
                let namespace = word.namespace.or(around.namespace).or(namespace);
                for kind in SourceKind::ALL {
                    let chosen = self
                        .is_likely(&word, kind, topics, is_whole_value)
                        .then(|| bearer(bearers, kind, namespace))
                        .flatten();
                    let is_outdated = |chosen: &&Chosen| {
                        self.strategy == Strategy::Kapp || chosen.name != word.name
                    };
                    sources.extend(chosen.filter(is_outdated).map(|chosen| chosen.source));
                }
            }
            line_above = line;
        }
        sources
    }

    /// The words that are old names, perhaps with the suffix of an earlier render.
    fn old_words<'t>(&self, text: &'t str) -> impl Iterator<Item = (Word<'t>, &Bearers<'a>)> {
        words::split(text, self.shortest).filter_map(|word| {
            let unsuffixed = || self.old_names.get(names::without_hash_suffix(word.name)?);
            let bearers = self.old_names.get(word.name).or_else(unsuffixed)?;
            Some((word, bearers))
        })
    }

    fn is_likely(&self, word: &Word, kind: SourceKind, topics: Topics, is_whole: bool) -> bool {
        if let Some(stated) = word.kind {
            return stated == kind;
        }
        if !topics.is_empty() {
            return topics.has(kind);
        }
        !self.shared.contains(word.name) && (is_whole || word.name.contains(['-', '.']))
    }
}

/// As with references, a side that states no namespace may turn out to be in any.
fn bearer<'a>(
    bearers: &Bearers<'a>,
    kind: SourceKind,
    namespace: Option<&'a str>,
) -> Option<&'a Chosen<'a>> {
    let chosen = match namespace {
        Some(_) => bearers.get(&(kind, namespace)).or(bearers.get(&(kind, None))),
        None => bearers.range((kind, None)..).next().map(|(_, chosen)| chosen),
    };
    chosen.copied().filter(|chosen| chosen.source.kind == kind)
}

fn earlier_names<'a>(source: &'a Source) -> impl Iterator<Item = &'a str> {
    source.providers.iter().flat_map(|provider| {
        let previous =
            kustomize::previous_names(provider.object).filter(|_| provider.names_itself());
        previous.chain(provider.object.annotation(keys::BASE_NAME))
    })
}

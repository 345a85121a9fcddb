//! Which sources are versioned.

use foldhash::HashSet;

use super::naming;
use super::uses::{self, Uses};
use crate::config::{Selection, Strategy, Versioned};
use crate::krm::{Diagnostic, Object, Protection, host, keys};
use crate::parallel;
use crate::references::{Graph, Source, kapp};
use crate::transformers::Context;
use crate::yaml::Step;

/// A source to be versioned.
pub struct Chosen<'a> {
    pub source: &'a Source<'a>,
    /// The name that it will have in our output.
    pub name: String,
    /// That name without our suffix.
    pub base_name: String,
    pub uses: Uses<'a>,
}

impl<'a> Chosen<'a> {
    /// Under its base name for kapp, which adds a suffix of its own.
    fn new(source: &'a Source<'a>, strategy: Strategy) -> Self {
        let base_name = naming::base_name(source);
        let name = match strategy {
            Strategy::Hash => source.name.to_owned(),
            Strategy::Kapp => base_name.clone(),
        };
        Self { source, name, base_name, uses: Uses::default() }
    }

    pub fn is_renamed(&self) -> bool {
        self.name != self.source.name
    }
}

/// Whether kapp waits for kapp-controller to reconcile the object.
pub fn is_carvel(object: &Object) -> bool {
    matches!(
        (object.group(), object.kind()),
        ("packaging.carvel.dev", "PackageInstall" | "PackageRepository")
            | ("kappctrl.k14s.io", "App")
    )
}

pub fn has_annotation(source: &Source, key: &str) -> bool {
    source.providers.iter().any(|provider| provider.object.annotation(key).is_some())
}

pub fn awaits_hash_suffix(source: &Source) -> bool {
    source.providers.iter().any(|provider| host::awaits_hash_suffix(provider.object))
}

/// `include` is about sources alone: their consumers follow, unless they are excluded.
pub fn is_excluded(object: &Object, settings: &Versioned, context: &Context) -> bool {
    !context.is_selected(object, Selection { include: &[], exclude: &settings.exclude })
}

pub fn choose<'a>(
    settings: &Versioned,
    context: &Context<'a>,
    graph: &'a Graph<'a>,
) -> Result<Vec<Chosen<'a>>, Diagnostic> {
    let by_default = if settings.include.is_empty() {
        named_in_carvel_specs(settings, context, graph)?
    } else {
        HashSet::default()
    };
    let chosen = parallel::flat_map(graph.sources(), |source| {
        is_chosen(source, settings, by_default.contains(&source.id))
            .then(|| Chosen::new(source, settings.strategy))
    });
    let uses = uses::find(&chosen, settings, context, graph)?;
    Ok(chosen.into_iter().zip(uses).map(|(chosen, uses)| Chosen { uses, ..chosen }).collect())
}

fn is_chosen(source: &Source, settings: &Versioned, by_default: bool) -> bool {
    let objects = || source.providers.iter().map(|provider| provider.object);
    let mark = objects()
        .filter(|object| object.protection() != Some(Protection::Ignored))
        .find_map(|object| object.annotations().get(keys::VERSIONED).as_bool());
    let is_wanted = mark.unwrap_or_else(|| {
        by_default
            || has_annotation(source, keys::KAPP_VERSIONED)
            || settings.include.iter().any(|selector| source.is_matched_by(selector))
    });
    // Whoever marks a source whose content is unknown gets a refusal, and so the reason.
    let is_candidate = source.shows_content() || mark == Some(true);
    (is_wanted || has_annotation(source, keys::BASE_NAME))
        && is_candidate
        // With `generateName`, the server gives it a new name each time.
        && !source.name.is_empty()
        && !settings.exclude.iter().any(|selector| source.is_matched_by(selector))
        && !objects().any(kapp::is_generated)
}

/// The ids of the sources whose new name would raise a Carvel resource's generation.
fn named_in_carvel_specs(
    settings: &Versioned,
    context: &Context,
    graph: &Graph,
) -> Result<HashSet<usize>, Diagnostic> {
    let consumers = context.objects().iter().filter(|object| {
        is_carvel(object)
            && matches!(object.protection(), None | Some(Protection::Encrypted))
            && !is_excluded(object, settings, context)
    });
    let references = parallel::try_flat_map(consumers, |object| graph.references(object))?;
    let in_spec = references
        .into_iter()
        .filter(|(reference, _)| reference.field.first().and_then(Step::as_key) == Some("spec"));
    Ok(in_spec.filter_map(|(_, resolution)| Some(resolution.source()?.id)).collect())
}

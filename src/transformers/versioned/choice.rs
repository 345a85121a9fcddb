//! Which sources are versioned.

use foldhash::HashSet;

use super::chosen::{Chosen, has_annotation};
use super::settings::is_excluded;
use super::{Versioned, naming, uses};
use crate::graph::{Graph, Source};
use crate::krm::{Diagnostic, Protection, keys};
use crate::parallel;
use crate::tools::kapp;
use crate::transformers::Context;
use crate::yaml::Step;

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
            .then(|| Chosen::new(source, naming::base_name(source), settings.strategy))
    });
    let uses = uses::find(&chosen, settings, context, graph)?;
    Ok(chosen.into_iter().zip(uses).map(|(chosen, uses)| Chosen { uses, ..chosen }).collect())
}

fn is_chosen(source: &Source, settings: &Versioned, by_default: bool) -> bool {
    let mark = source
        .objects()
        .filter(|object| object.protection() != Some(Protection::Ignored))
        .find_map(|object| object.annotations().get(keys::VERSIONED).as_bool());
    let is_wanted = mark.unwrap_or_else(|| {
        by_default
            || source.objects().any(kapp::is_versioned)
            || settings.include.iter().any(|selector| source.is_matched_by(selector))
    });
    // Whoever marks a source whose content is unknown gets a refusal, and so the reason.
    let is_candidate = source.shows_content() || mark == Some(true);
    (is_wanted || has_annotation(source, keys::BASE_NAME))
        && is_candidate
        // With `generateName`, the server gives it a new name each time.
        && !source.name.is_empty()
        && !settings.exclude.iter().any(|selector| source.is_matched_by(selector))
        && !source.objects().any(kapp::is_generated)
}

/// The ids of the sources whose new name would raise a Carvel resource's generation.
fn named_in_carvel_specs(
    settings: &Versioned,
    context: &Context,
    graph: &Graph,
) -> Result<HashSet<usize>, Diagnostic> {
    let consumers = context.objects().iter().filter(|object| {
        kapp::waits_for(object)
            && matches!(object.protection(), None | Some(Protection::Encrypted))
            && !is_excluded(object, settings, context)
    });
    let references = parallel::try_flat_map(consumers, |object| graph.references(object))?;
    let in_spec = references
        .into_iter()
        .filter(|(reference, _)| reference.field.first().and_then(Step::as_key) == Some("spec"));
    Ok(in_spec.filter_map(|(_, resolution)| Some(resolution.source()?.id)).collect())
}

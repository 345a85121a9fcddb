//! The edits to the chosen sources, to their consumers, and to the generated kapp Config.

use std::collections::BTreeMap;

use super::chosen::Chosen;
use super::generated::{FinalNames, Generated};
use super::ordering::{CHANGE_GROUP, CHANGE_RULE};
use super::settings::{Strategy, is_excluded};
use super::{Versioned, kapp_config};
use crate::decode::Trail;
use crate::graph::{Graph, Provider};
use crate::kinds::{Reference, Table, respell};
use crate::krm::{Code, Diagnostic, Object, annotation_path, keys, names};
use crate::parallel;
use crate::tools::{kapp, kpt, kustomize};
use crate::transformers::{Context, Draft, Outcome};
use crate::yaml::Path;

/// What happens to one object.
#[derive(Default)]
struct Work<'c> {
    provides: Option<Provided<'c>>,
    /// Its references to chosen sources, each with the name it gets.
    renames: Vec<(&'c Reference<'c>, &'c str)>,
    final_names: FinalNames<'c>,
    /// For the generated ConfigMap, its new Config.
    kapp_config: Option<&'c str>,
}

/// The chosen source that an object is, or stands in for.
struct Provided<'c> {
    chosen: &'c Chosen<'c>,
    provider: &'c Provider<'c>,
    has_carvel_consumer: bool,
}

pub fn draft(
    chosen: &[Chosen],
    settings: &Versioned,
    context: &Context,
    graph: &Graph,
) -> Result<Outcome, Diagnostic> {
    let strategy = settings.strategy;
    // Rules for a part of the package would replace those for the whole.
    let config = (strategy == Strategy::Kapp && !context.build.is_narrowed())
        .then(|| kapp_config::config(chosen));
    let mut work = work_by_object(chosen);
    let generated = Generated::besides(chosen, graph);
    let mut has_config_map = false;
    let writable = context.objects().iter().enumerate().filter(|(_, o)| o.protection().is_none());
    for (index, object) in writable {
        if kapp::is_generated(object) {
            has_config_map = true;
            work.entry(index).or_default().kapp_config = config.as_deref();
        } else if kapp::waits_for(object) && !is_excluded(object, settings, context) {
            work.entry(index).or_default().final_names = generated.named_by(object)?;
        }
    }

    let edits = parallel::try_flat_map(work, |(index, work)| {
        let mut draft = Draft::new(index, &context.objects()[index]);
        edit_consumer(&mut draft, &work.renames, strategy, graph)?;
        let final_names = Vec::from_iter(work.final_names.iter().map(|(it, name)| (it, &**name)));
        respell(&final_names).into_iter().for_each(|(field, text)| draft.set(field, text));
        if let Some(provided) = &work.provides {
            edit_source(&mut draft, provided, strategy, context);
        }
        if let Some(config) = work.kapp_config {
            draft.set(Path::of(&["data", kapp::CONFIG_KEY]), config);
        }
        Ok(draft.finish())
    })?;
    Ok(Outcome {
        edits,
        new_config_map: config
            .filter(|_| !has_config_map)
            .and_then(|config| kapp_config::config_map(chosen, config, graph)),
        ..Outcome::default()
    })
}

fn work_by_object<'c>(chosen: &'c [Chosen<'c>]) -> BTreeMap<usize, Work<'c>> {
    let mut work: BTreeMap<usize, Work> = BTreeMap::new();
    for chosen in chosen {
        let has_carvel_consumer =
            chosen.uses.certain.iter().any(|used| kapp::waits_for(used.object));
        let providers = chosen.source.providers.iter();
        for provider in providers.filter(|provider| provider.object.protection().is_none()) {
            work.entry(provider.index).or_default().provides =
                Some(Provided { chosen, provider, has_carvel_consumer });
        }
        for used in chosen.uses.certain.iter().filter(|used| used.is_writable()) {
            work.entry(used.index).or_default().renames.push((&used.reference, &chosen.name));
        }
    }
    work
}

fn edit_consumer(
    draft: &mut Draft,
    renames: &[(&Reference, &str)],
    strategy: Strategy,
    graph: &Graph,
) -> Result<(), Diagnostic> {
    for (field, text) in respell(renames) {
        draft.set(field, text);
    }
    if !kapp::waits_for(draft.object) {
        return Ok(());
    }
    match strategy {
        // Its sources may have been refused, or be out of this run's sight.
        _ if renames.is_empty() && names_hashed_source(draft.object, graph)? => {}
        Strategy::Hash if !renames.is_empty() => CHANGE_GROUP.add(draft),
        _ => CHANGE_GROUP.remove(draft),
    }
    Ok(())
}

fn names_hashed_source(object: &Object, graph: &Graph) -> Result<bool, Diagnostic> {
    let references = graph.references(object)?;
    Ok(references.iter().any(|(named, _)| names::without_hash_suffix(&named.name).is_some()))
}

fn edit_source(draft: &mut Draft, provided: &Provided, strategy: Strategy, context: &Context) {
    // kustomize would add a second suffix, and only to the references that it knows.
    draft.unannotate(kustomize::NEEDS_HASH_SUFFIX);
    match strategy {
        Strategy::Hash => {
            rename(draft, provided, context.table);
            // kpt renders a subpackage by itself first, without the consumers in its parent.
            let may_miss_consumers =
                context.build.is_narrowed() || kpt::package(draft.object).is_some();
            if provided.has_carvel_consumer {
                CHANGE_RULE.add(draft);
            } else if !may_miss_consumers {
                CHANGE_RULE.remove(draft);
            }
        }
        Strategy::Kapp => {
            if provided.chosen.is_renamed() {
                draft.set(provided.provider.name_field.clone(), &provided.chosen.name);
            }
            draft.unannotate(keys::BASE_NAME);
            if !kapp::is_versioned(draft.object) {
                draft.annotate(kapp::VERSIONED, "");
            }
            CHANGE_RULE.remove(draft);
        }
    }
}

fn rename(draft: &mut Draft, Provided { chosen, provider, .. }: &Provided, table: &Table) {
    let object = draft.object;
    draft.set(provider.name_field.clone(), &chosen.name);
    if let Some(repeated) = table.producer(object).and_then(|rule| rule.repeated_name.as_ref()) {
        repeated.walk(&mut Trail::new(object.root()), &mut |trail| {
            if trail.value().text().is_some_and(|name| kustomize::answers_to(object, name)) {
                draft.set(trail.path(), &chosen.name);
            }
        });
    }
    draft.annotate(keys::BASE_NAME, &chosen.base_name);
    draft.unannotate(kapp::VERSIONED);
    if object.annotation(kapp::KEEP_ORIGINAL).is_some() {
        let cause = "`strategy: hash` keeps no copy under the old name";
        let fix = "use `strategy: kapp` if something needs one, or remove the annotation";
        draft.report(&annotation_path(kapp::KEEP_ORIGINAL), Code::KeepOriginal, cause, fix);
    }
}

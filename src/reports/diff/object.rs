//! Compares the two versions of one object.

use std::collections::BTreeMap;

use super::cause::Cause;
use super::config::{self, ConfigChange, Renaming};
use super::edits::{FieldEdits, describe_respelled, keys_of, top_key};
use super::fields::Difference;
use super::noise::Noise;
use super::pairs::base_of;
use super::report::Section;
use super::role::Role;
use super::side::{Applied, Side};
use super::sources::{Reading, SourceChanges};
use super::{effect, repeats, scale, template, values, verdict};
use crate::graph::Consumer;
use crate::kinds::SourceKind;
use crate::krm::{Diagnostic, Identity, keys};

/// Where a ConfigMap or Secret has its content, which is compared key by key instead.
const CONTENT: [&str; 4] = ["binaryData", "data", "sops", "stringData"];

/// What comparing any two objects takes.
pub struct Comparison<'a> {
    pub old: &'a Side<'a>,
    pub new: &'a Side<'a>,
    pub sources: &'a SourceChanges<'a>,
    pub noise: &'a Noise,
    pub are_dumps: bool,
}

/// What comparing one object yields.
#[derive(Default)]
pub struct Compared<'a> {
    /// All but [`Section::Other`] and [`Section::Unstable`].
    pub entries: BTreeMap<Section, Vec<Cause>>,
    /// Its changes that no entry tells.
    pub rest: Vec<Cause>,
    /// Those of a source that need not be told beside the change of its content.
    pub rest_of_content: Vec<Cause>,
    /// What it reads, or used to read, of the sources that changed.
    pub readings: Vec<Reading<'a>>,
    /// The base names of the sources whose change its entries tell.
    pub told: Vec<Identity<String>>,
    /// The ids of the sources whose random keys restart its pods.
    pub random_sources: Vec<usize>,
    /// The labels of its own random fields that do, short of those that we write.
    pub random_fields: Vec<String>,
    /// Whether a random value could be what disrupts it.
    pub is_suspect: bool,
}

impl<'a> Comparison<'a> {
    pub fn object(&self, old: &Applied<'a>, new: &Applied<'a>) -> Result<Compared<'a>, Diagnostic> {
        let mut compared = Compared::default();
        compared.rest.extend(repeats::change(old, new)?);
        let is_unedited = old.object.root().is_written_like(new.object.root());
        if is_unedited && self.sources.is_empty() {
            return Ok(compared);
        }
        let after = self.new.read(new.object)?;
        if is_unedited && !self.sources.concern(&after) {
            return Ok(compared);
        }
        let before = self.old.read(old.object)?;
        let table = self.new.model.table;
        let role = match (Role::of(&before, table), Role::of(&after, table)) {
            (former, Role::Inert) => former,
            (_, role) => role,
        };
        let FieldEdits { differences, respelled } = FieldEdits::new(old, new, self.are_dumps);
        let (random, mut differences): (Vec<_>, Vec<_>) = differences
            .into_iter()
            .partition(|found| self.noise.fields.has(new.base, &found.label));

        if let Some(cause) = scale::cause(old.object, new.object).filter(|_| role != Role::Inert) {
            compared.add(Section::Scaled, [cause]);
            differences.retain(|it| after.workload.is_empty() || !scale::is_replicas(&it.field));
        }
        if role == Role::Inert {
            compared.add(Section::Refused, verdict::refusals(old.object, new.object, table));
        } else {
            compared.readings = self.sources.readings(&after);
            compared.readings.extend(self.sources.former_readings(&before));
            let config = config::changes(&before, &after, self.sources);
            let runner = Runner { before: &before, after: &after, role, random: &random };
            self.runner(&runner, config, &mut differences, &mut compared);
        }

        let is_source = SourceKind::of(new.object).is_some();
        let is_stand_in = table.producer(new.object).is_some();
        let counts = |found: &&Difference| !is_source || !CONTENT.contains(&top_key(found));
        let (of_content, rest): (Vec<_>, Vec<_>) =
            differences.iter().filter(counts).partition(|it| {
                is_stand_in && top_key(it) == "spec" || keys_of(&it.field) == ["metadata", "name"]
            });
        compared.rest_of_content = values::causes(of_content);
        compared.rest.extend(values::causes(rest));
        compared.rest.extend(respelled.iter().filter(counts).map(describe_respelled));
        if compared.random_sources.is_empty() && !is_source {
            let random = random.iter().map(|found| Cause::about(&found.label));
            compared.rest.extend(random.map(|cause| cause.words("is different in every render")));
        }
        Ok(compared)
    }

    /// For an object that runs something, or may.
    fn runner(
        &self,
        runner: &Runner,
        mut config: Vec<ConfigChange>,
        differences: &mut Vec<Difference>,
        compared: &mut Compared,
    ) {
        let Runner { before, after, role, random } = *runner;
        let roots = [before, after].map(|it| template::roots(it.object, &it.workload)).concat();
        let is_in_template =
            |found: &Difference| roots.iter().any(|root| found.field.starts_with(root));
        let mut entries = verdict::effects(before, after, &config, self.new.model.table);
        if role == Role::Opaque {
            // The pods are a guess, or no more than an image is known of them.
            let rollouts = entries.iter_mut().filter(|(section, _)| *section == Section::Rollouts);
            rollouts.for_each(|(section, _)| *section = Section::MayRoll);
        }
        let is_disrupted = entries.iter().any(|(section, _)| section.is_disruptive());
        runner.blame_randomness(&config, is_disrupted, is_in_template, compared);
        config.retain(|change| !change.causes.is_empty());

        let is_trigger =
            |it: &ConfigChange| it.exclusion.is_none() || it.renaming != Renaming::None;
        let is_real = differences.iter().any(is_in_template) || config.iter().any(is_trigger);
        if !is_real && (random.iter().any(is_in_template) || !compared.random_sources.is_empty()) {
            entries.retain(|(section, _)| *section == Section::Refused);
        }
        let is_random = |cause: &Cause| random.iter().any(|it| cause.subject() == Some(&it.label));
        for (section, causes) in entries {
            let is_kept = |cause: &Cause| section == Section::Refused || !is_random(cause);
            compared.add(section, causes.into_iter().filter(is_kept));
        }

        // New pods get all of the new config.
        if !compared.entries.contains_key(&Section::Rollouts) {
            let has_new_template = !compared.entries.keys().all(|it| *it == Section::Scaled);
            for (section, causes) in effect::of_config(after, role, &config, has_new_template) {
                compared.add(section, causes);
            }
        }
        compared.note_sources(&config);
        compared.is_suspect |= is_disrupted && differences.iter().any(is_foreign_annotation);

        let is_renaming = config::is_renaming(&config);
        differences.retain(|found| !is_renaming(found));
        if role.is_unpredictable() {
            let acted_on =
                differences.iter().filter(|it| is_for_controller(it) && !is_in_template(it));
            compared.add(Section::MayRoll, values::causes(acted_on));
        }
    }
}

/// The two versions of an object that runs something.
#[derive(Clone, Copy)]
struct Runner<'a> {
    before: &'a Consumer<'a>,
    after: &'a Consumer<'a>,
    role: Role,
    /// Its fields that differ in every render.
    random: &'a [Difference<'a>],
}

impl Runner<'_> {
    /// Finds the random keys and fields that restart its pods. `is_disrupted` is about its template.
    fn blame_randomness(
        &self,
        config: &[ConfigChange],
        is_disrupted: bool,
        is_in_template: impl Fn(&Difference) -> bool,
        compared: &mut Compared,
    ) {
        let restarts = |found: &&Difference| match is_in_template(found) {
            true => is_disrupted,
            false => self.role.is_unpredictable() && is_for_controller(found),
        };
        let fields = Vec::from_iter(self.random.iter().filter(restarts));
        let has_checksum =
            |it: &&Difference| is_foreign_annotation(it) && it.label.contains("checksum");
        let random = || config.iter().filter(|change| change.is_random);
        let is_culprit = |change: &&ConfigChange| match change.exclusion {
            _ if fields.iter().any(has_checksum) => true,
            _ if change.renaming != Renaming::None && is_disrupted => true,
            Some(exclusion) if exclusion.is_chosen() => false,
            None if !fields.is_empty() => true,
            _ => effect::is_up_to_controller(self.role, change),
        };
        let culprits = random().filter(is_culprit).filter_map(|change| change.source);
        compared.random_sources.extend(culprits.map(|source| source.id));

        let uses = Vec::from_iter(random().flat_map(|change| &change.uses));
        let is_ours = |found: &&Difference| {
            template::annotation_key(found) == Some(keys::CONFIG_CHECKSUM)
                || uses.iter().any(|used| used.reference.field.starts_with(&found.field))
        };
        let own = fields.into_iter().filter(|found| !is_ours(found));
        compared.random_fields.extend(own.map(|found| found.label.clone()));
    }
}

impl Compared<'_> {
    /// Adds the causes that the section does not have yet.
    fn add(&mut self, section: Section, causes: impl IntoIterator<Item = Cause>) {
        let mut causes = Vec::from_iter(causes);
        if let Some(known) = self.entries.get(&section) {
            let known = foldhash::HashSet::from_iter(known);
            causes.retain(|cause| !known.contains(cause));
        }
        if !causes.is_empty() {
            self.entries.entry(section).or_default().extend(causes);
        }
    }

    /// Notes which changes of config the entries tell.
    fn note_sources(&mut self, config: &[ConfigChange]) {
        let entries = self.entries.iter();
        let sections: foldhash::HashMap<_, _> =
            entries.flat_map(|(section, all)| all.iter().map(|cause| (cause, *section))).collect();
        let mut warnings = Vec::new();
        for change in config {
            let Some(section) = change.causes.first().and_then(|it| sections.get(it)) else {
                continue;
            };
            self.told.extend(change.source.map(|source| base_of(source.identity()).to_owned()));
            self.is_suspect |= section.is_disruptive();
            warnings.extend(
                effect::race_with_stand_in(change).filter(|_| *section == Section::Rollouts),
            );
        }
        self.add(Section::Rollouts, warnings);
    }
}

/// A controller acts on a change anywhere but in these.
fn is_for_controller(difference: &Difference) -> bool {
    !["metadata", "status"].contains(&top_key(difference))
}

/// Whether it is an annotation of pods that the manifest's author wrote.
fn is_foreign_annotation(difference: &Difference) -> bool {
    let key = template::annotation_key(difference).filter(|_| is_for_controller(difference));
    key.is_some_and(|key| !key.contains(keys::DOMAIN))
}

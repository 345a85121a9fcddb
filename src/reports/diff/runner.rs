//! The entries for an object that runs something, or may.

use foldhash::HashSet;

use super::cause::Cause;
use super::compared::Compared;
use super::config::{self, ConfigChange, Renaming};
use super::edits::{keys_of, top_key};
use super::fields::Difference;
use super::report::Section;
use super::role::Role;
use super::{effect, template, values, verdict};
use crate::graph::Consumer;
use crate::kinds::Table;
use crate::krm::keys;

/// Its two versions.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub before: &'a Consumer<'a>,
    pub after: &'a Consumer<'a>,
    pub role: Role,
    /// The fields that were edited.
    pub differences: &'a [Difference<'a>],
    /// The fields that differ in every render.
    pub random: &'a [Difference<'a>],
    pub table: &'a Table,
}

impl<'a> Runner<'a> {
    pub fn compare(&self, mut config: Vec<ConfigChange>, compared: &mut Compared) {
        let Self { before, after, role, differences, random, table } = *self;
        let mut roots = template::roots(before.object, &before.workload);
        roots.extend(template::roots(after.object, &after.workload));
        let is_in_template = |found: &Difference<'a>| template::is_under(&roots, &found.field);
        let mut entries = verdict::effects(before, after, &config, table);
        if role == Role::Opaque {
            // The pods are a guess, or no more than an image is known of them.
            let rollouts = entries.iter_mut().filter(|(section, _)| *section == Section::Rollouts);
            rollouts.for_each(|(section, _)| *section = Section::MayRoll);
        }
        let is_disrupted = entries.iter().any(|(section, _)| section.is_disruptive());
        self.blame_randomness(&config, is_disrupted, is_in_template, compared);
        config.retain(|change| !change.causes.is_empty());

        let is_trigger =
            |it: &ConfigChange| it.exclusion.is_none() || it.renaming != Renaming::None;
        let is_real = differences.iter().any(is_in_template) || config.iter().any(is_trigger);
        if !is_real && (random.iter().any(is_in_template) || !compared.random_sources.is_empty()) {
            entries.retain(|(section, _)| *section == Section::Refused);
        }
        let labels: HashSet<_> = random.iter().map(|found| found.label.as_str()).collect();
        let is_random = |cause: &Cause| cause.subject().is_some_and(|it| labels.contains(it));
        for (section, causes) in entries {
            let is_kept = |cause: &Cause| section == Section::Refused || !is_random(cause);
            compared.add(section, causes.into_iter().filter(is_kept));
        }

        // New pods get all of the new config, and a refusal has to be dealt with first.
        if !compared.entries.keys().any(|it| matches!(it, Section::Rollouts | Section::Refused)) {
            let has_new_template = !compared.entries.keys().all(|it| *it == Section::Scaled);
            for (section, causes) in effect::of_config(after, role, &config, has_new_template) {
                compared.add(section, causes);
            }
        }
        compared.note_sources(&config);
        compared.is_suspect |= is_disrupted && differences.iter().any(is_foreign_annotation);

        let is_renaming = config::is_renaming(&config);
        if table.annotations_reach_pods(after.object) {
            let is_own =
                |it: &&Difference| keys_of(&it.field).starts_with(&["metadata", "annotations"]);
            compared.add(Section::MayRoll, values::causes(differences.iter().filter(is_own)));
        }
        if role.is_unpredictable() {
            let acted_on = differences
                .iter()
                .filter(|it| is_for_controller(it) && !is_in_template(it) && !is_renaming(it));
            compared.add(Section::MayRoll, values::causes(acted_on));
        }
    }

    /// Finds the random keys and fields that restart its pods. `is_disrupted` is about its template.
    fn blame_randomness(
        &self,
        config: &[ConfigChange],
        is_disrupted: bool,
        is_in_template: impl Fn(&Difference<'a>) -> bool,
        compared: &mut Compared,
    ) {
        let restarts = |found: &&Difference<'a>| match is_in_template(found) {
            true => is_disrupted,
            false => self.role.is_unpredictable() && is_for_controller(found),
        };
        let fields = Vec::from_iter(self.random.iter().filter(restarts));
        let has_checksum =
            fields.iter().any(|it| is_foreign_annotation(it) && it.label.contains("checksum"));
        let random = || config.iter().filter(|change| change.is_random);
        let is_culprit = |change: &&ConfigChange| match change.exclusion {
            _ if has_checksum => true,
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

/// A controller acts on a change anywhere but in these.
fn is_for_controller(difference: &Difference) -> bool {
    !["metadata", "status"].contains(&top_key(difference))
}

/// Whether it is an annotation of pods that the manifest's author wrote.
fn is_foreign_annotation(difference: &Difference) -> bool {
    let key = template::annotation_key(difference).filter(|_| is_for_controller(difference));
    key.is_some_and(|key| !key.contains(keys::DOMAIN))
}

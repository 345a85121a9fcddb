//! Compares the two versions of one object.

use super::cause::Cause;
use super::compared::Compared;
use super::edits::{FieldEdits, describe_respelled, keys_of, top_key};
use super::fields::Difference;
use super::noise::Noise;
use super::report::Section;
use super::role::Role;
use super::runner::Runner;
use super::side::{Applied, Side};
use super::sources::SourceChanges;
use super::{config, repeats, scale, values, verdict};
use crate::kinds::SourceKind;
use crate::krm::Diagnostic;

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
        let role = match (Role::of(&before), Role::of(&after)) {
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
            let (before, after, differences, random) = (&before, &after, &*differences, &*random);
            Runner { before, after, role, differences, random, table }
                .compare(config, &mut compared);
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
}

//! Gives every object that differs its place in the report.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::cause::{Alteration, Cause};
use super::compared::Compared;
use super::object::Comparison;
use super::pairs::{Name, Pairs, base_of};
use super::report::{Diff, Finding, Section};
use super::role::Role;
use super::side::{Applied, Side};
use super::sources::{Reading, SourceEdit};
use super::{followers, unread, unstable};
use crate::graph::Source;
use crate::kinds::SourceKind;
use crate::krm::{Diagnostic, Identity, Object};
use crate::parallel;

/// A report in the making. A source's place in it depends on what its readers' entries tell.
#[derive(Default)]
struct Account<'a> {
    diff: Diff,
    readings: HashSet<Reading<'a>>,
    /// The base names of the sources whose change some entry tells.
    told: HashSet<Identity<String>>,
    /// For each source, those that restart for its random keys.
    random_readers: HashMap<usize, Vec<Name<'a>>>,
}

pub fn report<'a>(
    comparison: &Comparison<'a>,
    pairs: &Pairs<&'a Applied<'a>>,
) -> Result<Diff, Diagnostic> {
    let mut account = Account::default();
    let results = parallel::map(&pairs.both, |(old, new)| comparison.object(old, new));
    let mut unlisted = Vec::new();
    for (result, (_, new)) in results.into_iter().zip(&pairs.both) {
        unlisted.extend(account.enter(new.name, result?).map(|rest| (*new, rest)));
    }
    account.enter_lone(comparison, comparison.new, &pairs.added, Alteration::Added)?;
    account.enter_lone(comparison, comparison.old, &pairs.removed, Alteration::Removed)?;

    let mut unread = unread::causes(comparison.sources, &account.readings, comparison.new)?;
    let mut edits = HashMap::<_, Vec<_>>::default();
    for edit in comparison.sources.edits() {
        edit.new.objects().for_each(|object| edits.entry(place(object)).or_default().push(edit));
        // That is where charts put what they make up.
        account.diff.may_be_unstable |= edit.new.kind == SourceKind::Secret;
        if let Some(readers) = account.random_readers.get(&edit.new.id) {
            account.diff.add(Section::Unstable, unstable::of_source(edit, readers));
        }
    }
    for (applied, compared) in unlisted {
        let edits = edits.get(&place(applied.object)).map_or(&[][..], Vec::as_slice);
        account.enter_rest(applied, compared, edits, &mut unread);
    }
    let mut diff = account.diff;
    followers::add(&mut diff, pairs.both.iter().map(|(_, new)| *new));
    diff.sections.values_mut().for_each(|all| all.sort_by(|a, b| a.object.cmp(&b.object)));
    Ok(diff)
}

impl<'a> Account<'a> {
    /// Gives back an object that has no entry of its own.
    fn enter(&mut self, name: Name<'a>, mut compared: Compared<'a>) -> Option<Compared<'a>> {
        self.readings.extend(compared.readings.drain(..));
        self.told.extend(compared.told.drain(..));
        self.diff.may_be_unstable |= compared.is_suspect;
        for &id in &compared.random_sources {
            let readers = self.random_readers.entry(id).or_default();
            readers.extend((readers.last() != Some(&name)).then_some(name));
        }
        if compared.entries.is_empty() && compared.random_fields.is_empty() {
            return Some(compared);
        }
        for (section, causes) in compared.entries {
            self.diff.add(section, Finding::new(name.to_owned(), causes));
        }
        if !compared.random_fields.is_empty() {
            self.diff.add(Section::Unstable, unstable::of_fields(name, compared.random_fields));
        }
        None
    }

    /// For the objects that only `side` has.
    fn enter_lone(
        &mut self,
        comparison: &Comparison<'a>,
        side: &'a Side<'a>,
        objects: &[&'a Applied<'a>],
        change: Alteration,
    ) -> Result<(), Diagnostic> {
        for applied in objects {
            let consumer = side.read(applied.object)?;
            let role = Role::of(&consumer);
            if change == Alteration::Added && role != Role::Inert {
                self.readings.extend(comparison.sources.readings(&consumer));
            }
            let is_workload = role == Role::Workload || !consumer.workload.is_empty();
            // A Namespace or a CRD takes other objects with it.
            let (table, object) = (side.model.table, applied.object);
            let is_loss = change == Alteration::Removed
                && (role != Role::Inert
                    || table.holds_data(object)
                    || table.is_cluster_scoped(object));
            let (section, causes) = match change {
                Alteration::Added if is_workload => (Section::Added, Vec::new()),
                _ if is_workload => (Section::Removed, Vec::new()),
                _ if self.told.contains(&applied.base.to_owned()) => continue,
                _ => (Section::Other, vec![Cause::new("it").words(change.verb())]),
            };
            self.diff.add(
                section,
                Finding { change, is_loss, ..Finding::new(applied.name.to_owned(), causes) },
            );
        }
        Ok(())
    }

    /// `edits` are those of the sources that the object provides.
    fn enter_rest(
        &mut self,
        applied: &Applied,
        Compared { rest, rest_of_content, .. }: Compared,
        edits: &[&SourceEdit],
        unread: &mut HashMap<usize, Vec<Cause>>,
    ) {
        let mut entries = BTreeMap::from([(Section::Other, Vec::new())]);
        let mut is_named = false;
        for edit in edits {
            let is_told = self.is_told(edit.new);
            // A stand-in may have another name than its Secret.
            is_named |= is_told && edit.name().name == applied.base.name;
            if let Some(causes) = unread.remove(&edit.new.id) {
                entries.entry(Section::NoRollout).or_default().extend(causes);
                is_named = true;
            } else if !is_told {
                let causes = edit.causes(&[]).into_iter().chain(unstable::causes_of_keys(edit));
                entries.entry(Section::Other).or_default().extend(causes);
            }
        }
        let of_content = rest_of_content.into_iter().filter(|_| !is_named);
        entries.entry(Section::Other).or_default().extend(of_content.chain(rest));
        for (section, causes) in entries.into_iter().filter(|(_, causes)| !causes.is_empty()) {
            self.diff.add(section, Finding::new(applied.name.to_owned(), causes));
        }
    }

    fn is_told(&self, source: &Source) -> bool {
        self.random_readers.contains_key(&source.id)
            || self.told.contains(&base_of(source.identity()).to_owned())
    }
}

/// Tells an object from its copies.
fn place(object: &Object) -> usize {
    std::ptr::from_ref(object).addr()
}

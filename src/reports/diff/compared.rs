//! What comparing the two versions of one object yields.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::cause::Cause;
use super::config::ConfigChange;
use super::effect;
use super::pairs::base_of;
use super::report::Section;
use super::sources::Reading;
use crate::krm::Identity;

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

impl Compared<'_> {
    /// Adds the causes that the section does not have yet.
    pub fn add(&mut self, section: Section, causes: impl IntoIterator<Item = Cause>) {
        let mut causes = Vec::from_iter(causes);
        if let Some(known) = self.entries.get(&section) {
            let known = HashSet::from_iter(known);
            causes.retain(|cause| !known.contains(cause));
        }
        if !causes.is_empty() {
            self.entries.entry(section).or_default().extend(causes);
        }
    }

    /// Notes which changes of config the entries tell.
    pub fn note_sources(&mut self, config: &[ConfigChange]) {
        let entries = self.entries.iter();
        let sections: HashMap<_, _> =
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

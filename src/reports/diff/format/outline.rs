//! Arranges the findings so that each thing is said once: the same change in many targets, and
//! the same causes in many objects.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::krm::Identity;
use crate::reports::diff::cause::Cause;
use crate::reports::diff::report::{Diff, Finding, Section, Stage};

/// Fewer objects than this read better one by one, even with the same causes.
const CROWD: usize = 4;
const LISTED_CAUSES: usize = 12;
const LISTED_LINES: usize = 15;
/// Words in a failure that do not say what to do about it here, and what does.
const FIXES: [(&str, &str); 2] = [
    (
        "external plugins disabled",
        "To run a function that a kustomization lists, render with \
         `kustomize build --enable-alpha-plugins --enable-exec`.",
    ),
    ("[kustomize-input]", "Give `--render 'kustomize build .'`."),
];

/// The changes that these targets, and no others, have in common.
pub struct Group<'d> {
    /// Empty for a single build.
    pub targets: Vec<&'d str>,
    pub sections: BTreeMap<Section, Vec<Listing<'d>>>,
}

pub struct Listing<'d> {
    pub objects: Vec<Identity<String>>,
    causes: &'d [Cause],
}

/// Targets that fail alike.
pub struct Breakage<'d> {
    pub targets: Vec<&'d str>,
    pub stage: Stage,
    /// The last lines of stderr.
    pub lines: Vec<&'d str>,
    pub fix: Option<&'static str>,
}

impl Listing<'_> {
    /// A long list loses its middle, since its last line may be the reason for the verdict.
    pub fn causes(&self) -> Cow<'_, [Cause]> {
        match self.causes {
            [first @ .., last] if first.len() >= LISTED_CAUSES => {
                let (shown, rest) = first.split_at(LISTED_CAUSES - 2);
                let more = Cause::new(format!("and {} more", rest.len()));
                shown.iter().cloned().chain([more, last.clone()]).collect()
            }
            all => all.into(),
        }
    }
}

pub fn objects_in(entries: &[Listing]) -> usize {
    entries.iter().map(|entry| entry.objects.len()).sum()
}

impl Diff {
    /// Those of the most targets first, and then the gravest.
    pub(super) fn groups(&self) -> Vec<Group<'_>> {
        let mut groups: BTreeMap<Vec<&str>, BTreeMap<Section, Vec<Listing>>> = BTreeMap::new();
        for (&section, findings) in &self.sections {
            for alike in across_targets(findings) {
                let targets = alike.iter().filter_map(|found| found.target.as_deref()).collect();
                groups
                    .entry(targets)
                    .or_default()
                    .entry(section)
                    .or_default()
                    .extend(entry(&alike));
            }
        }
        for entries in groups.values_mut().flat_map(BTreeMap::values_mut) {
            *entries = gather_crowds(std::mem::take(entries));
        }
        let groups = groups.into_iter().map(|(targets, sections)| Group { targets, sections });
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|it| (Reverse(it.targets.len()), it.sections.keys().next().copied()));
        groups
    }

    pub(super) fn breakages(&self) -> Vec<Breakage<'_>> {
        let mut alike: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for failure in &self.failures {
            alike.entry((failure.stage, &failure.stderr)).or_default().push(&failure.target);
        }
        let breakages = alike.into_iter().map(|((stage, stderr), targets)| {
            let mut lines = Vec::from_iter(stderr.lines().filter(|line| !line.trim().is_empty()));
            lines.drain(..lines.len().saturating_sub(LISTED_LINES));
            Breakage { targets, stage, lines, fix: fix_for(stderr) }
        });
        let mut breakages = Vec::from_iter(breakages);
        // What the change itself has broken comes first.
        breakages.sort_by_key(|it| (it.stage != Stage::New, it.targets.first().copied()));
        breakages
    }
}

fn fix_for(stderr: &str) -> Option<&'static str> {
    FIXES.iter().find(|(words, _)| stderr.contains(words)).map(|(_, fix)| *fix)
}

/// The findings that are one change in several targets. Overlays tend to differ in their
/// namespace, so that counts only where one target has the name twice.
fn across_targets(findings: &[Finding]) -> impl Iterator<Item = Vec<&Finding>> {
    fn place(found: &Finding) -> (&Option<String>, &str, &str) {
        (&found.target, &found.object.kind, &found.object.name)
    }
    let mut namesakes = HashMap::<_, usize>::default();
    findings.iter().for_each(|found| *namesakes.entry(place(found)).or_default() += 1);
    let mut alike: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
    for (index, found) in findings.iter().enumerate() {
        let Identity { kind, name, .. } = &found.object;
        let apart = (namesakes[&place(found)] > 1).then_some(index);
        alike.entry((kind, name, apart, &found.causes)).or_default().push(found);
    }
    alike.into_values()
}

fn entry<'d>(alike: &[&'d Finding]) -> Option<Listing<'d>> {
    let first = alike.first()?;
    let mut object = first.object.clone();
    if alike.iter().any(|found| found.object.namespace != object.namespace) {
        object.namespace = None;
    }
    Some(Listing { objects: vec![object], causes: &first.causes })
}

fn gather_crowds(mut entries: Vec<Listing>) -> Vec<Listing> {
    entries.sort_by(|a, b| a.objects.cmp(&b.objects));
    let mut sizes = HashMap::<_, usize>::default();
    entries.iter().for_each(|entry| *sizes.entry(entry.causes).or_default() += 1);
    let (mut gathered, mut crowds) = (Vec::<Listing>::new(), HashMap::default());
    for entry in entries {
        let index = match sizes[entry.causes] >= CROWD {
            true => *crowds.entry(entry.causes).or_insert(gathered.len()),
            false => gathered.len(),
        };
        match gathered.get_mut(index) {
            Some(crowd) => crowd.objects.extend(entry.objects),
            None => gathered.push(entry),
        }
    }
    // What bears on most objects comes first, and is the last to be cut from a comment.
    gathered.sort_by_key(|entry| Reverse(entry.objects.len()));
    gathered
}

//! The report as one comment on a pull request.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use super::outline::{Breakage, Group, Listing, objects_in};
use super::wording::{CALM, FAILED};
use crate::reports::diff::cause::Alteration;
use crate::reports::diff::report::{Diff, Section};
use crate::reports::markup::count;
use crate::reports::markup::{code, printable};

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 60_000;
/// Targets are left out before a list gets shorter than this.
const FEWEST_ENTRIES: usize = 3;
/// A change to many targets gets the room of as many, up to this.
const MOST_SHARES: usize = 10;
const NAMES_IN_LIST: usize = 50;
const TARGETS_IN_LIST: usize = 20;
const NAMES_IN_SUMMARY: usize = 3;
const CHARACTERS_IN_LINE: usize = 1000;

/// What one attempt to fit the comment shows. The rest is only counted.
#[derive(Clone, Copy)]
struct Limits {
    /// Of groups, and of breakages.
    folds: usize,
    /// Of each list.
    entries: usize,
}

struct Comment<'d> {
    diff: &'d Diff,
    groups: Vec<Group<'d>>,
    breakages: Vec<Breakage<'d>>,
}

impl Diff {
    /// The report in at most 60,000 bytes. Text from the input stays in code spans.
    pub fn to_markdown(&self) -> String {
        let mut groups = self.groups();
        // What comes first is the last to be left out.
        groups.sort_by_key(|group| !group.sections.contains_key(&Section::Refused));
        let comment = Comment { diff: self, groups, breakages: self.breakages() };
        let fits = |folds, entries| comment.write(Limits { folds, entries }).len() <= MAX_BYTES;
        let folds = comment.groups.len().max(comment.breakages.len());
        let folds =
            largest(folds, |folds| fits(folds, FEWEST_ENTRIES)).max(usize::from(fits(1, 0)));
        let longest = self.sections.values().map(Vec::len).max().unwrap_or_default();
        let entries = largest(longest, |entries| fits(folds, entries));
        comment.write(Limits { folds, entries })
    }

    /// What a reviewer must see without unfolding anything.
    fn headline(&self) -> String {
        let others =
            self.findings(Section::Other).iter().filter(|it| it.change == Alteration::Removed);
        let removed = self.findings(Section::Removed).len() + others.count();
        let grave = [
            (self.findings(Section::Rollouts).len(), "workload", "will roll"),
            (self.findings(Section::Refused).len(), "change", "will be refused"),
            (self.findings(Section::MayRoll).len(), "object", "may restart pods"),
            (self.failures.len(), "target", "could not be rendered"),
            (self.findings(Section::Unstable).len(), "object", "different in every render"),
            (removed, "object", "removed"),
        ];
        let present = grave.into_iter().filter(|(number, ..)| *number > 0);
        let parts = present.map(|(number, noun, rest)| format!("{} {rest}", count(number, noun)));
        Vec::from_iter(self.is_calm().then(|| CALM.to_owned()).into_iter().chain(parts)).join(", ")
    }
}

/// The largest number up to `most` that fits, or zero.
fn largest(most: usize, fits: impl Fn(usize) -> bool) -> usize {
    match fits(most) {
        true => most,
        false => Vec::from_iter(1..most).partition_point(|&number| fits(number)),
    }
}

impl Comment<'_> {
    fn write(&self, limits: Limits) -> String {
        let Self { diff, groups, breakages } = self;
        let mut text = format!("### {}\n", diff.headline());
        if diff.targets > 0 || diff.sections.len() > 1 {
            _ = writeln!(text, "\n{}", diff.totals());
        }
        if !breakages.is_empty() {
            _ = writeln!(text, "\n#### {FAILED}");
        }
        breakages.iter().take(limits.folds).for_each(|broken| text += &broken.to_markdown());
        text += &left_out("failures", breakages.iter().skip(limits.folds).map(|it| &it.targets));
        if !breakages.is_empty() && !groups.is_empty() {
            text += "\n#### Changes\n";
        }
        let is_headline_enough = diff.targets == 0 && diff.sections.len() == 1;
        for group in groups.iter().take(limits.folds) {
            text += &group.to_markdown(
                limits.entries * group.targets.len().clamp(1, MOST_SHARES),
                is_headline_enough,
            );
        }
        text + &left_out("more changes", groups.iter().skip(limits.folds).map(|it| &it.targets))
    }
}

fn left_out<'d>(what: &str, targets: impl Iterator<Item = &'d Vec<&'d str>>) -> String {
    let targets = Vec::from_iter(targets);
    if targets.is_empty() {
        return String::new();
    }
    let distinct = BTreeSet::from_iter(targets.into_iter().flatten()).len();
    format!("\nLeft out for length: {what} in {}.\n", count(distinct.max(1), "target"))
}

impl Group<'_> {
    fn to_markdown(&self, limit: usize, is_headline_enough: bool) -> String {
        let mut text = String::new();
        for (&section, entries) in &self.sections {
            let (objects, items) = (objects_in(entries), items(entries, limit));
            let title = section.title(objects);
            text += &match section {
                Section::Rollouts if is_headline_enough => items,
                _ if !self.targets.is_empty() => format!("\n**{title}**\n{items}"),
                Section::Other => fold(&format!("{title}: {objects}"), &items),
                _ => format!("\n#### {title}\n{items}"),
            };
        }
        if self.targets.is_empty() {
            return text;
        }
        let tallies = self.sections.iter().map(|(section, all)| section.tally(objects_in(all)));
        let each = if self.targets.len() > 1 { " in each" } else { "" };
        fold_targets(&self.targets, &(Vec::from_iter(tallies).join(", ") + each), &text)
    }
}

fn items(entries: &[Listing], limit: usize) -> String {
    let (shown, rest) = entries.split_at(limit.min(entries.len()));
    let mut text = String::from("\n");
    for entry in shown {
        _ = writeln!(text, "- {}", names(&entry.objects, NAMES_IN_LIST, code));
        for cause in &*entry.causes() {
            _ = writeln!(text, "  - {}", cause.abridged(|name| code(cut(name)).into()));
        }
    }
    if !rest.is_empty() {
        _ = writeln!(text, "- and {} more", objects_in(rest));
    }
    text
}

impl Breakage<'_> {
    fn to_markdown(&self) -> String {
        let mut text = String::from("\n");
        for line in &self.lines {
            // No text can end a block that is marked by indentation.
            _ = writeln!(text, "    {}", printable(&cut(line).replace('\t', "  ")));
        }
        self.fix.iter().for_each(|fix| _ = writeln!(text, "\n{fix}"));
        fold_targets(&self.targets, self.stage.describe(), &text)
    }
}

fn fold_targets(targets: &[&str], gist: &str, body: &str) -> String {
    let summary = format!("{}: {gist}", names(targets, NAMES_IN_SUMMARY, html_code));
    match targets.len() > NAMES_IN_SUMMARY {
        true => fold(&summary, &format!("\nIn {}.\n{body}", names(targets, TARGETS_IN_LIST, code))),
        false => fold(&summary, body),
    }
}

fn fold(summary: &str, body: &str) -> String {
    format!("\n<details>\n<summary>{summary}</summary>\n{body}\n</details>\n")
}

fn names(all: &[impl Display], limit: usize, quote: fn(&str) -> String) -> String {
    let shown = all.iter().take(limit).map(|name| quote(cut(&name.to_string())));
    let text = Vec::from_iter(shown).join(", ");
    if all.len() > limit { format!("{text} and {} more", all.len() - limit) } else { text }
}

/// Markdown is not read inside a `summary`, so this is a code span in HTML.
fn html_code(text: &str) -> String {
    let escaped = |next: char| match next.is_alphanumeric() || " -./_".contains(next) {
        true => next.to_string(),
        false => format!("&#{};", u32::from(next)),
    };
    format!("<code>{}</code>", String::from_iter(printable(text).chars().map(escaped)))
}

/// Keeps one long name from crowding out the rest.
fn cut(text: &str) -> &str {
    text.char_indices().nth(CHARACTERS_IN_LINE).map_or(text, |(end, _)| &text[..end])
}

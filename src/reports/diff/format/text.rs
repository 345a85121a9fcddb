//! The report for a terminal.

use std::fmt::{Display, Write};

use anstyle::Style;

use super::outline::{Group, Listing};
use super::wording::{CALM, FAILED, counts_by_kind};
use crate::reports::diff::report::{Diff, Section};
use crate::reports::markup::{BAD, BOLD, DIM, GOOD, NOTABLE, paint, printable};

/// Lists of names are wrapped at this column.
const WIDTH: usize = 100;
/// The start of a longer report scrolls out of sight, so it ends with the totals.
const SCREEN_LINES: usize = 40;

impl Diff {
    /// The report with ANSI colours.
    pub fn to_text(&self) -> String {
        let groups = self.groups();
        let mut blocks = Vec::from_iter(self.is_calm().then(|| heading(CALM)));
        blocks.extend(self.sections.keys().map(|&section| self.section_text(section, &groups)));
        blocks.extend(self.has_failures().then(|| self.failures_text()));
        let lines: usize = blocks.iter().map(|block| block.lines().count()).sum();
        if self.targets > 0 || lines > SCREEN_LINES {
            blocks.push(heading(&self.totals()));
        }
        blocks.join("\n")
    }

    fn section_text(&self, section: Section, groups: &[Group]) -> String {
        let findings = self.findings(section);
        let mut text = heading(&section.title(findings.len()));
        if section == Section::Other {
            _ = writeln!(text, "  {}", counts_by_kind(findings, |kind| printable(kind).into()));
            let losses =
                Vec::from_iter(findings.iter().filter(|it| it.is_loss).map(|it| &it.object));
            if !losses.is_empty() {
                text += "  among the removed:\n";
            }
            return text + &list(4, BAD, &losses);
        }
        for Group { targets, sections } in groups {
            let Some(entries) = sections.get(&section) else { continue };
            text += &list(2, BOLD, targets);
            let indent = if targets.is_empty() { 2 } else { 4 };
            entries.iter().for_each(|entry| text += &entry.to_text(indent, section.style()));
        }
        text
    }

    fn failures_text(&self) -> String {
        let mut text = heading(FAILED);
        for breakage in self.breakages() {
            text += &list(2, BAD, &breakage.targets);
            _ = writeln!(text, "    {}", breakage.stage.describe());
            for line in breakage.lines {
                _ = writeln!(text, "    | {}", printable(&line.replace('\t', "  ")));
            }
            breakage.fix.iter().for_each(|fix| _ = writeln!(text, "    {fix}"));
        }
        text
    }
}

impl Section {
    fn style(self) -> Style {
        match self {
            Self::Rollouts | Self::MayRoll | Self::Scaled | Self::Unstable | Self::NoRollout => {
                NOTABLE
            }
            Self::Refused | Self::Removed => BAD,
            Self::NoRestart | Self::Other => DIM,
            Self::Added => GOOD,
        }
    }
}

impl Listing<'_> {
    fn to_text(&self, indent: usize, style: Style) -> String {
        let mut text = list(indent, style, &self.objects);
        for cause in &*self.causes() {
            _ = writeln!(text, "{:indent$}  {}", "", cause.abridged(printable));
        }
        text
    }
}

fn heading(title: &str) -> String {
    format!("{}\n", paint(BOLD, title))
}

/// Names with commas between them, on as many lines as they take.
fn list(indent: usize, style: Style, names: &[impl Display]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for name in names.iter().map(ToString::to_string) {
        lines.last_mut().into_iter().for_each(|line| line.push(','));
        match lines.last_mut() {
            Some(line) if indent + line.len() + name.len() + 1 < WIDTH => {
                *line += &format!(" {name}")
            }
            _ => lines.push(name),
        }
    }
    lines.iter().map(|line| format!("{:indent$}{}\n", "", paint(style, line))).collect()
}

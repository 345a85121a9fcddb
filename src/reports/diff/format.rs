//! `diff` as text, Markdown and JSON.

use std::fmt::Write;

use anstyle::Style;

use super::Diff;
use super::report::{Finding, Section};
use crate::reports::markup::{BAD, BOLD, DIM, GOOD, NOTABLE, code, count, paint};
use crate::reports::printable;

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_MARKDOWN_BYTES: usize = 60_000;

impl Section {
    fn title(self, findings: usize) -> String {
        match self {
            Self::Rollouts if findings == 0 => "No workload will roll".into(),
            Self::Rollouts => format!("{} will roll", count(findings, "workload")),
            Self::Refused => "Apply will refuse these changes".into(),
            Self::NoRollout => "Config changed with no rollout to follow".into(),
            Self::NoRestart => "Changed, but nothing restarts".into(),
            Self::Added => "Added".into(),
            Self::Removed => "Removed".into(),
        }
    }

    fn style(self) -> Style {
        match self {
            Self::Rollouts | Self::NoRollout => NOTABLE,
            Self::Refused | Self::Removed => BAD,
            Self::NoRestart => DIM,
            Self::Added => GOOD,
        }
    }

    fn to_text(self, findings: &[Finding]) -> String {
        let mut text = format!("{}\n", paint(BOLD, &self.title(findings.len())));
        for Finding { object, causes } in findings {
            _ = writeln!(text, "  {}", paint(self.style(), &object.to_string()));
            for cause in causes {
                _ = writeln!(text, "    {}", cause.render(printable));
            }
        }
        text
    }

    /// Findings past `budget` bytes are only counted.
    fn to_markdown(self, findings: &[Finding], budget: usize) -> String {
        let mut text = format!("### {}\n", self.title(findings.len()));
        if !findings.is_empty() {
            text.push('\n');
        }
        for (shown, finding) in findings.iter().enumerate() {
            let item = finding.to_markdown();
            if text.len() + item.len() > budget {
                _ = writeln!(text, "- and {} more", findings.len() - shown);
                break;
            }
            text += &item;
        }
        text
    }
}

impl Finding {
    fn to_markdown(&self) -> String {
        let mut item = format!("- {}\n", code(&self.object.to_string()));
        for cause in &self.causes {
            _ = writeln!(item, "  - {}", cause.render(|name| code(name).into()));
        }
        item
    }
}

impl Diff {
    pub fn to_text(&self) -> String {
        let sections = self.0.iter().map(|(section, findings)| section.to_text(findings));
        sections.collect::<Vec<_>>().join("\n")
    }

    pub fn to_markdown(&self) -> String {
        let budget = MAX_MARKDOWN_BYTES / self.0.len();
        let sections =
            self.0.iter().map(|(section, findings)| section.to_markdown(findings, budget));
        sections.collect::<Vec<_>>().join("\n")
    }
}

//! `trace` as text.

use std::fmt::{self, Display, Formatter};

use super::report::{ConfigState, PastRollout, RunningImage, SourceFile, Trace, Traced};
use crate::parallel;
use crate::reports::markup::{BAD, BOLD, DIM, GOOD, NOTABLE, paint, printable};

impl Trace {
    pub fn to_text(&self) -> String {
        let mut parts = parallel::map(&self.workloads, Traced::to_string);
        if parts.is_empty() {
            parts.push(match &self.focus {
                Some(focus) => format!(
                    "No workload in the dump is or uses {}.\n",
                    printable(&focus.to_string())
                ),
                None => "No workloads.\n".to_owned(),
            });
        }
        if !self.lacks.is_empty() {
            let lacks = self.lacks.join(", no ");
            parts.push(format!(
                "The dump has no {lacks}. `krm-annotate trace --help` shows how to get them.\n"
            ));
        }
        parts.join("\n")
    }
}

impl Display for Traced {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", paint(BOLD, &self.object.to_string()))?;
        let origin = self.origin.as_ref().map(SourceFile::to_string);
        let sections: [(_, Vec<String>); 5] = [
            ("runs", self.images.iter().map(RunningImage::to_string).collect()),
            ("origin", Vec::from_iter(origin.map(|origin| printable(&origin).into_owned()))),
            ("owner", self.owner.iter().map(|owner| printable(owner).into_owned()).collect()),
            ("config", vec![self.config.to_string()]),
            ("history", self.history.iter().flat_map(PastRollout::lines).collect()),
        ];
        for (title, lines) in sections {
            for (number, line) in lines.iter().enumerate() {
                writeln!(f, "  {:9}{line}", if number == 0 { title } else { "" })?;
            }
        }
        Ok(())
    }
}

impl Display for RunningImage {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let version = self.version.as_deref().unwrap_or("(no version known)");
        write!(
            f,
            "{}: {}  {}",
            printable(&self.container),
            paint(BOLD, version),
            paint(DIM, &self.image)
        )?;
        if self.old {
            write!(f, "  {}", paint(NOTABLE, "(in pods that are not yet replaced)"))?;
        }
        Ok(())
    }
}

impl Display for SourceFile {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let words = [
            ("", &self.path),
            (if self.path.is_some() { "in " } else { "" }, &self.repo),
            ("at ", &self.r#ref),
        ];
        let parts =
            words.iter().filter_map(|(word, text)| Some(format!("{word}{}", text.as_ref()?)));
        f.write_str(&Vec::from_iter(parts).join(" "))
    }
}

impl Display for ConfigState {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Current => write!(f, "{}", paint(GOOD, "current")),
            Self::Outdated(why) => write!(f, "{}: {}", paint(BAD, "outdated"), printable(why)),
            Self::Unknown(why) => write!(f, "{}: {}", paint(NOTABLE, "unknown"), printable(why)),
        }
    }
}

impl PastRollout {
    fn lines(&self) -> Vec<String> {
        let heading = format!(
            "{:<3} {:20}",
            self.revision,
            printable(self.time.as_deref().unwrap_or_default())
        );
        let without_cause =
            if self.revision == 1 { "the first revision" } else { "no cause is known" };
        let mut causes = self.causes.iter().map(|cause| cause.abridged(printable));
        let first = causes.next().unwrap_or_else(|| without_cause.to_owned());
        let rest = causes.map(|cause| format!("{:24}  {cause}", ""));
        [format!("{}  {first}", paint(DIM, &heading))].into_iter().chain(rest).collect()
    }
}

//! Times whole commands, from a file to a file.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TURNS: usize = 5;
/// In one turn, a command is repeated until it has had this long.
const TURN: Duration = Duration::from_millis(300);

/// The binary to time: that of `cargo bench`, unless `KRM_ANNOTATE_BINARY` names another.
pub fn binary() -> String {
    std::env::var("KRM_ANNOTATE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_krm-annotate").to_owned())
}

/// The best time of each job. They take turns, so that a slow spell of the machine falls on all.
pub fn milliseconds(jobs: &[Job]) -> Vec<f64> {
    let mut best = vec![Duration::MAX; jobs.len()];
    for _ in 0..TURNS {
        for (job, best) in jobs.iter().zip(&mut best) {
            let start = Instant::now();
            while start.elapsed() < TURN {
                *best = job.run(&[]).0.min(*best);
            }
        }
    }
    best.iter().map(|best| best.as_secs_f64() * 1000.0).collect()
}

#[derive(Clone)]
pub struct Job {
    words: Vec<String>,
    input: PathBuf,
}

/// The time of each of `jobs`, over that of `baseline`.
pub fn ratios(baseline: Job, jobs: impl IntoIterator<Item = Job>) -> Vec<f64> {
    let times = milliseconds(&[baseline].into_iter().chain(jobs).collect::<Vec<_>>());
    times[1..].iter().map(|time| time / times[0]).collect()
}

impl Job {
    pub fn new(words: &[&str], input: &Path) -> Self {
        Self {
            words: words.iter().map(|word| (*word).to_owned()).collect(),
            input: input.to_owned(),
        }
    }

    /// `krm-annotate` with these arguments, which are split at spaces, and with a `secretKey`.
    pub fn ours(arguments: &str, input: &Path) -> Self {
        let binary = binary();
        let words = [&*binary]
            .into_iter()
            .chain(arguments.split_whitespace())
            .chain(["secretKey.env=BENCHMARK_KEY"]);
        Self::new(&words.collect::<Vec<_>>(), input)
    }

    /// Runs the command once, behind `prefix`, and returns the file that has its output.
    fn run(&self, prefix: &[&str]) -> (Duration, tempfile::NamedTempFile) {
        let output = tempfile::NamedTempFile::new().unwrap();
        let mut words = prefix.iter().copied().chain(self.words.iter().map(String::as_str));
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("BENCHMARK_KEY", "not a secret").stderr(Stdio::null());
        command.stdin(File::open(&self.input).unwrap()).stdout(output.reopen().unwrap());
        let start = Instant::now();
        let status = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let elapsed = start.elapsed();
        assert!(status.success(), "{command:?} < {}: {status}", self.input.display());
        (elapsed, output)
    }

    /// Peak resident memory by GNU time, from the file or through a pipe, whichever takes more.
    pub fn megabytes(&self) -> f64 {
        let peak = |feed: &str| {
            let report = tempfile::NamedTempFile::new().unwrap();
            let script = format!(r#"{feed} env time -f %M -o "$0" "$@""#);
            self.run(&["sh", "-c", &script, report.path().to_str().unwrap()]);
            std::fs::read_to_string(report.path()).unwrap().trim().parse::<f64>().unwrap()
        };
        peak("").max(peak("cat |")) * 1024.0 / 1e6
    }

    pub fn output(&self) -> tempfile::NamedTempFile {
        self.run(&[]).1
    }
}

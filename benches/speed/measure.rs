//! Times whole commands, from a file to a file.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

const TURNS: usize = 3;
/// In one turn, a command is repeated until it has had this long.
const TURN: Duration = Duration::from_millis(60);
/// In a command, this stands for a number that is new each time.
const COUNTER: &str = "{counter}";

/// The binary to time: that of `cargo bench`, unless `KRM_ANNOTATE_BINARY` names another.
pub fn binary() -> String {
    std::env::var("KRM_ANNOTATE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_krm-annotate").to_owned())
}

/// The best time of each job. They take turns, so that a slow spell of the machine falls on all.
pub fn milliseconds(jobs: &[Job]) -> Vec<f64> {
    let mut best = vec![f64::MAX; jobs.len()];
    for _ in 0..TURNS {
        for (job, best) in jobs.iter().zip(&mut best) {
            *best = best.min(best_of_turn(|| job.run(&[]).0));
        }
    }
    best
}

/// The best time of a function.
pub fn milliseconds_of(work: impl Fn()) -> f64 {
    let time = || {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..TURNS).map(|_| best_of_turn(time)).fold(f64::MAX, f64::min)
}

fn best_of_turn(time: impl Fn() -> Duration) -> f64 {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < TURN {
        best = best.min(time());
    }
    best.as_secs_f64() * 1000.0
}

/// The time of each of `jobs`, over that of `baseline`.
pub fn ratios(baseline: Job, jobs: impl IntoIterator<Item = Job>) -> Vec<f64> {
    let times = milliseconds(&[baseline].into_iter().chain(jobs).collect::<Vec<_>>());
    times[1..].iter().map(|time| time / times[0]).collect()
}

/// A command with its stdin. It runs in the directory of that file.
#[derive(Clone)]
pub struct Job {
    words: Vec<String>,
    input: PathBuf,
}

impl Job {
    pub fn new(words: &[&str], input: &Path) -> Self {
        Self { words: words.iter().map(|&word| word.into()).collect(), input: input.to_owned() }
    }

    /// `krm-annotate` with these arguments, which are split at spaces, and with a `secretKey`.
    pub fn ours(arguments: &str, input: &Path) -> Self {
        let binary = binary();
        let words = [&*binary].into_iter().chain(arguments.split_whitespace());
        Self::new(&Vec::from_iter(words.chain(["secretKey.env=BENCHMARK_KEY"])), input)
    }

    /// Runs the command once, behind `prefix`, and returns its time and the file with its output.
    fn run(&self, prefix: &[&str]) -> (Duration, tempfile::NamedTempFile) {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let number = RUNS.fetch_add(1, Ordering::Relaxed).to_string();
        let own = self.words.iter().map(|word| word.replace(COUNTER, &number));
        let mut words = prefix.iter().map(|&word| word.to_owned()).chain(own);
        let output = tempfile::NamedTempFile::new().unwrap();
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("BENCHMARK_KEY", "not a secret").stderr(Stdio::null());
        command.current_dir(self.input.parent().unwrap());
        command.stdin(File::open(&self.input).unwrap()).stdout(output.reopen().unwrap());
        let start = Instant::now();
        let status = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let elapsed = start.elapsed();
        // A check that prints its findings has done its work.
        let has_findings = self.words.contains(&"check".to_owned())
            && output.as_file().metadata().unwrap().len() > 0;
        assert!(status.success() || has_findings, "{command:?} < {:?}: {status}", self.input);
        (elapsed, output)
    }

    /// The time of a single run.
    pub fn milliseconds(&self) -> f64 {
        self.run(&[]).0.as_secs_f64() * 1000.0
    }

    /// Peak resident memory by GNU time. The input comes through a pipe, which takes the most.
    pub fn megabytes(&self) -> f64 {
        let report = tempfile::NamedTempFile::new().unwrap();
        let script = r#"cat | env time --quiet -f %M -o "$0" "$@""#;
        self.run(&["sh", "-c", script, report.path().to_str().unwrap()]);
        let kibibytes = std::fs::read_to_string(report.path()).unwrap().trim().parse::<f64>();
        kibibytes.unwrap() * 1024.0 / 1e6
    }

    pub fn output(&self) -> tempfile::NamedTempFile {
        self.run(&[]).1
    }
}

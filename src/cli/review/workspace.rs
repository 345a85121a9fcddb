//! The child processes and temporary files of a review, and their removal on an interrupt.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use krm_annotate::MAX_INPUT_BYTES;
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use tempfile::TempDir;

/// How long an interrupted program has to remove its own files.
const GRACE: Duration = Duration::from_secs(2);
/// The cause of a failure is at the end of stderr, and this much of it is kept.
const KEPT_STDERR_BYTES: u64 = 16 << 10;

/// Dropping it removes the files. It never returns from that once an interrupt has come, so no
/// report is made from renders that were cut short.
pub struct Workspace(Arc<Mutex<Leftovers>>);

#[derive(Default)]
struct Leftovers {
    /// Each child leads a process group, which holds whatever it starts in turn.
    groups: BTreeSet<i32>,
    directories: Vec<TempDir>,
}

/// What a program did.
pub struct Finished {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Workspace {
    pub fn new() -> io::Result<Self> {
        let leftovers = Arc::new(Mutex::new(Leftovers::default()));
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        let shared = Arc::clone(&leftovers);
        std::thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // The lock is held to the end, so that nothing new starts.
                let mut leftovers = lock(&shared);
                leftovers.end_children();
                leftovers.directories.clear();
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        })?;
        Ok(Self(leftovers))
    }

    pub fn temporary_directory(&self) -> io::Result<PathBuf> {
        let mut leftovers = lock(&self.0);
        let directory = TempDir::with_prefix("krm-annotate-")?;
        let path = directory.path().canonicalize()?;
        leftovers.directories.push(directory);
        Ok(path)
    }

    /// Runs a program to its end, with no stdin.
    pub fn run(&self, command: &mut Command) -> io::Result<Finished> {
        // A file with no name needs neither a thread to drain it nor removal.
        let stderr = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
        let mut leftovers = lock(&self.0);
        let mut child = command.process_group(0).spawn()?;
        let group = Pid::from_child(&child).as_raw_pid();
        leftovers.groups.insert(group);
        drop(leftovers);

        let mut stdout = Vec::new();
        let limited = child.stdout.take().map(|pipe| pipe.take(MAX_INPUT_BYTES as u64 + 1));
        let read = limited.map(|mut pipe| pipe.read_to_end(&mut stdout));
        let status = child.wait();
        lock(&self.0).groups.remove(&group);
        if read.transpose()? > Some(MAX_INPUT_BYTES) {
            let limit = MAX_INPUT_BYTES >> 20;
            return Err(io::Error::other(format!("it prints over {limit} MiB; split the target")));
        }
        Ok(Finished { status: status?, stdout, stderr: tail(stderr)? })
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        lock(&self.0).directories.clear();
    }
}

impl Leftovers {
    fn end_children(&self) {
        let groups = || self.groups.iter().copied().filter_map(Pid::from_raw);
        // A group that has just ended is no error.
        let send = |signal| groups().for_each(|group| _ = kill_process_group(group, signal));
        send(Signal::TERM);
        let deadline = Instant::now() + GRACE;
        let is_alive = |group| test_kill_process_group(group).is_ok();
        while groups().any(is_alive) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        send(Signal::KILL);
    }
}

fn lock(leftovers: &Mutex<Leftovers>) -> MutexGuard<'_, Leftovers> {
    leftovers.lock().unwrap_or_else(PoisonError::into_inner)
}

fn tail(mut file: File) -> io::Result<String> {
    let start = file.metadata()?.len().saturating_sub(KEPT_STDERR_BYTES);
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.take(KEPT_STDERR_BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    // Half a line may hold a password without the address that gives it away.
    let is_cut = start > 0;
    let whole_lines = if is_cut { text.split_once('\n').unwrap_or_default().1 } else { &text };
    Ok(whole_lines.trim_end().to_owned())
}

//! The child processes and temporary files of a review, and their removal on an interrupt.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use krm_annotate::MAX_INPUT_BYTES;
use tempfile::TempDir;

/// The cause of a failure is at the end of stderr, and this much of it is kept.
const KEPT_STDERR_BYTES: u64 = 16 << 10;

/// Dropping it removes the files. It never returns from that once an interrupt has come, so no
/// report is made from renders that were cut short.
pub struct Workspace(Arc<Mutex<Leftovers>>);

#[derive(Default)]
struct Leftovers {
    /// Each child leads a process group, which holds whatever it starts in turn.
    groups: BTreeSet<u32>,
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
        #[cfg(unix)]
        super::interrupt::on_signal({
            let leftovers = Arc::clone(&leftovers);
            move || {
                let mut leftovers = lock(&leftovers);
                super::interrupt::end_groups(&leftovers.groups);
                leftovers.directories.clear();
                // The lock is held to the end, so that nothing new starts.
                std::mem::forget(leftovers);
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
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut leftovers = lock(&self.0);
        let mut child = command.spawn()?;
        let group = child.id();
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

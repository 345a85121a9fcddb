//! Writes files back: each one whole or not at all, and all of them or none.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use krm_annotate::{File, decode_text};
use rayon::prelude::*;
use signal_hook::consts::TERM_SIGNALS;
use tempfile::TempPath;

/// A file's new content, which is on the disk but not yet in its place.
struct Staged<'a> {
    name: &'a str,
    /// Behind all symbolic links, so that they stay links.
    target: PathBuf,
    metadata: Metadata,
    old: Vec<u8>,
    copy: TempPath,
}

/// `read` are the files as they were read, and `changed` is those to write, in the same order.
pub fn write(read: &[File], changed: &[File]) -> Result<()> {
    let is_interrupted = catch_signals()?;
    let mut originals = read.iter();
    let mut staged = Vec::with_capacity(changed.len());
    // What can fail for want of room or of rights fails here, while every file is still as it was.
    for file in changed {
        let original = originals.find(|original| original.path == file.path);
        staged.push(stage(file, original).map_err(|error| unwritten(&file.path, &error))?);
        ensure!(
            !is_interrupted.load(Ordering::Relaxed),
            "interrupted, and no file is changed; run it again"
        );
    }
    flush(&staged)?;
    for (done, file) in staged.iter().enumerate() {
        if let Err(error) = file.commit() {
            for file in &staged[..=done] {
                file.restore().with_context(|| format!("{}: cannot undo the edit", file.name))?;
            }
            return Err(unwritten(file.name, &error));
        }
    }
    Ok(())
}

/// Without this, a power cut could leave a name with no content. A disk takes many such requests
/// in the time of one, so they are made together.
fn flush(staged: &[Staged]) -> Result<()> {
    const AT_ONCE: usize = 32;
    let flush = |file: &Staged| sync(&file.copy).map_err(|error| unwritten(file.name, &error));
    match rayon::ThreadPoolBuilder::new().num_threads(staged.len().clamp(1, AT_ONCE)).build() {
        Ok(pool) => pool.install(|| staged.par_iter().try_for_each(flush)),
        Err(_) => staged.iter().try_for_each(flush),
    }
}

fn sync(path: &Path) -> io::Result<()> {
    // Windows flushes only what is open for writing, which elsewhere the mode may forbid.
    fs::File::options().read(true).write(cfg!(windows)).open(path)?.sync_data()
}

fn unwritten(name: &str, cause: &io::Error) -> anyhow::Error {
    anyhow::anyhow!(
        "{name}: cannot write it, so no file is changed: {cause}; correct that and run it again"
    )
}

/// Ending at once would leave copies behind, or half of the files changed.
fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let is_interrupted = Arc::default();
    #[cfg(unix)]
    let others = [signal_hook::consts::SIGHUP, signal_hook::consts::SIGXFSZ];
    #[cfg(not(unix))]
    let others = [];
    for &signal in TERM_SIGNALS.iter().chain(&others) {
        signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
    }
    Ok(is_interrupted)
}

fn stage<'a>(file: &'a File, original: Option<&File>) -> io::Result<Staged<'a>> {
    let target = Path::new(&file.path).canonicalize()?;
    let metadata = fs::metadata(&target)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is no regular file"));
    }
    let old = fs::read(&target)?;
    if decode_text(old.clone()).ok().as_ref() != original.map(|original| &original.text) {
        return Err(io::Error::other("another program has just changed it"));
    }
    let copy = copy_beside(&target, &metadata, &encoded_like(&old, &file.text))?;
    Ok(Staged { name: &file.path, target, metadata, old, copy })
}

fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    match old {
        [0xff, 0xfe, ..] => units.flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => units.flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

/// The copy is hidden, so no later run reads one that a `kill -9` has left behind.
fn copy_beside(target: &Path, metadata: &Metadata, content: &[u8]) -> io::Result<TempPath> {
    let directory = target.parent().unwrap_or(target);
    let (mut file, path) =
        tempfile::Builder::new().prefix(".krm-annotate-").tempfile_in(directory)?.into_parts();
    file.write_all(content)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others only to their own groups.
        _ = fchown(&file, None, Some(metadata.gid()));
        _ = fchown(&file, Some(metadata.uid()), None);
    }
    file.set_permissions(metadata.permissions())?;
    Ok(path)
}

impl Staged<'_> {
    fn commit(&self) -> io::Result<()> {
        self.replace_by(&self.copy)
    }

    fn restore(&self) -> io::Result<()> {
        if fs::read(&self.target)? == self.old {
            Ok(())
        } else if has_hard_links(&self.metadata) {
            overwrite(&self.target, &self.old)
        } else {
            let copy = copy_beside(&self.target, &self.metadata, &self.old)?;
            sync(&copy).and_then(|()| self.replace_by(&copy))
        }
    }

    /// Renaming would part a file from its other names.
    fn replace_by(&self, copy: &Path) -> io::Result<()> {
        match has_hard_links(&self.metadata) {
            true => overwrite(&self.target, &fs::read(copy)?),
            false => fs::rename(copy, &self.target),
        }
    }
}

/// It does not truncate first, so that the old content keeps its room on the disk.
fn overwrite(target: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = fs::File::options().write(true).open(target)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)?;
    file.sync_data()
}

#[cfg(unix)]
fn has_hard_links(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_hard_links(_: &Metadata) -> bool {
    false
}

//! Reads the manifests of one build: from stdin, or from files and directories.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use krm_annotate::{File, Input, MAX_INPUT_BYTES};
use walkdir::{DirEntry, WalkDir};

use super::input::{Text, is_stdin, unreadable};
use super::settings::Sources;

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

pub enum Manifests {
    Stream(Text),
    Files { name: String, files: Vec<File>, start: String, neighbours: Vec<File> },
}

impl Sources {
    pub fn read(&self) -> Result<Manifests> {
        Manifests::read(&self.paths)
    }

    pub fn has_stdin(&self) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|path| is_stdin(path))
    }
}

impl Manifests {
    /// No path at all is stdin, and so is `-`.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        if paths.iter().all(|path| is_stdin(path)) {
            return Text::stdin().map(Self::Stream);
        }
        Self::read_under(Path::new(""), paths)
    }

    /// `paths` start at `root`, and so do the names in messages.
    pub fn read_under(root: &Path, paths: &[PathBuf]) -> Result<Self> {
        let (mut files, mut seen, mut size) = (Vec::new(), HashSet::new(), 0);
        let mut directories = BTreeSet::new();
        for path in paths {
            if is_stdin(path) {
                files.push(file_of(Text::stdin()?));
                continue;
            }
            for entry in walk(&root.join(path)) {
                let entry = entry?;
                let name = entry.path().strip_prefix(root).unwrap_or(entry.path());
                // Through links, one file can have two names.
                if seen.insert(identity(&entry)) {
                    let file = Text::read_as(entry.path(), name)?;
                    size += file.text.len();
                    ensure!(
                        size <= MAX_INPUT_BYTES,
                        "the files are over the limit of {} MiB; name fewer",
                        MAX_INPUT_BYTES >> 20
                    );
                    files.push(file_of(file));
                    directories.extend(name.parent().map(Path::to_owned));
                }
            }
        }
        let name = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ");
        let start = root.join(".").canonicalize().unwrap_or_default().display().to_string();
        Ok(Self::Files { name, files, start, neighbours: neighbours(root, directories)? })
    }

    pub fn input(&self) -> Input<'_> {
        match self {
            Self::Stream(text) => text.input(),
            Self::Files { name, files, start, neighbours } => {
                Input::files(name, files).beside(start, neighbours)
            }
        }
    }
}

fn file_of(Text { name, text }: Text) -> File {
    File::new(name, text)
}

/// Whether a directory gives a file of this name.
pub fn is_manifest(path: &Path) -> bool {
    !is_hidden(path) && path.extension().is_some_and(|it| EXTENSIONS.iter().any(|ours| it == *ours))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// `path` if it is no directory, whatever its name. Else the manifests in it, in name order.
fn walk(path: &Path) -> impl Iterator<Item = Result<DirEntry>> {
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry.path()));
    entries.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if entry.depth() == 0 => Some(Ok(entry)),
        Ok(entry) => {
            (entry.file_type().is_file() && is_manifest(entry.path())).then_some(Ok(entry))
        }
        Err(error) => {
            // A link back to a directory above has nothing new, and has no `io_error`.
            let (place, cause) = (error.path().unwrap_or(path), error.io_error()?);
            (error.depth() == 0 || is_manifest(place) || !place.is_symlink())
                .then(|| Err(unreadable(place, cause)))
        }
    })
}

#[cfg(unix)]
fn identity(entry: &DirEntry) -> Result<(u64, u64), PathBuf> {
    use std::os::unix::fs::MetadataExt;
    entry.metadata().map(|file| (file.dev(), file.ino())).map_err(|_| entry.path().to_owned())
}

#[cfg(not(unix))]
fn identity(entry: &DirEntry) -> PathBuf {
    entry.path().canonicalize().unwrap_or_else(|_| entry.path().to_owned())
}

/// The kustomizations and charts in `directories`, and above them within their repository.
fn neighbours(root: &Path, directories: BTreeSet<PathBuf>) -> Result<Vec<File>> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for mut directory in directories {
        while let Ok(real) = root.join(".").join(&directory).canonicalize()
            && seen.insert(real.clone())
        {
            for name in Input::NEIGHBOURS.into_iter().filter(|name| real.join(name).is_file()) {
                let text = Text::read_as(&real.join(name), &directory.join(name));
                found.push(file_of(text?));
            }
            if real.join(".git").exists() {
                break;
            } else if directory.file_name().is_some() {
                directory.pop();
            } else {
                directory.push("..");
            }
        }
    }
    Ok(found)
}

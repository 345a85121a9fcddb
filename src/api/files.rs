//! Makes one build of many files, and refuses those that are not yet what a cluster will get.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use crate::krm::{self, Code, Diagnostic, Identity, Object, Parsed, Part, paths};
use crate::parallel;
use crate::tools::kustomization::{self, Kustomization};
use crate::tools::templates;
use crate::yaml::{Path, Tree, Value};

/// One file of an [`Input`](crate::Input).
#[derive(Clone, Debug)]
pub struct File {
    /// For messages and for `origin`, which takes it to start at the working directory.
    pub path: String,
    pub text: String,
}

impl File {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    fn blame(&self, code: Code, cause: &str, fix: &str) -> Diagnostic {
        Diagnostic::new(code, cause, fix).in_input(&self.path)
    }
}

/// What the kustomizations and charts around the files say of them.
#[derive(Default)]
struct Surroundings<'a> {
    directory: &'a str,
    charts: HashSet<String>,
    /// Each with the kustomization that lists it.
    patches: HashMap<String, &'a str>,
    /// The content of generated ConfigMaps and Secrets.
    data: HashSet<String>,
    kustomizations: Vec<(&'a File, Kustomization)>,
}

pub fn parse<'a>(
    name: &str,
    files: &'a [File],
    directory: &str,
    neighbours: &[File],
) -> Result<Parsed<'a>, Diagnostic> {
    let surroundings = Surroundings::of(directory, files.iter().chain(neighbours))?;
    let manifests = files.iter().filter(|file| !kustomization::is_named_so(&file.path));
    let mut parsed = Parsed { parts: Vec::with_capacity(files.len()), notes: Vec::new() };
    for result in parallel::map(manifests, |file| surroundings.parse(file)) {
        match result {
            Ok(part) => parsed.parts.push(part),
            Err(error) if error.is_error() => return Err(error),
            Err(note) => parsed.notes.push(note),
        }
    }
    surroundings.refuse_hidden_changes(files, &parsed.parts)?;
    if parsed.parts.is_empty() {
        let (cause, fix) = ("no file has a Kubernetes object", "name the rendered manifests");
        return Err(Diagnostic::new(Code::NoObjects, cause, fix).in_input(name));
    }
    Ok(parsed)
}

impl<'a> Surroundings<'a> {
    fn of(directory: &'a str, files: impl Iterator<Item = &'a File>) -> Result<Self, Diagnostic> {
        let mut all = Self { directory, ..Self::default() };
        for file in files {
            if paths::name(&file.path) == templates::CHART_FILE {
                all.charts.insert(paths::joined(&all.place(&file.path), ".."));
            } else if kustomization::is_named_so(&file.path) {
                let listed = Kustomization::read(&all.place(&file.path), &parse_file(file)?);
                all.patches.extend(listed.patches.iter().map(|patch| (patch.clone(), &*file.path)));
                all.data.extend(listed.data.iter().cloned());
                all.kustomizations.push((file, listed));
            }
        }
        Ok(all)
    }

    /// The same text for each way to write a path.
    fn place(&self, path: &str) -> String {
        let is_absolute = std::path::Path::new(path).is_absolute();
        paths::joined(if is_absolute { "" } else { self.directory }, path)
    }

    /// The error is a note if the file is only to be left out.
    fn parse<'f>(&self, file: &'f File) -> Result<Part<'f>, Diagnostic> {
        let skipped = |cause| file.blame(Code::FileSkipped, cause, "it is left as it is");
        let path = self.place(&file.path);
        if let Some(kustomization) = self.patches.get(&path) {
            return Err(needs_kustomize(file, &format!("{kustomization} lists it as a patch")));
        } else if self.data.contains(&path) {
            return Err(skipped("it is the data of a kustomize generator"));
        } else if templates::is_of_chart(&path, &file.text, &self.charts) {
            return Err(unrendered(file, templates::HELM));
        }
        let tree = parse_file(file)?;
        if let Some(language) = templates::language_of(&tree) {
            return Err(unrendered(file, language));
        } else if !tree.filled_documents().any(has_objects) {
            return Err(skipped("it has no Kubernetes object"));
        }
        Ok(Part { path: Some(&file.path), tree })
    }

    /// The checksum of a file would be wrong if kustomize changed or added to what it stands for.
    fn refuse_hidden_changes(&self, files: &[File], parts: &[Part]) -> Result<(), Diagnostic> {
        if self.kustomizations.is_empty() {
            return Ok(());
        }
        let places = Vec::from_iter(files.iter().map(|file| self.place(&file.path)));
        let read = HashSet::from_iter(places.iter().flat_map(|path| paths::and_above(path)));
        let words = LazyCell::new(|| {
            let is_gap = |next: char| !next.is_ascii_alphanumeric() && !"-.".contains(next);
            HashSet::from_iter(parts.iter().flat_map(|part| part.tree.text().split(is_gap)))
        });
        for (file, listed) in &self.kustomizations {
            let is_named = read.contains(&*self.place(&file.path));
            let is_read = |(_, path): &(String, String)| read.contains(path.as_str());
            if !is_named && !listed.resources.iter().any(is_read) {
                continue;
            } else if let Some(change) = &listed.change_to_sources {
                return Err(needs_kustomize(file, change));
            } else if let Some(name) =
                listed.generated.iter().find(|it| words.contains(it.as_str()))
            {
                let cause =
                    format!("it generates the content of {name}, which no checksum would cover");
                return Err(needs_kustomize(file, &cause));
            } else if let Some((unread, _)) =
                listed.resources.iter().find(|it| is_named && !is_read(it))
            {
                let cause = format!("it lists {unread}, which is not among the files");
                let fix = "name that too, or pipe in the output of `kustomize build` instead";
                return Err(file.blame(Code::KustomizeInput, &cause, fix));
            }
        }
        Ok(())
    }
}

fn parse_file(file: &File) -> Result<Tree<'_>, Diagnostic> {
    krm::parse(&file.text).map_err(|error| match templates::is_broken_by_actions(&file.text) {
        true => unrendered(file, templates::HELM),
        false => Diagnostic::from_error(Code::InvalidSyntax, error).in_input(&file.path),
    })
}

/// An array of objects counts, so that it gets its error and is not skipped.
fn has_objects(document: Value) -> bool {
    let is_typed = |value: Value| value.get("apiVersion").exists() && value.get("kind").exists();
    is_typed(document)
        || document.elements().any(|it| is_typed(it) && it.get("metadata").exists())
        || document.get("kind").text() == Some("List")
}

fn unrendered(file: &File, language: templates::Language) -> Diagnostic {
    let cause = format!("it is a {} template", language.name);
    let fix = format!("pipe in the output of `{}` instead", language.command);
    file.blame(Code::UnrenderedTemplate, &cause, &fix)
}

fn needs_kustomize(file: &File, cause: &str) -> Diagnostic {
    file.blame(Code::KustomizeInput, cause, "pipe in the output of `kustomize build` instead")
}

/// Which of two files a deployer applies last is not ours to guess. `namespace` is the assumed one.
pub fn refuse_conflicts(objects: &[Object], namespace: Option<&str>) -> Result<(), Diagnostic> {
    let mut seen = HashMap::default();
    let in_files = objects.iter().filter(|it| it.file().is_some() && it.is_deployed());
    for object in in_files.filter(|object| !object.name().is_empty()) {
        let identity =
            Identity { namespace: object.namespace().or(namespace), ..object.identity() };
        if let Some(other) = seen.insert(identity, object)
            && other.file() != object.file()
            && !other.written().same_as(object.written())
        {
            let cause = format_args!(
                "{}:{} has the same object with other content",
                other.file().unwrap_or_default(),
                other.line(&Path::default()).unwrap_or(1)
            );
            let fix = "remove one, or run once for each environment";
            return Err(
                Diagnostic::new(Code::ConflictingFiles, cause, fix).about(object, &Path::default())
            );
        }
    }
    Ok(())
}

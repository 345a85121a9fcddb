//! `origin`: from a live object back to its file.

mod checkout;
mod kpt;
mod paths;
mod record;
mod url;

pub use self::checkout::Checkout;
use self::kpt::Packages;
pub use self::kpt::root_package;
pub use self::paths::{UNKNOWN_DIRECTORY, top_of_build};
pub use self::record::Record;
pub use self::url::without_credentials;
use super::{Context, Draft, Outcome, Transformer, versioned};
use crate::config::Origin;
use crate::krm::{Build, Diagnostic, Object, annotation_path, host, keys};

impl Origin {
    /// What the config itself says.
    pub fn stated(&self) -> Checkout {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        Checkout {
            repo: given(&self.repo),
            r#ref: given(&self.r#ref),
            build_dir: self.build_dir.clone(),
        }
    }

    fn checkout(&self, context: &Context) -> Result<Checkout, Diagnostic> {
        let mut checkout = self.stated().or(context.outside.checkout.clone());
        checkout.repo = checkout.repo.as_deref().map(url::without_credentials);
        let cause = match &self.build_dir {
            Some(_) if checkout.repo.is_none() => "is a place in a repository; give `repo` too",
            Some(directory) if paths::inside_repository(directory, ".").is_none() => {
                "leaves the repository; give it from the root"
            }
            _ => return Ok(checkout),
        };
        Err(Diagnostic::error(format_args!("config: origin: `buildDir` {cause}")))
    }
}

impl Transformer for Origin {
    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let tracer = Tracer {
            build: context.build,
            checkout: self.checkout(context)?,
            packages: Packages::new(context.objects()),
            is_narrowed: context.build.is_narrowed(),
        };
        let (outcome, gaps) =
            context.edit_and_gather(self.selection(), |draft| tracer.edit(draft))?;
        let mut diagnostics = warnings(&gaps, context.objects());
        if self.detect && tracer.checkout.repo.is_none() {
            diagnostics.push(Diagnostic::warning(
                "origin: found neither CI variables nor a git checkout with a remote; set \
                 `origin.repo`",
            ));
        }
        Ok(Outcome { diagnostics, ..outcome })
    }
}

/// Why an object's file cannot be named.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    NoFile,
    OutsideRepository,
}

/// Finds where objects came from.
struct Tracer<'a> {
    build: &'a Build<'a>,
    checkout: Checkout,
    packages: Packages<'a>,
    is_narrowed: bool,
}

impl Tracer<'_> {
    /// Returns the gap, if there is one, with the object's position in the build.
    fn edit(&self, draft: &mut Draft) -> Result<Option<(Gap, usize)>, Diagnostic> {
        let object = draft.object;
        if versioned::is_generated(object) {
            return Ok(None);
        }
        let present = present_origin(object)?;
        let (wanted, gap) = match self.trace(object, &present) {
            Ok(traced) => (traced, None),
            Err(gap) => (self.without_file(object, &present), Some((gap, draft.index()))),
        };
        let wanted = wanted.without_credentials();
        if wanted != present {
            draft.annotate(keys::ORIGIN, wanted.to_annotation());
        }
        Ok(gap)
    }

    /// The origin by what kpt, Helm or kustomize says, in that order.
    fn trace(&self, object: &Object, present: &Record) -> Result<Record, Gap> {
        if let Some(file) = self.packages.file_of(object) {
            // The Kptfiles that say where it came from may be hidden.
            let lacks_upstream = kpt::is_fetched(object) && file.upstream.is_none();
            if self.is_narrowed && (present.file().is_some() || lacks_upstream) {
                return Ok(present.clone());
            }
            return with_path(present, file.upstream.unwrap_or(&self.checkout), &file.path);
        }
        if let Some(template) = host::helm_template(object, self.build.text())
            && !self.outranks_helm(present, template)
        {
            return with_path(present, &self.checkout, self.checkout.template_path(template));
        }
        match (&present.path, &present.configured_in) {
            _ if present.is_complete() => Ok(present.clone()),
            (Some(path), _) => with_path(present, &self.checkout, path),
            (None, Some(config)) => {
                let mut record = self.checkout.stamp(present);
                record.configured_in = Some(located(&self.checkout, config)?);
                Ok(record)
            }
            (None, None) => Err(Gap::NoFile),
        }
    }

    /// Helm's comments live on in the files of a kpt package that was made from a chart. So an
    /// origin that names another file, and that needs no completing, is the later word.
    fn outranks_helm(&self, present: &Record, template: &str) -> bool {
        present.file().is_some_and(|file| !file.ends_with(paths::without_first(template)))
            && (present.is_complete() || self.checkout.repo.is_none())
    }

    /// The repository and ref alone, where they would not make a path of another meaning wrong.
    fn without_file(&self, object: &Object, present: &Record) -> Record {
        // kustomize would strip an origin that it was not asked for.
        let is_of_use = self.checkout.repo.is_some() && !host::is_under_kustomize(object);
        if is_of_use && present.file().is_none() {
            self.checkout.stamp(present)
        } else {
            present.clone()
        }
    }
}

fn present_origin(object: &Object) -> Result<Record, Diagnostic> {
    let Some(annotation) = object.annotation(keys::ORIGIN) else { return Ok(Record::default()) };
    Record::read(annotation).map_err(|cause| {
        Diagnostic::error(format_args!("the origin is malformed ({cause}); correct or remove it"))
            .about(object, &annotation_path(keys::ORIGIN))
    })
}

/// `path` is relative to the build directory of `checkout`.
fn with_path(present: &Record, checkout: &Checkout, path: &str) -> Result<Record, Gap> {
    let mut record = checkout.stamp(present);
    record.path = Some(located(checkout, path)?);
    Ok(record)
}

fn located(checkout: &Checkout, path: &str) -> Result<String, Gap> {
    checkout.locate(path).ok_or(Gap::OutsideRepository)
}

/// One warning for each kind of gap, since one cause lies behind all of its objects.
fn warnings(gaps: &[(Gap, usize)], objects: &[Object]) -> Vec<Diagnostic> {
    let warning = |kind: Gap| {
        let mut affected = gaps.iter().filter(|(gap, _)| *gap == kind);
        let first = objects.get(affected.next()?.1)?;
        let which = match affected.count() {
            0 => first.to_string(),
            others => format!("{first} and {others} more"),
        };
        Some(Diagnostic::warning(match kind {
            Gap::NoFile => format!(
                "origin: the input names no file for {which}; under kustomize, add \
                 `buildMetadata: [originAnnotations]` to the top kustomization"
            ),
            Gap::OutsideRepository => format!(
                "origin: cannot place the file of {which} inside the repository; set \
                 `origin.buildDir` to the build's directory"
            ),
        }))
    };
    [Gap::NoFile, Gap::OutsideRepository].into_iter().filter_map(warning).collect()
}

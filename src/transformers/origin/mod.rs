//! `origin`: from a live object back to its file.

mod checkout;
mod detect;
mod packages;
mod paths;

use self::checkout::Checkout;
use self::packages::Packages;
use super::transformer::settings;
use super::{Context, Draft, Environment, Outcome, Transformer};
use crate::krm::{Build, Code, Diagnostic, Object, Provenance, annotation_path, host, keys, url};
use crate::tools::{helm, kapp, kpt};

settings! {
    pub struct Origin {
        /// The repository that holds the build. Credentials in it are never written.
        pub repo: Option<String>,
        /// The tag, branch or commit of `repo`.
        pub r#ref: Option<String>,
        /// The build directory's place in `repo`.
        pub build_dir: Option<String>,
        /// Fill in what is left out from Argo CD, GitHub Actions, GitLab CI or the git checkout.
        #[serde(default)]
        pub detect: bool,
    }
}

impl Origin {
    /// What the config says, and for the rest what can be detected.
    fn checkout(&self, context: &Context) -> Checkout {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        let stated = Checkout {
            repo: given(&self.repo),
            r#ref: given(&self.r#ref),
            build_dir: self.build_dir.clone(),
        };
        let checkout = if self.detect {
            let detected = detect::complete(stated.clone(), context.build, context.environment);
            // A file cannot hold the hash of the commit that it is in.
            Checkout {
                r#ref: if is_stored(context) { stated.r#ref } else { detected.r#ref },
                ..detected
            }
        } else {
            stated
        };
        Checkout { repo: checkout.repo.as_deref().map(url::without_credentials), ..checkout }
    }
}

/// Whether the origins are, or will be, in the files of a repository.
fn is_stored(context: &Context) -> bool {
    let has_files = || context.objects().first().is_some_and(|first| first.file().is_some());
    context.build.is_in_place || context.is_check && has_files()
}

impl Transformer for Origin {
    fn validate(&self) -> Result<(), &'static str> {
        match &self.build_dir {
            Some(_) if self.repo.as_deref().is_none_or(str::is_empty) && !self.detect => {
                Err("`buildDir` is a place in a repository; give `repo` too")
            }
            Some(directory) if paths::inside_repository(directory, ".").is_none() => {
                Err("`buildDir` leaves the repository; give it from the root")
            }
            _ => Ok(()),
        }
    }

    fn reads(&self) -> &'static [&'static str] {
        &[keys::ORIGIN]
    }

    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let tracer = Tracer {
            build: context.build,
            checkout: self.checkout(context),
            packages: Packages::new(context.objects()),
            keeps_address: is_stored(context) && self.repo.is_none(),
            environment: context.environment,
            is_check: context.is_check,
            is_narrowed: context.build.is_narrowed(),
        };
        let (outcome, gaps) =
            context.edit_and_gather(self.selection(), |draft| tracer.edit(draft))?;
        let mut diagnostics = warnings(&gaps, context.objects());
        if self.detect && tracer.checkout.repo.is_none() {
            diagnostics.push(Diagnostic::new(
                Code::OriginUndetected,
                "origin: found neither CI variables nor a git checkout with a remote",
                "set `origin.repo`",
            ));
        }
        Ok(Outcome { diagnostics, ..outcome })
    }
}

/// Why an object's file cannot be named.
#[derive(Clone, Copy, PartialEq)]
enum Unplaced {
    NoFile,
    OutsideRepository,
}

/// Finds where objects came from.
struct Tracer<'a> {
    build: &'a Build<'a>,
    checkout: Checkout,
    packages: Packages<'a>,
    is_narrowed: bool,
    is_check: bool,
    /// Each clone has its own address for the repository, and would write that into every file.
    keeps_address: bool,
    environment: &'a dyn Environment,
}

impl Tracer<'_> {
    /// Returns the gap, if there is one, with the object's position in the build.
    fn edit(&self, draft: &mut Draft) -> Result<Option<(Unplaced, usize)>, Diagnostic> {
        let object = draft.object;
        if kapp::is_generated(object) {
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
        } else if self.is_check && self.has_other_ref(&present) {
            let cause = "the origin has another ref, which may be that of a remote base or of an earlier build";
            let fix = "to refresh it, render again from the source";
            draft.report(&annotation_path(keys::ORIGIN), Code::NotCompared, cause, fix);
        }
        Ok(gap)
    }

    /// An origin that names its repository is taken as it is, so no edit shows that its ref is old.
    fn has_other_ref(&self, present: &Provenance) -> bool {
        self.checkout.is_repository(present.repo.as_deref())
            && self.checkout.r#ref.is_some()
            && self.checkout.r#ref != present.r#ref
    }

    /// The origin by the object's file, or by what kpt, Helm or kustomize says, in that order.
    fn trace(&self, object: &Object, present: &Provenance) -> Result<Provenance, Unplaced> {
        if let Some(file) = object.file() {
            return self.trace_file(file, present);
        }
        if let Some(file) = self.packages.file_of(object) {
            // The Kptfiles that say where it came from may be hidden.
            let lacks_upstream = kpt::is_fetched(object) && file.upstream.is_none();
            if self.is_narrowed && (present.file().is_some() || lacks_upstream) {
                return Ok(present.clone());
            }
            return with_path(present, file.upstream.unwrap_or(&self.checkout), &file.path);
        }
        if let Some(template) = helm::template(object, self.build.text())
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
            (None, None) => Err(Unplaced::NoFile),
        }
    }

    /// For a file that we read ourselves.
    fn trace_file(&self, file: &str, present: &Provenance) -> Result<Provenance, Unplaced> {
        // The file holds rendered or vendored objects, which say where they were written.
        if present.is_complete() && !self.checkout.is_repository(present.repo.as_deref()) {
            return Ok(present.clone());
        }
        let path = paths::from_working_directory(file, self.environment);
        let mut record =
            with_path(present, &self.checkout, &path.ok_or(Unplaced::OutsideRepository)?)?;
        if self.keeps_address && present.repo.is_some() {
            record.repo.clone_from(&present.repo);
        }
        Ok(record)
    }

    /// Helm's comments live on in the files of a kpt package that was made from a chart. So an
    /// origin that names another file, and that needs no completing, is the later word.
    fn outranks_helm(&self, present: &Provenance, template: &str) -> bool {
        present.file().is_some_and(|file| !file.ends_with(paths::without_first(template)))
            && (present.is_complete() || self.checkout.repo.is_none())
    }

    /// The repository and ref alone, where they would not make a path of another meaning wrong.
    fn without_file(&self, object: &Object, present: &Provenance) -> Provenance {
        // kustomize would strip an origin that it was not asked for.
        let is_of_use = self.checkout.repo.is_some() && !host::is_under_kustomize(object);
        if is_of_use && present.file().is_none() {
            self.checkout.stamp(present)
        } else {
            present.clone()
        }
    }
}

fn present_origin(object: &Object) -> Result<Provenance, Diagnostic> {
    let Some(annotation) = object.annotation(keys::ORIGIN) else {
        return Ok(Provenance::default());
    };
    Provenance::read(annotation).map_err(|cause| {
        Diagnostic::new(
            Code::InvalidOrigin,
            format_args!("the origin is malformed ({cause})"),
            "correct or remove it",
        )
        .about(object, &annotation_path(keys::ORIGIN))
    })
}

/// `path` is relative to the build directory of `checkout`.
fn with_path(
    present: &Provenance,
    checkout: &Checkout,
    path: &str,
) -> Result<Provenance, Unplaced> {
    let mut record = checkout.stamp(present);
    record.path = Some(located(checkout, path)?);
    Ok(record)
}

fn located(checkout: &Checkout, path: &str) -> Result<String, Unplaced> {
    checkout.locate(path).ok_or(Unplaced::OutsideRepository)
}

/// One warning for each kind of gap, since one cause lies behind all of its objects.
fn warnings(gaps: &[Option<(Unplaced, usize)>], objects: &[Object]) -> Vec<Diagnostic> {
    let warning = |kind: Unplaced| {
        let mut affected = gaps.iter().flatten().filter(|(gap, _)| *gap == kind);
        let first = objects.get(affected.next()?.1)?;
        let which = match affected.count() {
            0 => first.to_string(),
            others => format!("{first} and {others} more"),
        };
        Some(match kind {
            Unplaced::NoFile => Diagnostic::new(
                Code::OriginNoFile,
                format_args!("origin: the input names no file for {which}"),
                "under kustomize, add `buildMetadata: [originAnnotations]` to the top kustomization",
            ),
            Unplaced::OutsideRepository => Diagnostic::new(
                Code::OriginOutsideRepository,
                format_args!("origin: cannot place the file of {which} inside the repository"),
                "set `origin.buildDir` to the build's directory",
            ),
        })
    };
    [Unplaced::NoFile, Unplaced::OutsideRepository].into_iter().filter_map(warning).collect()
}

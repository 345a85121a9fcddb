//! The order of work: find the objects, read the config, run the transformers, verify.

mod secret_key;
mod verify;

use foldhash::HashSet;

use crate::config::{self, Assignment, Carrier, Spec};
use crate::digest::SecretDigests;
use crate::krm::{Build, Diagnostic, Severity};
use crate::references::Table;
use crate::transformers::{self, Context, Transformer};
pub use crate::transformers::{Outside, origin::Checkout};
use crate::yaml::{Spliced, Tree, Value};

/// About a second of Argon2id on one core.
const SLOW_DIGESTS: usize = 40;

/// What a run is given besides its input.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Takes the place of the `functionConfig`.
    pub config: Option<Value<'a>>,
    pub arguments: &'a [Assignment<'a>],
    /// `None` where no transformer will run.
    pub read_outside: Option<ReadOutside<'a>>,
}

/// Fetches what the config names outside the input.
pub type ReadOutside<'a> = &'a dyn Fn(&Spec, &Build) -> Result<Outside, Diagnostic>;

/// What the function answers.
pub struct Response<'a> {
    /// Never partial: on an error it is the unchanged ResourceList, or nothing.
    pub output: Option<Spliced<'a>>,
    /// Errors first.
    pub diagnostics: Vec<Diagnostic>,
}

/// Runs the function.
pub fn respond<'a>(tree: &'a Tree<'a>, request: Request) -> Response<'a> {
    let mut build = match Build::new(tree) {
        Ok(build) => build,
        Err(error) => return Response { output: None, diagnostics: vec![error] },
    };
    let (diagnostics, only_checks) = match Run::new(&mut build, request) {
        Ok(mut run) => {
            run.transform_and_verify();
            let only_checks = run.spec.check;
            let findings =
                if only_checks && !run.has_failed() { run.findings() } else { Vec::new() };
            run.diagnostics.extend(findings);
            (run.finish(), only_checks)
        }
        Err(error) => (vec![error], false),
    };
    let output = if diagnostics.iter().any(Diagnostic::is_error) {
        build.is_resource_list().then(|| build.unedited(&diagnostics))
    } else if only_checks {
        Some(build.unedited(&diagnostics))
    } else {
        Some(build.into_edited(&diagnostics))
    };
    Response { output, diagnostics }
}

/// A build with its config, on which transformers can run.
pub struct Run<'r, 'a> {
    build: &'r mut Build<'a>,
    pub spec: Spec,
    table: Table,
    secrets: SecretDigests,
    outside: Outside,
    diagnostics: Vec<Diagnostic>,
}

impl<'r, 'a> Run<'r, 'a> {
    pub fn new(build: &'r mut Build<'a>, request: Request) -> Result<Self, Diagnostic> {
        build.load()?;
        // With arguments, a functionConfig of some other kind only serves to name the binary.
        let from_host = Some(build.function_config())
            .filter(|&document| request.arguments.is_empty() || config::is_config(document));
        let document = request.config.or(from_host).unwrap_or_default();
        let from_kustomize = build.is_under_kustomize();
        let carrier =
            request.config.map_or(Carrier::FunctionConfig { from_kustomize }, |_| Carrier::File);
        let mut spec = config::load(document, carrier, request.arguments)?;
        build.protect_config(document);

        let defaults = spec.turn_on_defaults().join(" and ");
        let mut diagnostics = Vec::new();
        if !defaults.is_empty() {
            diagnostics.push(Diagnostic::info(format_args!(
                "the config turns on no transformer, so the defaults run: {defaults}"
            )));
        }
        if build.is_narrowed() {
            diagnostics.push(Diagnostic::warning(
                "kpt's selectors hide part of the package, so annotations that may depend on it are \
                 not refreshed; use `include` and `exclude` in the config instead",
            ));
        }
        let outside = request.read_outside.map(|read| read(&spec, build)).transpose()?;
        let key =
            outside.as_ref().map(|outside| secret_key::find(&spec, outside, build)).transpose()?;
        let (outside, secrets) =
            (outside.unwrap_or_default(), SecretDigests::new(key.flatten().as_deref()));
        let table = Table::new(&spec, &build.objects)?;
        Ok(Self { build, spec, table, secrets, outside, diagnostics })
    }

    pub(crate) fn context(&self) -> Context<'_> {
        let Self { build, spec, table, secrets, outside, .. } = self;
        Context { build, spec, table, secrets, outside }
    }

    pub fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Runs the transformers that `choose` picks, until one fails.
    pub(crate) fn transform(&mut self, choose: fn(&Spec) -> Vec<&dyn Transformer>) {
        for transformer in choose(&self.spec) {
            match transformer.transform(&self.context()) {
                Ok(outcome) => self.diagnostics.extend(outcome.apply(self.build)),
                Err(error) => self.diagnostics.push(error),
            }
            if self.has_failed() {
                break;
            }
        }
    }

    /// Runs all transformers that are on, and makes sure that the result would apply.
    pub fn transform_and_verify(&mut self) {
        self.transform(transformers::all);
        if !self.has_failed() {
            self.diagnostics.extend(verify::annotation_sizes(&self.build.objects));
        }
        if !self.has_failed() && self.spec.strict {
            let unresolved = verify::references(&self.context());
            self.diagnostics.extend(unresolved.unwrap_or_else(|error| vec![error]));
        }
    }

    /// An error for each thing that the transformers would change.
    pub fn findings(&self) -> Vec<Diagnostic> {
        verify::changes(&self.build.objects)
    }

    /// All that the run has to say, errors first, each thing once.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        let mut seen = HashSet::default();
        self.diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
        for diagnostic in &mut self.diagnostics {
            if self.spec.strict && diagnostic.severity == Severity::Warning {
                diagnostic.severity = Severity::Error;
            }
        }
        // By count and not by the clock, so that the same input gives the same output.
        if self.secrets.stretched() > SLOW_DIGESTS {
            self.diagnostics.push(Diagnostic::warning(format_args!(
                "{} digests of Secrets used Argon2id, which is slow on purpose; set `secretKey` to remove that cost",
                self.secrets.stretched()
            )));
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        self.diagnostics
    }
}

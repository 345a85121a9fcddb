//! The order of work: find the objects, read the config, run the transformers, verify.

use foldhash::HashSet;

use super::{Answer, Config, Failure, files, secret_key};
use crate::config::Spec;
use crate::decode::OrString;
use crate::graph::Model;
use crate::graph::digest::SecretDigests;
use crate::kinds::Table;
use crate::krm::{
    Allowance, Build, Code, Diagnostic, Identity, Object, Parsed, SelectorIndex, Severity,
};
use crate::transformers::{Context, Environment, Matched};

/// A build with its config, on which transformers can run.
pub struct Run<'a> {
    pub build: Build<'a>,
    pub spec: Spec,
    /// The objects of a cluster, for the reports that compare the build with one.
    pub live: &'a [Object<'a>],
    table: Table,
    secrets: SecretDigests<'a>,
    environment: &'a dyn Environment,
    is_default: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Run<'a> {
    /// For a report, which would take an error page for a build with nothing in it.
    pub fn new(
        parsed: &'a Parsed<'a>,
        config: &Config<'a>,
        live: &'a [Object<'a>],
    ) -> Result<Self, Diagnostic> {
        let run = Self::on_any_input(parsed, config, live)?;
        let has_text = parsed.documents().any(|document| !document.get("items").exists());
        let has_objects = run.build.objects.iter().any(Object::is_deployed);
        if has_text && !has_objects { Err(Diagnostic::no_objects()) } else { Ok(run) }
    }

    pub fn on_any_input(
        parsed: &'a Parsed<'a>,
        config: &Config<'a>,
        live: &'a [Object<'a>],
    ) -> Result<Self, Diagnostic> {
        let mut build = Build::new(parsed)?.loaded()?;
        let mut spec = config.load(&mut build)?;
        files::refuse_conflicts(&build.objects, spec.namespace.as_deref())?;
        let is_default = spec.turn_on_defaults();
        let mut names = Vec::from_iter(spec.transformers().into_iter().map(|(name, _)| name));
        names.sort_unstable();
        let mut diagnostics = parsed.notes.clone();
        if is_default && !names.is_empty() {
            let cause = format_args!(
                "the config turns on no transformer, so the defaults run: {}",
                names.join(" and ")
            );
            diagnostics.push(Diagnostic::new(
                Code::DefaultsRun,
                cause,
                "name others to change that",
            ));
        }
        if build.is_narrowed() {
            let cause = "kpt's selectors hide part of the package, so annotations that may depend on it are not refreshed";
            let fix = "use `include` and `exclude` in the config instead";
            diagnostics.push(Diagnostic::new(Code::KptSelectors, cause, fix));
        }
        let table =
            Table::new(&spec.rules, spec.namespace.as_deref(), build.objects.iter().chain(live))?;
        let (secrets, environment) = (SecretDigests::default(), config.environment());
        Ok(Self { build, spec, live, table, secrets, environment, is_default, diagnostics })
    }

    pub fn model(&self) -> Model<'_> {
        let settings = self.spec.config_checksum.settings();
        let ignore_sources = settings.map_or(&[][..], |settings| &settings.ignore_sources);
        Model { build: &self.build, table: &self.table, secrets: &self.secrets, ignore_sources }
    }

    /// Fetches the `secretKey`, which whatever computes a digest needs first.
    pub fn unlock(&mut self) -> Result<(), Diagnostic> {
        let key = secret_key::find(&self.spec, self.environment, &self.build)?;
        let is_silenced = self.allowed().contains(&(Code::SlowDigests, None));
        let environment = self.environment;
        self.secrets = SecretDigests::new(key.as_deref(), move |note| {
            is_silenced || environment.announce(note)
        });
        Ok(())
    }

    /// Runs the transformers that are on, and that are not among those `left_out`, until one fails.
    pub fn transform(&mut self, left_out: &[&str]) -> Result<(), Failure> {
        self.unlock()?;
        let transformers = self.spec.transformers();
        let marks_read =
            Vec::from_iter(transformers.iter().flat_map(|(_, it)| it.reads()).copied());
        let mut matched = Vec::new();
        for &(name, transformer) in transformers.iter().filter(|(it, _)| !left_out.contains(it)) {
            matched.extend(Matched::now(name, transformer, &self.model()));
            let (environment, is_check, is_default) =
                (self.environment, self.spec.check, self.is_default);
            let context = Context {
                model: self.model(),
                environment,
                marks_read: &marks_read,
                allow: &self.spec.allow,
                is_check,
                is_default,
            };
            let outcome = transformer.transform(&context)?;
            self.diagnostics.extend(outcome.apply(&mut self.build));
            if self.diagnostics.iter().any(Diagnostic::is_error) {
                return self.answer(()).map(drop);
            }
        }
        let notes = Vec::from_iter(matched.iter().flat_map(|it| it.notes(&self.model())));
        self.diagnostics.extend(notes);
        Ok(())
    }

    /// `value` with all that the run has to say, errors first and each thing once. It is a failure
    /// if there is any error.
    pub fn answer<T>(&self, value: T) -> Result<Answer<T>, Failure> {
        let slow = self.secrets.note();
        let (mut seen, allowed) = (HashSet::default(), self.allowed());
        let all = self.diagnostics.iter().chain(&slow);
        let kept = all.filter(|diagnostic| {
            let subject = diagnostic.subject.as_ref().map(|subject| subject.identity.clone());
            let is_allowed = [None, subject]
                .into_iter()
                .any(|scope| allowed.contains(&(diagnostic.code, scope)));
            !is_allowed && seen.insert(*diagnostic)
        });
        let mut diagnostics = Vec::from_iter(kept.cloned());
        for warning in
            diagnostics.iter_mut().filter(|it| self.spec.strict && it.severity == Severity::Warning)
        {
            warning.severity = Severity::Error;
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        match diagnostics.first().is_some_and(Diagnostic::is_error) {
            true => Err(Failure { diagnostics, resource_list: None }),
            false => Ok(Answer { value, diagnostics }),
        }
    }

    /// Each allowed code, with each object that it is allowed for or with `None` for all.
    fn allowed(&self) -> HashSet<(Code, Option<Identity<String>>)> {
        let (mut allowed, mut selectors) = (HashSet::default(), Vec::new());
        for OrString(Allowance { code, include }) in &self.spec.allow {
            allowed.extend(include.is_empty().then_some((*code, None)));
            selectors.extend(include.iter().map(|selector| (Some(selector), (*code, selector))));
        }
        if selectors.is_empty() {
            return allowed;
        }
        let index = SelectorIndex::new(selectors);
        for object in self.build.objects.iter().chain(self.live) {
            let namespace = self.table.namespace_of(object);
            let candidates = index.candidates(namespace, object.name());
            for (code, _) in candidates.filter(|(_, it)| it.matches(object, namespace)) {
                // `versioned` may have renamed it since the diagnostic.
                for name in [object.name(), object.written_name()] {
                    allowed.insert((code, Some(Identity { name, ..object.identity() }.to_owned())));
                }
            }
        }
        allowed
    }
}

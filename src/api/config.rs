//! What the caller says about a run.

use super::{Failure, Input};
use crate::config::{Carrier, Spec, is_config, is_manifest, load};
use crate::decode::Assignment;
use crate::krm::{Build, Code, Diagnostic, Parsed};
use crate::transformers::Environment;

/// Settings, and the environment that they can point to. With no document of its own, it takes a
/// ResourceList's `functionConfig`. Where no transformer is named, the defaults run.
///
/// ```
/// let document = "{apiVersion: krm-annotate.dev/v1alpha1, kind: Annotate, spec: {strict: true}}";
/// krm_annotate::Config::new(document).set("namespace", "shop").validate()?;
/// # Ok::<(), krm_annotate::Failure>(())
/// ```
#[derive(Clone, Default)]
pub struct Config<'a> {
    document: Option<Input<'a>>,
    assignments: Vec<Assignment<'a>>,
    environment: Option<&'a dyn Environment>,
}

struct Sealed;

impl Environment for Sealed {}

impl<'a> Config<'a> {
    /// From an `Annotate` object or a ConfigMap.
    pub fn new(document: impl Into<Input<'a>>) -> Self {
        Self { document: Some(document.into()), ..Self::default() }
    }

    /// Gives a setting by its dotted key, which wins over the document.
    pub fn set(mut self, key: &'a str, value: &'a str) -> Self {
        self.assignments.push((key, value));
        self
    }

    /// Lets the config reach variables and files. Without this, there are none.
    ///
    /// ```
    /// use krm_annotate::{Config, Environment, annotate};
    ///
    /// struct Vault;
    ///
    /// impl Environment for Vault {
    ///     fn variable(&self, name: &str) -> Option<std::ffi::OsString> {
    ///         (name == "KEY").then(|| "a long random key".into())
    ///     }
    /// }
    ///
    /// let manifests = "{apiVersion: v1, kind: Service, metadata: {name: web}}";
    /// let config = Config::default().set("secretKey.env", "KEY");
    /// assert!(annotate(manifests, &config).is_err());
    /// assert!(annotate(manifests, &config.within(&Vault)).is_ok());
    /// ```
    pub fn within(self, environment: &'a dyn Environment) -> Self {
        Self { environment: Some(environment), ..self }
    }

    pub(super) fn environment(&self) -> &'a dyn Environment {
        self.environment.unwrap_or(&Sealed)
    }

    /// Finds a fault in the settings before there is any input. A `functionConfig` has no part in it.
    ///
    /// ```
    /// assert!(krm_annotate::Config::default().set("imagez", "true").validate().is_err());
    /// ```
    pub fn validate(&self) -> Result<(), Failure> {
        let nothing = Parsed::default();
        Ok(self.load(&mut Build::new(&nothing)?).map(drop)?)
    }

    /// Reads and validates the settings, and keeps edits off their copy among the objects.
    pub(super) fn load(&self, build: &mut Build) -> Result<Spec, Diagnostic> {
        let parsed = self.document.map(Input::parse_as_config).transpose()?;
        let (document, carrier) = match self.document.zip(parsed.as_ref()) {
            Some((input, parsed)) => match Vec::from_iter(parsed.documents())[..] {
                [only] if !is_manifest(only) => (only, Carrier::File),
                ref documents if documents.iter().any(|&document| is_manifest(document)) => {
                    let cause = format_args!("{} holds manifests, and is no config", input.name);
                    let fix = format_args!("to read manifests, write `-f {}`", input.name);
                    return Err(Diagnostic::new(Code::InvalidConfig, cause, fix));
                }
                _ => {
                    let cause = format_args!("{}: a config is exactly one document", input.name);
                    return Err(Diagnostic::new(Code::InvalidConfig, cause, "add or remove one"));
                }
            },
            None => {
                // With arguments, a functionConfig of some other kind only serves to name the binary.
                let from_host = Some(build.function_config())
                    .filter(|&document| self.assignments.is_empty() || is_config(document));
                (
                    from_host.unwrap_or_default(),
                    Carrier::FunctionConfig { from_kustomize: build.is_under_kustomize() },
                )
            }
        };
        build.protect_config(document);
        load(document, carrier, &self.assignments)
    }
}

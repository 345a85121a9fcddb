//! What a run has to tell the user.

use std::fmt::{self, Display};

use super::{Object, host, keys};
use crate::yaml::{self, Leaf, Patch, Path};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    Info,
}

impl Severity {
    fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

/// One entry of a ResourceList's `results`, and one line of stderr. Its message names the cause
/// and the fix, and never a Secret's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    subject: Option<Box<Subject>>,
    /// Which input it is about, where there are several.
    input: Option<Box<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Subject {
    api_version: String,
    kind: String,
    namespace: Option<String>,
    name: String,
    field: Option<String>,
    file: Option<(String, Option<u32>)>,
}

impl Diagnostic {
    pub fn error(message: impl Display) -> Self {
        Self { severity: Severity::Error, message: message.to_string(), subject: None, input: None }
    }

    pub fn warning(message: impl Display) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn info(message: impl Display) -> Self {
        Self { severity: Severity::Info, ..Self::error(message) }
    }

    /// Names the object, the field (unless it is empty) and the file that this is about.
    pub fn about(self, object: &Object, field: &Path) -> Self {
        let subject = Subject {
            api_version: object.api_version().to_owned(),
            kind: object.kind().to_owned(),
            namespace: object.namespace().map(str::to_owned),
            name: object.name().to_owned(),
            field: (!field.is_empty()).then(|| field.to_string()),
            file: host::path(object)
                .map(|path| (path.to_owned(), host::index(object)))
                .or_else(|| Some((origin_file(object)?, None))),
        };
        Self { subject: Some(Box::new(subject)), ..self }
    }

    /// Says which of several inputs this is about.
    pub fn in_input(self, name: impl Display) -> Self {
        Self { input: Some(name.to_string().into()), ..self }
    }

    /// For long lists in which each entry has the same fix.
    pub fn without_fix(&self) -> String {
        let text = self.to_string();
        text.rsplit_once("; ").map_or(&*text, |(cause, _)| cause).to_owned()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// As the KRM function specification spells it.
    pub(super) fn to_result(&self) -> Patch {
        let optional = |text: &Option<String>| text.as_deref().map(Patch::from).unwrap_or_default();
        let mut fields = vec![
            ("message", self.message.as_str().into()),
            ("severity", self.severity.as_str().into()),
        ];
        if let Some(subject) = &self.subject {
            let resource = [
                ("apiVersion", subject.api_version.as_str().into()),
                ("kind", subject.kind.as_str().into()),
                ("name", subject.name.as_str().into()),
                ("namespace", optional(&subject.namespace)),
            ];
            fields.push(("resourceRef", Patch::mapping(resource)));
            fields.push(("field", Patch::mapping([("path", optional(&subject.field))])));
            fields.extend(subject.file.as_ref().map(|(path, index)| {
                let index = index.map(|index| Leaf::Number(index).into()).unwrap_or_default();
                ("file", Patch::mapping([("path", path.as_str().into()), ("index", index)]))
            }));
        }
        Patch::mapping(fields)
    }
}

/// The only true file name that kustomize gives.
fn origin_file(object: &Object) -> Option<String> {
    let origin = yaml::parse(object.annotation(keys::ORIGIN)?).ok()?;
    let origin = origin.documents().elements().next()?;
    origin.get("path").text().or(origin.get("configuredIn").text()).map(str::to_owned)
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.iter().try_for_each(|input| write!(f, "{input}: "))?;
        if let Some(Subject { kind, namespace, name, field, file, .. }) = self.subject.as_deref() {
            write!(f, "{}", super::object::Label { kind, namespace: namespace.as_deref(), name })?;
            file.iter().try_for_each(|(path, _)| write!(f, " in {path}"))?;
            field.iter().try_for_each(|field| write!(f, " at {field}"))?;
            f.write_str(": ")?;
        }
        f.write_str(&self.message)
    }
}

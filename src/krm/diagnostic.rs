//! What a run has to tell the user.

use std::fmt::{self, Display};

use kube_core::GroupVersionKind;

use super::{Code, Identity, Object, Part, Provenance, Severity, host, keys, printable};
use crate::yaml::{Leaf, Patch, Path, Value};

/// One entry of a ResourceList's `results`, and one line of stderr. It never has a Secret's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub cause: String,
    pub fix: String,
    pub subject: Option<Box<Subject>>,
    /// Which input it is about, where there are several.
    pub input: Option<Box<str>>,
}

/// The object that a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub identity: Identity<String>,
    pub gvk: GroupVersionKind,
    pub field: Option<String>,
    /// The file, and the object's place among its documents.
    pub file: Option<(String, Option<u32>)>,
    /// Known where we read the file ourselves.
    pub line: Option<usize>,
}

impl Diagnostic {
    pub fn new(code: Code, cause: impl Display, fix: impl Display) -> Self {
        let (cause, fix) = (cause.to_string(), fix.to_string());
        Self { code, severity: code.severity(), cause, fix, subject: None, input: None }
    }

    /// For an error from a layer that knows no codes, which reads `cause; fix`.
    pub fn from_error(code: Code, error: impl Display) -> Self {
        let message = error.to_string();
        let (cause, fix) = message.split_once("; ").unwrap_or((&message, "correct it"));
        Self::new(code, cause, fix)
    }

    pub(crate) fn no_objects() -> Self {
        let fix = "check the step that should have rendered them";
        Self::new(Code::NoObjects, "the input has no Kubernetes objects", fix)
    }

    pub fn wrong_shape(expected: &str, found: Value) -> Self {
        let cause = format_args!("expected {expected} but found {}", found.shape());
        Self::new(Code::InvalidField, cause, "correct the field")
    }

    /// Names the line on which `value` is written.
    pub fn at_line(self, value: Value) -> Self {
        Self { cause: format!("line {}: {}", value.line().unwrap_or(1), self.cause), ..self }
    }

    /// Names the object, the field (unless it is empty) and the file that this is about.
    pub fn about(self, object: &Object, field: &Path) -> Self {
        // This is the only true file name that kustomize gives.
        let origin = || Provenance::read(object.annotation(keys::ORIGIN)?).ok();
        let subject = Subject {
            identity: object.identity().to_owned(),
            gvk: object.gvk(),
            field: (!field.is_empty()).then(|| field.to_string()),
            file: (object.file().map(|path| (path.to_owned(), None)))
                .or_else(|| Some((host::path(object)?.to_owned(), host::index(object))))
                .or_else(|| Some((origin()?.file()?.to_owned(), None))),
            line: object.line(field),
        };
        Self { subject: Some(Box::new(subject)), ..self }
    }

    /// Says which of several inputs this is about. The config belongs to none of them.
    pub fn in_input(self, name: &str) -> Self {
        let input = match self.input {
            _ if self.code == Code::InvalidConfig => None,
            Some(file) if file.starts_with(name) => Some(file),
            Some(file) => Some(format!("{name}: {file}").into()),
            None => Some(name.into()),
        };
        Self { input, ..self }
    }

    /// Names the file, unless the subject does.
    pub fn in_part(self, part: &Part) -> Self {
        match part.path.filter(|_| self.subject.is_none()) {
            Some(path) => self.in_input(path),
            None => self,
        }
    }

    /// For long lists in which each entry has the same fix.
    pub fn without_fix(&self) -> impl Display {
        fmt::from_fn(|f| write!(f, "{}{}", self.place(), self.cause))
    }

    /// What it is about, as the start of a line.
    pub(crate) fn place(&self) -> impl Display {
        fmt::from_fn(|f| {
            self.input.iter().try_for_each(|input| write!(f, "{input}: "))?;
            if let Some(Subject { identity, field, file, line, .. }) = self.subject.as_deref() {
                write!(f, "{identity}")?;
                file.iter().try_for_each(|(path, _)| write!(f, " in {path}"))?;
                line.iter().try_for_each(|line| write!(f, ":{line}"))?;
                field.iter().try_for_each(|field| write!(f, " at {field}"))?;
                f.write_str(": ")?;
            }
            Ok(())
        })
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// As the KRM function specification spells it, which has no notes.
    pub(super) fn to_result(&self) -> Patch {
        // kpt prints each of these as it is.
        let text = |text: &dyn Display| Patch::from(&*printable(&text.to_string()));
        let optional = |it: &Option<String>| it.as_ref().map(|it| text(it)).unwrap_or_default();
        let severity = if self.severity == Severity::Note { Severity::Info } else { self.severity };
        let mut fields = vec![
            ("message", text(&format_args!("{}; {}", self.cause, self.fix))),
            ("severity", text(&severity)),
            ("tags", Patch::mapping([("code", text(&self.code))])),
        ];
        if let Some(Subject { identity, gvk, field, file, .. }) = self.subject.as_deref() {
            let resource = [
                ("apiVersion", text(&gvk.api_version())),
                ("kind", text(&gvk.kind)),
                ("name", text(&identity.name)),
                ("namespace", optional(&identity.namespace)),
            ];
            fields.push(("resourceRef", Patch::mapping(resource)));
            fields.push(("field", Patch::mapping([("path", optional(field))])));
            fields.extend(file.as_ref().map(|(path, index)| {
                let index = index.map(|index| Leaf::Number(index).into()).unwrap_or_default();
                ("file", Patch::mapping([("path", text(path)), ("index", index)]))
            }));
        }
        Patch::mapping(fields)
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}; {} [{}]", self.severity, self.without_fix(), self.fix, self.code)
    }
}

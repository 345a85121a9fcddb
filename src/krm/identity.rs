//! What tells one object in a cluster from all others.

use std::fmt::{self, Display};

use serde::Serialize;

use super::names;

/// It is shown as `Deployment shop/web`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Identity<Text> {
    pub kind: Text,
    /// `None` for a cluster-scoped object, and where it is not known.
    pub namespace: Option<Text>,
    pub name: Text,
    #[serde(skip)]
    pub group: Text,
}

impl<'a, Text: From<&'a str>> Identity<Text> {
    /// An object as another one names it, which is without its group.
    pub fn named(kind: &'a str, namespace: Option<&'a str>, name: &'a str) -> Self {
        Self {
            kind: kind.into(),
            namespace: namespace.map(Text::from),
            name: name.into(),
            group: "".into(),
        }
    }
}

impl Identity<&str> {
    pub fn to_owned(self) -> Identity<String> {
        Identity {
            group: self.group.to_owned(),
            ..Identity::named(self.kind, self.namespace, self.name)
        }
    }

    pub fn without_hash_suffix(self) -> Option<Self> {
        names::without_hash_suffix(self.name).map(|name| Self { name, ..self })
    }

    pub fn without_namespace(self) -> Self {
        Self { namespace: None, ..self }
    }
}

impl<Text: AsRef<str> + Display> Display for Identity<Text> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, name, .. } = self;
        match &self.namespace {
            Some(namespace) => write!(f, "{kind} {namespace}/{name}"),
            None if name.as_ref().is_empty() => write!(f, "{kind}"),
            None => write!(f, "{kind} {name}"),
        }
    }
}

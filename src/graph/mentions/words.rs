//! The words of a text that could name an object.

use crate::kinds::SourceKind;
use crate::kinds::needs::SERVICE;

/// A run of the characters that names, hosts and paths are made of.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

/// One way to read a token: a name, with what the token says about it.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub name: &'a str,
    pub kind: Option<&'static str>,
    pub namespace: Option<&'a str>,
}

pub fn tokens(line: &str) -> impl Iterator<Item = Token<'_>> {
    let is_separator =
        |next: char| !next.is_ascii_alphanumeric() && !matches!(next, '-' | '.' | '_' | '/');
    line.split(is_separator).filter(|text| !text.is_empty()).map(move |text| {
        // `text` is a slice of `line`.
        let start = text.as_ptr().addr() - line.as_ptr().addr();
        Token { before: &line[..start], text, after: &line[start + text.len()..] }
    })
}

impl<'a> Token<'a> {
    /// Whether it is all of its line, or a member of a list like `a,b`.
    pub fn stands_alone(self) -> bool {
        (self.before.is_empty() || self.before.ends_with(',') || self.follows_namespace())
            && (self.after.is_empty() || self.after.starts_with(','))
    }

    /// As in `$(POD_NAMESPACE)/db`.
    fn follows_namespace(self) -> bool {
        self.text.starts_with('/')
            && self.before.strip_suffix([')', '}']).is_some_and(|it| it.ends_with("NAMESPACE"))
    }

    /// Reads `db`, `secret/db`, `shop/db` and API paths, but no part of a file's path or a URL.
    pub fn as_name(self) -> Option<Word<'a>> {
        // A sentence may end with the name. On short text, an array is the quicker kind of pattern.
        let mut parts = self.text.trim_end_matches('.').rsplit(['/']);
        let name = parts.next()?;
        let (kind, namespace) = match [parts.next(), parts.next(), parts.next()] {
            [None, ..] => (None, None),
            [Some(""), None, _] if self.follows_namespace() => (None, None),
            [Some(""), ..] => return None,
            [Some(before), None, _] => match kind_named(before) {
                Some(kind) => (Some(kind), None),
                None => (None, Some(before)),
            },
            // As in `config.kubernetes.io/depends-on`.
            [Some(kind), namespace, Some("namespaces")] => (Some(kind_named(kind)?), namespace),
            _ => return None,
        };
        Some(Word { name, kind, namespace })
    }

    /// Reads the DNS names of a Service: `db.shop`, `db.shop.svc` and what follows it, each also
    /// behind a pod's name, and a bare `db` where a scheme, a user or a port shows it to be a host.
    pub fn as_host(self) -> Option<Word<'a>> {
        let in_url = self.before.ends_with(':') && self.text.starts_with("//");
        let text = if in_url { self.text.trim_start_matches('/') } else { self.text };
        let host = text.split(['/']).next()?;
        let has_port = host.len() == text.len()
            && self.after.strip_prefix(':').is_some_and(|port| port.starts_with(starts_port));
        // The namespace is left to a variable in `db.$(NAMESPACE).svc`.
        let is_open = host.ends_with('.') && self.after.starts_with(['$', '{']);
        let is_host = in_url || has_port || is_open || self.before.ends_with('@');

        let host = host.trim_end_matches('.');
        let in_cluster = host.strip_suffix(".svc").or_else(|| Some(host.split_once(".svc.")?.0));
        let mut labels = in_cluster.unwrap_or(host).rsplit(['.']);
        let (name, namespace) = match (labels.next()?, labels.next()) {
            (name, None) if is_host => (name, None),
            (_, None) => return None,
            (name, Some(pod)) if in_cluster.is_none() && is_ordinal(pod) => (name, None),
            (namespace, Some(name)) => (name, Some(namespace)),
        };
        Some(Word { name, kind: Some(SERVICE), namespace })
    }

    /// A numbered host may also be a Service itself, as in `shard-1.shop`.
    pub fn as_numbered_host(self) -> Option<Word<'a>> {
        let host = self.text.trim_start_matches('/').split(['/']).next()?;
        let (name, namespace) = host.split_once('.').filter(|(name, _)| is_ordinal(name))?;
        Some(Word { name, kind: Some(SERVICE), namespace: Some(namespace) })
    }
}

fn starts_port(first: char) -> bool {
    first.is_ascii_digit() || first == '$'
}

/// Whether it is named like the pod of a StatefulSet.
fn is_ordinal(label: &str) -> bool {
    label.rsplit_once('-').is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

/// The kinds whose names count in any field.
pub fn mentionable_kinds() -> impl Iterator<Item = &'static str> {
    SourceKind::ALL.into_iter().map(SourceKind::as_str).chain([SERVICE])
}

/// In the singular or the plural, as kubectl takes it.
fn kind_named(word: &str) -> Option<&'static str> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    mentionable_kinds().find(|kind| kind.eq_ignore_ascii_case(singular))
}

/// Which kinds some text speaks of.
#[derive(Clone, Copy, Default)]
pub struct Topics {
    config_maps: bool,
    secrets: bool,
    hosts: bool,
}

impl Topics {
    const OF_HOSTS: [&str; 8] =
        ["addr", "endpoint", "host", "proxy", "server", "service", "upstream", "url"];

    pub fn of(text: &str) -> Self {
        let text = text.to_ascii_lowercase().replace(['-', '_'], "");
        Self {
            config_maps: text.contains("configmap"),
            secrets: text.contains("secret"),
            hosts: Self::OF_HOSTS.iter().any(|word| text.contains(word)),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            config_maps: self.config_maps || other.config_maps,
            secrets: self.secrets || other.secrets,
            hosts: self.hosts || other.hosts,
        }
    }

    pub fn has_source(self) -> bool {
        self.config_maps || self.secrets
    }

    pub fn has(self, kind: &str) -> bool {
        self.config_maps && kind == SourceKind::ConfigMap.as_str()
            || self.secrets && kind == SourceKind::Secret.as_str()
            || self.hosts && kind == SERVICE
    }
}

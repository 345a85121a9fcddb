//! The words of a text that could name a source.

use crate::kinds::SourceKind;

/// A name, with what the text says right before it: `secret/db` or `shop/db`.
pub struct Word<'a> {
    pub name: &'a str,
    pub kind: Option<SourceKind>,
    pub namespace: Option<&'a str>,
}

/// Leaves out the parts of file paths and URLs, and tokens shorter than `min_length`.
pub fn split(text: &str, min_length: usize) -> impl Iterator<Item = Word<'_>> {
    let is_separator =
        |next: char| !next.is_ascii_alphanumeric() && !matches!(next, '-' | '.' | '_' | '/');
    text.split(is_separator).filter(move |token| token.len() >= min_length).filter_map(read)
}

fn read(token: &str) -> Option<Word<'_>> {
    // A sentence may end with the name. On short text, an array is the quicker kind of pattern.
    let mut parts = token.trim_end_matches('.').rsplit(['/']);
    let name = parts.next()?;
    let (kind, namespace) = match [parts.next(), parts.next(), parts.next()] {
        [None, ..] => (None, None),
        [Some(""), ..] => return None,
        [Some(before), None, _] => match kind_named(before) {
            Some(kind) => (Some(kind), None),
            None => (None, Some(before)),
        },
        // As in an API path, or in `config.kubernetes.io/depends-on`.
        [Some(kind), namespace, Some("namespaces")] => (Some(kind_named(kind)?), namespace),
        _ => return None,
    };
    Some(Word { name, kind, namespace })
}

/// In the singular or the plural, as kubectl takes it.
fn kind_named(word: &str) -> Option<SourceKind> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    SourceKind::ALL.into_iter().find(|kind| kind.as_str().eq_ignore_ascii_case(singular))
}

/// Which kinds of source some text speaks of.
#[derive(Clone, Copy, Default)]
pub struct Topics {
    config_maps: bool,
    secrets: bool,
}

impl Topics {
    pub fn of(text: &str) -> Self {
        let text = text.to_ascii_lowercase().replace(['-', '_'], "");
        Self { config_maps: text.contains("configmap"), secrets: text.contains("secret") }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            config_maps: self.config_maps || other.config_maps,
            secrets: self.secrets || other.secrets,
        }
    }

    pub fn is_empty(self) -> bool {
        !self.config_maps && !self.secrets
    }

    pub fn has(self, kind: SourceKind) -> bool {
        match kind {
            SourceKind::ConfigMap => self.config_maps,
            SourceKind::Secret => self.secrets,
        }
    }
}

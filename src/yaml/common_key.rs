//! The keys that most objects have. Trees and patches know them by number.
//!
//! On large input the time goes into fetching memory, and a number spares a look at the text.

const KEYS: [&str; 16] = [
    "annotations",
    "apiVersion",
    "containers",
    "data",
    "env",
    "image",
    "items",
    "kind",
    "labels",
    "metadata",
    "name",
    "namespace",
    "spec",
    "template",
    "valueFrom",
    "volumes",
];

/// A key to look up.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub text: &'a str,
    /// A common key's number. Other keys share the tags above those, by their length and last byte.
    pub tag: u16,
}

impl<'a> Key<'a> {
    #[inline(always)]
    pub fn new(text: &'a str) -> Self {
        let last = text.as_bytes().last().map_or(0, |&byte| usize::from(byte));
        let tag = number_of(text).unwrap_or(KEYS.len() + text.len() % 128 * 256 + last);
        Self { text, tag: tag as u16 }
    }

    /// Whether no other key has its tag.
    #[inline]
    pub fn is_common(self) -> bool {
        usize::from(self.tag) < KEYS.len()
    }
}

#[inline(always)]
pub fn number_of(key: &str) -> Option<usize> {
    KEYS.iter().position(|common| *common == key)
}

/// `None` for any other number, or tag.
#[inline]
pub fn text_of(number: usize) -> Option<&'static str> {
    KEYS.get(number).copied()
}

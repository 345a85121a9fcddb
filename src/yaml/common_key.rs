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
    /// `None` unless it is a common one.
    pub number: Option<usize>,
}

impl<'a> Key<'a> {
    #[inline(always)]
    pub fn new(text: &'a str) -> Self {
        Self { text, number: number_of(text) }
    }
}

#[inline(always)]
pub fn number_of(key: &str) -> Option<usize> {
    KEYS.iter().position(|common| *common == key)
}

#[inline]
pub fn text_of(number: usize) -> &'static str {
    KEYS.get(number).copied().unwrap_or_default()
}

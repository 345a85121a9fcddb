//! The keys that most objects have. Trees and patches know them by number.
//!
//! On large input the time goes into fetching memory, and a number spares a look at the text.

/// Lists the keys once for both directions. A search of the array would be several times slower.
macro_rules! common_keys {
    ($($number:literal $key:literal,)*) => {
        const KEYS: &[&str] = &[$($key),*];

        #[inline(always)]
        pub fn number_of(key: &str) -> Option<usize> {
            match key {
                $($key => Some($number),)*
                _ => None,
            }
        }
    };
}

common_keys! {
    0 "annotations",
    1 "apiVersion",
    2 "containers",
    3 "data",
    4 "env",
    5 "image",
    6 "items",
    7 "kind",
    8 "labels",
    9 "metadata",
    10 "name",
    11 "namespace",
    12 "spec",
    13 "template",
    14 "valueFrom",
    15 "volumes",
}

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
        // The length wraps, so that the tag fits a record's link.
        let tag = number_of(text).unwrap_or(KEYS.len() + text.len() % 128 * 256 + last);
        Self { text, tag: tag as u16 }
    }

    /// Whether no other key has its tag.
    #[inline]
    pub fn is_common(self) -> bool {
        usize::from(self.tag) < KEYS.len()
    }
}

/// The common key that has this number, if there is one.
#[inline]
pub fn text_of(number: usize) -> Option<&'static str> {
    KEYS.get(number).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_leads_back_to_its_key() {
        for &key in KEYS {
            assert_eq!(number_of(key).and_then(text_of), Some(key));
        }
    }
}

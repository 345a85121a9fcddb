//! The rules that Kubernetes has for names, and the hash suffixes that tools put behind them.

/// All keys and values of one `annotations` mapping together.
pub const MAX_ANNOTATION_BYTES: usize = 256 << 10;
pub const MAX_NAME_LENGTH: usize = 253;
/// For a label's value, and for a key after its slash.
const MAX_SHORT_NAME_LENGTH: usize = 63;

/// Without the dash before it.
pub const SUFFIX_LENGTH: usize = 10;
/// kustomize's alphabet: hex without the vowels and digits that could spell a word.
const SUFFIX_ALPHABET: &[u8; 16] = b"gh2k456789mbcdtf";

/// Says what is wrong with an annotation key, if the API server would refuse it.
pub fn check_annotation_key(key: &str) -> Result<(), String> {
    let (prefix, name) = key.split_once('/').map_or((None, key), |(p, name)| (Some(p), name));
    let is_domain = |prefix: &str| {
        prefix.len() <= MAX_NAME_LENGTH && prefix.split('.').all(|label| is_word(label, "-"))
    };
    let fix = if !prefix.is_none_or(is_domain) {
        "before the slash, use a DNS name"
    } else if !is_label_value(name) {
        "after at most one slash, use 1 to 63 letters, digits, `-`, `_` and `.`, \
         with a letter or digit at each end"
    } else {
        return Ok(());
    };
    Err(format!("{key:?} is not a valid annotation key; {fix}"))
}

/// Whether `text` can be a label's value, short of being empty.
pub fn is_label_value(text: &str) -> bool {
    text.len() <= MAX_SHORT_NAME_LENGTH && is_word(text, "-_.")
}

pub fn is_namespace(text: &str) -> bool {
    is_label_value(text) && !text.contains(|it: char| it.is_ascii_uppercase() || "_.".contains(it))
}

fn is_word(text: &str, punctuation: &str) -> bool {
    let is_alphanumeric = |character: char| character.is_ascii_alphanumeric();
    text.starts_with(is_alphanumeric)
        && text.ends_with(is_alphanumeric)
        && text.chars().all(|next| is_alphanumeric(next) || punctuation.contains(next))
}

/// The suffix for a digest.
pub fn hash_suffix(digest: &[u8]) -> String {
    let nibbles = digest.iter().flat_map(|byte| [byte >> 4, byte & 0xf]).take(SUFFIX_LENGTH);
    nibbles.map(|nibble| char::from(SUFFIX_ALPHABET[usize::from(nibble)])).collect()
}

/// What stands before a hash suffix, ours or kustomize's, if `name` ends in one.
pub fn without_hash_suffix(name: &str) -> Option<&str> {
    let (before, suffix) = name.split_at_checked(name.len().checked_sub(SUFFIX_LENGTH)?)?;
    before.strip_suffix('-').filter(|_| suffix.bytes().all(|byte| SUFFIX_ALPHABET.contains(&byte)))
}

/// The name that all versions of a source share.
pub fn base(name: &str) -> &str {
    without_hash_suffix(name).unwrap_or(name)
}

/// Whether `name` is `base`, with or without a hash suffix.
pub fn is_or_extends(name: &str, base: &str) -> bool {
    name == base || without_hash_suffix(name) == Some(base)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_checked_as_the_api_server_checks_them() {
        for key in ["a", "A_b.c-1", "Example.com/team", &"a".repeat(63)] {
            assert_eq!(check_annotation_key(key), Ok(()));
        }
        for key in ["", "a/b/c", "/a", "a/", "a b", "a:b", "-a", "a_", "a..b/c", &"a".repeat(64)] {
            assert!(check_annotation_key(key).is_err(), "{key}");
        }
    }

    #[test]
    fn a_suffix_is_told_from_a_word() {
        assert_eq!(hash_suffix(&[0x01, 0x23, 0xab, 0xcd, 0xef, 0x99]), "gh2kmbcdtf");
        assert_eq!(without_hash_suffix("gen-h-bdg947hgcc"), Some("gen-h"));
        assert_eq!(without_hash_suffix("app-production"), None);
    }
}

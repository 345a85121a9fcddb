//! The names of `strategy: hash`. The suffix is frozen; see `docs/checksums.md`.

use super::chosen::Chosen;
use crate::graph::Source;
use crate::graph::digest::{Fields, SecretDigests};
use crate::krm::names::{self, MAX_NAME_LENGTH, SUFFIX_LENGTH};
use crate::krm::{Diagnostic, keys};
use crate::parallel;

pub fn name_after_content(
    chosen: &mut [Chosen],
    secrets: &SecretDigests,
) -> Result<(), Diagnostic> {
    let contents = parallel::map(&*chosen, |chosen| {
        chosen.source.payloads().map(|payload| payload.content(&[])).collect::<Vec<_>>()
    });
    let namespaces = chosen.iter().map(|chosen| chosen.source.namespace);
    secrets.prepare(contents.iter().zip(namespaces).flat_map(|(contents, namespace)| {
        contents.iter().map(move |content| (*content, namespace))
    }))?;

    parallel::map(chosen.iter_mut().zip(contents), |(chosen, contents)| {
        let source = chosen.source;
        let stem = stem(&chosen.base_name);
        let mut fields = Fields::labelled("name");
        // A Secret's type cannot be changed, so another type needs another name.
        let secret_type =
            source.providers.iter().find_map(|provider| provider.object.root().get("type").text());
        fields
            .push(source.kind.as_str())
            .push(secret_type.filter(|text| *text != "Opaque").unwrap_or_default());
        // Two long names can differ only in what is cut off.
        fields.push(&chosen.base_name[stem.len()..]);
        fields.push_set(
            contents.into_iter().map(|content| secrets.digest(content, source.namespace)),
        );
        chosen.name = format!("{stem}-{}", names::hash_suffix(&fields.hash()));
    });
    Ok(())
}

/// As much of `base_name` as leaves room for a suffix.
fn stem(base_name: &str) -> &str {
    match base_name.split_at_checked(MAX_NAME_LENGTH - SUFFIX_LENGTH - 1) {
        Some((stem, rest)) if !rest.is_empty() => stem.trim_end_matches(['.', '-']),
        _ => base_name,
    }
}

/// The source's name without our suffix. An overlay may since have put more around it.
pub fn base_name(source: &Source) -> String {
    let recorded =
        source.providers.iter().find_map(|provider| provider.object.annotation(keys::BASE_NAME));
    let unsuffixed = recorded.filter(|base| !base.is_empty()).and_then(|base| {
        let stem = stem(base);
        source.name.match_indices(stem).find_map(|(start, _)| {
            let (versioned, after) =
                source.name[start..].split_at_checked(stem.len() + 1 + SUFFIX_LENGTH)?;
            (names::without_hash_suffix(versioned) == Some(stem))
                .then(|| [&source.name[..start], base, after].concat())
        })
    });
    unsuffixed.unwrap_or_else(|| source.name.to_owned())
}

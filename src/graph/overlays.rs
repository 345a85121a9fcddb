//! Which of the sources with one name came through the same overlays as a consumer.
//!
//! One base under many prefixes gives many such sources, each with its own consumers.

use super::Source;
use crate::tools::kustomize::Affixes;

/// A source's namespace, and its prefixes or its suffixes from the outermost.
type Route<'a> = (Option<&'a str>, Vec<&'a str>);

/// The ids of sources, sorted by their prefixes and by their suffixes.
#[derive(Default)]
pub struct Overlays<'a>([Vec<(Route<'a>, usize)>; 2]);

impl<'a> Overlays<'a> {
    pub fn new(sources: &[Source<'a>], ids: &[usize]) -> Self {
        let mut sides = [Vec::new(), Vec::new()];
        for source in ids.iter().map(|&id| &sources[id]) {
            for (side, list) in sides.iter_mut().zip(source.affixes.outermost_first()) {
                side.push(((source.namespace, list.unwrap_or_default()), source.id));
            }
        }
        sides.iter_mut().for_each(|side| side.sort_unstable());
        Self(sides)
    }

    /// A few ids in `namespace`, among which are all whose affixes agree with `affixes`.
    pub fn candidates(
        &self,
        namespace: Option<&str>,
        affixes: Affixes,
        lenient: bool,
    ) -> impl Iterator<Item = usize> {
        let sides = self.0.iter().zip(affixes.outermost_first()).map(|(side, own)| {
            let agrees_with_longer = lenient || own.is_some();
            let own = own.unwrap_or_default();
            let shorter = (0..own.len()).map(|length| run(side, namespace, &own[..length], false));
            Vec::from_iter(shorter.chain([run(side, namespace, &own, agrees_with_longer)]))
        });
        let fewer = sides.min_by_key(|runs| runs.iter().map(|run| run.len()).sum::<usize>());
        fewer.into_iter().flatten().flatten().map(|&(_, id)| id)
    }
}

/// The entries whose list is `start`, or with `or_longer` begins with it.
fn run<'s, 'a>(
    side: &'s [(Route<'a>, usize)],
    namespace: Option<&str>,
    start: &[&str],
    or_longer: bool,
) -> &'s [(Route<'a>, usize)] {
    let from =
        &side[side.partition_point(|((at, list), _)| (*at, &list[..]) < (namespace, start))..];
    let fits = |list: &[&str]| if or_longer { list.starts_with(start) } else { list == start };
    &from[..from.partition_point(|((at, list), _)| *at == namespace && fits(list))]
}

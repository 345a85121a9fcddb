//! Parses large YAML in parallel, cut between documents and between the elements of `items`.
//!
//! A cut is only a guess: a line that starts with `- ` may be inside a quoted string, and an
//! alias may reach across. So the parser must confirm that each run is what it was taken for,
//! and that the rest of the document holds the runs where they were found. Anything else means
//! one serial parse, which is also where every error comes from.

use std::ops::Range;

use memchr::memmem;

use super::error::{ProblemAt, check_expansion};
use super::events::Piece;
use crate::parallel;
use crate::yaml::layout;
use crate::yaml::tree::{Form, Record, Tree};

/// Some 0.2 ms of parsing: little enough to share out evenly, and enough to pay for a parser.
const MIN_RUN_BYTES: usize = 16 << 10;
/// Longer runs waste less memory, and this many are enough to share out.
const MAX_RUNS: usize = 256;
/// Less text than this many runs is parsed before a thread would have started.
const MIN_RUNS: usize = 3;
/// So many runs are parsed before they are joined, so that the next ones can reuse their memory.
const WAVE: usize = 32;
/// Where to look for a long list. It is the usual key for one, and only steers the guess.
const LIST_KEY: &str = "\nitems:";

pub fn parse(text: &str) -> Result<Tree<'_>, ProblemAt> {
    let run_bytes = MIN_RUN_BYTES.max(text.len() / MAX_RUNS);
    parse_in_runs(text, run_bytes).map_or_else(|| Piece::new(text, 0..text.len()).parse(), Ok)
}

fn parse_in_runs(text: &str, run_bytes: usize) -> Option<Tree<'_>> {
    // Directives, which start with `%`, bind what follows them.
    if text.len() < MIN_RUNS * run_bytes || text.starts_with('%') {
        return None;
    }
    let runs = cut(text, 0..text.len(), "---", run_bytes);
    // Long lists first, as each takes all the cores.
    let mut lists: Vec<_> =
        runs.iter().map(|run| parse_items(text, run.clone(), run_bytes)).collect();
    if let [only] = &mut lists[..] {
        return only.take();
    }
    let parts = in_waves(runs.into_iter().zip(lists), |(run, list)| {
        list.or_else(|| Piece::new(text, run).parse().ok())
    });
    let records = vec![Record::new(Form::Documents, 0, text.len())];
    join(Tree { text, records, ..Tree::default() }, 0, parts, 0)
}

fn in_waves<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T>,
    run: impl Fn(T) -> R + Sync,
) -> impl Iterator<Item = R> {
    let mut tasks = tasks.into_iter();
    let waves =
        std::iter::repeat_with(move || parallel::map_heavy(tasks.by_ref().take(WAVE), &run));
    waves.take_while(|wave| !wave.is_empty()).flatten()
}

/// Fills the sequence at `index` of `tree` with the elements of that at `in_part` of each part.
fn join<'a>(
    mut tree: Tree<'a>,
    index: usize,
    parts: impl Iterator<Item = Option<Tree<'a>>>,
    in_part: usize,
) -> Option<Tree<'a>> {
    let old_end = index + tree.records[index].descendants();
    let following = tree.records.split_off(old_end + 1);
    tree.records.truncate(index + 1);
    // Manifests have a node in 8 to 40 bytes. Room that is never written to costs nothing, and
    // without any the records just grow.
    let Record { start, end, .. } = tree.records[0];
    _ = tree.records.try_reserve((end - start) as usize / 8);
    for part in parts {
        let (part, earlier) = (part?, tree.decoded.len() as u32);
        tree.records.extend(part.records[in_part + 1..].iter().map(|&record| Record {
            link: record.link + if record.is_decoded() { earlier } else { 0 },
            ..record
        }));
        tree.decoded.extend(part.decoded);
        tree.expansion += part.expansion;
    }
    let added = tree.records.len() - 1 - old_end;
    for (position, record) in tree.records[..=index].iter_mut().enumerate() {
        if position + record.descendants() >= index {
            record.link += added as u32;
        }
    }
    tree.records.extend(following);
    check_expansion(&tree).ok().map(|()| tree)
}

/// Cuts `range` into runs of at least `run_bytes`, before lines whose first token is `marker`.
fn cut(text: &str, range: Range<usize>, marker: &str, run_bytes: usize) -> Vec<Range<usize>> {
    let needle = format!("\n{marker}");
    let finder = memmem::Finder::new(&needle);
    let mut runs = Vec::new();
    let mut start = range.start;
    while start < range.end {
        let from = start + run_bytes;
        let ahead = text.as_bytes().get(from..range.end).unwrap_or_default();
        let mut lines = finder.find_iter(ahead).map(|newline| from + newline + 1);
        let end = lines.find(|&line| starts_with_token(text, line, marker)).unwrap_or(range.end);
        runs.push(start..end);
        start = end;
    }
    runs
}

fn starts_with_token(text: &str, line: usize, marker: &str) -> bool {
    let rest = layout::from(text, line).strip_prefix(marker);
    rest.is_some_and(|rest| rest.starts_with([' ', '\n', '\r']))
}

/// Parses documents of which one has a long block sequence under a top-level `items`.
fn parse_items(text: &str, range: Range<usize>, run_bytes: usize) -> Option<Tree<'_>> {
    if range.len() < MIN_RUNS * run_bytes {
        return None;
    }
    let key = memmem::find(text.as_bytes().get(range.clone())?, LIST_KEY.as_bytes())?;
    let dash = layout::next_token(text, range.start + key + LIST_KEY.len());
    let start = layout::line_start(text, dash);
    let marker = text.get(start..=dash).filter(|marker| marker.trim_start_matches(' ') == "-")?;
    let end = end_of_items(text, start..range.end);

    // The parser is shown the first dash and the last line break, so it should see one empty
    // element there.
    let hole_end = end - usize::from(layout::between(text, dash, end).ends_with('\n'));
    let hole = Some(dash + 1..hole_end).filter(|hole| !hole.is_empty())?;
    let tree = Piece { hole: Some(hole), ..Piece::new(text, range) }.parse().ok()?;
    let is_items =
        |record: &Record| record.form == Form::BlockSequence && record.start as usize == dash;
    let items = tree.records.iter().position(is_items)?;
    let is_one_empty_element =
        tree.records[items].link == 1 && tree.records[items + 1].form == Form::Omitted;
    // An alias after the items could mean an anchor among them.
    if !is_one_empty_element || tree.expansion.nodes > 0 {
        return None;
    }

    let parts = in_waves(cut(text, start..end, marker, run_bytes), |run| {
        let part = Piece { depth_above: 1, ..Piece::new(text, run.clone()) }.parse().ok()?;
        let sequence = *part.records.get(1)?;
        let is_one_sequence = sequence.form == Form::BlockSequence
            && sequence.start as usize == run.start + marker.len() - 1
            && sequence.link + 1 == part.records[0].link;
        is_one_sequence.then_some(part)
    });
    let placeholder_end = tree.records[items].end;
    let mut items_end = 0;
    let parts = parts.inspect(|part| items_end = part.as_ref().map_or(0, |it| it.records[1].end));
    let mut tree = join(tree, items, parts, 1)?;
    for record in tree.records[1..=items].iter_mut().filter(|record| record.end == placeholder_end)
    {
        record.end = items_end;
    }
    Some(tree)
}

/// The start of the first line that looks like a top-level key.
fn end_of_items(text: &str, range: Range<usize>) -> usize {
    let bytes = text.as_bytes().get(range.clone()).unwrap_or_default();
    let mut lines = memchr::memchr_iter(b'\n', bytes).map(|newline| newline + 1);
    // Blank space, `#` and `-` all sort before any letter.
    lines.find(|&line| bytes.get(line) > Some(&b'-')).map_or(range.end, |line| range.start + line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yaml::node::Node;

    fn spans(node: Node, to: &mut Vec<(Form, usize, usize, String)>) {
        to.push((node.form(), node.start(), node.end(), node.text().to_owned()));
        node.children().for_each(|child| spans(child, to));
    }

    fn assert_split_equals_serial(text: &str) {
        let trees = [parse_in_runs(text, 1), Piece::new(text, 0..text.len()).parse().ok()];
        let [split, serial] = trees.map(|tree| {
            let mut found = Vec::new();
            spans(tree.unwrap_or_else(|| panic!("not parsed: {text:?}")).root(), &mut found);
            found
        });
        assert_eq!(split, serial, "{text:?}");
    }

    #[test]
    fn runs_give_the_same_tree_as_one_parse() {
        for text in [
            "kind: List\nitems:\n- a: 1\n- b: |+\n    x\n\n- c: 3\nresults:\n- d: 4\n",
            "kind: List\nitems: # note\n  - a: 1\n  - b: [2]\n# between\n  -\n    c: 3",
            "kind: List\r\nitems:\r\n- a: 1\r\n-\r\n# comment\r\n  b: 2\r\n- c: &x 3\r\n",
            "kind: \"\\t\"\nitems:\n- \"\\n\"\n- [&x \"\\r\", *x]\nlast: \"\\0\"\n---\n\"\\a\"",
            "a: 1\n---\nb: 2\n--- # note\n---\nkind: List\nitems:\n- c: 3\n- d: 4\n---\ne: |\n  5",
        ] {
            assert_split_equals_serial(text);
        }
    }

    #[test]
    fn wrong_guesses_are_not_confirmed() {
        for text in [
            "kind: List\nitems:\n- a: \"one\n- two\"\n- b: 2\n",
            "kind: List\nitems:\n- a: &x 1\n- b: *x\n",
            "kind: &x List\nitems:\n- a: &x 1\n- b: 2\nlast: *x\n",
            "note: \"\nitems:\n- a: 1\n- b: 2\nend\"\n",
            "kind: List\nitems:\n- a: 1\n- b: [\n- c: 3\n",
            "kind: List\nitems:\n  - a: 1\n  - b: 2\n c: 3\n",
        ] {
            assert!(parse_in_runs(text, 1).is_none(), "{text:?}");
        }
    }
}

//! Paths with wildcards, and the walk that finds what they lead to.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Glob;
use crate::yaml::{Path, Step, Value};

/// Alternatives multiply, so a short pattern could otherwise stand for millions of paths.
const MAX_ALTERNATIVES: usize = 512;
const MAX_LENGTH: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Segment {
    Key(String),
    KeyLike(Glob),
    Index(usize),
    EveryElement,
}

/// A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
/// a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Pattern(Vec<Vec<Segment>>);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parse = || expand(&text)?.iter().map(|path| segments(path)).collect::<Option<_>>();
        let paths = (text.len() <= MAX_LENGTH).then(parse).flatten();
        paths.map(Self).ok_or_else(|| {
            format!(
                "{text:?} is not a path; write it like `spec.items[].name` or `labels[\"a.io/b\"]`"
            )
        })
    }
}

impl From<Vec<Segment>> for Pattern {
    fn from(segments: Vec<Segment>) -> Self {
        Self(vec![segments])
    }
}

/// Multiplies out the braces, innermost first.
fn expand(text: &str) -> Option<Vec<String>> {
    let mut pending = vec![text.to_owned()];
    let mut paths = Vec::new();
    while let Some(text) = pending.pop() {
        if let Some((opened, after)) = text.split_once('}') {
            let (before, choices) = opened.rsplit_once('{')?;
            pending
                .extend(choices.rsplit(',').map(|choice| [before, choice.trim(), after].concat()));
        } else {
            paths.push(text);
        }
        if paths.len() + pending.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    let mut seen = foldhash::HashSet::default();
    paths.retain(|path| seen.insert(path.clone()));
    Some(paths)
}

fn segments(text: &str) -> Option<Vec<Segment>> {
    let key = |key: &str| match key.contains('*') {
        true => Segment::KeyLike(key.to_owned().into()),
        false => Segment::Key(key.to_owned()),
    };
    let mut segments = Vec::new();
    let mut rest = text.strip_prefix('.').or((!text.is_empty()).then_some(text))?;
    while !rest.is_empty() {
        let (segment, after) = if let Some(quoted) = rest.strip_prefix("[\"") {
            quoted.split_once("\"]").map(|(name, after)| (key(name), after))?
        } else if let Some(bracketed) = rest.strip_prefix('[') {
            match bracketed.split_once(']')? {
                ("" | "*", after) => (Segment::EveryElement, after),
                (index, after) => (Segment::Index(index.parse().ok()?), after),
            }
        } else {
            let is_in_key = |next: char| next.is_alphanumeric() || "-_*$".contains(next);
            let (name, after) =
                rest.split_at(rest.find(|next| !is_in_key(next)).unwrap_or(rest.len()));
            (!name.is_empty()).then(|| (key(name), after))?
        };
        segments.push(segment);
        rest = match after.strip_prefix('.') {
            Some(next) => (!next.is_empty()).then_some(next)?,
            None => (after.is_empty() || after.starts_with('[')).then_some(after)?,
        };
    }
    Some(segments)
}

impl Pattern {
    pub fn paths(&self) -> impl Iterator<Item = &[Segment]> {
        self.0.iter().map(Vec::as_slice)
    }

    /// The pattern that goes on with `rest` from where this one leads.
    pub fn then(&self, rest: &Self) -> Self {
        let paths = self.paths().flat_map(|first| rest.paths().map(move |it| [first, it].concat()));
        Self(paths.collect())
    }

    /// Whether the pattern leads to `path`.
    pub fn matches(&self, path: &[Step]) -> bool {
        let is_step = |(segment, step): (&Segment, &Step)| match (segment, step) {
            (Segment::Key(wanted), Step::Key(key)) => wanted == key,
            (Segment::KeyLike(glob), Step::Key(key)) => glob.matches(key),
            (Segment::Index(wanted), Step::Index(index)) => wanted == index,
            (Segment::EveryElement, Step::Index(_)) => true,
            _ => false,
        };
        self.paths()
            .any(|segments| segments.len() == path.len() && segments.iter().zip(path).all(is_step))
    }

    /// Visits each value that the pattern leads to from where `trail` ends.
    pub fn walk<'a>(&'a self, trail: &mut Trail<'a>, visit: &mut dyn FnMut(&mut Trail<'a>)) {
        self.paths().for_each(|path| trail.follow_all(path, visit));
    }

    /// The values that the pattern leads to from `start`, short of nulls.
    pub fn values<'a>(&'a self, start: Value<'a>) -> Vec<Value<'a>> {
        let mut values = Vec::new();
        self.walk(&mut Trail::new(start), &mut |trail| values.push(trail.value()));
        values
    }
}

/// The way from a root to a value: each step, and the value it led to.
pub struct Trail<'a> {
    root: Value<'a>,
    steps: Vec<(Step<'a>, Value<'a>)>,
}

impl<'a> Trail<'a> {
    pub fn new(root: Value<'a>) -> Self {
        // Room for the way to nearly any field of a pod template.
        Self { root, steps: Vec::with_capacity(12) }
    }

    #[inline]
    pub fn value(&self) -> Value<'a> {
        self.steps.last().map_or(self.root, |(_, value)| *value)
    }

    pub fn root(&self) -> Value<'a> {
        self.root
    }

    pub fn steps(&self) -> &[(Step<'a>, Value<'a>)] {
        &self.steps
    }

    pub fn path(&self) -> Path<'a> {
        Path(self.steps.iter().map(|(step, _)| step.clone()).collect())
    }

    /// The nearest mapping around the value.
    pub fn holder(&self) -> Value<'a> {
        let mut around = self.steps.iter().rev().skip(1).map(|(_, value)| *value);
        around.find(|value| value.is_mapping()).unwrap_or(self.root)
    }

    /// Takes one step to `value` and visits it, unless it is null.
    #[inline]
    pub fn enter(&mut self, step: Step<'a>, value: Value<'a>, visit: &mut impl FnMut(&mut Self)) {
        if !value.is_null() {
            self.steps.push((step, value));
            visit(self);
            self.steps.pop();
        }
    }

    /// Visits each value but null that `segment` leads to.
    #[inline]
    pub fn follow(&mut self, segment: &'a Segment, visit: &mut impl FnMut(&mut Self)) {
        let here = self.value();
        let mut enter = |step, value| self.enter(step, value, visit);
        match segment {
            Segment::Key(key) => enter(key.as_str().into(), here.get(key)),
            Segment::Index(index) => enter((*index).into(), here.step(&(*index).into())),
            Segment::EveryElement => {
                here.elements()
                    .enumerate()
                    .for_each(|(index, element)| enter(index.into(), element));
            }
            Segment::KeyLike(glob) => {
                let entries = here.entries_where(|key| glob.matches(key));
                entries.into_iter().for_each(|entry| enter(entry.key.into(), entry.value));
            }
        }
    }

    pub fn follow_all(&mut self, segments: &'a [Segment], visit: &mut dyn FnMut(&mut Self)) {
        match segments.split_first() {
            Some((first, rest)) => self.follow(first, &mut |trail| trail.follow_all(rest, visit)),
            None => visit(self),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(pattern: &str) -> Vec<String> {
        let tree =
            crate::yaml::parse("{a: [{b: 1, c: {d: 2}}, {b: 3}], x.io/k: 4, x.io/k.0: 5}").unwrap();
        let pattern = Pattern::try_from(pattern.to_owned()).unwrap();
        let mut paths = Vec::new();
        let mut trail = Trail::new(tree.documents().elements().next().unwrap());
        pattern.walk(&mut trail, &mut |trail| paths.push(trail.path().to_string()));
        paths
    }

    #[test]
    fn patterns_lead_to_what_they_describe() {
        assert_eq!(found("a[].b"), ["a[0].b", "a[1].b"]);
        assert_eq!(found("a[0].{b,c.{d,e}}"), ["a[0].b", "a[0].c.d"]);
        assert_eq!(found(r#"["x.io/k{,.*}"]"#), [r#"["x.io/k"]"#, r#"["x.io/k.0"]"#]);
        assert_eq!(found("."), [""]);
    }

    #[test]
    fn malformed_patterns_are_refused() {
        for text in ["", "a..b", "a.", "a[", "a[x]", "a[]b", "a/b", "{a", "a}", &"{a,b}".repeat(20)]
        {
            assert!(Pattern::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}

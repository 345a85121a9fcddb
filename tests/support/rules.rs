//! The paths that the built-in rules name, read without the program's own code.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{Value, documents, read, repository};

/// The step to each element of a list.
pub const ELEMENT: &str = "[]";

/// A rule's word that a kind has a field.
pub struct Claim {
    pub group: String,
    pub kind: String,
    /// From the object's root. A key may have wildcards.
    pub steps: Vec<String>,
    /// Whether the field holds a name, and not a mapping.
    pub is_text: bool,
    /// The file and the path as it is written there, which gave the last `own` steps.
    pub file: String,
    pattern: String,
    own: usize,
}

/// Each rule with the name of its file.
pub fn built_in() -> Vec<(String, Value)> {
    let mut rules = Vec::new();
    for file in repository("src/kinds/data").read_dir().unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let list = documents(&read(file.path())).remove(0);
        rules.extend(elements(&list).map(|rule| (name.clone(), rule.clone())));
    }
    rules
}

/// The group and kind of each thing that `rule` is about.
pub fn kinds(rule: &Value) -> impl Iterator<Item = (&str, &str)> {
    let kinds = elements(&rule["kinds"]).chain([&rule["kind"]]).filter_map(Value::as_str);
    kinds.map(|kind| (rule["group"].as_str().unwrap_or_default(), kind))
}

pub fn claims() -> Vec<Claim> {
    let (rules, mut claims) = (built_in(), Vec::new());
    for rule in &rules {
        kinds(&rule.1).for_each(|kind| gather(&rules, rule, kind, &[], &mut claims));
    }
    claims
}

fn gather(
    rules: &[(String, Value)],
    (file, rule): &(String, Value),
    (group, kind): (&str, &str),
    start: &[String],
    claims: &mut Vec<Claim>,
) {
    for (pattern, leads_to) in patterns(rule) {
        for own in expand(&pattern).iter().map(|path| steps(path)) {
            let steps = [start, &own].concat();
            for inner in rules.iter().filter(|(_, rule)| rule["shape"] == leads_to) {
                gather(rules, inner, (group, kind), &steps, claims);
            }
            let [group, kind, file, pattern] = [group, kind, file, &pattern].map(str::to_owned);
            let is_text = leads_to == TEXT;
            claims.push(Claim { group, kind, steps, is_text, file, pattern, own: own.len() });
        }
    }
}

const TEXT: &str = "a name";

/// Each path of a rule, with the shape that it leads to.
fn patterns(rule: &Value) -> Vec<(String, &str)> {
    let mut found = Vec::new();
    let options = [
        ("podTemplates", "podTemplate"),
        ("podMetadata", "a mapping"),
        ("podAnnotations", "a mapping"),
        ("containers", "container"),
        ("noReferences", "a mapping"),
        ("images", TEXT),
        ("configMaps", TEXT),
        ("secrets", TEXT),
    ];
    let contains = rule["contains"].as_object().into_iter().flatten();
    let lists = options.map(|(option, shape)| (&rule[option], shape));
    for (list, shape) in lists.into_iter().chain(contains.map(|(shape, list)| (list, &**shape))) {
        for entry in elements(list) {
            let path = entry.as_str().or(entry["path"].as_str()).unwrap();
            found.push((
                entry["pod"].as_str().map_or(path.into(), |pod| format!("{pod}.{path}")),
                shape,
            ));
            let holder = path.strip_suffix("name").filter(|_| entry["within"].is_null());
            found.extend(
                holder.zip(entry["keys"].as_str()).map(|(at, keys)| ([at, keys].concat(), TEXT)),
            );
        }
    }
    found
}

fn elements(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn expand(pattern: &str) -> BTreeSet<String> {
    let Some((opened, after)) = pattern.split_once('}') else { return [pattern.to_owned()].into() };
    let (before, choices) = opened.rsplit_once('{').unwrap();
    choices.split(',').flat_map(|choice| expand(&[before, choice.trim(), after].concat())).collect()
}

fn steps(path: &str) -> Vec<String> {
    let mut steps = Vec::new();
    // Every second piece is a quoted key.
    for (index, piece) in path.replace("[\"", "\"").replace("\"]", "\"").split('"').enumerate() {
        let plain = piece.split(['[', ']']).step_by(2).collect::<Vec<_>>().join(".[].");
        match index % 2 {
            0 => steps.extend(plain.split('.').filter(|it| !it.is_empty()).map(str::to_owned)),
            _ => steps.push(piece.to_owned()),
        }
    }
    steps
}

/// The keys that lead nowhere, as `file: key in path`. Braces and shapes stand for more paths than
/// any one kind has, so it is enough that each key is on one path that `exists`.
///
/// `exists` gives `None` for a kind that it knows nothing of.
pub fn unfounded(claims: &[Claim], exists: impl Fn(&Claim) -> Option<bool>) -> BTreeSet<String> {
    let mut founded: BTreeMap<_, bool> = BTreeMap::new();
    for (claim, exists) in claims.iter().filter_map(|claim| Some((claim, exists(claim)?))) {
        for key in &claim.steps[claim.steps.len() - claim.own..] {
            *founded.entry((&claim.file, &claim.pattern, key)).or_default() |= exists;
        }
    }
    assert!(founded.len() > 50, "too few paths were checked");
    let is_void = |file, pattern| {
        !founded.iter().any(|(&(f, p, _), &exists)| exists && (f, p) == (file, pattern))
    };
    let missing = founded.iter().filter(|(_, exists)| !**exists);
    missing
        .map(|(&(file, pattern, key), _)| match is_void(file, pattern) {
            true => format!("{file}: {pattern}"),
            false => format!("{file}: {key} in {pattern}"),
        })
        .collect()
}

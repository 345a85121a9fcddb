//! What must hold for any input whatever. The property tests and the fuzz targets share it.

use std::ffi::OsString;

use krm_annotate::yaml::{self, Patch, Path, Scalar, Step};
use krm_annotate::{Answer, Config, Environment};
use serde::Deserialize;
use serde_json::{Value, json};

/// Strings that some YAML or JSON writer gets wrong.
pub const AWKWARD: [&str; 24] = [
    "plain",
    "",
    "yes",
    "1.10",
    "0x1f",
    "1234e56",
    "2024-01-02",
    "12:30",
    "null",
    "<<",
    "a: b",
    "a #b",
    " lead",
    "trail ",
    "it's \"so\"",
    "back\\slash",
    "[a, {b}]",
    "two\nlines\n",
    "two\n  lines",
    "\nfirst",
    "ends\n\n",
    "tab\tcr\r",
    "é\u{85}\u{2028}\u{feff}😀\u{7f}",
    "# no\n--- \n",
];

/// Turns bytes into choices, and then chooses the first of everything.
pub struct Tape<'a>(pub std::slice::Iter<'a, u8>);

impl Tape<'_> {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % limit)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }
}

/// The data as our own parser reads it. Floats are text, since JSON lacks some of them.
fn data(value: yaml::Value) -> Value {
    match value.scalar() {
        Some(Scalar::Str(text)) => text.into(),
        Some(Scalar::Null) => Value::Null,
        Some(other) => json!({"typed": other.to_text()}),
        None if value.is_sequence() => value.elements().map(data).collect(),
        None => value.entries().iter().map(|entry| (entry.key, data(entry.value))).collect(),
    }
}

/// The documents as libyaml reads them, if it does.
fn by_libyaml(text: &str) -> Option<Value> {
    fn convert(value: &serde_yaml::Value) -> Option<Value> {
        use serde_yaml::Value::{Bool, Mapping, Null, Number, Sequence, String, Tagged};
        Some(match value {
            Null => Value::Null,
            String(text) => text.as_str().into(),
            Bool(value) => json!({"typed": value.to_string()}),
            Number(value) => json!({"typed": value.to_string()}),
            Sequence(elements) => elements.iter().map(convert).collect::<Option<_>>()?,
            Mapping(entries) => Value::Object(
                entries
                    .iter()
                    .map(|(key, value)| Some((key.as_str()?.to_owned(), convert(value)?)))
                    .collect::<Option<_>>()?,
            ),
            Tagged(_) => return None,
        })
    }
    let read = |document| {
        let mut value = serde_yaml::Value::deserialize(document).ok()?;
        value.apply_merge().ok()?;
        convert(&value)
    };
    serde_yaml::Deserializer::from_str(text.trim_start_matches('\u{feff}')).map(read).collect()
}

/// Whether every key is a string of one line, as in anything that Kubernetes takes.
fn has_only_string_keys(value: yaml::Value) -> bool {
    value.elements().all(has_only_string_keys)
        && value.entries().iter().all(|entry| {
            entry.has_scalar_key()
                && !["", "<<"].contains(&entry.key)
                && !entry.key.contains('\n')
                && has_only_string_keys(entry.value)
        })
}

/// Parsing does not panic, and an empty patch gives the text back.
pub fn check_tree(text: &str) {
    let Ok(tree) = yaml::parse(text) else { return };
    assert_eq!(yaml::splice(&tree, &Patch::default()).to_string(), text);
    for document in tree.documents().elements().filter(|document| has_only_string_keys(*document)) {
        document.walk(&mut |_, scalar| {
            assert!(scalar.span().is_some_and(|span| text.get(span).is_some()))
        });
        if !document.entries().is_empty() {
            let copy = yaml::to_block(document);
            let reread = yaml::parse(&copy).unwrap_or_else(|error| panic!("{error} in {copy:?}"));
            assert_eq!(data(reread.documents()), json!([data(document)]), "{copy:?}");
        }
    }
}

/// Makes the edits that `tape` chooses. The output must hold the input's data with just those
/// edits, for our parser and for libyaml.
pub fn check_splice(text: &str, tape: &mut Tape) {
    let Ok(tree) = yaml::parse(text) else { return };
    let documents = tree.documents();
    // Outside JSON, the parser takes a tab as indentation only after certain tokens.
    if !has_only_string_keys(documents)
        || text.contains("\n\t") && !text.starts_with('{')
        || text.contains("?\t")
    {
        return;
    }
    // An edit can make JSON of flow YAML, and to JSON these are no line breaks.
    if text.trim_start().starts_with('{') && text.contains(['\u{85}', '\u{2028}', '\u{2029}']) {
        return;
    }
    let (mut patch, mut expected) = (Patch::default(), data(documents));
    for _ in 0..=tape.below(4) {
        let path = choose_path(documents.patched(&patch), tape);
        let text = (!tape.one_in(3)).then(|| tape.pick(&AWKWARD).to_owned());
        if let Some(path) = path
            && let Ok(change) = Patch::change_at(documents, &path, text.as_deref())
        {
            patch = patch.with(vec![(path.clone(), change)]);
            edit(&mut expected, &path, text);
        }
    }
    let output = yaml::splice(&tree, &patch).to_string();
    let context = format!("input:  {text:?}\noutput: {output:?}\n{patch:?}");
    let reread = match yaml::parse(&output) {
        Ok(reread) => reread,
        // The parser takes a key of several lines in some columns, and go-yaml in none.
        Err(error)
            if error.to_string().contains("placement of ':'") && by_libyaml(text).is_none() =>
        {
            return;
        }
        Err(error) => panic!("{error}\n{context}"),
    };
    assert_eq!(
        without_empty(data(reread.documents())),
        without_empty(expected.clone()),
        "{context}"
    );
    if is_comparable(text) && by_libyaml(text) == Some(data(documents)) {
        assert_eq!(
            by_libyaml(&output).map(without_empty),
            Some(without_empty(expected)),
            "{context}"
        );
    }
}

/// The independent reader merges in another order than kubectl, counts a later BOM as a column,
/// and mixes up its anchors once a name has been used twice.
fn is_comparable(text: &str) -> bool {
    let name = |rest: &str| {
        rest.split(|next: char| !next.is_ascii_alphanumeric()).next().map(str::to_owned)
    };
    let mut anchors = std::collections::HashSet::new();
    !text.contains("<<")
        && !text.trim_start_matches('\u{feff}').contains('\u{feff}')
        && text.split('&').skip(1).all(|rest| anchors.insert(name(rest)))
}

/// A path to a scalar in a mapping, or to a new key in a mapping or a null.
fn choose_path(documents: yaml::Value, tape: &mut Tape) -> Option<Path<'static>> {
    let (mut path, mut here) = (Path::default(), documents);
    loop {
        let (entries, elements) = (here.entries(), here.elements().count());
        if elements > 0 {
            path.0.push(Step::Index(tape.below(elements)));
        } else if !entries.is_empty() && !tape.one_in(4) {
            path.0.push(tape.pick(&entries).key.to_owned().into());
        } else if here.is_mapping()
            || here.is_null() && path.last()?.as_key().is_some() && tape.one_in(2)
        {
            let keys = tape.pick(&[&["new"][..], &["on"], &["new/mapping", "example.com/key"]]);
            path.0.extend(keys.iter().map(|&key| key.into()));
            return here.get(keys[0]).is_null().then_some(path);
        } else {
            return (path.last()?.as_key().is_some() && !here.is_sequence()).then_some(path);
        }
        here = here.step(path.last()?);
    }
}

fn edit(data: &mut Value, path: &[Step], text: Option<String>) {
    match (path, text) {
        ([Step::Key(key)], None) => _ = data.as_object_mut().map(|mapping| mapping.remove(&**key)),
        ([Step::Key(key), rest @ ..], None) => {
            data.get_mut(&**key).into_iter().for_each(|inner| edit(inner, rest, None))
        }
        ([Step::Key(key), rest @ ..], text) => edit(&mut data[&**key], rest, text),
        ([Step::Index(index), rest @ ..], text) => edit(&mut data[*index], rest, text),
        ([], text) => *data = text.into(),
    }
}

/// A mapping that loses its last entry may go with it.
fn without_empty(data: Value) -> Value {
    match data {
        Value::Array(elements) => elements.into_iter().map(without_empty).collect(),
        Value::Object(entries) => {
            let entries = entries.into_iter().map(|(key, value)| (key, without_empty(value)));
            entries.filter(|(_, value)| *value != json!({}) && !value.is_null()).collect()
        }
        scalar => scalar,
    }
}

/// Has a key, which spares the time that Argon2 takes.
struct WithKey;

impl Environment for WithKey {
    fn variable(&self, _: &str) -> Option<OsString> {
        Some("key".into())
    }
}

/// The function's output, unless it reports an error.
pub fn annotate(text: &str, config: Option<&str>, arguments: &[(&str, &str)]) -> Option<String> {
    let config = config.map(Config::new).unwrap_or_default().within(&WithKey);
    let config = arguments.iter().fold(config, |config, (key, value)| config.set(key, value));
    match krm_annotate::annotate(text, &config.set("secretKey.env", "KEY")) {
        Ok(answer) => Some(answer.value),
        Err(failure) => {
            if let Some(output) = failure.resource_list {
                assert_eq!(objects_in(&output), objects_in(text), "a failed run changed its items");
            }
            None
        }
    }
}

/// Runs every transformer. Only annotations, names and images may change, and only once.
pub fn check_pipeline(text: &str) {
    let renames = [("versioned", "true"), ("images.pin", "true")];
    let annotates = [
        ("remove.keys", "old*"),
        ("set.annotations.example.com/note", "1.10"),
        ("set.podTemplates", "true"),
        ("origin.repo", "https://example.com/shop.git"),
        ("images.all", "true"),
        ("configChecksum", "true"),
        ("ownership.owner", "shop"),
        ("buildChecksum", "true"),
    ];
    if !yaml::parse(text).is_ok_and(|tree| has_only_string_keys(tree.documents())) {
        annotate(text, Some("{}"), &annotates);
        return;
    }
    for arguments in [&annotates[..], &[&annotates[..], &renames].concat()] {
        let Some(output) = annotate(text, Some("{}"), arguments) else { continue };
        let again = annotate(&output, Some("{}"), arguments)
            .unwrap_or_else(|| panic!("a second run fails on {output:?}"));
        assert_eq!(objects_in(&again), objects_in(&output), "a second run changes {output:?}");
        if arguments.len() == annotates.len() {
            assert_eq!(
                without_annotations(objects_in(&output)),
                without_annotations(objects_in(text)),
                "{output:?}"
            );
        }
    }
}

/// No report panics on any two inputs, in any format, and no input differs from itself.
pub fn check_reports(old: &str, new: &str) {
    let config = Config::default().set("secretKey.env", "KEY").within(&WithKey);
    if let Ok(diff) = krm_annotate::diff(old, new, &config) {
        assert!(!diff.to_text().is_empty() && diff.to_markdown().len() <= 60_000);
        serde_json::to_string(&diff).unwrap();
    }
    if let Ok(same) = krm_annotate::diff(new, new, &config) {
        assert!(!same.is_disruptive(), "{new:?} differs from itself: {}", same.to_text());
    }
    if let Ok(Answer { value: explanation, .. }) =
        krm_annotate::explain(new, &Default::default(), &config)
    {
        _ = (explanation.to_text(), explanation.to_mermaid());
        serde_json::to_string(&explanation).unwrap();
    }
    if let Ok(Answer { value: trace, .. }) = krm_annotate::trace(new, None, &config) {
        _ = (trace.to_text(), serde_json::to_string(&trace).unwrap());
    }
    let config = config.set("ownership.owner", "shop");
    if let Ok(Answer { value: stale, .. }) = krm_annotate::stale(new, old, true, &config) {
        let stubs = stale.to_yaml();
        assert!(yaml::parse(&stubs).is_ok(), "{stubs:?} for {}", stale.to_text());
    }
}

/// The data of all documents, short of a ResourceList's results.
fn objects_in(text: &str) -> Value {
    let mut documents =
        data(yaml::parse(text).unwrap_or_else(|error| panic!("{error} in {text:?}")).documents());
    for document in documents.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut)
    {
        document.remove("results");
    }
    documents
}

pub fn without_annotations(data: Value) -> Value {
    without_empty(match data {
        Value::Array(elements) => elements.into_iter().map(without_annotations).collect(),
        Value::Object(entries) => entries
            .into_iter()
            .filter(|(key, _)| key != "annotations")
            .map(|(key, value)| (key, without_annotations(value)))
            .collect(),
        scalar => scalar,
    })
}

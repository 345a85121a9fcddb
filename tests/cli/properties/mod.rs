//! Seeded property tests on generated manifests in every style.

mod writer;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::oracle::{self, AWKWARD, Tape};
use crate::support::{CHECKSUM, Value, annotation, json};

fn for_many_tapes(check: impl Fn(&mut Tape)) {
    let cases = std::env::var("PROPTEST_CASES").map_or(400, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 2000,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&vec(any::<u8>(), 600), |bytes| {
        check(&mut Tape(bytes.iter()));
        Ok(())
    });
    result.unwrap_or_else(|error| {
        panic!("{}", error.to_string().split("minimal failing input").next().unwrap())
    });
}

/// libyaml cannot take all awkward strings raw, and the writer escapes only what JSON does.
fn text(tape: &mut Tape) -> &'static str {
    Some(tape.pick(&AWKWARD)).filter(|text| text.is_ascii()).unwrap_or("é😀")
}

/// Metadata whose annotations are missing, null, empty, or like the labels so that they can be
/// an alias or a merge.
fn metadata(name: Option<&str>, tape: &mut Tape) -> Value {
    let mut metadata = name.map_or(json!({}), |name| json!({"name": name}));
    metadata["labels"] = json!({"app": "web", "old": "plain"});
    metadata["annotations"] = match tape.below(8) {
        0 => return metadata,
        1 => Value::Null,
        2 => json!({}),
        3 => metadata["labels"].clone(),
        4 => json!({"app": "web", "old": "plain", "more": text(tape)}),
        5 => json!({"old": text(tape), "older": text(tape)}),
        6 => {
            json!({"first": text(tape), "old": text(tape), "example.com/note": text(tape), CHECKSUM: "v1:stale"})
        }
        _ => json!({"old": "plain", "last": text(tape)}),
    };
    metadata
}

fn manifests(tape: &mut Tape) -> Vec<Value> {
    let container = json!({"name": "web", "image": "web:1", "envFrom": [{"configMapRef": {"name": "settings"}}]});
    let mut template = json!({"spec": {"containers": [container]}});
    match tape.below(4) {
        0 => {}
        1 => template["metadata"] = Value::Null,
        _ => template["metadata"] = metadata(None, tape),
    }
    let deployment = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata(Some("web"), tape), "spec": {"template": template}});
    let config_map = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": text(tape), "b": text(tape)}, "metadata": metadata(Some("settings"), tape)});
    if tape.one_in(2) { vec![config_map, deployment] } else { vec![deployment, config_map] }
}

/// The objects, and a text that has them as a stream, a List or a ResourceList.
fn written(tape: &mut Tape) -> (Vec<Value>, String) {
    let objects = manifests(tape);
    let documents = match tape.below(3) {
        0 => objects.clone(),
        1 => vec![json!({"apiVersion": "v1", "items": objects, "kind": "List"})],
        _ => vec![
            json!({"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": objects}),
        ],
    };
    (objects, writer::stream(&documents, tape))
}

/// The objects as serde_json or libyaml reads them.
fn objects_in(text: &str) -> Vec<Value> {
    let text = text.trim_start_matches('\u{feff}');
    let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let as_yaml = || values.map(|value| format!("---\n{}\n", value.unwrap())).collect::<String>();
    crate::support::objects(&if text.starts_with('{') { as_yaml() } else { text.to_owned() })
}

#[test]
fn an_independent_parser_sees_just_the_intended_changes() {
    for_many_tapes(|tape| {
        let ((mut expected, input), note) = (written(tape), text(tape));
        let arguments = [
            ("remove.keys", "old*"),
            ("set.annotations.example.com/note", note),
            ("set.podTemplates", "true"),
            ("configChecksum", "true"),
        ];
        let output = oracle::annotate(&input, None, &arguments)
            .unwrap_or_else(|| panic!("refused:\n{input}"));

        // The same data in plain JSON gives the checksum that any other style must give.
        let plain: String = expected.iter().map(|object| format!("{object}\n")).collect();
        let from_plain = objects_in(&oracle::annotate(&plain, None, &arguments).unwrap());
        let checksum = from_plain
            .iter()
            .find_map(|object| annotation(&object["spec"]["template"], CHECKSUM))
            .unwrap();
        let annotate = |holder: &mut Value| {
            let annotations = &mut holder["metadata"]["annotations"];
            annotations["example.com/note"] = note.into();
            annotations.as_object_mut().unwrap().retain(|key, _| !key.starts_with("old"));
        };
        for object in &mut expected {
            annotate(object);
            if object["kind"] == "Deployment" {
                annotate(&mut object["spec"]["template"]);
                object["spec"]["template"]["metadata"]["annotations"][CHECKSUM] = checksum.into();
            }
        }
        assert_eq!(objects_in(&output), expected, "input:\n{input}\noutput:\n{output}");
        assert_eq!(
            oracle::annotate(&output, None, &arguments).as_ref(),
            Some(&output),
            "a second run"
        );
    });
}

#[test]
fn adding_an_annotation_only_inserts_text_in_the_line_ends_of_the_input() {
    for_many_tapes(|tape| {
        let (_, input) = written(tape);
        let output = oracle::annotate(&input, None, &[("set.annotations.added", "plain")]).unwrap();
        assert_eq!(
            output.matches('\n').count() == output.matches("\r\n").count(),
            input.contains("\r\n") || !output.contains('\n')
        );
        assert_eq!(output.ends_with('\n'), input.ends_with('\n'), "{input:?}\n{output:?}");
        // An alias or a null has to give way to the mapping that takes its place.
        let lines = output.lines().map(|line| line.trim_end_matches(','));
        for line in input.lines().filter(|line| {
            !line.contains(['*', '~', '{', '}'])
                && !line.contains("null")
                && !line.contains("annotations")
        }) {
            let is_kept =
                |other: &str| other == line.trim_end_matches(',') || other.contains("added");
            assert!(lines.clone().any(is_kept), "{line:?} changed in:\n{input}\nto:\n{output}");
        }
    });
}

#[test]
fn any_edit_at_any_place_gives_the_edited_data() {
    for_many_tapes(|tape| {
        let edits: Vec<u8> = tape.0.by_ref().take(60).copied().collect();
        let (_, input) = written(tape);
        oracle::check_tree(&input);
        oracle::check_splice(&input, &mut Tape(edits.iter()));
    });
}

#[test]
fn all_transformers_together_settle_in_one_run() {
    for_many_tapes(|tape| oracle::check_pipeline(&written(tape).1));
}

#[test]
fn no_report_fails_on_any_two_builds() {
    for_many_tapes(|tape| oracle::check_reports(&written(tape).1, &written(tape).1));
}

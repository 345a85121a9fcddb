//! Each field that has one of Kubernetes' usual shapes gets an object and a source of its own.
//! `versioned` must then rewrite the field, or refuse to rename the source.

use std::collections::BTreeSet;

use regex_lite::Regex;

use super::assert_only_exceptions;
use super::rules::ELEMENT;
use super::schema::{ANY_KEY, NAMESPACE, Schema, children, list, source};
use crate::support::{Value, json, run_with};

struct Field<'s> {
    schema: &'s Schema,
    steps: Vec<&'s str>,
    source_kind: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Rewritten,
    Refused,
    Missed,
}

fn fields(schemas: &[Schema]) -> Vec<Field<'_>> {
    let holder =
        Regex::new("(?i)(secret|configmap)(key|ref|selector)*$|^imagePull(Secret)s$").unwrap();
    let mut found = Vec::new();
    for schema in schemas {
        let mut pending = vec![(vec!["spec"], &schema.root["properties"]["spec"], &Value::Null)];
        while let Some((steps, field, parent)) = pending.pop() {
            pending.extend(
                children(field).map(|(step, inner)| ([&steps[..], &[step]].concat(), inner, field)),
            );
            let keys: Vec<_> = steps.iter().copied().filter(|step| *step != ELEMENT).collect();
            let kind = &parent["properties"]["kind"];
            let mut kinds = kind["enum"].as_array().into_iter().flatten().chain([&kind["default"]]);
            let stated =
                kinds.find(|it| *it == "Secret" || *it == "ConfigMap").and_then(Value::as_str);
            let word = match keys[..] {
                _ if field["type"] != "string" => None,
                [.., "secretName" | "imagePullSecrets"] => Some("Secret"),
                [.., above, "name"] => stated.or_else(|| {
                    holder
                        .captures(above)
                        .and_then(|it| it.get(1).or(it.get(3)))
                        .map(|it| it.as_str())
                }),
                _ => None,
            };
            let kind = word
                .map(|it| if it.eq_ignore_ascii_case("secret") { "Secret" } else { "ConfigMap" });
            found.extend(kind.map(|source_kind| Field { schema, steps, source_kind }));
        }
    }
    assert!(found.len() > 1000);
    found
}

impl Field<'_> {
    /// The way to the field, and each string beside that way.
    fn content(&self, schema: &Value, steps: &[&str], name: &str) -> Value {
        let Some((&step, rest)) = steps.split_first() else { return json!(name) };
        let (_, inner) = children(schema).find(|(key, _)| *key == step).unwrap();
        let inner = self.content(inner, rest, name);
        if step == ELEMENT {
            return json!([inner]);
        }
        let strings =
            children(schema).filter(|(key, it)| it["type"] == "string" && *key != ANY_KEY);
        let mut content = Value::from_iter(strings.map(|(key, _)| match key {
            "kind" if rest.is_empty() => (key, self.source_kind),
            "apiVersion" => (key, "v1"),
            "group" | "apiGroup" => (key, ""),
            _ if key.ends_with("amespace") => (key, NAMESPACE),
            _ => (key, "x"),
        }));
        content[step] = inner;
        content
    }

    fn label(&self) -> String {
        let path = self.steps.join(".").replace(".[]", "[]");
        format!("{} {} {path}", self.schema.group, self.schema.kind.to_lowercase())
    }
}

/// `edit` may change each object first.
fn fates(fields: &[Field], rules: &Value, edit: impl Fn(&mut Value)) -> Vec<Fate> {
    let items = fields.iter().enumerate().flat_map(|(index, field)| {
        let name = format!("source-{index}");
        let content = field.content(&field.schema.root, &field.steps, &name);
        let mut object = field.schema.object(&format!("consumer-{index}"), content);
        edit(&mut object);
        [source(field.source_kind, &name), object]
    });
    let spec = json!({
        "versioned": {"include": [{"name": "source-*"}]},
        "secretKey": {"env": "PATH"},
        // Or a field that is only mentioned would pass for a reference.
        "allow": ["source-mentioned"],
        "rules": rules,
    });
    let output: Value =
        serde_json::from_str(&run_with(&spec.to_string(), &list(items)).ok()).unwrap();
    let pairs = output["items"].as_array().unwrap().chunks(2).enumerate();
    let fate = |(index, pair): (usize, &[Value])| match &pair[0]["metadata"]["name"] {
        name if *name == format!("source-{index}") => Fate::Refused,
        name if pair[1].to_string().contains(&name.to_string()) => Fate::Rewritten,
        _ => Fate::Missed,
    };
    pairs.map(fate).collect()
}

fn missed(fields: &[Field], fates: &[Fate]) -> BTreeSet<String> {
    let missed = fields.iter().zip(fates).filter(|(_, fate)| **fate == Fate::Missed);
    missed.map(|(field, _)| field.label()).collect()
}

#[test]
fn the_rules_miss_no_field_of_a_usual_shape() {
    let schemas = Schema::all();
    let fields = fields(&schemas);
    // With recognition turned off, so that it hides no gap.
    let off = |it: &Schema| json!({"group": it.group, "kind": it.kind, "noReferences": ["spec"]});
    let fates = fates(&fields, &schemas.iter().map(off).collect(), |_| ());
    let rewritten = fates.iter().filter(|fate| **fate == Fate::Rewritten).count();
    assert!(rewritten * 10 > fields.len() * 9, "only {rewritten} were rewritten");
    assert_only_exceptions("not in the rules", missed(&fields, &fates));
}

#[test]
fn they_are_recognised_in_kinds_without_rules() {
    let schemas = Schema::all();
    let fields = fields(&schemas);
    let fates = fates(&fields, &json!([]), |object| object["apiVersion"] = json!("example.com/v1"));
    let [rewritten, refused] =
        [Fate::Rewritten, Fate::Refused].map(|fate| fates.iter().filter(|it| **it == fate).count());
    println!("{} fields: {rewritten} rewritten, {refused} refused", fields.len());
    println!("missed: {:#?}", missed(&fields, &fates));
    assert!((rewritten + refused) * 100 >= fields.len() * 97);
}

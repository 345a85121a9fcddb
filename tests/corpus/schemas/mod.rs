//! The built-in rules and the recognised references, against the schemas of public CRDs.

#[path = "../../support/rules.rs"]
mod rules;
mod schema;
mod usual_shapes;
mod writes;

use std::collections::BTreeSet;

use self::schema::Schema;

/// Fails unless `found` is just what `exceptions.txt` lists under `[heading]`.
#[track_caller]
fn assert_only_exceptions(heading: &str, found: BTreeSet<String>) {
    let (_, section) =
        include_str!("exceptions.txt").split_once(&format!("[{heading}]\n")).unwrap();
    let lines = section.lines().take_while(|line| !line.starts_with('['));
    let listed: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let covers = |line: &str, it: &str| wildmatch::WildMatch::new(line).matches(it);
    let new: Vec<_> =
        found.iter().filter(|it| !listed.iter().any(|line| covers(line, it))).collect();
    let gone: Vec<_> =
        listed.iter().filter(|line| !found.iter().any(|it| covers(line, it))).collect();
    assert!(new.is_empty() && gone.is_empty(), "not listed: {new:#?}\nno longer needed: {gone:#?}");
}

#[test]
fn no_rule_names_a_field_that_does_not_exist() {
    let schemas = Schema::all();
    let mut claims = rules::claims();
    // Kubernetes' own shapes are checked against its types, and few CRDs have all of their fields.
    claims.retain(|claim| claim.file != "core.yaml");
    let unfounded = rules::unfounded(&claims, |claim| {
        let schema = schemas.iter().find(|it| it.group == claim.group && it.kind == claim.kind)?;
        Some(schema.has(&claim.steps, claim.is_text))
    });
    assert_only_exceptions("not in the schema", unfounded);
}

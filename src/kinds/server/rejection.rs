//! The rules by which the server refuses a new version of an object.

use super::compare;
use super::field::Field;
use super::format::Clause;
use super::stored::Stage;
use super::way::{Way, Ways};
use crate::decode::Pattern;
use crate::yaml::{Step, Value};

const IMMUTABLE: &str = "is immutable";

pub struct Rejection {
    /// The field that the reason is said of. It is empty if the reason is a whole sentence.
    pub label: String,
    pub reason: &'static str,
    /// The kinds of apply that are refused.
    pub ways: Ways,
}

/// Tries the rules of `field` and of the fields inside it.
pub(super) fn find(field: &Field, has_new_content: &dyn Fn() -> bool, found: &mut Vec<Rejection>) {
    for rule in field.schema.refuses.iter().filter(|rule| !rule.content || has_new_content()) {
        try_rule(rule, field, rule.ways(field, Stage::After), found);
    }
    for rule in &field.schema.invalid {
        let ways = rule.ways(field, Stage::After);
        if !ways.is_empty() {
            try_rule(rule, field, ways - rule.ways(field, Stage::Before), found);
        }
    }
    let keys = field.schema.server_side_keys;
    if !keys.is_empty() && has_repeats(field.new, keys) && !has_repeats(field.old, keys) {
        let (reason, ways) = ("has an entry twice", Ways::of(Way::ServerSide));
        found.push(Rejection { label: field.label(), reason, ways });
    }
    let exists = field.old.exists() || field.new.exists();
    if exists && field.schema.has_rules_inside && !field.is_untouched() {
        // A key that neither manifest has can still hold a default that is in the way.
        let keys = field.schema.keys_with_rules().map(|key| field.step(key.into()));
        let elements =
            field.elements().fields.into_iter().filter(|element| !element.is_untouched());
        for inner in keys.chain(elements) {
            find(&inner, has_new_content, found);
        }
    }
}

fn has_repeats(list: Value, keys: &[String]) -> bool {
    let mut seen = foldhash::HashSet::default();
    let id = |element| Vec::from_iter(keys.iter().map(|key| Value::get(element, key).text()));
    !list.elements().all(|element| seen.insert(id(element)))
}

impl Clause {
    /// The kinds of apply under which its checks pass.
    pub(super) fn ways(&'static self, field: &Field, stage: fn(Way) -> Stage) -> Ways {
        Ways::APPLY.filter(|way| field.passes(&self.when, &self.unless, stage(way)))
    }
}

fn try_rule(rule: &'static Clause, field: &Field, ways: Ways, found: &mut Vec<Rejection>) {
    if ways.is_empty() {
        return;
    }
    let changed =
        rule.changed.as_ref().map(|changed| immutable(field, changed, rule.except.as_ref(), ways));
    let Some(reason) = &rule.says else {
        found.extend(changed.into_iter().flatten());
        return;
    };
    let ways = changed.map_or(ways, |all| all.iter().fold(Ways::NONE, |ways, one| ways | one.ways));
    if !ways.is_empty() {
        found.push(Rejection { label: field.label(), reason, ways });
    }
}

/// A refusal for each field that `pattern` leads to and that changes in one of `ways`.
pub(super) fn immutable<'a>(
    start: &Field<'a>,
    pattern: &'a Pattern,
    except: Option<&'a Pattern>,
    ways: Ways,
) -> Vec<Rejection> {
    // A field of an element that comes or goes has not changed.
    let comes_or_goes = |field: &Field| {
        matches!(field.step, Step::Index(_)) && field.old.exists() != field.new.exists()
    };
    let fields = start.reach(pattern, &start.step).into_iter();
    let lasting = fields.filter(|field| !field.lineage().any(comes_or_goes));
    let refusal = |field: Field<'a>| {
        let ways = ways & compare::ways_that_change(&field, except);
        (!ways.is_empty()).then(|| Rejection { label: field.label(), reason: IMMUTABLE, ways })
    };
    lasting.filter_map(refusal).collect()
}

//! The walk that finds where the stored object changes.

use super::field::{Field, Pairing};
use super::stored::Stage;
use super::value::Stored;
use super::way::Ways;
use crate::decode::Pattern;
use crate::yaml::{Path, Value};

/// One field that differs.
#[derive(Clone)]
pub struct FieldDifference<'a> {
    /// With the indexes of the new object, unless only the old one has the element.
    pub field: Path<'a>,
    /// The field, with list elements going by their names.
    pub label: String,
    pub old: Value<'a>,
    pub new: Value<'a>,
    /// The field is a list, and what differs is the order of its elements.
    pub is_reordering: bool,
    /// The ways in which the stored object changes here.
    pub ways: Ways,
    /// Why applying would not remove the field, where the server does more than keep a default.
    pub why_restored: Option<&'static str>,
}

pub(super) fn differences<'a>(field: &Field<'a>, ways: Ways) -> Vec<FieldDifference<'a>> {
    let mut walk = Walk { found: Some(Vec::new()), ..Walk::default() };
    walk.compare(field, ways);
    walk.found.unwrap_or_default()
}

/// The kinds of apply that change anything in `field`, apart from what `except` leads to.
pub(super) fn ways_that_change<'a>(field: &Field<'a>, except: Option<&'a Pattern>) -> Ways {
    Walk { except, ..Walk::default() }.compare(field, Ways::APPLY)
}

#[derive(Default)]
struct Walk<'a> {
    except: Option<&'a Pattern>,
    /// From where the walk began.
    path: Path<'a>,
    /// `None` if it only matters whether there are any.
    found: Option<Vec<FieldDifference<'a>>>,
}

impl<'a> Walk<'a> {
    /// Returns those of `ways` in which something differs.
    fn compare(&mut self, field: &Field<'a>, ways: Ways) -> Ways {
        if field.is_untouched() || self.except.is_some_and(|except| except.matches(&self.path)) {
            return Ways::NONE;
        }
        let (mut here, mut inside) = (Ways::NONE, Ways::NONE);
        for way in ways.iter() {
            let (before, after) =
                (field.stored(Stage::Before(way)), field.stored(Stage::After(way)));
            if is_compared_inside(field, before, after) {
                inside |= Ways::of(way);
            } else if !field.are_alike(before, after) {
                here |= Ways::of(way);
            }
        }
        let here = self.report(field, here, false);
        if inside.is_empty() { here } else { here | self.compare_inside(field, inside) }
    }

    fn compare_inside(&mut self, field: &Field<'a>, ways: Ways) -> Ways {
        if !field.old.is_sequence() && !field.new.is_sequence() {
            return self.compare_each(field.entries(), ways);
        }
        let elements = field.elements();
        if elements.pairing == Pairing::Unknown {
            return self.report(field, ways, false);
        }
        let differing = self.compare_each(elements.fields.into_iter(), ways);
        // Order counts, as it does to the controllers.
        let is_reordered = elements.pairing == Pairing::Reordered;
        if is_reordered { self.report(field, ways, true) } else { differing }
    }

    fn compare_each(&mut self, fields: impl Iterator<Item = Field<'a>>, ways: Ways) -> Ways {
        let mut differing = Ways::NONE;
        for field in fields {
            self.path.0.push(field.step.clone());
            differing |= self.compare(&field, ways);
            self.path.0.pop();
            if self.found.is_none() && differing == ways {
                break;
            }
        }
        differing
    }

    fn report(&mut self, field: &Field<'a>, ways: Ways, is_reordering: bool) -> Ways {
        if let Some(found) = self.found.as_mut().filter(|_| !ways.is_empty()) {
            found.push(FieldDifference {
                field: field.path(),
                label: field.label(),
                old: field.old,
                new: field.new,
                is_reordering,
                ways,
                why_restored: field.schema.why_restored,
            });
        }
        ways
    }
}

/// Whether the values are collections whose parts are to be named one by one.
fn is_compared_inside(field: &Field, before: Stored, after: Stored) -> bool {
    match (before, after) {
        (Stored::Mapping, Stored::Mapping) | (Stored::List, Stored::List) => true,
        (Stored::Nothing, Stored::List) | (Stored::List, Stored::Nothing) => field.is_typed,
        (Stored::Nothing, Stored::Mapping) | (Stored::Mapping, Stored::Nothing) => {
            !field.is_typed && holds_metadata(&field.nearest_key())
        }
        _ => false,
    }
}

/// Custom kinds have metadata under names of their own, such as `podAnnotations`.
fn holds_metadata(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    ["metadata", "annotations", "labels"].iter().any(|end| key.ends_with(end))
}

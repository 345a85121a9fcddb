//! The fields in which two versions of an object differ, once the API server has stored them.

use std::collections::BTreeMap;
use std::fmt::Write;

use foldhash::HashMap;

use super::cause::Alteration;
use crate::kinds::defaults::{self, Field};
use crate::krm::Object;
use crate::yaml::{Path, Step, Value};

pub struct Difference<'a> {
    /// With the indexes of the new object, unless only the old one has the element.
    pub field: Path<'a>,
    /// The field, with list elements going by their names.
    pub label: String,
    pub change: Alteration,
    pub old: Value<'a>,
    pub new: Value<'a>,
}

/// Compares what the objects have at `root`.
pub fn differences<'a>(
    old: &'a Object<'a>,
    new: &'a Object<'a>,
    root: &Path<'a>,
) -> Vec<Difference<'a>> {
    let mut walk = Walk {
        is_defaulted: defaults::apply_to(new),
        field: root.clone(),
        names: vec![None; root.len()],
        found: Vec::new(),
    };
    walk.compare(Field::alone(old.root().at(root)), Field::alone(new.root().at(root)));
    if new.is("", "Pod") {
        walk.found.retain(|found| !is_default_of_pod(new.root(), found));
    }
    walk.found
}

fn is_default_of_pod(pod: Value, Difference { field, change, old, new, .. }: &Difference) -> bool {
    match change {
        Alteration::Added => defaults::is_filled_into_pod(pod, field, *new),
        Alteration::Removed => defaults::is_filled_into_pod(pod, field, *old),
        Alteration::Edited | Alteration::Reordered => false,
    }
}

struct Walk<'a> {
    /// Whether the kind is one that the API server fills defaults into.
    is_defaulted: bool,
    field: Path<'a>,
    /// For each step, the name of the list element that it leads to.
    names: Vec<Option<&'a str>>,
    found: Vec<Difference<'a>>,
}

impl<'a> Walk<'a> {
    fn compare(&mut self, old_field: Field<'a>, new_field: Field<'a>) {
        let (old, new) = (old_field.value, new_field.value);
        if old.is_written_like(new) || !old.exists() && !new.exists() {
            return;
        }
        let is_mapping = |value: Value| {
            value.is_mapping() || value.is_null() && defaults::empty_is_absent(&self.field)
        };
        let is_list = |value: Value| value.is_sequence() || value.is_null();
        let is_alike = || match self.is_defaulted {
            true => defaults::are_stored_alike(&self.field, old_field, new_field),
            false => old.same_as(new),
        };
        if is_mapping(old) && is_mapping(new) && (old.is_mapping() || new.is_mapping()) {
            self.compare_mappings(old, new);
        } else if is_list(old) && is_list(new) && (old.is_sequence() || new.is_sequence()) {
            self.compare_lists(old, new);
        } else if !is_alike() {
            self.report(Alteration::of(!old.is_null(), !new.is_null()), old, new);
        }
    }

    fn compare_mappings(&mut self, old: Value<'a>, new: Value<'a>) {
        let mut pairs: BTreeMap<&str, (Value, Value)> = BTreeMap::new();
        for entry in old.entries() {
            pairs.entry(entry.key).or_default().0 = entry.value;
        }
        for entry in new.entries() {
            pairs.entry(entry.key).or_default().1 = entry.value;
        }
        for (key, (was, is)) in pairs {
            let (was, is) = (Field { value: was, parent: old }, Field { value: is, parent: new });
            self.enter(key.into(), None, was, is);
        }
    }

    fn compare_lists(&mut self, old: Value<'a>, new: Value<'a>) {
        if old.elements().map(name_of).eq(new.elements().map(name_of)) {
            for (index, (was, is)) in old.elements().zip(new.elements()).enumerate() {
                self.enter(index.into(), name_of(is), Field::alone(was), Field::alone(is));
            }
        } else if let Some((before, after)) = by_name(old).zip(by_name(new)) {
            self.compare_named((old, &before), (new, &after));
        } else {
            let has_elements = |list: Value| list.elements().next().is_some();
            self.report(Alteration::of(has_elements(old), has_elements(new)), old, new);
        }
    }

    /// Pairs elements by name. Their order counts too, as it does to the controllers.
    fn compare_named(
        &mut self,
        (old, before): (Value<'a>, &Elements<'a>),
        (new, after): (Value<'a>, &Elements<'a>),
    ) {
        let find = |elements: &Elements<'a>, element| elements.get(name_of(element)?).copied();
        for (index, was) in old.elements().enumerate() {
            if find(after, was).is_none() {
                self.enter(index.into(), name_of(was), Field::alone(was), Field::default());
            }
        }
        for (index, is) in new.elements().enumerate() {
            let was = find(before, is).unwrap_or_default();
            self.enter(index.into(), name_of(is), Field::alone(was), Field::alone(is));
        }
        let old_order = old.elements().filter_map(name_of).filter(|name| after.contains_key(name));
        let new_order = new.elements().filter_map(name_of).filter(|name| before.contains_key(name));
        if !old_order.eq(new_order) {
            self.report(Alteration::Reordered, old, new);
        }
    }

    fn enter(&mut self, step: Step<'a>, name: Option<&'a str>, old: Field<'a>, new: Field<'a>) {
        self.field.0.push(step);
        self.names.push(name);
        self.compare(old, new);
        self.field.0.pop();
        self.names.pop();
    }

    fn report(&mut self, change: Alteration, old: Value<'a>, new: Value<'a>) {
        let (field, label) = (self.field.clone(), self.label());
        self.found.push(Difference { field, label, change, old, new });
    }

    fn label(&self) -> String {
        let mut label = String::new();
        for (step, name) in self.field.iter().zip(&self.names) {
            let text = match name {
                Some(name) => format!("[{name}]"),
                None => Path(vec![step.clone()]).to_string(),
            };
            let dot = if label.is_empty() || text.starts_with('[') { "" } else { "." };
            _ = write!(label, "{dot}{text}");
        }
        label
    }
}

type Elements<'a> = HashMap<&'a str, Value<'a>>;

fn name_of(element: Value<'_>) -> Option<&str> {
    element.get("name").text()
}

/// `None` unless each element has a name of its own.
fn by_name(list: Value<'_>) -> Option<Elements<'_>> {
    let named = list.elements().map(|element| Some((name_of(element)?, element)));
    named.collect::<Option<Elements>>().filter(|named| named.len() == list.elements().count())
}

//! One place in an object, with what the old and the new manifest have there.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Deref;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::format::Type;
use super::schema::Schema;
use super::way::{Way, Ways};
use crate::decode::{Pattern, Segment};
use crate::yaml::{Path, Step, Value};

/// The place need not be in either manifest, since the server may fill it.
#[derive(Clone)]
pub(super) struct Field<'a>(Rc<Place<'a>>);

pub(super) struct Place<'a> {
    pub parent: Option<Field<'a>>,
    /// From the parent. An element has its new index, unless only the old list has it.
    pub step: Step<'a>,
    pub old: Value<'a>,
    pub new: Value<'a>,
    pub schema: &'static Schema,
    pub is_typed: bool,
    pub is_compared_as_text: bool,
    /// The ways in which everything around the field is merged into the live object, so that
    /// its live value stays if neither manifest names it.
    pub merged_in: Ways,
    /// An added element with the merge key of an earlier one, and no field that this lacks.
    /// Client-side apply merges the two, and nothing of it is left.
    pub is_twin: bool,
}

impl<'a> Deref for Field<'a> {
    type Target = Place<'a>;

    fn deref(&self) -> &Place<'a> {
        &self.0
    }
}

/// The elements of two lists, each with its counterpart if it has one.
pub(super) struct Elements<'a> {
    pub fields: Vec<Field<'a>>,
    pub pairing: Pairing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pairing {
    InOrder,
    Reordered,
    /// The lists differ, and nothing says which element became which.
    Unknown,
}

impl<'a> Field<'a> {
    pub fn root(schema: &'static Schema, old: Value<'a>, new: Value<'a>) -> Self {
        Self(Rc::new(Place {
            parent: None,
            step: Step::Index(0),
            old,
            new,
            schema,
            is_typed: schema.is_typed,
            is_compared_as_text: false,
            merged_in: Ways::APPLY,
            is_twin: false,
        }))
    }

    fn inner(&self, step: Step<'a>, old: Value<'a>, new: Value<'a>) -> Place<'a> {
        let schema = step.as_key().map_or(self.schema.element(), |key| self.schema.key(key));
        let clears_client_side =
            self.new.exists() && (self.new.is_null() || self.schema.retains_keys);
        let merged_in = match clears_client_side {
            _ if self.old.exists() && self.new.is_null() => Ways::NONE,
            true => self.merged_in - Ways::of(Way::ClientSide),
            false => self.merged_in,
        };
        Place {
            parent: Some(self.clone()),
            step,
            old,
            new,
            schema,
            is_typed: schema.is_typed || self.is_typed && schema.field_type != Some(Type::Raw),
            is_compared_as_text: self.is_compared_as_text || schema.is_compared_as_text,
            merged_in,
            is_twin: false,
        }
    }

    pub fn step(&self, step: Step<'a>) -> Self {
        let (old, new) = (self.old.step(&step), self.new.step(&step));
        match step {
            Step::Key(_) => Self(Rc::new(self.inner(step, old, new))),
            Step::Index(index) => self.element(index, old, new, false),
        }
    }

    fn element(&self, index: usize, old: Value<'a>, new: Value<'a>, is_twin: bool) -> Self {
        let mut place = Place { is_twin, ..self.inner(index.into(), old, new) };
        if self.merge_key_of(old).is_none_or(|key| Some(key) != self.merge_key_of(new)) {
            place.merged_in = Ways::NONE;
        }
        Self(Rc::new(place))
    }

    fn merge_key_of(&self, element: Value<'a>) -> Option<&'a str> {
        element.get(self.schema.merge_key?).text()
    }

    /// Whether the manifests say the same here, in a way that is quick to see.
    pub fn is_untouched(&self) -> bool {
        let is_same_scalar =
            || self.old.scalar().is_some() && self.old.scalar() == self.new.scalar();
        self.old.is_written_like(self.new) || is_same_scalar()
    }

    /// The keys that either manifest has.
    pub fn entries(&self) -> impl Iterator<Item = Self> {
        let mut pairs: BTreeMap<&str, (Value, Value)> = BTreeMap::new();
        for entry in self.old.entries() {
            pairs.entry(entry.key).or_default().0 = entry.value;
        }
        for entry in self.new.entries() {
            pairs.entry(entry.key).or_default().1 = entry.value;
        }
        pairs.into_iter().map(|(key, (old, new))| Self(Rc::new(self.inner(key.into(), old, new))))
    }

    pub fn elements(&self) -> Elements<'a> {
        let (old, new) = (Vec::from_iter(self.old.elements()), Vec::from_iter(self.new.elements()));
        let (old_names, new_names) = (old.iter().map(name_of), new.iter().map(name_of));
        if old_names.eq(new_names) {
            let pairs = old.into_iter().zip(new).enumerate();
            let fields = pairs.map(|(index, (old, new))| self.element(index, old, new, false));
            return Elements { fields: fields.collect(), pairing: Pairing::InOrder };
        }
        let ids =
            |id: &dyn Fn(&Value<'a>) -> Option<&'a str>| numbered(&old, id).zip(numbered(&new, id));
        let Some((old_ids, new_ids)) =
            ids(&name_of).or_else(|| ids(&|element| self.merge_key_of(*element)))
        else {
            let fields = self.pair(&old, &new, &vec![None; new.len()]);
            return Elements { fields, pairing: Pairing::Unknown };
        };
        let old_indexes: HashMap<_, _> = old_ids.into_iter().zip(0..).collect();
        let origins = Vec::from_iter(new_ids.iter().map(|id| old_indexes.get(id).copied()));
        let pairing = match origins.iter().flatten().is_sorted() {
            true => Pairing::InOrder,
            false => Pairing::Reordered,
        };
        Elements { fields: self.pair(&old, &new, &origins), pairing }
    }

    /// The removed elements, then the new list's. `origins` has the old index of each of those.
    fn pair(&self, old: &[Value<'a>], new: &[Value<'a>], origins: &[Option<usize>]) -> Vec<Self> {
        let kept: HashSet<usize> = origins.iter().flatten().copied().collect();
        let removed = old.iter().enumerate().filter(|(index, _)| !kept.contains(index));
        let mut fields = Vec::from_iter(
            removed.map(|(index, was)| self.element(index, *was, Value::default(), false)),
        );
        let mut kept_by_key = HashMap::<&str, HashSet<&str>>::default();
        let keys_of = |element: &Value<'a>| element.entries().into_iter().map(|entry| entry.key);
        for (index, (is, origin)) in new.iter().zip(origins).enumerate() {
            let was = origin.and_then(|origin| old.get(origin)).copied().unwrap_or_default();
            let key = self.merge_key_of(*is);
            let earlier = key.and_then(|key| kept_by_key.get(key)).filter(|_| !was.exists());
            let is_twin =
                earlier.is_some_and(|earlier| keys_of(is).all(|key| earlier.contains(key)));
            kept_by_key
                .extend(key.filter(|_| was.exists()).map(|key| (key, keys_of(is).collect())));
            fields.push(self.element(index, was, *is, is_twin));
        }
        fields
    }

    /// The fields that `pattern` leads to. `$key` in it stands for `key`.
    pub fn reach(&self, pattern: &'a Pattern, key: &Step<'a>) -> Vec<Self> {
        let follow = |fields: Vec<Self>, segment| {
            fields.iter().flat_map(|field| field.follow(segment, key)).collect()
        };
        pattern.paths().flat_map(|path| path.iter().fold(vec![self.clone()], follow)).collect()
    }

    fn follow(&self, segment: &'a Segment, key: &Step<'a>) -> Vec<Self> {
        match segment {
            Segment::Key(name) if name == "$key" => vec![self.step(key.clone())],
            Segment::Key(name) => vec![self.step(name.as_str().into())],
            Segment::Index(index) => vec![self.step((*index).into())],
            Segment::EveryElement => self.elements().fields,
            Segment::KeyLike(glob) => {
                let is_like =
                    |field: &Self| field.step.as_key().is_some_and(|key| glob.matches(key));
                self.entries().filter(is_like).collect()
            }
        }
    }

    /// The field and those around it, short of the root.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        let all = std::iter::successors(Some(self), |field| field.parent.as_ref());
        all.filter(|field| field.parent.is_some())
    }

    /// Its key, or for an element that of its list.
    pub fn nearest_key(&self) -> Cow<'a, str> {
        let key = self.lineage().find_map(|field| match &field.step {
            Step::Key(key) => Some(key.clone()),
            Step::Index(_) => None,
        });
        key.unwrap_or_default()
    }

    pub fn path(&self) -> Path<'a> {
        let mut steps = Vec::from_iter(self.lineage().map(|field| field.step.clone()));
        steps.reverse();
        Path(steps)
    }

    /// The path, with list elements going by their names.
    pub fn label(&self) -> String {
        let mut label = String::new();
        for field in Vec::from_iter(self.lineage()).into_iter().rev() {
            let text = match (&field.step, name_of(&field.new).or_else(|| name_of(&field.old))) {
                (Step::Index(_), Some(name)) => format!("[{name}]"),
                (step, _) => Path(vec![step.clone()]).to_string(),
            };
            let dot = if label.is_empty() || text.starts_with('[') { "" } else { "." };
            _ = write!(label, "{dot}{text}");
        }
        label
    }
}

fn name_of<'a>(element: &Value<'a>) -> Option<&'a str> {
    element.get("name").text().filter(|name| !name.is_empty())
}

/// Each element's id, with how often that has come up. `None` if one has no id.
fn numbered<'a>(
    elements: &[Value<'a>],
    id_of: &dyn Fn(&Value<'a>) -> Option<&'a str>,
) -> Option<Vec<(&'a str, usize)>> {
    let mut counts = HashMap::default();
    let number = |id| (id, *counts.entry(id).and_modify(|count| *count += 1).or_insert(0));
    elements
        .iter()
        .map(id_of)
        .collect::<Option<Vec<_>>>()
        .map(|ids| ids.into_iter().map(number).collect())
}

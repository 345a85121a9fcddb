//! Reads typed settings from YAML, with dotted assignments on top.
//!
//! The type being read decides what the input means. A scalar given for a string keeps its
//! spelling. A dotted key is cut at its next dot by a struct and taken whole by a map, so
//! `set.annotations.example.com/team` needs no quoting.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use crate::yaml::{self, Path, Scalar, Step, Value};

/// A dotted key and its value.
pub type Assignment<'a> = (&'a str, &'a str);

/// The name under which a [`super::Switch`] asks to be read.
pub(super) const SWITCH: &str = "Switch";

/// What is wrong with a setting, and where.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    message: String,
    path: Path<'static>,
    line: Option<usize>,
}

pub fn read<T: DeserializeOwned>(
    written: Value,
    assignments: &[Assignment],
) -> Result<T, ReadError> {
    T::deserialize(Setting { written, assigned: assignments.to_vec() })
}

/// Reads the first document of `text`.
pub fn read_text<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    let tree = yaml::parse(text).map_err(de::Error::custom)?;
    read(tree.filled_documents().next().unwrap_or_default(), &[])
}

impl ReadError {
    pub fn without_line(self) -> Self {
        Self { line: None, ..self }
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            _ if self.path.is_empty() => {}
            Some(line) => write!(f, "{} (line {line}): ", self.path)?,
            None => write!(f, "{}: ", self.path)?,
        }
        f.write_str(&self.message)
    }
}

impl de::Error for ReadError {
    fn custom<T: Display>(message: T) -> Self {
        Self { message: message.to_string(), path: Path::default(), line: None }
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("unknown field `{field}`; {}", suggestion(field, known)))
    }

    fn unknown_variant(value: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("unknown value `{value}`; {}", suggestion(value, known)))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("`{field}` is missing; add it"))
    }
}

fn suggestion(word: &str, known: &[&str]) -> String {
    let likeness = |name: &str| strsim::jaro(&word.to_lowercase(), &name.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|name| likeness(name) > 0.7) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of `{}`", known.join("`, `")),
    }
}

/// All that is said about one setting.
#[derive(Clone, Default)]
struct Setting<'a> {
    written: Value<'a>,
    /// What is left of each key, which is nothing where it names this setting. The last wins.
    assigned: Vec<Assignment<'a>>,
}

impl<'a> Setting<'a> {
    fn of(written: Value<'a>) -> Self {
        Self { written, assigned: Vec::new() }
    }

    /// The value assigned to this very setting.
    fn word(&self) -> Option<&'a str> {
        self.assigned.iter().rev().find(|(key, _)| key.is_empty()).map(|&(_, word)| word)
    }

    fn deeper(&self) -> impl Iterator<Item = Assignment<'a>> {
        self.assigned.iter().copied().filter(|(key, _)| !key.is_empty())
    }

    fn text(&self, expected: &str) -> Result<&'a str, ReadError> {
        if let Some((key, _)) = self.deeper().next() {
            return Err(de::Error::custom(format_args!("expected {expected}; take off `.{key}`")));
        }
        let written = self.written.scalar().map(|_| self.written.text().unwrap_or_default());
        self.word().or(written).ok_or_else(|| self.mismatch(expected))
    }

    fn as_bool(&self) -> Option<bool> {
        match self.word().map(Scalar::from_plain) {
            Some(Scalar::Bool(value)) => Some(value),
            Some(_) => None,
            None => self.written.as_bool(),
        }
    }

    fn mismatch(&self, expected: &str) -> ReadError {
        let found = if self.word().is_some() { "a single value" } else { self.written.shape() };
        de::Error::custom(format_args!("expected {expected} but found {found}"))
    }

    /// The entries of a struct, which `cuts` dotted keys, or of a map.
    fn members(
        &self,
        cuts: bool,
    ) -> Result<impl Iterator<Item = (&'a str, Member<'a>)> + use<'a>, ReadError> {
        if self.word().is_some() || !self.written.is_mapping() && !self.written.is_null() {
            return Err(self.mismatch("a mapping"));
        }
        let written = self.written.entries().into_iter();
        let mut members: BTreeMap<_, _> =
            written.map(|entry| (entry.key, Self::of(entry.value))).collect();
        for (key, word) in self.deeper() {
            let (name, rest) = key.split_once('.').filter(|_| cuts).unwrap_or((key, ""));
            members.entry(name).or_default().assigned.push((rest, word));
        }
        Ok(members.into_iter().map(|(name, setting)| (name, Member(name.into(), setting))))
    }

    /// A list's elements. `list=a,b` replaces them, `list.0.x=` edits one, and `list.x=` adds one.
    fn elements(&self) -> Result<impl Iterator<Item = Member<'a>> + use<'a>, ReadError> {
        let one = |word| Self { assigned: vec![("", word)], ..Self::default() };
        let mut elements: Vec<Self> = match self.word() {
            // A document, or a path with alternatives, has commas of its own.
            Some(whole) if whole.contains(['\n', '{']) => vec![one(whole)],
            Some(words) => {
                words.split(',').map(str::trim).filter(|word| !word.is_empty()).map(one).collect()
            }
            None if self.written.is_sequence() || self.written.is_null() => {
                self.written.elements().map(Self::of).collect()
            }
            None => return Err(self.mismatch("a list")),
        };
        let mut numbered: BTreeMap<Option<usize>, Vec<Assignment>> = BTreeMap::new();
        for (key, word) in self.deeper() {
            let (first, rest) = key.split_once('.').unwrap_or((key, ""));
            let index = first.parse().ok();
            numbered
                .entry(index)
                .or_default()
                .push((if index.is_some() { rest } else { key }, word));
        }
        for (index, assigned) in numbered {
            match index.and_then(|index| elements.get_mut(index)) {
                Some(element) => element.assigned.extend(assigned),
                None => elements.push(Self { assigned, ..Self::default() }),
            }
        }
        Ok(elements.into_iter().enumerate().map(|(index, element)| Member(index.into(), element)))
    }
}

impl<'de> de::Deserializer<'de> for Setting<'_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.word().map(Scalar::Str).or(self.written.scalar()) {
            _ if self.deeper().next().is_some() || self.written.is_mapping() => {
                self.deserialize_struct("", &[], visitor)
            }
            None if self.written.is_sequence() => self.deserialize_seq(visitor),
            Some(Scalar::Str(text)) => visitor.visit_str(text),
            Some(Scalar::Bool(value)) => visitor.visit_bool(value),
            Some(Scalar::Int(value)) => match i64::try_from(value) {
                Ok(value) => visitor.visit_i64(value),
                Err(_) => visitor.visit_f64(value as f64),
            },
            Some(Scalar::Float(value)) => visitor.visit_f64(value),
            Some(Scalar::Null) | None => visitor.visit_unit(),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        self.text("true or false")?;
        visitor.visit_bool(self.as_bool().ok_or_else(|| self.mismatch("true or false"))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_str(self.text("a string")?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        if self.assigned.is_empty() && self.written.is_null() {
            return visitor.visit_none();
        }
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        mut self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        if name == SWITCH {
            let is_turned_on_again = self.assigned.last().is_some_and(|(key, _)| !key.is_empty());
            let state = self.as_bool();
            if state == Some(false) && !is_turned_on_again {
                return visitor.visit_none();
            }
            if state.is_some() || self.word() == Some("") {
                self.assigned.retain(|(key, _)| !key.is_empty());
            }
            if self.written.as_bool().is_some() {
                self.written = Value::default();
            }
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor
            .visit_seq(Members { rest: self.elements()?.map(|element| ("", element)), value: None })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_map(Members { rest: self.members(false)?, value: None })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_map(Members { rest: self.members(true)?, value: None })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        if self.written.is_mapping() {
            let variant = Members { rest: self.members(true)?, value: None };
            return visitor.visit_enum(MapAccessDeserializer::new(variant));
        }
        visitor.visit_enum(self.text("a string")?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct tuple
        tuple_struct identifier ignored_any
    }
}

/// A setting and its place in its parent, which errors gather on their way up.
struct Member<'a>(Step<'a>, Setting<'a>);

impl Member<'_> {
    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, ReadError> {
        let Self(step, setting) = self;
        let written = setting.assigned.is_empty().then_some(setting.written);
        seed.deserialize(setting).map_err(|mut error| {
            if error.path.is_empty() {
                error.line = written.and_then(Value::line);
            }
            error.path.0.insert(0, step.into_owned());
            error
        })
    }
}

struct Members<'a, I> {
    rest: I,
    value: Option<Member<'a>>,
}

impl<'de, 'a, I: Iterator<Item = (&'a str, Member<'a>)>> de::SeqAccess<'de> for Members<'a, I> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ReadError> {
        self.rest.next().map(|(_, element)| element.read(seed)).transpose()
    }
}

impl<'de, 'a, I: Iterator<Item = (&'a str, Member<'a>)>> de::MapAccess<'de> for Members<'a, I> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ReadError> {
        let Some((name, member)) = self.rest.next() else { return Ok(None) };
        self.value = Some(member);
        seed.deserialize(StrDeserializer::new(name)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, ReadError> {
        self.value
            .take()
            .ok_or_else(|| de::Error::custom("a value was read before its key"))?
            .read(seed)
    }
}

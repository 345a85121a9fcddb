//! Whether a transformer runs.

use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::de::{Deserialize, Deserializer, Error, Visitor};

/// A transformer's settings. Naming it is enough, with no value or with `true`.
#[derive(Debug, Default)]
pub enum Switch<T> {
    #[default]
    Unnamed,
    Off,
    On(T),
}

impl<T> Switch<T> {
    pub fn settings(&self) -> Option<&T> {
        match self {
            Self::On(settings) => Some(settings),
            Self::Unnamed | Self::Off => None,
        }
    }

    pub fn is_unnamed(&self) -> bool {
        matches!(self, Self::Unnamed)
    }

    /// Turns on what the config does not name.
    pub fn turn_on_by_default(&mut self)
    where
        T: Default,
    {
        if self.is_unnamed() {
            *self = Self::On(T::default());
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Switch<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(super::reader::SWITCH, SwitchVisitor(PhantomData))
    }
}

struct SwitchVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for SwitchVisitor<T> {
    type Value = Switch<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a transformer's settings")
    }

    fn visit_none<E: Error>(self) -> Result<Switch<T>, E> {
        Ok(Switch::Off)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        settings: D,
    ) -> Result<Switch<T>, D::Error> {
        T::deserialize(settings).map(Switch::On)
    }
}

impl<T: JsonSchema> JsonSchema for Switch<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        T::json_schema(generator)
    }
}

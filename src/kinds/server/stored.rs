//! What the server holds at a field before and after the apply.
//!
//! Nothing is copied. Each value is worked out when asked for, in the server's own order: the new
//! manifest is merged into the live object, the result is decoded, and defaults fill the gaps.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::check::{Check, Keyed, Moment, Operand};
use super::field::Field;
use super::format::Type;
use super::quantity::Quantity;
use super::value::Stored;
use super::way::Way;
use crate::yaml::{Scalar, Step, Value};

/// The object after its old manifest or its new one was applied in some way.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Before(Way),
    After(Way),
}

impl Stage {
    pub fn way(self) -> Way {
        let (Self::Before(way) | Self::After(way)) = self;
        way
    }
}

/// What a field gets if it is left out.
enum Fallback<'a> {
    Value(Stored<'a>),
    /// It counts as no list, whether it is left out or spelled out.
    List(&'static Json),
}

impl From<&'static Json> for Fallback<'_> {
    fn from(default: &'static Json) -> Self {
        Self::Value(match default {
            Json::Array(_) => return Self::List(default),
            Json::Null => Stored::Nothing,
            Json::Object(_) => Stored::Mapping,
            Json::Bool(value) => Stored::Scalar(Scalar::Bool(*value)),
            Json::Number(number) => {
                Stored::Scalar(number.as_i128().map_or(Scalar::Null, Scalar::Int))
            }
            Json::String(text) => Stored::Scalar(Scalar::Str(text)),
        })
    }
}

impl<'a> Field<'a> {
    pub fn stored(&self, stage: Stage) -> Stored<'a> {
        if let Some(Fallback::Value(value)) = self.derive(stage, true) {
            return value;
        }
        let has_parent =
            || self.parent.as_ref().is_some_and(|parent| parent.stored(stage) == Stored::Mapping);
        let is_spelled = |list: &Json| {
            serde_json::to_value(self.written(stage)).is_ok_and(|value| value == *list)
        };
        let sent = self.sent(stage);
        let fallback = matches!(sent, Stored::Nothing | Stored::List).then(|| self.fallback(stage));
        match (sent, fallback.flatten()) {
            (Stored::Nothing, Some(Fallback::Value(value))) if has_parent() => value,
            (Stored::List, Some(Fallback::List(list))) if is_spelled(list) => Stored::Nothing,
            _ => sent,
        }
    }

    /// The value before defaults are filled in.
    fn sent(&self, stage: Stage) -> Stored<'a> {
        match stage {
            Stage::After(Way::ClientSide) if self.is_twin => Stored::Nothing,
            Stage::After(way) if self.keeps_live_value(way) => self.stored(Stage::Before(way)),
            _ => self.decoded(stage),
        }
    }

    fn keeps_live_value(&self, way: Way) -> bool {
        // To server-side apply, null takes nothing out of a mapping that defaults have filled.
        let is_filled = || {
            self.schema.keys().any(|key| self.step(key.into()).stored(Stage::Before(way)).exists())
        };
        let is_unnamed =
            || !self.new.exists() || way == Way::ServerSide && self.new.is_null() && is_filled();
        self.merged_in.contains(way) && !self.old.exists() && is_unnamed()
    }

    fn written(&self, stage: Stage) -> Value<'a> {
        match stage {
            Stage::Before(_) => self.old,
            Stage::After(_) => self.new,
        }
    }

    /// What the server reads in the manifest alone.
    fn decoded(&self, stage: Stage) -> Stored<'a> {
        let (written, way) = (self.written(stage), stage.way());
        let field_type = self.schema.field_type;
        let is_element = matches!(self.step, Step::Index(_));
        let is_in_map = matches!(self.parent_type(), Some(Type::Map | Type::Resources));
        match written.scalar() {
            _ if !written.exists() || field_type == Some(Type::Dropped) => Stored::Nothing,
            None if written.is_mapping() => Stored::Mapping,
            None if self.is_typed && written.elements().next().is_none() => Stored::Nothing,
            None => Stored::List,
            // To client-side apply, null means that the key is to be removed.
            Some(Scalar::Null) if way == Way::ClientSide && !is_element => Stored::Nothing,
            Some(scalar) if !self.is_typed => Stored::Scalar(scalar),
            Some(Scalar::Null | Scalar::Str("")) if is_in_map || is_element => {
                Stored::Scalar(Scalar::Str(""))
            }
            Some(Scalar::Null) => Stored::Nothing,
            Some(Scalar::Str("")) if field_type != Some(Type::Pointer) => Stored::Nothing,
            Some(Scalar::Int(0) | Scalar::Bool(false)) if field_type == Some(Type::Plain) => {
                Stored::Nothing
            }
            Some(scalar) => Stored::Scalar(scalar),
        }
    }

    fn parent_type(&self) -> Option<Type> {
        self.parent.as_ref()?.schema.field_type
    }

    fn fallback(&self, stage: Stage) -> Option<Fallback<'a>> {
        let is_always_there =
            matches!(self.schema.field_type, Some(Type::Struct | Type::Map | Type::Resources));
        (self.derive(stage, false))
            .or_else(|| self.schema.default.map(Fallback::from))
            .or(is_always_there.then_some(Fallback::Value(Stored::Mapping)))
    }

    fn derive(&self, stage: Stage, overrides: bool) -> Option<Fallback<'a>> {
        let candidates =
            self.schema.derived.iter().filter(|derived| derived.overrides == overrides);
        let mut applying =
            candidates.filter(|derived| self.passes(&derived.when, &derived.unless, stage));
        applying.find_map(|derived| match &derived.from {
            Some(other) => {
                self.values_of(other, stage).first().map(|(_, value)| Fallback::Value(*value))
            }
            None => derived.value.as_ref().map(Fallback::from),
        })
    }

    /// Whether all of `when` hold here, and none of `unless`.
    pub fn passes(&self, when: &'static [Check], unless: &'static [Check], stage: Stage) -> bool {
        let holds = |check: &'static Check| check.holds(|operand| self.values_of(operand, stage));
        when.iter().all(holds) && !unless.iter().any(holds)
    }

    fn values_of(&self, operand: &'static Operand, stage: Stage) -> Vec<Keyed<'a>> {
        let (moment, levels_up, path) = match operand {
            Operand::Fields { moment, levels_up, path } => (*moment, *levels_up, path),
            Operand::Values(text) => {
                let value = |text| (Cow::default(), Stored::Scalar(Scalar::from_plain(text)));
                return text.split('|').map(value).collect();
            }
        };
        let read = |field: &Self| match (moment, stage) {
            (Moment::Live, Stage::Before(_) | Stage::After(Way::Anew)) => Stored::Nothing,
            (Moment::Old | Moment::Live, _) => field.stored(Stage::Before(stage.way())),
            (Moment::New, _) => field.stored(stage),
            (Moment::Sent, _) => field.sent(stage),
            (Moment::Written, _) => field.decoded(stage),
        };
        let start = (0..levels_up).try_fold(self, |field, _| field.parent.as_ref());
        let fields = start.map(|start| start.reach(path, &self.step)).unwrap_or_default();
        let values = fields.iter().map(|field| (field.nearest_key(), read(field)));
        values.filter(|(_, value)| value.exists()).collect()
    }

    /// Whether two values of this field are the same to the server and the controllers.
    pub fn are_alike(&self, before: Stored, after: Stored) -> bool {
        let quantity = |value: Stored| match (self.schema.field_type, self.parent_type()) {
            (Some(Type::Quantity), _) => value.quantity(),
            (_, Some(Type::Resources)) => value.quantity().map(Quantity::in_thousandths),
            _ => None,
        };
        match (quantity(before).zip(quantity(after)), before, after) {
            (Some((before, after)), ..) if self.is_compared_as_text => before == after,
            (Some((before, after)), ..) => before.billionths == after.billionths,
            // JSON does not tell 1 from 1.0.
            (
                _,
                Stored::Scalar(a @ (Scalar::Int(_) | Scalar::Float(_))),
                Stored::Scalar(b @ (Scalar::Int(_) | Scalar::Float(_))),
            ) => a.to_text() == b.to_text(),
            _ => before == after,
        }
    }
}

//! Any YAML value as fields that depend on its data alone.

use super::Fields;
use crate::yaml::{Scalar, Value};

/// Adds `value` to `fields`. A null in a mapping counts as absent, as it does for Kubernetes.
pub fn canonical(value: Value, fields: &mut Fields) {
    canonical_where(value, fields, &|_| true);
}

/// Like [`canonical`], with only those values of mappings that `count`.
pub(super) fn canonical_where(value: Value, fields: &mut Fields, count: &dyn Fn(Value) -> bool) {
    canonical_with(value, fields, &|key, value, fields| {
        if !value.is_null() && count(value) {
            canonical_where(value, fields.push("k").push(key), count);
        }
    });
}

/// Like [`canonical`], with `add_entry` in charge of each entry of a mapping.
pub fn canonical_with(
    value: Value,
    fields: &mut Fields,
    add_entry: &impl Fn(&str, Value, &mut Fields),
) {
    match value.scalar() {
        Some(Scalar::Str(text)) => _ = fields.push("s").push(text),
        Some(Scalar::Null) => _ = fields.push("null"),
        // `1.0` is written `1`: JSON has one kind of number.
        Some(other) => _ = fields.push("v").push(&*other.to_text()),
        None if value.is_sequence() => {
            fields.push("[");
            value.elements().for_each(|element| canonical_with(element, fields, add_entry));
            fields.push("]");
        }
        None => {
            fields.push("{");
            value.entries().iter().for_each(|entry| add_entry(entry.key, entry.value, fields));
            fields.push("}");
        }
    }
}

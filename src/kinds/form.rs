//! Names that are part of a longer value, such as `configmap://NAMESPACE/NAME`.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

/// Text with the placeholders `{name}`, and perhaps `{namespace}` and `{key}`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Form {
    start: String,
    /// Each with the text that follows it.
    placeholders: Vec<(Placeholder, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Placeholder {
    Name,
    Namespace,
    Key,
}

/// What stands in a value for each placeholder.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Filling<'a> {
    pub name: Range<usize>,
    pub namespace: Option<&'a str>,
    pub key: Option<&'a str>,
}

impl TryFrom<String> for Form {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        let placeholders = pieces.map(|piece| {
            let (name, after) = piece.split_once('}')?;
            let placeholder = match name {
                "name" => Placeholder::Name,
                "namespace" => Placeholder::Namespace,
                "key" => Placeholder::Key,
                _ => return None,
            };
            Some((placeholder, after.to_owned()))
        });
        placeholders
            .collect::<Option<Vec<_>>>()
            .filter(|all| all.iter().any(|(it, _)| *it == Placeholder::Name) && !text.contains("}{"))
            .map(|placeholders| Self { start, placeholders })
            .ok_or_else(|| {
                format!("{text:?} is not a form; write it like `secret://{{namespace}}/{{name}}:{{key}}`")
            })
    }
}

impl Form {
    /// `None` if `text` does not have this form.
    pub fn read<'a>(&self, text: &'a str) -> Option<Filling<'a>> {
        let (mut rest, mut filling) = (text.strip_prefix(&self.start)?, Filling::default());
        for (placeholder, after) in &self.placeholders {
            let start = text.len() - rest.len();
            let value;
            (value, rest) = if after.is_empty() { (rest, "") } else { rest.split_once(after)? };
            match placeholder {
                Placeholder::Name => filling.name = start..start + value.len(),
                Placeholder::Namespace => filling.namespace = Some(value),
                Placeholder::Key => filling.key = Some(value),
            }
        }
        rest.is_empty().then_some(filling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_fills_a_form_or_is_no_reference() {
        let form = Form::try_from("x://{namespace}/{name}:{key}".to_owned()).unwrap();
        let filling = Filling { name: 9..11, namespace: Some("shop"), key: Some("a.b") };
        assert_eq!(form.read("x://shop/db:a.b"), Some(filling));
        assert_eq!([form.read("y://shop/db:a"), form.read("x://shop/db")], [None, None]);
    }

    #[test]
    fn malformed_forms_are_refused() {
        for text in ["", "{key}", "{name", "{nam}", "{name}{key}"] {
            assert!(Form::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}

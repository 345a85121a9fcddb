//! The steps in an image's past, as kbld records them in locks and in its annotation.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::krm::Image;
use crate::krm::url::without_credentials;

type Fields = Map<String, Value>;

/// One step, reduced to what kbld would write of it: `{type: {field: value}}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(from = "Fields")]
pub struct ImageOrigin(Fields);

impl ImageOrigin {
    /// Says that a lock led to `url`.
    pub fn preresolved(url: &str) -> Self {
        Self(Fields::from_iter([("preresolved".to_owned(), json!({"url": url}))]))
    }

    /// Says that the image was known as `repository:tag`.
    pub fn resolved(tagged: &str) -> Self {
        let tag = Image::parse(tagged).and_then(|image| image.tag);
        Self(Fields::from_iter([("resolved".to_owned(), json!({"tag": tag, "url": tagged}))]))
    }

    fn field(&self, origin_type: &str, name: &str) -> Option<&Value> {
        self.0.get(origin_type)?.get(name)
    }

    fn url(&self, origin_type: &str) -> Option<Image<'_>> {
        Image::parse(self.field(origin_type, "url")?.as_str()?)
    }

    /// The `repository:tag` that was looked up in a registry.
    fn resolved_tag(&self) -> Option<String> {
        let url = self.url("resolved")?;
        // The url keeps the tag's spelling, which the field may have lost.
        let tag = url.tag.or(self.field("resolved", "tag").and_then(Value::as_str))?;
        Some(format!("{}:{tag}", url.repository))
    }

    /// The bare tags that a build was pushed with.
    fn pushed_tags(&self) -> impl Iterator<Item = &str> {
        let tags = self.field("tagged", "tags").and_then(Value::as_array);
        tags.into_iter().flatten().filter_map(Value::as_str)
    }
}

/// Each `repository:tag` that `origins` tie to the image that is now at `url`.
pub fn tags_in(origins: &[ImageOrigin], url: &str) -> Vec<String> {
    // A relocation copies no tags, so pushed ones belong to the image's first known place.
    let first_place = origins.iter().find_map(|origin| origin.url("preresolved"));
    let pushed_to = first_place.or_else(|| Image::parse(url));
    let mut tags = Vec::new();
    for origin in origins {
        tags.extend(origin.resolved_tag());
        if let Some(Image { repository, .. }) = pushed_to {
            tags.extend(origin.pushed_tags().map(|tag| format!("{repository}:{tag}")));
        }
    }
    tags
}

impl From<Fields> for ImageOrigin {
    fn from(written: Fields) -> Self {
        // Up to kbld 0.30 an origin was flat and capitalised, with `Type` among its fields.
        if let Some(old_type) = written.get("Type").and_then(Value::as_str) {
            return Self(reduce(old_type, &written).into_iter().collect());
        }
        let types = written.iter().filter_map(|(key, fields)| reduce(key, fields.as_object()?));
        Self(types.collect())
    }
}

/// What kbld keeps of one type of origin. It drops the types and fields that it does not know.
fn reduce(origin_type: &str, written: &Fields) -> Option<(String, Value)> {
    let mut kept = Fields::new();
    for (name, default) in fields_of(origin_type)? {
        let given = written.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        let value = match given.map(|(_, value)| value).filter(|value| !is_empty(value)) {
            Some(value) if name == "dirty" => Some(value.clone()),
            Some(Value::String(url)) if name == "remoteURL" => {
                Some(without_credentials(url).into())
            }
            Some(value) => Some(as_text(value)),
            None => default,
        };
        kept.extend(value.map(|value| (name.to_owned(), value)));
    }
    Some((origin_type.to_owned(), kept.into()))
}

/// The fields of each type of origin, with a default for those that kbld always writes.
fn fields_of(origin_type: &str) -> Option<Vec<(&'static str, Option<Value>)>> {
    let optional = |name| (name, None);
    let text = |name| (name, Some(json!("")));
    Some(match origin_type {
        "resolved" => vec![optional("tag"), text("url")],
        "preresolved" => vec![text("url")],
        "platformSelected" => ["architecture", "index", "os", "variant"].map(optional).into(),
        "local" => vec![text("path")],
        "git" => {
            vec![("dirty", Some(json!(false))), text("remoteURL"), text("sha"), optional("tags")]
        }
        "tagged" => vec![("tags", Some(Value::Null))],
        _ => return None,
    })
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || *value == "" || value.as_array().is_some_and(Vec::is_empty)
}

/// kbld makes a string of an unquoted number, after it has read it as one: `1.10` is `"1.1"`.
fn as_text(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::Bool(value) => value.to_string().into(),
        Value::Array(values) => values.iter().map(as_text).collect(),
        other => other.clone(),
    }
}

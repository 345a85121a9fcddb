//! Label selectors, in the object form of the API and the string form of kubectl and kustomize.

use std::collections::BTreeMap;
use std::str::FromStr;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelectorRequirement;
use kube_core::{Expression, ParseExpressionError, SelectorExt};
use schemars::JsonSchema;
use serde::Deserialize;

use super::names;
use crate::yaml::{Entry, Value};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
#[schemars(with = "Written")]
pub struct LabelSelector(kube_core::Selector);

/// A Kubernetes label selector. All of its conditions must hold.
// The API's own type would ignore a misspelt field, and so select everything.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Written {
    #[serde(default)]
    match_labels: BTreeMap<String, String>,
    #[serde(default)]
    match_expressions: Vec<Requirement>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Requirement {
    key: String,
    #[schemars(extend("enum" = ["In", "NotIn", "Exists", "DoesNotExist"]))]
    operator: String,
    values: Option<Vec<String>>,
}

impl LabelSelector {
    pub fn matches(&self, labels: Value) -> bool {
        let label = |entry: Entry| Some((entry.key.into(), entry.value.stored_text()?.into()));
        self.0.matches(&labels.entries().into_iter().filter_map(label).collect())
    }
}

impl TryFrom<Written> for LabelSelector {
    type Error = ParseExpressionError;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let labels =
            written.match_labels.into_iter().map(|(key, value)| Ok(Expression::Equal(key, value)));
        let expressions =
            written.match_expressions.into_iter().map(|Requirement { key, operator, values }| {
                let values = values.filter(|values| !values.is_empty());
                LabelSelectorRequirement { key, operator, values }.try_into()
            });
        labels.chain(expressions).collect::<Result<_, _>>().map(Self)
    }
}

impl FromStr for LabelSelector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut in_set = false;
        let terms = text.split(|character| {
            in_set = character == '(' || in_set && character != ')';
            character == ',' && !in_set
        });
        let read = |term: &str| {
            expression(term).ok_or_else(|| {
                format!(
                    "{term:?} is no label selector; use `a=b`, `a!=b`, `a in (b,c)`, `a` or `!a`"
                )
            })
        };
        terms
            .map(str::trim)
            .filter(|term| !term.is_empty())
            .map(read)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

fn expression(term: &str) -> Option<Expression> {
    let key =
        |text: &str| names::check_annotation_key(text.trim()).ok().map(|()| text.trim().into());
    let value = |text: &str| {
        Some(text.trim().to_owned()).filter(|it| it.is_empty() || names::is_label_value(it))
    };
    Some(if let Some((head, set)) = term.split_once('(') {
        let values = set.strip_suffix(')')?.split(',').map(value).collect::<Option<_>>()?;
        match head.trim_end().rsplit_once(' ')? {
            (name, "in") => Expression::In(key(name)?, values),
            (name, "notin") => Expression::NotIn(key(name)?, values),
            _ => return None,
        }
    } else if let Some((name, text)) = term.split_once("!=") {
        Expression::NotEqual(key(name)?, value(text)?)
    } else if let Some((name, text)) = term.split_once("==").or(term.split_once('=')) {
        Expression::Equal(key(name)?, value(text)?)
    } else if let Some(name) = term.strip_prefix('!') {
        Expression::DoesNotExist(key(name)?)
    } else {
        Expression::Exists(key(term)?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_string_form_selects_as_kubectl_does() {
        let tree = crate::yaml::parse("{app: web, tier: front}").unwrap();
        let labels = tree.documents().elements().next().unwrap();
        let selects = |text: &str| text.parse::<LabelSelector>().unwrap().matches(labels);
        for text in
            ["", "app=web", "app == web, tier", "tier in (back, front),!x", "x!=1", "x notin (1)"]
        {
            assert!(selects(text), "{text}");
        }
        for text in ["app=db", "app!=web", "x", "!app", "app=web,tier notin (back,front)"] {
            assert!(!selects(text), "{text}");
        }
        for text in ["app: web", "app in web", "app=(web", "a=b=c"] {
            assert!(text.parse::<LabelSelector>().is_err(), "{text}");
        }
    }
}

//! kbld's way of finding images: any string under a key called `image`, and its `searchRules`.

use serde::Deserialize;

use crate::krm::{Image, keys};
use crate::tools::kapp::CarvelPath;
use crate::yaml::{self, Patch, Path, Step, Value};

/// Is given each image, with its field unless it is in embedded text, and may replace it.
type Replace<'r, 'a> = &'r mut dyn FnMut(Option<&Path<'a>>, &str) -> Option<String>;

/// The user's rules. The first that matches a value decides; the default comes last.
#[derive(Default)]
pub struct Search {
    keys: Vec<String>,
    rules: Vec<SearchRule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchRule {
    key_matcher: Option<KeyMatcher>,
    value_matcher: Option<ValueMatcher>,
    update_strategy: Option<UpdateStrategy>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum KeyMatcher {
    Name(String),
    Path(CarvelPath),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum ValueMatcher {
    Image(String),
    ImageRepo(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum UpdateStrategy {
    EntireValue {},
    None {},
    Json { search_rules: Vec<SearchRule> },
    Yaml { search_rules: Vec<SearchRule> },
}

const ENTIRE_VALUE: &UpdateStrategy = &UpdateStrategy::EntireValue {};

impl Search {
    pub fn add(&mut self, keys: Vec<String>, rules: Vec<SearchRule>) -> Result<(), String> {
        if let Some(index) =
            rules.iter().position(|rule| rule.key_matcher.is_none() && rule.value_matcher.is_none())
        {
            return Err(format!(
                "searchRules[{index}]: it matches everything; give a `keyMatcher` or a `valueMatcher`"
            ));
        }
        self.keys.extend(keys);
        self.rules.extend(rules);
        Ok(())
    }

    /// Each field of an object that changes, with its new text. `is_known` tells further fields
    /// that hold images.
    pub fn rewrite<'a>(
        &self,
        root: Value<'a>,
        is_known: &dyn Fn(&Path<'a>) -> bool,
        replace: Replace<'_, 'a>,
    ) -> Vec<(Path<'a>, String)> {
        let mut changes = Vec::new();
        root.walk(&mut |path, value| {
            let Some(text) = value.as_str() else { return };
            let by_default =
                || (last_key(path) == "image" || is_known(path)).then_some(ENTIRE_VALUE);
            let new = match self.strategy(path, text).or_else(by_default) {
                Some(UpdateStrategy::EntireValue {}) => replace(Some(path), text),
                Some(other) => other.rewrite(text, &mut |image| replace(None, image)),
                None => None,
            };
            changes.extend(new.map(|new| (path.clone(), new)));
        });
        changes
    }

    /// What the user's rules say of one string.
    fn strategy(&self, path: &Path, text: &str) -> Option<&UpdateStrategy> {
        let key = last_key(path);
        if key.starts_with(keys::IMAGE_PREFIX) {
            // A `valueMatcher` would take the tags of an earlier run for images.
            Some(&UpdateStrategy::None {})
        } else if self.keys.iter().any(|wanted| wanted == key) {
            Some(ENTIRE_VALUE)
        } else {
            first_match(&self.rules, path, text)
        }
    }
}

/// Empty for an element of a list.
fn last_key<'p>(path: &'p Path) -> &'p str {
    path.last().and_then(Step::as_key).unwrap_or_default()
}

fn first_match<'r>(rules: &'r [SearchRule], path: &Path, text: &str) -> Option<&'r UpdateStrategy> {
    let rule = rules.iter().find(|rule| rule.matches(path, text))?;
    Some(rule.update_strategy.as_ref().unwrap_or(ENTIRE_VALUE))
}

impl SearchRule {
    fn matches(&self, path: &Path, text: &str) -> bool {
        let key_matches = self.key_matcher.as_ref().is_none_or(|matcher| match matcher {
            KeyMatcher::Name(name) => last_key(path) == name,
            KeyMatcher::Path(CarvelPath(wanted)) => wanted.matches(path),
        });
        key_matches
            && self.value_matcher.as_ref().is_none_or(|matcher| match matcher {
                ValueMatcher::Image(image) => text == image,
                ValueMatcher::ImageRepo(repository) => {
                    Image::parse(text).is_some_and(|image| image.repository == repository)
                }
            })
    }
}

impl UpdateStrategy {
    /// The new text for a matched string. Embedded text keeps its layout.
    fn rewrite(
        &self,
        text: &str,
        replace: &mut dyn FnMut(&str) -> Option<String>,
    ) -> Option<String> {
        let rules = match self {
            Self::None {} => return None,
            Self::EntireValue {} => return replace(text),
            Self::Json { search_rules } | Self::Yaml { search_rules } => search_rules,
        };
        let tree = yaml::parse(text).ok()?;
        let mut edits = Vec::new();
        for (index, document) in tree.documents().elements().enumerate() {
            document.walk(&mut |path, value| {
                let new = value
                    .as_str()
                    .and_then(|text| first_match(rules, path, text)?.rewrite(text, replace));
                if let Some(new) = new {
                    let steps = [index.into()].into_iter().chain(path.iter().cloned());
                    edits.push((Path(steps.collect()).into_owned(), new.as_str().into()));
                }
            });
        }
        let patch = Patch::of(edits);
        let edited = (!patch.is_empty()).then(|| yaml::splice(&tree, &patch).to_string())?;
        // As kbld does, so that changing from one tool to the other changes no ConfigMap.
        let needs_marker = !edited.starts_with(['{', '[', '%', '#']) && !edited.starts_with("---");
        Some(if needs_marker { format!("---\n{edited}") } else { edited })
    }
}

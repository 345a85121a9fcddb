//! The `templateRules` of kapp's Config, which teach us references as they teach kapp.

use serde::Deserialize;

use super::reference::stated_namespace;
use super::reference_rule::ReferenceRule;
use super::{Authority, Reference, SourceKind};
use crate::decode::{self, Pattern, Segment, Trail};
use crate::krm::{Code, Diagnostic, Identity, Object, keys};
use crate::tools::kapp::{self, CarvelPath, Matchers};
use crate::yaml::Path;

/// One place where the sources that `sources` matches are named.
pub struct TemplateRule {
    sources: Matchers,
    consumers: Matchers,
    field: ReferenceRule,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Config {
    #[serde(default)]
    template_rules: Vec<WrittenRule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenRule {
    #[serde(default)]
    resource_matchers: Matchers,
    #[serde(default)]
    affected_resources: AffectedResources,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AffectedResources {
    object_references: Vec<ObjectReference>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ObjectReference {
    #[serde(default)]
    resource_matchers: Matchers,
    path: CarvelPath,
    name_key: Option<String>,
}

impl TemplateRule {
    /// The rules in `object`, if it is a Config or the labelled ConfigMap of one.
    pub fn of(object: &Object) -> Result<Vec<Self>, Diagnostic> {
        let text = kapp::config_text(object);
        let has_config = text.is_some() || object.is("kapp.k14s.io", "Config");
        // Our own rules come from the table, and would outlive the entries that they came from.
        if !has_config
            || object.annotations().get(keys::IGNORE).is_true()
            || kapp::is_generated(object)
        {
            return Ok(Vec::new());
        }
        let (config, field) = match text {
            Some(text) => (decode::read_text(text), Path::of(&["data", kapp::CONFIG_KEY])),
            None => (decode::read::<Config>(object.root(), &[]), Path::default()),
        };
        let config = config.map_err(|error| {
            Diagnostic::from_error(
                Code::InvalidKappConfig,
                format_args!("invalid kapp Config: {error}"),
            )
            .about(object, &field)
        })?;
        let mut rules = Vec::new();
        for WrittenRule { resource_matchers: sources, affected_resources } in config.template_rules
        {
            for reference in affected_resources.object_references {
                rules.push(Self::new(sources.clone(), reference));
            }
        }
        Ok(rules)
    }

    fn new(sources: Matchers, reference: ObjectReference) -> Self {
        let mut path: Vec<Segment> = reference.path.0.paths().flatten().cloned().collect();
        let name_key = reference.name_key.filter(|key| !key.is_empty());
        path.push(Segment::Key(name_key.unwrap_or_else(|| "name".to_owned())));
        // The rule does not say whether pods read the source, or need it.
        let field = ReferenceRule { restarts: false, optional: true, ..Pattern::from(path).into() };
        Self { sources, consumers: reference.resource_matchers, field }
    }

    pub fn find<'a>(
        &'a self,
        object: &'a Object,
        namespace: Option<&str>,
        to: &mut Vec<Reference<'a>>,
    ) {
        if !self.consumers.match_consumer(object, Identity { namespace, ..object.identity() }) {
            return;
        }
        self.field.path.walk(&mut Trail::new(object.root()), &mut |trail| {
            to.extend(SourceKind::ALL.into_iter().filter_map(|kind| {
                let namespace = stated_namespace(trail.holder(), kind)?.map(Into::into);
                let reference = Reference::read(kind, &self.field, trail)?;
                Some(Reference {
                    namespace,
                    authority: Authority::Kapp(&self.sources),
                    ..reference
                })
            }));
        });
    }
}

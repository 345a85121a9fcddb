//! The format of the reference table, which is also that of the config's `rules`.

use std::collections::BTreeMap;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use super::pod_rule::PodRule;
use super::reference_rule::ReferenceRule;
use crate::decode::{Condition, OrString, Pattern};

/// Where things are in some kinds, or in a shape that kinds share. It adds to the other rules
/// for the same kind.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Rule {
    /// The API group. Leave it out for the core group.
    #[serde(default)]
    pub group: String,
    /// The kind that this is about.
    pub kind: Option<String>,
    /// Several kinds of the group at once.
    #[serde(default)]
    pub kinds: Vec<String>,
    /// In place of a kind: a name under which `contains` can refer to this rule.
    pub shape: Option<String>,
    /// The kind has no namespace.
    #[serde(default)]
    pub cluster_scoped: bool,
    /// What a change to a pod template does: `rolls` (the default), `newPods`, `inPlace`,
    /// `immutable`, `killsJobs`, `reloads`, `runsOnce` or `runsNothing`.
    pub rollout: Option<Rollout>,
    /// Pod templates, each with a `metadata` and a pod `spec`.
    #[serde(default)]
    pub pod_templates: Vec<Pattern>,
    /// Mappings whose `annotations` go to pods, where there is no whole pod template.
    #[serde(default)]
    pub pod_metadata: Vec<Pattern>,
    /// Bare maps of annotations that go to pods.
    #[serde(default)]
    pub pod_annotations: Vec<OrString<PodRule>>,
    /// Containers outside a pod spec.
    #[serde(default)]
    pub containers: Vec<Pattern>,
    /// Image references outside a container.
    #[serde(default)]
    pub images: Vec<OrString<ImageRule>>,
    /// Fields that name a ConfigMap.
    #[serde(default)]
    pub config_maps: Vec<OrString<ReferenceRule>>,
    /// Fields that name a Secret.
    #[serde(default)]
    pub secrets: Vec<OrString<ReferenceRule>>,
    /// All of this rule's `configMaps` and `secrets` are `optional`.
    #[serde(default)]
    pub optional: bool,
    /// References that state no namespace are read in one that the object does not tell.
    #[serde(default)]
    pub any_namespace: bool,
    /// Places in which nothing is a reference, though it may look like one.
    #[serde(default)]
    pub no_references: Vec<Pattern>,
    /// Shapes, such as `podSpec` or `volume`, and where each is found.
    #[serde(default)]
    pub contains: BTreeMap<String, Vec<Pattern>>,
    /// The Secrets that a controller makes from the object.
    pub produces: Option<ProducerRule>,
    /// Fields whose change the API server refuses.
    #[serde(default)]
    pub immutable: Vec<Pattern>,
    /// Deleting the object loses data.
    #[serde(default)]
    pub holds_data: bool,
    /// A pod template that has a name can change only along with that name.
    #[serde(default)]
    pub named_revisions: bool,
    /// The controller copies the object's own annotations to its pods.
    #[serde(default)]
    pub annotations_reach_pods: bool,
    /// Cases in which the source that the object is, or makes, would break under a new name.
    #[serde(default)]
    pub fixed_name: Vec<FixedName>,
}

impl Rule {
    /// What the rule is about, in brackets, to follow its position in a message.
    pub(super) fn subject(&self) -> String {
        let first = self.kind.iter().chain(&self.kinds).chain(&self.shape).next();
        first.map(|name| format!(" ({name})")).unwrap_or_default()
    }

    /// `podTemplates`, `podMetadata` and `podAnnotations`, all in the form of the last.
    pub(super) fn pods(&self) -> impl Iterator<Item = PodRule> {
        let templates = self.pod_templates.iter().map(PodRule::of_template);
        let metadata = self.pod_metadata.iter().flat_map(Pattern::paths).map(PodRule::of_metadata);
        templates.chain(metadata).chain(self.pod_annotations.iter().map(|rule| rule.0.clone()))
    }
}

// The variants have plain comments, since doc comments would turn the schema's `enum` into a
// `oneOf`, which a CRD cannot have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Rollout {
    // Running pods are replaced.
    #[default]
    Rolls,
    // Only pods made later get it, as with a CronJob.
    NewPods,
    // The object is the pod, and its annotations change under it.
    InPlace,
    // The API server refuses it.
    Immutable,
    // Running Jobs are deleted.
    KillsJobs,
    // Pods are replaced, but need not be for a change of config, which they reload.
    Reloads,
    // There is nothing long-lived to restart.
    RunsOnce,
    // The kind starts no pods, as with a route or a policy.
    RunsNothing,
}

impl Rollout {
    /// Why kinds that roll out this way get no checksum.
    pub fn reason_for_no_checksum(self) -> Option<&'static str> {
        match self {
            Self::Rolls | Self::NewPods | Self::InPlace | Self::Reloads => None,
            Self::Immutable => Some("its pod template is immutable"),
            Self::KillsJobs => Some("a change would kill its running Jobs"),
            Self::RunsOnce => Some("it runs once"),
            Self::RunsNothing => Some("it runs no pods"),
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FixedName {
    /// From the object's root, a condition under which the name is fixed.
    pub when: Option<Condition>,
    /// From the object's root, a condition under which it is not.
    pub unless: Option<Condition>,
    /// What would break.
    pub cause: String,
    /// What the user can do about it.
    pub fix: String,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImageRule {
    pub path: Pattern,
    /// The name of the container that runs it, if one does.
    pub container: Option<String>,
}

impl FromStr for ImageRule {
    type Err = String;

    fn from_str(path: &str) -> Result<Self, String> {
        Ok(Self { path: path.to_owned().try_into()?, container: None })
    }
}

/// How an object stands in for a Secret. With no `data`, `inputs` or `templates`, the Secret is
/// known to exist but its content is not.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ProducerRule {
    /// Where the object describes several Secrets. The other paths then start at each.
    pub each: Option<Pattern>,
    /// The Secret's name is in the first of these that is set.
    pub name: Pattern,
    /// Further fields that may repeat the name, and so change with it.
    pub repeated_name: Option<Pattern>,
    /// Conditions under which no Secret is made.
    #[serde(default)]
    pub unless: Vec<Condition>,
    /// Mappings from each key of the Secret to what determines its value.
    pub data: Option<Pattern>,
    /// Where `data` leads to a list: the field of each element that holds the key.
    pub key_field: Option<String>,
    /// The values in `data` are plaintext, unless SOPS has encrypted them.
    #[serde(default)]
    pub plaintext: bool,
    /// Fields that bear on every key.
    pub inputs: Option<Pattern>,
    /// Templates, through which any key can reach any other. They are taken for plaintext.
    pub templates: Option<Pattern>,
    /// For each path, the value that the schema gives it. Spelling that out changes no checksum.
    #[serde(default)]
    pub defaults: Vec<SchemaDefault>,
    /// The Secret's annotations, where they are not the object's own.
    pub annotations: Option<Pattern>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SchemaDefault {
    pub path: Pattern,
    pub value: String,
}

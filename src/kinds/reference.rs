//! The places where one object names a ConfigMap or a Secret.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashSet;

use super::reference_rule::{Format, ReferenceRule};
use super::table::Field;
use super::{SourceKind, Table};
use crate::decode::{Pattern, Trail};
use crate::krm::{Code, Diagnostic, Object, annotation_path, keys};
use crate::tools::kapp::Matchers;
use crate::yaml::{self, Path, Step, Value};

/// Who says that a field is a reference.
#[derive(Clone, Copy)]
pub enum Authority<'a> {
    Table,
    /// No rule does, but the field has one of Kubernetes' usual shapes.
    Recognised,
    /// A kapp `templateRule`, which holds only for the sources that it matches.
    Kapp(&'a Matchers),
    /// `krm-annotate.dev/depends-on`, at this position in the list.
    DependsOn(usize),
    /// `krm-annotate.dev/ignore-sources`.
    IgnoreSources,
    /// This pattern in one of Reloader's `reload` lists.
    Reloader(&'a str),
}

/// One mention of a source.
#[derive(Clone)]
pub struct Reference<'a> {
    pub kind: SourceKind,
    pub name: Cow<'a, str>,
    /// Where the reference itself states one.
    pub namespace: Option<Cow<'a, str>>,
    /// Where it states none, the source may be in another namespace than the object.
    pub any_namespace: bool,
    /// The keys that are consumed. Empty means all.
    pub keys: Vec<&'a str>,
    pub field: Path<'a>,
    /// The `name` of each list element on the way to the field, where it has one of its own.
    pub element_names: Vec<Option<&'a str>>,
    /// The field's whole text, and the place of the name in it. `None` if it cannot be renamed.
    pub spelling: Option<(&'a str, Range<usize>)>,
    pub optional: bool,
    /// Whether pods read the source.
    pub restarts: bool,
    /// The controller watches the source, and reloads or restarts the pods by itself.
    pub watched: bool,
    /// Pods get it as an environment variable, which nothing reloads.
    pub variable: bool,
    pub authority: Authority<'a>,
}

impl Table {
    /// The references in the object's fields, each once, and those in our own lists.
    pub fn references<'a>(
        &'a self,
        object: &'a Object,
        kapp_found: Vec<Reference<'a>>,
    ) -> Result<Vec<Reference<'a>>, Diagnostic> {
        let mut references = Vec::new();
        self.each_field(object, &mut |field, trail| match field {
            Field::Reference(kind, rule) => match &rule.within {
                Some(path) => references.extend(Reference::read_within(*kind, rule, trail, path)),
                None => references.extend(Reference::read(*kind, rule, trail)),
            },
            Field::NoReference => {}
        });
        if self.reads_any_namespace(object) {
            references.iter_mut().for_each(|reference| reference.any_namespace = true);
        }
        references.extend(kapp_found);
        // Two rules can lead to one field. A kapp rule holds only for some sources, so it hides none.
        let mut seen = HashSet::default();
        references.retain(|reference| {
            let is_conditional = matches!(reference.authority, Authority::Kapp(_));
            let start = reference.spelling.as_ref().map_or(0, |(_, place)| place.start);
            let place = (reference.kind, reference.field.clone(), start, reference.name.clone());
            if is_conditional { !seen.contains(&place) } else { seen.insert(place) }
        });
        Reference::read_lists(object, &mut references)?;
        Ok(references)
    }
}

impl<'a> Reference<'a> {
    /// Reads the field that `trail` ends at, if it names a source of this kind.
    pub(super) fn read(
        kind: SourceKind,
        rule: &'a ReferenceRule,
        trail: &Trail<'a>,
    ) -> Option<Self> {
        let (text, holder) = (trail.value().text()?, trail.holder());
        let mut namespace =
            rule.namespace.as_ref().and_then(|path| path.values(holder).first()?.text());
        let mut keys: Vec<_> = rule.keys_in(holder).filter_map(Value::text).collect();
        let place = match (&rule.form, rule.format) {
            (Some(form), _) => {
                let filling = form.read(text)?;
                namespace = filling.namespace.or(namespace);
                keys.extend(filling.key);
                filling.name
            }
            // Such a value has a form, which another rule may know.
            (None, Format::Name) if text.contains("://") => return None,
            (None, Format::Name) if describes_target(trail) => {
                namespace = namespace.or(stated_namespace(holder, kind)?);
                0..text.len()
            }
            (None, Format::Name) => 0..text.len(),
            (None, Format::Namespaced) => {
                namespace = text.split_once('/').map(|(namespace, _)| namespace);
                text.find('/').map_or(0, |slash| slash + 1)..text.len()
            }
            (None, Format::Object) => {
                let tree = yaml::parse(text).ok()?;
                let target = tree.documents().elements().next()?;
                let stated = stated_namespace(target, kind)?.map(|it| it.to_owned().into());
                let reference = Self::at(kind, rule, trail, place_of(target.get("name"), text)?)?;
                return Some(Self { namespace: stated, keys, ..reference });
            }
        };
        // A CSI driver fills in `${pvc.namespace}` for each claim.
        let varies = rule.namespace.is_some() && namespace.is_some_and(|it| it.starts_with("${"));
        let namespace = namespace.filter(|_| !varies).map(Cow::from);
        Some(Self { namespace, any_namespace: varies, keys, ..Self::at(kind, rule, trail, place)? })
    }

    /// Reads the names that `path` leads to in the JSON or YAML that the field holds.
    fn read_within(
        kind: SourceKind,
        rule: &'a ReferenceRule,
        trail: &Trail<'a>,
        path: &Pattern,
    ) -> Vec<Self> {
        let (text, mut found) = (trail.value().text().unwrap_or_default(), Vec::new());
        for document in yaml::parse(text).iter().flat_map(|tree| tree.documents().elements()) {
            path.walk(&mut Trail::new(document), &mut |inner| {
                let keys = rule.keys_in(inner.holder()).map(|key| text.get(place_of(key, text)?));
                let keys = keys.collect::<Option<_>>().unwrap_or_default();
                let place = place_of(inner.value(), text);
                let reference = place.and_then(|place| Self::at(kind, rule, trail, place));
                found.extend(reference.map(|reference| Self { keys, ..reference }));
            });
        }
        found
    }

    /// The reference whose name is at `place` in the field, if the rule's conditions hold.
    fn at(
        kind: SourceKind,
        rule: &'a ReferenceRule,
        trail: &Trail<'a>,
        place: Range<usize>,
    ) -> Option<Self> {
        let (text, holder) = (trail.value().text()?, trail.holder());
        if !rule.when.as_ref().is_none_or(|condition| condition.holds(holder))
            || rule.unless.as_ref().is_some_and(|condition| condition.holds(trail.root()))
        {
            return None;
        }
        let written = text.get(place.clone()).filter(|name| !name.is_empty())?;
        let name = match (rule.prefix.as_deref(), rule.suffix.as_deref()) {
            (None, None) => written.into(),
            (prefix, suffix) => Cow::from(
                [prefix.unwrap_or_default(), written, suffix.unwrap_or_default()].concat(),
            ),
        };
        Some(Self {
            kind,
            spelling: (!rule.fixed && name == written).then_some((text, place)),
            name,
            namespace: None,
            any_namespace: false,
            keys: Vec::new(),
            field: trail.path(),
            element_names: element_names(trail),
            optional: rule.optional || holder.get("optional").is_true(),
            restarts: rule.restarts,
            watched: rule.watched,
            variable: rule.variable,
            authority: Authority::Table,
        })
    }

    /// A member of a list of whole sources in an annotation.
    pub fn listed(
        kind: SourceKind,
        name: &'a str,
        field: Path<'a>,
        authority: Authority<'a>,
    ) -> Self {
        Self {
            kind,
            name: name.into(),
            namespace: None,
            any_namespace: false,
            keys: Vec::new(),
            field,
            element_names: Vec::new(),
            spelling: None,
            optional: !matches!(authority, Authority::DependsOn(_)),
            restarts: !matches!(authority, Authority::IgnoreSources),
            watched: false,
            variable: false,
            authority,
        }
    }

    /// Reads `depends-on` and `ignore-sources`, which hold lists like `ConfigMap/a, Secret/b`.
    fn read_lists(object: &'a Object, to: &mut Vec<Self>) -> Result<(), Diagnostic> {
        for key in [keys::DEPENDS_ON, keys::IGNORE_SOURCES] {
            let Some(text) = object.annotation(key) else { continue };
            let members =
                text.split([',', '\n']).map(str::trim).filter(|member| !member.is_empty());
            for (position, member) in members.enumerate() {
                let (kind, name) = read_member(member).ok_or_else(|| {
                    let cause = format_args!("{member:?} names no source");
                    Diagnostic::new(
                        Code::InvalidSourceList,
                        cause,
                        "write `ConfigMap/NAME, Secret/NAME`",
                    )
                    .about(object, &annotation_path(key))
                })?;
                // `name` is a slice of `text`.
                let start = name.as_ptr().addr() - text.as_ptr().addr();
                let authority = match key {
                    keys::DEPENDS_ON => Authority::DependsOn(position),
                    _ => Authority::IgnoreSources,
                };
                let listed = Self::listed(kind, name, annotation_path(key), authority);
                to.push(Self { spelling: Some((text, start..start + name.len())), ..listed });
            }
        }
        Ok(())
    }

    /// Whether the user wrote it in one of our annotations, which no host keeps up to date.
    pub fn is_in_our_list(&self) -> bool {
        matches!(self.authority, Authority::DependsOn(_) | Authority::IgnoreSources)
    }
}

/// Where a scalar's value stands in the `text` that it was parsed from.
fn place_of(scalar: Value, text: &str) -> Option<Range<usize>> {
    let (value, span) = (scalar.text()?, scalar.span()?);
    let start = span.start + text.get(span)?.find(value)?;
    Some(start..start + value.len())
}

fn read_member(member: &str) -> Option<(SourceKind, &str)> {
    let (kind, name) = member.split_once('/')?;
    let kind = SourceKind::named(kind)?;
    (!name.is_empty() && !name.contains(['/', ' '])).then_some((kind, name))
}

/// Whether the mapping around the field is about the source. `metadata` is about its own object.
fn describes_target(trail: &Trail) -> bool {
    let key = |back: usize| trail.steps().iter().nth_back(back).and_then(|(step, _)| step.as_key());
    key(0) == Some("name") && key(1) != Some("metadata")
}

/// The namespace that `target` states, if any; `None` if it describes an object of another kind.
pub(super) fn stated_namespace(target: Value<'_>, kind: SourceKind) -> Option<Option<&str>> {
    let is = |key, expected: &[&str]| {
        let stated = target.get(key).text();
        stated.is_none_or(|text| expected.iter().any(|it| it.eq_ignore_ascii_case(text)))
    };
    let is_of_kind = is("kind", &[kind.as_str()])
        && is("apiVersion", &["v1"])
        && ["group", "apiGroup"].into_iter().all(|key| is(key, &["", "core"]));
    is_of_kind.then(|| target.get("namespace").text().filter(|namespace| !namespace.is_empty()))
}

pub(super) fn element_names<'a>(trail: &Trail<'a>) -> Vec<Option<&'a str>> {
    let steps = trail.steps();
    let elements = steps.iter().enumerate().filter(|(_, (step, _))| matches!(step, Step::Index(_)));
    // In `[{name: x}]`, the name is the source's and not the element's.
    let is_the_field = |depth: usize| depth + 2 == steps.len() && describes_target(trail);
    elements
        .map(|(depth, (_, element))| element.get("name").text().filter(|_| !is_the_field(depth)))
        .collect()
}

/// The new text of each field that holds one of these references, given each one's new name.
pub fn respell<'a>(renames: &[(&Reference<'a>, &str)]) -> Vec<(Path<'a>, String)> {
    let mut renames: Vec<_> = renames
        .iter()
        .filter_map(|(reference, name)| {
            Some((&reference.field, reference.spelling.clone()?, *name))
        })
        .collect();
    // From the right, so that the places further left stay valid.
    renames.sort_by_key(|(field, (_, place), _)| (*field, std::cmp::Reverse(place.start)));
    renames.dedup_by_key(|(field, (_, place), _)| (*field, place.start));
    let fields = renames.chunk_by(|a, b| a.0 == b.0).filter_map(|same_field| {
        let (field, (text, _), _) = same_field.first()?;
        let mut text = (*text).to_owned();
        same_field.iter().for_each(|(_, (_, place), name)| text.replace_range(place.clone(), name));
        Some(((*field).clone(), text))
    });
    fields.collect()
}

//! Finds the objects in a ResourceList, a plain stream or files.

use super::boundaries::{is_resource_list, refuse_joined, refuse_unmarked};
use super::{Code, Diagnostic, Object, Part, Protection, host, keys};
use crate::parallel;
use crate::yaml::{Patch, Path, Tree, Value};

const RESOURCE_LIST_VERSIONS: [&str; 3] =
    ["config.kubernetes.io/v1", "config.kubernetes.io/v1beta1", "config.kubernetes.io/v1alpha1"];

/// The API groups of documents that configure tools, and that no cluster serves.
const TOOL_GROUPS: [&str; 5] =
    [keys::DOMAIN, "kustomize.config.k8s.io", "kapp.k14s.io", "kbld.k14s.io", "imgpkg.carvel.dev"];

/// The text of a build, parsed.
#[derive(Default)]
pub struct Parsed<'a> {
    pub parts: Vec<Part<'a>>,
    /// About the files that were left out.
    pub notes: Vec<Diagnostic>,
}

impl<'a> From<Tree<'a>> for Parsed<'a> {
    fn from(stream: Tree<'a>) -> Self {
        Self { parts: vec![Part { path: None, tree: stream }], notes: Vec::new() }
    }
}

impl Parsed<'_> {
    /// The documents of all parts, short of empty ones.
    pub fn documents(&self) -> impl Iterator<Item = Value<'_>> {
        self.parts.iter().flat_map(|part| part.tree.filled_documents())
    }
}

/// Everything that one run works on.
pub struct Build<'a> {
    pub(super) parts: &'a [Part<'a>],
    /// The ResourceList and its index among the documents, if that is what came in.
    pub(super) resource_list: Option<(usize, Value<'a>)>,
    /// In the order of the input. Documents that are not objects are here too, as
    /// [`Protection::Local`], since locks and rules are among them.
    pub objects: Vec<Object<'a>>,
    /// The edits go back into the files that were read, and not on to a deployer.
    pub is_in_place: bool,
}

impl<'a> Build<'a> {
    /// Tells the form of the input. [`Self::loaded`] then finds its objects: a ResourceList with a
    /// bad item must still come back, with the error in its results.
    pub fn new(parsed: &'a Parsed<'a>) -> Result<Self, Diagnostic> {
        Self::of(&parsed.parts)
            .map_err(|error| parsed.parts.iter().fold(error, Diagnostic::in_part))
    }

    fn of(parts: &'a [Part<'a>]) -> Result<Self, Diagnostic> {
        let only = if let [only] = parts { only.tree.documents() } else { Value::default() };
        let mut documents = only.elements().enumerate().filter(|(_, d)| !d.is_null());
        let first = documents.next();
        let resource_list = first.filter(|&(_, document)| is_resource_list(document));
        if let Some((_, list)) = resource_list {
            refuse_joined(list)?;
            if !RESOURCE_LIST_VERSIONS.contains(&list.get("apiVersion").text().unwrap_or_default())
            {
                let expected = RESOURCE_LIST_VERSIONS[0];
                return Err(malformed(
                    list,
                    "unknown ResourceList version",
                    &format!("use {expected}"),
                ));
            }
            if let Some((_, extra)) = documents.next() {
                return Err(malformed(
                    extra,
                    "a document follows the ResourceList",
                    "put it in `items`",
                ));
            }
        }
        Ok(Self { parts, resource_list, objects: Vec::new(), is_in_place: false })
    }

    pub fn loaded(mut self) -> Result<Self, Diagnostic> {
        for part in self.parts {
            refuse_unmarked(&part.tree).map_err(|error| error.in_part(part))?;
        }
        let above = self.resource_list.map(|(index, _)| index);
        let listed = self.resource_list.map(|(_, list)| list_items(list)).transpose()?;
        let items = self.parts.iter().flat_map(|part| {
            let items = listed.unwrap_or(part.tree.documents()).elements();
            items.enumerate().map(move |(index, item)| (part, index, item))
        });
        self.objects = parallel::try_flat_map(items, |(part, index, item)| {
            if above.is_some() && !item.is_mapping() && !item.is_null() {
                return Err(malformed(
                    item,
                    &format!("an item is {}", item.shape()),
                    "make it an object",
                ));
            }
            let place = above.into_iter().chain([index]).collect();
            let mut objects = Vec::with_capacity(1);
            let object = Object { part: Some(part), ..Object::read(item, place, None) };
            collect(object, &mut objects).map(|()| objects).map_err(|error| error.in_part(part))
        })?;
        Ok(self)
    }

    /// The documents of the input, short of empty ones.
    pub fn documents(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.parts.iter().flat_map(|part| part.tree.filled_documents())
    }

    /// The whole input, if it is one stream or one file.
    pub fn text(&self) -> &'a str {
        if let [only] = self.parts { only.tree.text() } else { "" }
    }

    pub fn function_config(&self) -> Value<'a> {
        self.resource_list.map(|(_, list)| list.get("functionConfig")).unwrap_or_default()
    }

    pub fn is_under_kustomize(&self) -> bool {
        self.objects.first().is_some_and(host::is_under_kustomize)
    }

    /// Whether kpt's selectors may have hidden some objects.
    pub fn is_narrowed(&self) -> bool {
        self.objects.first().is_some_and(host::is_selected_by_kpt)
    }

    /// Keeps edits off the ConfigMap that configures this run: kpt lists it among the items.
    pub fn protect_config(&mut self, config: Value) {
        let (name, data) = (config.get("metadata").get("name").text(), config.get("data"));
        if !data.is_mapping() {
            return;
        }
        for object in self.objects.iter_mut().filter(|object| object.is("", "ConfigMap")) {
            if Some(object.name()) == name && object.root().get("data").same_as(data) {
                object.protection = Some(Protection::Local);
            }
        }
    }

    /// Adds a ConfigMap after the last item, document, or member of a lone List.
    pub fn add_config_map(&mut self, patch: &Patch) {
        let (api_version, kind) = ("v1", "ConfigMap");
        let types = [("apiVersion", api_version), ("kind", kind)];
        let patch = patch.with(types.map(|(key, text)| (Path::of(&[key]), text.into())).into());
        let last = self.objects.iter().rfind(|object| object.is_deployed());
        let part = last.and_then(|object| object.part).or(self.parts.last());
        let documents = part.map(|part| part.tree.documents()).unwrap_or_default();
        let count = documents.elements().count();
        let lone_list = documents
            .elements()
            .next()
            .filter(|&first| count == 1 && first.get("kind").text() == Some("List"));
        let added = self.objects.iter().filter(|object| object.is_new()).count();
        let place = match self.resource_list.or(lone_list.map(|list| (0, list))) {
            Some((index, list)) => [index, list.get("items").elements().count() + added].into(),
            None => [count + added].into(),
        };
        self.objects.push(Object { patch, part, place, api_version, kind, ..Object::default() });
    }
}

fn malformed(value: Value, cause: &str, fix: &str) -> Diagnostic {
    Diagnostic::new(Code::InvalidResourceList, cause, fix).at_line(value)
}

fn list_items(list: Value) -> Result<Value, Diagnostic> {
    let items = list.get("items");
    if items.is_sequence() || items.is_null() {
        return Ok(items);
    }
    Err(malformed(items, &format!("`items` is {}", items.shape()), "make it a list of objects"))
}

/// Adds `object`, or the members if it is a List.
fn collect<'a>(object: Object<'a>, to: &mut Vec<Object<'a>>) -> Result<(), Diagnostic> {
    refuse_joined(object.written)?;
    if object.kind == "ResourceList" && is_resource_list(object.written) {
        return Err(malformed(
            object.written,
            "a ResourceList must be the whole input",
            "pass it alone",
        ));
    }
    if is_list(&object) {
        return list_items(object.written)?.elements().enumerate().try_for_each(
            |(index, member)| {
                let place = object.place.iter().copied().chain([index]).collect();
                collect(Object::read(member, place, Some(&object)), to)
            },
        );
    }
    if object.written.is_mapping() {
        to.push(object.checked()?);
        return Ok(());
    }
    refuse_hidden_objects(object.written)
}

/// Other lists and strings pass through, but these would look like a run that had nothing to do.
fn refuse_hidden_objects(document: Value) -> Result<(), Diagnostic> {
    let is_object = |value: Value| value.get("kind").exists() && value.get("metadata").exists();
    let (cause, fix) = if document.elements().any(is_object) {
        ("objects in a bare array are not read", "put them in the `items` of a List")
    } else if document.text().is_some_and(|text| text.contains(r#""apiVersion":"#)) {
        // To YAML, a stray line and the compact JSON after it are one string too.
        (
            "objects in a string are not read",
            "remove the text before the JSON, or the quotes around it",
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(Code::HiddenObjects, cause, fix).at_line(document))
}

/// A custom kind can end in `List` too, and have `items` that are not objects.
fn is_list(object: &Object) -> bool {
    let is_object = |member: Value| member.get("metadata").is_mapping();
    let holds_objects = |items: Value| items.is_sequence() && items.elements().all(is_object);
    object.kind == "List"
        || object.kind.ends_with("List") && holds_objects(object.written.get("items"))
}

impl<'a> Object<'a> {
    fn read(written: Value<'a>, place: Box<[usize]>, list: Option<&Self>) -> Self {
        // The API server leaves these out of the members of a typed list.
        let list_version = list.map_or("", |list| list.api_version);
        let member_kind = list.and_then(|list| list.kind.strip_suffix("List")).unwrap_or_default();
        let api_version = written.get("apiVersion").text().unwrap_or(list_version);
        let annotations = written.get("metadata").get("annotations");
        Self {
            written,
            patch: Patch::default(),
            part: list.and_then(|list| list.part),
            place,
            item: list.map_or(written, |list| list.item),
            api_version,
            group: api_version.split_once('/').map_or("", |(group, _)| group),
            kind: written.get("kind").text().unwrap_or(member_kind),
            protection: list
                .and_then(|list| list.protection)
                .or(Protection::claimed_by(written, annotations)),
        }
    }

    /// Tells objects from other documents, and refuses metadata that no cluster would take.
    fn checked(mut self) -> Result<Self, Diagnostic> {
        let (metadata, annotations) =
            (self.written.get("metadata"), self.written.get("metadata").get("annotations"));
        let is_typed = !self.api_version.is_empty() && !self.kind.is_empty();
        let is_for_tools = TOOL_GROUPS.contains(&self.group()) || self.is("kpt.dev", "Kptfile");
        for (depth, value) in [(1, metadata), (2, annotations)] {
            if is_typed && !is_for_tools && !value.is_mapping() && !value.is_null() {
                let field = Path::of(&["metadata", "annotations"][..depth]);
                return Err(Diagnostic::wrong_shape("a mapping", value)
                    .at_line(value)
                    .about(&self, &field));
            }
        }
        let is_named = metadata.get("name").exists() || metadata.get("generateName").exists();
        if !is_typed || !is_named || is_for_tools {
            self.protection = Some(Protection::Local);
        }
        Ok(self)
    }
}

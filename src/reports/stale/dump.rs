//! Makes sure that a dump is whole: a shorter list would pass for a cleaner cluster.

use foldhash::HashMap;

use crate::krm::{Build, Code, Diagnostic, Object};
use crate::yaml::Value;

pub fn checked_dump(live: Build) -> Result<Build, Diagnostic> {
    if live.documents().next().is_none() {
        return Err(refusal(Value::default(), "the dump is empty"));
    }
    // kubectl prints no stream, so one with no `uid` at all was put together from manifests.
    let is_of_manifests = live.documents().nth(1).is_some() && !live.documents().any(has_uid);
    for document in live.documents() {
        check_document(document, is_of_manifests).map_err(|cause| refusal(document, cause))?;
    }
    check_objects(&live.objects).map(|()| live)
}

fn has_uid(document: Value) -> bool {
    document.get("metadata").get("uid").text().is_some()
}

fn check_document(document: Value, is_of_manifests: bool) -> Result<(), &'static str> {
    // kubectl sorts keys. So a List's `kind` follows its items and `uid` ends an object's
    // metadata, and a cut anywhere before them shows.
    let (metadata, items) = (document.get("metadata"), document.get("items"));
    let is_list = document.get("kind").text().is_some_and(|kind| kind.ends_with("List"));
    if has_uid(document) || is_of_manifests && !is_list && metadata.is_mapping() {
        Ok(())
    } else if !is_list {
        Err("the dump is cut short, or does not come from a cluster")
    } else if !items.is_sequence() || !items.elements().all(Value::is_mapping) {
        Err("`items` is no list of objects")
    } else if metadata.get("continue").text().is_some_and(|token| !token.is_empty()) {
        Err("this is only one page of a list")
    } else {
        Ok(())
    }
}

fn check_objects(objects: &[Object]) -> Result<(), Diagnostic> {
    let mut scopes = HashMap::default();
    for object in objects {
        if object.api_version().is_empty() || object.kind().is_empty() || object.name().is_empty() {
            return Err(refusal(object.root(), "this object has no apiVersion, kind or name"));
        }
        let is_namespaced = object.namespace().is_some();
        let scope = scopes.entry((object.group(), object.kind())).or_insert(is_namespaced);
        if *scope != is_namespaced {
            return Err(refusal(object.root(), "only some objects of this kind have a namespace"));
        }
    }
    Ok(())
}

fn refusal(place: Value, cause: &str) -> Diagnostic {
    Diagnostic::new(Code::InvalidDump, cause, "dump it again with `kubectl get -o yaml`")
        .at_line(place)
}

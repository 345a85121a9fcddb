//! The marks of identity and ownership, ours and kapp's, on top-level metadata only.

use md5::{Digest, Md5};

use crate::kinds::Table;
use crate::krm::{Code, TrackingId, annotation_path, keys};
use crate::tools::{kapp, kustomize};
use crate::transformers::Draft;
use crate::yaml::Path;

pub fn tracking_id(draft: &mut Draft, table: &Table, owner: &str) {
    let object = draft.object;
    draft.annotate(keys::OWNER, owner);
    let identity = table.identity_of(object);
    if identity.name.is_empty() {
        return draft.unannotate(keys::TRACKING_ID);
    }
    // An id from before kustomize added its suffix stays. Our own suffix comes before the id.
    let has_our_suffix = object.annotation(keys::BASE_NAME).is_some();
    let earlier = identity.without_hash_suffix().filter(|_| !has_our_suffix);
    let earlier = earlier.map(|identity| TrackingId { owner, identity }.to_text());
    if earlier.is_none_or(|id| object.annotation(keys::TRACKING_ID) != Some(&id)) {
        draft.annotate(keys::TRACKING_ID, TrackingId { owner, identity }.to_text());
    }
}

pub fn kapp_app(draft: &mut Draft, table: &Table, app: &str) {
    let object = draft.object;
    // With the app's label but no valid identity, an object makes `kapp delete` wait in vain.
    let Some(name) = kustomize::final_name(object).filter(|name| !name.is_empty()) else {
        let cause = "kapp's marks are left out, since the final name is not known yet";
        let fix = "give the object a fixed name, or exclude it";
        return draft.report(&Path::of(&["metadata"]), Code::KappNameUnknown, cause, fix);
    };
    // As kapp assumes, when neither the object nor its command line gives one.
    let fallback = if table.is_cluster_scoped(object) { "" } else { "default" };
    let namespace = table.namespace_of(object).unwrap_or(fallback);
    let key = format!("{namespace}/{}/{}/{name}", object.group(), object.kind());

    draft.set(label_path(kapp::APP), app);
    draft.set(label_path(kapp::ASSOCIATION), format!("v1.{}", hex::encode(Md5::digest(&key))));
    // kapp would add its labels to a live selector. The server refuses that in a workload, and a
    // Service would then match no pod.
    let has_template = table.workload(object).pods.iter().any(|pod| !pod.is_the_object());
    if has_template || object.root().get("spec").get("selector").exists() {
        for key in kapp::NO_LABEL_RULES.into_iter().filter(|key| object.annotation(key).is_none()) {
            draft.annotate(key, "");
        }
    }
    // A versioned object's identity has its number in it, which only the cluster knows.
    if kapp::is_versioned(object) {
        draft.unannotate(kapp::IDENTITY);
    } else {
        draft.annotate(kapp::IDENTITY, format!("v1;{key};{}", object.api_version()));
    }
}

fn label_path(key: &'static str) -> Path<'static> {
    Path::of(&["metadata", "labels", key])
}

/// Warns of another tool's annotation, with the config that clears it.
pub fn warn_of_mark(draft: &mut Draft, key: &str, code: Code, danger: &str) {
    let fix = format_args!("clear it with `remove: [{{keys: [{key:?}]}}]`");
    draft.report(&annotation_path(key), code, danger, fix);
}

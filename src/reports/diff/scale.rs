//! Changes of `replicas`.

use super::cause::Cause;
use crate::kinds::server;
use crate::krm::Object;
use crate::yaml::Step;

pub fn is_replicas(field: &[Step]) -> bool {
    field.iter().map(Step::as_key).eq([Some("spec"), Some("replicas")])
}

/// `None` if the count stays, or is no number.
pub fn cause(old: &Object, new: &Object) -> Option<Cause> {
    let count = |object: &Object| {
        let replicas = object.root().get("spec").get("replicas");
        if replicas.is_null() { Some(None) } else { replicas.text()?.parse::<u32>().ok().map(Some) }
    };
    // What a custom kind does without the field is up to its CRD.
    let defaults_to_one = server::is_built_in(new);
    let words = match (count(old)?, count(new)?) {
        (was, is) if was == is => return None,
        (Some(1), None) | (None, Some(1)) if defaults_to_one => return None,
        (Some(was), Some(is)) => format!("changed from {was} to {is}"),
        (Some(was), None) if defaults_to_one => {
            format!("was removed, so kubectl apply takes it from {was} to 1")
        }
        (Some(was), None) => format!("was removed, and was {was}"),
        (None, is) => format!("was set to {}", is?),
    };
    Some(Cause::new("replicas").words(words))
}

//! Naming one transformer turns the defaults off. In a config that shows, but in one added
//! argument it does not, and the checksums would go without a word.

use crate::config::Spec;
use crate::graph::{Consumers, Model};
use crate::kinds::Pod;
use crate::krm::{Code, Diagnostic, Image, Object, keys};

/// A note if the defaults that `spec` does not name would have written something. It computes no
/// digest, and stops at the first object that shows it.
pub fn turned_off(spec: &Spec, model: &Model) -> Option<Diagnostic> {
    let lost = [
        (spec.config_checksum.is_unnamed() && lacks_checksum(model)).then_some("configChecksum"),
        (spec.images.is_unnamed() && writable(model).any(|it| lacks_tag(it, model)))
            .then_some("images"),
    ];
    let lost = Vec::from_iter(lost.into_iter().flatten());
    let cause = format_args!(
        "naming a transformer turns the defaults off, so {} did not run",
        lost.join(" and ")
    );
    let which = if lost.len() == 1 { "it" } else { "them" };
    let fix = format!("to run {which} too, add {}=true", lost.join("=true "));
    (!lost.is_empty()).then(|| Diagnostic::new(Code::DefaultsOff, cause, fix))
}

fn writable<'a>(model: &Model<'a>) -> impl Iterator<Item = &'a Object<'a>> {
    model.deployed().filter(|object| object.protection().is_none())
}

fn lacks_checksum(model: &Model) -> bool {
    let Ok(graph) = model.graph() else { return false };
    let consumers = Consumers::new(model, &graph);
    writable(model).any(|object| {
        let workload = model.table.workload(object);
        let is_bare = |pod: &Pod| !pod.annotations().get(keys::CONFIG_CHECKSUM).exists();
        workload.rollout.reason_for_no_checksum().is_none()
            && workload.pods.iter().any(is_bare)
            && consumers.read_known(object, workload).is_ok_and(|consumer| {
                consumer.workload.pods.iter().any(|pod| {
                    is_bare(pod)
                        && consumer.workload.refusal(pod).is_none()
                        && consumer.uses_of(pod).any(|used| used.counted().is_some())
                })
            })
    })
}

fn lacks_tag(object: &Object, model: &Model) -> bool {
    let has_history = object.annotation(keys::KBLD_IMAGES).is_some();
    let has_known_tag =
        |image: Image| image.digest.is_some() && (image.tag.is_some() || has_history);
    let workload = model.table.workload(object);
    workload.containers.iter().filter_map(|it| Image::parse(it.image)).any(has_known_tag)
        && object.annotations().entries_where(|key| key.starts_with(keys::IMAGE_PREFIX)).is_empty()
}

//! What differs in a workload's pod templates, and how to say it.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::cause::{Alteration, Cause};
use super::config::{ConfigChange, Renaming};
use super::fields::{self, Difference};
use crate::graph::Consumer;
use crate::kinds::Workload;
use crate::krm::keys;
use crate::tools::kapp;
use crate::yaml::{Path, Step};

/// The differences in the fields that pods are made from.
pub fn differences<'a>(old: &Consumer<'a>, new: &Consumer<'a>) -> Vec<Difference<'a>> {
    let roots: BTreeSet<Path> = roots(old).into_iter().chain(roots(new)).collect();
    roots.iter().flat_map(|root| fields::differences(old.object, new.object, root)).collect()
}

fn roots<'a>(Consumer { object, workload, .. }: &Consumer<'a>) -> Vec<Path<'a>> {
    // The metadata of a bare Pod changes under it.
    if kapp::waits_for(object) || workload.pods.iter().any(|pod| pod.is_the_object()) {
        return vec![Path::of(&["spec"])];
    }
    // Of the fields that an operator makes pods from, the table knows only the images.
    let images = workload.containers.iter().map(|container| &container.image_field);
    let loose_images = images.filter(|field| workload.pod_around(field).is_none());
    workload.pods.iter().map(|pod| &pod.root).chain(loose_images).cloned().collect()
}

/// The container whose image this is.
pub fn container_of<'a>(difference: &Difference, workload: &Workload<'a>) -> Option<&'a str> {
    workload.containers.iter().find(|container| container.image_field == difference.field)?.name
}

/// Says why a template changed. A checksum or a versioned name gives way to the config behind it.
pub fn causes(
    differences: &[Difference],
    config: &[ConfigChange],
    workload: &Workload,
) -> Vec<Cause> {
    // Helm charts have checksum annotations of their own.
    let has_new_checksum =
        differences.iter().filter_map(annotation_key).any(|key| key.contains("checksum"));
    let is_trigger = |change: &&ConfigChange| {
        change.renaming != Renaming::None || has_new_checksum && change.exclusion.is_none()
    };
    let mut causes: Vec<Cause> =
        config.iter().filter(is_trigger).flat_map(|change| change.causes.clone()).collect();

    let renamed = config.iter().filter(|change| change.renaming == Renaming::Rendered);
    let renamed_fields: HashSet<&Path> =
        renamed.flat_map(|change| &change.uses).map(|used| &used.reference.field).collect();
    let has_new_image = differences.iter().any(|found| container_of(found, workload).is_some());
    let mut checksum = None;
    for difference in differences.iter().filter(|found| !renamed_fields.contains(&found.field)) {
        match annotation_key(difference) {
            Some(keys::CONFIG_CHECKSUM) => checksum = Some(difference.change),
            Some(key) if has_new_image && key.starts_with(keys::IMAGE_PREFIX) => {}
            _ => causes.push(describe(difference, workload)),
        }
    }
    match checksum {
        Some(Alteration::Edited) if causes.is_empty() => causes.push(Cause::new(
            "its config checksum changed, but no key that it consumes did; \
             was it rendered with another config or secretKey?",
        )),
        Some(Alteration::Edited) | None => {}
        Some(change) => causes.push(Cause::new("its config checksum").words(change.verb())),
    }
    causes
}

fn annotation_key<'d>(difference: &'d Difference) -> Option<&'d str> {
    match &difference.field[..] {
        [.., Step::Key(parent), Step::Key(key)] if parent == "annotations" => Some(key),
        _ => None,
    }
}

/// Images are the only values shown, since any other may be a password.
fn describe(difference: &Difference, workload: &Workload) -> Cause {
    match (container_of(difference, workload), difference.old.text(), difference.new.text()) {
        (Some(container), Some(old), Some(new)) => {
            let image = Cause::new("image of container").name(container);
            image.words("changed from").name(old).words("to").name(new)
        }
        _ => Cause::about(&difference.label).words(difference.change.verb()),
    }
}

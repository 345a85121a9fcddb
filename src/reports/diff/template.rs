//! What differs in a workload's pod templates, and how to say it.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::cause::{Alteration, Cause};
use super::config::{self, ConfigChange, Renaming};
use super::fields::{self, Difference};
use super::values;
use crate::graph::Consumer;
use crate::kinds::{Container, Pod, Rollout, Table, Workload};
use crate::krm::{Object, host, keys};
use crate::tools::kapp;
use crate::yaml::{Path, Step};

/// The differences in the fields that pods are made from.
pub fn differences<'a>(old: &Consumer<'a>, new: &Consumer<'a>) -> Vec<Difference<'a>> {
    differences_between((old.object, &old.workload), (new.object, &new.workload))
}

fn differences_between<'a>(
    old: (&'a Object<'a>, &Workload<'a>),
    new: (&'a Object<'a>, &Workload<'a>),
) -> Vec<Difference<'a>> {
    let roots = BTreeSet::from_iter([old, new].into_iter().flat_map(|it| roots(it.0, it.1)));
    let all = roots.iter().flat_map(|root| fields::differences(old.0, new.0, root));
    // Some operators give pods the annotations of the object itself.
    all.filter(|found| !annotation_key(found).is_some_and(host::is_bookkeeping)).collect()
}

/// How the pod templates of two objects of one kind differ, short of the config checksum and of the
/// fields that the caller has told of.
pub fn template_causes<'a>(
    old: &'a Object<'a>,
    new: &'a Object<'a>,
    table: &'a Table,
    is_told: impl Fn(&Path) -> bool,
) -> Vec<Cause> {
    let workload = table.workload(new);
    let mut differences = differences_between((old, &table.workload(old)), (new, &workload));
    differences.retain(|found| {
        annotation_key(found) != Some(keys::CONFIG_CHECKSUM) && !is_told(&found.field)
    });
    causes(&differences, &[], &workload)
}

/// The parts of an object in which any change is one to its pods.
pub fn roots<'a>(object: &Object, workload: &Workload<'a>) -> BTreeSet<Path<'a>> {
    // The metadata of a bare Pod changes under it.
    if kapp::waits_for(object) || workload.pods.iter().any(|pod| pod.is_the_object()) {
        return BTreeSet::from([Path::of(&["spec"])]);
    }
    // Of the fields that an operator makes pods from, only the images and metadata are sure.
    let is_operated = matches!(workload.rollout, Rollout::Rolls | Rollout::Reloads);
    let root = |pod: &Pod<'a>| match pod.is_template() || !is_operated {
        true => pod.root.clone(),
        false => pod.metadata_path(),
    };
    let mut roots = BTreeSet::from_iter(workload.pods.iter().map(root));
    for Container { image_field, .. } in &workload.containers {
        if !is_under(&roots, image_field) {
            roots.insert(image_field.clone());
        }
    }
    roots
}

pub fn is_under<'a>(roots: &BTreeSet<Path<'a>>, field: &Path<'a>) -> bool {
    (0..=field.len()).any(|length| roots.contains(&Path(field[..length].to_vec())))
}

/// The name of each container, by the field of its image.
pub fn containers<'w, 'a>(workload: &'w Workload<'a>) -> HashMap<&'w Path<'a>, &'a str> {
    workload.containers.iter().filter_map(|it| Some((&it.image_field, it.name?))).collect()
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

    let is_renaming = config::is_renaming(config);
    let containers = containers(workload);
    let has_new_image = differences.iter().any(|found| containers.contains_key(&found.field));
    let mut checksum = None;
    for difference in differences.iter().filter(|found| !is_renaming(found)) {
        match annotation_key(difference) {
            Some(keys::CONFIG_CHECKSUM) => checksum = Some(difference.change),
            Some(key) if has_new_image && key.starts_with(keys::IMAGE_PREFIX) => {}
            _ => causes.push(describe(difference, containers.get(&difference.field).copied())),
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

pub fn annotation_key<'d>(difference: &'d Difference) -> Option<&'d str> {
    let is_annotations = |key: &str| key == "annotations" || key.ends_with("Annotations");
    match &difference.field[..] {
        [.., Step::Key(parent), Step::Key(key)] if is_annotations(parent) => Some(key),
        _ => None,
    }
}

fn describe(difference: &Difference, container: Option<&str>) -> Cause {
    match container {
        Some(name) => values::with_values(Cause::new("image of container").name(name), difference),
        None => values::describe(difference),
    }
}

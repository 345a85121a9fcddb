//! Which version each container runs.

use std::collections::BTreeSet;

use super::family::Family;
use super::report::RunningImage;
use crate::kinds::{Container, Table};
use crate::krm::{Image, Object, keys, url};
use crate::yaml::Value;

/// The template's images, and then any others that pods still run in those containers.
pub fn images(family: &Family, table: &Table) -> Vec<RunningImage> {
    let wanted = images_of(family.workload, table);
    let is_old = |running: &RunningImage| {
        let mut namesakes = wanted.iter().filter(|it| it.container == running.container).peekable();
        namesakes.peek().is_some() && namesakes.all(|it| it.image != running.image)
    };
    let running = family.pods.iter().flat_map(|pod| images_of(pod, table)).filter(is_old);
    let old: BTreeSet<_> = running.map(|image| RunningImage { old: true, ..image }).collect();
    wanted.into_iter().chain(old).collect()
}

fn images_of(object: &Object, table: &Table) -> Vec<RunningImage> {
    let workload = table.workload(object);
    let image = |container: &Container| {
        let name = container.name?;
        let on_pod = workload.pod_around(&container.image_field).map(|pod| pod.annotations());
        let recorded = || {
            [on_pod.unwrap_or_default(), object.annotations()]
                .into_iter()
                .find_map(|it| recorded_tag(it, name))
        };
        // `kubectl set image` leaves the old version's annotation in place.
        let is_as_applied = |digest| {
            object.annotation(keys::LAST_APPLIED).is_none_or(|applied| applied.contains(digest))
        };
        let version = Image::parse(container.image).and_then(|it| {
            it.tag.or_else(|| it.digest.filter(|&it| is_as_applied(it)).and_then(|_| recorded()))
        });
        Some(RunningImage {
            container: name.to_owned(),
            image: url::image_without_credentials(container.image),
            version: version.map(str::to_owned),
            old: false,
        })
    };
    workload.containers.iter().filter_map(image).collect()
}

fn recorded_tag<'a>(annotations: Value<'a>, container: &str) -> Option<&'a str> {
    Image::parse(annotations.get(&[keys::IMAGE_PREFIX, container].concat()).text()?)?.tag
}

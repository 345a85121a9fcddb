//! A workload with what its controller has made for it.

use foldhash::HashMap;

use crate::graph::Model;
use crate::kinds::{Lineage, Revision, is_lasting_pod};
use crate::krm::Object;
use crate::parallel;

pub struct Family<'a> {
    pub workload: &'a Object<'a>,
    /// Oldest first.
    pub revisions: Vec<Revision<'a>>,
    /// Those that run, or are about to.
    pub pods: Vec<&'a Object<'a>>,
}

/// In the order of the dump. A Pod whose workload is not there is a workload itself.
pub fn families<'a>(model: &Model<'a>) -> Vec<Family<'a>> {
    let lineage = Lineage::new(model.table, model.objects());
    let members = parallel::flat_map(model.objects(), |object| {
        let workload = lineage.workload_of(object);
        let is_made = !std::ptr::eq(workload, object);
        let revision = Revision::of(object, workload).filter(|_| is_made);
        (is_made || !model.table.workload(object).pods.is_empty())
            .then_some((workload, object, revision))
    });
    let (mut families, mut positions) = (Vec::new(), HashMap::default());
    for (workload, object, revision) in members {
        let position = *positions.entry(workload.identity()).or_insert_with(|| {
            families.push(Family { workload, revisions: Vec::new(), pods: Vec::new() });
            families.len() - 1
        });
        families[position].revisions.extend(revision);
        families[position].pods.extend(is_lasting_pod(object).then_some(object));
    }
    families.iter_mut().for_each(|family| family.revisions.sort_by_key(|it| it.number));
    families
}

/// In RFC 3339 and UTC, so that text order is time order.
pub fn created<'a>(object: &'a Object) -> Option<&'a str> {
    object.metadata().get("creationTimestamp").text()
}

//! A workload with what its controller has made for it.

use foldhash::HashMap;
use k8s_openapi::jiff::Timestamp;

use super::timeline::{Milestone, timeline};
use super::times::created;
use crate::graph::Model;
use crate::kinds::{Lineage, Revision, is_lasting_pod};
use crate::krm::Object;
use crate::parallel;

pub const RESTARTED_AT: &str = "kubectl.kubernetes.io/restartedAt";

pub struct Family<'a> {
    pub workload: &'a Object<'a>,
    /// Oldest first.
    pub revisions: Vec<Revision<'a>>,
    pub timeline: Vec<Milestone>,
    /// When the newest revision was rolled out, unless that was a rollback or a restart.
    pub deploy_time: Option<Timestamp>,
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
            families.push((workload, Vec::new(), Vec::new()));
            families.len() - 1
        });
        let (_, revisions, pods) = &mut families[position];
        revisions.extend(revision);
        pods.extend(is_lasting_pod(object).then_some(object));
    }
    parallel::map(families, |(workload, revisions, pods)| Family::new(workload, revisions, pods))
}

impl<'a> Family<'a> {
    fn new(
        workload: &'a Object<'a>,
        mut revisions: Vec<Revision<'a>>,
        pods: Vec<&'a Object<'a>>,
    ) -> Self {
        revisions.sort_by_key(|revision| revision.number);
        let timeline = timeline(&revisions);
        let deploy_time = deploy_time(workload, &revisions, &timeline);
        Self { workload, revisions, timeline, deploy_time, pods }
    }

    pub fn members(&self) -> impl Iterator<Item = &'a Object<'a>> {
        let holders = self.revisions.iter().map(|revision| revision.holder);
        [self.workload].into_iter().chain(holders).chain(self.pods.iter().copied())
    }

    /// The pods. Without any in the dump, the workload, whose status is written when one starts.
    pub fn witnesses(&self) -> Vec<&'a Object<'a>> {
        if self.pods.is_empty() { vec![self.workload] } else { self.pods.clone() }
    }
}

fn deploy_time(
    workload: &Object,
    revisions: &[Revision],
    timeline: &[Milestone],
) -> Option<Timestamp> {
    let mut steps = timeline.iter().rev();
    let Some(last) = steps.next() else {
        return created(workload).filter(|_| restart_time(workload).is_none());
    };
    let newest = &revisions[last.revision];
    let before = steps.next().map(|step| &revisions[step.revision].object);
    let is_deploy = !last.is_rollback && !is_restart(before, &newest.object);
    created(newest.holder).filter(|_| is_deploy)
}

/// Whether `kubectl rollout restart` came between two versions of a workload.
pub fn is_restart(old: Option<&Object>, new: &Object) -> bool {
    restart_time(new).is_some_and(|time| Some(time) != old.and_then(restart_time))
}

fn restart_time<'a>(workload: &'a Object) -> Option<&'a str> {
    let template = workload.root().get("spec").get("template");
    template.get("metadata").get("annotations").get(RESTARTED_AT).text()
}

//! Fields in which the API server would refuse a new name.

use foldhash::HashMap;

use crate::graph::Source;
use crate::kinds::server::Update;
use crate::kinds::{Refusal, Table, Workload};
use crate::krm::Object;
use crate::tools::{deployers, kustomize};
use crate::yaml::{Patch, Path, Step};

pub struct Frozen<'a> {
    object: &'a Object<'a>,
    table: &'a Table,
    workload: Workload<'a>,
    /// By the keys of a field, since all elements of a list are treated alike.
    answers: HashMap<Vec<String>, bool>,
}

impl<'a> Frozen<'a> {
    pub fn new(object: &'a Object<'a>, table: &'a Table) -> Self {
        Self { object, table, workload: table.workload(object), answers: HashMap::default() }
    }

    /// Why `field` cannot follow `source` to a new name, once the object is live.
    pub fn refusal(&mut self, field: &Path, source: Option<&Source>) -> Option<Refusal> {
        let pod = self.workload.pod_around(field);
        let in_template = pod.and_then(|pod| self.workload.refusal(pod));
        if in_template == Some(Refusal::NamedRevision) {
            return in_template;
        }
        // kustomize would put a new name there at each change anyway.
        let is_generated =
            source.and_then(|it| it.objects().next()).is_some_and(kustomize::awaits_hash_suffix);
        if is_generated || deployers::recreates(self.object) {
            return None;
        }
        let keys = field.iter().filter_map(Step::as_key).map(str::to_owned).collect();
        let is_refused = || is_refused(self.object, field, self.table);
        in_template.or_else(|| {
            self.answers.entry(keys).or_insert_with(is_refused).then_some(Refusal::Immutable)
        })
    }
}

fn is_refused(object: &Object, field: &Path, table: &Table) -> bool {
    let renamed = format!("{}-new", object.root().at(field).text().unwrap_or_default());
    Patch::change_at(object.written(), field, Some(&renamed)).is_ok_and(|change| {
        let patch = object.pending().with(vec![(field.clone().into_owned(), change)]);
        let update = Update::of_edit(object, object.written().patched(&patch));
        !update.refusals(table.immutable_fields(object), &|| false).is_empty()
    })
}

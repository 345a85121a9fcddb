//! Owner references. Kubernetes deletes an object when the last of its owners is deleted.

use foldhash::HashMap;

use crate::krm::Object;

/// Who owns whom in a dump. Objects go by their positions there.
pub struct Owners {
    owners: Vec<Vec<usize>>,
    dependents: Vec<Vec<usize>>,
    /// Some of its owners are not in the dump.
    has_unseen_owner: Vec<bool>,
}

impl Owners {
    pub fn among(live: &[Object]) -> Self {
        let uids = live.iter().map(|object| object.metadata().get("uid").text());
        let by_uid = HashMap::from_iter(uids.enumerate().filter_map(|(at, uid)| Some((uid?, at))));
        let mut dependents = vec![Vec::new(); live.len()];
        let (mut owners, mut has_unseen_owner) = (Vec::new(), Vec::new());
        for (position, object) in live.iter().enumerate() {
            let uids = object.owner_references().filter_map(|owner| owner.get("uid").text());
            let seen = Vec::from_iter(uids.filter_map(|uid| by_uid.get(uid).copied()));
            seen.iter().for_each(|&owner| dependents[owner].push(position));
            has_unseen_owner.push(seen.len() < object.owner_references().count());
            owners.push(seen);
        }
        Self { owners, dependents, has_unseen_owner }
    }

    pub fn of(&self, position: usize) -> &[usize] {
        &self.owners[position]
    }

    pub fn dependents(&self, position: usize) -> &[usize] {
        &self.dependents[position]
    }

    /// For each object, whether it is gone once the `deleted` ones are.
    pub fn cascade(&self, deleted: &[bool]) -> Vec<bool> {
        let mut is_gone = deleted.to_vec();
        let mut owners_left = Vec::from_iter(self.owners.iter().map(Vec::len));
        let mut pending = Vec::from_iter((0..deleted.len()).filter(|&position| deleted[position]));
        while let Some(owner) = pending.pop() {
            for &dependent in self.dependents(owner) {
                owners_left[dependent] -= 1;
                let is_orphan = owners_left[dependent] == 0 && !self.has_unseen_owner[dependent];
                if is_orphan && !std::mem::replace(&mut is_gone[dependent], true) {
                    pending.push(dependent);
                }
            }
        }
        is_gone
    }
}

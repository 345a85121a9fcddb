//! Which dropped objects have to stay, for the sake of something that survives.
//!
//! The build may not have been applied, or only in part, and others may use our objects too. An
//! object that stays is a survivor in turn, and so is all that it owns.

use std::collections::BTreeMap;

use super::current::Current;
use super::needs::{AtRisk, Need};
use super::owners::Owners;
use crate::graph::Model;
use crate::kinds::needs;
use crate::krm::{Code, Diagnostic, Object};
use crate::parallel;

/// Why an object stays.
enum Hold<'a> {
    Needed { user: &'a Object<'a>, need: Need<'a> },
    InBuild,
    HoldsData,
}

/// For each of the `dropped` objects that has to stay, by its position in `live`, the cause and
/// the fix. `all` lets data go.
pub fn holds<'a>(
    live: &'a [Object<'a>],
    dropped: &[bool],
    current: &Current,
    model: &Model<'a>,
    all: bool,
) -> Result<BTreeMap<usize, Diagnostic>, Diagnostic> {
    if !dropped.contains(&true) {
        return Ok(BTreeMap::new());
    }
    let (graph, owners) = (model.graph()?, Owners::among(live));
    let doomed = owners.cascade(dropped);
    let (at_risk, survivors): (Vec<_>, Vec<_>) =
        live.iter().enumerate().partition(|&(position, _)| doomed[position]);
    let needs = AtRisk::new(at_risk.iter().copied(), model.table, &graph);

    let users = model.deployed().chain(survivors.into_iter().map(|(_, object)| object)).collect();
    let mut rescue =
        Rescue { live, dropped, owners: &owners, doomed, users, holds: BTreeMap::new() };
    for (position, object) in at_risk.into_iter().filter(|&(position, _)| !dropped[position]) {
        // A pod's own volume is scratch space.
        let is_of_pod =
            owners.of(position).iter().any(|&it| needs::is_running(&live[it]).is_some());
        if current.has(object) {
            rescue.keep(position, &Hold::InBuild);
        } else if !all && !is_of_pod && model.table.holds_data(object) {
            rescue.keep(position, &Hold::HoldsData);
        }
    }
    while !rescue.users.is_empty() {
        let users = std::mem::take(&mut rescue.users);
        for (&user, needed) in users.iter().zip(parallel::map(&users, |it| needs.needed_by(it))) {
            for (position, need) in needed? {
                rescue.keep(position, &Hold::Needed { user, need });
            }
        }
    }
    Ok(rescue.holds)
}

struct Rescue<'r, 'a> {
    live: &'a [Object<'a>],
    dropped: &'r [bool],
    owners: &'r Owners,
    doomed: Vec<bool>,
    /// Survivors whose needs are yet to be looked at.
    users: Vec<&'a Object<'a>>,
    holds: BTreeMap<usize, Diagnostic>,
}

impl Rescue<'_, '_> {
    /// Keeps the object at `wanted`, the owners that it would go with, and what these own.
    fn keep(&mut self, wanted: usize, hold: &Hold) {
        let mut pending = vec![wanted];
        while let Some(position) = pending.pop() {
            if !std::mem::take(&mut self.doomed[position]) {
                continue;
            }
            self.users.push(&self.live[position]);
            if self.dropped[position] {
                let dependent = (position != wanted).then(|| &self.live[wanted]);
                self.holds.insert(position, hold.explain(dependent));
            }
            pending.extend(self.owners.of(position));
            pending
                .extend(self.owners.dependents(position).iter().filter(|&&it| !self.dropped[it]));
        }
    }
}

impl Hold<'_> {
    /// `dependent` is the object that is held, if that is not the dropped one but belongs to it.
    fn explain(&self, dependent: Option<&Object>) -> Diagnostic {
        let first = "change or delete that first";
        let (why, fix) = match self {
            Self::Needed { user, need: Need::Reference(field) } => {
                (format!("{user} names it at {field}"), first)
            }
            Self::Needed { user, need: Need::Mention(field) } => (
                format!("{user} has its name at {field}"),
                "change that first, or delete this by hand if that means something else",
            ),
            Self::Needed { user, need: Need::Foundation } => {
                (format!("{user} would go with it"), first)
            }
            Self::InBuild => ("that is in the build".to_owned(), "remove the owner reference"),
            Self::HoldsData => ("that holds data".to_owned(), "pass `--all` to list it"),
        };
        let owns = dependent.map(|dependent| format!("it owns {dependent}, and "));
        Diagnostic::new(Code::StillInUse, owns.unwrap_or_default() + &why, fix)
    }
}

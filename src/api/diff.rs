//! The report on two builds.

use super::run::Run;
use super::{Config, Failure, Input};
use crate::reports::Diff;

/// Which workloads will roll between two renders, and why. No transformer runs, so this needs
/// neither the key nor the locks.
pub fn diff<'a>(
    old: impl Into<Input<'a>>,
    new: impl Into<Input<'a>>,
    config: &Config,
) -> Result<Diff, Failure> {
    let (old, new) = (old.into(), new.into());
    let trees = (old.parse()?, new.parse()?);
    let old_run = Run::new(&trees.0, config, &[]).map_err(|error| old.blame(error))?;
    let new_run = Run::new(&trees.1, config, &[]).map_err(|error| new.blame(error))?;
    Ok(Diff::new(&old_run.model(), &new_run.model())?)
}

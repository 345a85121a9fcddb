//! Changes to the copies of an object that a later copy overrides.

use super::cause::Cause;
use super::side::Applied;
use crate::krm::{Code, Diagnostic, Object};
use crate::tools::deployers;
use crate::yaml::Path;

/// A changed copy is an error where it may be what some other cluster gets.
pub fn change(old: &Applied, new: &Applied) -> Result<Option<Cause>, Diagnostic> {
    let (before, after) = (old.overridden.len() + 1, new.overridden.len() + 1);
    if before != after {
        let copies = format!("its number of copies went from {before} to {after}");
        return Ok(Some(Cause::new(copies).words("; only the last counts")));
    }
    let is_same = |a: &Object, b: &Object| a.root().same_as(b.root());
    let mut cause = None;
    for (was, is) in old.overridden.iter().zip(&new.overridden) {
        // A chart that prints one object twice changes both alike.
        if is_same(was, is) || is_same(was, old.object) && is_same(is, new.object) {
            continue;
        }
        if !deployers::is_hook(was) && !deployers::is_hook(is) {
            let cause =
                "it is in the render more than once, and a copy before the last has changed";
            let fix = "if these are for several clusters, compare each by itself with --targets";
            return Err(Diagnostic::new(Code::JoinedBuilds, cause, fix).about(is, &Path::default()));
        }
        cause = Some(Cause::new("its copy that is a hook changed"));
    }
    Ok(cause)
}

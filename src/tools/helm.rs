//! Helm.

use super::mark::{Mark, Treatment};
use crate::krm::{Object, host};
use crate::yaml::{BOM, Value};

const HOOK: &str = "helm.sh/hook";

pub(super) const MARKS: &[Mark] =
    &[Mark(Treatment::Hook, HOOK, ""), Mark(Treatment::Keep, "helm.sh/resource-policy", "keep")];

/// Whether the object is a hook that Helm applies on install, and on no upgrade. Argo CD and
/// kubectl apply it every time.
pub fn is_install_only(object: &Object) -> bool {
    let events = object.annotation(HOOK).unwrap_or_default().to_lowercase();
    events.contains("-install") && !events.contains("-upgrade")
}

/// The chart template that Helm rendered the object from. `input` is the whole input.
pub fn template<'a>(object: &'a Object, input: &'a str) -> Option<&'a str> {
    object.host_annotation(host::HELM_FILE).or_else(|| source_comment(object.item(), input))
}

fn source_comment<'a>(document: Value, input: &'a str) -> Option<&'a str> {
    let above = input.get(..document.span()?.start)?.trim_end_matches(' ').strip_suffix('\n')?;
    let lines = above.lines().rev().map(|line| line.trim_start_matches(BOM).trim());
    let comments = lines.take_while(|line| line.is_empty() || line.starts_with('#'));
    // Helm's is the topmost: the template's own comments follow it.
    comments.filter_map(|line| line.strip_prefix("# Source: ")).last()
}

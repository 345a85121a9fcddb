//! The report on a cluster.

use super::run::Run;
use super::{Answer, Config, Failure, Input};
use crate::reports::{Focus, Trace};

/// For each workload in the output of `kubectl get`: which version runs, where it is from, whether
/// it runs the config that is live, and why it restarted. `config` is that of the build.
///
/// ```
/// use krm_annotate::{Config, trace};
///
/// let dump = "{apiVersion: v1, kind: Pod, metadata: {name: web},
///              spec: {containers: [{name: web, image: 'web:1.4'}]}}";
/// let report = trace(dump, Some(&"pod/web".parse()?), &Config::default())?.value;
/// assert_eq!(serde_json::to_value(report)?["workloads"][0]["images"][0]["version"], "1.4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn trace<'a>(
    dump: impl Into<Input<'a>>,
    focus: Option<&Focus>,
    config: &Config,
) -> Result<Answer<Trace>, Failure> {
    let parsed = dump.into().parse()?;
    let mut run = Run::new(&parsed, config, &[])?;
    run.unlock()?;
    run.answer(Trace::new(&run.model(), focus)?)
}

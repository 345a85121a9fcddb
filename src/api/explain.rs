//! The report on one build.

use super::run::Run;
use super::{Answer, Config, Failure, Input};
use crate::reports::{Explanation, Question};

/// The transformers that change nothing that pods consume, and no object's name.
pub const LATER_TRANSFORMERS: &[&str] = &["configChecksum", "ownership", "buildChecksum"];

/// Which sources and keys feed each workload, and each other object that names one.
///
/// ```
/// use krm_annotate::{Config, Question, explain};
///
/// let pod = "{apiVersion: v1, kind: Pod, metadata: {name: web},
///             spec: {containers: [{name: web, envFrom: [{secretRef: {name: db}}]}]}}";
/// let question = Question { focus: Some("Secret/db".parse()?), ..Question::default() };
/// let report = explain(pod, &question, &Config::default())?.value;
/// assert_eq!(serde_json::to_value(report)?["workloads"][0]["name"], "web");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain<'a>(
    input: impl Into<Input<'a>>,
    question: &Question,
    config: &Config,
) -> Result<Answer<Explanation>, Failure> {
    let tree = input.into().parse()?;
    let mut run = Run::new(&tree, config, &[])?;
    run.transform(LATER_TRANSFORMERS)?;
    let checksummed = run.spec.config_checksum.settings().map(|settings| settings.selection());
    run.answer(Explanation::new(&run.model(), question, checksummed)?)
}

//! The reports on one build.

use super::run::Run;
use super::{Answer, Config, Failure, Input};
use crate::reports::Explanation;

/// The transformers that change nothing that pods consume, and no object's name.
pub const LATER_TRANSFORMERS: &[&str] = &["configChecksum", "ownership", "buildChecksum"];

/// Which sources and keys feed each workload.
pub fn explain<'a>(
    input: impl Into<Input<'a>>,
    config: &Config,
) -> Result<Answer<Explanation>, Failure> {
    let tree = input.into().parse()?;
    let mut run = Run::new(&tree, config, &[])?;
    run.transform(LATER_TRANSFORMERS)?;
    let checksummed = run.spec.config_checksum.settings().map(|settings| settings.selection());
    run.answer(Explanation::new(&run.model(), checksummed)?)
}

//! Whether the function would change anything.

use super::annotate::transform_and_verify;
use super::run::Run;
use super::{Answer, Config, Failure, Input};
use crate::krm::{Code, Diagnostic};
use crate::reports::Checked;

/// What [`annotate`](super::annotate) would change.
///
/// ```
/// use krm_annotate::{Code, Config, check};
///
/// let config = Config::default().set("set.annotations.team", "shop");
/// let checked = check("{apiVersion: v1, kind: Service, metadata: {name: web}}", &config)?.value;
/// assert_eq!(checked.differences[0].code, Code::Missing);
/// # Ok::<(), krm_annotate::Failure>(())
/// ```
pub fn check<'a>(input: impl Into<Input<'a>>, config: &Config) -> Result<Answer<Checked>, Failure> {
    let parsed = input.into().parse()?;
    let mut run = Run::new(&parsed, config, &[])?;
    if run.model().deployed().next().is_none() {
        return Err(Diagnostic::no_objects().into());
    }
    run.spec.check = true;
    let differences = transform_and_verify(&mut run)?;
    // These are part of the report, so `allow` cannot make it say that all is current.
    let not_compared = run.diagnostics.extract_if(.., |it| it.code == Code::NotCompared).collect();
    run.answer(Checked { differences, not_compared })
}

//! The function, and its check.

use super::run::Run;
use super::{Answer, Config, Failure, Input, verify};
use crate::krm::{Build, Code, Diagnostic};
use crate::yaml::Tree;

/// The input with the edits of the config's transformers, in the form in which it came.
pub fn annotate<'a>(
    input: impl Into<Input<'a>>,
    config: &Config,
) -> Result<Answer<String>, Failure> {
    let tree = input.into().parse()?;
    let as_it_came = Build::new(&tree)?;
    edit(&tree, config).map_err(|Failure { diagnostics, .. }| {
        let resource_list =
            as_it_came.is_resource_list().then(|| as_it_came.unedited(&diagnostics).to_string());
        Failure { diagnostics, resource_list }
    })
}

fn edit(tree: &Tree, config: &Config) -> Result<Answer<String>, Failure> {
    let mut run = Run::new(tree, config, &[])?;
    let findings = transform_and_verify(&mut run)?;
    run.diagnostics.extend(findings);
    let Answer { diagnostics, .. } = run.answer(())?;
    let output = if run.spec.check {
        run.build.unedited(&diagnostics)
    } else {
        run.build.into_edited(&diagnostics)
    };
    Ok(Answer { value: output.pieces().collect::<Vec<_>>().concat(), diagnostics })
}

/// An error for each thing that [`annotate`] would change. None means that all is current.
pub fn check<'a>(
    input: impl Into<Input<'a>>,
    config: &Config,
) -> Result<Answer<Vec<Diagnostic>>, Failure> {
    let tree = input.into().parse()?;
    let mut run = Run::new(&tree, config, &[])?;
    if run.model().deployed().next().is_none() {
        let cause = "the input has no Kubernetes objects";
        return Err(
            Diagnostic::new(Code::NoObjects, cause, "pipe the rendered manifests in").into()
        );
    }
    run.spec.check = true;
    let findings = transform_and_verify(&mut run)?;
    run.answer(findings)
}

/// Runs the transformers and makes sure that the result would apply. For a check, it returns what
/// they would change.
fn transform_and_verify(run: &mut Run) -> Result<Vec<Diagnostic>, Failure> {
    run.transform(&[])?;
    run.diagnostics.extend(verify::annotation_sizes(&run.build.objects));
    if run.spec.strict {
        run.diagnostics.extend(verify::references(&run.model())?);
    }
    Ok(if run.spec.check { verify::changes(&run.build.objects) } else { Vec::new() })
}

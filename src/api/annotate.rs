//! The function.

use super::run::Run;
use super::{Answer, Config, Failure, File, Input, defaults, verify};
use crate::krm::{Build, Diagnostic, EditedPart, Parsed, stream};

/// The input with the edits of the config's transformers, in the form in which it came. Several
/// files come back as one stream.
///
/// ```
/// use krm_annotate::{Config, annotate};
///
/// let config = Config::default().set("set.annotations.team", "shop");
/// let answer = annotate("{apiVersion: v1, kind: Service, metadata: {name: web}}", &config)?;
/// assert!(answer.value.ends_with("{name: web, annotations: {team: shop}}}"));
/// # Ok::<(), krm_annotate::Failure>(())
/// ```
pub fn annotate<'a>(
    input: impl Into<Input<'a>>,
    config: &Config,
) -> Result<Answer<String>, Failure> {
    let parsed = input.into().parse()?;
    let as_it_came = Build::new(&parsed)?;
    match edit(&parsed, config, false) {
        Ok(edited) => Ok(edited.map(stream::join)),
        Err(Failure { diagnostics, .. }) => {
            let unedited = || stream::join(as_it_came.unedited(&diagnostics));
            Err(Failure {
                resource_list: as_it_came.is_resource_list().then(unedited),
                diagnostics,
            })
        }
    }
}

/// Like [`annotate`], for files that are to be written back. It gives those that change.
///
/// ```
/// use krm_annotate::{Config, File, Input, annotate_in_place};
///
/// let text = "{apiVersion: v1, kind: Service, metadata: {name: web}}";
/// let files = [File::new("web.yaml", text), File::new("values.yaml", "a: 1")];
/// let config = Config::default().set("set.annotations.team", "shop");
/// let changed = annotate_in_place(Input::files("app", &files), &config)?.value;
/// assert!(matches!(&changed[..], [only] if only.path == "web.yaml"));
/// # Ok::<(), krm_annotate::Failure>(())
/// ```
pub fn annotate_in_place(input: Input, config: &Config) -> Result<Answer<Vec<File>>, Failure> {
    let if_changed = |EditedPart { part, text }| {
        let text = Some(text.to_string()).filter(|text| text != part.tree.text())?;
        Some(File::new(part.path.unwrap_or(input.name), text))
    };
    let parsed = input.parse()?;
    Ok(edit(&parsed, config, true)?.map(|parts| parts.into_iter().filter_map(if_changed).collect()))
}

fn edit<'a>(
    parsed: &'a Parsed,
    config: &Config<'a>,
    is_in_place: bool,
) -> Result<Answer<Vec<EditedPart<'a>>>, Failure> {
    let mut run = Run::on_any_input(parsed, config, &[])?;
    run.build.is_in_place = is_in_place;
    if run.spec.is_chosen_by_arguments {
        run.diagnostics.extend(defaults::turned_off(&run.spec, &run.model()));
    }
    let findings = transform_and_verify(&mut run)?;
    run.diagnostics.extend(findings);
    let Answer { diagnostics, .. } = run.answer(())?;
    let value = if run.spec.check {
        run.build.unedited(&diagnostics)
    } else {
        run.build.into_edited(&diagnostics)
    };
    Ok(Answer { value, diagnostics })
}

/// Runs the transformers and makes sure that the result would apply. For a check, it returns what
/// they would change.
pub(super) fn transform_and_verify(run: &mut Run) -> Result<Vec<Diagnostic>, Failure> {
    run.transform(&[])?;
    run.diagnostics.extend(verify::annotation_sizes(&run.build.objects));
    if run.spec.strict {
        run.diagnostics.extend(verify::references(&run.model())?);
    }
    let mut findings = if run.spec.check { verify::changes(&run.model())? } else { Vec::new() };
    run.diagnostics.extend(findings.extract_if(.., |finding| !finding.is_error()));
    Ok(findings)
}

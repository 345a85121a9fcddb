//! What is checked once the transformers have run.

use crate::graph::{Consumers, Exclusion, Model, Resolution, Use};
use crate::kinds::{Authority, SourceKind};
use crate::krm::names::MAX_ANNOTATION_BYTES;
use crate::krm::{Code, Diagnostic, Object, annotation_path, host, keys};
use crate::parallel;
use crate::yaml::{Change, Path, Step};

const NOT_WRITTEN_BACK: &str = "run it again without `check`, and with -i";
const NOT_RUN: &str = "run krm-annotate as the last step (under kustomize: in the top overlay, \
                       with --enable-alpha-plugins --enable-exec)";
/// kustomize fills in `vars` after the last function.
const NOT_LAST: &str = "run krm-annotate after all other edits (under kustomize: in the top \
                        overlay, or in a pipe after it if you use `vars`)";
const OTHER_SALT: &str = "check with the `namespace` and `secretKey` that the render had";

/// An error for each edited `annotations` that the API server would refuse as too large.
pub fn annotation_sizes(objects: &[Object]) -> Vec<Diagnostic> {
    let edited = objects.iter().filter(|object| !object.pending().is_empty());
    parallel::flat_map(edited, |object| {
        let (field, bytes) = oversized(object)?;
        let cause = format_args!(
            "the annotations would take {bytes} bytes, over the limit of {MAX_ANNOTATION_BYTES}"
        );
        Some(
            Diagnostic::new(Code::AnnotationsTooLarge, cause, "shorten or remove some")
                .about(object, &field),
        )
    })
}

fn oversized<'a>(object: &'a Object) -> Option<(Path<'a>, usize)> {
    let mut mappings: Vec<Path> = object.changes().into_iter().map(|change| change.path).collect();
    mappings.iter_mut().for_each(|path| _ = path.0.pop());
    mappings.dedup();
    mappings.retain(|path| {
        path.last().and_then(Step::as_key).is_some_and(|key| key.ends_with("nnotations"))
    });
    mappings.into_iter().find_map(|field| {
        let entries = object.root().at(&field).entries_where(|key| !host::is_bookkeeping(key));
        let sizes =
            entries.iter().map(|entry| entry.key.len() + entry.value.text().map_or(0, str::len));
        Some((field, sizes.sum())).filter(|&(_, bytes)| bytes > MAX_ANNOTATION_BYTES)
    })
}

/// For `strict`: an error for each required source or key that the input does not have.
pub fn references(model: &Model) -> Result<Vec<Diagnostic>, Diagnostic> {
    let graph = model.graph()?;
    let consumers = Consumers::new(model, &graph);
    parallel::try_flat_map(
        model.deployed().filter(|object| object.protection().is_none()),
        |object| {
            let uses = consumers.read_known(object, Default::default())?.uses;
            Ok(uses.into_iter().filter_map(|used| unmet(object, &used)))
        },
    )
}

fn unmet(object: &Object, used: &Use) -> Option<Diagnostic> {
    let reference = &used.reference;
    let is_waived = used.exclusion.is_some_and(Exclusion::is_chosen);
    if reference.optional || is_waived || matches!(reference.authority, Authority::Kapp(_)) {
        return None;
    }
    let warning = match used.resolution {
        Resolution::Found(source) => {
            let is_missing = |key: &&&str| source.shows_content() && !source.may_have(key);
            let cause =
                format_args!("{source} has no key {}", used.named_keys().iter().find(is_missing)?);
            Diagnostic::new(Code::MissingKey, cause, "add it, or mark the reference optional")
        }
        Resolution::Absent => Diagnostic::new(
            Code::MissingSource,
            format_args!("{} {} is not in the input", reference.kind, reference.name),
            "add it, mark the reference optional, or list it in `ignoreSources`",
        ),
        near => return reference.near_miss(object, near),
    };
    Some(warning.about(object, &reference.field))
}

/// For `check`: an error for each pending change. Values are left out, as some could be secret.
pub fn changes(model: &Model) -> Result<Vec<Diagnostic>, Diagnostic> {
    let graph = model.graph()?;
    let consumers = Consumers::new(model, &graph);
    let build_checksum = annotation_path(keys::BUILD_CHECKSUM);
    parallel::try_flat_map(model.objects(), |object| {
        let error = |field: &Path, code: Code, fix: &str| {
            let fix = if object.file().is_some() { NOT_WRITTEN_BACK } else { fix };
            Diagnostic::new(code, code.to_string().replace('-', " "), fix).about(object, field)
        };
        if object.is_new() {
            return Ok(vec![error(&Path::default(), Code::Missing, NOT_RUN)]);
        }
        let mut errors = Vec::new();
        for Change { path, before, after } in object.changes() {
            errors.push(match (before.exists(), after.exists()) {
                (false, _) => error(&path, Code::Missing, NOT_RUN),
                (true, false) => error(&path, Code::LeftOver, NOT_LAST),
                (true, true) if path == build_checksum => {
                    let cause = "the build checksum differs, as it does when kustomize edits objects after the last function";
                    Diagnostic::new(Code::NotCompared, cause, "to compare it, run krm-annotate in a pipe").about(object, &path)
                }
                (true, true) if is_checksum_of_secret(&path, object, &consumers, model)? => {
                    error(&path, Code::Outdated, &format!("{OTHER_SALT}, and {NOT_LAST}"))
                }
                (true, true) => error(&path, Code::Outdated, NOT_LAST),
            });
        }
        Ok(errors)
    })
}

fn is_checksum_of_secret<'a>(
    field: &Path,
    object: &'a Object,
    consumers: &Consumers<'a>,
    model: &Model<'a>,
) -> Result<bool, Diagnostic> {
    let is_secret = |used: &Use| used.counted().is_some_and(|it| it.kind == SourceKind::Secret);
    Ok(field.last().and_then(Step::as_key) == Some(keys::CONFIG_CHECKSUM)
        && consumers.read_known(object, model.table.workload(object))?.uses.iter().any(is_secret))
}

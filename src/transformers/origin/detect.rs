//! For `origin.detect`: where the build comes from, by a CI's variables or by git.

use std::path::{Path, PathBuf};

use super::checkout::Checkout;
use super::paths::{UNKNOWN_DIRECTORY, top_of_build};
use crate::krm::{Build, Provenance, host, keys};
use crate::tools::{argo_cd, helm, kpt};
use crate::transformers::Environment;

/// Fills in what `stated` leaves out.
pub fn complete(stated: Checkout, build: &Build, environment: &dyn Environment) -> Checkout {
    let checkout = stated.or(argo_cd(environment).unwrap_or_default());
    if checkout.is_complete() {
        return checkout;
    }
    // kpt runs functions in the caller's directory, which need not be the package's.
    let directory = PathBuf::from(kpt::root_package(&build.objects).unwrap_or("."));
    let by_ci = github_actions(environment).or_else(|| gitlab(environment)).unwrap_or_default();
    let build_dir = place(environment, &directory)
        .map(|here| build_directory(environment, &here, &directory, build));
    checkout.or(Checkout { build_dir, ..by_ci }).or(git(environment, &directory))
}

fn variable(environment: &dyn Environment, name: &str) -> Option<String> {
    environment.variable(name)?.into_string().ok().filter(|value| !value.is_empty())
}

fn argo_cd(environment: &dyn Environment) -> Option<Checkout> {
    Some(Checkout {
        repo: Some(variable(environment, argo_cd::REPO_VARIABLE)?),
        r#ref: argo_cd::REF_VARIABLES.iter().find_map(|name| variable(environment, name)),
        build_dir: variable(environment, argo_cd::PATH_VARIABLE),
    })
}

fn github_actions(environment: &dyn Environment) -> Option<Checkout> {
    let server = variable(environment, "GITHUB_SERVER_URL")
        .unwrap_or_else(|| "https://github.com".to_owned());
    Some(Checkout {
        repo: Some(format!(
            "{}/{}",
            server.trim_end_matches('/'),
            variable(environment, "GITHUB_REPOSITORY")?
        )),
        r#ref: variable(environment, "GITHUB_SHA")
            .or_else(|| variable(environment, "GITHUB_REF_NAME")),
        build_dir: None,
    })
}

fn gitlab(environment: &dyn Environment) -> Option<Checkout> {
    Some(Checkout {
        repo: Some(
            variable(environment, "CI_PROJECT_URL")
                .or_else(|| variable(environment, "CI_REPOSITORY_URL"))?,
        ),
        r#ref: variable(environment, "CI_COMMIT_SHA")
            .or_else(|| variable(environment, "CI_COMMIT_REF_NAME")),
        build_dir: None,
    })
}

fn git(environment: &dyn Environment, directory: &Path) -> Checkout {
    // From the config and not from `git remote get-url`, which applies local rewrites.
    let url_of = |remote: &str| {
        environment.git(directory, &["config", "--get", &format!("remote.{remote}.url")])
    };
    let first_remote = || url_of(environment.git(directory, &["remote"])?.lines().next()?);
    Checkout {
        repo: url_of("origin").or_else(first_remote),
        r#ref: environment.git(directory, &["rev-parse", "--verify", "HEAD"]),
        build_dir: None,
    }
}

/// The place of `directory` in its repository. git knows best, since a job can check out into a
/// subdirectory of its workspace. But not every job has git.
fn place(environment: &dyn Environment, directory: &Path) -> Option<String> {
    environment.git(directory, &["rev-parse", "--show-prefix"]).or_else(|| {
        let workspace = variable(environment, "GITHUB_WORKSPACE")
            .or_else(|| variable(environment, "CI_PROJECT_DIR"))?;
        let workspace = environment.real_path(Path::new(&workspace))?;
        Some(environment.real_path(directory)?.strip_prefix(workspace).ok()?.to_str()?.to_owned())
    })
}

/// The directory that the input's paths start from. `here` is the place of `directory`.
fn build_directory(
    environment: &dyn Environment,
    here: &str,
    directory: &Path,
    build: &Build,
) -> String {
    let (objects, here) = (&build.objects, here.to_owned());
    if objects.first().is_some_and(|first| first.file().is_some()) {
        return here;
    } else if build.is_under_kustomize() {
        // kustomize runs a function where it is listed, but gives paths from the top of the build.
        return config_path(build).map(|config| top_of_build(&here, &config)).unwrap_or(here);
    }
    // `kpt fn eval` and Helm do not say which directory they were given, so look for the files.
    let has = |path: &str| environment.real_path(&directory.join(path)).is_some();
    let mut files = objects.iter().filter_map(host::path).peekable();
    if files.peek().is_some() {
        return if files.any(has) { here } else { UNKNOWN_DIRECTORY.to_owned() };
    }
    let template = objects.first().and_then(|first| helm::template(first, build.text()));
    match template.and_then(|template| template.split_once('/')) {
        Some((chart, _)) if has(&format!("{chart}/Chart.yaml")) => format!("{here}/{chart}"),
        Some(_) if !has("Chart.yaml") => UNKNOWN_DIRECTORY.to_owned(),
        _ => here,
    }
}

/// The path of the function's config from the top of a kustomize build.
fn config_path(build: &Build) -> Option<String> {
    let annotations = build.function_config().get("metadata").get("annotations");
    Provenance::read(annotations.get(keys::ORIGIN).text()?).ok()?.path
}

//! For `origin.detect`: where the build comes from, by a CI's variables or by git.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::krm::{Build, host, keys};
use crate::pipeline::Checkout;
use crate::transformers::origin::{Record, UNKNOWN_DIRECTORY, root_package, top_of_build};

/// Fills in what `stated` leaves out.
pub fn detect(stated: Checkout, build: &Build) -> Checkout {
    let checkout = stated.or(argo_cd().unwrap_or_default());
    if checkout.is_complete() {
        return checkout;
    }
    // kpt runs functions in the caller's directory, which need not be the package's.
    let directory = PathBuf::from(root_package(&build.objects).unwrap_or("."));
    let by_ci = github_actions().or_else(gitlab).unwrap_or_default();
    let build_dir = place(&directory).map(|here| build_directory(&here, &directory, build));
    checkout.or(Checkout { build_dir, ..by_ci }).or(git(&directory))
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn argo_cd() -> Option<Checkout> {
    Some(Checkout {
        repo: Some(variable("ARGOCD_APP_SOURCE_REPO_URL")?),
        r#ref: variable("ARGOCD_APP_REVISION")
            .or_else(|| variable("ARGOCD_APP_SOURCE_TARGET_REVISION")),
        build_dir: variable("ARGOCD_APP_SOURCE_PATH"),
    })
}

fn github_actions() -> Option<Checkout> {
    let server = variable("GITHUB_SERVER_URL").unwrap_or_else(|| "https://github.com".to_owned());
    Some(Checkout {
        repo: Some(format!("{}/{}", server.trim_end_matches('/'), variable("GITHUB_REPOSITORY")?)),
        r#ref: variable("GITHUB_SHA").or_else(|| variable("GITHUB_REF_NAME")),
        build_dir: None,
    })
}

fn gitlab() -> Option<Checkout> {
    Some(Checkout {
        repo: Some(variable("CI_PROJECT_URL").or_else(|| variable("CI_REPOSITORY_URL"))?),
        r#ref: variable("CI_COMMIT_SHA").or_else(|| variable("CI_COMMIT_REF_NAME")),
        build_dir: None,
    })
}

fn git(directory: &Path) -> Checkout {
    // From the config and not from `git remote get-url`, which applies local rewrites.
    let url_of =
        |remote: &str| ask_git(directory, &["config", "--get", &format!("remote.{remote}.url")]);
    let first_remote = || url_of(ask_git(directory, &["remote"])?.lines().next()?);
    Checkout {
        repo: url_of("origin").or_else(first_remote),
        r#ref: ask_git(directory, &["rev-parse", "--verify", "HEAD"]),
        build_dir: None,
    }
}

/// The place of `directory` in its repository. git knows best, since a job can check out into a
/// subdirectory of its workspace. But not every job has git.
fn place(directory: &Path) -> Option<String> {
    ask_git(directory, &["rev-parse", "--show-prefix"]).or_else(|| {
        let workspace = variable("GITHUB_WORKSPACE").or_else(|| variable("CI_PROJECT_DIR"))?;
        let workspace = Path::new(&workspace).canonicalize().ok()?;
        Some(directory.canonicalize().ok()?.strip_prefix(workspace).ok()?.to_str()?.to_owned())
    })
}

fn ask_git(directory: &Path, arguments: &[&str]) -> Option<String> {
    let mut git = Command::new("git");
    let output = git.args(arguments).current_dir(directory).stdin(Stdio::null()).output().ok()?;
    let answer = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    Some(answer.trim_end().to_owned())
}

/// The directory that the input's paths start from. `here` is the place of `directory`.
fn build_directory(here: &str, directory: &Path, build: &Build) -> String {
    let (objects, here) = (&build.objects, here.to_owned());
    if build.is_under_kustomize() {
        // kustomize runs a function where it is listed, but gives paths from the top of the build.
        return config_path(build).map(|config| top_of_build(&here, &config)).unwrap_or(here);
    }
    // `kpt fn eval` and Helm do not say which directory they were given, so look for the files.
    let has = |path: &str| directory.join(path).exists();
    let mut files = objects.iter().filter_map(host::path).peekable();
    if files.peek().is_some() {
        return if files.any(has) { here } else { UNKNOWN_DIRECTORY.to_owned() };
    }
    let template = objects.first().and_then(|first| host::helm_template(first, build.text()));
    match template.and_then(|template| template.split_once('/')) {
        Some((chart, _)) if has(&format!("{chart}/Chart.yaml")) => format!("{here}/{chart}"),
        Some(_) if !has("Chart.yaml") => UNKNOWN_DIRECTORY.to_owned(),
        _ => here,
    }
}

/// The path of the function's config from the top of a kustomize build.
fn config_path(build: &Build) -> Option<String> {
    let annotations = build.function_config().get("metadata").get("annotations");
    Record::read(annotations.get(keys::ORIGIN).text()?).ok()?.path
}

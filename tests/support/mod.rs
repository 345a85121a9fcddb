//! What the test binaries share: running commands, and reading output with an independent parser.
#![allow(dead_code, reason = "each test binary uses its own part of this")]

pub mod edits;
pub mod examples;
pub mod oracle;

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;
pub use serde_json::{Value, json};

pub const BINARY: &str = env!("CARGO_BIN_EXE_krm-annotate");
pub const CHECKSUM: &str = "krm-annotate.dev/config-checksum";

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// What a command did.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The stdout of a command that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "stderr: {}\nstdout: {}", self.stderr, self.stdout);
        self.stdout
    }

    /// The stdout of a command that must have succeeded without a warning.
    #[track_caller]
    pub fn quiet(self) -> String {
        assert_eq!(Vec::from_iter(self.messages()), [""; 0]);
        self.ok()
    }

    /// The lines of stderr, but for the note that most tests of a single transformer get.
    fn messages(&self) -> impl Iterator<Item = &str> {
        self.stderr.lines().filter(|line| !line.ends_with("[defaults-off]"))
    }

    /// The code of each message.
    pub fn codes(&self) -> Vec<&str> {
        self.messages()
            .filter_map(|line| Some(line.strip_suffix(']')?.rsplit_once('[')?.1))
            .collect()
    }

    /// The first line of stderr of a command that must have exited with 1.
    #[track_caller]
    pub fn error(self) -> String {
        assert_eq!(self.status, 1, "stderr: {}\nstdout: {}", self.stderr, self.stdout);
        self.stderr.lines().next().unwrap_or_default().to_owned()
    }
}

/// A command that finds `krm-annotate` on its PATH, and sees no CI's variables.
pub fn command(program: &str) -> Command {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let ours = Path::new(BINARY).parent().unwrap().to_owned();
    let mut command = Command::new(program);
    command.env(
        "PATH",
        std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&path))).unwrap(),
    );
    for (name, _) in std::env::vars_os() {
        if ["GITHUB_", "CI_", "ARGOCD_", "NO_COLOR", "CLICOLOR"]
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            command.env_remove(name);
        }
    }
    command
}

pub fn execute(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap_or_else(|error| panic!("{piped:?}: {error}"));
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
    let output = std::thread::scope(|scope| {
        // A command may well exit without reading its input.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap_or_else(|| panic!("{command:?}: {}", output.status));
    Ran { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs `krm-annotate`.
pub fn run(arguments: &[&str], stdin: &str) -> Ran {
    execute(command(BINARY).args(arguments), stdin)
}

/// Runs `krm-annotate` with a config file that has this `spec`, written in flow style.
pub fn run_with(spec: &str, stdin: &str) -> Ran {
    let directory = Directory::with(&[("config.yaml", &config(spec))]);
    execute(command(BINARY).args(["--config", "config.yaml"]).current_dir(directory.path()), stdin)
}

/// The output of [`run_with`], which must succeed, and which a second run must leave as it is.
#[track_caller]
pub fn settled(spec: &str, stdin: &str) -> String {
    let output = run_with(spec, stdin).ok();
    assert_eq!(run_with(spec, &output).ok(), output, "a second run changed the output");
    output
}

/// An `Annotate` object with this `spec`, written in flow style.
pub fn config(spec: &str) -> String {
    format!(
        "apiVersion: krm-annotate.dev/v1alpha1\nkind: Annotate\nmetadata:\n  name: annotate\nspec: {spec}\n"
    )
}

/// Like [`config`], with the annotation that has kustomize run the binary.
pub fn kustomize_config(spec: &str) -> String {
    let function =
        "  annotations:\n    config.kubernetes.io/function: 'exec: {path: krm-annotate}'\nspec:";
    config(spec).replacen("spec:", function, 1)
}

/// The documents of `stream` as the items of a ResourceList, with this `functionConfig`.
pub fn resource_list(stream: &str, function_config: &str) -> String {
    let mut list =
        String::from("apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n");
    for document in stream.split("---\n") {
        for (number, line) in document.lines().filter(|line| !line.is_empty()).enumerate() {
            writeln!(list, "{}{line}", if number == 0 { "- " } else { "  " }).unwrap();
        }
    }
    if !function_config.is_empty() {
        list.push_str("functionConfig:\n");
        function_config.lines().for_each(|line| writeln!(list, "  {line}").unwrap());
    }
    list
}

/// The documents that are not empty, as libyaml reads them, with aliases and merges resolved.
#[track_caller]
pub fn documents(text: &str) -> Vec<Value> {
    let read = |document| {
        let mut value = serde_yaml::Value::deserialize(document)
            .unwrap_or_else(|error| panic!("{error} in:\n{text}"));
        value.apply_merge().unwrap();
        serde_json::to_value(value).unwrap()
    };
    serde_yaml::Deserializer::from_str(text.trim_start_matches('\u{feff}'))
        .map(read)
        .filter(|value| !value.is_null())
        .collect()
}

/// Like [`documents`], with each ResourceList and List replaced by its items.
#[track_caller]
pub fn objects(text: &str) -> Vec<Value> {
    fn flatten(value: Value) -> Vec<Value> {
        match value["items"]
            .as_array()
            .filter(|_| value["kind"].as_str().is_some_and(|kind| kind.ends_with("List")))
        {
            Some(items) => items.iter().cloned().flat_map(flatten).collect(),
            None => vec![value],
        }
    }
    documents(text).into_iter().flat_map(flatten).collect()
}

/// The one object of this kind and name.
#[track_caller]
pub fn object(text: &str, kind: &str, name: &str) -> Value {
    let mut found = objects(text);
    found.retain(|object| object["kind"] == kind && object["metadata"]["name"] == name);
    assert_eq!(found.len(), 1, "{kind} {name} in:\n{text}");
    found.remove(0)
}

/// An annotation of an object or of a pod template.
pub fn annotation<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object["metadata"]["annotations"][key].as_str()
}

/// The config checksum of the Deployment with this name.
#[track_caller]
pub fn checksum(text: &str, name: &str) -> Option<String> {
    annotation(&object(text, "Deployment", name)["spec"]["template"], CHECKSUM).map(str::to_owned)
}

/// Replaces the first `old` in `text`, which must be there.
#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old:?} is not in:\n{text}");
    text.replacen(old, new, 1)
}

/// A temporary directory.
pub struct Directory(tempfile::TempDir);

impl Directory {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let directory = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| directory.write(path, text));
        directory
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: impl AsRef<Path>, text: &str) {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        read(self.path().join(path))
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        self.write(path, &edited(&self.read(path), old, new));
    }

    /// Copies the files under `source` to `destination` in this directory.
    pub fn copy(&self, source: &Path, destination: &str) {
        for entry in walkdir::WalkDir::new(source)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            let target =
                self.path().join(destination).join(entry.path().strip_prefix(source).unwrap());
            self.write(&target, &read(entry.path()));
            #[cfg(unix)]
            {
                use std::os::unix::fs::PermissionsExt;
                // Scripts stay executable, and copies of read-only files become writable.
                let mode = entry.metadata().unwrap().permissions().mode() | 0o200;
                std::fs::set_permissions(target, std::fs::Permissions::from_mode(mode)).unwrap();
            }
        }
    }

    /// Runs a shell script here, stopping at the first command that fails, in a pipe too.
    pub fn sh(&self, script: &str) -> Ran {
        execute(
            command("bash").args(["-euo", "pipefail", "-c", script]).current_dir(self.path()),
            "",
        )
    }
}

/// A path in the public test data, which is not part of this repository.
pub fn corpus(path: &str) -> PathBuf {
    let directory = std::env::var_os("KRM_ANNOTATE_CORPUS")
        .expect("set KRM_ANNOTATE_CORPUS; see docs/development.md");
    Path::new(&directory).join(path)
}

//! The benchmark's inputs, made from the public manifests and from generated objects.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

/// What the input is heavy in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mix {
    /// Every real object under 16 KB that is not a CRD.
    Workloads,
    Crds,
    /// Small Deployments, each with its own Secret.
    Secrets,
    /// Small Deployments that all mount one large ConfigMap.
    Shared,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    ResourceList,
    Stream,
    /// One indented ResourceList.
    Json,
    /// One compact object to a line.
    JsonLines,
}

pub struct Inputs {
    pub directory: PathBuf,
    pub corpus: PathBuf,
    /// Each real object with its project's name.
    real: Vec<(String, Value)>,
}

impl Inputs {
    pub fn new() -> Self {
        let corpus = std::env::var_os("KRM_ANNOTATE_CORPUS")
            .expect("set KRM_ANNOTATE_CORPUS; see docs/development.md");
        let corpus = PathBuf::from(corpus).canonicalize().unwrap();
        let manifests = corpus.join("manifests");
        let mut real = Vec::new();
        for file in yaml_files(&manifests) {
            let project = file.strip_prefix(&manifests).unwrap().iter().next().unwrap();
            let project = project.to_string_lossy();
            real.extend(objects_in(&file).into_iter().map(|object| (project.to_string(), object)));
        }
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
        std::fs::create_dir_all(&directory).unwrap();
        Self { directory, corpus, real }
    }

    /// Each rendered chart.
    pub fn charts(&self) -> Vec<PathBuf> {
        yaml_files(&self.corpus.join("charts"))
    }

    /// About `bytes` of the charts' namespaced objects. Each copy of a chart has its own namespace.
    pub fn chart_objects(&self, bytes: usize) -> Vec<Value> {
        let charts = Vec::from_iter(self.charts().iter().map(|chart| objects_in(chart)));
        let (mut objects, mut written) = (Vec::new(), 0);
        for (number, chart) in charts.iter().cycle().enumerate() {
            let mut seen = HashSet::new();
            for object in chart.iter().filter(|it| it["metadata"]["namespace"].is_string()) {
                if seen.insert((&object["kind"], &object["metadata"]["name"])) {
                    let mut object = object.clone();
                    object["metadata"]["namespace"] = format!("chart-{number}").into();
                    written += spell(&object, Form::Stream).len();
                    objects.push(object);
                }
            }
            if written >= bytes {
                break;
            }
        }
        objects
    }

    /// An endless supply of objects. Each copy of a project gets a namespace of its own.
    fn objects(&self, mix: Mix) -> Box<dyn Iterator<Item = Value> + '_> {
        let is_crd = |object: &Value| object["kind"] == "CustomResourceDefinition";
        let is_wanted = |(_, object): &&(String, Value)| match mix {
            Mix::Crds => is_crd(object),
            _ => !is_crd(object) && object.to_string().len() < 16_000,
        };
        let real: Vec<_> = self.real.iter().filter(is_wanted).collect();
        match mix {
            Mix::Secrets => Box::new(
                (0..)
                    .flat_map(|number| [secret(number), deployment(number, secret_volume(number))]),
            ),
            Mix::Shared => {
                let volume = || json!({"name": "files", "configMap": {"name": "shared"}});
                Box::new(
                    [shared_config_map()]
                        .into_iter()
                        .chain((0..).map(move |number| deployment(number, volume()))),
                )
            }
            Mix::Workloads | Mix::Crds => Box::new((0..).flat_map(move |copy| {
                real.clone().into_iter().map(move |(project, object)| {
                    let mut object = object.clone();
                    object["metadata"]["namespace"] = format!("{project}-{copy}").into();
                    object
                })
            })),
        }
    }

    /// A file of about `bytes`, written on first use.
    pub fn file(&self, mix: Mix, form: Form, bytes: usize) -> PathBuf {
        let mut written = 0;
        let texts = self.objects(mix).map(|object| spell(&object, form));
        self.write(
            &format!("{mix:?}-{form:?}-{bytes}"),
            form,
            texts.take_while(|text| {
                let has_room = written < bytes;
                written += text.len();
                has_room
            }),
        )
    }

    /// A ResourceList of so many Secrets, each with its Deployment.
    pub fn secrets(&self, count: usize) -> PathBuf {
        let texts = self
            .objects(Mix::Secrets)
            .take(2 * count)
            .map(|object| spell(&object, Form::ResourceList));
        self.write(&format!("secrets-{count}"), Form::ResourceList, texts)
    }

    fn write(&self, name: &str, form: Form, texts: impl Iterator<Item = String>) -> PathBuf {
        let path = self.directory.join(name.to_lowercase());
        if path.exists() {
            return path;
        }
        let (head, separator, tail) = match form {
            Form::ResourceList => {
                ("apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n", "", "")
            }
            Form::Stream => ("", "---\n", ""),
            Form::Json => (
                "{\"apiVersion\": \"config.kubernetes.io/v1\", \"kind\": \"ResourceList\", \"items\": [\n",
                ",\n",
                "\n]}\n",
            ),
            Form::JsonLines => ("", "\n", "\n"),
        };
        let mut file =
            std::io::BufWriter::new(tempfile::NamedTempFile::new_in(&self.directory).unwrap());
        for (position, text) in texts.enumerate() {
            write!(file, "{}{text}", if position == 0 { head } else { separator }).unwrap();
        }
        write!(file, "{tail}").unwrap();
        file.into_inner().unwrap().persist(&path).unwrap();
        path
    }

    /// A lock that pins every real image.
    pub fn lock(&self) -> PathBuf {
        let mut lock =
            String::from("apiVersion: imgpkg.carvel.dev/v1alpha1\nkind: ImagesLock\nimages:\n");
        let containers = self
            .real
            .iter()
            .filter_map(|(_, object)| object["spec"]["template"]["spec"]["containers"].as_array());
        let images: std::collections::BTreeSet<_> =
            containers.flatten().filter_map(|container| container["image"].as_str()).collect();
        for (number, image) in images.into_iter().enumerate() {
            writeln!(lock, "- image: registry.example/bundle@sha256:{number:064x}\n  annotations: {{kbld.carvel.dev/id: {image:?}}}").unwrap();
        }
        let path = self.directory.join("lock.yaml");
        std::fs::write(&path, lock).unwrap();
        path
    }
}

fn yaml_files(directory: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(directory).sort_by_file_name().into_iter();
    let is_yaml = |path: &PathBuf| path.extension().is_some_and(|it| it == "yaml" || it == "yml");
    entries.map(|entry| entry.unwrap().into_path()).filter(is_yaml).collect()
}

fn objects_in(file: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(file).unwrap();
    let documents = serde_yaml::Deserializer::from_str(&text);
    let values = documents.map(|document| Value::deserialize(document).unwrap());
    values.filter(|document| document["metadata"]["name"].is_string()).collect()
}

/// Writes a file, with the directories above it.
pub fn write(path: &Path, text: &str) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

fn spell(object: &Value, form: Form) -> String {
    match form {
        Form::ResourceList => serde_yaml::to_string(&[object]).unwrap(),
        Form::Stream => serde_yaml::to_string(object).unwrap(),
        Form::Json => format!("{object:#}"),
        Form::JsonLines => object.to_string(),
    }
}

fn secret(number: usize) -> Value {
    json!({
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": format!("credentials-{number}"), "namespace": "shop"},
        "data": {"password": format!("{number:032}"), "tls.key": format!("{number:0400}")},
    })
}

fn secret_volume(number: usize) -> Value {
    json!({"name": "files", "secret": {"secretName": format!("credentials-{number}")}})
}

fn shared_config_map() -> Value {
    let data: serde_json::Map<_, _> = (0..500)
        .map(|key| (format!("file-{key}"), "setting = value\n".repeat(60).into()))
        .collect();
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "shared", "namespace": "shop"}, "data": data})
}

fn deployment(number: usize, volume: Value) -> Value {
    let name = format!("service-{number}");
    let container = json!({
        "name": "main",
        "image": format!("registry.example/shop/service:1.{number}@sha256:{number:064x}"),
        "ports": [{"containerPort": 8080}],
        "volumeMounts": [{"name": "files", "mountPath": "/etc/service"}],
    });
    json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name, "namespace": "shop"},
        "spec": {
            "selector": {"matchLabels": {"app": name}},
            "template": {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container], "volumes": [volume]}},
        },
    })
}

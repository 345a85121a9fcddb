//! Inputs in which two things grow together, so that work on each pair of them would show.

use std::fmt::Display;

/// Each file's name and text. `in` goes to stdin, and `config` is the config.
type Files = Vec<(&'static str, String)>;

pub struct Shape {
    pub name: &'static str,
    /// The arguments of each. `again` is the function on its own output.
    pub commands: &'static [&'static str],
    pub files: fn(usize) -> Files,
}

const REPORTS: &[&str] = &["", "explain", "diff - new", "versioned.include.name=*", "trace"];

pub const SHAPES: &[Shape] = &[
    Shape {
        name: "Tags that share one digest",
        commands: &["", "again"],
        files: |n| {
            let workloads = each(n, |i| workload(i, &container(i, &format!("app:{i}"), ""), ""));
            vec![("in", workloads + &lock(n, |_| 0)), pinning()]
        },
    },
    Shape {
        name: "Tags that share one digest, in one object",
        commands: &["", "again"],
        files: |n| {
            // The history of more would not fit into an annotation.
            let n = n / 10;
            let containers = each(n, |i| container(i, &format!("app:{i}"), ""));
            vec![("in", workload(0, &containers, "") + &lock(n, |_| 0)), pinning()]
        },
    },
    Shape {
        name: "Images in one object",
        commands: &["", "again"],
        files: |n| {
            // The history of more would not fit into an annotation.
            let n = n / 10;
            let containers = each(n, |i| container(i, &format!("app:{i}"), ""));
            vec![("in", workload(0, &containers, "") + &lock(n, |i| i)), pinning()]
        },
    },
    Shape {
        name: "`set` and `remove` entries that select by name",
        commands: &[""],
        files: |n| {
            let set = each(n, |i| format!("{{include: [{{name: w{i}}}], annotations: {{a: b}}}},"));
            let remove = each(n, |i| format!("{{include: [{{name: w{i}}}], keys: [old]}},"));
            vec![("in", pairs(n, "")), config(format!("set: [{set}], remove: [{remove}]"))]
        },
    },
    Shape {
        name: "Selectors by name",
        commands: &[""],
        files: |n| {
            let names = |prefix| each(n, |i| format!("{{name: {prefix}{}}},", 2 * i));
            let (workloads, sources) = (names("w"), names("c"));
            let checksum = format!("{{include: [{workloads}], ignoreSources: [{sources}]}}");
            let allow = format!("[{{code: missing-source, include: [{workloads}]}}]");
            vec![
                ("in", pairs(n, "")),
                config(format!("configChecksum: {checksum}, allow: {allow}")),
            ]
        },
    },
    Shape {
        name: "Annotations of one object",
        commands: &["remove.keys=a*", "check remove.keys=a*"],
        files: |n| {
            let annotations = each(10 * n, |i| format!("a{i}: b, "));
            vec![("in", object("v1", "Service", &format!("s, annotations: {{{annotations}}}"), ""))]
        },
    },
    Shape {
        name: "Sources of one workload",
        commands: REPORTS,
        files: |n| {
            let build = |value| {
                let containers = each(n, |i| container(i, value, &whole(&format!("c{i}"))));
                workload(0, &containers, "") + &each(n, |i| source(&format!("c{i}"), value))
            };
            vec![("in", build("a")), ("new", build("b"))]
        },
    },
    Shape {
        name: "Sources that one workload lists",
        commands: &["", "explain"],
        files: |n| {
            let list = |count| each(count, |i| format!("ConfigMap/c{i},")) + "ConfigMap/c0";
            let annotations = format!(
                ", annotations: {{krm-annotate.dev/depends-on: '{}', krm-annotate.dev/ignore-sources: '{}'}}",
                list(n),
                list(n / 2)
            );
            let sources = each(n, |i| source(&format!("c{i}"), "a"));
            vec![("in", workload(0, &container(0, "app", ""), &annotations) + &sources)]
        },
    },
    Shape {
        name: "Sources that one workload lists for Reloader",
        commands: &["", "diff - new"],
        files: |n| {
            let list = each(n, |i| format!("c{i},"));
            let reload =
                format!(", annotations: {{configmap.reloader.stakater.com/reload: '{list}'}}");
            let build = |value| {
                let sources = each(n, |i| source(&format!("c{i}"), value));
                workload(0, &container(0, "app", ""), &reload) + &sources
            };
            vec![("in", build("a")), ("new", build("b"))]
        },
    },
    Shape {
        name: "Consumers of all keys of one source",
        commands: REPORTS,
        files: |n| {
            let build = |value| {
                let data = each(n, |i| format!("k{i}: {value}, "));
                object("v1", "ConfigMap", "c", &format!("data: {{{data}}}\n"))
                    + &each(n, |i| workload(i, &container(0, "app", &whole("c")), ""))
            };
            vec![("in", build("a")), ("new", build("b"))]
        },
    },
    Shape {
        name: "Keys of one source, each with a consumer",
        commands: REPORTS,
        files: |n| {
            let build = |value| {
                let data = each(n, |i| format!("k{i}: {value}, "));
                let env = |i| {
                    format!(
                        "env: [{{name: V, valueFrom: {{configMapKeyRef: {{name: c, key: k{i}}}}}}}]"
                    )
                };
                object("v1", "ConfigMap", "c", &format!("data: {{{data}}}\n"))
                    + &each(n, |i| workload(i, &container(0, "app", &env(i)), ""))
            };
            vec![("in", build("a")), ("new", build("b"))]
        },
    },
    Shape {
        name: "Containers of one workload, each with a `subPath`",
        commands: REPORTS,
        files: |n| {
            let build = |value| {
                let mount =
                    |i| format!("volumeMounts: [{{name: v{i}, mountPath: /k, subPath: k}}]");
                let containers = each(n, |i| container(i, "app", &mount(i)));
                let volumes =
                    each(n, |i| format!("      - {{name: v{i}, configMap: {{name: c}}}}\n"));
                workload(0, &containers, "") + "      volumes:\n" + &volumes + &source("c", value)
            };
            vec![("in", build("a")), ("new", build("b"))]
        },
    },
    Shape {
        name: "Pod templates of one object",
        commands: &["", "explain", "diff - new"],
        files: |n| {
            let build = |value| {
                let spec = format!("{{containers: [{{name: c, image: app, {}}}]}}", whole("c"));
                let pods = each(n, |_| format!("  - {{metadata: {{}}, spec: {spec}}}\n"));
                object("example.com/v1", "Fleet", "f", &format!("spec:\n  pods:\n{pods}"))
                    + &source("c", value)
            };
            let rule = "rules: [{group: example.com, kind: Fleet, podTemplates: ['spec.pods[]']}]";
            vec![("in", build("a")), ("new", build("b")), config(rule)]
        },
    },
    Shape {
        name: "A repeated identity",
        commands: &["", "explain", "explain -o json", "diff - new", "versioned.include.name=*"],
        files: |n| {
            let build = |last| {
                let consumers = each(n, |i| workload(i, &container(0, "app", &whole("c")), ""));
                each(n, |i| source("c", i)) + &source("c", last) + &consumers
            };
            vec![("in", build("a")), ("new", build("b"))]
        },
    },
    Shape {
        name: "One base under many prefixes",
        commands: &["", "explain", "versioned.include.name=*", "ownership.owner=shop"],
        files: |n| {
            let marks = |i, name| {
                format!(
                    ", annotations: {{internal.config.kubernetes.io/prefixes: 'p{i}-', \
                     internal.config.kubernetes.io/previousNames: {name}}}"
                )
            };
            let overlay = |i| {
                source(&format!("p{i}-c{}", marks(i, "c")), i)
                    + &workload(i, &container(0, "app", &whole("c")), &marks(i, "w"))
            };
            vec![("in", each(n, overlay))]
        },
    },
    Shape {
        name: "One name in many namespaces",
        commands: REPORTS,
        files: |n| {
            let build = |value| {
                each(n, |i| {
                    let namespace = format!(", namespace: n{i}");
                    source(&format!("c{namespace}"), value)
                        + &workload(0, &container(0, "app", &whole("c")), &namespace)
                })
            };
            vec![("in", build("a")), ("new", build("b"))]
        },
    },
    Shape {
        name: "Aliases of one large value",
        commands: &["buildChecksum=true", "diff - new"],
        files: |n| {
            let build = |value| {
                let list = each(50, |i| format!("{value}{i}, "));
                let containers = each(n / 4, |i| container(i, "app", "args: *list"));
                let first = container(n, "app", &format!("args: &list [{list}]"));
                workload(0, &(first + &containers), "")
            };
            vec![("in", build("a")), ("new", build("b"))]
        },
    },
    Shape {
        name: "Kinds, each with a rule and a CRD",
        commands: &["", "explain"],
        files: |n| {
            let kind = |i| {
                let spec = format!(
                    "spec: {{group: example.com, scope: Cluster, names: {{kind: K{i}}}}}\n"
                );
                object(
                    "apiextensions.k8s.io/v1",
                    "CustomResourceDefinition",
                    &format!("k{i}"),
                    &spec,
                ) + &object("example.com/v1", &format!("K{i}"), "o", "spec: {from: c}\n")
            };
            let rules = each(n, |i| {
                format!("{{group: example.com, kind: K{i}, configMaps: [spec.from]}},")
            });
            vec![("in", each(n, kind)), config(format!("rules: [{rules}]"))]
        },
    },
    Shape {
        name: "Warnings",
        commands: &["", "check", "-f in"],
        files: |n| {
            let sources = each(n, |i| source(&format!("c{i}, namespace: other"), "a"));
            let consumer = |i| {
                workload(i, &container(0, "app", &whole(&format!("c{i}"))), ", namespace: shop")
            };
            vec![("in", sources + &each(n, consumer) + &pairs(n, ", namespace: third"))]
        },
    },
    Shape {
        name: "Revisions and Pods of one workload",
        commands: &["trace", "trace -o json"],
        files: |n| {
            let owned = |kind, owner: String| {
                let reference = format!("apiVersion: apps/v1, kind: {kind}, controller: true");
                format!("ownerReferences: [{{{reference}, name: {owner}, uid: {owner}}}]")
            };
            let revision = |i| {
                let containers = container(0, &format!("app:{i}"), &whole("c"));
                let metadata = format!(
                    ", uid: w{i}, {}, annotations: {{deployment.kubernetes.io/revision: '{i}'}}",
                    owned("Deployment", format!("w{n}"))
                );
                let pod = format!("p{i}, {}", owned("ReplicaSet", format!("w{i}")));
                workload(i, &containers, &metadata).replacen("Deployment", "ReplicaSet", 1)
                    + &object("v1", "Pod", &pod, &format!("spec:\n  containers:\n{containers}"))
            };
            let own = workload(n, &container(0, "app", &whole("c")), &format!(", uid: w{n}"));
            vec![("in", own + &source("c", "a") + &each(n, revision))]
        },
    },
    Shape {
        name: "Live objects that left the build",
        commands: &["stale --live live ownership.owner=shop"],
        files: |n| {
            let owned = |kind: &str, name: String| {
                format!(
                    ", namespace: shop, annotations: {{krm-annotate.dev/owner: shop, \
                     krm-annotate.dev/tracking-id: 'shop:{kind}:shop/{name}'}}"
                )
            };
            let pair = |i| {
                let consumer = container(0, "app", &whole(&format!("c{}", i / 2)));
                source(&format!("c{i}{}", owned("/ConfigMap", format!("c{i}"))), "a")
                    + &workload(i, &consumer, &owned("apps/Deployment", format!("w{i}")))
            };
            vec![("in", each(n / 2, pair)), ("live", each(n, pair))]
        },
    },
];

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// `metadata` is the name, and then any further entries.
fn object(api_version: &str, kind: &str, metadata: &str, rest: &str) -> String {
    format!("---\napiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {metadata}}}\n{rest}")
}

fn source(metadata: &str, value: impl Display) -> String {
    object("v1", "ConfigMap", metadata, &format!("data: {{k: v{value}}}\n"))
}

fn workload(number: usize, containers: &str, metadata: &str) -> String {
    let spec = format!("spec:\n  template:\n    spec:\n      containers:\n{containers}");
    object("apps/v1", "Deployment", &format!("w{number}{metadata}"), &spec)
}

fn container(number: usize, image: &str, rest: &str) -> String {
    format!("      - {{name: c{number}, image: 'example.com/{image}', {rest}}}\n")
}

fn whole(name: &str) -> String {
    format!("envFrom: [{{configMapRef: {{name: {name}}}}}]")
}

/// Workloads that each have a source of their own.
fn pairs(count: usize, metadata: &str) -> String {
    each(count, |i| {
        source(&format!("c{i}{metadata}"), "a")
            + &workload(i, &container(0, "app", &whole(&format!("c{i}"))), metadata)
    })
}

fn config(spec: impl Display) -> (&'static str, String) {
    ("config", object("krm-annotate.dev/v1alpha1", "Annotate", "a", &format!("spec: {{{spec}}}\n")))
}

fn pinning() -> (&'static str, String) {
    config("images: {pin: true}")
}

/// A kbld lock for the tags of `app` below `count`.
fn lock(count: usize, digest: fn(usize) -> usize) -> String {
    let entry = |i| {
        let (tag, digest) = (format!("example.com/app:{i}"), digest(i));
        format!(
            "- {{image: '{tag}', newImage: 'example.com/app@sha256:{digest:064x}', preresolved: true, \
             origins: [{{resolved: {{tag: '{i}', url: '{tag}'}}}}]}}\n"
        )
    };
    format!(
        "---\napiVersion: kbld.k14s.io/v1alpha1\nkind: Config\noverrides:\n{}",
        each(count, entry)
    )
}

//! The plugin of `examples/argocd`, run the way Argo CD's plugin server runs it.

use crate::hosts::example;
use crate::support::{
    Directory, Ran, Value, annotation, checksum, command, config, documents, execute, json, object,
    objects, read, repository, run,
};

const SHOP: &str = include_str!("../../examples/pipe/shop.yaml");
const CHART: &str = "{apiVersion: v2, name: chart, version: 1.0.0}";
const RUN_FUNCTIONS: &str = "--enable-alpha-plugins --enable-exec";
const OWNER: &str = "krm-annotate.dev/owner";

fn plugin() -> Value {
    documents(&read(repository("examples/argocd/sidecar/plugin.yaml"))).remove(0)
}

/// The variables of Argo CD's `newEnv` and `getPluginEnvs`, for the source at `path`.
fn variables(path: &str) -> [(&'static str, &str); 11] {
    [
        ("ARGOCD_APP_NAME", "team-a_shop"),
        ("ARGOCD_APP_NAMESPACE", "prod"),
        ("ARGOCD_APP_PROJECT_NAME", "default"),
        ("ARGOCD_APP_REVISION", "0123456789abcdef0123456789abcdef01234567"),
        ("ARGOCD_APP_REVISION_SHORT", "0123456"),
        ("ARGOCD_APP_REVISION_SHORT_8", "01234567"),
        ("ARGOCD_APP_SOURCE_REPO_URL", "https://example.com/shop.git"),
        ("ARGOCD_APP_SOURCE_PATH", path),
        ("ARGOCD_APP_SOURCE_TARGET_REVISION", "main"),
        ("KUBE_VERSION", "1.31.2"),
        ("KUBE_API_VERSIONS", "v1,apps/v1,example.com/v1"),
    ]
}

/// `parameters` is an object of strings and arrays. `extra` overrides any variable.
fn generate_with(source: &Directory, path: &str, parameters: Value, extra: &[(&str, &str)]) -> Ran {
    let plugin = plugin();
    let words = ["command", "args"].map(|field| plugin["spec"]["generate"][field].as_array());
    let mut words = words.into_iter().flatten().flatten().map(|word| word.as_str().unwrap());
    let mut process = command(words.next().unwrap());
    process.args(words).current_dir(source.path().join(path)).envs(variables(path));

    let announced = plugin["spec"]["parameters"]["static"].as_array().unwrap();
    for (name, value) in parameters.as_object().unwrap() {
        assert!(announced.iter().any(|parameter| parameter["name"] == *name), "{name}");
        let variable = format!("PARAM_{}", name.to_uppercase().replace('-', "_"));
        if let Some(text) = value.as_str() {
            process.env(&variable, text);
        }
        for (index, element) in value.as_array().into_iter().flatten().enumerate() {
            process.env(format!("{variable}_{index}"), element.as_str().unwrap());
        }
    }
    // The sidecar can write only to /tmp.
    execute(process.env("HOME", "/dev/null").envs(extra.iter().copied()), "")
}

fn generate(source: &Directory, path: &str, parameters: Value) -> Ran {
    generate_with(source, path, parameters, &[])
}

fn names(manifests: &str) -> Vec<String> {
    let name = |object: &Value| object["metadata"]["name"].as_str().unwrap().to_owned();
    objects(manifests).iter().map(name).collect()
}

fn config_map(name: &str, data: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  {data}\n")
}

#[test]
fn the_application_names_the_plugin_and_no_other_is_taken_over() {
    let application = documents(&read(repository("examples/argocd/application.yaml"))).remove(0);
    let plugin = plugin();
    assert_eq!(application["spec"]["source"]["plugin"]["name"], plugin["metadata"]["name"]);
    // A version would become part of the name.
    assert_eq!(
        (&plugin["spec"]["version"], &plugin["spec"]["discover"]),
        (&json!(null), &json!(null))
    );
}

#[test]
fn each_kind_of_source_gets_the_checksum_of_a_pipe_with_or_without_a_config() {
    let shop = read(repository("examples/quickstart/shop.yaml"));
    let inflating = "helmCharts: [{name: chart, releaseName: a}]";
    let source = Directory::with(&[
        ("plain/shop.yaml", &shop),
        ("overlay/shop.yaml", &shop),
        ("overlay/kustomization.yml", "resources: [shop.yaml]"),
        ("inflating/kustomization.yaml", inflating),
        ("inflating/charts/chart/Chart.yaml", CHART),
        ("inflating/charts/chart/values.yaml", "{}"),
        ("inflating/charts/chart/templates/shop.yaml", &shop),
    ]);
    let expected = checksum(&run(&["namespace=prod"], &shop).quiet(), "web").unwrap();

    for path in ["plain", "overlay", "inflating", "inflating/charts/chart"] {
        let by_default = generate(&source, path, json!({})).quiet();
        assert_eq!(checksum(&by_default, "web").unwrap(), expected, "{path}");

        let spec = "{configChecksum: {}, ownership: {owner: shop}}";
        source.write(format!("{path}/annotate.yaml"), &config(spec));
        let configured = generate(&source, path, json!({})).quiet();
        assert_eq!(names(&configured), names(&by_default), "{path}");
        assert_eq!(annotation(&object(&configured, "Deployment", "web"), OWNER), Some("shop"));

        let overridden = generate(&source, path, json!({"settings": ["ownership.owner=a b"]}));
        assert_eq!(annotation(&object(&overridden.quiet(), "Secret", "db"), OWNER), Some("a b"));
    }
}

#[test]
fn a_kustomization_that_lists_the_function_gives_what_kustomize_would() {
    let project = example("kustomize");
    let inside = project.sh("kustomize build --enable-alpha-plugins --enable-exec prod").quiet();
    for options in ["", RUN_FUNCTIONS] {
        let sidecar = [("KUSTOMIZE_BUILD_OPTIONS", options)];
        let generated = generate_with(&project, "prod", json!({}), &sidecar).quiet();
        assert_eq!(objects(&generated), objects(&inside), "{options}");
    }
}

#[test]
fn kustomize_runs_a_repositorys_program_only_if_the_sidecar_allows_it() {
    let project = example("kustomize");
    project.edit("prod/annotate.yaml", "path: krm-annotate", "path: \"false\"");
    generate(&project, "prod", json!({})).quiet();
    let sidecar = [("KUSTOMIZE_BUILD_OPTIONS", RUN_FUNCTIONS)];
    assert_eq!(generate_with(&project, "prod", json!({}), &sidecar).status, 1);
}

#[test]
fn a_function_that_is_not_ours_is_refused_and_not_skipped() {
    for listing in [
        "transformers: [other.yaml]",
        "transformers: [other.yaml, annotate.yaml]",
        "transformers: [annotate.yaml]\ngenerators: [other.yaml]",
    ] {
        let project = example("argocd");
        let ours = project.read("shop/annotate.yaml");
        project.write("shop/other.yaml", &ours.replace("kind: Annotate", "kind: Other"));
        project.write("shop/kustomization.yaml", &format!("resources: [shop.yaml]\n{listing}"));
        let refused = generate(&project, "shop", json!({}));
        assert!(refused.status == 1 && refused.stdout.is_empty(), "{listing}: {refused:?}");
    }
}

#[test]
fn an_application_may_have_no_objects() {
    let source = Directory::with(&[
        ("nothing/README.md", "Soon."),
        ("comments/shop.yaml", "# Retired.\r\n---\r\n"),
        ("comments/annotate.yaml", &config("{images: {}}")),
        ("overlay/kustomization.yaml", "resources: []"),
        ("chart/Chart.yaml", CHART),
        ("chart/templates/off.yaml", "# Turned off.\n{{ if false }}kind: Service{{ end }}"),
    ]);
    for path in ["nothing", "comments", "overlay", "chart"] {
        assert_eq!(generate(&source, path, json!({})).quiet(), "", "{path}");
    }
}

/// Argo CD would prune whatever a successful run left out.
#[test]
fn any_failure_fails_the_plugin_and_prints_no_objects() {
    let source = Directory::with(&[
        ("overlay/kustomization.yaml", "resources: [missing.yaml]"),
        ("chart/Chart.yaml", CHART),
        ("chart/templates/shop.yaml", "{{ fail \"no\" }}"),
        ("config/shop.yaml", SHOP),
        ("config/annotate.yaml", &config("{imagez: {}}")),
        ("broken/shop.yaml", SHOP),
        ("broken/web.yaml", "apiVersion: v1\nkind: [Service"),
        ("jsonnet/shop.yaml", SHOP),
        ("jsonnet/more.jsonnet", "[]"),
    ]);
    for path in ["overlay", "chart", "config", "broken", "jsonnet"] {
        let failed = generate(&source, path, json!({}));
        assert!(failed.status == 1 && failed.stdout.is_empty(), "{path}: {failed:?}");
    }
}

#[test]
fn a_directory_gives_the_files_that_argo_cd_would_read() {
    let as_json = documents(&config_map("json", "a: b")).remove(0).to_string();
    let skipped = format!("# +argocd:skip-file-rendering\n{}", config_map("skipped", "a: b"));
    let source = Directory::with(&[
        (".hidden.yaml", &config_map("hidden", "a: b")),
        ("-with space.yml", config_map("space", "a: b").trim_end()),
        ("a.json", &as_json),
        ("values.yaml", "replicas: 2"),
        ("skipped.yaml", &skipped),
        ("deeper/more.yaml", &config_map("deeper", "a: b")),
    ]);
    let sorted = |parameters| {
        let mut found = names(&generate(&source, ".", parameters).ok());
        found.sort();
        found
    };
    assert_eq!(sorted(json!({})), ["hidden", "json", "space"]);
    assert_eq!(sorted(json!({"recurse": "true"})), ["deeper", "hidden", "json", "space"]);
}

#[test]
fn a_chart_gets_its_release_its_cluster_its_values_and_its_dependencies() {
    let facts = "facts: {{ .Release.Name }} {{ .Release.Namespace }} \
                 {{ .Capabilities.KubeVersion.Minor }} \
                 {{ .Capabilities.APIVersions.Has \"example.com/v1\" }} \
                 {{ .Values.a }} {{ .Values.b }} {{ .Values.c }}";
    let chart = "{apiVersion: v2, name: shop, version: 1.0.0, \
                 dependencies: [{name: chart, version: 1.0.0, repository: 'file://../library'}]}";
    let source = Directory::with(&[
        ("apps/shop/Chart.yaml", chart),
        ("apps/shop/values.yaml", "{a: chart, b: chart, c: chart}"),
        ("apps/shop/templates/facts.yaml", &config_map("facts", facts)),
        ("apps/shop/crds/crd.yaml", &config_map("crd", "a: b")),
        ("apps/library/Chart.yaml", CHART),
        ("apps/library/templates/shop.yaml", SHOP),
        ("prod values.yaml", "{b: file, c: file}"),
    ]);
    let facts = |manifests: &str| object(manifests, "ConfigMap", "facts")["data"]["facts"].clone();

    let by_default = generate(&source, "apps/shop", json!({})).ok();
    assert_eq!(facts(&by_default), "shop prod 31 true chart chart chart");
    assert!(checksum(&by_default, "web").is_some());
    object(&by_default, "ConfigMap", "crd");

    let parameters = json!({
        "release-name": "other", "values-files": ["../../prod values.yaml"], "values": "c: inline",
    });
    let configured = generate(&source, "./apps/shop/", parameters).quiet();
    assert_eq!(facts(&configured), "other prod 31 true chart file inline");

    let no_destination = [("ARGOCD_APP_NAMESPACE", "")];
    let unplaced = generate_with(&source, "apps/shop", json!({}), &no_destination).quiet();
    assert!(checksum(&unplaced, "web").is_some());
}

#[test]
fn a_values_file_outside_the_repository_is_refused() {
    let source = Directory::with(&[("chart/Chart.yaml", CHART)]);
    let outside = Directory::with(&[("values.yaml", "a: b")]);
    let parameters = json!({"values-files": [outside.path().join("values.yaml")]});
    assert_eq!(generate(&source, "chart", parameters).status, 1);
}

#[test]
fn origin_is_detected_from_argo_cds_variables() {
    let source = Directory::with(&[("apps/shop/shop.yaml", SHOP)]);
    let generated = generate(&source, "apps/shop", json!({"settings": ["origin.detect=true"]}));
    let web = object(&generated.quiet(), "Deployment", "web");
    let origin = documents(annotation(&web, "config.kubernetes.io/origin").unwrap()).remove(0);
    assert_eq!(origin["repo"], "https://example.com/shop.git");
    assert_eq!(origin["path"], "apps/shop/shop.yaml");
}

/// The `settings` in the page's block that mentions `word`.
fn settings_on_the_page(word: &str) -> Value {
    let page = read(repository("docs/hosts/argocd.md"));
    let mut blocks = page.split("```").filter_map(|part| part.strip_prefix("yaml\n"));
    let block = blocks.find(|block| block.contains(word)).unwrap();
    json!({"settings": documents(block)[0][0]["array"]})
}

fn chart_with_secret(metadata: &str, password: &str) -> Directory {
    let secret = format!(
        "apiVersion: v1\nkind: Secret\nmetadata: {metadata}\nstringData:\n  password: {password}\n"
    );
    let name = documents(metadata)[0]["name"].as_str().unwrap().to_owned();
    let ledger = SHOP.replace("web", "ledger").replace(
        "- configMapRef",
        &format!("- secretRef: {{name: {name}}}\n        - configMapRef"),
    );
    Directory::with(&[
        ("Chart.yaml", CHART),
        ("templates/secret.yaml", &secret),
        ("templates/ledger.yaml", &ledger),
    ])
}

#[test]
fn a_random_secret_moves_the_checksum_until_it_is_ignored() {
    let chart = chart_with_secret("{name: db}", "x{{ randAlphaNum 16 }}");
    let render =
        |parameters| checksum(&generate(&chart, ".", parameters).quiet(), "ledger").unwrap();
    assert_ne!(render(json!({})), render(json!({})));
    let ignoring = settings_on_the_page("ignoreSources");
    assert_eq!(render(ignoring.clone()), render(ignoring));
}

#[test]
fn an_install_only_hook_counts_once_it_is_in_depends_on() {
    let hook = "{name: ledger-db, annotations: {helm.sh/hook: pre-install}}";
    let charts = ["one", "two"].map(|password| chart_with_secret(hook, password));
    let render = |parameters: Value| {
        charts.each_ref().map(|chart| {
            checksum(&generate(chart, ".", parameters.clone()).quiet(), "ledger").unwrap()
        })
    };
    let [old, new] = render(json!({}));
    assert_eq!(old, new);
    let [old, new] = render(settings_on_the_page("depends-on"));
    assert_ne!(old, new);
}

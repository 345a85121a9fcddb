use crate::cluster::{Cluster, wait_until};
use crate::support::*;

const WEB: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: web, envFrom: [{configMapRef: {name: settings}}]}]
";

fn render(owner: &str, namespace: &str, resources: &str, currency: &str) -> String {
    let kustomization = format!(
        "namespace: {namespace}\nnamePrefix: {owner}-\nresources: [{resources}]\n\
         configMapGenerator: [{{name: settings, literals: [currency={currency}]}}]\n\
         transformers: [annotate.yaml]\n"
    );
    let spec = format!("{{ownership: {{owner: {owner}}}, buildChecksum: {{}}}}");
    let legacy =
        "apiVersion: v1\nkind: Service\nmetadata: {name: legacy}\nspec: {ports: [{port: 80}]}\n";
    let directory = Directory::with(&[
        ("kustomization.yaml", &kustomization),
        ("annotate.yaml", &kustomize_config(&spec)),
        ("web.yaml", WEB),
        ("legacy.yaml", legacy),
    ]);
    directory.sh("kustomize build --enable-alpha-plugins --enable-exec").quiet()
}

fn stale(build: &str, dump: &str, format: &str) -> Ran {
    let directory = Directory::with(&[("live.yaml", dump)]);
    let arguments = ["stale", "--live", "live.yaml", "-o", format];
    execute(command(BINARY).args(arguments).current_dir(directory.path()), build)
}

/// Every kind in `scope`, as the manual has it.
fn dump_of(cluster: &Cluster, resources: &str, scope: &str) -> String {
    cluster.replica_set_owners();
    let kinds =
        cluster.kubectl(&format!("api-resources {resources} --verbs=list -o name"), "").ok();
    cluster.kubectl(&format!("get {} {scope}", Vec::from_iter(kinds.lines()).join(",")), "").ok()
}

#[test]
fn exactly_what_a_build_has_dropped_gets_deleted() {
    let cluster = Cluster::start();
    let dump = |format| dump_of(&cluster, "--namespaced", &format!("-n prod -o {format}"));
    let names = || cluster.kubectl("get deployments,services,configmaps -A -o name", "").ok();
    let both = "web.yaml, legacy.yaml";
    let (old, new) =
        (render("shop", "prod", both, "EUR"), render("shop", "prod", "web.yaml", "USD"));
    cluster.kubectl("create namespace prod", "").ok();
    cluster.kubectl("create namespace staging", "").ok();
    cluster.apply(&old);
    cluster.apply(&render("shop", "staging", both, "EUR"));
    cluster.apply(&render("billing", "prod", both, "EUR"));

    // Until the new build is applied, the Deployment needs the old ConfigMap.
    assert_eq!(stale(&new, &dump("yaml"), "text").ok(), "Service prod/shop-legacy\n");

    // Then its old pod does, which is Pending and has yet to read it.
    let old_set =
        cluster.get("replicasets -n prod").into_iter().map(|it| it["metadata"]["name"].to_string());
    let old_set =
        old_set.map(|name| name.replace('"', "")).find(|name| name.starts_with("shop-")).unwrap();
    let has_old_pod = || cluster.kubectl("get pods -n prod -o name", "").ok().contains(&old_set);
    wait_until("the old pod is there", has_old_pod);
    cluster.apply(&new);
    let ran = stale(&new, &dump("yaml"), "text");
    assert_eq!((ran.codes(), &*ran.stdout), (vec!["still-in-use"], "Service prod/shop-legacy\n"));

    // With no kubelet, this is how a rollout ends.
    cluster.kubectl(&format!("delete replicaset {old_set} -n prod"), "").ok();
    wait_until("the old pod is gone", || !has_old_pod());
    let (yaml, json, before) = (dump("yaml"), dump("json"), names());
    let has_copied_marks = |it: &Value| {
        it["kind"] == "ReplicaSet" && annotation(it, "krm-annotate.dev/owner").is_some()
    };
    assert!(objects(&yaml).iter().any(has_copied_marks));
    let old_settings = objects(&old).into_iter().find(|it| it["kind"] == "ConfigMap").unwrap();
    let old_settings = old_settings["metadata"]["name"].as_str().unwrap();
    let expected = format!("ConfigMap prod/{old_settings}\nService prod/shop-legacy\n");
    for dump in [&yaml, &json] {
        assert_eq!(stale(&new, dump, "text").quiet(), expected);
        for cut in (0..dump.len() - 100).step_by(1999) {
            assert_eq!(stale(&new, &dump[..cut], "yaml").status, 1, "cut at {cut}");
        }
    }
    assert_eq!(names(), before);

    cluster.kubectl("delete -f -", &stale(&new, &yaml, "yaml").quiet()).ok();
    let after = names();
    assert_eq!(after.lines().count(), before.lines().count() - 2);

    let nothing = stale(&new, &dump("yaml"), "yaml").quiet();
    assert_eq!(nothing, "");
    cluster.kubectl("delete -f -", &nothing).ok();
    assert_eq!(names(), after);
}

#[test]
fn a_dump_of_all_kinds_spares_what_is_used_and_lists_the_rest() {
    let cluster = Cluster::start();
    let case = |name| read(repository("tests/cases/stale/all-kinds").join(name));
    let render = |names: &[&'static str]| {
        let manifests = Vec::from_iter(names.iter().map(|&name| case(name))).join("---\n");
        run(&["ownership.owner=shop"], &manifests).quiet()
    };
    cluster.apply(&case("others.yaml"));
    cluster.apply(&render(&["kept.yaml", "used.yaml", "unused.yaml"]));
    wait_until("both Deployments have a pod", || cluster.get("pods -n prod").len() == 2);

    let build = render(&["kept.yaml"]);
    let ran = stale(&build, &dump_of(&cluster, "", "-A -o yaml"), "yaml");
    insta::assert_snapshot!(ran.stderr);
    assert_eq!(ran.codes().len(), objects(&case("used.yaml")).len());
    let listed = ran.ok();
    assert_eq!(objects(&listed).len(), objects(&case("unused.yaml")).len());

    cluster.kubectl("delete -f -", &listed).ok();
    cluster.kubectl("get -f -", &render(&["kept.yaml", "used.yaml"])).ok();
    assert_eq!(cluster.kubectl("get --ignore-not-found -f -", &case("unused.yaml")).ok(), "");
}

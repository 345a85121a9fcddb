//! `ownership`: our own marks, and those of kapp.

mod kctrl;

use insta::assert_snapshot;

use crate::support::*;

const OWNER: &str = "krm-annotate.dev/owner";
const TRACKING_ID: &str = "krm-annotate.dev/tracking-id";
const IDENTITY: &str = "kapp.k14s.io/identity";
const NATIVE: &str = "{ownership: {owner: shop}}";
const KAPP: &str = "{ownership: {profile: kapp, app: '1643381406628771860'}}";

const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: prod
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: web}]}
";

fn config_map(metadata: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {metadata}\ndata: {{a: b}}\n")
}

fn tracking_id(spec: &str, input: &str) -> Option<String> {
    annotation(&objects(&settled(spec, input))[0], TRACKING_ID).map(str::to_owned)
}

#[test]
fn native_adds_two_annotations_and_nothing_else() {
    let marks = format!(
        "  annotations:\n    {OWNER}: shop\n    {TRACKING_ID}: shop:apps/Deployment:prod/web\n"
    );
    let expected = edited(DEPLOYMENT, "spec:\n", &format!("{marks}spec:\n"));
    assert_eq!(objects(&settled(NATIVE, DEPLOYMENT)), objects(&expected));
}

#[test]
fn the_tracking_id_has_the_namespace_where_it_is_known() {
    let assumed = "{namespace: prod, ownership: {owner: shop}}";
    let role = "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\n\
                metadata: {name: 'shop:read', namespace: ignored}\n";
    for (spec, input, expected) in [
        (NATIVE, config_map("{name: a}"), Some("shop:/ConfigMap:/a")),
        (assumed, config_map("{name: a}"), Some("shop:/ConfigMap:prod/a")),
        (assumed, config_map("{name: a, namespace: dev}"), Some("shop:/ConfigMap:dev/a")),
        (assumed, role.to_owned(), Some("shop:rbac.authorization.k8s.io/ClusterRole:/shop:read")),
        (
            NATIVE,
            config_map(&format!("{{generateName: a-, annotations: {{{TRACKING_ID}: b}}}}")),
            None,
        ),
    ] {
        assert_eq!(tracking_id(spec, &input).as_deref(), expected, "{input}");
    }
}

#[test]
fn the_tracking_id_follows_a_new_name_but_not_a_suffix_from_kustomize() {
    let output = settled(NATIVE, &config_map("{name: a}"));
    let renamed = |name| tracking_id(NATIVE, &edited(&output, "name: a", name)).unwrap();
    assert_eq!(renamed("name: b"), "shop:/ConfigMap:/b");
    assert_eq!(renamed("name: a-bdg947hgcc"), "shop:/ConfigMap:/a");
    assert_eq!(tracking_id("{ownership: {owner: new}}", &output).unwrap(), "new:/ConfigMap:/a");
}

#[test]
fn the_tracking_id_has_our_own_suffix() {
    let spec = "{versioned: {include: [{name: a}]}, ownership: {owner: shop}}";
    let output = &objects(&settled(spec, &settled(NATIVE, &config_map("{name: a}"))))[0];
    let name = output["metadata"]["name"].as_str().unwrap();
    assert_ne!(name, "a");
    assert_eq!(annotation(output, TRACKING_ID).unwrap(), format!("shop:/ConfigMap:/{name}"));
}

#[test]
fn excluded_objects_are_left_alone() {
    let spec = "{ownership: {owner: shop, exclude: [{kind: Deployment}]}}";
    assert_eq!(settled(spec, DEPLOYMENT), DEPLOYMENT);
}

#[test]
fn settings_that_do_not_fit_together_are_errors() {
    let settings = [
        "{}",
        "{owner: '', profile: kctrl}",
        "{profile: kapp}",
        "{profile: kapp, app: 'a b'}",
        "{app: '1'}",
    ];
    let errors = settings.map(|it| run_with(&format!("{{ownership: {it}}}"), DEPLOYMENT).error());
    assert_snapshot!(errors.join("\n"));
}

#[test]
fn kapp_gets_the_values_that_kapp_wrote() {
    let case = repository("tests/cases/carvel/kapp-07-identity");
    let output = settled(KAPP, &read(case.join("input.yaml")));
    let live = objects(&read(case.join("expected.yaml")));
    assert_eq!(live.len(), 4);
    for live in live {
        let (kind, name) = (live["kind"].as_str(), live["metadata"]["name"].as_str());
        let ours = object(&output, kind.unwrap(), name.unwrap());
        assert_eq!(ours["metadata"]["labels"], live["metadata"]["labels"]);
        assert_eq!(annotation(&ours, IDENTITY), annotation(&live, IDENTITY));
    }
    let secret = object(&output, "Secret", "pkg-demo-values");
    assert_eq!(secret["metadata"]["annotations"].as_object().unwrap().len(), 1);
}

#[test]
fn kapp_leaves_selectors_and_templates_alone_and_adds_our_marks_on_request() {
    let output = &objects(&settled(KAPP, DEPLOYMENT))[0];
    assert_eq!(output["spec"], objects(DEPLOYMENT)[0]["spec"]);
    assert_eq!(annotation(output, OWNER), None);
    let both = settled("{ownership: {profile: kapp, app: '1', owner: shop}}", DEPLOYMENT);
    assert_eq!(annotation(&objects(&both)[0], OWNER), Some("shop"));
}

/// kapp would change the selectors, which a live Deployment refuses and which cuts a Service off.
#[test]
fn kapp_is_told_to_leave_selectors_and_templates_alone_too() {
    let service =
        "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {app: web}}\n";
    let job = edited(DEPLOYMENT, "  selector: {matchLabels: {app: web}}\n", "")
        .replace("apps/v1\nkind: Deployment", "batch/v1\nkind: Job");
    let other = config_map("{name: a}");
    for (input, value) in
        [(DEPLOYMENT, Some("")), (service, Some("")), (&job, Some("")), (&other, None)]
    {
        let output = &objects(&settled(KAPP, input))[0];
        for rules in ["label-scoping", "ownership-label"] {
            let key = format!("kapp.k14s.io/disable-default-{rules}-rules");
            assert_eq!(annotation(output, &key), value, "{input}");
        }
    }
}

#[test]
fn kapp_gives_no_identity_that_it_cannot_know() {
    let marks = format!("{{kapp.k14s.io/versioned: '', {IDENTITY}: old}}");
    let versioned = settled(KAPP, &config_map(&format!("{{name: a, annotations: {marks}}}")));
    assert_eq!(annotation(&objects(&versioned)[0], IDENTITY), None);
    assert!(versioned.contains("kapp.k14s.io/association"));

    let nameless = config_map("{generateName: a-}");
    let ran = run_with(KAPP, &nameless);
    assert_eq!(ran.codes(), ["kapp-name-unknown"]);
    assert_eq!(ran.ok(), nameless);
}

/// Runs with `ownership`, which must warn, and again with the `remove` entries that it names.
#[track_caller]
fn warnings_with_a_working_fix(ownership: &str, input: &str) -> String {
    let warnings = run_with(&format!("{{ownership: {ownership}}}"), input).stderr;
    let entry = |line| str::split_once(line, "`remove: [").unwrap().1.rsplit_once("]`").unwrap().0;
    let entries: Vec<&str> = warnings.lines().map(entry).collect();
    assert!(!entries.is_empty());
    run_with(&format!("{{remove: [{}], ownership: {ownership}}}", entries.join(", ")), input)
        .quiet();
    warnings
}

#[test]
fn copies_of_a_secret_are_warned_of_without_their_values() {
    for key in ["kapp.k14s.io/original", "kubectl.kubernetes.io/last-applied-configuration"] {
        let copied = config_map(&format!("{{name: a, annotations: {{{key}: hunter2}}}}"));
        run_with(NATIVE, &copied).quiet();
        let secret = edited(&copied, "ConfigMap", "Secret");
        let warnings = warnings_with_a_working_fix("{owner: shop}", &secret);
        assert!(warnings.contains(key) && !warnings.contains("hunter2"), "{warnings}");
    }
}

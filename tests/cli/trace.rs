//! `trace`, on rendered manifests that stand for a dump. `tests/e2e/trace.rs` has real ones.

use crate::support::*;

const CONFIG_MAP: &str =
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {mode: slow}\n---\n";
const SECRET: &str =
    "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: one}\n---\n";
const WEB: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      containers:
      - name: web
        image: web:1
        envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: db, optional: true}}]
";
const RECORD: &str = "configChecksum.record=true";
const KEY: &str = "secretKey.env=PATH";

fn workloads(arguments: &[&str], dump: &str) -> Value {
    documents(&run(&[&["trace", "-o", "json"], arguments].concat(), dump).quiet())[0]["workloads"]
        .take()
}

fn state(arguments: &[&str], dump: &str) -> String {
    workloads(arguments, dump)[0]["config"].as_str().unwrap().to_owned()
}

fn rendered(arguments: &[&str], parts: &[&str]) -> String {
    run(arguments, &parts.concat()).quiet()
}

#[test]
fn outdated_needs_proof() {
    let new_mode = |dump: &str| edited(dump, "mode: slow", "mode: fast");
    let marked = |dump: &str, mark| {
        edited(&new_mode(dump), "{name: settings}\n", &format!("{{name: settings, {mark}}}\n"))
    };
    let required = WEB.replace(", {secretRef: {name: db, optional: true}}", "");
    let alone = rendered(&[], &[CONFIG_MAP, &required]);
    let both = rendered(&[KEY], &[CONFIG_MAP, SECRET, WEB]);
    let twin = rendered(
        &[KEY],
        &[
            SECRET,
            &WEB.replace("  name: web\ns", "  name: twin\ns")
                .replace("{configMapRef: {name: settings}}, ", ""),
        ],
    );
    let twin = twin.strip_prefix(SECRET).unwrap();
    for (case, dump, expected) in [
        ("as rendered", both.clone(), "current"),
        ("an optional source is nowhere", rendered(&[], &[CONFIG_MAP, WEB]), "current"),
        ("a ConfigMap was edited", new_mode(&alone), "outdated"),
        ("a source is not in the dump", edited(&alone, CONFIG_MAP, ""), "unknown"),
        (
            "a source was not in the render",
            SECRET.to_owned() + &rendered(&[], &[CONFIG_MAP, WEB]),
            "unknown",
        ),
        ("there is no checksum", [CONFIG_MAP, WEB].concat(), "unknown"),
        ("another key could explain it", new_mode(&both), "unknown"),
        (
            "another workload confirms the key",
            format!("{}---\n{twin}", new_mode(&both)),
            "outdated",
        ),
        ("a controller made it", marked(&alone, "ownerReferences: [{kind: Bundle}]"), "unknown"),
        (
            "Flux may have filled it in",
            marked(&alone, "labels: {kustomize.toolkit.fluxcd.io/name: a}"),
            "unknown",
        ),
        (
            "it was written before the workload",
            edited(
                &marked(&alone, "resourceVersion: '9'"),
                "  name: web\n",
                "  name: web\n  resourceVersion: '10'\n",
            ),
            "unknown",
        ),
    ] {
        assert_eq!(state(&[KEY], &dump), expected, "{case}");
    }
}

#[test]
fn a_record_tells_which_sources_to_compare_and_with_which_key() {
    let both = rendered(&[RECORD, KEY], &[CONFIG_MAP, SECRET, WEB]);
    let new_password = edited(&both, "password: one", "password: two");
    assert_eq!(workloads(&[KEY], &new_password)[0]["reason"], "Secret db changed after the render");
    assert_eq!(state(&["secretKey.env=HOME"], &both), "unknown");
    assert_eq!(state(&[], &edited(&both, "mode: slow", "mode: fast")), "outdated");
    assert_eq!(
        state(&[], &(SECRET.to_owned() + &rendered(&[RECORD], &[CONFIG_MAP, WEB]))),
        "current"
    );

    let sealed = "apiVersion: bitnami.com/v1alpha1\nkind: SealedSecret\nmetadata: {name: db}\nspec: {encryptedData: {password: AgB}}\n---\n";
    assert_eq!(
        state(&[], &edited(&rendered(&[RECORD], &[CONFIG_MAP, sealed, WEB]), sealed, SECRET)),
        "unknown"
    );
}

#[test]
fn the_record_has_one_digest_for_all_secrets_and_goes_when_it_is_turned_off() {
    let second = SECRET.replace("db", "api");
    let web = WEB.replace("true}}]", "true}}, {secretRef: {name: api}}]");
    let output = rendered(&[RECORD], &[CONFIG_MAP, SECRET, &second, &web]);
    insta::assert_snapshot!(annotation(&object(&output, "Deployment", "web"), "krm-annotate.dev/config-sources").unwrap(), @"ConfigMap/settings=b527b241, Secret/api+db=0ee12a17, checksum=v1:00e5e54e");
    assert_eq!(rendered(&[RECORD], &[&output]), output);
    assert_eq!(
        rendered(&["configChecksum=true"], &[&output]),
        rendered(&[], &[CONFIG_MAP, SECRET, &second, &web])
    );
}

#[test]
fn a_version_is_given_only_for_the_digest_that_it_was_recorded_for() {
    let digest = |digit: &str| format!("web@sha256:{}", digit.repeat(64));
    let version = |image: &str| {
        let annotations = format!(
            "{{image.krm-annotate.dev/web: 'web:1.4', kubectl.kubernetes.io/last-applied-configuration: '{}'}}",
            digest("a")
        );
        let dump = WEB.replace("web:1", image).replace(
            "spec:\n  template",
            &format!("  annotations: {annotations}\nspec:\n  template"),
        );
        workloads(&[], &dump)[0]["images"][0].take()
    };
    assert_eq!(version(&digest("a"))["version"], "1.4");
    assert_eq!(version(&digest("b"))["version"], json!(null));
    assert_eq!(version("user:password@example.com/web:2")["image"], "example.com/web:2");
}

#[test]
fn a_rollback_and_a_gap_are_told() {
    let revision = |number: u8, day: u8, image: &str| {
        let metadata = format!(
            "  name: web-{number}\n  creationTimestamp: '2026-01-0{day}T00:00:00Z'\n  annotations: {{deployment.kubernetes.io/revision: '{number}'}}\n  \
             ownerReferences: [{{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}}]\ns"
        );
        format!(
            "---\n{}",
            WEB.replace("Deployment", "ReplicaSet")
                .replace("  name: web\ns", &metadata)
                .replace("web:1", image)
        )
    };
    let dump =
        [WEB.to_owned(), revision(5, 1, "web:1"), revision(2, 2, "web:2"), revision(4, 3, "web:3")]
            .concat();
    insta::assert_snapshot!(run(&["trace"], &dump).quiet());
}

#[test]
fn owners_that_own_each_other_end_in_no_loop() {
    let set = |name, owner| {
        let metadata = format!(
            "  name: {name}\n  ownerReferences: [{{apiVersion: apps/v1, kind: ReplicaSet, name: {owner}, controller: true}}]\ns"
        );
        format!(
            "---\n{}",
            WEB.replace("Deployment", "ReplicaSet").replace("  name: web\ns", &metadata)
        )
    };
    assert_eq!(workloads(&[], &(set("a", "b") + &set("b", "a"))).as_array().unwrap().len(), 2);
}

/// An object of a dump that was made at one minute, and has a time for its write at another. Each
/// minute has ten resource versions.
fn stored(mut object: Value, made: u32, written: u32) -> Value {
    let time = |minute| format!("2026-01-01T00:{minute:02}:00Z");
    object["metadata"]["creationTimestamp"] = json!(time(made));
    object["metadata"]["managedFields"] = json!([{"time": time(written)}]);
    object["metadata"]["resourceVersion"] = json!((written * 10).to_string());
    object
}

fn child(kind: &str, owner: &Value) -> Value {
    let mut child = owner.clone();
    if kind == "Pod" {
        child = owner["spec"]["template"].clone();
        child["apiVersion"] = json!("v1");
    }
    child["kind"] = json!(kind);
    child["metadata"]["name"] = json!("web");
    child["metadata"]["ownerReferences"] = json!([{"apiVersion": "apps/v1", "kind": owner["kind"], "name": "web", "controller": true}]);
    child
}

/// A dump of what was deployed at minute 1.
struct Live {
    settings: Value,
    secret: Value,
    web: Value,
    set: Value,
    pod: Value,
}

impl Live {
    fn of(arguments: &[&str], parts: &[&str]) -> Self {
        let web = object(&rendered(&[&[KEY], arguments].concat(), parts), "Deployment", "web");
        let mut set = child("ReplicaSet", &web);
        set["metadata"]["annotations"]["deployment.kubernetes.io/revision"] = json!("1");
        Self {
            settings: stored(object(CONFIG_MAP, "ConfigMap", "settings"), 0, 0),
            secret: stored(object(SECRET, "Secret", "db"), 0, 0),
            pod: stored(child("Pod", &set), 1, 1),
            set: stored(set, 1, 1),
            web: stored(web, 1, 1),
        }
    }

    fn new() -> Self {
        Self::of(&[RECORD], &[CONFIG_MAP, SECRET, WEB])
    }

    fn mode_at(mut self, mode: &str, minute: u32) -> Self {
        self.settings["data"]["mode"] = json!(mode);
        Self { settings: stored(self.settings, 0, minute), ..self }
    }

    fn pod_at(self, minute: u32) -> Self {
        Self {
            pod: stored(self.pod, minute, minute),
            set: stored(self.set, 1, minute),
            web: stored(self.web, 1, minute),
            ..self
        }
    }

    fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }

    fn state(self) -> String {
        let all = [self.web, self.set, self.pod, self.settings, self.secret];
        let items = Vec::from_iter(all.into_iter().filter(|it| !it.is_null()));
        state(&[KEY], &json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string())
    }
}

#[test]
fn current_is_not_said_of_pods_that_may_have_other_config() {
    let restarted = |live: &mut Live| {
        let key = "kubectl.kubernetes.io/restartedAt";
        live.set["spec"]["template"]["metadata"]["annotations"][key] = json!("then");
    };
    let rolled_back = |live: &mut Live| {
        let annotations = &mut live.set["metadata"]["annotations"];
        annotations["deployment.kubernetes.io/revision"] = json!("3");
        annotations["deployment.kubernetes.io/revision-history"] = json!("1");
    };
    let key_removed = |live: &mut Live| {
        live.settings["data"] = json!({});
        live.settings["metadata"]["resourceVersion"] = json!("55");
        live.pod = stored(live.pod.take(), 1, 9);
        live.set = stored(live.set.take(), 1, 2);
    };
    let bare = |live: &mut Live| (live.web, live.set) = (Value::Null, Value::Null);
    let without_secret = || Live::of(&[RECORD], &[CONFIG_MAP, WEB]);
    let rotated = |live: &mut Live| live.secret = stored(live.secret.take(), 0, 5);
    for (case, live, expected) in [
        ("as deployed", Live::new(), "current"),
        ("deployed again", Live::new().mode_at("slow", 30), "current"),
        ("a pod was replaced", Live::new().pod_at(20), "current"),
        ("an edit was undone after that", Live::new().pod_at(20).mode_at("slow", 30), "unknown"),
        ("or after a restart", Live::new().with(restarted).mode_at("slow", 5), "unknown"),
        ("or after a rollback", Live::new().with(rolled_back).mode_at("slow", 5), "unknown"),
        ("a bare Pod", Live::new().with(bare).mode_at("slow", 5), "unknown"),
        ("a key was removed, which leaves no time", Live::new().with(key_removed), "outdated"),
        ("a Secret from elsewhere", without_secret(), "current"),
        ("that was then written", without_secret().with(rotated), "unknown"),
    ] {
        assert_eq!(live.state(), expected, "{case}");
    }
}

#[test]
fn outdated_is_not_said_of_pods_that_may_have_the_change() {
    let edited = || Live::new().mode_at("fast", 5);
    let crashed = |live: &mut Live| {
        let state = json!({"running": {"startedAt": "2026-01-01T00:06:00Z"}});
        live.pod["status"] = json!({"containerStatuses": [{"state": state}]});
        live.pod = stored(live.pod.take(), 1, 6);
    };
    let no_pods = |live: &mut Live| live.pod = Value::Null;
    let no_replicas = |live: &mut Live| live.web["spec"]["replicas"] = json!(0);
    let behind = |live: &mut Live| {
        live.pod["metadata"]["annotations"]["krm-annotate.dev/config-checksum"] = json!("v1:0");
    };
    for (case, live, expected) in [
        ("edited", edited(), "outdated"),
        ("the pod is newer", edited().pod_at(6), "current"),
        ("its container is newer", edited().with(crashed), "unknown"),
        ("the dump has no pods", edited().with(no_pods), "outdated"),
        ("and they may be newer", edited().pod_at(6).with(no_pods), "unknown"),
        ("there are none", edited().with(no_pods).with(no_replicas), "unknown"),
        ("a rollout is stuck", Live::new().mode_at("slow", 5).with(behind), "outdated"),
        ("its pod is newer", Live::new().mode_at("slow", 5).pod_at(6).with(behind), "unknown"),
    ] {
        assert_eq!(live.state(), expected, "{case}");
    }
}

#[test]
fn a_key_is_confirmed_within_a_namespace_whatever_is_asked_for() {
    let placed = |namespace: &str, text: &str| {
        text.replace("{name: settings}\n", &format!("{{name: settings, namespace: {namespace}}}\n"))
            .replace("{name: db}", &format!("{{name: db, namespace: {namespace}}}"))
            .replace("\nspec:", &format!("\n  namespace: {namespace}\nspec:"))
    };
    let twin = WEB
        .replace("  name: web\ns", "  name: twin\ns")
        .replace("{configMapRef: {name: settings}}, ", "");
    let state_beside = |namespace| {
        let web = placed("a", &[CONFIG_MAP, SECRET, WEB].concat());
        let twin = placed(namespace, &["---\n", SECRET, &twin].concat());
        let dump = edited(&rendered(&[KEY], &[&web, &twin]), "mode: slow", "mode: fast");
        state(&[KEY, "--for", "deploy/web"], &dump)
    };
    assert_eq!([state_beside("a"), state_beside("b")], ["outdated", "unknown"]);
}

#[test]
fn a_rollback_loses_no_rollout_from_the_history() {
    let web = object(WEB, "Deployment", "web");
    let history = |revisions: &[(u32, u32, &str)]| {
        let revision = |&(number, made, former): &(u32, u32, &str)| {
            let mut set = stored(child("ReplicaSet", &web), made, made);
            set["metadata"]["name"] = json!(format!("web-{made}"));
            set["metadata"]["annotations"] = json!({
                "deployment.kubernetes.io/revision": number.to_string(),
                "deployment.kubernetes.io/revision-history": former,
            });
            set["spec"]["template"]["spec"]["containers"][0]["image"] = json!(format!("v{made}"));
            set
        };
        let items = Vec::from_iter(revisions.iter().map(revision).chain([web.clone()]));
        let dump = json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
        let report = run(&["trace"], &dump).quiet();
        Vec::from_iter(report.lines().skip(3).take_while(|line| !line.is_empty())).join("\n")
    };
    let once = history(&[(1, 1, ""), (3, 3, ""), (4, 2, "2")]);
    assert_eq!(history(&[(1, 1, ""), (3, 3, ""), (4, 2, "")]), once, "by time alone");
    insta::assert_snapshot!([once, history(&[(3, 1, "1"), (4, 2, "2")])].join("\n\n"));
}

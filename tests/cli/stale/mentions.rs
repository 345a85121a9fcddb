//! A name in a field that no rule describes holds its object back too, unless it means something else.

use super::{NOTHING, build, ours, plain, stale, with};
use crate::support::*;

/// Whether a live `user` with these further fields keeps `dropped` off the list.
#[track_caller]
fn holds(dropped: &str, user: &str, fields: &str) -> bool {
    let mut user = plain(user);
    for (key, value) in documents(fields)[0].as_object().unwrap() {
        let path = if key == "annotations" { vec!["metadata", key] } else { vec![&**key] };
        user = with(user, &path, value.clone());
    }
    let ran = stale(&["--all"], &build(), &[ours(dropped), user]);
    let is_held = ran.codes() == ["still-in-use"];
    assert_eq!(ran.ok() == NOTHING, is_held);
    is_held
}

#[track_caller]
fn assert_all(expected: bool, dropped: &str, user: &str, cases: &[&str]) {
    for fields in cases {
        assert_eq!(holds(dropped, user, fields), expected, "{dropped} by {user}: {fields}");
    }
}

const SECRET: &str = "v1 Secret prod/db";
const SERVICE: &str = "v1 Service prod/db";
const NEAR: &str = "example.com/v1 Widget prod/w";
const FAR: &str = "example.com/v1 Widget dev/w";

#[test]
fn a_whole_value_in_the_same_namespace() {
    let cases =
        ["spec: {a: [{b: db}]}", "data: {a: db}", "spec: {args: [--from=db]}", "spec: {a: 'x,db'}"];
    for dropped in [SECRET, SERVICE, "v1 ConfigMap prod/db"] {
        assert_all(true, dropped, NEAR, &cases);
        assert_all(false, dropped, FAR, &cases[..1]);
    }
    assert!(!holds("apps/v1 Deployment prod/db", NEAR, cases[0]));
}

#[test]
fn coincidences_hold_nothing() {
    let cases = [
        "annotations: {meta.helm.sh/release-name: db}",
        "status: {secret: db}",
        "rules: [{resources: [leases], resourceNames: [db]}]",
        "spec: {selector: {app: db}, podLabels: {app: db}, nodeSelector: {pool: db}}",
        "spec: {containers: [{name: db, image: db, ports: [{name: db}], volumeMounts: [{name: db}]}]}",
        "spec: {volumes: [{name: db}], ports: [{targetPort: db}], serviceAccountName: db}",
        "spec: {target: {kind: Deployment, name: db}, configMapName: db, namespace: db}",
        "spec: {a: /var/db, b: the db is down, c: 'https://db.example.com/db', d: db.conf}",
    ];
    assert_all(false, SECRET, NEAR, &cases);
    assert_all(false, SERVICE, NEAR, &cases);
    assert!(holds(SERVICE, NEAR, "rules: [{resources: [services], resourceNames: [db]}]"));
    assert!(!holds(SERVICE, NEAR, "spec: {existingSecret: db}"));
    assert!(!holds(SECRET, NEAR, "spec: {serviceName: db, url: 'http://db'}"));
}

#[test]
fn a_warning_does_not_give_away_a_password_that_equals_a_name() {
    let login = "v1 Secret prod/login";
    let passwords = ["stringData: {password: db}", "data: {DB_PASS: ZGI=, api-token: ZGI=}"];
    assert_all(false, SERVICE, login, &passwords);
    assert_all(true, SERVICE, login, &["stringData: {server: db}", "data: {primary: ZGI=}"]);
}

#[test]
fn a_service_is_held_by_fields_that_look_like_those_for_a_source() {
    assert_all(
        true,
        SERVICE,
        NEAR,
        &["spec: {secrets: {host: db}}", "spec: {a: {name: db, key: k}}"],
    );
}

#[test]
fn a_secret_from_another_namespace() {
    let cases = [
        "spec: {from: prod/db}",
        "spec: {args: [--default-ssl-certificate=prod/db]}",
        "spec: {login: {name: db, namespace: prod}}",
        "spec: {login: {secretName: db, secretNamespace: prod}}",
        "spec: {targetNamespace: prod, values: {auth: {existingSecret: db}}}",
        "spec: {destination: {namespace: prod}, values: \"auth:\\n  existingSecret: db\\n\"}",
        "annotations: {cert-manager.io/inject-ca-from-secret: prod/db}",
    ];
    assert_all(true, SECRET, FAR, &cases);
    assert_all(
        false,
        SECRET,
        NEAR,
        &["spec: {from: dev/db}", "spec: {a: {name: db, namespace: dev}}"],
    );
}

#[test]
fn the_dns_names_of_a_service() {
    let anywhere = [
        "spec: {a: db.prod}",
        "spec: {a: 'db.prod.svc:5432'}",
        "spec: {a: 'jdbc:postgresql://db.prod.svc.cluster.local./shop'}",
        "spec: {a: 'db-0.db.prod.svc.cluster.local,other'}",
        "annotations: {nginx.ingress.kubernetes.io/auth-url: 'http://db.prod/auth'}",
    ];
    assert_all(true, SERVICE, FAR, &anywhere);
    let nearby = [
        "spec: {a: 'http://db/health'}",
        "spec: {a: 'postgres://user:pw@db/shop'}",
        "spec: {a: 'wait-for db:5432'}",
        "spec: {a: 'join db-0.db'}",
        "spec: {a: 'db.$(NS).svc'}",
        "spec: {a: \"port: 1\\nhost: db\\n\"}",
    ];
    assert_all(true, SERVICE, NEAR, &nearby);
    assert_all(false, SERVICE, FAR, &nearby);
    assert_all(false, SERVICE, NEAR, &["spec: {a: db.dev.svc}", "spec: {a: 'http://db.dev'}"]);
    assert!(holds("v1 Service prod/shard-1", FAR, "spec: {a: 'shard-1.prod:80'}"));
    // postgres://db:5432
    assert!(holds(SERVICE, "v1 Secret prod/url", "data: {url: cG9zdGdyZXM6Ly9kYjo1NDMy}"));
}

#[test]
fn users_without_a_namespace() {
    let service = "{name: db, namespace: prod}";
    let webhook = "admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration a";
    let crd = "apiextensions.k8s.io/v1 CustomResourceDefinition a.example.com";
    let conversion =
        format!("spec: {{conversion: {{webhook: {{clientConfig: {{service: {service}}}}}}}}}");
    assert!(holds(
        SERVICE,
        webhook,
        &format!("webhooks: [{{clientConfig: {{service: {service}}}}}]")
    ));
    assert!(holds(SERVICE, crd, &conversion));
    assert!(holds(
        SERVICE,
        "apiregistration.k8s.io/v1 APIService a",
        &format!("spec: {{service: {service}}}")
    ));
    assert!(holds(
        SECRET,
        "v1 PersistentVolume a",
        &format!("spec: {{csi: {{nodeStageSecretRef: {service}}}}}")
    ));
    let per_claim = "parameters: {csi.storage.k8s.io/node-stage-secret-name: db, \
                     csi.storage.k8s.io/node-stage-secret-namespace: '${pvc.namespace}'}";
    assert!(holds(SECRET, "storage.k8s.io/v1 StorageClass a", per_claim));
    let issuer = "cert-manager.io/v1 ClusterIssuer a";
    assert!(holds(SECRET, issuer, "spec: {ca: {secretName: db}}"));
    assert!(!holds(
        SECRET,
        "rbac.authorization.k8s.io/v1 ClusterRole a",
        "rules: [{resources: [db]}]"
    ));
}

#[test]
fn other_kinds_are_held_where_the_field_says_the_kind() {
    for (dropped, fields) in [
        ("cert-manager.io/v1 Issuer prod/a", "spec: {issuerRef: {name: a}}"),
        ("cert-manager.io/v1 ClusterIssuer a", "annotations: {cert-manager.io/cluster-issuer: a}"),
        ("traefik.io/v1alpha1 Middleware prod/a", "spec: {routes: [{middlewares: [{name: a}]}]}"),
        (
            "source.toolkit.fluxcd.io/v1 GitRepository prod/a",
            "spec: {sourceRef: {kind: GitRepository, name: a}}",
        ),
        ("storage.k8s.io/v1 StorageClass a", "spec: {storageClassName: a}"),
        ("scheduling.k8s.io/v1 PriorityClass a", "spec: {priorityClassName: a}"),
        ("v1 PersistentVolume a", "spec: {volumeName: a}"),
        ("v1 PersistentVolumeClaim prod/a", "spec: {values: {existingClaim: a}}"),
        ("v1 PersistentVolumeClaim prod/a", "spec: {storage: {claimName: a}}"),
        ("v1 PersistentVolumeClaim prod/a", "spec: {sourcePVC: a}"),
        ("gateway.networking.k8s.io/v1 Gateway prod/a", "spec: {parentRefs: [{name: a}]}"),
        ("argoproj.io/v1alpha1 AppProject prod/a", "spec: {project: a}"),
        ("keda.sh/v1alpha1 TriggerAuthentication prod/a", "spec: {authenticationRef: {name: a}}"),
        (
            "v1 ServiceAccount prod/a",
            "subjects: [{kind: ServiceAccount, name: a, namespace: prod}]",
        ),
    ] {
        assert!(holds(dropped, NEAR, fields), "{dropped}");
    }
    let claim = "spec: {claimRef: {kind: PersistentVolumeClaim, name: a, namespace: prod}}";
    assert!(!holds("v1 PersistentVolumeClaim prod/a", "v1 PersistentVolume v", claim));
}

#[test]
fn records_and_what_controllers_make_hold_nothing() {
    let about = "regarding: {kind: Service, name: db, namespace: prod}";
    assert!(holds(SERVICE, NEAR, about));
    for user in [
        "v1 Event",
        "events.k8s.io/v1 Event",
        "v1 Endpoints",
        "discovery.k8s.io/v1 EndpointSlice",
        "networking.k8s.io/v1 IPAddress",
    ] {
        assert!(!holds(SERVICE, &format!("{user} prod/a"), about), "{user}");
    }
    let made = "metadata: {name: w, namespace: prod, ownerReferences: [{controller: true}]}\nspec: {a: db}";
    assert!(!holds(SERVICE, NEAR, made));
    assert!(holds(SERVICE, "v1 Pod prod/w", made));
}

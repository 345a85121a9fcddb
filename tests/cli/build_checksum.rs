//! `buildChecksum`.

use std::collections::BTreeSet;

use crate::support::*;

const KEY: &str = "krm-annotate.dev/build-checksum";
const BUILD: &str = "{buildChecksum: {}}";
const OBJECT: &str = "{buildChecksum: {scope: object}}";

const SETTINGS: &str = "\
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
data:
  currency: EUR
binaryData:
  logo: AAE=
";
const LOGIN: &str = "\
apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: shop
type: Opaque
stringData:
  password: hunter2
";
const WEB: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  labels: {app: web}
  annotations: {team: payments}
spec:
  replicas: 2
  paused: false
  template:
    metadata:
      annotations: {port: '80'}
    spec:
      containers:
      - {name: web, image: web, args: [a, b]}
";

fn shop() -> String {
    [SETTINGS, LOGIN, WEB].join("---\n")
}

#[track_caller]
fn checksums(spec: &str, input: &str) -> BTreeSet<String> {
    let output = objects(&run_with(spec, input).ok());
    output.iter().filter_map(|object| annotation(object, KEY)).map(str::to_owned).collect()
}

/// `tests/vectors/build_checksum.py` computes the value from the docs.
#[test]
fn the_algorithm_is_frozen() {
    let files = [("key", "0123456789abcdef")];
    let directory = Directory::with(&files);
    directory.write("shop.yaml", &shop());
    let output =
        directory.sh("krm-annotate buildChecksum=true secretKey.file=key < shop.yaml").ok();
    assert_eq!(
        annotation(&object(&output, "Deployment", "web"), KEY),
        Some("v1:77e21becc4c006cfbc056c56a2e3c0b95857a71bd9b30bdcaee04acfeb188789")
    );
}

#[test]
fn it_is_one_annotation_on_each_object_and_nothing_else() {
    for (spec, distinct) in [(BUILD, 1), (OBJECT, 3)] {
        assert_eq!(checksums(spec, &shop()).len(), distinct);
        let mut output = objects(&settled(spec, &shop()));
        for object in &mut output {
            let metadata = object["metadata"].as_object_mut().unwrap();
            let annotations = metadata["annotations"].as_object_mut().unwrap();
            assert!(annotations.remove(KEY).is_some());
            if annotations.is_empty() {
                metadata.remove("annotations");
            }
        }
        assert_eq!(output, objects(&shop()));
    }
}

#[test]
fn order_formatting_and_bookkeeping_do_not_count() {
    let bookkeeping = "  name: settings\n  annotations:\n    config.kubernetes.io/path: a.yaml\n    \
                       internal.config.kubernetes.io/index: '3'\n    \
                       config.kubernetes.io/origin: 'path: a.yaml'\n";
    let local = "---\napiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata: {name: shop}\n";
    let alike = [
        [WEB, LOGIN, SETTINGS].join("---\n"),
        json!({"apiVersion": "v1", "kind": "List", "items": objects(&shop())}).to_string(),
        resource_list(&shop(), ""),
        shop().replace('\n', "\r\n"),
        shop() + local,
        edited(&shop(), "  name: settings\n", bookkeeping),
        edited(&shop(), "  name: settings\n", "  annotations: {}\n  name: 'settings' # Prices.\n"),
        edited(&shop(), "replicas: 2\n  paused: false", "paused: no\n  replicas: 0x2\n  strategy:"),
        edited(&shop(), "'80'", "80"),
        edited(
            &shop(),
            "type: Opaque\nstringData:\n  password: hunter2",
            "data:\n  password: aHVudGVyMg==",
        ),
    ];
    for spec in [BUILD, OBJECT] {
        let expected = checksums(spec, &shop());
        for input in &alike {
            assert_eq!(checksums(spec, input), expected, "{input}");
        }
    }
}

#[test]
fn any_change_moves_the_build_and_that_object_alone() {
    let (build, each) = (checksums(BUILD, &shop()), checksums(OBJECT, &shop()));
    for (old, new) in [
        ("EUR", "USD"),
        ("currency", "money"),
        ("binaryData:\n  logo: AAE=", "  logo: \"\\0\\x01\""),
        ("hunter2", "hunter3"),
        ("Opaque", "example.com/login"),
        ("name: settings", "name: options"),
        ("namespace: shop", "namespace: dev"),
        ("apps/v1", "apps/v2"),
        ("{app: web}", "{app: api}"),
        ("payments", "search"),
        ("'80'", "'81'"),
        ("replicas: 2", "replicas: '2'"),
        ("[a, b]", "[b, a]"),
        ("[a, b]", "[ab]"),
        ("paused: false", "paused: false\n  strategy: {}"),
    ] {
        let input = edited(&shop(), old, new);
        assert!(checksums(BUILD, &input).is_disjoint(&build), "{new}");
        assert_eq!(checksums(OBJECT, &input).difference(&each).count(), 1, "{new}");
    }
}

#[test]
fn an_addition_or_removal_moves_the_build_but_no_object() {
    let fewer = [SETTINGS, WEB].join("---\n");
    assert!(checksums(BUILD, &fewer).is_disjoint(&checksums(BUILD, &shop())));
    assert!(checksums(OBJECT, &fewer).is_subset(&checksums(OBJECT, &shop())));
}

#[test]
fn it_covers_earlier_edits_and_only_selected_objects() {
    let with_owner = "{ownership: {owner: shop}, buildChecksum: {}}";
    assert_ne!(checksums(with_owner, &shop()), checksums(BUILD, &shop()));
    assert_eq!(checksums(with_owner, &shop()), checksums(BUILD, &settled(with_owner, &shop())));

    let excluding = "{buildChecksum: {exclude: [{kind: Secret}]}}";
    assert_eq!(checksums(excluding, &shop()), checksums(BUILD, &[SETTINGS, WEB].join("---\n")));
}

#[test]
fn an_encrypted_object_counts_but_is_not_written_to() {
    let encrypted = edited(LOGIN, "hunter2", "ENC[one]\nsops: {mac: 'ENC[mac]'}");
    let input = format!("{WEB}---\n{encrypted}");
    assert!(settled(BUILD, &input).ends_with(&encrypted));
    assert_ne!(checksums(BUILD, &input), checksums(BUILD, &edited(&input, "[one]", "[two]")));
}

#[test]
fn a_source_that_kapp_numbers_counts_but_does_not_change_with_the_build() {
    let mark = "  name: settings\n  annotations: {kapp.k14s.io/versioned: ''}\n";
    let input = edited(&shop(), "  name: settings\n", mark);
    let output = settled(BUILD, &settled(OBJECT, &input));
    assert_eq!(annotation(&object(&output, "ConfigMap", "settings"), KEY), None);
    assert_ne!(checksums(BUILD, &input), checksums(BUILD, &edited(&input, "EUR", "USD")));
}

#[test]
fn plaintext_goes_through_the_secret_digest_wherever_it_is() {
    let copy_alone = "apiVersion: v1\nkind: Secret\n\
                      metadata: {name: a, annotations: {kapp.k14s.io/original: hunter2}}\n";
    let stand_in = "apiVersion: isindir.github.com/v1alpha3\nkind: SopsSecret\nmetadata: {name: a}\n\
                    spec: {secretTemplates: [{name: a, stringData: {password: hunter2}}]}\n";
    for (input, is_keyed) in [(LOGIN, true), (copy_alone, true), (stand_in, true), (WEB, false)] {
        let with_key = |key| {
            let arguments = ["buildChecksum.scope=object", "secretKey.env=KEY"];
            execute(command(BINARY).args(arguments).env("KEY", key), input).ok()
        };
        assert_eq!(with_key("one") != with_key("two"), is_keyed, "{input}");
    }
}

#[test]
fn a_build_that_kpt_has_narrowed_keeps_its_checksum() {
    let marks = format!("{KEY}: 'v1:whole', internal.config.k8s.io/kpt-resource-id: '0'");
    let input = resource_list(&edited(WEB, "team: payments", &marks), "");
    assert_eq!(checksums(BUILD, &input), BTreeSet::from(["v1:whole".to_owned()]));
    assert!(!checksums(OBJECT, &input).contains("v1:whole"));
}

#[test]
fn check_asks_only_that_it_is_there() {
    let check = |input: &str| run(&["check", "buildChecksum=true"], input).status;
    assert_eq!(check(&shop()), 1);
    assert_eq!(check(&edited(&settled(BUILD, &shop()), "EUR", "USD")), 0);
}

#[test]
fn what_kpt_adds_to_anchored_annotations_does_not_count_in_their_aliases() {
    let checksum = |bookkeeping: &str, alias: &str| {
        let metadata = format!("{{name: a, annotations: &own {{team: a{bookkeeping}}}}}");
        let object =
            format!("apiVersion: a.io/v1\nkind: A\nmetadata: {metadata}\nspec:\n  pods: {alias}\n");
        let output = settled(BUILD, &resource_list(&object, ""));
        annotation(&objects(&output)[0], KEY).unwrap().to_owned()
    };
    for alias in ["*own", "{<<: *own}"] {
        let under_kpt = checksum(", internal.config.kubernetes.io/package-path: /home/a", alias);
        assert_eq!(under_kpt, checksum("", "{team: a}"), "{alias}");
    }
}

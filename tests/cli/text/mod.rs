//! Text that comes in another encoding, that is no manifest, that is secret, or that is hostile.

use crate::support::{Directory, Ran, Value, checksum, config, documents, resource_list, run};

const SHOP: &str = include_str!("../../../examples/quickstart/shop.yaml");
const HOSTILE: &str = include_str!("hostile.yaml");
const LIVE: &str = r###"{apiVersion: v1, kind: Service, metadata: {name: "##[error]\e[2J", uid: u,
    namespace: a, annotations: {krm-annotate.dev/owner: shop,
    krm-annotate.dev/tracking-id: "shop:/Service:a/##[error]\e[2J"}}}"###;

#[track_caller]
fn assert_inert(text: &str) {
    let marker =
        regex_lite::Regex::new(r"(?m)^\s*::|##[a-z]*\[|[\x00-\x09\x0b-\x1f\u{7f}-\u{9f}\u{202e}]");
    assert_eq!(marker.unwrap().find(text).map(|found| found.as_str()), None, "in:\n{text}");
}

#[test]
fn no_report_or_message_has_a_command_for_a_terminal_or_a_runner() {
    let changed = HOSTILE.replace(": v}", ": w}").replace("a:1@", "##vso[task.complete]:2@");
    let directory = Directory::with(&[
        ("a.yaml", HOSTILE),
        ("b.yaml", &changed),
        ("live.yaml", LIVE),
        (
            "pod.yaml",
            &LIVE.replace(
                "kind: Service",
                "kind: Pod, spec: {containers: [{name: '::a::', image: '##[b]'}]}",
            ),
        ),
        ("d/::error::\n##[error].yaml", "a: ["),
    ]);
    for command in [
        "check -f a.yaml ownership.owner=shop",
        "check -f a.yaml ownership.owner=shop -o json",
        "explain -f a.yaml",
        "explain -f a.yaml -o json",
        "explain -f a.yaml -o mermaid",
        "diff a.yaml b.yaml",
        "diff a.yaml b.yaml -o json",
        "diff a.yaml b.yaml -o markdown",
        "stale -f a.yaml --live live.yaml -n a ownership.owner=shop",
        "stale -f a.yaml --live live.yaml -n a ownership.owner=shop -o yaml",
        "trace -f pod.yaml",
        "-f a.yaml strict=true -n a",
        "-f d",
        "$'\\n::error::=1' -f a.yaml",
        "$'--\\n::error::##[error]'",
    ] {
        let Ran { stdout, stderr, .. } = directory.sh(&format!("krm-annotate {command}"));
        assert!((stdout.clone() + &stderr).contains("error"), "{command} shows no name");
        assert_inert(&stdout);
        assert_inert(&stderr);
    }
}

#[test]
fn json_keeps_the_real_name() {
    let ran = run(&["check", "-o", "json", "set.annotations.a=b"], LIVE);
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(report["differences"][0]["name"], "##[error]\u{1b}[2J");
}

#[test]
fn what_kpt_prints_of_results_is_inert() {
    let ran = run(&["check=true", "ownership.owner=shop"], &resource_list(HOSTILE, ""));
    let results = documents(&ran.stdout).remove(0)["results"].take();
    assert!(results.as_array().unwrap().len() > 2);
    for result in results.as_array().unwrap() {
        let resource = result["resourceRef"].as_object().into_iter().flat_map(|it| it.values());
        resource.chain([&result["message"]]).for_each(|text| assert_inert(text.as_str().unwrap()));
    }
}

#[test]
fn utf_16_reads_like_utf_8_in_manifests_configs_locks_and_keys() {
    let digest = "1".repeat(64);
    let lock = format!(
        "apiVersion: kbld.k14s.io/v1alpha1\nkind: Config\noverrides:\n\
         - {{image: 'a:1', newImage: 'a@sha256:{digest}', preresolved: true}}\n"
    );
    let shop = format!(
        "{SHOP}---\n{{apiVersion: v1, kind: Pod, metadata: {{name: é}}, spec: {{containers: [{{name: a, image: 'a:1'}}]}}}}\n"
    );
    let config =
        config("{configChecksum: {}, images: {pin: true, locks: [lock]}, secretKey: {file: key}}");
    let files =
        [("shop", &*shop), ("config", &config), ("lock", &lock), ("key", "clé secrète\r\n")];
    let command = "krm-annotate config < shop";
    let expected = Directory::with(&files).sh(command).ok();
    assert!(expected.contains(&digest) && checksum(&expected, "web").is_some());
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let directory = Directory::with(&[]);
        for (name, text) in files {
            let bytes =
                Vec::from_iter([0xfeff].into_iter().chain(text.encode_utf16()).flat_map(unit));
            std::fs::write(directory.path().join(name), bytes).unwrap();
        }
        assert_eq!(directory.sh(command).ok(), expected);
    }
}

#[test]
fn a_binary_key_that_starts_like_utf_16_keeps_its_checksum() {
    let directory = Directory::with(&[("shop.yaml", SHOP)]);
    std::fs::write(directory.path().join("key"), b"\xff\xfe\x12\xd8\x56\x78\x9a\xbc\x21\x43")
        .unwrap();
    let output = directory.sh("krm-annotate secretKey.file=key -f shop.yaml").quiet();
    // From release 0.1.0.
    assert_eq!(
        checksum(&output, "worker").unwrap(),
        "v1:2d097f48c62d521d3e8957bea89bb49caa62ae658918f1e57cd12b7682a24140"
    );
}

#[test]
fn a_key_or_a_password_in_the_wrong_place_is_never_repeated() {
    let directory = Directory::with(&[("shop.yaml", SHOP)]);
    for arguments in [
        "secretKey.file=S3CRET",
        "secretKey.env=S3CRET",
        "secretKey.env=MY_S3CRET_KEY",
        "secretKey.env= S3CRET",
        "secretKey=S3CRET",
        "secretKey.secret.name=db secretKey.secret.key=S3CRET",
        "images.locks=https://u:S3CRET@host/l.yml",
        "origin.repo=https://u:1234/S3CRET@host",
        "origin.repo=https://u:S3CRET@host/a.git",
        "--config https://u:S3CRET@host/c.yaml",
        "-f 'https://host/a.yaml?token=S3CRET'",
        "strict=true https://u:S3CRET@host/a.yaml",
        "diff https://u:S3CRET@host/a.yaml shop.yaml",
    ] {
        let ran = directory.sh(&format!("krm-annotate {arguments} < shop.yaml"));
        assert!(!(ran.stdout + &ran.stderr).contains("S3CRET"), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn an_error_page_is_no_build() {
    for page in [
        "404: Not Found",
        "<!DOCTYPE html>\n<html><body>Sign in</body></html>\n",
        r#"{"apiVersion": "v1", "kind": "Status", "metadata": {}, "code": 403}"#,
    ] {
        let directory =
            Directory::with(&[("page", page), ("shop.yaml", SHOP), ("live.yaml", LIVE)]);
        for command in [
            "diff page shop.yaml",
            "diff shop.yaml page",
            "explain < page",
            "check < page",
            "stale --live live.yaml ownership.owner=shop -n a < page",
        ] {
            let ran = directory.sh(&format!("krm-annotate {command}"));
            assert_eq!(
                (ran.status == 0, ran.codes()),
                (false, vec!["no-objects"]),
                "{command}: {page}"
            );
        }
    }
}

#[test]
fn a_reader_may_stop_early_on_a_report() {
    let many: String = (0..500)
        .map(|number| SHOP.replace("name: web", &format!("name: w{number}")) + "---\n")
        .collect();
    let directory = Directory::with(&[("many.yaml", &many)]);
    assert_eq!(
        directory.sh("krm-annotate explain < many.yaml | head -1").quiet().lines().count(),
        1
    );
    assert_eq!(directory.sh("krm-annotate check < many.yaml | true").codes(), ["check-failed"]);
    assert_eq!(directory.sh("krm-annotate < many.yaml | true").codes(), ["io-error"]);
}

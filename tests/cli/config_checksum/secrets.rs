//! Secrets, their stand-ins, and the key for their digests.

use super::{checksum_of, source, web};
use crate::support::*;

const PASSWORD: &str = "{containers: [{name: c, env: [{name: X, valueFrom: {secretKeyRef: {name: a, key: password}}}]}]}";

#[test]
fn a_secret_counts_as_the_api_server_stores_it() {
    let with = |payload| checksum_of(&source("Secret", "a", payload), PASSWORD).unwrap();
    let plain = with("stringData: {password: hunter2}");
    assert_eq!(plain, with("type: Opaque\ndata:\n  password: |\n    aHVudG\n    VyMg=="));
    assert_eq!(plain, with("data: {password: b2xk, other: b2xk}\nstringData: {password: hunter2}"));
    assert_ne!(plain, with("stringData: {password: hunter3}"));
}

#[test]
fn equal_secrets_in_two_namespaces_cannot_be_linked() {
    let within = |namespace| {
        checksum_of(
            &source("Secret", &format!("a, namespace: {namespace}"), "stringData: {password: x}"),
            PASSWORD,
        )
    };
    assert_ne!(within("shop"), within("other"));
}

#[test]
fn one_key_gives_one_checksum_wherever_it_is_kept() {
    let keys = source(
        "Secret",
        "keys-bdg947hgcc, annotations: {config.kubernetes.io/local-config: 'true'}",
        "stringData: {k: sesame}",
    );
    let input = keys + &source("Secret", "a", "stringData: {password: x}") + &web("", PASSWORD);
    let directory = Directory::with(&[
        ("in.yaml", &input),
        ("key.txt", "\u{feff}sesame\r\n"),
        ("empty.txt", "\n"),
    ]);
    let with = |setting| {
        directory.sh(&format!("KEY=sesame OTHER=barley EMPTY= krm-annotate {setting} < in.yaml"))
    };
    let checksum = |setting| checksum(&with(setting).quiet(), "web").unwrap();
    let expected = checksum("secretKey.env=KEY");
    assert_eq!(checksum("secretKey.file=key.txt"), expected);
    assert_eq!(checksum("secretKey.secret.name=keys secretKey.secret.key=k"), expected);
    assert!(![checksum("secretKey.env=OTHER"), checksum("")].contains(&expected));
    for setting in [
        "secretKey.env=UNSET",
        "secretKey.env=EMPTY",
        "secretKey.file=empty.txt",
        "secretKey.file=absent",
        "secretKey.secret.name=keys secretKey.secret.key=z",
    ] {
        let ran = with(setting);
        assert_eq!((ran.status, ran.codes()), (1, vec!["invalid-secret-key"]), "{setting}");
    }
}

#[test]
fn stand_ins_count_key_by_key() {
    let cases = [
        (
            "bitnami.com/v1alpha1 SealedSecret a",
            "spec: {encryptedData: {password: USED, other: SPARE}}",
        ),
        (
            "external-secrets.io/v1 ExternalSecret x",
            "spec: {refreshInterval: SPARE, target: {name: a}, data: [{secretKey: password, remoteRef: {key: USED}}, {secretKey: o, remoteRef: {key: SPARE}}]}",
        ),
        (
            "external-secrets.io/v1 ExternalSecret a",
            "spec: {dataFrom: [{extract: {key: USED}}], target: {template: {metadata: {labels: {l: SPARE}}}}}",
        ),
        (
            "external-secrets.io/v1 ExternalSecret a",
            "spec: {data: [{secretKey: o, remoteRef: {key: USED}}], target: {template: {data: {password: '{{ .o }}'}}}}",
        ),
        (
            "isindir.github.com/v1alpha3 SopsSecret x",
            "sops: {mac: SPARE}\nspec: {secretTemplates: [{name: a, stringData: {password: 'ENC[USED]'}}, {name: b, data: {password: SPARE}}]}",
        ),
        ("v1 Secret a", "sops: {mac: SPARE}\ndata: {password: 'ENC[USED]', other: 'ENC[SPARE]'}"),
    ];
    for (identity, body) in cases {
        let [api_version, kind, name] = identity.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{identity}")
        };
        let object = format!(
            "apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {name}}}\n{body}\n---\n"
        );
        let with = |changed: &str| checksum_of(&object.replace(changed, "new"), PASSWORD).unwrap();
        assert_eq!(with("nothing"), with("SPARE"), "{body}");
        assert_ne!(with("nothing"), with("USED"), "{body}");
    }
}

#[test]
fn many_keyless_digests_are_remarked_on_once_and_only_needed_ones_are_made() {
    let pair = |number: usize, content: usize, user: &str| {
        source("Secret", &format!("s{number}"), &format!("stringData: {{password: p{content}}}"))
            + &web("", &PASSWORD.replace("name: a", &format!("name: {user}{number}")))
            + "---\n"
    };
    let stderr = |input: String| {
        run(&["strict=true", "configChecksum.ignoreSources.name=absent*"], &input).stderr
    };
    insta::assert_snapshot!(stderr((0..41).map(|number| pair(number, number, "s")).collect()), @"note: 41 digests of Secrets used Argon2id, which is slow on purpose; set `secretKey` to remove that cost [slow-digests]");
    assert_eq!(stderr((0..41).map(|number| pair(number, 0, "s")).collect()), "");
    assert_eq!(stderr((0..41).map(|number| pair(number, number, "absent")).collect()), "");
}

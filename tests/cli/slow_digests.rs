//! Argon2id, which stands in for a `secretKey`, takes time and memory.

use crate::support::*;

const ALL: &str = "buildChecksum=true";

fn secrets(count: usize) -> String {
    let secret = |number| {
        format!(
            "---\n{{apiVersion: v1, kind: Secret, metadata: {{name: s{number}}}, stringData: {{k: v{number}}}}}\n"
        )
    };
    (0..count).map(secret).collect()
}

#[test]
fn a_run_that_will_take_seconds_says_so_first_and_once() {
    insta::assert_snapshot!(run(&[ALL], &secrets(201)).stderr, @"note: 201 digests of Secrets will use Argon2id, which is slow on purpose; set `secretKey` to remove that cost [slow-digests]");
    run(&[ALL, "allow=slow-digests"], &secrets(201)).quiet();
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error_that_a_key_avoids() {
    let directory = Directory::with(&[("in.yaml", &secrets(3))]);
    let capped = |arguments: &str| {
        directory.sh(&format!("ulimit -d 18000; KEY=k krm-annotate {ALL} {arguments} < in.yaml"))
    };
    let ran = capped("");
    assert_eq!((ran.status, ran.codes(), &*ran.stdout), (1, vec!["out-of-memory"], ""));
    capped("secretKey.env=KEY").quiet();
}

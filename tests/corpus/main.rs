//! Tests on public manifests and on the YAML test suite, which `docs/development.md` lists.
//! `KRM_ANNOTATE_CORPUS` names the directory that holds them.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test fails by panicking"
)]

#[allow(dead_code, reason = "the e2e tests use the rest of it")]
#[path = "../e2e/cluster.rs"]
mod cluster;
#[path = "../support/mod.rs"]
mod support;

mod accounting;
mod argocd;
mod locks;
mod manifests;
mod rollouts;
mod schemas;
mod yaml_suite;

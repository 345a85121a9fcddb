//! Tests against the real kustomize, kpt, Helm, container engine and API server.
//! `.ci/run` installs them.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test fails by panicking"
)]

#[path = "../support/mod.rs"]
mod support;

mod argocd;
mod cluster;
mod config_checksum;
mod container;
mod diff;
mod docs;
mod examples;
mod flux;
mod guides;
mod helm;
mod hosts;
mod images;
mod install;
mod origin;
mod ownership;
mod pre_commit;
mod references;
mod restarts;
mod terminal;
mod trace;
mod versioned;

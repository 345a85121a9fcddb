//! Tests of the binary that need nothing but Rust.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test fails by panicking"
)]

#[path = "../support/mod.rs"]
mod support;

mod allow;
mod architecture;
mod build_checksum;
mod check;
mod config;
mod config_checksum;
mod defaults;
mod diff;
mod docs;
mod examples;
mod explain;
mod files;
mod images;
mod interface;
mod large;
mod limits;
mod origin;
mod ownership;
mod properties;
mod protocol;
mod references;
mod set_remove;
mod slow_digests;
mod splicing;
mod stale;
mod streams;
mod text;
mod trace;
mod usage;
mod vectors;
mod versioned;

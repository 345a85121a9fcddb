//! `diff`, `trace`, `explain` and `stale` on any two inputs, which a line `===` separates.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/support/oracle.rs"]
mod oracle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (old, new) = text.split_once("\n===\n").unwrap_or((text, text));
    oracle::check_reports(old, new);
});

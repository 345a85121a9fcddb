//! The reports against the real things: `diff` against an API server, `check` under kustomize and
//! kpt, and colours on a terminal.

mod charts;
mod check;
mod ci;
mod dumps;
mod terminal;
mod verdicts;

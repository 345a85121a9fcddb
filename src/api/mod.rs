//! The library's functions, and the order of work behind them.

mod annotate;
mod answer;
mod check;
mod config;
mod defaults;
mod diff;
mod explain;
mod files;
mod input;
mod run;
mod secret_key;
mod stale;
mod trace;
mod verify;

pub use annotate::{annotate, annotate_in_place};
pub use answer::{Answer, Failure};
pub use check::check;
pub use config::Config;
pub use diff::{diff, diff_renders};
pub use explain::explain;
pub use files::File;
pub use input::Input;
pub use stale::stale;
pub use trace::trace;

//! Signals: hearing of an interrupt, and passing it on to the renders.

use std::collections::BTreeSet;
use std::io;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// How long an interrupted program has to remove its own files.
const GRACE: Duration = Duration::from_secs(2);

/// Runs `clean_up` on an interrupt, and then dies of the signal, as the shell expects.
pub fn on_signal(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            clean_up();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Ends all processes in the groups that these processes lead.
pub fn end_groups(leaders: &BTreeSet<u32>) {
    let groups = || leaders.iter().filter_map(|&id| Pid::from_raw(id.try_into().ok()?));
    // A group that has just ended is no error.
    let send = |signal| groups().for_each(|group| _ = kill_process_group(group, signal));
    send(Signal::TERM);
    let deadline = Instant::now() + GRACE;
    let is_alive = |group| test_kill_process_group(group).is_ok();
    while groups().any(is_alive) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    send(Signal::KILL);
}

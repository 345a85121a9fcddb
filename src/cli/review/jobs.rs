//! Work on many targets at once, with progress on a terminal.
//!
//! These are threads of their own, since they wait for other programs. Each holds one target at a
//! time, and that bounds the memory.

use std::io::{IsTerminal, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// To the start of the line, which is then erased.
const CLEAR_LINE: &str = "\r\x1b[K";

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The results of `work`, in the order of `targets`.
pub fn map<T: Sync, R: Send>(targets: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    let mut results = Vec::with_capacity(targets.len());
    thread::scope(|scope| {
        for sender in vec![sender; cores().min(targets.len())] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for (index, target) in indexes.map_while(|at| Some((at, targets.get(at)?))) {
                    _ = sender.send((index, work(target)));
                }
            });
        }
        let progress = |done| show(&format!("Compared {done} of {} targets", targets.len()));
        progress(0);
        for result in receiver {
            results.push(result);
            progress(results.len());
        }
        show("");
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The results of `work` for the old side and the new, worked out at the same time.
pub fn both<T: Sync, R: Send>([old, new]: &[T; 2], work: impl Fn(&T) -> R + Sync) -> [R; 2] {
    thread::scope(|scope| {
        let old = scope.spawn(|| work(old));
        let new = work(new);
        [old.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), new]
    })
}

fn show(line: &str) {
    let mut stderr = std::io::stderr();
    if stderr.is_terminal() {
        // The report matters, and this does not.
        _ = write!(stderr, "{CLEAR_LINE}{line}");
    }
}

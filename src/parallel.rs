//! Work spread over the cores, where there is enough of it to pay for starting threads.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Past this, more threads cost more memory and start-up time than they save.
const MAX_THREADS: usize = 16;
/// This many small tasks are done before a thread would have started.
const FEW: usize = 64;

/// `None` on one core, and where the system refuses threads, as a container's limit can. Rayon's
/// global pool would panic there.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    (cores > 1)
        .then(|| ThreadPoolBuilder::new().num_threads(cores.min(MAX_THREADS)).build().ok())?
});

/// Maps tasks of a few microseconds each, keeping their order.
pub fn map<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T>,
    run: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    map_if_more_than(FEW, tasks.into_iter().collect(), &run)
}

/// Maps tasks that are each worth a thread, keeping their order.
pub fn map_heavy<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T>,
    run: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    map_if_more_than(1, tasks.into_iter().collect(), &run)
}

/// Like [`map`], for tasks that give any number of results.
pub fn flat_map<T: Send, I: IntoIterator<Item: Send>>(
    tasks: impl IntoIterator<Item = T>,
    run: impl Fn(T) -> I + Sync,
) -> Vec<I::Item> {
    map(tasks, |task| Vec::from_iter(run(task))).into_iter().flatten().collect()
}

/// Like [`flat_map`], for tasks that can fail. The error is that of the earliest such task.
pub fn try_flat_map<T: Send, I: IntoIterator<Item: Send>, E: Send>(
    tasks: impl IntoIterator<Item = T>,
    run: impl Fn(T) -> Result<I, E> + Sync,
) -> Result<Vec<I::Item>, E> {
    let mut all = Vec::new();
    for results in map(tasks, |task| run(task).map(Vec::from_iter)) {
        all.extend(results?);
    }
    Ok(all)
}

fn map_if_more_than<T: Send, R: Send>(
    few: usize,
    tasks: Vec<T>,
    run: &(dyn Fn(T) -> R + Sync),
) -> Vec<R> {
    // A task that waited for others would meanwhile take on one that may need a lock that it holds.
    let is_inside_task = rayon::current_thread_index().is_some();
    match (tasks.len() > few && !is_inside_task).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| tasks.into_par_iter().with_max_len(few).map(run).collect()),
        None => tasks.into_iter().map(run).collect(),
    }
}

/// A panic ends the program, so what it left half done is of no concern.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_their_tasks() {
        for count in [0, FEW, FEW + 1, 100 * FEW + 7] {
            let run = |task: usize| std::iter::repeat_n(task, task % 3);
            assert_eq!(flat_map(0..count, run), (0..count).flat_map(run).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_error_is_that_of_the_earliest_task() {
        let run = |task: usize| if task % 1000 == 999 { Err(task) } else { Ok([task]) };
        assert_eq!(try_flat_map(0..50_000, run), Err(999));
    }
}

//! Work spread over the cores, where there is enough of it to pay for starting threads.
//!
//! Threads take batches from one queue, and the caller works along with them. Rayon's parallel
//! iterators would put the caller to sleep, and compile their machinery anew for each use.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Past this, more threads cost more memory and start-up time than they save.
const MAX_THREADS: usize = 16;
/// Small tasks go in batches of this many. One batch is done before a thread would have started.
const BATCH: usize = 64;

/// `None` on one core, and where the system refuses threads, as a container's limit can.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let helpers = NonZero::new(cores.min(MAX_THREADS) - 1)?;
    ThreadPoolBuilder::new().num_threads(helpers.get()).build().ok()
});

/// Maps tasks of a few microseconds each, keeping their order.
pub fn map<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    run: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    in_batches(BATCH, &mut tasks.into_iter(), &|task, results| results.push(run(task)))
}

/// Like [`map`], for tasks that give any number of results. Those that give none take no memory.
pub fn flat_map<T: Send, I: IntoIterator<Item: Send>>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    run: impl Fn(T) -> I + Sync,
) -> Vec<I::Item> {
    in_batches(BATCH, &mut tasks.into_iter(), &|task, results| results.extend(run(task)))
}

/// Like [`flat_map`], for tasks that can fail. The error is that of the earliest such task.
pub fn try_flat_map<T: Send, I: IntoIterator<Item: Send>, E: Send>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    run: impl Fn(T) -> Result<I, E> + Sync,
) -> Result<Vec<I::Item>, E> {
    try_gather(tasks, |task, results| run(task).map(|found| results.extend(found)))
}

/// Like [`try_flat_map`], for tasks that push their results themselves.
pub fn try_gather<T: Send, R: Send, E: Send>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    run: impl Fn(T, &mut Vec<R>) -> Result<(), E> + Sync,
) -> Result<Vec<R>, E> {
    // Kept apart, since room for an error in each result would double their size.
    let errors = Mutex::new(BTreeMap::new());
    let results = in_batches(BATCH, &mut tasks.into_iter().enumerate(), &|(position, task), to| {
        if let Err(error) = run(task, to) {
            lock(&errors).insert(position, error);
        }
    });
    lock(&errors).pop_first().map_or(Ok(results), |(_, error)| Err(error))
}

/// Maps tasks that are each worth a thread, keeping their order.
pub fn map_heavy<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    run: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    in_batches(1, &mut tasks.into_iter(), &|task, results| results.push(run(task)))
}

fn in_batches<T: Send, R: Send>(
    size: usize,
    tasks: &mut (dyn Iterator<Item = T> + Send),
    run: &(dyn Fn(T, &mut Vec<R>) + Sync),
) -> Vec<R> {
    let run_all = |batch: &mut Vec<T>| {
        let mut results = Vec::with_capacity(batch.len());
        batch.drain(..).for_each(|task| run(task, &mut results));
        results
    };
    let expected = tasks.size_hint().1.unwrap_or(0);
    let mut first: Vec<T> = tasks.take(size + 1).collect();
    if first.len() <= size {
        return run_all(&mut first);
    }
    let queue = Mutex::new((first.into_iter().chain(tasks).fuse(), 0));
    let results =
        Mutex::new(InOrder { joined: Vec::new(), expected, next: 0, early: BTreeMap::new() });
    on_every_core(&|| {
        let mut batch = Vec::with_capacity(size);
        loop {
            let number = {
                let (tasks, taken) = &mut *lock(&queue);
                batch.extend(tasks.take(size));
                std::mem::replace(taken, *taken + 1)
            };
            if batch.is_empty() {
                return;
            }
            let done = run_all(&mut batch);
            lock(&results).add(number, done);
        }
    });
    std::mem::take(&mut lock(&results).joined)
}

/// Joins the results of batches as they come, so that they are never all in memory twice.
struct InOrder<R> {
    joined: Vec<R>,
    /// How many there will be at one to a task. Room for them is made once there is any.
    expected: usize,
    next: usize,
    early: BTreeMap<usize, Vec<R>>,
}

impl<R> InOrder<R> {
    fn add(&mut self, number: usize, batch: Vec<R>) {
        self.early.insert(number, batch);
        while let Some(batch) = self.early.remove(&self.next) {
            if self.joined.is_empty() && !batch.is_empty() {
                self.joined.reserve_exact(self.expected);
            }
            self.joined.extend(batch);
            self.next += 1;
        }
    }
}

fn on_every_core(work: &(dyn Fn() + Sync)) {
    let Some(helpers) = &*HELPERS else { return work() };
    helpers.in_place_scope(|scope| {
        (0..helpers.current_num_threads()).for_each(|_| scope.spawn(|_| work()));
        work();
    });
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
        for count in [0, BATCH, BATCH + 1, 100 * BATCH + 7] {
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

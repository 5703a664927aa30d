//! Shares work among all of the machine's cores.

use std::sync::atomic::{AtomicUsize, Ordering};

/// The results of `work` for each number below `count`. `tell` hears the part that is done.
pub fn in_parallel<T: Send>(
    count: usize,
    work: impl Fn(usize) -> T + Sync,
    tell: impl Fn(f32),
) -> Vec<T> {
    let (next, batch) = (AtomicUsize::new(0), (count / 256).clamp(1, 512));
    let take = |tell: &dyn Fn(f32)| {
        let firsts = std::iter::repeat_with(|| next.fetch_add(batch, Ordering::Relaxed));
        Vec::from_iter(firsts.take_while(|&it| it < count).map(|first| {
            tell(first as f32 / count as f32);
            (first, Vec::from_iter((first..count.min(first + batch)).map(&work)))
        }))
    };
    let mut batches = std::thread::scope(|scope| {
        let others = 1..std::thread::available_parallelism().map_or(1, usize::from).min(count);
        let start = |_| std::thread::Builder::new().spawn_scoped(scope, || take(&|_| {})).ok();
        let (helpers, mut all) = (Vec::from_iter(others.filter_map(start)), take(&tell));
        for helper in helpers {
            all.extend(helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
        }
        all
    });
    batches.sort_unstable_by_key(|it| it.0);
    batches.into_iter().flat_map(|it| it.1).collect()
}

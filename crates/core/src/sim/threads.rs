//! Where work is done: on a pool of threads, or on the calling thread alone. Results never depend on it.

use std::sync::{Arc, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::error::{Error, Result};

/// The default is the calling thread, which needs nothing from an operating system.
#[derive(Clone, Default)]
pub struct Threads(Option<Arc<ThreadPool>>);

impl Threads {
    /// Without a `count`, there is a thread for each core.
    pub fn start(count: Option<usize>) -> Result<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(count.unwrap_or(0));
        let pool = builder.thread_name(|_| "oddsmith-worker".into()).build().map_err(std::io::Error::other);
        Ok(Self(Some(Arc::new(pool.map_err(Error::io("start the threads (try fewer ⟦threads⟧)"))?))))
    }

    pub fn count(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    pub(super) fn pool(&self) -> Option<&ThreadPool> {
        self.0.as_deref()
    }

    /// The result of `work` on each item, in the order of the items.
    pub fn map<T: Send, U: Send>(&self, items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
        const HELD: &str = "a slot is used by one thread, once";
        let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
        self.for_each(slots.len(), &|index| {
            let (item, result) = &mut *slots[index].lock().expect(HELD);
            *result = item.take().map(&work);
        });
        slots.into_iter().map(|slot| slot.into_inner().expect(HELD).1.expect(HELD)).collect()
    }

    /// This is not generic, so rayon's large iterators are compiled only once.
    fn for_each(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        match self.pool() {
            Some(pool) => pool.install(|| (0..count).into_par_iter().for_each(work)),
            None => (0..count).for_each(work),
        }
    }
}

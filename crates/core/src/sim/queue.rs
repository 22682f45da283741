//! Hands out blocks to threads, in jobs whose size is adjusted to take a set time. Results never depend on the sizes.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard, mpsc::SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::{Batch, Method, StopFlag, WorkRequest, batch::Played};
use crate::error::Result;

/// How long a job should take: long enough that adding up the tallies costs next to nothing, and short enough that the
/// progress bar moves smoothly.
const JOB_TIME: Duration = Duration::from_millis(40);

/// The most blocks in a job when `games.csv` is written, so that few of its lines wait in memory.
const MAX_WRITTEN_BLOCKS: u64 = 64;

/// How the size of the next job is chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum JobSize {
    /// From how long the last job took.
    Timed,
    /// A fixed number of blocks, which needs no clock. With blocks of the usual size, that is some tens of thousands of
    /// games.
    Fixed,
}

const FIXED_BLOCKS: u64 = 32;

/// Some blocks of one request. `request` is an index into the queue's requests.
pub struct Job {
    pub request: usize,
    pub blocks: Range<u64>,
}

pub struct Done {
    pub job: Job,
    pub played: Result<Played>,
    pub engine: Option<&'static str>,
}

pub struct Queue {
    requests: Vec<WorkRequest>,
    waiting: Mutex<VecDeque<Job>>,
    threads: u64,
    /// Raised when the runner no longer waits for the jobs.
    abandoned: StopFlag,
}

/// A guard that tells the threads to give up their jobs when it is dropped, whatever made the runner stop waiting.
pub struct AbandonOnDrop(pub Arc<Queue>);

impl Drop for AbandonOnDrop {
    fn drop(&mut self) {
        self.0.abandoned.raise();
    }
}

impl Queue {
    pub fn new(
        requests: Vec<WorkRequest>,
        waiting: VecDeque<Job>,
        threads: usize,
        abandoned: StopFlag,
    ) -> Self {
        Self { requests, waiting: Mutex::new(waiting), threads: threads as u64, abandoned }
    }

    /// Plays jobs until there are none, or the runner has stopped waiting for them. If a game panics, the panic
    /// is sent in place of its job.
    pub fn work(&self, method: Method, done: &SyncSender<thread::Result<Done>>) {
        let play = || self.play_jobs(method, JobSize::Timed, &mut |job| done.send(Ok(job)).is_ok());
        if let Err(panic) = catch_unwind(AssertUnwindSafe(play)) {
            _ = done.send(Err(panic));
        }
    }

    /// Hands each finished job to `deliver`, which says whether to go on.
    pub fn play_jobs(&self, method: Method, sizing: JobSize, deliver: &mut dyn FnMut(Done) -> bool) {
        let mut next = self.take(None, 1);
        while let Some(first) = &next {
            let index = first.request;
            let request = &self.requests[index];
            let most = if request.logging.writes_rows { MAX_WRITTEN_BLOCKS } else { u64::MAX };
            let mut worker = request.rules.batch_worker(method, self.abandoned.clone());
            while let Some(job) = next.take_if(|job| job.request == index) {
                let started = (sizing == JobSize::Timed).then(Instant::now);
                let blocks = job.blocks.clone().map(|number| request.plan.block(number));
                let mut batch = Batch::with_logging(blocks.collect(), &request.logging);
                let played = worker(&mut batch);
                if played.is_err() {
                    self.waiting().retain(|waiting| waiting.request != index);
                }
                let size = started.map_or(FIXED_BLOCKS, |started| {
                    let growth = JOB_TIME.div_duration_f64(started.elapsed()).min(8.0);
                    ((job.blocks.end - job.blocks.start) as f64 * growth).ceil() as u64
                });
                if !deliver(Done { job, engine: batch.engine, played: played.map(|()| batch.finish()) }) {
                    return;
                }
                next = self.take(Some(index), size.min(most));
            }
        }
    }

    /// Takes the next job, of up to `size` blocks, extended to the end of a set. `size` comes from timing the request
    /// `known`. Another request may be much slower, so its first job starts from no more games than one full block has.
    fn take(&self, known: Option<usize>, size: u64) -> Option<Job> {
        let mut waiting = self.waiting();
        let is_last = waiting.len() == 1;
        let front = waiting.front_mut()?;
        let left = front.blocks.end - front.blocks.start;
        // Jobs shrink toward the end, so that the threads finish together.
        let most = if is_last { left.div_ceil(self.threads) } else { left };
        let plan = &self.requests[front.request].plan;
        let most = if known == Some(front.request) { most } else { most.min(plan.blocks_in_a_full_block()) };
        let end_of_set = plan.end_of_set(front.blocks.start + size.clamp(1, most) - 1);
        let size = left.min(end_of_set - front.blocks.start);
        let job = Job { request: front.request, blocks: front.blocks.start..front.blocks.start + size };
        front.blocks.start += size;
        if size == left {
            waiting.pop_front();
        }
        Some(job)
    }

    fn waiting(&self) -> MutexGuard<'_, VecDeque<Job>> {
        self.waiting.lock().expect("nothing panics while the queue is held")
    }
}

/// Puts the finished jobs of one request back in block order, by holding each job until all earlier jobs have arrived.
pub struct InOrder {
    next_block: u64,
    early: BTreeMap<u64, Done>,
}

impl InOrder {
    pub fn from(first_block: u64) -> Self {
        Self { next_block: first_block, early: BTreeMap::new() }
    }

    /// Accepts a finished job, and returns the jobs that no longer wait for an earlier one, in order.
    pub fn admit(&mut self, done: Done) -> Vec<Done> {
        self.early.insert(done.job.blocks.start, done);
        let next =
            || self.early.remove(&self.next_block).inspect(|done| self.next_block = done.job.blocks.end);
        std::iter::from_fn(next).collect()
    }
}

//! Plays blocks on every core. The calling thread adds up the tallies and saves them, and can stop at any moment,
//! however long a block takes. If there are no worker threads, the calling thread also plays the blocks, a few at a
//! time.

use std::{
    collections::{BTreeSet, VecDeque},
    ops::Range,
    panic::resume_unwind,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    thread,
    time::Duration,
};

use super::{
    Logging, Method, Plan, Rules, SavedTally, Shard, StopFlag, Store, TallyId, Threads,
    batch::Played,
    queue::{AbandonOnDrop, Done, InOrder, Job, JobSize, Queue},
};
use crate::error::{ErrorKind, Result};

const POLL_EVERY: Duration = Duration::from_millis(50);

/// Some blocks of one scenario, to be played.
#[derive(Clone)]
pub struct WorkRequest {
    pub id: TallyId,
    pub rules: Arc<dyn Rules>,
    /// `games.csv` can be written only if the run has a single scenario.
    pub logging: Arc<Logging>,
    pub plan: Plan,
    pub blocks: Range<u64>,
    /// Whether the run goes on if these rules prove impossible to play.
    pub is_optional: bool,
    /// If only a [sketch](super::Tally::sketch) of the games is kept: the indices of its metrics.
    pub sketched: Option<Arc<[usize]>>,
}

/// Follows a question while it is being answered, and can cancel it. Every method is called on the thread that asked.
pub trait Monitor {
    /// Something that may make the answer other than the user expects.
    fn warn(&self, _warning: &str) {}

    /// Information about a file that was read, such as how many words it has. Unlike a warning, it does not suggest a
    /// problem.
    fn note(&self, _note: &str) {}

    /// Everything has been checked. From now on, cancelling gives a partial answer.
    fn begins_to_play(&self) {}

    /// The run will play this many games, unless it stops early. This is not called for a run that decides its own length.
    fn expect(&self, _games: u64) {}

    /// This many more games have been played.
    fn played(&self, _games: u64) {}

    /// Some of the games were played on this engine.
    fn played_on(&self, _engine: &'static str) {}

    /// This many more games were found in the run folder, and need not be played.
    fn restored(&self, _games: u64) {}

    /// The flag that cancels the question. All slow work checks it, on any thread.
    fn stop_flag(&self) -> StopFlag {
        StopFlag::default()
    }

    /// Whether to cancel. It is called many times a second while games are played, and by default checks
    /// [`Self::stop_flag`].
    fn wants_to_stop(&self) -> bool {
        self.stop_flag().is_raised()
    }
}

/// Whether a runner plays games, or only reads saved ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Play every requested block that the store does not hold.
    Play(Method),
    /// Play nothing, and return what the store holds. If blocks are missing, the run counts as cut short.
    ReadPartial,
    /// Like `ReadPartial`, but for a finished run, so missing blocks do not count as an interruption. An earlier
    /// release may have needed fewer games than the study now asks for.
    ReadComplete,
}

pub struct Runner<'a> {
    threads: &'a Threads,
    mode: Mode,
    pub shard: Option<Shard>,
    store: Option<&'a mut dyn Store>,
    pub monitor: &'a dyn Monitor,
    cut_short: bool,
    /// How many bytes of `games.csv` have been written so far, not counting the header.
    row_bytes: u64,
}

impl<'a> Runner<'a> {
    pub fn new(
        threads: &'a Threads,
        mode: Mode,
        store: Option<&'a mut dyn Store>,
        monitor: &'a dyn Monitor,
    ) -> Self {
        Self { threads, mode, shard: None, store, monitor, cut_short: false, row_bytes: 0 }
    }

    /// Applies `work` to each item, on every core. After the run has stopped it uses only the calling thread, because
    /// the worker threads may still be busy with abandoned blocks.
    pub fn map<T: Send, U: Send>(&self, items: Vec<T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
        if self.has_stopped() { items.into_iter().map(work).collect() } else { self.threads.map(items, work) }
    }

    /// Whether any requested block is missing from the tallies that [`Self::play`] has returned.
    pub fn was_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Whether further requests would come back empty.
    pub fn has_stopped(&self) -> bool {
        self.cut_short && self.plays()
    }

    /// Whether a study should stop now, and leave out its remaining scenarios. If so, the run is marked as cut short.
    pub fn stops_here(&mut self) -> bool {
        self.cut_short |= self.plays() && self.monitor.wants_to_stop();
        self.has_stopped()
    }

    /// Returns a tally for each request. Blocks that the store holds are loaded, and the rest are played.
    pub fn play(&mut self, requests: &[WorkRequest]) -> Result<Vec<SavedTally>> {
        // Check for a cancel even with nothing to play, or a study that skips one scenario after another could not be
        // stopped.
        if requests.is_empty() && self.stops_here() {
            return Ok(Vec::new());
        }
        let mut parts = requests.iter().map(|request| self.restore(request)).collect::<Result<Vec<_>>>()?;
        let waiting = self.unplayed(requests, &parts);
        if let Mode::Play(method) = self.mode
            && !waiting.is_empty()
            && self.let_bots_learn(waiting.iter().map(|job| &*requests[job.request].rules))?
        {
            // Lines are written in order, so what is saved must have no gap.
            let in_order = requests[0].logging.writes_rows.then(|| InOrder::from(waiting[0].blocks.start));
            let mut inbox = Inbox { requests, parts: &mut parts, in_order, changed: BTreeSet::new() };
            match self.threads.pool() {
                Some(pool) => {
                    let count = self.threads.count();
                    let queue = Arc::new(Queue::new(requests.to_vec(), waiting, count, StopFlag::default()));
                    let _abandon = AbandonOnDrop(Arc::clone(&queue));
                    let (sender, receiver) = sync_channel(4 * count);
                    pool.spawn_broadcast(move |_| queue.work(method, &sender));
                    self.collect(&receiver, &mut inbox)?;
                }
                None => {
                    let queue = Queue::new(requests.to_vec(), waiting, 1, self.monitor.stop_flag());
                    self.play_here(&queue, method, &mut inbox)?;
                }
            }
            self.save(&mut inbox)?;
        }
        self.cut_short |= self.mode != Mode::ReadComplete && !self.unplayed(requests, &parts).is_empty();
        Ok(parts)
    }

    /// Returns false if the run is cancelled meanwhile.
    fn let_bots_learn<'r>(&self, rules: impl Iterator<Item = &'r dyn Rules>) -> Result<bool> {
        for rules in rules.filter(|rules| rules.games_to_learn() > 0) {
            match rules.learn(self.threads, &self.monitor.stop_flag()) {
                Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
                _ if self.monitor.wants_to_stop() => return Ok(false),
                _ => {}
            }
        }
        Ok(true)
    }

    fn restore(&mut self, request: &WorkRequest) -> Result<SavedTally> {
        let metrics = request.logging.names();
        let saved = self.store.as_mut().map(|store| store.load(request.id)).transpose()?.flatten();
        // If the saved tally lacks a metric, its games are played again, unless this runner only reads.
        let is_usable =
            |saved: &SavedTally| !self.plays() || metrics.iter().all(|name| saved.metrics.contains(name));
        let Some(mut part) = saved.filter(is_usable) else {
            let (blocks, tally) = Default::default();
            return Ok(SavedTally { id: request.id, blocks, metrics, tally, refusal: None, row_bytes: None });
        };
        part.align_metrics(&metrics);
        if let Some(bytes) = part.row_bytes {
            self.row_bytes += bytes;
            self.write_rows(&[])?;
        }
        self.monitor.restored(part.tally.games());
        Ok(part)
    }

    fn plays(&self) -> bool {
        matches!(self.mode, Mode::Play(_))
    }

    fn unplayed(&self, requests: &[WorkRequest], parts: &[SavedTally]) -> VecDeque<Job> {
        let mut jobs = VecDeque::new();
        for (index, (request, part)) in requests.iter().zip(parts).enumerate() {
            let ours =
                self.shard.map_or(request.blocks.clone(), |shard| shard.part_of(request.blocks.clone()));
            if part.refusal.is_none() {
                jobs.extend(
                    part.blocks.missing(ours).into_iter().map(|blocks| Job { request: index, blocks }),
                );
            }
        }
        jobs
    }

    fn collect(&mut self, receiver: &Receiver<thread::Result<Done>>, inbox: &mut Inbox) -> Result<()> {
        while !self.monitor.wants_to_stop() {
            match receiver.recv_timeout(POLL_EVERY) {
                Ok(Err(panic)) => resume_unwind(panic),
                Ok(Ok(done)) => self.receive(done, inbox)?,
                Err(RecvTimeoutError::Timeout) => self.save_if_due(inbox)?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }

    fn play_here(&mut self, queue: &Queue, method: Method, inbox: &mut Inbox) -> Result<()> {
        let mut received = Ok(());
        if !self.monitor.wants_to_stop() {
            queue.play_jobs(method, JobSize::Fixed, &mut |done| {
                // A job that was broken off counts as not played.
                if !done.played.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled) {
                    received = self.receive(done, inbox);
                }
                received.is_ok() && !self.monitor.wants_to_stop()
            });
        }
        received
    }

    fn receive(&mut self, done: Done, inbox: &mut Inbox) -> Result<()> {
        let ready = match &mut inbox.in_order {
            Some(order) => order.admit(done),
            None => vec![done],
        };
        for done in ready {
            let index = done.job.request;
            inbox.changed.insert(index);
            self.add_result(done, &inbox.requests[index], &mut inbox.parts[index])?;
        }
        self.save_if_due(inbox)
    }

    fn add_result(
        &mut self,
        Done { job, played, engine }: Done,
        request: &WorkRequest,
        part: &mut SavedTally,
    ) -> Result<()> {
        engine.into_iter().for_each(|engine| self.monitor.played_on(engine));
        match played {
            Ok(_) if part.refusal.is_some() => {}
            Ok(Played { tally, rows }) => {
                if request.logging.writes_rows {
                    self.write_rows(&rows)?;
                    *part.row_bytes.get_or_insert(0) += rows.len() as u64;
                }
                part.blocks.insert(job.blocks);
                self.monitor.played(tally.games());
                match &request.sketched {
                    Some(metrics) => part.tally.add(&tally.sketch(metrics)),
                    None => part.tally.absorb(tally),
                }
            }
            Err(why) if why.is_impossible() && request.is_optional => part.refuse(why.to_string()),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn write_rows(&mut self, rows: &[u8]) -> Result<()> {
        self.store.iter_mut().try_for_each(|store| store.write_rows(self.row_bytes, rows))?;
        self.row_bytes += rows.len() as u64;
        Ok(())
    }

    fn save_if_due(&mut self, inbox: &mut Inbox) -> Result<()> {
        if self.store.as_ref().is_some_and(|store| store.is_due()) { self.save(inbox) } else { Ok(()) }
    }

    fn save(&mut self, Inbox { parts, changed, .. }: &mut Inbox) -> Result<()> {
        let changed = Vec::from_iter(std::mem::take(changed).into_iter().map(|index| &parts[index]));
        self.store.iter_mut().filter(|_| !changed.is_empty()).try_for_each(|store| store.save(&changed))
    }
}

/// Where the finished jobs of some requests go.
struct Inbox<'a> {
    requests: &'a [WorkRequest],
    /// One tally for each request.
    parts: &'a mut [SavedTally],
    in_order: Option<InOrder>,
    /// The indices of the tallies that have changed since the last save.
    changed: BTreeSet<usize>,
}

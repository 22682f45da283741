//! Plays blocks on every core. The calling thread adds the tallies, saves them, and may walk away
//! at any moment, however long a block takes.

use std::{
    collections::{BTreeSet, VecDeque},
    ops::Range,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{
    Method, Part, PartId, Plan, Rules, Shard, Store, Tally,
    blocks::Blocks,
    queue::{Done, Job, Queue},
};
use crate::error::{Error, Result, refuse};

const SAVE_EVERY: Duration = Duration::from_secs(2);
const LISTEN_EVERY: Duration = Duration::from_millis(50);

/// Some blocks of one scenario, to be played.
#[derive(Clone)]
pub struct Order {
    pub id: PartId,
    pub rules: Arc<dyn Rules>,
    pub plan: Plan,
    pub blocks: Range<u64>,
    /// Whether the run goes on if these rules prove impossible to play.
    pub is_optional: bool,
}

/// Whoever waits for a run.
pub trait Progress {
    /// The run will play this many games, if it does not stop early.
    fn expect(&self, _games: u64) {}

    fn played(&self, _games: u64) {}

    /// Some of the games were played on this engine.
    fn played_on(&self, _engine: &'static str) {}

    /// These games were found in the store.
    fn restored(&self, _games: u64) {}

    fn wants_to_stop(&self) -> bool {
        false
    }
}

impl Progress for () {}

pub struct Runner<'a> {
    /// A runner without threads only reads its store.
    pool: Option<ThreadPool>,
    method: Method,
    pub shard: Option<Shard>,
    store: Option<&'a mut dyn Store>,
    pub progress: &'a dyn Progress,
    /// Whether the store holds a finished run. An earlier release may have been content with fewer games than
    /// a study now orders, and the lack of those is then no interruption.
    pub store_is_complete: bool,
    cut_short: bool,
}

impl<'a> Runner<'a> {
    /// Without a number of `threads`, there is one for each core.
    pub fn new(threads: Option<usize>, method: Method) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).panic_handler(drop).build();
        let pool = pool
            .map_err(std::io::Error::other)
            .map_err(Error::io("start the threads (try fewer --threads)"))?;
        Ok(Self { pool: Some(pool), method, ..Self::replaying() })
    }

    /// A runner that plays nothing, and so gives what its store holds.
    pub fn replaying() -> Self {
        Self {
            pool: None,
            method: Method::default(),
            shard: None,
            store: None,
            progress: &(),
            store_is_complete: false,
            cut_short: false,
        }
    }

    pub fn with_store<'b>(self, store: &'b mut dyn Store) -> Runner<'b>
    where
        'a: 'b,
    {
        let Self { pool, method, shard, progress, store_is_complete, cut_short, .. } = self;
        Runner { pool, method, shard, store: Some(store), progress, store_is_complete, cut_short }
    }

    /// Whether any block that was ordered is missing from the parts returned.
    pub fn was_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Whether further orders would come back empty.
    pub fn has_stopped(&self) -> bool {
        self.cut_short && self.pool.is_some()
    }

    /// Returns a part for each order, playing what the store does not hold.
    pub fn play(&mut self, orders: &[Order]) -> Result<Vec<Part>> {
        let mut parts = orders.iter().map(|order| self.restore(order)).collect::<Result<Vec<_>>>()?;
        let waiting = self.unplayed(orders, &parts);
        if let Some(pool) = self.pool.as_ref().filter(|_| !waiting.is_empty()) {
            let threads = pool.current_num_threads();
            let queue = Arc::new(Queue::new(orders.to_vec(), waiting, threads));
            let (sender, receiver) = sync_channel(4 * threads);
            let method = self.method;
            pool.spawn_broadcast(move |_| queue.work(method, &sender));
            self.collect(&receiver, orders, &mut parts)?;
        }
        self.cut_short |= !self.store_is_complete && !self.unplayed(orders, &parts).is_empty();
        assert!(!self.has_stopped() || self.progress.wants_to_stop(), "a game panicked");
        Ok(parts)
    }

    fn restore(&mut self, order: &Order) -> Result<Part> {
        let metrics: Vec<String> = order.rules.metrics().into_iter().map(|metric| metric.name).collect();
        let saved = self.store.as_mut().map(|store| store.load(order.id)).transpose()?.flatten();
        let Some(part) = saved else {
            return Ok(Part {
                id: order.id,
                blocks: Blocks::default(),
                metrics,
                tally: Tally::default(),
                refusal: None,
            });
        };
        if part.metrics != metrics {
            refuse!("the saved tallies measure other things than this game does; start again with --force");
        }
        self.progress.restored(part.tally.games());
        Ok(part)
    }

    fn unplayed(&self, orders: &[Order], parts: &[Part]) -> VecDeque<Job> {
        let mut jobs = VecDeque::new();
        for (index, (order, part)) in orders.iter().zip(parts).enumerate() {
            let ours = self.shard.map_or(order.blocks.clone(), |shard| shard.part_of(order.blocks.clone()));
            if part.refusal.is_none() {
                jobs.extend(part.blocks.missing(ours).into_iter().map(|blocks| Job { order: index, blocks }));
            }
        }
        jobs
    }

    fn collect(&mut self, receiver: &Receiver<Done>, orders: &[Order], parts: &mut [Part]) -> Result<()> {
        let mut changed = BTreeSet::new();
        let mut saved = Instant::now();
        while !self.progress.wants_to_stop() {
            match receiver.recv_timeout(LISTEN_EVERY) {
                Ok(Done { job, tally, engine }) => {
                    engine.into_iter().for_each(|engine| self.progress.played_on(engine));
                    let part = &mut parts[job.order];
                    changed.insert(job.order);
                    match tally {
                        Ok(_) if part.refusal.is_some() => {}
                        Ok(tally) => {
                            part.blocks.insert(job.blocks);
                            part.tally.add(&tally);
                            self.progress.played(tally.games());
                        }
                        Err(Error::Impossible(why)) if orders[job.order].is_optional => part.refuse(why),
                        Err(error) => return Err(error),
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if saved.elapsed() >= SAVE_EVERY {
                self.save(parts, std::mem::take(&mut changed))?;
                saved = Instant::now();
            }
        }
        self.save(parts, changed)
    }

    fn save(&mut self, parts: &[Part], changed: BTreeSet<usize>) -> Result<()> {
        match &mut self.store {
            Some(store) if !changed.is_empty() => {
                store.save(&changed.iter().map(|&index| &parts[index]).collect::<Vec<_>>())
            }
            _ => Ok(()),
        }
    }
}

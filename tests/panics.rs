//! A game of one's own that panics.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
};

use oddsmith::{Game, Key, Method, Metric, Preset, Result, Rules, Settings, Study, Worker};

const BLOCKS: u64 = 20_000_000;

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
static BLOCKS_PLAYED: AtomicU64 = AtomicU64::new(0);

/// Its first block panics, and all others are played.
struct Faulty;

impl Game for Faulty {
    fn name(&self) -> &'static str {
        "faulty"
    }

    fn keys(&self) -> &'static [Key] {
        &[]
    }

    fn presets(&self) -> &'static [Preset] {
        const { &[Preset::new("classic", "")] }
    }

    fn rules(&self, _: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(Self))
    }
}

impl Rules for Faulty {
    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::count("value", "Always 1")]
    }

    fn worker(&self, _: Method) -> Worker<'_> {
        Box::new(|block, recorder| {
            assert!(HAS_PANICKED.swap(true, SeqCst), "a fault in the game");
            BLOCKS_PLAYED.fetch_add(1, SeqCst);
            block.games().for_each(|_| recorder.record(0, 1));
            Ok(())
        })
    }
}

#[test]
fn a_panic_reaches_the_caller_before_the_other_threads_finish_the_run() {
    let study = Study::new(&Faulty).games(BLOCKS * 1024).threads(2);
    let Err(panic) = catch_unwind(AssertUnwindSafe(|| study.simulate())) else { panic!("it was hidden") };
    assert_eq!(panic.downcast_ref::<&str>(), Some(&"a fault in the game"));
    assert!(BLOCKS_PLAYED.load(SeqCst) < BLOCKS / 2);
}

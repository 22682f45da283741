//! What every game shares: the [`Game`] trait, settings, random streams, the runner and tallies.

mod batch;
mod bits;
mod blocks;
mod condition;
mod game;
mod game_log;
mod metric;
mod outcome;
mod plan;
mod queue;
mod runner;
mod scanner;
pub mod settings;
mod simd;
mod stat;
mod stop_flag;
mod store;
mod stream;
mod tally;

pub use batch::{Batch, BatchWorker};
pub use bits::Bits;
pub use blocks::Shard;
pub use condition::Condition;
pub use game::{Engine, Game, Method, Rules, Worker};
pub use game_log::Logging;
pub use metric::{Contender, Kind, Metric, Multiple, Observed, OptionalMetrics, PrizeFigure, Topic};
pub use outcome::{Distribution, Outcome, Summary, measure};
pub use plan::{Block, MAX_GAMES, Plan, REPLICATES, SetId};
pub use runner::{Mode, Monitor, Runner, WorkRequest};
pub use scanner::Scanner;
pub use simd::SimdLevel;
pub use stat::{Measure, Relation, Stat};
pub use stop_flag::{StopFlag, Stopped};
pub use store::{SavedTally, Store, TallyId};
pub use stream::{Dice, Purpose};
pub use tally::{Recorder, Tally};

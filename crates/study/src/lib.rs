//! Questions about a game: simulate, sweep, tune and compare. Nothing here knows any particular game.

mod axis;
mod checked_grid;
mod compare;
mod decimal;
mod effects;
mod grid;
mod precision;
pub mod review;
mod scenario_run;
mod scenario_table;
mod setup;
pub mod simulate;
pub mod sweep;
mod tune;
mod variant;

pub use axis::Axis;
pub use checked_grid::CheckedGrid;
pub use compare::{Aspect, Case, Change, Comparison, PreparedComparison, Side};
pub use effects::{Effect, Effects, Level};
pub use grid::{Grid, GridLimit, Point, Setting};
pub use precision::Precision;
pub use scenario_run::ScenarioRun;
pub use setup::Setup;
pub use sweep::{Scenario, Sink, Sweep};
pub use tune::{Aim, Candidate, ExactSearch, Goals, Search, SearchLog, Target, Tuning, Verdict};
pub use variant::Variant;

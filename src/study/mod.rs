//! Questions about a game: simulate, sweep, tune and compare. Nothing here knows any particular game.

mod checked_grid;
mod compare;
mod grid;
mod precision;
mod scenario_run;
mod setup;
pub mod simulate;
pub mod sweep;
mod tune;
mod variant;

pub use checked_grid::CheckedGrid;
pub use compare::{Aspect, Case, Change, Comparison, PreparedComparison, Side};
pub use grid::{Axis, Grid, Point};
pub use precision::{Precision, Stop};
pub use scenario_run::ScenarioRun;
pub use setup::Setup;
pub use simulate::Figures;
pub use sweep::{Scenario, Sink, Sweep};
pub use tune::{Candidate, Search, Target, Tuning, Verdict};
pub use variant::Variant;

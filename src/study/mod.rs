//! Questions about a game: simulate, sweep, tune and compare. Nothing here knows any particular game.

mod builder;
mod compare;
#[cfg(test)]
mod coverage;
mod fairness;
mod grid;
mod precision;
mod question;
mod simulate;
mod survey;
mod sweep;
mod trial;
mod tune;
mod variant;

pub use builder::Study;
pub use compare::{Aspect, Change, Comparison};
pub use fairness::{CardShare, Fairness};
pub use grid::{Axis, Grid, Point};
pub use precision::{Precision, Stop};
pub use question::{Answer, Question};
pub use simulate::Figures;
pub use sweep::{Scenario, Sink, Sweep};
pub use tune::{Candidate, Target, Tuning, Verdict};
pub use variant::Variant;

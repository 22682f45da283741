//! Monte Carlo simulation for bingo and shedding card games.
//!
//! A [`Study`] holds a game and its settings, and asks it questions. Settings, ranges, statistics and
//! targets are written as on the command line, and a seed gives the same figures on any machine.
//!
//! ```
//! use oddsmith::{Bingo, Study};
//!
//! let bingo = Bingo::new();
//! let outcome = Study::new(&bingo).set("players", 30)?.games(200_000).seed(1).simulate()?;
//! let by_round_40 = outcome.estimate("P(rounds<=40)")?.expect("every game has a round");
//! assert!((by_round_40.value - 0.898).abs() < 0.005);
//!
//! let tuning = Study::new(&bingo).tune(&["players=1..100"], &["P(rounds<=40)>=0.9"])?;
//! assert_eq!(tuning.best().and_then(|best| best.value("players")), Some("31"));
//! # Ok::<(), oddsmith::Error>(())
//! ```
//!
//! A study can also be followed, cancelled, saved and resumed, and asked for bingo's exact odds and cards. The
//! module [`shed`] lets a program take a seat at the table. The module [`api`] is for front ends: it takes any question
//! as plain data, and gives the sentences, JSON and files of the command line.
//!
//! # A game of your own
//!
//! Implement [`Game`] and [`Rules`], and it can be simulated, swept, tuned and compared like the others.
//!
//! ```
//! use oddsmith::{Game, Key, Method, Metric, Preset, Result, Rules, Settings, Study, Worker};
//!
//! /// Roll a die until it shows its top face.
//! struct Waiting;
//! struct Die(u32);
//!
//! impl Game for Waiting {
//!     fn name(&self) -> &'static str {
//!         "waiting"
//!     }
//!     fn keys(&self) -> &'static [Key] {
//!         const { &[Key::integer("faces", "Faces of the die")] }
//!     }
//!     fn presets(&self) -> &'static [Preset] {
//!         const { &[Preset::new("classic", "faces = 6")] }
//!     }
//!     fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
//!         Ok(Box::new(Die(settings.integer("faces", 2..=100)?)))
//!     }
//! }
//!
//! impl Rules for Die {
//!     fn metrics(&self) -> Vec<Metric> {
//!         vec![Metric::count("rolls", "Rolls until the top face")]
//!     }
//!     fn worker(&self, _: Method) -> Worker<'_> {
//!         Box::new(|block, recorder| {
//!             for mut dice in block.games() {
//!                 let misses = (0..).take_while(|_| dice.below(self.0) != 0).count();
//!                 recorder.record(0, misses as u32 + 1);
//!             }
//!             Ok(())
//!         })
//!     }
//! }
//!
//! let comparison = Study::new(&Waiting).games(100_000).compare(&["faces=8"])?;
//! let rolls = &comparison.changes()[0];
//! assert!(rolls.is_significant && (rolls.difference() - 2.0).abs() < 0.1);
//! # Ok::<(), oddsmith::Error>(())
//! ```

pub mod api;
/// The command line, for the binary alone: no part of the library's interface.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod cli;
mod library;
pub mod shed;

pub use library::{BingoCard, Odds, Study};
pub use oddsmith_bingo::Bingo;
pub use oddsmith_core::{
    error::{Error, ErrorKind, Result},
    sim::{
        Block, Dice, Engine, Game, Method, Metric, Outcome, Recorder, Rules, Worker,
        settings::{Key, Preset, Settings},
    },
    stats::{Bin, Estimate, Interval},
};
pub use oddsmith_hall::Hall;
pub use oddsmith_shed::Shed;
pub use oddsmith_study::{Candidate, Change, Comparison, Scenario, Tuning};

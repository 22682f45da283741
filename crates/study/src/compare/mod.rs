//! What a change of rules does, and whether the difference is real.

mod change;
mod pair;
mod prepared;

pub use change::{Aspect, Change};
pub use prepared::PreparedComparison;

use oddsmith_core::sim::{Figures, Stop};

use crate::{Grid, Point, Scenario};

/// A baseline and its variants, compared.
pub struct Comparison {
    /// The keys across which the comparison is repeated. Without `--vary`, the grid has no keys.
    #[doc(hidden)]
    pub grid: Grid,
    /// One case for each playable point of the grid. There is at least one.
    #[doc(hidden)]
    pub cases: Vec<Case>,
    #[doc(hidden)]
    pub skipped: Vec<Scenario>,
    pub changes: Vec<Change>,
}

/// The baseline and the variants at one point of the grid.
pub struct Case {
    pub point: Point,
    /// The baseline first.
    pub sides: Vec<Side>,
    pub stop: Option<Stop>,
}

pub struct Side {
    pub name: String,
    /// The settings that this side changes, as `KEY=VALUE …`.
    pub settings: String,
    /// Its number among all the scenarios, from 0.
    pub scenario: usize,
    /// Whether it is a variant whose settings all have the baseline's values.
    pub repeats_baseline: bool,
    pub figures: Figures,
}

impl Comparison {
    /// Every figure that was compared, variant by variant.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}

#[doc(hidden)]
impl Comparison {
    pub fn is_varied(&self) -> bool {
        !self.grid.axes.is_empty()
    }

    /// Every side of every case.
    pub fn sides(&self) -> impl Iterator<Item = (&Point, &Side)> {
        self.cases.iter().flat_map(|case| case.sides.iter().map(|side| (&case.point, side)))
    }

    /// The variant that a change belongs to.
    pub fn side_of(&self, change: &Change) -> &Side {
        &self.cases[change.case].sides[change.variant + 1]
    }
}

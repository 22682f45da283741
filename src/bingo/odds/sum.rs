//! The sum over every way in which the calls can fall into the ranges of balls.

use rayon::prelude::*;

use crate::stats::choose;

/// Steps of arithmetic that count as reasonable time: some ten seconds.
const MAX_WORK: f64 = 1.2e10;
/// What the logarithm and the exponential at the end of each way cost, in such steps.
const LEAF_WORK: f64 = 150.0;

/// A chance and its complement, each to full relative accuracy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chance {
    pub won: f64,
    pub not: f64,
}

impl Chance {
    /// The chance that at least one of some independent cards has won.
    fn among(self, cards: usize) -> Self {
        if self.won == 0.0 {
            return Self { won: 0.0, not: 1.0 };
        }
        let ln_not = cards as f64 * if self.won < 0.5 { (-self.won).ln_1p() } else { self.not.ln() };
        if ln_not > -0.5 {
            Self { won: -ln_not.exp_m1(), not: 1.0 + ln_not.exp_m1() }
        } else {
            Self { won: 1.0 - ln_not.exp(), not: ln_not.exp() }
        }
    }

    fn add(&mut self, other: Self, weight: f64) {
        self.won += weight * other.won;
        self.not += weight * other.not;
    }
}

/// One card, as a state that each range's calls transform in turn.
pub trait Model: Sync {
    /// How many ranges the pattern draws on.
    fn ranges(&self) -> usize;
    /// The balls in each range.
    fn range_size(&self) -> usize;
    /// The ranges from this one on are interchangeable, so their calls need be counted in one order only.
    fn alike_from(&self) -> usize;
    /// Multiplications in the last range's step.
    fn step_work(&self) -> usize;
    fn start(&self) -> Vec<f64>;
    fn step(&self, range: usize, called: usize, state: &[f64], next: &mut Vec<f64>);
    fn chance(&self, state: &[f64]) -> Chance;
}

/// The chance of a win among `cards` after 0, 1, … `balls` calls; or `None` if it would take too long.
pub fn over_calls(model: &impl Model, balls: usize, cards: usize) -> Option<Vec<Chance>> {
    let (size, alike) = (model.range_size(), model.ranges() - model.alike_from());
    let ways = ((size + 1) as f64).powi(model.alike_from() as i32) * choose(size + alike, alike);
    if ways * (LEAF_WORK + model.step_work() as f64) > MAX_WORK {
        return None;
    }
    let used = size * model.ranges();
    let (start, spreads): (_, Vec<f64>) =
        (model.start(), (0..=size).map(|called| choose(size, called)).collect());
    let walk_from = |called| {
        let mut walk = Walk { model, cards, spreads: &spreads, by_calls: vec![Chance::default(); used + 1] };
        walk.visit(
            Way { range: 0, called, equal: 1, total: 0, weight: 1.0 },
            &start,
            &mut vec![Vec::new(); model.ranges()],
        );
        walk.by_calls
    };
    // Added in order, so that the sum does not depend on the threads.
    let parts: Vec<Vec<Chance>> = (0..=size).into_par_iter().map(walk_from).collect();
    let mut by_round = vec![Chance::default(); balls + 1];
    for calls in 0..=used {
        let mut chance = Chance::default();
        parts.iter().for_each(|part| chance.add(part[calls], 1.0));
        for other in 0..=balls - used {
            by_round[calls + other].add(chance, exactly(balls, calls + other, used, calls));
        }
    }
    Some(by_round)
}

/// One step of the sum: how many balls are `called` from one range, given those of the ranges before it.
#[derive(Clone, Copy)]
struct Way {
    range: usize,
    called: usize,
    /// How many interchangeable ranges in a row, this one included, have had that many.
    equal: usize,
    total: usize,
    weight: f64,
}

struct Walk<'a, M> {
    model: &'a M,
    cards: usize,
    spreads: &'a [f64],
    /// Summed over all sets of so many balls from the model's ranges.
    by_calls: Vec<Chance>,
}

impl<M: Model> Walk<'_, M> {
    fn visit(&mut self, way: Way, state: &[f64], scratch: &mut [Vec<f64>]) {
        let (next, scratch) = scratch.split_first_mut().expect("there is scratch for every range");
        self.model.step(way.range, way.called, state, next);
        let place_among_alike = (way.range + 1).saturating_sub(self.model.alike_from());
        let orders = place_among_alike.max(1) as f64 / way.equal as f64;
        let (total, weight) = (way.total + way.called, way.weight * self.spreads[way.called] * orders);
        if scratch.is_empty() {
            return self.by_calls[total].add(self.model.chance(next).among(self.cards), weight);
        }
        let is_ordered = place_among_alike > 0;
        for called in if is_ordered { way.called } else { 0 }..self.spreads.len() {
            let equal = if is_ordered && called == way.called { way.equal + 1 } else { 1 };
            self.visit(Way { range: way.range + 1, called, equal, total, weight }, next, scratch);
        }
    }
}

/// The chance that, of `cells` from a range of `size`, a given `covered` are called and the rest are not.
pub fn exactly(size: usize, called: usize, cells: usize, covered: usize) -> f64 {
    called.checked_sub(covered).map_or(0.0, |others| choose(size - cells, others) / choose(size, called))
}

/// Cuts `table` into as many rows as there are `weights`, and makes `sum` their weighted sum.
pub fn weigh(table: &[f64], weights: &[f64], sum: &mut Vec<f64>) {
    sum.clear();
    sum.resize(table.len() / weights.len(), 0.0);
    for (row, weight) in table.chunks_exact(sum.len()).zip(weights) {
        sum.iter_mut().zip(row).for_each(|(sum, entry)| *sum += weight * entry);
    }
}

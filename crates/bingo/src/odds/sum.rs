//! The sum over every way in which the calls can fall into the ranges of balls.

use oddsmith_core::{
    sim::{StopFlag, Stopped, Threads},
    stats::choose,
};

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
    /// The chance that at least one of some independent cards has won, for each number of `cards`.
    fn among(self, cards: &[usize]) -> impl Iterator<Item = Self> {
        let ln_not_of_one = if self.won < 0.5 { (-self.won).ln_1p() } else { self.not.ln() };
        cards.iter().map(move |&cards| {
            let ln_not = cards as f64 * ln_not_of_one;
            if self.won == 0.0 {
                Self { won: 0.0, not: 1.0 }
            } else if ln_not > -0.5 {
                let won = -ln_not.exp_m1();
                Self { won, not: 1.0 - won }
            } else {
                let not = ln_not.exp();
                Self { won: 1.0 - not, not }
            }
        })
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

/// The chance of a win after 0, 1, 2, … calls.
pub type ByCalls = Vec<Chance>;

/// The chances of a win among each number of `cards`; or `None` if one number would take too long.
/// The numbers share all the work but the last step, which raises one card's chance to a power.
pub fn over_calls(
    model: &impl Model,
    balls: usize,
    cards: &[usize],
    threads: &Threads,
    stop: &StopFlag,
) -> Result<Option<Vec<ByCalls>>, Stopped> {
    let (size, alike) = (model.range_size(), model.ranges() - model.alike_from());
    let ways = ((size + 1) as f64).powi(model.alike_from() as i32) * choose(size + alike, alike);
    if ways * (LEAF_WORK + model.step_work() as f64) > MAX_WORK {
        return Ok(None);
    }
    let used = size * model.ranges();
    let mut each = vec![vec![Chance::default(); balls + 1]; cards.len()];
    for (calls, sums) in over_ways(model, cards, threads, stop)?.chunks(cards.len()).enumerate() {
        stop.check()?;
        // The other balls lie outside the ranges that the pattern draws on.
        for other in 0..=balls - used {
            let weight = exactly(balls, calls + other, used, calls);
            each.iter_mut().zip(sums).for_each(|(by_calls, &sum)| by_calls[calls + other].add(sum, weight));
        }
    }
    Ok(Some(each))
}

/// The chances summed over all sets of balls from the model's ranges: by the size of the set, then by `cards`.
fn over_ways(
    model: &impl Model,
    cards: &[usize],
    threads: &Threads,
    stop: &StopFlag,
) -> Result<Vec<Chance>, Stopped> {
    let size = model.range_size();
    let zeros = |ranges: usize| vec![Chance::default(); (size * ranges + 1) * cards.len()];
    let (start, spreads): (_, Vec<f64>) =
        (model.start(), (0..=size).map(|called| choose(size, called)).collect());
    let walk_from = |called: usize| {
        let sums = zeros(model.ranges() - 1);
        let mut walk = Walk { model, cards, spreads: &spreads, stop, first_called: called, sums };
        let first = Way { range: 0, called, equal: 1, total: 0, weight: 1.0 };
        walk.visit(first, &start, &mut vec![Vec::new(); model.ranges()]).map(|()| walk.sums)
    };
    let mut sums = zeros(model.ranges());
    // A few walks at a time, to limit memory. They are added in order, so the sum does not depend on the threads.
    for firsts in Vec::from_iter(0..=size).chunks(16 * threads.count()) {
        let parts: Vec<Vec<Chance>> =
            threads.map(firsts.to_vec(), walk_from).into_iter().collect::<Result<_, _>>()?;
        for (called, part) in firsts.iter().zip(parts) {
            sums[called * cards.len()..].iter_mut().zip(part).for_each(|(sum, more)| sum.add(more, 1.0));
        }
    }
    Ok(sums)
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
    cards: &'a [usize],
    spreads: &'a [f64],
    stop: &'a StopFlag,
    /// The balls called from the first range, in every way of this walk.
    first_called: usize,
    /// By the balls called from the other ranges, then by `cards`.
    sums: Vec<Chance>,
}

impl<M: Model> Walk<'_, M> {
    fn visit(&mut self, way: Way, state: &[f64], scratch: &mut [Vec<f64>]) -> Result<(), Stopped> {
        let (next, scratch) = scratch.split_first_mut().expect("there is scratch for every range");
        self.model.step(way.range, way.called, state, next);
        let place_among_alike = (way.range + 1).saturating_sub(self.model.alike_from());
        let orders = place_among_alike.max(1) as f64 / way.equal as f64;
        let (total, weight) = (way.total + way.called, way.weight * self.spreads[way.called] * orders);
        if scratch.is_empty() {
            let sums = &mut self.sums[(total - self.first_called) * self.cards.len()..];
            let chances = self.model.chance(next).among(self.cards);
            sums.iter_mut().zip(chances).for_each(|(sum, chance)| sum.add(chance, weight));
            return Ok(());
        }
        self.stop.check()?;
        let is_ordered = place_among_alike > 0;
        for called in if is_ordered { way.called } else { 0 }..self.spreads.len() {
            let equal = if is_ordered && called == way.called { way.equal + 1 } else { 1 };
            self.visit(Way { range: way.range + 1, called, equal, total, weight }, next, scratch)?;
        }
        Ok(())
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

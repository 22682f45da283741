//! Any pattern, by a census of the sets of covered cells: how many win and how many do not, for each
//! count of covered cells in each range.

use oddsmith_core::{
    sim::{StopFlag, Stopped},
    stats::choose,
};

use super::{
    bit_pattern::{BitPattern, MAX_CELLS, cells_of},
    sum::{Chance, Model, exactly, weigh},
};
use crate::prize::Need;

const MAX_COUNTS: usize = 1 << 20;

pub struct Census {
    range_size: usize,
    /// By range, balls called and cells covered: the chance of one such set of cells.
    chances: Vec<Vec<Vec<f64>>>,
    /// By covered cells in the first range, in the second, …, and last by losing or winning.
    counts: Vec<f64>,
}

impl Census {
    /// Gives `None` if the pattern has too many cells.
    pub fn new(
        alternatives: &[Vec<Need>],
        range_size: usize,
        range_of: impl Fn(usize) -> usize,
        stop: &StopFlag,
    ) -> Result<Option<Self>, Stopped> {
        let mut cells = cells_of(alternatives);
        cells.sort_by_key(|&cell| range_of(cell.into()));
        let sizes: Vec<usize> =
            cells.chunk_by(|&a, &b| range_of(a.into()) == range_of(b.into())).map(<[_]>::len).collect();
        let counts = match Vec::from_iter(alternatives.iter().flatten())[..] {
            [need] if sizes.len() == 1 && need.groups.iter().map(Vec::len).sum::<usize>() == cells.len() => {
                multiply_out(need)
            }
            _ => {
                let Some(counts) = enumerate(alternatives, &cells, &sizes, stop)? else { return Ok(None) };
                counts
            }
        };
        let chances = |&cells: &usize| {
            (0..=range_size)
                .map(|called| {
                    stop.check()?;
                    Ok((0..=cells).map(|covered| exactly(range_size, called, cells, covered)).collect())
                })
                .collect()
        };
        Ok(Some(Self { range_size, chances: sizes.iter().map(chances).collect::<Result<_, _>>()?, counts }))
    }
}

/// For groups that share no cell, on a card of any size.
fn multiply_out(&Need { needed, ref groups }: &Need) -> Vec<f64> {
    // By covered cells, and by covered groups up to those needed.
    let mut sets = vec![Vec::from_iter((0..=needed).map(|done| f64::from(done == 0)))];
    for size in groups.iter().map(Vec::len) {
        let mut next = vec![vec![0.0; needed + 1]; sets.len() + size];
        for (covered, by_groups) in sets.iter().enumerate() {
            for (done, more) in (0..=needed).flat_map(|done| (0..=size).map(move |more| (done, more))) {
                next[covered + more][needed.min(done + usize::from(more == size))] +=
                    by_groups[done] * choose(size, more);
            }
        }
        sets = next;
    }
    sets.iter().flat_map(|by_groups| [by_groups[..needed].iter().sum(), by_groups[needed]]).collect()
}

/// `cells` lists those of the first range, then of the second, …, in these `sizes`.
fn enumerate(
    alternatives: &[Vec<Need>],
    cells: &[u8],
    sizes: &[usize],
    stop: &StopFlag,
) -> Result<Option<Vec<f64>>, Stopped> {
    let length = Some(cells.len())
        .filter(|&count| count <= MAX_CELLS)
        .map(|_| sizes.iter().map(|size| size + 1).product::<usize>());
    let Some(length) = length.filter(|&length| length <= MAX_COUNTS) else { return Ok(None) };
    let mut counts = vec![0_u32; 2 * length];
    let stride = |range: usize| 2 * sizes[range + 1..].iter().map(|size| size + 1).product::<usize>();
    let strides: Vec<usize> =
        (0..sizes.len()).flat_map(|range| std::iter::repeat_n(stride(range), sizes[range])).collect();
    let mut pattern = BitPattern::new(alternatives, cells);
    // Each set of cells is split in two halves. The upper half rules out most groups, once for all lower halves.
    let low_bits = cells.len() / 2;
    let index =
        |set: u32| (0..cells.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| strides[bit]).sum::<usize>();
    let low_indices: Vec<usize> = (0..1 << low_bits).map(index).collect();
    for high in (0..1_u32 << cells.len()).step_by(1 << low_bits) {
        stop.check()?;
        pattern.fix_high_cells(high, low_bits);
        let base = index(high);
        for (low, offset) in (0..).zip(&low_indices) {
            counts[base + offset + usize::from(pattern.is_complete(low))] += 1;
        }
    }
    Ok(Some(counts.into_iter().map(f64::from).collect()))
}

impl Model for Census {
    fn ranges(&self) -> usize {
        self.chances.len()
    }

    fn range_size(&self) -> usize {
        self.range_size
    }

    fn alike_from(&self) -> usize {
        self.ranges()
    }

    fn step_work(&self) -> usize {
        self.chances.last().map_or(0, |last| 2 * last[0].len())
    }

    fn start(&self) -> Vec<f64> {
        self.counts.clone()
    }

    /// Takes in the calls of the next range, by summing over the table's first index.
    fn step(&self, range: usize, called: usize, state: &[f64], next: &mut Vec<f64>) {
        weigh(state, &self.chances[range][called], next);
    }

    fn chance(&self, state: &[f64]) -> Chance {
        Chance { not: state[0], won: state[1] }
    }
}

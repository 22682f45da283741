//! A pattern with a bit for each of its cells, for trying every set of covered cells.

use std::collections::BTreeSet;

use crate::{format::Cells, prize::Need};

/// The most cells of which every subset can be tried.
pub const MAX_CELLS: usize = 25;

pub struct BitPattern(Vec<Vec<BitNeed>>);

struct BitNeed {
    needed: usize,
    groups: Vec<u32>,
    /// The low cells of the groups whose high cells are covered.
    open: Vec<u32>,
}

/// The cells that some alternatives read, ascending.
pub fn cells_of(alternatives: &[Vec<Need>]) -> Cells {
    let groups = alternatives.iter().flatten().flat_map(|need| &need.groups);
    groups.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
}

impl BitPattern {
    /// The first of the `cells` is the lowest bit.
    pub fn new(alternatives: &[Vec<Need>], cells: &[u8]) -> Self {
        let mask = |group: &Cells| {
            (0..cells.len()).filter(|&bit| group.contains(&cells[bit])).map(|bit| 1_u32 << bit).sum()
        };
        let need = |need: &Need| BitNeed {
            needed: need.needed,
            groups: need.groups.iter().map(mask).collect(),
            open: Vec::new(),
        };
        Self(alternatives.iter().map(|needs| needs.iter().map(need).collect()).collect())
    }

    /// Says which of the cells above the `low_bits` are covered. That rules out most groups.
    pub fn fix_high_cells(&mut self, high: u32, low_bits: usize) {
        for need in self.0.iter_mut().flatten() {
            need.open =
                need.groups.iter().map(|group| group & !high).filter(|rest| rest >> low_bits == 0).collect();
        }
    }

    /// Whether the pattern is complete if these low cells are covered too.
    #[inline]
    pub fn is_complete(&self, low: u32) -> bool {
        let is_met =
            |need: &BitNeed| need.open.iter().filter(|&&rest| rest & !low == 0).count() >= need.needed;
        self.0.iter().any(|needs| needs.iter().all(is_met))
    }
}

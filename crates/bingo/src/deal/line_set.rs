//! A hash set of lines, made for the dealer, who adds each line once and very seldom takes one back.

use crate::bits::Bits;

/// The table has at least this many slots for each line, so that the first slot tried is nearly always free.
const SLOTS_PER_LINE: usize = 8;

pub struct LineSet<const WORDS: usize> {
    lines: Vec<Bits<WORDS>>,
    /// A power of two of them. Each is 0 if it is free, or else the place of a line in `lines`, counting from 1.
    slots: Vec<u32>,
}

impl<const WORDS: usize> Default for LineSet<WORDS> {
    fn default() -> Self {
        Self { lines: Vec::new(), slots: vec![0; 16 * SLOTS_PER_LINE] }
    }
}

impl<const WORDS: usize> LineSet<WORDS> {
    #[inline(always)]
    pub fn contains(&self, line: &Bits<WORDS>) -> bool {
        self.slots[self.slot_of(line)] != 0
    }

    /// Returns whether the line is new.
    #[inline(always)]
    pub fn insert(&mut self, line: Bits<WORDS>) -> bool {
        let slot = self.slot_of(&line);
        let is_new = self.slots[slot] == 0;
        if is_new {
            self.lines.push(line);
            self.slots[slot] = self.lines.len() as u32;
            if self.lines.len() * SLOTS_PER_LINE > self.slots.len() {
                self.grow();
            }
        }
        is_new
    }

    /// Takes back the lines that were added last. No earlier line was moved on by them, so their slots can simply be freed.
    pub fn remove_last(&mut self, count: usize) {
        for _ in 0..count {
            let slot = self.slot_of(&self.lines[self.lines.len() - 1]);
            self.slots[slot] = 0;
            self.lines.pop();
        }
    }

    pub fn clear(&mut self) {
        self.lines.clear();
        self.slots.fill(0);
    }

    /// The slot that has the line, or else the free slot where it belongs.
    #[inline(always)]
    fn slot_of(&self, line: &Bits<WORDS>) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let hash = line.0.iter().fold(0, |hash: u64, word| (hash.rotate_left(32) ^ word).wrapping_mul(ODD));
        let mut slot = (hash >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != 0 && self.lines[self.slots[slot] as usize - 1] != *line {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; 2 * self.slots.len()];
        for (place, line) in (1..).zip(&self.lines) {
            let slot = self.slot_of(line);
            self.slots[slot] = place;
        }
    }
}

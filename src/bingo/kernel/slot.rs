//! A ball as the kernel keeps it.

use crate::bingo::{BALL_SLOTS, Ball};

/// A ball's number times 32, which is where it stands in the sieve's table. Finding it there then takes one
/// instruction, which also keeps it within bounds.
#[derive(Clone, Copy, Default)]
pub struct Slot(u16);

impl Slot {
    #[inline(always)]
    pub fn of(ball: Ball) -> Self {
        Self(ball << 5)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 >> 5) % BALL_SLOTS
    }
}

//! The cards that a player owes.

use oddsmith_core::text::counted;

use crate::deck::Face;

/// The penalty that stands. None does while `cards` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Penalty {
    /// Penalty cards in the stack.
    pub depth: u32,
    /// Cards owed.
    pub cards: u32,
}

impl Penalty {
    /// `4 cards`
    pub(crate) fn in_words(self) -> String {
        counted(self.cards.into(), "card")
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, face: Face) {
        self.depth += u32::from(face.penalty > 0);
        self.cards += u32::from(face.penalty);
    }
}

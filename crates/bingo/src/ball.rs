//! A ball, and how many there may be.

/// A ball's place in the pool, from 0, whatever is printed on it.
pub type Ball = u16;
pub const MAX_BALLS: usize = oddsmith_readers::word_list::MAX_WORDS;
/// The length of a table that has a place for every ball, and for a blank. As a power of two, it needs no check.
pub const BALL_SLOTS: usize = 1024;
/// A cell without a ball: the free centre, or a gap in a ticket. It counts as covered.
pub const BLANK: Ball = BALL_SLOTS as Ball - 1;

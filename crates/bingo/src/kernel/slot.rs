//! A ball as the kernel keeps it, and tables by ball.

use crate::Ball;

/// A ball's number times 32. One instruction then finds its entry in a `ByBall` of 32 or 256 bytes.
#[derive(Clone, Copy, Default)]
pub struct Slot(u16);

const STRIDE: usize = 32;

impl Slot {
    #[inline(always)]
    pub fn of(ball: Ball) -> Self {
        Self(ball * STRIDE as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) / STRIDE
    }
}

/// `SIZE` bytes for each ball, and zeros at first. Any slot lies within it, so no lookup is checked.
pub struct ByBall<const SIZE: usize> {
    bytes: Vec<u8>,
    /// Where the first cache line begins.
    start: usize,
}

/// The same, for a loop to keep in a register.
#[derive(Clone, Copy)]
pub struct Lookup<'a, const SIZE: usize>(&'a [u8]);

impl<const SIZE: usize> ByBall<SIZE> {
    const LENGTH: usize = u16::MAX as usize * (SIZE / STRIDE) + SIZE;

    pub fn new() -> Self {
        let bytes = vec![0; Self::LENGTH + 64];
        Self { start: bytes.as_ptr().addr().wrapping_neg() % 64, bytes }
    }

    #[inline(always)]
    pub fn lookup(&self) -> Lookup<'_, SIZE> {
        Lookup(&self.bytes[self.start..][..Self::LENGTH])
    }

    /// The entries of the balls from the first on.
    #[inline(always)]
    pub fn entries(&mut self) -> &mut [[u8; SIZE]] {
        self.bytes[self.start..][..Self::LENGTH].as_chunks_mut().0
    }
}

impl<'a, const SIZE: usize> Lookup<'a, SIZE> {
    #[inline(always)]
    pub fn of(self, ball: Slot) -> &'a [u8; SIZE] {
        self.0[..ByBall::<SIZE>::LENGTH][usize::from(ball.0) * (SIZE / STRIDE)..]
            .first_chunk()
            .expect("any slot fits")
    }
}

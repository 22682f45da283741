//! The places at the table.

/// A place at the table, from 0. The starter has the first.
pub type Seat = usize;

/// The seat that has the least of something, unless another has as little.
pub fn alone_with_least(amounts: impl Iterator<Item = (Seat, u32)> + Clone) -> Option<Seat> {
    let least = amounts.clone().map(|(_, amount)| amount).min()?;
    let mut seats = amounts.filter(|&(_, amount)| amount == least).map(|(seat, _)| seat);
    seats.next().filter(|_| seats.next().is_none())
}

/// A set of seats, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seats(pub u16);

impl Seats {
    pub const NONE: Self = Self(0);
    const MOST: usize = u16::BITS as usize;

    #[inline(always)]
    pub fn all(players: usize) -> Self {
        Self(u16::MAX >> (Self::MOST - players))
    }

    #[inline(always)]
    pub fn only(seat: Seat) -> Self {
        Self(1 << (seat % Self::MOST))
    }

    #[inline(always)]
    pub fn has(self, seat: Seat) -> bool {
        self.0 & Self::only(seat).0 != 0
    }

    #[inline(always)]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | Self::only(seat).0)
    }

    #[inline(always)]
    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !Self::only(seat).0)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In ascending order.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Seat> + Clone {
        std::iter::from_fn(move || {
            let seat = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize % Self::MOST)?;
            self.0 &= self.0 - 1;
            Some(seat)
        })
    }

    /// The nearest member going up from `seat`, and round the table.
    #[inline(always)]
    pub fn above(self, seat: Seat) -> Seat {
        let first = seat as u32 + 1;
        (first + self.0.rotate_right(first).trailing_zeros()) as usize % Self::MOST
    }

    /// The nearest member going down from `seat`, and round the table.
    #[inline(always)]
    pub fn below(self, seat: Seat) -> Seat {
        let steps = 1 + self.0.rotate_right(seat as u32).leading_zeros() as usize;
        seat.wrapping_sub(steps) % Self::MOST
    }
}

impl FromIterator<Seat> for Seats {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

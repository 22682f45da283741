//! The places at the table.

/// A place at the table, from 0. The starter has the first.
pub type Seat = usize;

/// The seat that has the least of something, unless another has as little.
pub fn alone_with_least(amounts: impl Iterator<Item = (Seat, u32)> + Clone) -> Option<Seat> {
    let least = amounts.clone().map(|(_, amount)| amount).min()?;
    let mut seats = amounts.filter(|&(_, amount)| amount == least).map(|(seat, _)| seat);
    seats.next().filter(|_| seats.next().is_none())
}

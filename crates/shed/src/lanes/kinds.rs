//! A *kind* is a rank with its powers: the black Jacks of Switch are one kind, and the red Jacks another.

use super::vector::{FixedSet, KindSets, KindTable, KindTest, WIDE};
use crate::{
    card_set::{Card, CardSet},
    deck::{Deck, Face},
};

/// The kinds of a deck, in order of rank. A kind that has suits is given the first.
pub struct Kinds {
    faces: Vec<Face>,
    /// By card: its kind.
    of_card: Vec<u8>,
}

/// For each byte of a set of kinds, and each value of that byte: the sum of what its members are worth.
pub struct Sums<T>(Box<[[T; 256]; WIDE]>);

impl Kinds {
    pub fn of(deck: &Deck) -> Self {
        let kind_of = |face: Face| Face { suit: face.suit.map(|_| 0), ..face };
        let mut faces = Vec::new();
        for kind in deck.different_faces().map(kind_of) {
            if !faces.contains(&kind) {
                faces.push(kind);
            }
        }
        let place =
            |face: Face| faces.iter().position(|kind| kind.rank == face.rank && *kind == kind_of(face));
        let of_card = deck.faces().map(|face| place(face).expect("every kind is listed") as u8).collect();
        Self { faces, of_card }
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    #[inline(always)]
    pub fn of_card(&self, card: Card) -> u8 {
        self.of_card[usize::from(card.0)]
    }

    pub fn of_cards(&self, cards: CardSet) -> u32 {
        cards.cards().fold(0, |kinds, card| kinds | 1 << self.of_card(card))
    }

    pub fn bits(&self, test: impl Fn(Face) -> bool) -> u32 {
        self.faces.iter().enumerate().map(|(kind, &face)| u32::from(test(face)) << kind).sum()
    }

    pub fn set(&self, test: impl Fn(Face) -> bool) -> FixedSet {
        FixedSet::new(self.bits(test))
    }

    pub fn table(&self, entry: impl Fn(Face) -> u8) -> KindTable {
        KindTable::new(|kind| self.faces.get(kind).map_or(0, |&face| entry(face)))
    }

    pub fn test(&self, test: impl Fn(Face) -> bool) -> KindTest {
        KindTest::new(|kind| self.faces.get(kind).is_some_and(|&face| test(face)))
    }

    /// For each top card, the kinds that go on it and do not shun it.
    pub fn sets(&self, goes_on: impl Fn(Face, Face) -> bool) -> KindSets {
        KindSets::new(|top| {
            self.faces.get(top).map_or(0, |&top| self.bits(|card| goes_on(card, top) && !card.shuns(top)))
        })
    }

    pub fn sums<T: Copy + Default + std::ops::Add<Output = T>>(&self, worth: impl Fn(Face) -> T) -> Sums<T> {
        let mut sums = Box::new([[T::default(); 256]; WIDE]);
        for (of_byte, faces) in sums.iter_mut().zip(self.faces.chunks(8)) {
            for members in 1..1_usize << faces.len() {
                of_byte[members] =
                    of_byte[members & (members - 1)] + worth(faces[members.trailing_zeros() as usize]);
            }
        }
        Sums(sums)
    }
}

impl<T: Copy + std::iter::Sum> Sums<T> {
    /// What a set of `W` bytes is worth.
    #[inline(always)]
    pub fn of<const W: usize>(&self, kinds: u32) -> T {
        (0..W).map(|byte| self.0[byte][usize::from(kinds.to_le_bytes()[byte])]).sum()
    }
}

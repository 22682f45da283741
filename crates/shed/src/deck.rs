//! The cards of a game, and their powers.

use oddsmith_core::sim::settings::choices;

use crate::{
    card_set::{Card, CardSet},
    effect::{Effects, PenaltyTo},
    names::in_a_row,
};

/// What a card shows and does. Ranks and suits are indices into their names. The rest is set by the declarations in
/// [`powers`](crate::powers).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Face {
    pub rank: u8,
    pub suit: Option<u8>,
    /// Whether it has any power.
    pub is_action: bool,
    pub penalty: u16,
    pub penalty_to: PenaltyTo,
    pub deflect: bool,
    /// The ranks, as a set of their indices, on which alone it may answer a penalty.
    pub only_against: Option<CardSet>,
    pub request: Option<RequestKind>,
    /// Whether its request, which is for a suit, is left to the next player, who then draws until that suit comes.
    pub roulette: bool,
    pub wild: bool,
    /// The seats that it skips at this table, with every player still in.
    pub skip: u8,
    pub skip_if_two: bool,
    pub reverse: bool,
    pub again: bool,
    pub cancel: Cancel,
    pub hands: Hands,
    /// Whether the other cards of its suit leave the hand with it.
    pub sheds_suit: bool,
    pub opens_suit: bool,
    pub effects: Effects,
    pub points: u16,
    /// Whether it may not be the last card of a hand.
    pub never_last: bool,
    /// Whether it may never be played on a top card of its rank.
    pub shuns_own_rank: bool,
    /// Whether it may not be played by someone who holds the suit in force.
    pub restricted: bool,
}

choices! {
    /// On which top cards a card may clear a penalty.
    #[derive(Default)]
    pub enum Cancel {
        SameRank = "same-rank",
        Any = "any",
        #[default]
        None = "none",
    }
}

choices! {
    #[derive(Default)]
    pub enum Hands {
        Swap = "swap",
        Rotate = "rotate",
        #[default]
        None = "none",
    }
}

/// What a request names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RequestKind {
    /// A suit.
    Suit,
    /// A rank.
    Rank,
}

/// A suit or a rank that the next card should have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    /// Which of the two it names.
    pub kind: RequestKind,
    /// The suit or the rank.
    #[doc(hidden)]
    pub named: u8,
}

impl Face {
    /// Whether it can get its holder out of a penalty, a request or a top card that does not suit.
    pub fn is_answer(&self) -> bool {
        self.penalty > 0 || self.request.is_some() || self.wild || self.cancel != Cancel::None || self.deflect
    }

    /// The seats that it skips while this many players are still in the game.
    #[inline(always)]
    pub fn skips_among(self, players: usize) -> u32 {
        self.skip.max(u8::from(self.skip_if_two & (players == 2))).into()
    }

    /// Whether `only-against` lets it answer the penalty of this top card.
    pub fn is_meant_against(self, top: Self) -> bool {
        self.only_against.is_none_or(|ranks| ranks.holds(Card(top.rank)))
    }

    /// Whether it may go on this top card in a run, if their suits are the same.
    pub fn continues_run(self, top: Self) -> bool {
        self.suit.is_some() && top.suit.is_some() && self.rank.abs_diff(top.rank) == 1
    }

    /// The request that the other cards of its suit meet. A suitless card has none.
    #[inline(always)]
    pub fn own_suit(self) -> Option<Request> {
        self.suit.map(|named| Request { kind: RequestKind::Suit, named })
    }

    /// Whether it goes on this top card even if their suits differ, when no penalty or request stands.
    pub fn follows_in_any_suit(self, top: Self) -> bool {
        self.rank == top.rank || self.wild || top.suit.is_none()
    }

    /// Whether it may never be played on this top card, whatever else allows it.
    pub fn shuns(self, top: Self) -> bool {
        self.shuns_own_rank && self.rank == top.rank
    }

    pub fn cancels(self, top: Self) -> bool {
        self.cancel == Cancel::Any || (self.cancel == Cancel::SameRank && self.rank == top.rank)
    }

    pub fn meets(self, request: Request) -> bool {
        match request.kind {
            RequestKind::Suit => self.suit == Some(request.named),
            RequestKind::Rank => self.rank == request.named,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Deck {
    faces: Vec<Face>,
    different: Vec<Face>,
    /// The run of each card.
    runs: Vec<usize>,
    pub suits: Vec<String>,
    ranks: Vec<String>,
    /// What may be requested, by [`RequestKind`].
    requests: [Vec<Request>; 2],
}

impl Deck {
    /// Takes each face with its number of copies: at most [`MAX_CARDS`](crate::card_set::MAX_CARDS) in all.
    pub fn new(copies: &[(Face, usize)], suits: &[String], ranks: &[String]) -> Self {
        let run =
            |face: Face, copy: usize| face.suit.map_or(copy, |suit| copy * suits.len() + usize::from(suit));
        let mut cards: Vec<(usize, Face)> = copies
            .iter()
            .flat_map(|&(face, copies)| (0..copies).map(move |copy| (run(face, copy), face)))
            .collect();
        cards.sort_by_key(|&(run, face)| (run, face.rank));
        let (runs, faces): (Vec<usize>, Vec<Face>) = cards.into_iter().unzip();
        let requests = [(RequestKind::Suit, suits), (RequestKind::Rank, ranks)].map(|(kind, names)| {
            let all = (0..names.len()).map(|named| Request { kind, named: named as u8 });
            all.filter(|&request| faces.iter().any(|face| face.suit.is_some() && face.meets(request)))
                .collect()
        });
        let different = copies.iter().map(|&(face, _)| face).collect();
        Self { faces, different, runs, suits: suits.to_vec(), ranks: ranks.to_vec(), requests }
    }

    pub fn len(&self) -> usize {
        self.faces.len()
    }

    pub fn cards_where(&self, test: impl Fn(Face) -> bool) -> CardSet {
        self.cards().filter(|&card| test(self.face(card))).map(|card| card.0).collect()
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> {
        self.faces.iter().copied()
    }

    /// Each face once, however many copies it has.
    pub fn different_faces(&self) -> impl Iterator<Item = Face> {
        self.different.iter().copied()
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        (0..self.len()).map(|card| Card(card as u8))
    }

    #[inline]
    pub fn face(&self, card: Card) -> Face {
        self.faces[usize::from(card.0)]
    }

    /// A run is one copy of one suit, and has no rank twice. Suitless cards are spread over the runs.
    pub fn run_of(&self, card: Card) -> usize {
        self.runs[usize::from(card.0)]
    }

    /// How many runs there are, up to the last one that has a card.
    pub fn runs(&self) -> usize {
        self.runs.last().map_or(0, |last| last + 1)
    }

    pub fn suit_of_run(&self, run: usize) -> usize {
        run % self.suits.len()
    }

    /// In the order in which people hold them: by rank, and then by suit.
    pub fn sorted(&self, cards: impl Iterator<Item = Card>) -> Vec<Card> {
        let mut cards: Vec<Card> = cards.collect();
        cards.sort_by_key(|&card| (self.face(card).rank, self.face(card).suit, card));
        cards
    }

    /// For each rank, one card of each of its suits.
    pub fn ranks(&self) -> Vec<Vec<Card>> {
        let mut cards = self.sorted(self.cards());
        cards.dedup_by_key(|card| self.face(*card));
        cards.chunk_by(|&a, &b| self.face(a).rank == self.face(b).rank).map(<[Card]>::to_vec).collect()
    }

    /// Every suit, or every rank that has suits.
    #[inline]
    pub fn requests(&self, kind: RequestKind) -> &[Request] {
        &self.requests[kind as usize]
    }

    /// `10-H`, or a suitless card's rank alone.
    pub fn name(&self, card: Card) -> String {
        let (rank, suit) = self.rank_and_suit(card);
        suit.map_or(rank.into(), |suit| format!("{rank}-{suit}"))
    }

    pub fn rank_and_suit(&self, card: Card) -> (&str, Option<&str>) {
        let Face { rank, suit, .. } = self.face(card);
        (&self.ranks[usize::from(rank)], suit.map(|suit| self.suits[usize::from(suit)].as_str()))
    }

    pub fn rank_name(&self, rank: u8) -> &str {
        &self.ranks[usize::from(rank)]
    }

    pub fn names(&self, cards: &[Card]) -> String {
        in_a_row(&Vec::from_iter(cards.iter().map(|&card| self.name(card))))
    }

    pub fn named(&self, request: Request) -> &str {
        &[&self.suits, &self.ranks][request.kind as usize][usize::from(request.named)]
    }
}

/// The index of the rank that a user names. Letter case matters only if two ranks differ in nothing else.
pub fn place_of_rank(ranks: &[String], name: &str) -> Option<u8> {
    let exact = ranks.iter().position(|rank| rank == name);
    exact.or_else(|| ranks.iter().position(|rank| rank.eq_ignore_ascii_case(name))).map(|rank| rank as u8)
}

impl std::fmt::Display for RequestKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Suit => "suit",
            Self::Rank => "rank",
        })
    }
}

//! The cards of a game, and their powers.

use crate::text::{counted, listed};

pub const MAX_CARDS: usize = 256;

/// One physical card. Cards are numbered as in new decks laid end to end: by copy, then suit, then rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(pub(crate) u8);

/// What a card shows and does. Ranks and suits are indices into their names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Face {
    pub rank: u8,
    pub suit: Option<u8>,
    pub penalty: u16,
    pub request: Option<RequestKind>,
    pub wild: bool,
    pub skip: bool,
    pub reverse: bool,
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
    pub(crate) named: u8,
}

impl Face {
    pub fn is_action(self) -> bool {
        self.is_answer() || self.skip || self.reverse
    }

    /// Whether it can get its holder out of a penalty, a request or a top card that does not suit.
    pub fn is_answer(self) -> bool {
        self.penalty > 0 || self.request.is_some() || self.wild
    }

    /// Its powers in words: `is wild and requests a suit`.
    fn describe_powers(self) -> String {
        let powers = [
            self.wild.then(|| "is wild".into()),
            (self.penalty > 0).then(|| format!("gives {}", counted(self.penalty.into(), "card"))),
            self.request.map(|kind| format!("requests a {kind}")),
            self.skip.then(|| "skips".into()),
            self.reverse.then(|| "reverses".into()),
        ];
        listed(&powers.into_iter().flatten().collect::<Vec<String>>())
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
    /// The run of each card.
    runs: Vec<usize>,
    suits: Vec<String>,
    ranks: Vec<String>,
    /// What may be requested, by [`RequestKind`].
    requests: [Vec<Request>; 2],
}

impl Deck {
    /// Takes each face with its number of copies: at most [`MAX_CARDS`] in all.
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
        Self { faces, runs, suits: suits.to_vec(), ranks: ranks.to_vec(), requests }
    }

    pub fn len(&self) -> usize {
        self.faces.len()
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

    pub fn suit_of_run(&self, run: usize) -> usize {
        run % self.suits.len()
    }

    /// In the order in which people hold them: by rank, and then by suit.
    pub fn sorted(&self, cards: impl Iterator<Item = Card>) -> Vec<Card> {
        let mut cards: Vec<Card> = cards.collect();
        cards.sort_by_key(|&card| (self.face(card).rank, self.face(card).suit, card));
        cards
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

    /// The action cards in a sentence. A rank stands for its cards where they are all alike.
    pub fn describe_powers(&self) -> String {
        let mut cards = self.sorted(self.cards());
        cards.dedup_by_key(|card| self.face(*card));
        let mut powers = Vec::new();
        for rank in cards.chunk_by(|&a, &b| self.face(a).rank == self.face(b).rank) {
            let words = |card: Card| self.face(card).describe_powers();
            let are_alike = rank.iter().all(|&card| words(card) == words(rank[0]));
            for &card in rank[..if are_alike { 1 } else { rank.len() }]
                .iter()
                .filter(|&&card| self.face(card).is_action())
            {
                let name = if are_alike {
                    self.ranks[usize::from(self.face(card).rank)].clone()
                } else {
                    self.name(card)
                };
                powers.push(format!("{name} {}", words(card)));
            }
        }
        if powers.is_empty() {
            "No card has a power.".into()
        } else {
            format!("Powers: {}.", powers.join("; "))
        }
    }

    pub fn names(&self, cards: &[Card]) -> String {
        cards.iter().map(|&card| self.name(card)).collect::<Vec<_>>().join(" ")
    }

    pub fn named(&self, request: Request) -> &str {
        &[&self.suits, &self.ranks][request.kind as usize][usize::from(request.named)]
    }
}

impl std::fmt::Display for RequestKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(["suit", "rank"][*self as usize])
    }
}

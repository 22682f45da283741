//! The parts of the rules sheet that are about cards: their powers, their points and how many there are.

use oddsmith_core::text::{capital, counted, listed};

use crate::{
    card_set::Card,
    deck::{Deck, Face, RequestKind},
    names::Names,
    powers::{self, Power},
    rules::ShedRules,
};

/// What a card does and scores: `Choose a suit…. The next player draws 4 cards. Worth 50 points.`
pub fn powers_in_words(face: Face, deck: &Deck) -> String {
    in_words(powers::of_card(&face), face, deck)
}

/// The same without its points. It is empty for a plain card.
pub fn card_text(face: Face, deck: &Deck) -> String {
    in_words(powers::of_card(&face).filter(|power| power.key.name != "points"), face, deck)
}

fn in_words(powers: impl Iterator<Item = &'static Power>, face: Face, deck: &Deck) -> String {
    let sentences = powers.map(|power| (power.words)(&face, deck)).filter(|words| !words.is_empty());
    Vec::from_iter(sentences.map(|sentence| capital(&sentence) + ".")).join(" ")
}

/// A line for each card with a power or a restriction. A rank stands for all its suits where they are alike.
pub fn action_cards(rules: &ShedRules, names: &dyn Names) -> Vec<String> {
    let line = |(name, face): (String, Face)| format!("{name}: {}", powers_in_words(face, &rules.deck));
    let kinds = kinds_of_card(&rules.deck, &|card| names.card(card));
    let lines: Vec<String> = kinds.into_iter().filter(|&(_, face)| has_own_line(face)).map(line).collect();
    if lines.is_empty() { vec!["No card has a special effect.".into()] } else { lines }
}

pub fn penalty_cards(rules: &ShedRules, names: &dyn Names) -> String {
    let kinds = kinds_of_card(&rules.deck, &|card| names.card(card));
    let cards = Vec::from_iter(kinds.into_iter().filter(|(_, face)| face.penalty > 0).map(|(name, _)| name));
    let are = if cards.len() == 1 { "is a penalty card" } else { "are penalty cards" };
    format!("{} {are}: the player who is to draw does so when their turn comes.", listed(&cards))
}

/// What the cards score that have no line among the action cards.
pub fn plain_points(deck: &Deck) -> String {
    let mut plain = kinds_of_card(deck, &|card| deck.name(card));
    plain.retain(|&(_, face)| !has_own_line(face));
    let worth = |face: Face| counted(face.points.into(), "point");
    let Some(&(_, first)) = plain.first() else { return String::new() };
    if plain.iter().all(|(_, face)| face.points == first.points) {
        return format!("A card with no special effect is worth {}.", worth(first));
    }
    let numbers = plain.extract_if(.., |(name, face)| name.parse() == Ok(face.points)).count();
    plain.sort_by_key(|(_, face)| face.points);
    let others = plain.chunk_by(|a, b| a.1.points == b.1.points).map(|alike| {
        let names: Vec<String> = alike.iter().map(|(name, _)| name.clone()).collect();
        let verb = if names.len() == 1 { "is" } else { "are each" };
        format!("{} {verb} worth {}.", listed(&names), worth(alike[0].1))
    });
    let article = if plain.is_empty() { "A" } else { "Any other" };
    let by_number =
        (numbers > 0).then(|| format!("{article} number card with no special effect is worth its number."));
    Vec::from_iter(others.chain(by_number)).join(" ")
}

/// How many cards there are of each suit and rank.
pub fn deck(deck: &Deck, names: &dyn Names) -> Vec<String> {
    let cards = deck.sorted(deck.cards());
    let contents = |suit: Option<u8>| {
        let of_suit: Vec<Card> = cards.iter().copied().filter(|&card| deck.face(card).suit == suit).collect();
        let mut ranks: Vec<&[Card]> =
            of_suit.chunk_by(|&a, &b| deck.face(a).rank == deck.face(b).rank).collect();
        ranks.sort_by_key(|copies| copies.len());
        let groups = ranks.chunk_by(|a, b| a.len() == b.len()).map(|ranks| {
            let names: Vec<String> =
                ranks.iter().map(|copies| deck.rank_and_suit(copies[0]).0.into()).collect();
            let copies =
                if ranks[0].len() == 1 { "one card".into() } else { format!("{} cards", ranks[0].len()) };
            format!("{copies} {}of {}", if names.len() > 1 { "each " } else { "" }, listed(&names))
        });
        Vec::from_iter(groups).join("; ")
    };
    let suits: Vec<(String, String)> =
        (0..deck.suits.len()).map(|suit| (names.suit(suit), contents(Some(suit as u8)))).collect();
    let suit_names: Vec<String> = suits.iter().map(|(name, _)| name.clone()).collect();
    let mut lines = vec![format!(
        "The deck has {}. Its suits are {}.",
        counted(deck.len() as u64, "card"),
        listed(&suit_names)
    )];
    if suits.iter().all(|(_, contents)| *contents == suits[0].1) {
        lines.push(format!("Each suit has {}.", suits[0].1));
    } else {
        let filled = suits.iter().filter(|(_, contents)| !contents.is_empty());
        lines.extend(filled.map(|(name, contents)| format!("The suit {name} has {contents}.")));
    }
    let suitless = contents(None);
    if !suitless.is_empty() {
        lines.push(format!("Without a suit: {suitless}."));
    }
    lines
}

/// `A, 2, 3`: the ranks that have suits.
pub fn ranks_in_order(deck: &Deck) -> String {
    Vec::from_iter(deck.requests(RequestKind::Rank).iter().map(|&rank| deck.named(rank))).join(", ")
}

fn has_own_line(face: Face) -> bool {
    // Every card has its points.
    powers::of_card(&face).count() > 1
}

/// Each rank by its name; or where its suits differ in powers or points, each of its cards.
fn kinds_of_card(deck: &Deck, name: &dyn Fn(Card) -> String) -> Vec<(String, Face)> {
    let without_suit = |card: Card| Face { suit: None, ..deck.face(card) };
    let mut kinds = Vec::new();
    for rank in deck.ranks() {
        if rank.iter().all(|&card| without_suit(card) == without_suit(rank[0])) {
            kinds.push((deck.rank_and_suit(rank[0]).0.into(), deck.face(rank[0])));
        } else {
            kinds.extend(rank.iter().map(|&card| (name(card), deck.face(card))));
        }
    }
    kinds
}

//! The parts of the rules sheet that are about cards: their powers, their points and how many there are.

use oddsmith_core::text::{capital, counted, listed};

use crate::{
    card_set::Card,
    deck::{Cancel, Deck, Face, Hands},
    names::Names,
    rules::ShedRules,
};

/// What a card does and scores: `Choose a suit…. The next player draws 4 cards. Worth 50 points.`
pub fn powers_in_words(face: Face) -> String {
    // Naming every field makes a new power fail to compile until it is explained here.
    let Face {
        rank: _,
        suit: _,
        penalty,
        request,
        roulette,
        sheds_suit,
        wild,
        skip,
        skip_if_two,
        reverse,
        again,
        cancel,
        hands,
        points,
        shuns_own_rank,
        restricted,
    } = face;
    let said = |applies: bool, sentence: &str| applies.then(|| sentence.to_owned());
    let sentences = [
        said(wild, "it is wild, so you may play it on any card"),
        said(restricted, "you may play it only if you hold no card of the current suit"),
        said(shuns_own_rank, "you may never play it on a card of the same rank"),
        said(sheds_suit, "you also discard all your other cards of its suit, and they have no effect"),
        said(
            roulette,
            "the next player names a suit, draws until they get a card of that suit, keeps all those cards and ends their turn. That suit is then requested",
        ),
        request
            .filter(|_| !roulette)
            .map(|kind| format!("you request a {kind} for the next player to match")),
        (penalty > 0).then(|| format!("the next player draws {}", counted(penalty.into(), "card"))),
        match cancel {
            Cancel::SameRank => Some("it cancels a penalty that a card of the same rank gave you".into()),
            Cancel::Any => Some("it cancels any penalty that you face".into()),
            Cancel::None => None,
        },
        said(reverse, "the direction of play reverses"),
        said(skip, "the next player misses their turn"),
        said(skip_if_two && !skip, "only when just two are playing, the other player misses their turn"),
        said(again, "you take another turn"),
        match hands {
            Hands::Swap => Some("you swap hands with a player of your choice".into()),
            Hands::Rotate => Some("everyone passes their hand to the next player".into()),
            Hands::None => None,
        },
        Some(format!("worth {}", counted(points.into(), "point"))),
    ];
    Vec::from_iter(sentences.into_iter().flatten().map(|sentence| capital(&sentence) + ".")).join(" ")
}

/// A line for each card with a power or a restriction. A rank stands for all its suits where they are alike.
pub fn action_cards(rules: &ShedRules, names: &dyn Names) -> Vec<String> {
    let line = |(name, face): (String, Face)| format!("{name}: {}", powers_in_words(face));
    let kinds = kinds_of_card(&rules.deck, &|card| names.card(card));
    let lines: Vec<String> = kinds.into_iter().filter(|&(_, face)| has_own_line(face)).map(line).collect();
    if lines.is_empty() { vec!["No card has a special effect.".into()] } else { lines }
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

fn has_own_line(face: Face) -> bool {
    face.is_action() || face.shuns_own_rank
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

//! What is said of how often each card of a set wins.

use std::sync::Arc;

use oddsmith_core::{
    section::{Datum, Listing, about::about, figure},
    stats::Interval,
    text::{grouped, listed},
};

use crate::luck::{CardLuck, CardShare};

pub const CARD_WINS: &str = "card_wins.csv";
/// The most cards that a sentence names.
const MAX_NAMED: usize = 5;

pub fn best_cards(CardLuck { cards }: &CardLuck) -> String {
    if cards.iter().all(|card| card.could_be_best) {
        let reach = cards.iter().filter_map(|card| card.share.interval).reduce(Interval::hull);
        let gap = figure::significant(reach.map_or(100.0, |reach| (reach.high - reach.low) * 100.0), 2);
        return format!(
            "These games show no card that wins more often than another, but are too few to rule out a gap of up to {gap} percentage points."
        );
    }
    let mut ranked: Vec<&CardShare> = cards.iter().collect();
    ranked.sort_by(|a, b| b.share.value.total_cmp(&a.share.value));
    let [most, least] = [ranked[0], ranked[ranked.len() - 1]].map(|card| about(card.share, true));
    let best: Vec<String> =
        ranked.iter().filter(|card| card.could_be_best).map(|card| card.holding.card.clone()).collect();
    let verdict = match best.len() {
        1 => format!("The best is card {}.", best[0]),
        ..=MAX_NAMED => {
            format!("The best is one of cards {}; more ⟦games⟧ would narrow that down.", listed(&best))
        }
        count => format!(
            "Cards {} won most often, but any of {} cards could be the best; card_wins.csv marks them, and more ⟦games⟧ would narrow that down.",
            listed(&best[..3]),
            grouped(count as u64),
        ),
    };
    format!("The cards are not equally lucky: they win or tie in from {least} to {most} of games. {verdict}")
}

pub fn listing(CardLuck { cards }: CardLuck) -> Listing {
    let rows = cards.len();
    let row = move |row: usize| {
        let CardShare { holding, share, could_be_best } = &cards[row];
        let [card, player] = [&holding.card, &holding.player].map(|name| Datum::Name(name.clone()));
        vec![card, player, Datum::Estimate(Some(*share)), Datum::Flag(*could_be_best)]
    };
    let columns = &["card", "player", "share", "could_be_best"];
    Listing { file: CARD_WINS, columns, rows, row: Arc::new(row) }
}

//! What each card of a shedding game is worth, in sentences and a table.

use std::sync::Arc;

use oddsmith_core::{
    section::{
        ChartRow, Datum, Listing, RowChart, Table,
        about::about,
        figure::{Style, capital, interval_title, percent},
    },
    stats::{Estimate, Interval},
    text::listed,
};

use crate::card_power::{CardPower, CardWorth};

pub const CARD_POWER: &str = "card_power.csv";
/// The most cards that a sentence names as being too close to tell apart.
const MAX_NAMED: usize = 5;

/// Names the strongest card and the weakest, as far as intervals that hold for all the cards together single them out.
pub fn sentences(power: &CardPower, players: &str, too_few: &str) -> Vec<String> {
    let ranked = Vec::from_iter(power.ranked().into_iter().map(|(card, _)| card));
    match ranked[..] {
        [] => vec!["No card's worth can be measured: each was dealt to every player, or to none.".into()],
        [strongest, .., weakest] if ranked.iter().any(|card| card.matters()) => {
            vec![
                extreme(strongest, "strongest", players, &ranked, too_few),
                extreme(weakest, "weakest", players, &ranked, too_few),
            ]
        }
        [only] if only.matters() => {
            Vec::from_iter(worth(only).map(|worth| format!("For {players}, {worth}.")))
        }
        _ => {
            vec![format!("{too_few} to tell whether any card changes the chance of winning, for {players}.")]
        }
    }
}

fn extreme(card: &CardWorth, quality: &str, players: &str, all: &[&CardWorth], too_few: &str) -> String {
    let is_close = |other: &&&CardWorth| {
        let bands = card.joint_interval().zip(other.joint_interval());
        bands.is_none_or(|(own, other)| own.low <= other.high && other.low <= own.high)
    };
    let close = Vec::from_iter(all.iter().filter(is_close).map(|other| other.name.clone()));
    let verdict = match close.len() {
        1 => format!("For {players}, the {quality} card is {}.", card.name),
        ..=MAX_NAMED => {
            format!(
                "{too_few} to single out the {quality} card for {players}: it is one of {}.",
                listed(&close)
            )
        }
        count => {
            return format!(
                "{too_few} to single out the {quality} card for {players}: any of {count} cards could be it."
            );
        }
    };
    match worth(card) {
        Some(worth) if card.matters() => format!("{verdict} {}.", capital(&worth)),
        _ => verdict,
    }
}

/// `a player who is dealt wild4 wins about 34% of games, and a player who is not wins about 22%`
fn worth(card: &CardWorth) -> Option<String> {
    // Each share is known at least as well as the difference between them.
    let reach = card.difference?.interval?.half_width();
    let [with, without] = [card.wins_with?, card.wins_without?].map(|share| {
        let interval = Some(Interval::around(share, reach).clamp(0.0, 1.0));
        about(Estimate::bare(share).with_interval(interval), true)
    });
    Some(format!(
        "a player who is dealt {} wins {with} of games, and a player who is not wins {without}",
        card.name
    ))
}

/// A difference of shares, and its interval, in percentage points: `+11.4` and `+11.2 to +11.6`.
pub fn points(difference: Estimate) -> [String; 2] {
    let style = Style::of(difference, true);
    let signed = |figure: f64| format!("{}{}", if figure < 0.0 { "" } else { "+" }, style.number(figure));
    let range =
        difference.interval.map(|Interval { low, high }| format!("{} to {}", signed(low), signed(high)));
    [signed(difference.value), range.unwrap_or_default()]
}

/// The strongest card comes first.
pub fn table(power: &CardPower, players: &str, level: f64) -> Table {
    let row = |(card, difference): (&CardWorth, Estimate)| {
        let shares =
            [card.dealt, card.wins_with, card.wins_without].map(|share| percent(share.unwrap_or(0.0)));
        [card.name.clone()].into_iter().chain(shares).chain(points(difference)).collect()
    };
    let header = [
        "card",
        "players who are dealt one",
        "their chance to win",
        "chance of the other players",
        "difference, in percentage points",
        &interval_title(level),
    ];
    let rows = power.ranked().into_iter().map(row).collect();
    Table { rows, source: Some(CARD_POWER), ..Table::new(header, 1) }
        .captioned(format!("What each card is worth, for {players}"))
}

pub fn chart(power: &CardPower, players: &str) -> RowChart {
    let row = |(card, figure): (&CardWorth, Estimate)| {
        let [value, range] = points(figure);
        let reading = format!("{value} points ({range})");
        ChartRow { name: card.name.clone(), figure, reading, could_be_chance: !card.matters() }
    };
    RowChart {
        title: "What each card is worth",
        subtitle: format!(
            "What being dealt it adds to the chance of winning, for {players}; a grey card's worth could be chance"
        ),
        axis: "Percentage points",
        is_in_points: true,
        rows: power.ranked().into_iter().map(row).collect(),
    }
}

pub fn listing(CardPower { cards }: CardPower) -> Listing {
    let rows = cards.len();
    let row = move |row: usize| {
        let card = &cards[row];
        let [dealt, with, without] = [card.dealt, card.wins_with, card.wins_without].map(Datum::Number);
        vec![Datum::Text(card.name.clone()), dealt, with, without, Datum::Estimate(card.difference)]
    };
    let columns = &["card", "dealt", "wins_with", "wins_without", "difference"];
    Listing { file: CARD_POWER, columns, rows, row: Arc::new(row) }
}

//! What each card of a shedding game is worth, in sentences and a table.

use super::{
    Table,
    figure::{Style, percent},
    interval_title,
};
use crate::{
    run::{RunInfo, files::CARD_POWER},
    shed::{CardPower, CardWorth},
    stats::{Estimate, Interval},
    text::listed,
};

/// The most cards that a sentence names as being too close to tell apart.
const MAX_NAMED: usize = 4;

/// Names the strongest card and the weakest.
pub fn sentences(power: &CardPower) -> Vec<String> {
    let ranked = Vec::from_iter(power.ranked().into_iter().map(|(card, _)| card));
    let matters =
        |card: &&CardWorth| joint_interval(card).is_some_and(|band| band.low > 0.0 || band.high < 0.0);
    match ranked[..] {
        [strongest, .., weakest] if ranked.iter().any(matters) => {
            vec![extreme(strongest, "strong", &ranked), extreme(weakest, "weak", &ranked)]
        }
        _ => vec![
            "These games show no card that changes a player's chance of winning. More --games would show smaller effects.".into(),
        ],
    }
}

fn joint_interval(card: &CardWorth) -> Option<Interval> {
    card.joint_difference?.interval
}

fn extreme(card: &CardWorth, quality: &str, all: &[&CardWorth]) -> String {
    let is_close = |other: &&&CardWorth| {
        let bands = joint_interval(card).zip(joint_interval(other));
        other.name != card.name
            && bands.is_none_or(|(own, other)| own.low <= other.high && other.low <= own.high)
    };
    let close = Vec::from_iter(all.iter().filter(is_close).map(|other| other.name.clone()));
    let doubt = match close.len() {
        0 => String::new(),
        1..=MAX_NAMED => format!(" These games cannot tell it apart from {}.", listed(&close)),
        count => format!(" These games cannot tell it apart from {count} other cards."),
    };
    let [with, without] = [card.wins_with, card.wins_without].map(|share| percent(share.unwrap_or(0.0)));
    format!(
        "The {quality}est card is {}: a player who is dealt one wins {with} of games, and a player who is not wins {without}.{doubt}",
        card.name
    )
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
pub fn table(power: &CardPower, run: &RunInfo) -> Table {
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
        &interval_title(run),
    ];
    Table {
        rows: power.ranked().into_iter().map(row).collect(),
        source: Some(CARD_POWER),
        ..Table::new(header, 1)
    }
    .captioned("What each card is worth")
}

//! What a review says of every game: its length, fairness, choice and cards, and what skill is worth.

use oddsmith_core::{
    section::{
        ChartRow, RowChart, Table,
        about::{rounded, short},
        figure::{Style, cell, significant},
    },
    sim::settings::Choice,
    stats::Estimate,
    text::plural,
};

use super::table_size::{Skill, TableSize};
use crate::{card_power::CardPower, section::worth};

/// The figures are those of the `usual` size of table.
pub fn sentences(sizes: &[TableSize], usual: &TableSize) -> Vec<String> {
    let ((length, unit), fair) = (usual.length(), significant(100.0 * usual.fair_share(), 3));
    let by_skill = |stat: &str, is_share| in_words(usual, stat, is_share);
    let length = by_skill(&format!("median({length})"), false).map(|(figure, whose)| {
        format!("Length: a typical {} takes {figure} {}{whose}.", usual.rules.unit(), plural(unit))
    });
    let fairness = by_skill("P(winner_seat=1)", true).map(|(share, whose)| {
        format!("Fairness: the starter takes {share} of the wins{whose}. A fair share is {fair}%.")
    });
    let choice = by_skill("P(options>=2)", true)
        .map(|(share, whose)| format!("Choice: {share} of turns have two or more legal cards{whose}."));
    let skill = usual.wins_among(Skill::Random).zip(usual.wins_among(Skill::Greedy)).map(|(random, greedy)| {
        format!(
            "Skill: one fitted player takes {} of the wins among random players, and {} among greedy ones.",
            cell(Some(random), true),
            cell(Some(greedy), true)
        )
    });
    let heading = (sizes.len() > 1).then(|| format!("With {}:", usual.name));
    let lesson = format!("What fitted players learned: {}", usual.rules.fit().lesson.words);
    [heading, length, fairness, choice, cards_in_words(usual), skill, Some(lesson)]
        .into_iter()
        .flatten()
        .collect()
}

/// A figure, and whom it holds for. If the kinds of player differ by more than chance and a tenth, it gives both ends.
fn in_words(size: &TableSize, stat: &str, is_share: bool) -> Option<(String, String)> {
    let [(least_skill, least), (most_skill, most)] = ends(size, stat)?;
    let are_apart = least.interval.zip(most.interval).is_some_and(|(least, most)| least.high < most.low);
    let [low, high] = [least, most].map(|figure| brief(figure, is_share));
    Some(match are_apart && most.value > 1.1 * least.value {
        true => (
            format!("about {low} to {high}"),
            format!(
                ". That depends on skill: {low} for {} players, {high} for {}",
                least_skill.name(),
                most_skill.name()
            ),
        ),
        false if low == high => (format!("about {low}"), ", however well people play".into()),
        false => (format!("about {low} to {high}"), String::new()),
    })
}

/// The lowest and the highest figure of the kinds of player.
fn ends(size: &TableSize, stat: &str) -> Option<[(Skill, Estimate); 2]> {
    let mut figures =
        Vec::from_iter(Skill::ALL.iter().filter_map(|&skill| Some((skill, size.estimate(skill, stat)?))));
    figures.sort_by(|(_, a), (_, b)| a.value.total_cmp(&b.value));
    Some([*figures.first()?, *figures.last()?])
}

/// Whole percentages and three digits are enough for a review.
fn brief(figure: Estimate, is_share: bool) -> String {
    match rounded(figure) {
        Some(share) if is_share => format!("{:.0}%", 100.0 * share),
        Some(number) => significant(number, if number < 100.0 { 2 } else { 3 }),
        None => short(figure, is_share),
    }
}

fn cards_in_words(size: &TableSize) -> Option<String> {
    let power = size.cards(Skill::Fitted);
    let ranked = power.ranked();
    let [(strongest, most), (weakest, least)] = [*ranked.first()?, *ranked.last()?];
    if !(strongest.matters() || weakest.matters()) {
        return Some(
            "Cards: for fitted players, these games show no card that changes the chance of winning.".into(),
        );
    }
    let [most, least] = [most, least].map(worth::points);
    Some(format!(
        "Cards: for fitted players, being dealt a card changes the chance of winning by {} points ({}) for {}, down to {} ({}) for {}.",
        most[0], most[1], strongest.name, least[0], least[1], weakest.name
    ))
}

pub fn table(sizes: &[TableSize]) -> Table {
    let (length, unit) = sizes[0].length();
    let typical = format!("typical {}", plural(unit));
    let header = [
        "table",
        &typical,
        "starter's wins",
        "turns with a choice",
        "fitted among random",
        "fitted among greedy",
        "fair share",
    ];
    let row = |size: &TableSize| {
        let span = |stat: &str, is_share| match ends(size, stat)
            .map(|ends| ends.map(|(_, end)| brief(end, is_share)))
        {
            Some([low, high]) if low != high => format!("{low} to {high}"),
            ends => ends.map_or("–".into(), |[both, _]| both),
        };
        let mut row = vec![size.name.clone(), span(&format!("median({length})"), false)];
        row.extend([span("P(winner_seat=1)", true), span("P(options>=2)", true)]);
        row.extend(
            [Skill::Random, Skill::Greedy]
                .map(|others| size.wins_among(others).map_or("–".into(), |share| brief(share, true))),
        );
        row.push(format!("{:.0}%", 100.0 * size.fair_share()));
        row
    };
    Table { rows: sizes.iter().map(row).collect(), ..Table::new(header, 1) }
        .captioned("Each table. A span covers the three kinds of player")
}

pub fn cards(size: &TableSize) -> Table {
    let powers = Vec::from_iter(Skill::ALL.iter().map(|&skill| size.cards(skill)));
    let row = |name: &String| {
        let of_skill = |power: &CardPower| {
            let worth = power.cards.iter().find(|card| card.name == *name).and_then(|card| card.difference);
            worth.map(worth::points).map_or("–".into(), |[value, range]| format!("{value} ({range})"))
        };
        [name.clone()].into_iter().chain(powers.iter().map(of_skill)).collect()
    };
    let rows = powers[Skill::Fitted as usize].ranked().into_iter().map(|(card, _)| row(&card.name)).collect();
    let header = ["card".to_owned()]
        .into_iter()
        .chain(Skill::ALL.iter().map(|skill| format!("{} players", skill.name())));
    Table { rows, source: Some(worth::CARD_POWER), ..Table::new(header, 1) }.captioned(format!(
        "With {}: what being dealt each card adds to the chance of winning, in percentage points",
        size.name
    ))
}

pub fn charts(sizes: &[TableSize], usual: &TableSize) -> Vec<RowChart> {
    let row = |size: &TableSize, others: Skill| {
        let figure = size.wins_among(others)?;
        let name = format!("{}, among {}", size.name, others.name());
        Some(ChartRow { name, figure, reading: Style::of(figure, true).cell(figure), could_be_chance: false })
    };
    let skill = RowChart {
        title: "What skill is worth",
        subtitle: "The share of the wins that one fitted player takes".into(),
        axis: "Share of the wins",
        is_in_points: false,
        rows: sizes
            .iter()
            .flat_map(|size| [Skill::Random, Skill::Greedy].map(|others| row(size, others)))
            .flatten()
            .collect(),
    };
    vec![worth::chart(&usual.cards(Skill::Fitted), &format!("{} who are fitted", usual.name)), skill]
}

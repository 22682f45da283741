//! What is said of a pay table.

use oddsmith_core::{
    section::{
        ChartRow, RowChart, SUMMARY, Table,
        about::{rounded, too_few},
        figure::{Style, cell, one_in, significant},
    },
    sim::{Figures, Measure, Money, Stat, Summary},
    stats::Interval,
    text::{grouped, listed},
};

use crate::{Award, PayTable};

/// A simulated volatility is given only as a range if the ends of its interval differ by more than this factor.
const WIDEST_USEFUL: f64 = 1.5;

/// The return, the volatility and the hit rate.
pub fn sentences(figures: &Figures, pay_table: &PayTable) -> Vec<String> {
    let (Some(payout), Some(hit)) = (figures.row("payout"), figures.row("hit")) else {
        return Vec::new();
    };
    let mut sentences = vec![format!("The pay table returns {} of the stakes.", cell(payout.estimate, true))];
    sentences.extend(unseen_awards(figures, pay_table));
    sentences.extend(volatility(figures, payout));
    sentences.push(format!("A card is paid something in {} of games.", cell(hit.estimate, true)));
    sentences
}

fn unseen_awards(figures: &Figures, pay_table: &PayTable) -> Option<String> {
    figures.games?;
    let chance = |award: &Award| Some(figures.row(&award.metric)?.estimate?.value);
    let was_unseen = |award: &&Award| award.pays > Money::ZERO && chance(award) == Some(0.0);
    let unseen = Vec::from_iter(pay_table.awards.iter().filter(was_unseen).map(|award| award.name.clone()));
    (!unseen.is_empty()).then(|| {
        format!(
            "No card was paid {} in these games, so the true return may be higher, as its interval allows.",
            listed(&unseen)
        )
    })
}

fn volatility(figures: &Figures, payout: &Summary) -> Option<String> {
    const MEANING: &str = "the standard deviation of the payout";
    let Some(outcome) = &figures.outcome else {
        return Some(format!("Its volatility, {MEANING}, is {:.2} stakes.", payout.spread?.sd?));
    };
    let sd = outcome.summary_of(&Stat::new(&payout.metric, Measure::Sd))?.estimate?;
    let Interval { low, high } = sd.interval?;
    if high <= WIDEST_USEFUL * low {
        return Some(format!("Its volatility, {MEANING}, is {} stakes.", cell(Some(sd), false)));
    }
    Some(format!(
        "{} to pin down its volatility, {MEANING}: that is somewhere from {} to {} stakes, depending on how often the top awards come.",
        too_few(figures, "game"),
        significant(low, 2),
        significant(high, 2)
    ))
}

pub fn table(figures: &Figures, pay_table: &PayTable) -> Table {
    let row = |award: &Award| {
        let chance = figures.row(&award.metric)?.estimate?;
        let one_in = match chance.interval {
            None => one_in(chance.value)
                .or((chance.value > 0.0).then(|| format!("1 in {:.1}", chance.value.recip()))),
            Some(_) if rounded(chance).is_some_and(|chance| chance > 0.0) => {
                Some(match chance.value.recip() {
                    games @ ..100.0 => format!("about 1 in {}", significant(games, 2)),
                    games => format!("about 1 in {}", grouped(significant(games, 2).parse().ok()?)),
                })
            }
            Some(_) => None,
        };
        let (part, prize) = (chance.times(award.pays.number()), pay_table.prizes[award.prize].title.clone());
        let [chance, part] = [chance, part].map(|share| match share.interval {
            Some(_) => cell(Some(share), true),
            None => Style::exact(true).value(share.value),
        });
        Some(vec![
            award.name.clone(),
            prize,
            award.within.to_string(),
            award.pays.to_string(),
            chance,
            one_in.unwrap_or_default(),
            part,
        ])
    };
    let header = [
        "award",
        "pattern",
        "within calls",
        "pays",
        "chance that it is paid",
        "odds",
        "its part of the return",
    ];
    let rows = pay_table.awards.iter().filter_map(row).collect();
    Table { rows, source: Some(SUMMARY), ..Table::new(header, 2) }.captioned("The pay table")
}

pub fn chart(figures: &Figures, pay_table: &PayTable) -> Option<RowChart> {
    let row = |award: &Award| {
        let figure = figures.row(&award.metric)?.estimate?.times(award.pays.number());
        Some(ChartRow {
            name: award.name.clone(),
            figure,
            reading: cell(Some(figure), true),
            could_be_chance: false,
        })
    };
    Some(RowChart {
        title: "What each award adds to the return",
        subtitle: "Its chance of being paid, times what it pays".into(),
        axis: "Share of the stakes",
        is_in_points: false,
        rows: pay_table.awards.iter().map(row).collect::<Option<_>>()?,
    })
}

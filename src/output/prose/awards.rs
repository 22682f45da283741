//! What is said of a pay table.

use super::{
    Table,
    figure::{Style, cell, one_in},
};
use crate::{
    bingo::{Award, PayTable},
    run::files::SUMMARY,
    sim::Summary,
    study::Figures,
};

fn summary<'a>(figures: &'a Figures, metric: &str) -> Option<&'a Summary> {
    figures.summaries.iter().find(|summary| summary.metric.name == metric && !summary.was_asked)
}

/// The return and the hit rate.
pub fn sentences(figures: &Figures) -> Vec<String> {
    let (Some(payout), Some(hit)) = (summary(figures, "payout"), summary(figures, "hit")) else {
        return Vec::new();
    };
    let volatility = payout
        .spread
        .and_then(|spread| spread.sd)
        .map(|sd| format!(" Its volatility, the standard deviation of the payout, is {sd:.2} stakes."));
    vec![
        format!(
            "The pay table returns {} of the stakes.{}",
            cell(payout.estimate, true),
            volatility.unwrap_or_default()
        ),
        format!("A card is paid something in {} of games.", cell(hit.estimate, true)),
    ]
}

pub fn table(figures: &Figures, pay_table: &PayTable) -> Table {
    let row = |award: &Award| {
        let chance = summary(figures, &award.metric)?.estimate?;
        let one_in = one_in(chance.value)
            .or((chance.value > 0.0).then(|| format!("1 in {:.1}", chance.value.recip())));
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
    Table {
        rows: pay_table.awards.iter().filter_map(row).collect(),
        source: Some(SUMMARY),
        ..Table::new(header, 2)
    }
    .captioned("The pay table")
}

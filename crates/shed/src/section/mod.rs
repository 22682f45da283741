//! What shed says of its figures.

mod design;
pub(crate) mod worth;

use oddsmith_core::{
    section::{Section, about::too_few},
    sim::Figures,
};
pub use worth::CARD_POWER;

use crate::{card_power::CardPower, rules::ShedRules};

pub fn new(rules: &ShedRules, figures: &Figures) -> Section {
    let mut section = Section { sentences: design::sentences(rules, figures), ..Section::default() };
    if let Some(outcome) = &figures.outcome
        && !rules.card_groups.is_empty()
    {
        let power = CardPower::new(outcome);
        section.sentences.extend(worth::sentences(
            &power,
            &rules.players_in_words(),
            &too_few(figures, rules.unit()),
        ));
        section.further_tables.push(worth::table(
            &power,
            &rules.players_in_words(),
            1.0 - outcome.confidence.risk(),
        ));
        section.charts.push(worth::chart(&power, &rules.players_in_words()));
        section.listing = Some(worth::listing(power));
    }
    section
}

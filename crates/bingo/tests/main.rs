//! Bingo's tests, in one binary.

mod deal;
mod file;
mod kernel;
mod odds;
mod pattern;
mod random_rules;

use oddsmith_bingo::{Bingo, BingoRules, DealSpec, Supply};
use oddsmith_core::{error::Result, sim::settings::Settings};

/// The rules that `KEY=VALUE` pairs give.
fn rules_of(assignments: &str) -> Result<BingoRules> {
    BingoRules::new(&Settings::of(&Bingo::new(), assignments)?)
}

fn order_of(rules: &BingoRules) -> DealSpec {
    let Supply::Dealt(order) = rules.supply else { panic!("these cards are not dealt") };
    order
}

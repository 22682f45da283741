//! Shed's tests, in one binary.

mod bots;
mod chance;
mod effects;
mod encoding;
mod engines;
mod faults;
mod house_rules;
mod lanes;
mod limits;
mod pack;
mod random_rules;
mod record;
mod search;
mod sheet;
mod state;
mod strategy;
mod vector;

use oddsmith_core::{error::Result, sim::settings::Settings};
use oddsmith_shed::{Shed, ShedRules};

/// The rules that `KEY=VALUE` pairs give.
fn rules_of(assignments: &str) -> Result<ShedRules> {
    ShedRules::new(&Settings::of(&Shed::new(), assignments)?)
}

//! The figures of one size of table, or of any other case of `for-all`.

use oddsmith_core::{
    error::Result,
    sim::{
        Outcome, ReviewedCase,
        settings::{Choice, choices},
    },
    stats::{Confidence, Estimate},
    text::counted,
};

use crate::{card_power::CardPower, rules::ShedRules};

choices! {
    /// The kinds of player, in the order in which a review plays them.
    pub enum Skill {
        Random = "random",
        Greedy = "greedy",
        Fitted = "fitted",
    }
}

pub struct TableSize<'a> {
    /// Such as `3 players`.
    pub name: String,
    /// With `fitted` in every seat.
    pub rules: ShedRules,
    case: &'a ReviewedCase,
}

impl<'a> TableSize<'a> {
    pub fn new(case: &'a ReviewedCase) -> Result<Self> {
        let rules = ShedRules::new(&case.scenarios[Skill::Fitted as usize].settings)?;
        let name =
            if case.name.is_empty() { counted(rules.players as u64, "player") } else { case.name.clone() };
        Ok(Self { name, rules, case })
    }

    /// With this kind of player in every seat.
    pub fn outcome(&self, skill: Skill) -> &'a Outcome {
        &self.case.scenarios[skill as usize].outcome
    }

    pub fn estimate(&self, skill: Skill, stat: &str) -> Option<Estimate> {
        self.outcome(skill).estimate(stat).ok()?
    }

    pub fn cards(&self, skill: Skill) -> CardPower {
        CardPower::new(self.outcome(skill))
    }

    /// A copy of the outcome whose intervals hold together with those of many other claims.
    pub fn outcome_at(&self, skill: Skill, confidence: Confidence) -> Outcome {
        let mut outcome = self.outcome(skill).clone();
        outcome.confidence = confidence;
        outcome
    }

    /// The share of the won games that go to one `fitted` player, among `random` or `greedy` ones.
    pub fn wins_among(&self, others: Skill) -> Option<Estimate> {
        self.case.scenarios[Skill::ALL.len() + others as usize].outcome.estimate("P(winner_player=1)").ok()?
    }

    pub fn fair_share(&self) -> f64 {
        1.0 / self.rules.players as f64
    }

    /// The metric for how long a game or a match takes, and its unit.
    pub fn length(&self) -> (&'static str, &'static str) {
        match (self.rules.match_end.is_some(), self.rules.pace.is_some()) {
            (true, true) => ("match_minutes", "minute"),
            (true, false) => ("match_turns", "turn"),
            (false, true) => ("minutes", "minute"),
            (false, false) => ("turns", "turn"),
        }
    }
}

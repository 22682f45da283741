//! One scenario being played, in one go or in looks of growing size.

use std::sync::Arc;

use super::Study;
use crate::{
    error::{Result, refuse},
    sim::{Order, Outcome, PartId, Plan, REPLICATES, Rules, Runner, Tally, settings::Layer},
};

/// After how many blocks a study looks at its figures. These are fixed, so that stopping is reproducible.
#[derive(Clone, Copy, PartialEq)]
pub enum Looks {
    /// Only at the end.
    Once,
    /// After 16, 32, 64, …
    Doubling,
    /// After 64, 128, 192, 256, 384, 512, …, so that every replicate has as many.
    Gentle,
}

impl Looks {
    fn blocks_by(self, look: usize) -> u64 {
        match (self, look) {
            (Self::Once, _) => u64::MAX,
            (Self::Doubling, _) => 16 << look,
            (Self::Gentle, 0) => REPLICATES,
            (Self::Gentle, _) => (REPLICATES * [3, 2][look % 2]) << ((look - 1) / 2),
        }
    }

    /// How many it takes to play the whole plan.
    pub fn most(self, plan: &Plan) -> usize {
        1 + (0..).take_while(|&look| self.blocks_by(look) < plan.blocks()).count()
    }
}

pub struct Trial {
    pub rules: Arc<dyn Rules>,
    pub plan: Plan,
    pub outcome: Outcome,
    /// What its changes drop from the study's settings.
    pub warnings: Vec<String>,
    /// Why it cannot be played, if that came out only in the playing.
    pub refusal: Option<String>,
    /// Whether the study can do without it.
    pub is_optional: bool,
    /// Whether the last look lacks blocks, as after an interruption.
    pub is_short: bool,
    next: PartId,
    ordered: u64,
}

impl Trial {
    pub fn new(study: &Study, scenario: usize, changes: &Layer) -> Result<Self> {
        study.check()?;
        let settings = study.settings(changes)?;
        let rules: Arc<dyn Rules> = study.game.rules(&settings)?.into();
        let trial = Self {
            plan: Plan::new(study.seed, study.games, rules.sets())?,
            outcome: Outcome {
                metrics: rules.metrics(),
                tally: Tally::default(),
                confidence: study.intervals(),
            },
            rules,
            warnings: settings.warnings_of_last_layer(),
            refusal: None,
            is_optional: false,
            is_short: false,
            next: PartId { scenario, look: 0 },
            ordered: 0,
        };
        if study.precision.is_some() {
            trial.check_can_stop_early("--precision")?;
        }
        Ok(trial)
    }

    /// The study's own settings, which must have every metric that is asked about.
    pub fn of_base(study: &Study) -> Result<Self> {
        let trial = Self::new(study, 0, &Layer::default())?;
        for stat in study.show.iter().chain(study.precision.iter().map(|precision| &precision.stat)) {
            stat.locate(&trial.outcome.metrics)?;
        }
        Ok(trial)
    }

    pub fn check_can_stop_early(&self, who: &str) -> Result<()> {
        if !self.plan.can_stop_early() {
            refuse!(
                "{who} decides the length of the run, so the games cannot be split between a number of sets; drop --sets, or give --sets 1"
            );
        }
        Ok(())
    }

    pub fn can_go_on(&self) -> bool {
        self.ordered < self.plan.blocks() && self.refusal.is_none() && !self.is_short
    }

    /// Plays the next look of each trial, all at once so that every core has work.
    pub fn advance<'a>(
        runner: &mut Runner,
        looks: Looks,
        trials: impl IntoIterator<Item = &'a mut Self>,
    ) -> Result<()> {
        let trials: Vec<&mut Self> = trials.into_iter().collect();
        let orders: Vec<Order> = trials.iter().map(|trial| trial.order(looks)).collect();
        for ((trial, part), order) in trials.into_iter().zip(runner.play(&orders)?).zip(&orders) {
            trial.outcome.tally.add(&part.tally);
            trial.is_short = !part.blocks.missing(order.blocks.clone()).is_empty();
            trial.refusal = part.refusal;
            trial.ordered = order.blocks.end;
            trial.next.look += 1;
        }
        Ok(())
    }

    fn order(&self, looks: Looks) -> Order {
        let blocks = self.ordered..looks.blocks_by(self.next.look).min(self.plan.blocks());
        Order {
            id: self.next,
            rules: Arc::clone(&self.rules),
            plan: self.plan,
            blocks,
            is_optional: self.is_optional,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gentle_looks_grow_by_a_half_or_a_third() {
        assert_eq!(
            [0, 1, 2, 3, 4, 5, 6].map(|look| Looks::Gentle.blocks_by(look)),
            [64, 128, 192, 256, 384, 512, 768]
        );
    }
}

//! One scenario being played, in one go or in *looks*: stages of growing size, after each of which the study reads its
//! figures.

use std::sync::Arc;

use oddsmith_core::{
    error::{Result, refuse},
    sim::{Logging, Outcome, Plan, REPLICATES, Rules, Runner, TallyId, WorkRequest, settings::Layer},
};

use crate::Setup;

/// The schedule of looks: after how many blocks a study reads its figures. It is fixed in advance, so that a run always
/// stops at the same point.
#[derive(Clone, Copy, PartialEq)]
pub enum Looks {
    /// Only at the end.
    Once,
    /// After this many blocks, then twice as many, and so on.
    DoublingFrom(u64),
    /// After 64, 128, 192, 256, 384, 512, … blocks. These are multiples of 64, so every replicate has the same number
    /// of blocks.
    Gentle,
}

impl Looks {
    fn blocks_by(self, look: usize) -> u64 {
        match (self, look) {
            (Self::Once, _) => u64::MAX,
            (Self::DoublingFrom(first), _) => first << look,
            (Self::Gentle, 0) => REPLICATES,
            (Self::Gentle, _) => (REPLICATES * [3, 2][look % 2]) << ((look - 1) / 2),
        }
    }

    /// How many looks it takes to play the whole plan.
    pub fn most(self, plan: &Plan) -> usize {
        1 + (0..).take_while(|&look| self.blocks_by(look) < plan.blocks()).count()
    }
}

pub struct ScenarioRun {
    pub rules: Arc<dyn Rules>,
    pub plan: Plan,
    pub logging: Arc<Logging>,
    pub outcome: Outcome,
    /// Warnings about the study's settings that this scenario's changes drop.
    pub warnings: Vec<String>,
    /// Why the scenario cannot be played, if that was discovered only during play.
    pub refusal: Option<String>,
    /// Whether the study goes on without this scenario if it proves impossible.
    pub is_optional: bool,
    /// Whether the last look lacks blocks, as after an interruption.
    pub is_short: bool,
    /// If only rough estimates of some metrics are needed: the indices of those metrics. The counts of other metrics
    /// are not kept.
    pub sketched: Option<Arc<[usize]>>,
    next: TallyId,
    requested: u64,
}

impl ScenarioRun {
    pub fn new(setup: &Setup, scenario: usize, changes: &Layer) -> Result<Self> {
        let settings = setup.settings(changes)?;
        let rules: Arc<dyn Rules> = setup.game().rules(&settings)?.into();
        let plan = Plan::of(&*rules, setup.seed, setup.games, setup.may_stop_early)?;
        let mut metrics = rules.metrics();
        // A study words its sentences from any one scenario's metrics.
        for cards in metrics.iter_mut().flat_map(|metric| &mut metric.dealt_cards) {
            if setup.varied_keys.iter().any(|key| key == cards.players_key) {
                cards.players = "the bots that play".into();
            }
        }
        // A condition that does not fit these metrics is left out here. The error comes later, from the statistic that
        // uses the condition.
        let conditions =
            setup.conditions.iter().filter(|condition| condition.check(&metrics).is_ok()).cloned().collect();
        let logging = Arc::new(Logging {
            metrics,
            conditions,
            writes_rows: setup.records,
            most_columns: setup.saved_columns,
        });
        let scenario_run = Self {
            plan: if setup.is_slow { plan.with_small_blocks() } else { plan },
            outcome: Outcome::new(&logging, setup.confidence),
            logging,
            rules,
            warnings: settings.warnings_of_last_layer(),
            refusal: None,
            is_optional: false,
            is_short: false,
            sketched: None,
            next: TallyId { scenario, look: 0 },
            requested: 0,
        };
        if setup.precision.is_some() {
            scenario_run.check_can_stop_early("⟦precision⟧")?;
        }
        Ok(scenario_run)
    }

    /// The scenario with the study's settings unchanged. It must have every metric that is asked about.
    pub fn of_base(setup: &Setup) -> Result<Self> {
        Self::with_every_metric(setup, 0, &Layer::default())
    }

    pub fn with_every_metric(setup: &Setup, scenario: usize, changes: &Layer) -> Result<Self> {
        setup.stop.check()?;
        let scenario_run = Self::new(setup, scenario, changes)?;
        let shown = setup.show.iter().map(|stat| (stat, "show"));
        for (stat, option) in
            shown.chain(setup.precision.iter().map(|precision| (&precision.stat, "precision")))
        {
            stat.locate(&scenario_run.outcome.metrics).map_err(|error| error.about(option))?;
        }
        Ok(scenario_run)
    }

    pub fn check_can_stop_early(&self, who: &str) -> Result<()> {
        if !self.plan.can_stop_early() {
            refuse!(
                "{who} decides the length of the run, so the games cannot be split between a number of sets; drop ⟦sets⟧, or give ⟦sets⟧ 1"
            );
        }
        Ok(())
    }

    pub fn can_go_on(&self) -> bool {
        self.requested < self.plan.blocks() && self.refusal.is_none() && !self.is_short
    }

    /// Switches to a new seed, so that the scenario plays fresh games, which are saved separately from any that it
    /// played before.
    pub fn start_afresh(&mut self, seed: u64) {
        /// Fresh games are saved under look numbers from here on. No scenario has this many looks, so the ids cannot clash.
        const FIRST_FRESH_LOOK: usize = 1000;
        (self.plan, self.next.look) = (self.plan.with_luck(seed), FIRST_FRESH_LOOK);
    }

    /// How many games it will have played after its next look.
    pub fn games_after(&self, looks: Looks) -> u64 {
        self.plan.games_in(self.request(looks).blocks.end)
    }

    /// Plays the next look of each scenario, all at once so that every core has work.
    pub fn advance<'a>(
        runner: &mut Runner,
        looks: Looks,
        scenario_runs: impl IntoIterator<Item = &'a mut Self>,
    ) -> Result<()> {
        let scenario_runs: Vec<&mut Self> = scenario_runs.into_iter().collect();
        let requests: Vec<WorkRequest> =
            scenario_runs.iter().map(|scenario_run| scenario_run.request(looks)).collect();
        for ((scenario_run, part), request) in
            scenario_runs.into_iter().zip(runner.play(&requests)?).zip(&requests)
        {
            scenario_run.outcome.tally.absorb(part.tally);
            scenario_run.is_short = !part.blocks.missing(request.blocks.clone()).is_empty();
            scenario_run.refusal = part.refusal;
            scenario_run.requested = request.blocks.end;
            scenario_run.next.look += 1;
        }
        Ok(())
    }

    fn request(&self, looks: Looks) -> WorkRequest {
        let blocks = self.requested..looks.blocks_by(self.next.look).min(self.plan.blocks());
        WorkRequest {
            id: self.next,
            rules: Arc::clone(&self.rules),
            logging: Arc::clone(&self.logging),
            plan: self.plan,
            blocks,
            is_optional: self.is_optional,
            sketched: self.sketched.clone(),
        }
    }
}

impl Setup<'_> {
    /// Plays each scenario to its end, or until it is as precise as was asked.
    pub(crate) fn play_out(&self, runner: &mut Runner, scenario_runs: &mut [ScenarioRun]) -> Result<()> {
        let Some(precision) = &self.precision else {
            return ScenarioRun::advance(runner, Looks::Once, scenario_runs);
        };
        let mut open: Vec<&mut ScenarioRun> = scenario_runs.iter_mut().collect();
        while !open.is_empty() {
            ScenarioRun::advance(
                runner,
                Looks::Gentle,
                open.iter_mut().map(|scenario_run| &mut **scenario_run),
            )?;
            open.retain(|scenario_run| {
                scenario_run.can_go_on() && !precision.judge_outcome(&scenario_run.outcome).is_reached()
            });
        }
        Ok(())
    }

    /// Tells the monitor how many games this number of scenarios will take in all, if that is known in advance.
    pub(crate) fn announce(&self, runner: &Runner, scenarios: usize) {
        if self.precision.is_none() {
            let shards = runner.shard.map_or(1, |shard| shard.of.into());
            runner.monitor.expect((self.games / shards).saturating_mul(scenarios as u64));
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

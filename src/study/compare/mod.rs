//! What a change of rules does, and whether the difference is real.

mod change;
mod pair;

pub use change::{Aspect, Change};
use pair::Pair;

use super::{
    Figures, Setup, Stop, Variant,
    scenario_run::{Looks, ScenarioRun},
};
use crate::{
    error::{Result, refuse},
    sim::{Dice, Purpose, Runner, Stat},
    stats::Interval,
};

/// A baseline and its variants, compared.
pub struct Comparison {
    /// The baseline first.
    pub(crate) sides: Vec<Side>,
    pub(crate) changes: Vec<Change>,
    pub(crate) stop: Option<Stop>,
}

pub struct Side {
    pub name: String,
    pub figures: Figures,
}

impl Comparison {
    /// Every figure that was compared, variant by variant.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}

/// A comparison, checked and ready to be played.
pub struct PreparedComparison {
    names: Vec<String>,
    scenario_runs: Vec<ScenarioRun>,
}

impl PreparedComparison {
    pub fn new(setup: &Setup, variants: &[Variant]) -> Result<Self> {
        if variants.is_empty() {
            refuse!("say what to compare with, as in ⟦variant⟧ 'players=4'");
        }
        let mut prepared =
            Self { names: vec!["baseline".into()], scenario_runs: vec![ScenarioRun::of_base(setup)?] };
        for (scenario, Variant { name, changes }) in (1..).zip(variants) {
            if name == "baseline"
                || variants[..scenario - 1]
                    .iter()
                    .any(|earlier| earlier.name == *name && !earlier.is_like(changes, setup.game()))
            {
                refuse!("two sides are called `{name}`; name a variant by putting 'NAME: ' before it");
            }
            let mut scenario_run = ScenarioRun::new(setup, scenario, changes)
                .map_err(|error| error.at(format_args!("variant `{name}`")))?;
            if setup.independent {
                scenario_run.plan = scenario_run
                    .plan
                    .with_luck(Dice::new(setup.seed, Purpose::Variant, scenario as u64).word());
            }
            prepared.scenario_runs.push(scenario_run);
            prepared.names.push(name.clone());
        }
        Ok(prepared)
    }

    pub fn warnings(&self) -> Vec<String> {
        let of_side = |(name, side): (&String, &ScenarioRun)| {
            let warnings = side.warnings.iter().cloned().chain(side.rules.warnings());
            warnings.map(|warning| format!("with {name}, {warning}")).collect::<Vec<_>>()
        };
        self.names.iter().zip(&self.scenario_runs).flat_map(of_side).collect()
    }

    pub fn run(mut self, setup: &Setup, runner: &mut Runner) -> Result<Comparison> {
        setup.announce(runner, self.scenario_runs.len());
        let looks = if setup.precision.is_some() { Looks::Gentle } else { Looks::Once };
        let mut stop = None;
        while self.scenario_runs.iter().all(ScenarioRun::can_go_on) && !stop.is_some_and(Stop::is_reached) {
            ScenarioRun::advance(runner, looks, &mut self.scenario_runs)?;
            stop = setup.precision.as_ref().map(|precision| precision.judge(self.widest(&precision.stat)));
        }
        let mut changes: Vec<Change> = self.pairs().flat_map(|pair| pair.changes(setup)).collect();
        change::adjust(&mut changes, setup.confidence);
        let side = |(name, scenario_run)| Side {
            name,
            figures: Figures { stop: None, outcome: None, ..Figures::of(setup, scenario_run) },
        };
        Ok(Comparison {
            sides: self.names.into_iter().zip(&self.scenario_runs).map(side).collect(),
            changes,
            stop,
        })
    }

    fn pairs(&self) -> impl Iterator<Item = Pair<'_>> {
        let before = &self.scenario_runs[0].outcome;
        self.scenario_runs[1..].iter().enumerate().map(move |(variant, scenario_run)| Pair {
            variant,
            before,
            after: &scenario_run.outcome,
        })
    }

    /// The widest of the variants' intervals for a difference in `stat`, if they all have one.
    fn widest(&self, stat: &Stat) -> Option<Interval> {
        let changes = self.pairs().filter_map(|pair| pair.change(stat, Aspect::Asked));
        let intervals: Vec<Interval> = changes.map(|change| change.interval).collect::<Option<_>>()?;
        intervals.into_iter().max_by(|a, b| a.half_width().total_cmp(&b.half_width()))
    }
}

//! What a change of rules does, and whether the difference is real.

mod change;
mod pair;

pub use change::{Aspect, Change};
use pair::Pair;

use super::{
    Figures, Stop, Study, Variant,
    trial::{Looks, Trial},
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
pub struct Contest {
    names: Vec<String>,
    trials: Vec<Trial>,
}

impl Contest {
    pub fn new(study: &Study, variants: &[Variant]) -> Result<Self> {
        if variants.is_empty() {
            refuse!("say what to compare with, as in --variant 'players=4'");
        }
        let mut contest = Self { names: vec!["baseline".into()], trials: vec![Trial::of_base(study)?] };
        for (scenario, Variant { name, changes }) in (1..).zip(variants) {
            if name == "baseline"
                || variants[..scenario - 1]
                    .iter()
                    .any(|earlier| earlier.name == *name && !earlier.is_like(changes, study.game))
            {
                refuse!("two sides are called `{name}`; name a variant by putting 'NAME: ' before it");
            }
            let mut trial = Trial::new(study, scenario, changes)
                .map_err(|error| error.at(format_args!("variant `{name}`")))?;
            if study.independent {
                trial.plan =
                    trial.plan.with_luck(Dice::new(study.seed, Purpose::Variant, scenario as u64).word());
            }
            contest.trials.push(trial);
            contest.names.push(name.clone());
        }
        Ok(contest)
    }

    pub fn warnings(&self) -> Vec<String> {
        let sides = self.names.iter().zip(&self.trials);
        sides
            .flat_map(|(name, trial)| {
                trial.warnings.iter().map(move |warning| format!("variant `{name}`: {warning}"))
            })
            .collect()
    }

    pub fn run(mut self, study: &Study, runner: &mut Runner) -> Result<Comparison> {
        study.announce(runner, self.trials.len());
        let looks = if study.precision.is_some() { Looks::Gentle } else { Looks::Once };
        let mut stop = None;
        while self.trials.iter().all(Trial::can_go_on) && !stop.is_some_and(Stop::is_reached) {
            Trial::advance(runner, looks, &mut self.trials)?;
            stop = study.precision.as_ref().map(|precision| precision.judge(self.widest(&precision.stat)));
        }
        let mut changes: Vec<Change> = self.pairs().flat_map(|pair| pair.changes(study)).collect();
        change::adjust(&mut changes, study.intervals());
        let side = |(name, trial)| {
            Ok(Side { name, figures: Figures { stop: None, fairness: None, ..Figures::of(study, trial)? } })
        };
        Ok(Comparison {
            sides: self.names.into_iter().zip(&self.trials).map(side).collect::<Result<_>>()?,
            changes,
            stop,
        })
    }

    fn pairs(&self) -> impl Iterator<Item = Pair<'_>> {
        let before = &self.trials[0].outcome;
        self.trials[1..].iter().enumerate().map(move |(variant, trial)| Pair {
            variant,
            before,
            after: &trial.outcome,
        })
    }

    /// The widest of the variants' intervals for a difference in `stat`, if they all have one.
    fn widest(&self, stat: &Stat) -> Option<Interval> {
        let changes = self.pairs().filter_map(|pair| pair.change(stat, Aspect::Asked));
        let intervals: Vec<Interval> = changes.map(|change| change.interval).collect::<Option<_>>()?;
        intervals.into_iter().max_by(|a, b| a.half_width().total_cmp(&b.half_width()))
    }
}

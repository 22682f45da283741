//! Finds the best option of each of several choices, from trials that vary them all at once.
//!
//! It takes each option to add a fixed amount to the share of the wins. That is truer the nearer the trials are to each
//! other, and they draw nearer as options are dropped.

use oddsmith_core::sim::Dice;

use super::CLEARLY;

/// How often the amounts are refined, each choice in turn.
const PASSES: usize = 30;

/// One thing to decide.
#[derive(Clone, Copy)]
pub struct Choice {
    pub options: usize,
    /// The option that stays unless another is clearly better.
    pub usual: usize,
}

pub struct Trial {
    /// An option for each choice.
    pub picks: Vec<usize>,
    pub round: usize,
    pub wins: f64,
}

pub struct Options {
    /// The last stands for the round of a trial, since the trials of later rounds are better all over.
    choices: Vec<Vec<Candidate>>,
    usual: Vec<usize>,
    trials: Vec<Trial>,
    /// The standard error of one trial.
    noise: f64,
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    adds: f64,
    trials: u32,
    is_dropped: bool,
}

impl Trial {
    fn option(&self, choice: usize) -> usize {
        self.picks.get(choice).copied().unwrap_or(self.round)
    }
}

impl Options {
    pub fn new(choices: Vec<Choice>) -> Self {
        let candidates = choices.iter().map(|choice| vec![Candidate::default(); choice.options]);
        Self {
            choices: candidates.chain([Vec::new()]).collect(),
            usual: choices.iter().map(|choice| choice.usual).collect(),
            trials: Vec::new(),
            noise: 0.0,
        }
    }

    /// Picks for some trials, in which the options that are left come up equally often.
    pub fn sample(&self, trials: usize, dice: &mut Dice) -> Vec<Vec<usize>> {
        let mut picks = vec![Vec::new(); trials];
        for candidates in &self.choices[..self.usual.len()] {
            let left = (0..candidates.len()).filter(|&option| !candidates[option].is_dropped);
            let mut options = Vec::from_iter(left.cycle().take(trials));
            for of_trial in &mut picks {
                of_trial.push(options.swap_remove(dice.index(options.len())));
            }
        }
        picks
    }

    /// Adds a round of trials, and drops the options that are now clearly worse than the best of their choice.
    pub fn learn_from(&mut self, trials: Vec<Trial>, noise: f64) {
        self.choices[self.usual.len()].push(Candidate::default());
        for trial in &trials {
            self.choices
                .iter_mut()
                .enumerate()
                .for_each(|(choice, options)| options[trial.option(choice)].trials += 1);
        }
        self.trials.extend(trials);
        self.noise = noise;
        for _ in 0..PASSES {
            (0..self.choices.len()).rev().for_each(|choice| self.refine(choice));
        }
        for choice in 0..self.usual.len() {
            let best = self.leader(choice);
            for option in 0..self.choices[choice].len() {
                self.choices[choice][option].is_dropped |= self.is_clearly_better(choice, best, option);
            }
        }
    }

    /// For each choice, the usual option if it is still left, and otherwise the leader.
    pub fn best(&self) -> Vec<usize> {
        let pick = |(choice, &usual): (usize, &usize)| match self.choices[choice][usual].is_dropped {
            true => self.leader(choice),
            false => usual,
        };
        self.usual.iter().enumerate().map(pick).collect()
    }

    /// Moves what each option of a choice adds by the mean of what its trials leave unexplained.
    fn refine(&mut self, choice: usize) {
        let mut unexplained = vec![0.0; self.choices[choice].len()];
        for trial in &self.trials {
            let added =
                self.choices.iter().enumerate().map(|(each, options)| options[trial.option(each)].adds);
            unexplained[trial.option(choice)] += trial.wins - added.sum::<f64>();
        }
        for (candidate, sum) in self.choices[choice].iter_mut().zip(unexplained) {
            candidate.adds += sum / f64::from(candidate.trials.max(1));
        }
    }

    fn leader(&self, choice: usize) -> usize {
        let left = self.choices[choice].iter().enumerate().filter(|(_, candidate)| !candidate.is_dropped);
        left.max_by(|(_, a), (_, b)| a.adds.total_cmp(&b.adds)).expect("the leader is never dropped").0
    }

    fn is_clearly_better(&self, choice: usize, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|option| self.choices[choice][option]);
        let std_err = self.noise * (1.0 / f64::from(one.trials) + 1.0 / f64::from(other.trials)).sqrt();
        one.adds - other.adds > CLEARLY * std_err
    }
}

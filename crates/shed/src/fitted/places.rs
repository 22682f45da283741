//! Finds a better place in the order for each card, from trials that move all the cards at once.
//!
//! It takes each card's place to add a fixed amount to the share of the wins. That is true only of plans that are near
//! to each other, so a trial moves no card by more than one place.

use oddsmith_core::sim::{
    Dice,
    settings::{Choice, choices},
};

choices! {
    /// Where a rank comes in the order. Blocking comes after the first, and the plain cards after the third.
    pub enum Place {
        First = "first",
        Early = "early",
        BeforePlain = "before plain cards",
        AfterPlain = "after plain cards",
        Last = "last",
    }
}

/// How often the amounts are refined, each card in turn.
const PASSES: usize = 30;
/// A card moves if that gains this many standard errors. A wrong move costs little, and a later round can undo it.
const WORTH_A_MOVE: f64 = 1.3;

/// The places of the cards in some trials. Each card keeps its place in about half, and is a place away in the rest.
pub fn near(places: &[Place], trials: usize, dice: &mut Dice) -> Vec<Vec<Place>> {
    let mut near = vec![Vec::new(); trials];
    for &place in places {
        let neighbours = Place::ALL.iter().filter(|&&other| (other as usize).abs_diff(place as usize) == 1);
        let mut left = Vec::from_iter(neighbours.copied().chain([place; 2]).cycle().take(trials));
        for of_trial in &mut near {
            of_trial.push(left.swap_remove(dice.index(left.len())));
        }
    }
    near
}

pub struct Trial {
    /// By card.
    pub places: Vec<Place>,
    pub wins: f64,
}

pub struct Evidence {
    rounds: Vec<Vec<Trial>>,
    /// By card and place.
    amounts: Vec<[Amount; Place::ALL.len()]>,
    /// The standard error of one trial.
    noise: f64,
}

/// What one place of one card adds to the wins.
#[derive(Clone, Copy, Default)]
struct Amount {
    adds: f64,
    trials: f64,
}

impl Evidence {
    pub fn new(cards: usize, noise: f64) -> Self {
        Self { rounds: Vec::new(), amounts: vec![Default::default(); cards], noise }
    }

    pub fn add_round(&mut self, trials: impl Iterator<Item = Trial>) {
        let trials = Vec::from_iter(trials);
        for (card, &place) in trials.iter().flat_map(|trial| trial.places.iter().enumerate()) {
            self.amounts[card][place as usize].trials += 1.0;
        }
        self.rounds.push(trials);
        for _ in 0..PASSES {
            (0..self.amounts.len()).for_each(|card| self.refine(card));
        }
    }

    /// For each card, the best place that has been tried, if that is worth a move from the present one.
    pub fn improve(&self, present: &[Place]) -> Vec<Place> {
        let best = |(amounts, &present): (&[Amount; Place::ALL.len()], &Place)| {
            let here: Amount = amounts[present as usize];
            let gain = |place: Place| {
                let there = amounts[place as usize];
                let std_err = self.noise * (1.0 / here.trials + 1.0 / there.trials).sqrt();
                there.adds - here.adds - WORTH_A_MOVE * std_err
            };
            let better = Place::ALL.iter().copied().filter(|&place| gain(place) > 0.0);
            better.max_by(|&a, &b| gain(a).total_cmp(&gain(b))).unwrap_or(present)
        };
        self.amounts.iter().zip(present).map(best).collect()
    }

    /// Moves what each place of a card adds by the mean of what its trials leave unexplained. A trial is compared only
    /// with those of its own round, which had the same deals.
    fn refine(&mut self, card: usize) {
        let mut sums = [0.0; Place::ALL.len()];
        for round in &self.rounds {
            let of_round =
                round.iter().map(|trial| self.unexplained(trial)).sum::<f64>() / round.len() as f64;
            for trial in round {
                sums[trial.places[card] as usize] += self.unexplained(trial) - of_round;
            }
        }
        for (amount, sum) in self.amounts[card].iter_mut().zip(sums) {
            amount.adds += sum / amount.trials.max(1.0);
        }
    }

    fn unexplained(&self, trial: &Trial) -> f64 {
        let added =
            self.amounts.iter().zip(&trial.places).map(|(amounts, &place)| amounts[place as usize].adds);
        trial.wins - added.sum::<f64>()
    }
}

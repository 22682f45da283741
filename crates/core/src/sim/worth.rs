//! `worth(CARD)`: how much being dealt a card changes a player's chance of winning.
//!
//! The deal is random, so players who were dealt a card differ from the others by that card alone, and by the
//! card whose place it took. Comparing their wins is a fair experiment.

use super::{Kind, Metric, Outcome, Recorder};
use crate::{
    error::{Result, refuse},
    stats::{Counts, Estimate, Gain, Rough, Split, Trials},
    text::{excerpt, suggest},
};

/// The cards whose worth a run measures. They belong to the metric that says which seat won.
#[derive(Clone, Debug, PartialEq)]
pub struct DealtCards {
    pub names: Vec<String>,
    /// Whom the figures hold for, such as `greedy players`.
    pub players: String,
    /// The setting that decides how they play.
    pub players_key: &'static str,
}

/// What `worth(…)` asks about.
#[derive(Clone, Debug, PartialEq)]
pub enum WhichCard {
    Named(String),
    Strongest,
}

impl DealtCards {
    /// Enters, for one won game, how many players were dealt the card at this index, and whether the winner was.
    #[inline(always)]
    pub fn count(card: usize, players: usize, has_winner: bool, recorder: &mut Recorder) {
        let [dealt, won] = counters(card);
        recorder.count_aside_in_replicate(dealt, players as u64);
        recorder.count_aside_in_replicate(won, has_winner.into());
    }

    /// The index of the metric that has the cards, and the indices of the cards that are meant.
    pub(super) fn locate(which: &WhichCard, metrics: &[Metric]) -> Result<(usize, Vec<usize>)> {
        let found = metrics
            .iter()
            .enumerate()
            .find_map(|(index, metric)| Some((index, metric.dealt_cards.as_ref()?)));
        let Some((metric, Self { names, .. })) = found else {
            refuse!("worth({which}) needs a card game that is played with ⟦per-card⟧");
        };
        let WhichCard::Named(name) = which else { return Ok((metric, (0..names.len()).collect())) };
        let in_any_case = || names.iter().position(|known| known.to_lowercase() == name.to_lowercase());
        match names.iter().position(|known| known == name).or_else(in_any_case) {
            Some(card) => Ok((metric, vec![card])),
            None => {
                refuse!("there is no card `{}` to give the worth of; {}", excerpt(name), suggest(name, names))
            }
        }
    }
}

/// Where a replicate counts the players who were dealt a card, and the winners among them.
#[inline(always)]
fn counters(card: usize) -> [u32; 2] {
    [2 * card as u32, 2 * card as u32 + 1]
}

#[doc(hidden)]
impl Outcome {
    /// The wins of the players with and without each of the dealt cards. It is empty if the run measures none.
    pub fn gains(&self) -> Vec<Gain> {
        let Ok((metric, cards)) = DealtCards::locate(&WhichCard::Strongest, &self.metrics) else {
            return Vec::new();
        };
        let Kind::Category(players) = self.metrics[metric].kind else { unreachable!("seats are a category") };
        let wins = Vec::from_iter(self.tally.replicates(metric).into_iter().map(Counts::total));
        let counts = self.tally.side_counts_by_replicate();
        let gain = |card: usize| {
            let split = |(&wins, counts): (&u64, &&Counts)| {
                let [dealt, won] = counters(card).map(|counter| counts.count(counter));
                Split {
                    with: Trials { hits: won, size: dealt },
                    without: Trials { hits: wins - won, size: wins * u64::from(players) - dealt },
                }
            };
            Gain::new(wins.iter().zip(&counts).map(split).collect())
        };
        cards.into_iter().map(gain).collect()
    }

    /// The largest worth lies between the largest of the lower ends and the largest of the upper ends, of intervals that
    /// hold for all the cards together.
    pub fn worth(&self, which: &WhichCard) -> Option<Estimate> {
        let gains = self.gains_of(which);
        let confidence =
            if gains.len() > 1 { self.confidence.shared_among(gains.len()) } else { self.confidence };
        gains.iter().filter_map(|gain| gain.estimate(confidence)).reduce(|one, other| {
            let interval = one.interval.zip(other.interval).map(|(one, other)| one.each_end(other, f64::max));
            if other.value > one.value { other } else { one }.with_interval(interval)
        })
    }

    pub(super) fn rough_worth(&self, which: &WhichCard) -> Option<Rough> {
        let rough = |gain: &Gain| {
            let Split { with, without } = gain.total();
            let shares = [with.share()?, without.share()?];
            let variance = |share: f64, group: Trials| share * (1.0 - share) / group.size as f64;
            let std_err = (variance(shares[0], with) + variance(shares[1], without)).sqrt();
            Some(Rough { value: shares[0] - shares[1], std_err })
        };
        self.gains_of(which).iter().filter_map(rough).max_by(|a, b| a.value.total_cmp(&b.value))
    }

    fn gains_of(&self, which: &WhichCard) -> Vec<Gain> {
        let cards = DealtCards::locate(which, &self.metrics).map(|(_, cards)| cards).unwrap_or_default();
        let gains = self.gains().into_iter().enumerate();
        gains.filter(|(card, _)| cards.contains(card)).map(|(_, gain)| gain).collect()
    }
}

impl std::fmt::Display for WhichCard {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Named(name) => name,
            Self::Strongest => "*",
        })
    }
}

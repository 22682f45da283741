//! The exact distribution of `rounds`, for independent cards.
//!
//! Given how many balls have been called from each column's range, the cards are independent: if one
//! has not won with chance q, none of N has with chance q^N. The plain layout has a single range; in the
//! column layouts that is summed over every way to spread the calls. Only positive terms are ever added,
//! and both the chance and its complement are carried, so both tails keep their relative accuracy.

mod awards;
mod bit_pattern;
mod census;
mod one_prize;
mod rows;
mod sum;

use awards::Earnings;
use indexmap::IndexSet;
use oddsmith_core::{
    error::Result,
    section::Section,
    sim::{Distribution, Figures, Metric, StopFlag, Threads, settings::Settings},
};
use one_prize::Exact;
pub use one_prize::{bins, by_round};
use sum::ByCalls;

use crate::{
    DealSpec, Format, Pace, PayTable, Unique,
    prize::Prize,
    rules::describe,
    scoresheet::{self, PrizeFigure},
};

pub struct Odds {
    pub description: String,
    /// Of any pay table, then of the rounds of each prize, and then of any minutes.
    pub distributions: Vec<Distribution>,
    /// With a pay table, the prizes are left out if they have no exact odds. This says why.
    pub why_no_prizes: Option<String>,
}

/// The settings of one scenario, checked.
pub struct OddsQuestion {
    format: Format,
    order: DealSpec,
    prizes: Vec<Prize>,
    awards: PayTable,
    pace: Pace,
}

impl OddsQuestion {
    /// Whether a setting only changes how many cards are in play, or what an award pays.
    pub fn shares_work_across(key: &str) -> bool {
        ["players", "cards-per-player"].contains(&key)
            || (key.starts_with("awards.") && key.ends_with(".pays"))
    }

    pub fn new(settings: &Settings) -> Result<Exact<Self>> {
        if settings.has("cards") {
            return Ok(Err("there is no exact answer for the cards of a file".into()));
        }
        let (format, order) = (Format::new(settings)?, DealSpec::new(settings)?);
        let (prizes, pace) = (Prize::list(settings, &format)?, Pace::new(settings, &format)?);
        Ok(Ok(Self { awards: PayTable::new(settings, &format, pace)?, format, order, prizes, pace }))
    }

    /// One card is worked out in a simpler way than several.
    pub fn has_one_card(&self) -> bool {
        self.order.cards() == 1
    }

    pub fn section(&self, figures: &Figures) -> Section {
        crate::section::new(figures, &self.awards, self.describe_race(), None)
    }

    pub fn has_pay_table(&self) -> bool {
        self.awards.is_in_use()
    }

    fn describe_race(&self) -> String {
        describe(&self.format, &self.prizes, self.pace, self.order.players, self.order.cards())
    }

    pub fn cards(&self) -> usize {
        self.order.cards()
    }

    /// How the cards depend on each other, unless they really are dealt as the odds assume.
    pub fn dependence(&self) -> Option<Unique> {
        (!self.has_one_card() && self.order.unique != Unique::None).then_some(self.order.unique)
    }

    /// Answers some questions with one calculation. They may differ only in settings that they
    /// [share work across](Self::shares_work_across), and must agree in [`Self::has_one_card`].
    pub fn answer_together(
        questions: &[&Self],
        threads: &Threads,
        stop: &StopFlag,
    ) -> Result<Exact<Vec<Odds>>> {
        let Self { format, awards, .. } = questions[0];
        let earnings =
            awards.is_in_use().then(|| Earnings::new(format, awards, threads, stop)).transpose()?;
        let (earnings, chances) = match (earnings.transpose(), Self::chances(questions, threads, stop)?) {
            (Err(why), _) | (Ok(None), Err(why)) => return Ok(Err(why)),
            (Ok(earnings), chances) => (earnings, chances),
        };
        let odds = |(place, question): (usize, &&Self)| {
            let Self { format, awards, .. } = question;
            let of_awards = earnings.iter().flat_map(|earnings| earnings.distributions(awards));
            let of_prizes = chances.iter().flat_map(|chances| question.distributions(&chances[place]));
            Odds {
                description: awards.describe(format).unwrap_or_else(|| question.describe_race()),
                distributions: of_awards.chain(of_prizes).collect(),
                why_no_prizes: chances.as_ref().err().cloned(),
            }
        };
        Ok(Ok(questions.iter().enumerate().map(odds).collect()))
    }

    /// By question, the chances of each prize.
    fn chances(questions: &[&Self], threads: &Threads, stop: &StopFlag) -> Result<Exact<Vec<Vec<ByCalls>>>> {
        let Self { format, prizes, .. } = questions[0];
        let cards = IndexSet::<usize>::from_iter(questions.iter().map(|question| question.order.cards()));
        let mut by_prize = Vec::new();
        for prize in prizes {
            match by_round(format, prize, &Vec::from_iter(cards.clone()), threads, stop)? {
                Ok(by_cards) => by_prize.push(by_cards),
                Err(why) => return Ok(Err(why)),
            }
        }
        let of_question = |question: &&Self| {
            let place = cards.get_index_of(&question.order.cards()).expect("it was listed");
            by_prize.iter().map(|by_cards| by_cards[place].clone()).collect()
        };
        Ok(Ok(questions.iter().map(of_question).collect()))
    }

    /// Takes the chances of each prize.
    fn distributions(&self, chances: &[ByCalls]) -> Vec<Distribution> {
        let &Self { ref format, order, ref prizes, pace, .. } = self;
        let limits =
            scoresheet::Limits { balls: format.balls as u32, players: order.players, cards_are_full: false };
        let metrics = scoresheet::metrics(prizes, pace, limits);
        let of_figure = |figure, value: &dyn Fn(u32) -> u32| {
            let is_it = |metric: &&Metric| PrizeFigure::of(metric).is_some_and(|(_, own)| own == figure);
            let each = metrics.iter().filter(is_it).zip(chances);
            each.map(|(metric, chances)| Distribution {
                metric: self.awards.sideline(metric.clone()),
                bins: bins(chances, value),
            })
            .collect::<Vec<_>>()
        };
        let rounds = of_figure(PrizeFigure::Calls, &|calls| pace.round(calls));
        let minutes = of_figure(PrizeFigure::Minutes, &|calls| pace.minutes(pace.round(calls)));
        [rounds, minutes].concat()
    }
}

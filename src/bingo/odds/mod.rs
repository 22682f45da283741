//! The exact distribution of `rounds`, for independent cards.
//!
//! Given how many balls have been called from each column's range, the cards are independent: if one
//! has not won with chance q, none of N has with chance q^N. The plain layout has a single range; in the
//! column layouts that is summed over every way to spread the calls. Only positive terms are ever added,
//! and both the chance and its complement are carried, so both tails keep their relative accuracy.

mod census;
mod rows;
mod sum;
#[cfg(test)]
mod tests;

use census::Census;
use rows::Rows;
use sum::{ByCalls, Chance, Model};

use super::{
    DealSpec, Format, Layout, Pace,
    format::Direction,
    prize::Prize,
    rules::describe,
    scoresheet::{self, PrizeFigure},
};
use crate::{
    error::Result,
    sim::{Distribution, Metric, StopFlag, Stopped, Threads, settings::Settings},
    stats::{Bin, Estimate},
};

pub struct Odds {
    pub description: String,
    /// Of the rounds of each prize, and then of any minutes.
    pub distributions: Vec<Distribution>,
}

/// An exact answer, or why there is none.
pub type Exact<T> = Result<T, String>;

/// The settings of one scenario, checked.
pub struct OddsQuestion {
    format: Format,
    order: DealSpec,
    prizes: Vec<Prize>,
    pace: Pace,
}

impl OddsQuestion {
    /// The settings that only change how many cards are in play.
    pub const CARD_COUNT_KEYS: [&str; 2] = ["players", "cards-per-player"];

    pub fn new(settings: &Settings) -> Result<Exact<Self>> {
        if settings.has("cards") {
            return Ok(Err("there is no exact answer for the cards of a file".into()));
        }
        let (format, order) = (Format::new(settings)?, DealSpec::new(settings)?);
        let (prizes, pace) = (Prize::list(settings, &format)?, Pace::new(settings, &format)?);
        Ok(Ok(Self { format, order, prizes, pace }))
    }

    /// One card is worked out in a simpler way than several.
    pub fn has_one_card(&self) -> bool {
        self.order.cards() == 1
    }

    /// Whether the cards really are dealt as the odds assume.
    pub fn has_independent_cards(&self) -> bool {
        self.has_one_card() || self.order.unique == super::Unique::None
    }

    /// Answers some questions with one calculation. They may differ only in [`Self::CARD_COUNT_KEYS`], and must
    /// agree in [`Self::has_one_card`].
    pub fn answer_together(
        questions: &[&Self],
        threads: &Threads,
        stop: &StopFlag,
    ) -> Result<Exact<Vec<Odds>>> {
        let Self { format, prizes, .. } = questions[0];
        let cards: Vec<usize> = questions.iter().map(|question| question.order.cards()).collect();
        let mut by_question = vec![Vec::new(); questions.len()];
        for prize in prizes {
            match by_round(format, prize, &cards, threads, stop)? {
                Ok(each) => by_question.iter_mut().zip(each).for_each(|(by_prize, own)| by_prize.push(own)),
                Err(why) => return Ok(Err(why)),
            }
        }
        Ok(Ok(questions.iter().zip(by_question).map(|(question, chances)| question.odds(&chances)).collect()))
    }

    /// Takes the chances of each prize.
    fn odds(&self, chances: &[ByCalls]) -> Odds {
        let &Self { ref format, order, ref prizes, pace } = self;
        let limits =
            scoresheet::Limits { balls: format.balls as u32, players: order.players, cards_are_full: false };
        let metrics = scoresheet::metrics(prizes, pace, limits);
        let description = describe(format, prizes, pace, order.players, order.cards());
        let of_figure = |figure, value: &dyn Fn(u32) -> u32| {
            let is_it = |metric: &&Metric| PrizeFigure::of(metric).is_some_and(|(_, own)| own == figure);
            let each = metrics.iter().filter(is_it).zip(chances);
            each.map(|(metric, chances)| Distribution { metric: metric.clone(), bins: bins(chances, value) })
                .collect::<Vec<_>>()
        };
        let rounds = of_figure(PrizeFigure::Calls, &|calls| pace.round(calls));
        let minutes = of_figure(PrizeFigure::Minutes, &|calls| pace.minutes(pace.round(calls)));
        Odds { description, distributions: [rounds, minutes].concat() }
    }
}

/// The chance that the prize has been won after 0, 1, 2, … calls, for each number of `cards`.
fn by_round(
    format: &Format,
    prize: &Prize,
    cards: &[usize],
    threads: &Threads,
    stop: &StopFlag,
) -> Result<Exact<Vec<ByCalls>>> {
    let is_one_card = cards.iter().all(|&cards| cards == 1);
    let mut groups = prize.groups.clone();
    if format.layout == Layout::Strips {
        if !is_one_card {
            return Ok(Err(
                "there is no exact answer for several tickets, because those of a strip depend on each other"
                    .into(),
            ));
        }
        groups
            .iter_mut()
            .for_each(|group| group.retain(|&cell| usize::from(cell) % format.columns < Format::TICKET_ROW));
    }
    let rows: Vec<_> = format.lines_along(Direction::Row).into_iter().map(|line| line.cells).collect();
    let rows_needed =
        if groups == rows { Some(prize.needed) } else { (groups == [rows.concat()]).then_some(format.rows) };
    let chances = match rows_needed {
        // The layout cannot matter to one card: its balls are as likely to be called as any others.
        _ if is_one_card || format.layout == Layout::Plain => sum_up(
            Census::new(&groups, prize.needed, format.balls, |_| 0, stop)?,
            format,
            cards,
            threads,
            stop,
        )?,
        Some(needed) => sum_up(Rows::new(format, needed, stop)?, format, cards, threads, stop)?,
        None => {
            let (range_size, column_of) = (format.balls / format.columns, |cell| cell % format.columns);
            sum_up(
                Census::new(&groups, prize.needed, range_size, column_of, stop)?,
                format,
                cards,
                threads,
                stop,
            )?
        }
    };
    Ok(chances.ok_or_else(|| {
        format!("there is no exact answer in reasonable time for `{}` on these cards", prize.name)
    }))
}

/// Gives `None` if there is no model, or if its sum would take too long.
fn sum_up(
    model: Option<impl Model>,
    format: &Format,
    cards: &[usize],
    threads: &Threads,
    stop: &StopFlag,
) -> Result<Option<Vec<ByCalls>>, Stopped> {
    model.map_or(Ok(None), |model| sum::over_calls(&model, format.balls, cards, threads, stop))
}

/// The distribution of a `value` that never falls as the calls go on.
fn bins(by_round: &[Chance], value: impl Fn(u32) -> u32) -> Vec<Bin> {
    let bin = |calls: &[u32]| {
        let (before, after) = (by_round[calls[0] as usize - 1], by_round[calls[calls.len() - 1] as usize]);
        // Subtract on whichever side the numbers are small.
        let probability = if after.won < 0.5 { after.won - before.won } else { before.not - after.not };
        let cumulative = if after.won < 0.5 { after.won } else { 1.0 - after.not };
        (probability > 0.0).then(|| Bin {
            value: value(calls[0]),
            amount: value(calls[0]).into(),
            count: None,
            probability: Estimate::bare(probability),
            cumulative: Estimate::bare(cumulative),
        })
    };
    let calls: Vec<u32> = (1..by_round.len() as u32).collect();
    calls.chunk_by(|&a, &b| value(a) == value(b)).filter_map(bin).collect()
}

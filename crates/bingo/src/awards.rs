//! A pay table, for fixed-odds bingo: a card is paid for what it has within so many calls, whatever other cards have.
//!
//! Every card has the same chances, so only the first card in play is measured.

use oddsmith_core::{
    error::Result,
    sim::{Metric, Money, Observed, Recorder, Topic, settings::Settings},
    text::counted,
};

use crate::{Format, Pace, Prize};

/// Which awards a card earns is kept as a bit for each.
const MAX_AWARDS: usize = 64;
const PAYOUT: usize = 0;
const HIT: usize = 1;
const FIRST_AWARD: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct PayTable {
    /// In the order of the settings.
    pub awards: Vec<Award>,
    /// Each different pattern of the awards, once.
    pub prizes: Vec<Prize>,
}

#[derive(Clone, Debug)]
pub struct Award {
    pub name: String,
    /// The name of its metric.
    pub metric: String,
    /// Its place in [`PayTable::prizes`].
    pub prize: usize,
    pub within: u32,
    pub pays: Money,
}

impl PayTable {
    pub fn new(settings: &Settings, format: &Format, pace: Pace) -> Result<Self> {
        let mut table = Self::default();
        for (number, row) in (1..).zip(settings.named_rows("awards", MAX_AWARDS)?) {
            let (prize_key, within_key) = (row.required("prize")?, row.required("within")?);
            let prize = Prize::read(settings, &prize_key, settings.text(&prize_key)?, number, format)?;
            if let Some(ordinal) = prize.ordinal() {
                let why = format!(
                    "`{prize_key}` cannot have :{ordinal}, because an award does not depend on other cards; drop it"
                );
                return Err(settings.impossible(&prize_key, why));
            }
            let place = table.prizes.iter().position(|other| other.is_like(&prize));
            table.prizes.extend(place.is_none().then_some(prize));
            table.awards.push(Award {
                name: row.name.into(),
                metric: row.metric("award"),
                prize: place.unwrap_or(table.prizes.len() - 1),
                within: format.calls_under(settings, &within_key)?,
                pays: Money::read(settings, &row.required("pays")?)?,
            });
        }
        if table.is_in_use() && pace.precalled > 0 {
            let why = "the calls of `awards` count from the first ball, so they cannot go with ⟦precalled⟧; drop it, and raise each `within`";
            return Err(settings.impossible("precalled", why));
        }
        Ok(table)
    }

    pub fn is_in_use(&self) -> bool {
        !self.awards.is_empty()
    }

    /// The calls that settle every award.
    pub fn most_calls(&self) -> usize {
        self.awards.iter().map(|award| award.within as usize).max().unwrap_or(0)
    }

    /// The place of the award that is paid: the highest that the card earns, and of equal ones the first.
    #[inline]
    pub fn paid(&self, earns: impl Fn(&Award) -> bool) -> Option<usize> {
        self.highest((0..self.awards.len()).filter(|&place| earns(&self.awards[place])))
    }

    #[inline]
    pub fn highest(&self, earned: impl Iterator<Item = usize>) -> Option<usize> {
        earned.min_by_key(|&place| (std::cmp::Reverse(self.awards[place].pays), place))
    }

    /// What a card gets for the award at this place, or for none.
    pub fn payout(&self, paid: Option<usize>) -> Money {
        paid.map_or(Money::ZERO, |place| self.awards[place].pays)
    }

    /// Whether a card gets any money. An award of 0 is no hit.
    pub fn is_hit(&self, paid: Option<usize>) -> bool {
        self.payout(paid) > Money::ZERO
    }

    /// Whether a metric of this name is one of a pay table's.
    pub fn has_metric(name: &str) -> bool {
        ["payout", "hit"].contains(&name) || name.starts_with("award_")
    }

    #[inline]
    pub fn metric_count(&self) -> usize {
        if self.is_in_use() { FIRST_AWARD + self.awards.len() } else { 0 }
    }

    /// The game in one sentence, if it has a pay table.
    pub fn describe(&self, format: &Format) -> Option<String> {
        let awards = counted(self.awards.len() as u64, "award");
        self.is_in_use().then(|| {
            format!("Bingo: a pay table of {awards}, for a {} {}.", format.noun(), format.describe())
        })
    }

    /// Keeps a metric of the race for the prizes out of a pay table's answer, unless the user asks for it.
    pub fn sideline(&self, metric: Metric) -> Metric {
        if self.is_in_use() { Metric { is_idle: true, topic: None, ..metric.unlisted() } } else { metric }
    }

    /// They come before the metrics of the prizes.
    pub fn metrics(&self) -> Vec<Metric> {
        let Some(most) = self.awards.iter().map(|award| award.pays).max() else { return Vec::new() };
        let payout =
            Money::metric("payout", "Payout for a stake of 1", Money::ZERO..=most).about(Topic::Money);
        let payout = Metric { is_a_return: true, ..payout };
        let hit = Metric::rate("hit", "Cards that are paid").observed(Observed::OncePerGame);
        let of_award = |award: &Award| {
            Metric::rate(&award.metric, &format!("Cards paid the award {}", award.name))
                .observed(Observed::OncePerGame)
                .minor()
        };
        // A summary has sentences and a table of its own for all of these.
        let all = [payout, hit].into_iter().chain(self.awards.iter().map(of_award));
        all.map(|metric| Metric { is_idle: true, ..metric }).collect()
    }

    /// Enters the award that is paid in each of the block's next games.
    pub fn record(&self, recorder: &mut Recorder, games: &[Option<usize>]) {
        recorder.record_games(HIT, games.iter().map(|&paid| self.is_hit(paid).into()));
        for paid in (0..self.awards.len()).map(Some).chain([None]) {
            let is_paid = || games.iter().map(move |&game| u32::from(game == paid));
            recorder.record_amounts(PAYOUT, self.payout(paid).cents(), is_paid().sum::<u32>().into());
            paid.into_iter().for_each(|place| recorder.record_games(FIRST_AWARD + place, is_paid()));
        }
    }
}

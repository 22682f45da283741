//! A hall's settings, checked.

use std::ops::RangeInclusive;

use oddsmith_bingo::{BingoRules, DealSpec, Format, Pace, PayTable, Supply, Unique};
use oddsmith_core::{
    error::{Error, Result},
    sim::{Money, hundredths, settings::Settings},
    stats::LARGEST_AMOUNT,
    text::grouped,
};

use crate::{
    currency::Currency,
    extra::{Extra, SoldAs},
    pack::{ONCE, Pack},
    programme::{Payment, ProgrammeGame},
    tiers::Scales,
    turnout::Turnout,
};

const MAX_CARDS: u32 = 200_000;
const MOST_PER_PLAYER: Money = Money::of_cents(1_000_000 * 100);

#[derive(Clone, Debug)]
pub struct HallRules {
    /// The cards of the fullest game that there can be, each with a player of its own, and the programme's prizes.
    pub bingo: BingoRules,
    pub most_cards: DealSpec,
    pub nights: u32,
    pub turnout: Turnout,
    pub packs: Vec<Pack>,
    pub extras: Vec<Extra>,
    pub programme: Vec<ProgrammeGame>,
    pub scales: Scales,
    pub costs: Money,
    pub per_player: Money,
    pub round_to: Money,
    pub min_share: Money,
    pub currency: Currency,
    pub seconds_per_call: u32,
    pub minutes_between: u32,
}

impl HallRules {
    pub fn new(settings: &Settings) -> Result<Self> {
        let format = Format::new(settings)?;
        let turnout = Turnout::new(settings)?;
        let packs = Pack::list(settings)?;
        let extras = Extra::list(settings, &packs)?;
        let most_cards = most_cards(&turnout, &packs, &extras, settings.pick("unique")?, &format)
            .map_err(|error| settings.locate(turnout.key(), error))?;
        let programme = ProgrammeGame::list(settings, &format, &extras)?;
        let round_to = Money::read(settings, "round-to")?;
        if round_to == Money::ZERO {
            return Err(settings
                .impossible("round-to", "`round-to` cannot be 0; give 0.01 to round shares to the cent"));
        }
        let rules = Self {
            bingo: BingoRules {
                shared_sets: Default::default(),
                prizes: programme.iter().map(|game| game.prize.clone()).collect(),
                awards: PayTable::default(),
                pace: Pace::default(),
                supply: Supply::Dealt(most_cards),
                sets: None,
                per_card: false,
                format,
            },
            nights: settings.optional("nights", Settings::number)?.unwrap_or(turnout.usual.len() as u32),
            scales: Scales::new(settings)?,
            costs: Money::read(settings, "costs")?,
            per_player: per_player(settings)?,
            min_share: Money::read(settings, "min-share")?,
            currency: Currency::read(settings)?,
            seconds_per_call: settings.number("seconds-per-call")?,
            minutes_between: settings.number("minutes-between")?,
            most_cards,
            turnout,
            packs,
            extras,
            programme,
            round_to,
        };
        if !rules.has_countable_amounts() {
            let why = format!(
                "the money of a season could come to more than {}, which is too much to count to the cent; lower ⟦nights⟧, or give the amounts in a larger unit",
                Money::of_cents(LARGEST_AMOUNT)
            );
            return Err(settings.impossible("nights", why));
        }
        Ok(rules)
    }

    /// This hall with another turnout, if that can be played.
    pub fn with_turnout(&self, turnout: Turnout) -> Option<Self> {
        let cards =
            most_cards(&turnout, &self.packs, &self.extras, self.most_cards.unique, &self.bingo.format)
                .ok()?;
        let bingo = BingoRules { supply: Supply::Dealt(cards), ..self.bingo.clone() };
        Some(Self { bingo, most_cards: cards, turnout, ..self.clone() }).filter(Self::has_countable_amounts)
    }

    /// Each test keeps the sums of the next from overflowing.
    fn has_countable_amounts(&self) -> bool {
        let limit = Money::of_cents(LARGEST_AMOUNT / i64::from(self.nights));
        let other = Money::of_cents(self.per_player.cents().abs()) * *self.turnout.range().end();
        *self.sales().end() + other <= limit && self.most_paid() + self.costs + other <= limit
    }

    /// The least and the most that a night can sell.
    pub fn sales(&self) -> RangeInclusive<Money> {
        let least_price = self.packs.iter().filter(|pack| pack.share > 0).map(|pack| pack.price).min();
        let all = (0..self.extras.len()).map(SoldAs::Extra).chain([SoldAs::Packs]);
        least_price.unwrap_or_default() * *self.turnout.range().start()
            ..=all.map(|sold_as| self.most_sales(sold_as)).sum()
    }

    pub fn most_sales(&self, sold_as: SoldAs) -> Money {
        let price = match sold_as {
            SoldAs::Packs => self.packs.iter().filter(|pack| pack.share > 0).map(|pack| pack.price).max(),
            SoldAs::Extra(extra) => Some(self.extras[extra].price),
        };
        price.unwrap_or_default() * *self.turnout.range().end()
    }

    /// The least and the most that a night brings in apart from bingo.
    pub fn other_income(&self) -> RangeInclusive<Money> {
        let (fewest, most) = self.turnout.range().into_inner();
        let [one, other] = [fewest, most].map(|players| self.per_player * players);
        one.min(other)..=one.max(other)
    }

    /// The most that one game's jackpot can grow to in a season.
    pub fn largest_jackpot(&self, game: &ProgrammeGame) -> Money {
        let sales = self.most_sales(game.sold_as);
        game.jackpot.map_or(Money::ZERO, |rules| rules.grown(rules.start, sales, self.nights).amount)
    }

    /// What rounding and `min-share` can add to one prize, if every card shares it.
    pub fn most_rounding(&self) -> Money {
        (self.round_to + self.min_share) * self.most_cards.players
    }

    /// The most that a night can pay in prizes.
    pub fn most_paid(&self) -> Money {
        self.programme.iter().map(|game| self.most_paid_by(game)).sum()
    }

    pub fn most_paid_by(&self, game: &ProgrammeGame) -> Money {
        let times = match game.sold_as {
            SoldAs::Packs => self.packs.iter().map(|pack| pack.pays_times).max().unwrap_or(ONCE),
            SoldAs::Extra(_) => ONCE,
        };
        let prize = game.within_limits(match game.pays {
            Payment::Fixed(amount) => self.scales.at_most(amount),
            Payment::OfSales(share) => share.of(self.most_sales(game.sold_as)),
        });
        Money::of_cents(prize.cents() * times / ONCE + 1).max(self.largest_jackpot(game))
            + self.most_rounding()
    }
}

/// The cards of the fullest game. There is at least one, so that a hall to which nobody comes has a set too.
fn most_cards(
    turnout: &Turnout,
    packs: &[Pack],
    extras: &[Extra],
    unique: Unique,
    format: &Format,
) -> Result<DealSpec> {
    let each = packs.iter().map(|pack| pack.cards).chain(extras.iter().map(|extra| extra.cards)).max();
    let cards = turnout.range().end() * each.unwrap_or(0);
    if cards > MAX_CARDS {
        let [cards, most] = [cards, MAX_CARDS].map(|cards| grouped(cards.into()));
        return Err(Error::impossible(format!(
            "a night could have {cards} cards, and the limit is {most}; lower ⟦{}⟧, or the cards of the largest pack",
            turnout.key()
        )));
    }
    let spec = DealSpec { players: cards.max(1), cards_per_player: 1, unique };
    spec.check_capacity(format).map(|()| spec)
}

fn per_player(settings: &Settings) -> Result<Money> {
    const KEY: &str = "per-player";
    let text = settings.text(KEY)?.trim();
    let size = hundredths(settings, KEY, text.strip_prefix('-').unwrap_or(text), MOST_PER_PLAYER.cents())?;
    Ok(Money::of_cents(if text.starts_with('-') { -size } else { size }))
}

//! A hall's settings, checked.

use std::ops::RangeInclusive;

use oddsmith_bingo::{BingoRules, DealSpec, Format, Pace, PayTable, Supply};
use oddsmith_core::{
    error::Result,
    sim::{
        Money, hundredths,
        settings::{NamedRow, Settings},
    },
    stats::LARGEST_AMOUNT,
    text::grouped,
};

use crate::programme::ProgrammeGame;

const MAX_PACKS: usize = 20;
const MAX_CARDS: u32 = 200_000;
/// A factor of 1, in hundredths.
pub const ONCE: i64 = 100;

#[derive(Clone, Debug)]
pub struct HallRules {
    /// The cards of the fullest night that there can be, each with a player of its own, and the programme's prizes.
    pub bingo: BingoRules,
    pub most_cards: DealSpec,
    pub nights: u32,
    pub turnout: RangeInclusive<u32>,
    pub packs: Vec<Pack>,
    pub programme: Vec<ProgrammeGame>,
    pub costs: Money,
    pub round_to: Money,
    pub seconds_per_call: u32,
    pub minutes_between: u32,
}

#[derive(Clone, Debug)]
pub struct Pack {
    pub name: String,
    /// The names of its metrics.
    pub winnings_metric: String,
    pub wins_metric: String,
    pub cards: u32,
    pub price: Money,
    /// These two are in hundredths.
    pub share: u32,
    pub pays_times: i64,
    pub was_given_a_share: bool,
}

impl HallRules {
    pub fn new(settings: &Settings) -> Result<Self> {
        let format = Format::new(settings)?;
        let (turnout, packs) = (turnout(settings)?, Pack::list(settings)?);
        let cards = turnout.end() * packs.iter().map(|pack| pack.cards).max().unwrap_or(0);
        if cards > MAX_CARDS {
            let [cards, most] = [cards, MAX_CARDS].map(|cards| grouped(cards.into()));
            let why = format!(
                "a night could have {cards} cards, and the limit is {most}; lower ⟦players⟧, or the cards of the largest pack"
            );
            return Err(settings.impossible("players", why));
        }
        let most_cards = DealSpec { players: cards, cards_per_player: 1, unique: settings.pick("unique")? };
        most_cards.check_capacity(&format).map_err(|error| settings.locate("players", error))?;
        let programme = ProgrammeGame::list(settings, &format)?;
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
            nights: settings.number("nights")?,
            costs: Money::read(settings, "costs")?,
            seconds_per_call: settings.number("seconds-per-call")?,
            minutes_between: settings.number("minutes-between")?,
            most_cards,
            turnout,
            packs,
            programme,
            round_to,
        };
        rules.check_amounts(settings).map(|()| rules)
    }

    /// Each test keeps the sums of the next from overflowing.
    fn check_amounts(&self, settings: &Settings) -> Result<()> {
        let limit = Money::of_cents(LARGEST_AMOUNT / i64::from(self.nights));
        if *self.sales().end() > limit || self.most_paid() + self.costs > limit {
            let why = format!(
                "the money of a season could come to more than {}, which is too much to count to the cent; lower ⟦nights⟧, or give the amounts in a larger unit",
                Money::of_cents(LARGEST_AMOUNT)
            );
            return Err(settings.impossible("nights", why));
        }
        Ok(())
    }

    /// The least and the most that a night can sell.
    pub fn sales(&self) -> RangeInclusive<Money> {
        let prices = || self.packs.iter().filter(|pack| pack.share > 0).map(|pack| pack.price);
        prices().min().unwrap_or_default() * *self.turnout.start()
            ..=prices().max().unwrap_or_default() * *self.turnout.end()
    }

    /// The most that one game's jackpot can grow to in a season.
    pub fn largest_jackpot(&self, game: &ProgrammeGame) -> Money {
        game.jackpot
            .map_or(Money::ZERO, |rules| rules.grown(rules.start, *self.sales().end(), self.nights).amount)
    }

    /// What rounding can add to one prize, if every card shares it.
    pub fn most_rounding(&self) -> Money {
        self.round_to * self.most_cards.players
    }

    /// The most that a night can pay in prizes.
    pub fn most_paid(&self) -> Money {
        let times = self.packs.iter().map(|pack| pack.pays_times).max().unwrap_or(ONCE);
        let of_game = |game: &ProgrammeGame| {
            let prize = Money::of_cents(game.pays.amount(*self.sales().end()).cents() * times / ONCE + 1);
            prize.max(self.largest_jackpot(game)) + self.most_rounding()
        };
        self.programme.iter().map(of_game).sum()
    }
}

fn turnout(settings: &Settings) -> Result<RangeInclusive<u32>> {
    let (players, spread): (u32, u32) = (settings.number("players")?, settings.number("turnout-spread")?);
    if spread >= players {
        let why = format!(
            "with {players} players and a `turnout-spread` of {spread}, a night could have nobody; lower ⟦turnout-spread⟧ below ⟦players⟧"
        );
        return Err(settings.impossible("turnout-spread", why));
    }
    Ok(players - spread..=players + spread)
}

impl Pack {
    fn list(settings: &Settings) -> Result<Vec<Self>> {
        let rows = settings.named_rows("packs", MAX_PACKS)?;
        let packs: Vec<Self> = rows.iter().map(|row| Self::new(settings, row)).collect::<Result<_>>()?;
        match rows.first() {
            None => Err(settings.impossible(
                "packs",
                "[packs] has no packs; add one, such as basic = { cards = 6, price = 10 }",
            )),
            Some(row) if packs.iter().all(|pack| pack.share == 0) => {
                let key = row.key("share");
                Err(settings.impossible(
                    &key,
                    format_args!("every pack has a share of 0, so nobody could buy one; raise `{key}`"),
                ))
            }
            Some(_) => Ok(packs),
        }
    }

    fn new(settings: &Settings, row: &NamedRow) -> Result<Self> {
        // People write shares as percentages too.
        let share = |settings: &Settings, key: &str| {
            hundredths(settings, key, settings.text(key)?.trim_end_matches('%'), 1_000_000 * ONCE)
        };
        let times =
            |settings: &Settings, key: &str| hundredths(settings, key, settings.text(key)?, 100 * ONCE);
        Ok(Self {
            name: row.name.into(),
            winnings_metric: row.metric("winnings"),
            wins_metric: row.metric("wins"),
            cards: settings.number(&row.required("cards")?)?,
            price: Money::read(settings, &row.required("price")?)?,
            share: row.optional("share", share)?.unwrap_or(ONCE) as u32,
            pays_times: row.optional("pays-times", times)?.unwrap_or(ONCE),
            was_given_a_share: settings.has(&row.key("share")),
        })
    }
}

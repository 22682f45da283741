//! Call orders for cards that are printed already.

use crate::{
    bingo::{BingoRules, DrawSearch, Draws, NamedSet},
    error::{Error, Result},
    run::{Count, checked::CheckedRun},
    sim::{Condition, SetId, settings::Layer},
    study::Setup,
};

const MAX_DRAWS: u64 = 1000;

pub struct CallsQuestion {
    rules: BingoRules,
    printed_for: Option<BingoRules>,
    condition: Option<Condition>,
    wanted: usize,
}

pub struct PreparedCalls {
    pub rules: BingoRules,
    /// The rules that the cards were printed with, if the question has their `run.toml`.
    pub printed_for: Option<BingoRules>,
    /// The cards of the players who have turned up. Only these cards can claim a prize.
    pub in_play: NamedSet,
    /// Every card that was printed, so that a latecomer's can be checked too.
    pub printed: NamedSet,
    pub condition: Option<Condition>,
    pub seed: Count,
    pub wanted: usize,
    pub draws: Draws,
}

impl CallsQuestion {
    pub fn new(CheckedRun { setup, options, from_file, .. }: &CheckedRun) -> Result<Self> {
        let Some(wanted) = options.draws.map(|draws| draws.0).filter(|draws| (1..=MAX_DRAWS).contains(draws))
        else {
            return Err(Error::Input("⟦draws⟧ must be from 1 to 1,000".into()).about("draws"));
        };
        let rules = BingoRules::new(&setup.settings(&Layer::default())?)?;
        let checked = |text: &str| {
            text.parse::<Condition>().and_then(|parsed| parsed.check(&rules.metrics()).map(|()| parsed))
        };
        let condition =
            options.condition.as_deref().map(checked).transpose().map_err(|error| error.about("where"))?;
        let has_file = !from_file[1].values(setup.game()).is_empty();
        let printed_for =
            has_file.then(|| BingoRules::new(&setup.resolver.resolve(from_file)?)).and_then(Result::ok);
        Ok(Self { rules, printed_for, condition, wanted: wanted as usize })
    }

    /// Without a file of cards, the orders are for the cards that the seed deals.
    pub fn answer(self, &Setup { seed, ref threads, ref stop, .. }: &Setup) -> Result<PreparedCalls> {
        let (Self { rules, printed_for, condition, wanted }, set) = (self, SetId { seed, number: 0 });
        let (in_play, printed) = (rules.set(set, stop)?, rules.with_everyone().set(set, stop)?);
        let search = DrawSearch { rules: &rules, set: &in_play.set, condition: condition.as_ref(), seed };
        let draws = search.find(wanted, threads, stop)?;
        Ok(PreparedCalls {
            rules,
            printed_for,
            in_play,
            printed,
            condition,
            seed: Count(seed),
            wanted,
            draws,
        })
    }
}

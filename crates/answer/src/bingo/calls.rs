//! Call orders for cards that are printed already.

use oddsmith_bingo::{BingoRules, DrawSearch, Draws, NamedSet, SetCode, Supply};
use oddsmith_core::{
    error::{Error, Result},
    sim::{Condition, SetId, settings::Layer},
    text::counted,
};
use oddsmith_readers::word_list::Playlist;
use oddsmith_study::Setup;

use super::playlists;
use crate::run::{Count, checked::CheckedRun};

const MAX_DRAWS: u64 = 1000;

pub struct CallsQuestion {
    rules: BingoRules,
    printed_for: Option<BingoRules>,
    printed: Printed,
    condition: Option<Condition>,
    wanted: usize,
    playlist: Option<Playlist>,
}

pub struct PreparedCalls {
    pub rules: BingoRules,
    /// The rules that the cards were printed with, if the question has their `run.toml`.
    pub printed_for: Option<BingoRules>,
    /// The cards of the players who have turned up. Only these cards can claim a prize.
    pub in_play: NamedSet,
    /// Every card that was printed, so that a latecomer's can be checked too.
    pub printed: NamedSet,
    pub code: SetCode,
    pub condition: Option<Condition>,
    pub seed: Count,
    pub wanted: usize,
    pub draws: Draws,
    /// If the cards have words.
    pub playlist: Option<Playlist>,
}

/// The set that the players hold.
struct Printed {
    cards: NamedSet,
    code: SetCode,
}

impl CallsQuestion {
    pub fn new(run: &CheckedRun) -> Result<Self> {
        let CheckedRun { setup, options, from_file, .. } = run;
        let Some(wanted) = options.draws.map(|draws| draws.0).filter(|draws| (1..=MAX_DRAWS).contains(draws))
        else {
            return Err(Error::input("⟦draws⟧ must be from 1 to 1,000").about("draws"));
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
        let printed = Printed::find(run, &rules, printed_for.as_ref())?;
        let playlist = playlists::for_calls(&rules.format, run.word_sources.as_deref());
        Ok(Self { rules, printed_for, printed, condition, wanted: wanted as usize, playlist })
    }

    pub fn answer(self, &Setup { seed, ref threads, ref stop, .. }: &Setup) -> Result<PreparedCalls> {
        let Self { rules, printed_for, printed, condition, wanted, playlist } = self;
        let in_play = printed.cards.of_first(rules.players());
        let search = DrawSearch { rules: &rules, set: &in_play.set, condition: condition.as_ref(), seed };
        let draws = search.find(wanted, threads, stop)?;
        Ok(PreparedCalls {
            rules,
            printed_for,
            in_play,
            printed: printed.cards,
            code: printed.code,
            condition,
            seed: Count(seed),
            wanted,
            draws,
            playlist,
        })
    }
}

impl Printed {
    /// The cards of a set code, of the `run.toml` that dealt them, of a card file, or of a seed that was given. A seed
    /// that was drawn would deal cards that nobody holds.
    fn find(run: &CheckedRun, rules: &BingoRules, printed_for: Option<&BingoRules>) -> Result<Self> {
        let CheckedRun { setup, options, .. } = run;
        if let Some(code) = options.set_code {
            return Self::matching(code, rules, setup);
        }
        if let Some((printed_for, seed)) = printed_for.zip(options.printing_seed) {
            return Self::matching(Self::dealt(printed_for, seed.0, setup)?.code, rules, setup);
        }
        if run.is_seed_drawn && matches!(rules.supply, Supply::Dealt(_)) {
            let why = "say which cards were printed: give their ⟦set-code⟧, or their file as ⟦cards⟧";
            return Err(Error::input(why).about("set-code"));
        }
        Self::dealt(&rules.with_everyone(), setup.seed, setup)
    }

    fn dealt(rules: &BingoRules, seed: u64, setup: &Setup) -> Result<Self> {
        let cards = rules.set(SetId { seed, number: 0 }, &setup.stop)?;
        Ok(Self { code: SetCode::of(rules, &cards, seed), cards })
    }

    /// The set that has this code. It may have cards for more players than turn up.
    fn matching(code: SetCode, rules: &BingoRules, setup: &Setup) -> Result<Self> {
        let mut everyone = Layer::default();
        everyone.set(setup.game(), "players", &code.players.to_string())?;
        let for_everyone = match BingoRules::new(&setup.settings(&everyone)?) {
            Err(why) if why.is_impossible() => return Err(other_cards(code, rules)),
            other => other?,
        };
        let cards = for_everyone.set(SetId { seed: code.seed.unwrap_or(0), number: 0 }, &setup.stop)?;
        if !code.fits(&for_everyone, &cards) {
            return Err(other_cards(code, rules));
        }
        if rules.players() > code.players {
            let players = counted(code.players.into(), "player");
            let why = format!("the set {code} has cards for only {players}; lower ⟦players⟧");
            return Err(Error::input(why).about("players"));
        }
        Ok(Self { cards, code })
    }
}

fn other_cards(code: SetCode, rules: &BingoRules) -> Error {
    let why = match (&rules.supply, code.seed) {
        (Supply::File(..), _) => format!(
            "the file of cards does not hold the set {code}. Use the file as it was when the cards were printed, or print the cards of this file"
        ),
        (Supply::Dealt(_), None) => format!(
            "the set {code} was printed from a file of cards, or a part of the code is missing; give that file as ⟦cards⟧, or the whole code"
        ),
        (Supply::Dealt(_), Some(_)) => format!(
            "these settings give other cards than the set {code}. Check the code, and use the kind of card and the list of words that the set was printed with"
        ),
    };
    Error::input(why).about("set-code")
}

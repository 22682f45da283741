//! Dealing a set of cards to print, and answering later questions about the same cards.

use std::{
    io::{self, Write},
    path::Path,
};

use oddsmith_bingo::{BingoRules, Holding, NamedSet, SetCode, file};
use oddsmith_core::{
    error::{Error, Result},
    sim::{SetId, settings::Layer},
};
use oddsmith_output::json;
use oddsmith_study::Setup;
use serde::Serialize;
use serde_json::json;

use crate::run::{Command, RunOptions, Sources, files::CARDS};

/// A set of bingo cards.
pub struct Deal {
    pub rules: BingoRules,
    pub cards: NamedSet,
    pub code: SetCode,
    /// The cards as a card file.
    pub table: Vec<u8>,
    /// Sentences that describe the game, say where its cards come from, and give their code.
    pub description: [String; 3],
    pub is_from_a_file: bool,
}

impl Deal {
    pub fn new(setup: &Setup) -> Result<Self> {
        let settings = setup.settings(&Layer::default())?;
        let rules = BingoRules::new(&settings)?;
        let (cards, mut table) = (rules.set(SetId { seed: setup.seed, number: 0 }, &setup.stop)?, Vec::new());
        let named = cards.names.iter().cloned().zip(cards.set.cards());
        file::write(&mut table, &rules.format, named.take_while(|_| !setup.stop.is_raised()))
            .map_err(Error::io("list the cards"))?;
        setup.stop.check()?;
        let code = SetCode::of(&rules, &cards, setup.seed);
        let description = [
            rules.describe(),
            rules.assumptions().swap_remove(0),
            format!("The set code is {code}. It is printed on every card, and the caller shows it."),
        ];
        Ok(Self { rules, cards, code, table, description, is_from_a_file: settings.has("cards") })
    }

    pub fn write_json(&self, out: &mut dyn Write, run: json::Run) -> io::Result<()> {
        #[derive(Serialize)]
        struct WithCards<'a, Cards> {
            #[serde(flatten)]
            run: json::Run<'a>,
            cards: Cards,
        }
        let card = |(Holding { card, player }, balls): (&Holding, _)| json!({ "card": card, "player": player, "rows": self.rules.format.labels_by_row(balls) });
        let cards = json::List(|| self.cards.names.iter().zip(self.cards.set.cards()).map(card));
        Ok(serde_json::to_writer(out, &WithCards { run, cards })?)
    }
}

/// Makes a question use the printed cards, when its settings file is the `run.toml` that `cards` wrote for them. The
/// seed in that file deals the same cards again. With any other seed, the cards are read from the `cards.csv` beside
/// the file.
///
/// Returns which of the file's `saved` options apply to the question.
pub fn use_printed_cards(sources: &mut Sources, run_file: &Path, saved: RunOptions) -> Result<RunOptions> {
    let cards = run_file.with_file_name(CARDS);
    let is_there = sources.resolver.files.has(&cards);
    let has_other_seed = sources.options.seed.is_some_and(|seed| Some(seed) != saved.seed);
    let asks_for_others = ["sets", "cards"].iter().any(|key| sources.typed.get(key).is_some());
    let needs_the_file = match sources.command {
        Command::Cards => return Ok(saved),
        Command::Calls => is_there,
        command => command.plays_games() && has_other_seed,
    };
    if needs_the_file && !asks_for_others {
        match is_there {
            true => sources.typed.set(sources.resolver.game, "cards", &cards.to_string_lossy())?,
            false => sources.warnings.push(format!(
                "there is no {CARDS} beside {}, so this seed deals other cards than the printed ones",
                run_file.display()
            )),
        }
    }
    Ok(match sources.command {
        // If `calls` reused the seed that dealt the cards, it would give the same call orders every time.
        Command::Calls => RunOptions { seed: None, printing_seed: saved.seed, ..saved },
        _ => saved.carried_over(),
    })
}

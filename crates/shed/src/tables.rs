//! Many games side by side, each waiting for a decision of a bot from outside. A game that ends is followed by another.

use std::sync::Arc;

use oddsmith_core::{
    error::{Error, Result, refuse},
    stats::{Confidence, Estimate},
    text::grouped,
};

use crate::{
    chance::GameSeed,
    rules::ShedRules,
    state::{CompiledRules, DiscardCounts, Encoding, SeatView, State},
};

const MAX_TABLES: usize = 1_000_000;
/// This many games in a row without a decision for the outside bot show that it will never have one.
const MAX_GAMES_WITHOUT_A_DECISION: u32 = 10_000;

/// Whose decisions the outside bot makes.
#[derive(Clone, Copy, PartialEq)]
pub enum Seating {
    /// The others are played by the bots of the settings.
    FirstPlayer,
    /// It plays against itself.
    EveryPlayer,
}

/// Many games of shed, whose actions and observations are numbers. `docs/python.md` describes them.
pub struct Tables {
    encoding: Encoding,
    action_names: Vec<String>,
    feature_names: Vec<String>,
    dealer: Dealer,
    tables: Vec<Table>,
}

struct Table {
    game: State,
    /// Which of the seed's games it is.
    number: u64,
    discards: DiscardCounts,
}

/// Deals the games, has the built-in bots move, and keeps the first player's score.
struct Dealer {
    compiled: Arc<CompiledRules>,
    seating: Seating,
    seed: u64,
    tables: u64,
    /// The score is of the games whose numbers lie below this. To take those that end first would favour short games.
    games_to_score: u64,
    scored: u64,
    won: u64,
}

/// What came of one decision.
#[derive(Clone, Copy)]
pub struct Step {
    /// Whether the game ended before the outside bot had another decision.
    pub is_over: bool,
    /// The player who won the game, from 0.
    pub winner: Option<usize>,
}

impl Tables {
    pub fn new(
        rules: &ShedRules,
        count: usize,
        seating: Seating,
        seed: u64,
        games_to_score: u64,
    ) -> Result<Self> {
        if !(1..=MAX_TABLES).contains(&count) {
            refuse!("there cannot be {count} tables; give from 1 to {}", grouped(MAX_TABLES as u64));
        }
        if rules.match_end.is_some() {
            refuse!("tables play single games, and no matches; leave out ⟦match⟧ and ⟦deals⟧");
        }
        let (encoding, compiled) = (Encoding::new(rules), CompiledRules::new(rules));
        let mut dealer =
            Dealer { compiled, seating, seed, tables: count as u64, games_to_score, scored: 0, won: 0 };
        let mut tables: Vec<Table> =
            (0..count as u64).map(|number| dealer.deal_from(number)).collect::<Result<_>>()?;
        tables.iter_mut().for_each(|table| table.count_discards(&encoding));
        let (action_names, feature_names) = (encoding.action_names(), encoding.feature_names());
        Ok(Self { encoding, action_names, feature_names, dealer, tables })
    }

    /// How many tables there are.
    pub fn count(&self) -> usize {
        self.tables.len()
    }

    /// How many play at each.
    pub fn players(&self) -> usize {
        self.dealer.compiled.rules.players
    }

    /// The name of each action, by its number.
    pub fn action_names(&self) -> &[String] {
        &self.action_names
    }

    /// The name of each column of an observation.
    pub fn feature_names(&self) -> &[String] {
        &self.feature_names
    }

    /// For each table, the player whose decision it is.
    pub fn to_move(&self) -> impl Iterator<Item = usize> {
        self.tables.iter().map(|table| table.game.player_at(table.mover()))
    }

    /// Fills zeros with a row of features and a row of legal actions for each table. They are those of the `player`,
    /// or else of whoever is to move.
    pub fn observe(&self, player: Option<usize>, seen: &mut [f32], legal: &mut [u8]) {
        let rows = seen.chunks_mut(self.feature_names.len()).zip(legal.chunks_mut(self.action_names.len()));
        for (table, (seen, legal)) in self.tables.iter().zip(rows) {
            let seat_of = |player| (0..self.players()).find(|&seat| table.game.player_at(seat) == player);
            let view = table.game.view(player.and_then(seat_of).unwrap_or(table.mover()));
            self.encoding.observe(&view, &table.discards, seen);
            self.encoding.mark_legal(&view, legal);
        }
    }

    /// Takes an action at each table. If any of them is illegal, none is taken.
    pub fn step(&mut self, numbers: &[i64]) -> Result<Vec<Step>> {
        if numbers.len() != self.count() {
            refuse!("there are {} actions for {} tables; give one for each", numbers.len(), self.count());
        }
        let mut actions = Vec::with_capacity(numbers.len());
        for (place, (table, &number)) in self.tables.iter().zip(numbers).enumerate() {
            let known = usize::try_from(number).ok().filter(|&number| number < self.action_names.len());
            match known.and_then(|number| self.encoding.legal_action(&table.view(), number)) {
                Some(action) => actions.push(action),
                None => return Err(self.refusal(place, number, known)),
            }
        }
        let mut steps = Vec::with_capacity(numbers.len());
        for (table, action) in self.tables.iter_mut().zip(actions) {
            table.game.apply_and_forget(action);
            let step = self.dealer.play_on(table);
            if step.is_over {
                *table = self.dealer.deal_from(table.number + self.dealer.tables)?;
            }
            table.count_discards(&self.encoding);
            steps.push(step);
        }
        Ok(steps)
    }

    /// How many of the games that are to be scored have ended.
    pub fn games_scored(&self) -> u64 {
        self.dealer.scored
    }

    /// The share of those games that the first player won, with its exact 95% interval.
    pub fn share_won(&self) -> Estimate {
        let (won, games) = (self.dealer.won, self.dealer.scored.max(1));
        let mut share = Estimate::of_trials(won, games, Confidence::of(0.95));
        share.std_err = Some((share.value * (1.0 - share.value) / games as f64).sqrt());
        share
    }

    /// Why the table at this place cannot take an action. It is `known` if any action has that number.
    fn refusal(&self, place: usize, number: i64, known: Option<usize>) -> Error {
        Error::input(match known.map(|number| &self.action_names[number]) {
            None => format!(
                "table {place}: there is no action {number}; they are numbered from 0 to {}",
                self.action_names.len() - 1
            ),
            Some(name) => format!(
                "table {place}: action {number} ({name}) is not legal now, so no table has moved; choose one that `observe` marks as legal"
            ),
        })
    }
}

impl Table {
    fn count_discards(&mut self, encoding: &Encoding) {
        encoding.count_discards(&self.game.view(0), &mut self.discards);
    }

    fn mover(&self) -> usize {
        self.game.to_move().expect("a game that ends is replaced")
    }

    fn view(&self) -> SeatView<'_> {
        self.game.view(self.mover())
    }
}

impl Dealer {
    /// The first game of a table, from this one on, in which the outside bot has a decision.
    fn deal_from(&mut self, first: u64) -> Result<Table> {
        for skipped in 0..u64::from(MAX_GAMES_WITHOUT_A_DECISION) {
            let number = first + skipped * self.tables;
            let seed = GameSeed::new(self.seed, number, self.compiled.rules.players);
            let mut table = Table {
                game: State::new(Arc::clone(&self.compiled), seed),
                number,
                discards: DiscardCounts::NONE,
            };
            if !self.play_on(&mut table).is_over {
                return Ok(table);
            }
        }
        refuse!(
            "under these rules every game ends before your bot has a decision; raise ⟦hand⟧ or ⟦max-turns⟧"
        )
    }

    /// Has the built-in bots move, until the outside bot must decide or the game ends.
    fn play_on(&mut self, Table { game, number, .. }: &mut Table) -> Step {
        while self.seating == Seating::FirstPlayer
            && game.to_move().is_some_and(|seat| game.player_at(seat) != 0)
        {
            game.let_bot_move();
        }
        let Some(ending) = game.ending() else { return Step { is_over: false, winner: None } };
        let winner = ending.winner.map(|seat| game.player_at(seat));
        if *number < self.games_to_score {
            self.scored += 1;
            self.won += u64::from(winner == Some(0));
        }
        Step { is_over: true, winner }
    }
}

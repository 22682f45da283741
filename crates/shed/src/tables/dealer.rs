//! Deals the games of some tables, has the built-in bots move, and keeps the first player's score.

use std::sync::Arc;

use oddsmith_core::error::{Result, refuse};

use super::{EndedGame, Position, Seating};
use crate::{
    action::Action,
    chance::GameSeed,
    rules::ShedRules,
    seat::Seat,
    state::{CompiledRules, DiscardCounts, Encoding, SeatView, State},
    view::View,
};

/// This many games in a row without a decision for the outside bot show that it will never have one.
const MAX_GAMES_WITHOUT_A_DECISION: u64 = 10_000;

#[derive(Clone)]
pub struct Table {
    pub game: State,
    pub position: Position,
    pub discards: DiscardCounts,
}

#[derive(Clone)]
pub struct Dealer {
    pub compiled: Arc<CompiledRules>,
    pub encoding: Arc<Encoding>,
    seating: Seating,
    seed: u64,
    pub tables: u64,
    /// The score is of the games whose numbers lie below this. To take those that end first would favour short games.
    games_to_score: u64,
    pub scored: u64,
    pub won: u64,
    /// The outside bot's decisions in each of those games, by the game's number.
    pub decisions: Vec<Box<[u16]>>,
}

impl Table {
    pub fn mover(&self) -> Seat {
        self.game.to_move().expect("a game that ends is replaced")
    }

    pub fn view(&self) -> SeatView<'_> {
        self.game.view(self.mover())
    }

    pub fn view_of(&self, player: usize) -> SeatView<'_> {
        self.game.view(self.seat_of(player))
    }

    fn seat_of(&self, player: usize) -> Seat {
        let mut seats = 0..self.game.view(0).rules().players;
        seats.find(|&seat| self.game.player_at(seat) == player).expect("every player has a seat")
    }
}

impl Dealer {
    pub fn new(rules: &ShedRules, seating: Seating, seed: u64, tables: u64, games_to_score: u64) -> Self {
        let (compiled, encoding) = (CompiledRules::new(rules), Arc::new(Encoding::new(rules)));
        Self {
            compiled,
            encoding,
            seating,
            seed,
            tables,
            games_to_score,
            scored: 0,
            won: 0,
            decisions: Vec::new(),
        }
    }

    /// The first game of a table, from this one on, in which the outside bot has a decision.
    pub fn deal_from(&mut self, first: u64) -> Result<Table> {
        for skipped in 0..MAX_GAMES_WITHOUT_A_DECISION {
            let table = self.deal(first + skipped * self.tables);
            if table.game.to_move().is_some() {
                return Ok(table);
            }
            self.score(&table);
        }
        refuse!(
            "under these rules every game ends before your bot has a decision; raise ⟦hand⟧ or ⟦max-turns⟧"
        )
    }

    pub fn replay(&self, Position { number, decisions }: Position) -> Result<Table> {
        let mut table = self.deal(number);
        for number in decisions {
            let view = table.game.to_move().map(|_| table.view());
            let Some(action) = view.and_then(|view| self.encoding.legal_action(&view, number.into())) else {
                refuse!(
                    "these tables were saved by another version of oddsmith, whose games differ; make new ones"
                );
            };
            self.act(&mut table, number, action);
        }
        Ok(table)
    }

    /// Takes a legal action of the outside bot, which has this number.
    pub fn act(&self, table: &mut Table, number: u16, action: Action) {
        table.position.decisions.push(number);
        table.game.apply_and_forget(action);
        self.play_on(table);
    }

    /// The game must be over.
    pub fn score(&mut self, table: &Table) {
        let Position { number, ref decisions } = table.position;
        if number >= self.games_to_score {
            return;
        }
        self.scored += 1;
        self.won += u64::from(self.result(0, table).winner == Some(0));
        self.decisions.resize(self.decisions.len().max(number as usize + 1), Box::default());
        self.decisions[number as usize] = decisions[..].into();
    }

    /// The game must be over.
    pub fn result(&self, place: usize, table: &Table) -> EndedGame {
        let game = &table.game;
        let ending = game.ending().expect("the game is over");
        let by_seat = if ending.winner.is_some() {
            ending.points_held
        } else {
            game.table.count_points(&self.compiled)
        };
        EndedGame {
            table: place,
            winner: ending.winner.map(|seat| game.player_at(seat)),
            was_cut_short: ending.winner.is_none() && !game.table.is_blocked(),
            points: (0..self.compiled.rules.players).map(|player| by_seat[table.seat_of(player)]).collect(),
        }
    }

    fn deal(&self, number: u64) -> Table {
        let seed = GameSeed::new(self.seed, number, self.compiled.rules.players);
        let mut table = Table {
            game: State::new(Arc::clone(&self.compiled), seed),
            position: Position { number, decisions: Vec::new() },
            discards: DiscardCounts::NONE,
        };
        self.play_on(&mut table);
        table.game.forget();
        table
    }

    /// Has the built-in bots move, until the outside bot must decide or the game ends.
    fn play_on(&self, Table { game, discards, .. }: &mut Table) {
        while self.seating == Seating::FirstPlayer
            && game.to_move().is_some_and(|seat| game.player_at(seat) != 0)
        {
            game.let_bot_move();
        }
        self.encoding.count_discards(&game.view(0), discards);
    }
}

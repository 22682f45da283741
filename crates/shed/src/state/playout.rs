//! Games that a search imagines: the unseen cards dealt anew, one action tried, and the rest left to a bot.

use std::sync::Arc;

use fearless_simd::Level;

use super::{
    cards::with_bit_instructions, masks::CompiledRules, referee::Referee, seat_view::SeatView, table::Table,
};
use crate::{
    action::{Action, Phase},
    chance::{GameRng, GameSeed},
    rules::MAX_PLAYERS,
    seat::Seats,
    style::Style,
};

/// A game at the start of a turn, or over, with the luck of the rest of it.
pub struct Playout {
    pub table: Table,
    pub luck: GameSeed,
    /// Whether the game was won before the playout began, so that what is left is not to lose.
    pub is_for_places: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayoutEnd {
    /// With the seats that have reached their goal: the winner; or if the playout began after the win, all but the loser.
    Over(Seats),
    /// It was broken off, with so many cards in each hand.
    Cut([u8; MAX_PLAYERS]),
}

impl Playout {
    /// Adds a playout for each action, all on one new deal and with the same luck. `bot` finishes the turn.
    pub fn begin(
        view: &SeatView,
        actions: &[Action],
        bot: &Style,
        level: Level,
        [deal, luck]: [GameSeed; 2],
        all: &mut Vec<Self>,
    ) {
        let mut rng = GameRng::new(deal);
        let table = with_bit_instructions(
            level,
            #[inline(always)]
            || view.redeal_table(&mut rng),
        );
        for &action in actions {
            all.push(Self { table: table.clone(), luck, is_for_places: view.is_won() });
            let begun = &mut all.last_mut().expect("it was just added").table;
            advance(view.compiled, level, begun, Some(action), bot, &mut rng.clone(), |table| {
                table.is_new_turn
            });
        }
    }

    /// Whether its end is known already.
    pub fn is_over(&self) -> bool {
        self.table.phase == Phase::Over || (self.table.winner.is_some() && !self.is_for_places)
    }

    /// Has `bot` play so many turns at every seat.
    pub fn finish(&self, compiled: &Arc<CompiledRules>, bot: &Style, level: Level, turns: u8) -> PlayoutEnd {
        let (mut table, last_turn) = (self.table.clone(), self.table.turns + u32::from(turns) - 1);
        // Jumping in begins a turn too.
        let is_cut = |table: &Table| table.turns + u32::from(table.phase == Phase::JumpInOrKeep) > last_turn;
        if !self.is_over() {
            advance(compiled, level, &mut table, None, bot, &mut GameRng::new(self.luck), is_cut);
        }
        match table.winner {
            Some(winner) if !self.is_for_places => PlayoutEnd::Over(Seats::only(winner)),
            _ if table.phase != Phase::Over => PlayoutEnd::Cut(table.hands.map(|hand| hand.len() as u8)),
            Some(_) => PlayoutEnd::Over(Seats(!table.ring.seats_in.0)),
            None => PlayoutEnd::Over(table.ending(compiled).winner.into_iter().collect()),
        }
    }
}

/// Carries out any `first` action, and then those of `bot` until the game is won or over, or the table `is_far_enough`.
fn advance(
    compiled: &Arc<CompiledRules>,
    level: Level,
    table: &mut Table,
    mut first: Option<Action>,
    bot: &Style,
    chance: &mut GameRng,
    is_far_enough: impl Fn(&Table) -> bool,
) {
    with_bit_instructions(
        level,
        #[inline(always)]
        || {
            let winner = table.winner;
            let mut referee = Referee { compiled, table, chance, observer: &mut () };
            while referee.table.phase != Phase::Over
                && referee.table.winner == winner
                && (first.is_some() || !is_far_enough(referee.table))
            {
                let view = SeatView::of_mover(compiled, referee.table, 0);
                let action = match first.take() {
                    Some(action) => action,
                    None => view.ask(bot, referee.chance),
                };
                referee.apply(action);
            }
        },
    );
}

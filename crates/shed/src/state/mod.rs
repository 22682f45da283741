//! A game of shed as a value: it can be copied in mid-turn, wait for a person, and stop anywhere.
//!
//! Hands are bitboards and the rules are masks. Nothing is shuffled ahead. A [`State`] checks each action and
//! keeps a history; [`score`] has bots play on the same table with neither.

mod cards;
mod encoding;
mod legality;
mod masks;
mod playout;
mod referee;
mod seat_view;
mod table;

use std::sync::Arc;

pub use cards::Pack;
use cards::with_bit_instructions;
pub use encoding::{DiscardCounts, Encoding};
use fearless_simd::Level;
pub use masks::CompiledRules;
pub use playout::{Playout, PlayoutEnd};
pub use referee::{Chance, Referee};
pub use seat_view::{Search, SeatView};
pub use table::Table;

use crate::{
    action::{Action, IllegalAction, Phase},
    chance::{GameRng, GameSeed},
    event::{Ending, Event},
    scorer::Scorer,
    seat::Seat,
    series::Series,
};

/// One game, waiting for a decision or over. A clone plays on with the same luck.
#[derive(Clone)]
pub struct State {
    compiled: Arc<CompiledRules>,
    #[doc(hidden)]
    pub table: Table,
    #[doc(hidden)]
    pub rng: GameRng,
    /// The player in the first seat.
    starter: usize,
    history: Vec<Event>,
}

impl State {
    /// Deals a game, and goes on to its first decision.
    #[doc(hidden)]
    pub fn new(compiled: Arc<CompiledRules>, seed: GameSeed) -> Self {
        let (table, rng) = (Table::new(&compiled), GameRng::new(seed));
        let mut state = Self { compiled, table, rng, starter: seed.starter, history: Vec::new() };
        state.referee().start();
        state
    }

    /// The kind of decision that it waits for.
    pub fn phase(&self) -> Phase {
        self.table.phase
    }

    /// The seat whose decision it is, unless the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        (self.phase() != Phase::Over).then_some(self.table.seat)
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        (self.phase() == Phase::Over).then(|| self.table.ending(&self.compiled))
    }

    /// The player who sits in a seat, from 0.
    pub fn player_at(&self, seat: Seat) -> usize {
        self.compiled.rules.player_at(self.starter, seat)
    }

    /// All that has happened, with every card shown.
    pub fn history(&self) -> &[Event] {
        &self.history
    }

    /// The game as one seat sees it.
    ///
    /// # Panics
    /// If the table has no such seat.
    pub fn view(&self, seat: Seat) -> SeatView<'_> {
        let Self { compiled, table, history, .. } = self;
        assert!(seat < compiled.rules.players, "there is no seat {seat}");
        SeatView { compiled, table, history, starter: self.starter, seat }
    }

    /// The legal cards by rank and suit, and then any other action. A game that is over has none.
    pub fn legal_actions(&self) -> Vec<Action> {
        self.table.legal_actions(&self.compiled)
    }

    /// Carries out the action of the seat that is to move, or says why not and changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), IllegalAction> {
        self.table.check(&self.compiled, action)?;
        self.table.people = self.table.people.without(self.table.seat);
        self.referee().apply(action);
        Ok(())
    }

    /// Like [`Self::apply`], for a person. Under `call-fine` a bot forgets to call its last card by chance, but a person
    /// is fined unless one of their actions in that turn `calls`.
    pub fn apply_by_person(&mut self, action: Action, calls: bool) -> Result<(), IllegalAction> {
        self.table.check(&self.compiled, action)?;
        let table = &mut self.table;
        table.people = table.people.with(table.seat);
        if calls {
            table.callers = table.callers.with(table.seat);
        }
        self.referee().apply(action);
        Ok(())
    }

    /// Has the bot of the player to move decide. Does nothing in a game that is over.
    pub(crate) fn move_by_bot(&mut self, search: &dyn Search) {
        let Some(seat) = self.to_move() else { return };
        let mut rng = self.rng.clone();
        let action = self.view(seat).ask_own_bot(Some(search), &mut rng);
        self.rng = rng;
        self.table.people = self.table.people.without(seat);
        self.referee().apply(action);
    }

    /// Carries out an action that is known to be legal, in a game whose history nobody reads, and so may be dropped.
    pub(crate) fn apply_and_forget(&mut self, action: Action) {
        self.history.clear();
        self.referee().apply(action);
    }

    /// Frees the memory of a history that nobody reads.
    pub(crate) fn forget(&mut self) {
        self.history = Vec::new();
    }

    fn referee(&mut self) -> Referee<'_, GameRng, Vec<Event>> {
        let Self { compiled, table, rng, history, .. } = self;
        Referee { compiled, table, chance: rng, observer: history }
    }
}

impl SeatView<'_> {
    /// A game that looks the same from this seat, with the unseen cards dealt anew and with new luck.
    /// It depends on nothing that the seat cannot see.
    pub fn redeal(&self, seed: u64) -> State {
        let mut rng = GameRng::new(GameSeed::new(seed, 0, 1));
        State {
            compiled: Arc::clone(self.compiled),
            table: self.redeal_table(&mut rng),
            rng,
            starter: self.starter,
            history: self.history().collect(),
        }
    }
}

/// Has the bots play the next game of a series for a scorer, with no allocation, and no dynamic dispatch but to
/// a `search`. Returns whether another game follows.
pub fn score(
    compiled: &Arc<CompiledRules>,
    level: Level,
    search: Option<&dyn Search>,
    series: &mut Series,
    scorer: Scorer,
) -> bool {
    score_with(compiled, level, search, None, series, scorer)
}

/// Makes some decisions in place of the bots, and leaves the others to them.
pub type Outsider<'a> = &'a mut dyn FnMut(&SeatView) -> Option<Action>;

pub fn score_with(
    compiled: &Arc<CompiledRules>,
    level: Level,
    search: Option<&dyn Search>,
    mut outsider: Option<Outsider>,
    series: &mut Series,
    mut scorer: Scorer,
) -> bool {
    let (table, chance, starter) =
        (&mut Table::new(compiled), &mut GameRng::new(series.game), series.game.starter);
    with_bit_instructions(
        level,
        #[inline(always)]
        || {
            let mut referee = Referee { compiled, table, chance, observer: &mut scorer };
            referee.start();
            while referee.table.phase != Phase::Over {
                let view = SeatView::of_mover(compiled, referee.table, starter);
                let action = match outsider.as_mut().and_then(|decide| decide(&view)) {
                    Some(action) => action,
                    None => view.ask_own_bot(search, referee.chance),
                };
                referee.apply(action);
            }
            let ending = referee.table.ending(compiled);
            scorer.finish(series, &ending)
        },
    )
}

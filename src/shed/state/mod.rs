//! A game of shed as a value: it can be copied in mid-turn, wait for a person, and stop anywhere.
//!
//! Hands are bitboards and the rules are masks. Nothing is shuffled ahead. A [`State`] checks each action and
//! keeps a history; [`score`] has bots play on the same table with neither.

mod cards;
mod masks;
mod referee;
mod seat_view;
mod table;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

use fearless_simd::Level;
pub use masks::CompiledRules;
use referee::Referee;
pub use seat_view::SeatView;
use table::Table;

use super::{
    Action, Card, Ending, Event, IllegalAction, Phase, Seat, Series,
    chance::{GameRng, GameSeed},
    scorer::Scorer,
};

/// One game, waiting for a decision or over. A clone plays on with the same luck.
#[derive(Clone)]
pub struct State {
    compiled: Arc<CompiledRules>,
    table: Table,
    rng: GameRng,
    /// The player in the first seat.
    starter: usize,
    history: Vec<Event>,
}

impl State {
    /// Deals a game, and goes on to its first decision.
    pub(crate) fn new(compiled: Arc<CompiledRules>, seed: GameSeed) -> Self {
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
        let deck = &self.compiled.rules.deck;
        let candidates: Vec<Action> = match self.phase() {
            Phase::Request(kind) => deck.requests(kind).iter().copied().map(Action::Request).collect(),
            Phase::Swap => (0..self.compiled.rules.players).map(Action::Swap).collect(),
            phase => {
                let cards = deck.sorted(self.table.hand().cards());
                cards.into_iter().map(Action::Play).chain(phase.instead_of_a_card()).collect()
            }
        };
        candidates.into_iter().filter(|&action| self.check(action).is_ok()).collect()
    }

    /// Carries out the action of the seat that is to move, or says why not and changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), IllegalAction> {
        self.check(action)?;
        self.referee().apply(action);
        Ok(())
    }

    /// Lets the bot that the settings name for this player decide. Does nothing in a game that is over.
    pub fn let_bot_move(&mut self) {
        let Some(seat) = self.to_move() else { return };
        let (bot, mut rng) = (self.compiled.rules.bots[self.player_at(seat)], self.rng.clone());
        let action = self.view(seat).ask(bot, &mut rng);
        self.rng = rng;
        self.referee().apply(action);
    }

    fn check(&self, action: Action) -> Result<(), IllegalAction> {
        let phase = self.phase();
        let is_legal = match (action, phase) {
            (Action::Request(request), Phase::Request(kind)) => {
                self.compiled.rules.deck.requests(kind).contains(&request)
            }
            (Action::Swap(other), Phase::Swap) => {
                other != self.table.seat && other < self.compiled.rules.players
            }
            (_, Phase::Request(_) | Phase::Swap | Phase::Over) => false,
            (Action::Play(card), _) if !self.table.legal.holds(card) => return Err(self.why_not(card)),
            (Action::Play(_), _) => true,
            (Action::Pass, Phase::PlayOrPass) => self.table.legal.is_empty(),
            _ => phase.instead_of_a_card() == Some(action),
        };
        if is_legal { Ok(()) } else { Err(IllegalAction::WrongPhase(phase)) }
    }

    fn why_not(&self, card: Card) -> IllegalAction {
        let (rules, hand) = (&self.compiled.rules, self.table.hand());
        match self.phase() {
            _ if !hand.holds(card) => IllegalAction::NotHeld,
            _ if !rules.finish_on_action && hand.len() == 1 && self.compiled.of(card).is_action => {
                IllegalAction::LastCard
            }
            _ if self.compiled.of(self.table.top).shunning.holds(card) => IllegalAction::OwnRank,
            Phase::PlayDrawnOrKeep => IllegalAction::NotJustDrawn,
            Phase::PlayAnotherOrKeep => IllegalAction::NotAMultiple,
            Phase::JumpInOrKeep => IllegalAction::NotATwin,
            Phase::PassOnOrTake => IllegalAction::DoesNotStack(rules.stacking.rule()),
            _ if self.table.allowed.holds(card) => IllegalAction::Restricted,
            _ if self.table.request.is_some() => IllegalAction::IgnoresRequest,
            _ => IllegalAction::DoesNotMatch,
        }
    }

    fn referee(&mut self) -> Referee<'_, GameRng, Vec<Event>> {
        let Self { compiled, table, rng, history, .. } = self;
        Referee { compiled, table, chance: rng, observer: history }
    }
}

/// Has the bots play the next game of a series for a scorer, with no allocation and no dynamic dispatch.
/// Returns whether another game follows.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn score(compiled: &Arc<CompiledRules>, level: Level, series: &mut Series, scorer: Scorer) -> bool {
    // A CPU with AVX2 takes a set of cards in one instruction, and counts and finds bits in one too.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        return fearless_simd::Simd::vectorize(
            avx2,
            #[inline(always)]
            || play_out(compiled, series, scorer),
        );
    }
    play_out(compiled, series, scorer)
}

#[inline(always)]
fn play_out(compiled: &Arc<CompiledRules>, series: &mut Series, mut scorer: Scorer) -> bool {
    let (rules, seed, starter) = (&compiled.rules, series.game, series.game.starter);
    let (table, chance) = (&mut Table::new(compiled), &mut GameRng::new(seed));
    let mut referee = Referee { compiled, table, chance, observer: &mut scorer };
    referee.start();
    loop {
        let table = &*referee.table;
        if table.phase == Phase::Over {
            let ending = table.ending(compiled);
            return scorer.finish(series, ending);
        }
        let view = SeatView { compiled, table, history: &[], starter, seat: table.seat };
        let action = view.ask(rules.bots[rules.player_at(starter, table.seat)], referee.chance);
        referee.apply(action);
    }
}

//! The bot that searches.
//!
//! ```text
//! for a few deals of the unseen cards, then twice as many, and so on:
//!     try each action that is still in the running, and let greedy play every seat from there
//!     drop the actions that trail greedy's own by a standard error, and the worse half of the rest
//! leave greedy's action only for one that beats it by a standard error
//! ```
//!
//! All actions meet the same deals and the same luck. A playout is broken off after a few rounds and judged by the
//! sizes of the hands, since what follows would mostly add noise.

use std::{iter::zip, ops::Range, sync::Arc};

use fearless_simd::Level;
use oddsmith_core::sim::StopFlag;

use crate::{
    action::Action,
    chance::{GameRng, GameSeed},
    lanes::PlayoutLanes,
    rules::ShedRules,
    state::{CompiledRules, Playout, PlayoutEnd, Search, SeatView, State},
    style::{Bot, Style},
    view::View,
};

/// The deals on which every action is tried, before any is dropped.
const FIRST_DEALS: u32 = 32;
/// The most deals whose playouts are held at once.
const DEALS_AT_ONCE: u32 = 256;
/// The rounds of the table after which a playout is broken off.
const HORIZON: usize = 8;
/// Where a playout is broken off, each card more in a hand multiplies that player's odds by this.
const ODDS_PER_CARD: f64 = 0.8;
const HINT_PLAYOUTS: u32 = 4000;

pub struct Searcher {
    compiled: Arc<CompiledRules>,
    level: Level,
    /// How every seat plays in a playout.
    greedy: Style,
    /// None if the lanes do not take these rules.
    lanes: Option<PlayoutLanes>,
    odds: [f64; 256],
    stop: StopFlag,
}

/// An action, and what its playouts have shown.
struct Trial {
    action: Action,
    /// Its chances of winning, added up.
    wins: f64,
    /// Its leads over the first action, deal by deal: added up, and their squares too.
    lead: f64,
    lead_squared: f64,
}

impl Searcher {
    pub fn new(compiled: &Arc<CompiledRules>, level: Level) -> Self {
        let greedy = Style::Strategy(compiled.rules.greedy.clone());
        let bots = vec![Bot { name: String::new(), style: greedy.clone() }; compiled.rules.players];
        let lanes = PlayoutLanes::new(
            &ShedRules { bots, detail: false, card_groups: Vec::new(), ..compiled.rules.clone() },
            level,
        );
        let mut odds = [1.0; 256];
        (1..odds.len()).for_each(|cards| odds[cards] = odds[cards - 1] * ODDS_PER_CARD);
        // In a game that goes on, only a player who is out has no cards.
        odds[0] = 0.0;
        Self { compiled: Arc::clone(compiled), level, greedy, lanes, odds, stop: StopFlag::default() }
    }

    /// The same searcher, which plays nothing out once `stop` is raised. The game then ends quickly, and must be
    /// thrown away.
    pub fn stopping_on(self, stop: &StopFlag) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Each different action of the seat to move, with its chance of winning if all play on as `greedy`. The best is first.
    /// Once the game is won and the others play on, it is the chance of not losing.
    pub fn chances(&self, view: &SeatView, playouts: u32) -> Vec<(Action, f64)> {
        let mut trials = self.trials(view);
        self.try_out(view, &mut trials, 0, 0..playouts, u8::MAX);
        trials.sort_by(|a, b| b.wins.total_cmp(&a.wins));
        trials.into_iter().map(|trial| (trial.action, trial.wins / f64::from(playouts))).collect()
    }

    /// Greedy's action, and then every other. Of the copies of a card, one stands for all.
    fn trials(&self, view: &SeatView) -> Vec<Trial> {
        let deck = &self.compiled.rules.deck;
        let is_same = |one: Action, other: Action| match (one, other) {
            (Action::Play(one), Action::Play(other)) => deck.face(one) == deck.face(other),
            _ => one == other,
        };
        let mut trials: Vec<Trial> = Vec::new();
        let usual = view.ask(&self.greedy, &mut GameRng::new(GameSeed::new(0, 0, 1)));
        for action in [usual].into_iter().chain(view.actions()) {
            if !trials.iter().any(|trial| is_same(trial.action, action)) {
                trials.push(Trial { action, wins: 0.0, lead: 0.0, lead_squared: 0.0 });
            }
        }
        trials
    }

    /// Plays each action out on some deals, for at most so many turns.
    fn try_out(&self, view: &SeatView, trials: &mut [Trial], seed: u64, deals: Range<u32>, turns: u8) {
        let actions: Vec<Action> = trials.iter().map(|trial| trial.action).collect();
        for first in deals.clone().step_by(DEALS_AT_ONCE as usize).take_while(|_| !self.stop.is_raised()) {
            let deals = first..deals.end.min(first + DEALS_AT_ONCE);
            let mut playouts = Vec::with_capacity(deals.len() * actions.len());
            for deal in deals.map(u64::from) {
                let seeds = [2 * deal, 2 * deal + 1].map(|number| GameSeed::new(seed, number, 1));
                Playout::begin(view, &actions, &self.greedy, self.level, seeds, &mut playouts);
            }
            for ends in self.finish(&playouts, turns).chunks(actions.len()) {
                let usual = self.chance(ends[0], view);
                for (trial, &end) in trials.iter_mut().zip(ends) {
                    let chance = self.chance(end, view);
                    trial.wins += chance;
                    trial.lead += chance - usual;
                    trial.lead_squared += (chance - usual) * (chance - usual);
                }
            }
        }
    }

    /// The state finishes those that the lanes do not.
    fn finish(&self, playouts: &[Playout], turns: u8) -> Vec<PlayoutEnd> {
        let ends = match &self.lanes {
            Some(lanes) => lanes.finish(playouts, turns),
            None => vec![None; playouts.len()],
        };
        let on_the_state =
            |playout: &Playout| playout.finish(&self.compiled, &self.greedy, self.level, turns);
        zip(ends, playouts).map(|(end, playout)| end.unwrap_or_else(|| on_the_state(playout))).collect()
    }

    fn chance(&self, end: PlayoutEnd, view: &SeatView) -> f64 {
        let seat = view.seat();
        let held = match end {
            PlayoutEnd::Over(seats) => return seats.has(seat).into(),
            PlayoutEnd::Cut(held) => held,
        };
        let share = |weight: &dyn Fn(&u8) -> f64| {
            weight(&held[seat]) / held[..self.compiled.rules.players].iter().map(weight).sum::<f64>()
        };
        let odds = |cards: &u8| self.odds[usize::from(*cards)];
        if view.is_won() {
            // The larger a hand is, the likelier it is to be left over.
            return 1.0 - share(&|cards| if *cards == 0 { 0.0 } else { 1.0 / odds(cards) });
        }
        share(&odds)
    }
}

impl Search for Searcher {
    fn choose(&self, view: &SeatView, playouts: u32, seed: u64) -> Action {
        let (mut trials, mut deals) = (self.trials(view), 0);
        let turns = (HORIZON * self.compiled.rules.players).min(255) as u8;
        // With fewer deals, the standard error is too uncertain to tell a better action from a lucky one.
        while trials.len() > 1 && deals < playouts && playouts >= FIRST_DEALS / 2 {
            let more = (2 * deals).max(FIRST_DEALS).min(playouts);
            self.try_out(view, &mut trials, seed, deals..more, turns);
            deals = more;
            let mut rivals = trials.split_off(1);
            let half = rivals.len().div_ceil(2).max(2);
            rivals.retain(|rival| rival.lead > -rival.std_err(deals));
            rivals.sort_by(|a, b| b.lead.total_cmp(&a.lead));
            trials.extend(rivals.into_iter().take(half));
        }
        let better = trials.iter().find(|trial| deals > 0 && trial.lead > trial.std_err(deals));
        better.unwrap_or(&trials[0]).action
    }
}

impl Trial {
    /// That of its added leads.
    fn std_err(&self, deals: u32) -> f64 {
        let deals = f64::from(deals);
        ((self.lead_squared - self.lead * self.lead / deals).max(0.0) * deals / (deals - 1.0)).sqrt()
    }
}

/// Makes a searcher only when a decision needs one.
struct OnDemand;

impl Search for OnDemand {
    fn choose(&self, view: &SeatView, playouts: u32, seed: u64) -> Action {
        Searcher::new(view.compiled, Level::new()).choose(view, playouts, seed)
    }
}

impl State {
    /// Lets the bot that the settings name for this player decide. Does nothing in a game that is over.
    pub fn let_bot_move(&mut self) {
        self.move_by_bot(&OnDemand);
    }

    /// What `search` makes of the decision at hand: see [`Searcher::chances`].
    #[doc(hidden)]
    pub fn hint(&self) -> Vec<(Action, f64)> {
        let Some(seat) = self.to_move() else { return Vec::new() };
        let view = self.view(seat);
        Searcher::new(view.compiled, Level::new()).chances(&view, HINT_PLAYOUTS)
    }
}

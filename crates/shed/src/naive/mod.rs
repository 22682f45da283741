//! The rules of shed, as plainly as they can be played: the reference for the fast engines.
//!
//! Hands and pack are lists, the pack is shuffled whole, and each card is tested for being legal.
//! This file has the course of a game; `drawing.rs`, `playing.rs` and `effects.rs` have the parts of a turn.

mod drawing;
mod effects;
mod playing;
mod table;

use table::Table;

use crate::{
    action::Phase,
    card_set::Card,
    chance::{GameRng, GameSeed},
    deck::{Face, Request, RequestKind},
    event::{Ending, Event, Observer},
    rules::{Blocked, MAX_PLAYERS, Opening, ShedRules, SkipStacking},
    seat::{Seat, alone_with_least},
    source::Source,
    style::Style,
    view::{Exposed, View},
};

/// Decides for every seat: the bots, or a script in a test.
pub trait Agent {
    /// One of the `legal` cards, of which there may be none; or `None` to play no card.
    fn play<V: Exposed>(&mut self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card>;

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request;

    fn swap<V: View>(&mut self, view: &V) -> Seat;

    /// The seat that the top card is aimed at.
    fn choose<V: View>(&mut self, view: &V) -> Seat;

    fn challenges<V: View>(&mut self, view: &V) -> bool;
}

/// The bots that the settings name.
pub struct Bots {
    starter: usize,
    rng: GameRng,
}

impl Bots {
    pub fn new(seed: GameSeed) -> Self {
        Self { starter: seed.starter, rng: GameRng::new(seed) }
    }

    fn bot<'v>(&self, view: &'v impl View) -> &'v Style {
        view.rules().style_of(view.rules().player_at(self.starter, view.seat()))
    }
}

impl Agent for Bots {
    fn play<V: Exposed>(&mut self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card> {
        self.bot(view).play(view, legal, phase, &mut self.rng)
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request {
        self.bot(view).request(view, kind, &mut self.rng)
    }

    fn swap<V: View>(&mut self, view: &V) -> Seat {
        self.bot(view).swap(view, &mut self.rng)
    }

    fn choose<V: View>(&mut self, view: &V) -> Seat {
        self.bot(view).choose(view, &mut self.rng)
    }

    fn challenges<V: View>(&mut self, view: &V) -> bool {
        self.bot(view).challenges(&mut self.rng)
    }
}

pub fn play(
    rules: &ShedRules,
    source: &mut impl Source,
    agent: &mut impl Agent,
    observer: &mut impl Observer,
) -> Ending {
    let mut game = Game {
        table: Table::new(rules),
        source,
        agent,
        observer,
        turns: 0,
        passes: 0,
        misses: vec![0; rules.players],
        roulette_waits: false,
        suspect: None,
        win: None,
        points_held: [0; MAX_PLAYERS],
    };
    game.deal();
    game.open();
    while !game.is_decided() && game.turns < rules.max_turns && !game.is_blocked() {
        game.turn();
    }
    game.ending()
}

struct Game<'a, S, A, O> {
    table: Table<'a>,
    source: &'a mut S,
    agent: &'a mut A,
    observer: &'a mut O,
    turns: u32,
    /// Turns begun since a card was last played or drawn.
    passes: usize,
    /// By seat: the turns that it has to miss.
    misses: Vec<u32>,
    /// Whether the next turn is spent on a roulette card.
    roulette_waits: bool,
    /// The player of a top card that may be challenged.
    suspect: Option<Suspect>,
    /// The game as it stood when it was won.
    win: Option<Ending>,
    /// By seat: the points in its hand when it was knocked out, or when the game was won.
    points_held: [u32; MAX_PLAYERS],
}

struct Suspect {
    seat: Seat,
    has_cheated: bool,
}

impl<S: Source, A: Agent, O: Observer> Game<'_, S, A, O> {
    fn deal(&mut self) {
        self.source.shuffle(&mut self.table.pack);
        for (seat, hand) in self.table.hands.iter_mut().enumerate() {
            for _ in 0..self.table.rules.hand {
                let card = self.table.pack.pop().expect("the deck is larger than the deal");
                hand.push(card);
                self.observer.see(Event::Dealt(seat, Some(card)));
            }
        }
    }

    fn open(&mut self) {
        let rules = self.table.rules;
        let is_fit = |card| match rules.opening {
            Opening::Starter => true,
            Opening::Dealer => !rules.deck.face(card).wild,
            Opening::Plain => !rules.deck.face(card).is_action,
        };
        let any_is_fit = self.table.pack.iter().any(|&card| is_fit(card));
        let place = self.source.pick(&self.table.pack, |card| is_fit(card) || !any_is_fit);
        self.table.top = self.table.pack.remove(place);
        self.observer.see(Event::TurnedUp(self.table.top));
        let face = rules.deck.face(self.table.top);
        match rules.opening {
            Opening::Starter if face.penalty > 0 => self.table.penalty.add(face),
            Opening::Starter if face.request.is_some() => {
                self.begin_turn();
                // A roulette card makes an ordinary request here.
                self.make_request(face);
                self.move_on();
            }
            Opening::Dealer if any_is_fit => {
                self.table.seat = rules.players - 1;
                self.use_powers(face);
                self.request_and_move_hands(face);
                self.hand_turn_over(face, None);
            }
            _ => {}
        }
    }

    fn is_decided(&self) -> bool {
        self.table.seats_in.len() == 1 || (self.win.is_some() && !self.table.rules.play_on)
    }

    fn is_blocked(&self) -> bool {
        self.passes > self.table.seats_in.len()
    }

    fn ending(mut self) -> Ending {
        let rules = self.table.rules;
        let last_left = (self.table.seats_in.len() == 1).then_some(self.table.seats_in[0]);
        if self.is_blocked() && rules.blocked == Blocked::FewestPoints {
            let points = self.table.seats_in.iter().map(|&seat| (seat, self.table.points_of(seat)));
            alone_with_least(points).into_iter().for_each(|seat| self.declare_winner(seat));
        } else if self.win.is_none() {
            last_left.into_iter().for_each(|seat| self.declare_winner(seat));
        }
        match self.win {
            Some(win) if !rules.play_on => win,
            Some(win) if last_left.is_some() => Ending { turns: self.turns, loser: last_left, ..win },
            _ => Ending::new(None, self.turns, 0),
        }
    }

    fn declare_winner(&mut self, winner: Seat) {
        let mut points = 0;
        for &seat in &self.table.seats_in {
            self.points_held[seat] = self.table.points_of(seat);
            points += if seat == winner { 0 } else { self.points_held[seat] };
        }
        self.win =
            Some(Ending { points_held: self.points_held, ..Ending::new(Some(winner), self.turns, points) });
    }

    fn begin_turn(&mut self) {
        self.turns += 1;
        self.observer.see(Event::Turn(self.table.seat));
    }

    fn turn(&mut self) {
        self.begin_turn();
        if std::mem::take(&mut self.roulette_waits) {
            self.draw_for_roulette();
            return self.move_on();
        }
        self.passes += 1;
        let has_lost_a_challenge = self.offer_challenge();
        if self.is_decided() {
            return;
        }
        match self.first_card(has_lost_a_challenge) {
            Some(card) => self.play_turns(card),
            None => self.end_without_a_card(),
        }
    }

    /// Gives the next turn to whoever is due after this last card. `target` is the seat that it sends a penalty to.
    fn hand_turn_over(&mut self, last: Face, target: Option<Seat>) {
        if self.is_decided() {
            return;
        }
        let is_still_in = self.table.is_in(self.table.seat);
        if last.again && is_still_in {
            self.table.skips = 0;
        } else if let Some(seat) = target
            && is_still_in
            && self.table.is_in(seat)
        {
            (self.table.seat, self.table.skips) = (seat, 0);
            self.observer.see(Event::PenaltySent(seat));
        } else {
            self.move_on();
        }
    }

    fn move_on(&mut self) {
        if self.is_decided() {
            return;
        }
        self.move_by_one_seat();
        let may_be_answered = self.table.rules.skip_stacking != SkipStacking::None;
        if may_be_answered && self.table.penalty.cards == 0 && !self.roulette_waits {
            return;
        }
        for _ in 0..std::mem::take(&mut self.table.skips) {
            self.observer.see(Event::Skipped(self.table.seat));
            self.move_by_one_seat();
        }
    }

    fn move_by_one_seat(&mut self) {
        self.table.seat = self.table.next_seat();
        while self.misses[self.table.seat] > 0 {
            self.misses[self.table.seat] -= 1;
            self.observer.see(Event::MissedTurn(self.table.seat));
            self.table.seat = self.table.next_seat();
        }
    }
}

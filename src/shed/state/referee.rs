//! Carries out actions on a table: from one decision, through any drawing, to the next.
//!
//! It follows [`naive`](crate::shed::naive) step for step, and takes each action to be legal.

use super::{
    CompiledRules,
    cards::{CardSet, Pack},
    table::Table,
};
use crate::shed::{
    Action, Card, Event, Fate, Observer, Phase, Request, chance::GameRng, deck::Face, rules::Opening,
    view::Class,
};

/// Where a table's cards come from: the game's generator, or a script in a test.
pub trait Chance {
    /// The place in the pack of the card to draw.
    fn place_in(&mut self, pack: &Pack) -> u32;

    /// One of some cards.
    fn one_of(&mut self, cards: CardSet) -> Card;

    /// Called when there is no card to draw.
    fn draw_in_vain(&mut self);
}

impl Chance for GameRng {
    #[inline(always)]
    fn place_in(&mut self, pack: &Pack) -> u32 {
        self.below(pack.len())
    }

    #[inline(always)]
    fn one_of(&mut self, cards: CardSet) -> Card {
        Pack::new(cards).take(self.below(cards.len()))
    }

    #[inline(always)]
    fn draw_in_vain(&mut self) {
        self.skip();
    }
}

pub struct Referee<'a, C, O> {
    pub compiled: &'a CompiledRules,
    pub table: &'a mut Table,
    pub chance: &'a mut C,
    pub observer: &'a mut O,
}

/// What comes after a part of a turn.
enum Next {
    Decision(Phase),
    /// The player may play a card or draw, with no penalty standing.
    FreeChoice,
    EndOfTurn,
}

impl<C: Chance, O: Observer> Referee<'_, C, O> {
    /// Deals on a new table, and goes on to the first decision.
    #[inline(always)]
    pub fn start(&mut self) {
        self.deal();
        let next = self.turn_up();
        self.go_on(next);
    }

    #[inline(always)]
    pub fn apply(&mut self, action: Action) {
        let next = match action {
            Action::Play(card) => self.play(card),
            Action::Draw | Action::Pass => self.search(),
            Action::TakePenalty => self.take_penalty(),
            Action::Keep => self.end_without_a_card(),
            Action::Request(request) => self.request(request),
        };
        self.go_on(next);
    }

    #[inline(always)]
    fn go_on(&mut self, next: Next) {
        self.table.phase = match next {
            Next::Decision(phase) => phase,
            Next::FreeChoice => self.free_choice(),
            Next::EndOfTurn => self.next_turn(),
        };
    }

    #[inline(always)]
    fn deal(&mut self) {
        let rules = &self.compiled.rules;
        for seat in 0..rules.players {
            let mut hand = CardSet::EMPTY;
            for _ in 0..rules.hand {
                let card = self.table.pack.take(self.chance.place_in(&self.table.pack));
                hand = hand | self.compiled.of(card).itself;
                self.observer.see(Event::Dealt(seat, Some(card)));
            }
            self.table.hands[seat] = hand;
        }
    }

    /// The last seat counts as having played the card, so that play moves on to the first.
    #[inline(always)]
    fn turn_up(&mut self) -> Next {
        let (rules, pack) = (&self.compiled.rules, &mut self.table.pack);
        let fit = pack.cards() & self.compiled.openers;
        let top = self.chance.one_of(if fit.is_empty() { pack.cards() } else { fit });
        pack.take(pack.place_of(top));
        self.show(top);
        self.observer.see(Event::TurnedUp(top));
        let face = rules.opening.powers_of(self.compiled.of(top).face);
        self.table.seat = rules.players - 1;
        if rules.opening == Opening::Starter && face.request.is_some() {
            self.table.seat = 0;
            self.count_turn();
        }
        self.use_powers(face)
    }

    #[inline(always)]
    fn next_turn(&mut self) -> Phase {
        let (table, rules) = (&mut *self.table, &self.compiled.rules);
        table.seat = table.seat_after(table.seat, rules.players);
        while table.skips > 0 {
            self.observer.see(Event::Skipped(table.seat));
            table.seat = table.seat_after(table.seat, rules.players);
            table.skips -= 1;
        }
        if table.turns >= rules.max_turns || table.passes > rules.players {
            return Phase::Over;
        }
        table.passes += 1;
        self.count_turn();
        if self.table.penalty.cards == 0 {
            return self.free_choice();
        }
        self.table.legal = self.table.playable(self.compiled, self.compiled.of(self.table.top).stackers);
        Phase::PassOnOrTake
    }

    #[inline(always)]
    fn count_turn(&mut self) {
        self.table.turns += 1;
        self.observer.see(Event::Turn(self.table.seat));
    }

    #[inline(always)]
    fn free_choice(&mut self) -> Phase {
        self.table.legal = self.table.playable(self.compiled, self.table.allowed);
        if self.table.pack.len() > 0 || self.can_reshuffle() { Phase::PlayOrDraw } else { Phase::PlayOrPass }
    }

    #[inline(always)]
    fn take_penalty(&mut self) -> Next {
        let penalty = std::mem::take(&mut self.table.penalty);
        self.observer.see(Event::PenaltyTaken(penalty));
        // What cannot be drawn is forgiven.
        let mut owed = penalty.cards;
        while owed > 0 && self.draw().is_some() {
            owed -= 1;
        }
        if self.compiled.rules.penalty_ends_turn { self.end_without_a_card() } else { Next::FreeChoice }
    }

    /// Draws in search of a legal card.
    #[inline(always)]
    fn search(&mut self) -> Next {
        let rules = &self.compiled.rules;
        for drawn in 1..=rules.draw_limit {
            let Some(card) = self.draw() else { break };
            // Whether the last draw is legal is a coin toss for the branch predictor: ask only if it matters.
            if drawn == rules.draw_limit && !rules.play_drawn {
                break;
            }
            let legal =
                self.table.playable(self.compiled, self.table.allowed) & self.compiled.of(card).itself;
            if legal.is_empty() {
                continue;
            }
            if !rules.play_drawn {
                break;
            }
            self.table.legal = legal;
            return Next::Decision(Phase::PlayDrawnOrKeep);
        }
        self.end_without_a_card()
    }

    #[inline(always)]
    fn draw(&mut self) -> Option<Card> {
        if self.table.pack.len() == 0 {
            if !self.can_reshuffle() {
                self.chance.draw_in_vain();
                return None;
            }
            self.table.pack = Pack::new(std::mem::replace(&mut self.table.discards, CardSet::EMPTY));
            self.observer.see(Event::Reshuffled);
        }
        let table = &mut *self.table;
        let card = table.pack.take(self.chance.place_in(&table.pack));
        table.set_hand(table.hand() | self.compiled.of(card).itself);
        table.passes = 0;
        self.observer.see(Event::Drew(table.seat, Some(card)));
        Some(card)
    }

    #[inline(always)]
    fn can_reshuffle(&self) -> bool {
        self.compiled.rules.reshuffles && !self.table.discards.is_empty()
    }

    #[inline(always)]
    fn end_without_a_card(&mut self) -> Next {
        if self.table.passes > 0 {
            self.observer.see(Event::Passed);
        }
        if self.compiled.rules.requests_lapse
            && let Some(request) = self.table.request.take()
        {
            self.show(self.table.top);
            self.observer.see(Event::RequestEnded(request.kind, Fate::Lapsed));
        }
        Next::EndOfTurn
    }

    #[inline(always)]
    fn play(&mut self, card: Card) -> Next {
        let (table, compiled) = (&mut *self.table, self.compiled);
        let (played, covered) = (compiled.of(card), compiled.of(table.top));
        let hand = table.hand() & !played.itself;
        table.set_hand(hand);
        table.discards = table.discards | covered.itself;
        table.passes = 0;
        self.observer.see(Event::Played(card));
        if let Some(request) = table.request.take() {
            let honoured = compiled.class(Class::Meeting(request)) & !covered.overriders;
            let fate = if honoured.holds(card) { Fate::Met } else { Fate::Overridden };
            self.observer.see(Event::RequestEnded(request.kind, fate));
        }
        self.show(card);
        if hand.is_empty() {
            Next::Decision(Phase::Over)
        } else if played.is_action {
            self.use_powers(played.face)
        } else {
            Next::EndOfTurn
        }
    }

    #[inline(always)]
    fn use_powers(&mut self, face: Face) -> Next {
        let table = &mut *self.table;
        table.penalty.add(face);
        if face.reverse {
            table.step = self.compiled.rules.players - table.step;
            self.observer.see(Event::Reversed);
        }
        table.skips += u32::from(face.skip);
        face.request.map_or(Next::EndOfTurn, |kind| Next::Decision(Phase::Request(kind)))
    }

    #[inline(always)]
    fn request(&mut self, request: Request) -> Next {
        let (table, compiled) = (&mut *self.table, self.compiled);
        table.request = Some(request);
        table.allowed = compiled.class(Class::Meeting(request)) | compiled.of(table.top).escapes;
        self.observer.see(Event::Requested(table.seat, request));
        Next::EndOfTurn
    }

    /// Makes `card` the top card, counting as printed.
    #[inline(always)]
    fn show(&mut self, card: Card) {
        (self.table.top, self.table.allowed) = (card, self.compiled.of(card).followers);
    }
}

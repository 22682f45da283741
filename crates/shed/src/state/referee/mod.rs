//! Carries out actions on a table: from one decision, through any drawing, to the next.
//!
//! It follows [`naive`](crate::naive) step for step, and takes each action to be legal.

mod aftermath;
mod drawing;
mod playing;

use super::{cards::Pack, masks::CompiledRules, table::Table};
use crate::{
    action::{Action, Phase},
    card_set::{Card, CardSet},
    chance::GameRng,
    deck::RequestKind,
    event::{Event, Observer},
    rules::{FALSE_CHALLENGE_FINE, Opening, SkipStacking},
    seat::Seats,
};

/// Where a table's cards come from: the game's generator, or a script in a test.
pub trait Chance {
    /// The place in the pack of the card to draw.
    fn place_in(&mut self, pack: &Pack) -> u32;

    /// One of some cards.
    fn one_of(&mut self, cards: CardSet) -> Card;

    /// Whether something happens that has this chance, in percent.
    fn toss(&mut self, percent: u8) -> bool;

    /// Called when there is no card to draw, and when a skip is accepted. Either takes the lanes a step.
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
    fn toss(&mut self, percent: u8) -> bool {
        self.below(100) < percent.into()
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
    /// The turn's last card has been played, and may have more to do.
    LastPowers,
    /// The request has been made, if there is one.
    MoveHands,
    /// The next errand of the aftermath is due.
    Errand,
    /// The seats that have not been asked yet may jump in.
    JumpIn,
    EndOfTurn,
    /// The seat that is to move has been found.
    NewTurn,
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
        self.table.is_new_turn = false;
        let next = match action {
            Action::Play(card) if self.table.parting.is_some() => self.part_with(card),
            Action::Play(card) => self.play(card),
            Action::Draw | Action::Pass => self.search(),
            Action::TakePenalty => self.take_penalty(),
            Action::Keep => match self.table.phase {
                Phase::PlayAnotherOrKeep => self.after_last_card(),
                Phase::JumpInOrKeep => Next::JumpIn,
                _ => self.end_without_a_card(),
            },
            Action::Accept if self.table.phase == Phase::PassOnOrMiss => self.accept_skips(),
            Action::Accept => {
                self.table.suspect = None;
                Next::Decision(self.first_choice())
            }
            Action::Challenge => self.challenge(),
            Action::Choose(seat) => self.choose(seat),
            Action::Swap(other) => self.swap(other),
            Action::Request(request) if self.table.roulette_waits => self.draw_for_roulette(request),
            Action::Request(request) => self.request(request),
        };
        self.go_on(next);
    }

    #[inline(always)]
    fn go_on(&mut self, mut next: Next) {
        self.table.phase = loop {
            next = match next {
                Next::Decision(phase) => break phase,
                Next::FreeChoice => break self.free_choice(),
                Next::NewTurn => break self.begin_turn(),
                Next::LastPowers => self.ask_for_request(),
                Next::MoveHands => self.move_hands(),
                Next::Errand => self.run_errands(),
                Next::JumpIn => self.ask_to_jump_in(),
                Next::EndOfTurn => self.move_on(),
            }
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
        self.use_powers(face);
        Next::LastPowers
    }

    #[inline(always)]
    fn move_on(&mut self) -> Next {
        let table = &mut *self.table;
        if table.ring.players_in() == 1 {
            return Next::Decision(Phase::Over);
        }
        let are_faced = self.compiled.rules.skip_stacking != SkipStacking::None
            && table.penalty.cards == 0
            && !table.roulette_waits;
        let skips = if are_faced { 0 } else { std::mem::take(&mut table.skips) };
        table.seat = table.ring.move_on(table.seat, skips, self.observer);
        Next::NewTurn
    }

    #[inline(always)]
    fn begin_turn(&mut self) -> Phase {
        if self.table.turns >= self.compiled.rules.max_turns || self.table.is_blocked() {
            return Phase::Over;
        }
        self.count_turn();
        let table = &mut *self.table;
        (table.callers, table.is_new_turn) = (Seats::NONE, true);
        if table.roulette_waits {
            return Phase::Request(RequestKind::Suit);
        }
        table.passes += 1;
        if let Some(suspect) = table.suspect {
            if suspect.seat != table.seat && table.ring.has(suspect.seat) {
                return Phase::ChallengeOrAccept;
            }
            table.suspect = None;
        }
        self.first_choice()
    }

    #[inline(always)]
    fn count_turn(&mut self) {
        self.table.turns += 1;
        self.observer.see(Event::Turn(self.table.seat));
    }

    /// The first decision of a turn, after any challenge.
    #[inline(always)]
    fn first_choice(&mut self) -> Phase {
        let phase = if self.table.penalty.cards == 0 && self.table.skips == 0 {
            self.free_choice()
        } else {
            let phase = if self.table.skips == 0 { Phase::PassOnOrTake } else { Phase::PassOnOrMiss };
            self.table.legal = self.table.playable(self.compiled, phase);
            phase
        };
        if self.observer.looks_into_hands() {
            self.observer.see_options(self.table.legal.len());
        }
        phase
    }

    #[inline(always)]
    fn free_choice(&mut self) -> Phase {
        self.table.legal = self.table.playable(self.compiled, Phase::PlayOrDraw);
        if self.table.pack.len() > 0 || self.can_reshuffle() { Phase::PlayOrDraw } else { Phase::PlayOrPass }
    }

    #[cold]
    fn challenge(&mut self) -> Next {
        let suspect = self.table.suspect.take().expect("there is a card to challenge");
        self.observer.see(Event::Challenged { seat: suspect.seat, had_cheated: suspect.has_cheated });
        if !suspect.has_cheated {
            if self.observer.looks_into_hands() {
                self.observer.see_options(0);
            }
            self.table.penalty.cards += FALSE_CHALLENGE_FINE;
            return self.take_penalty();
        }
        let penalty = std::mem::take(&mut self.table.penalty);
        self.draw_cards(suspect.seat, penalty.cards);
        // The challenger may still pass.
        self.table.passes = 1;
        Next::Decision(if self.table.ring.players_in() == 1 { Phase::Over } else { self.first_choice() })
    }

    fn accept_skips(&mut self) -> Next {
        let table = &mut *self.table;
        let skips = std::mem::take(&mut table.skips);
        table.passes = 0;
        self.chance.draw_in_vain();
        self.observer.see(Event::AcceptedSkip);
        if self.compiled.rules.skip_stacking == SkipStacking::Add && skips > 1 {
            table.ring.add_misses(table.seat, skips - 1);
            self.observer.see(Event::WillMiss(table.seat, skips - 1));
        }
        self.end_without_a_card()
    }

    /// Makes `card` the top card, counting as printed.
    #[inline(always)]
    fn show(&mut self, card: Card) {
        (self.table.top, self.table.allowed) = (card, self.compiled.of(card).followers);
    }
}

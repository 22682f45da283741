//! Carries out actions on a table: from one decision, through any drawing, to the next.
//!
//! It follows [`naive`](crate::naive) step for step, and takes each action to be legal.

use super::{cards::Pack, masks::CompiledRules, table::Table};
use crate::{
    action::{Action, Phase},
    card_set::{Card, CardSet},
    chance::GameRng,
    deck::{Cancel, Face, Hands, Request, RequestKind},
    event::{Event, Fate, Observer},
    rules::Opening,
    seat::Seat,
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
    /// The turn's last card has been played, and is an action card.
    LastPowers,
    /// The request has been made, if there is one.
    MoveHands,
    /// The seats after the one that decided last may jump in.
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
        let next = match action {
            Action::Play(card) => self.play(card),
            Action::Draw | Action::Pass => self.search(),
            Action::TakePenalty => self.take_penalty(),
            Action::Keep => match self.table.phase {
                Phase::PlayAnotherOrKeep => self.after_last_card(),
                Phase::JumpInOrKeep => Next::JumpIn,
                _ => self.end_without_a_card(),
            },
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
        let (table, players) = (&mut *self.table, self.compiled.rules.players);
        table.seat = table.seat_after(table.seat, players);
        while table.skips > 0 {
            self.observer.see(Event::Skipped(table.seat));
            table.seat = table.seat_after(table.seat, players);
            table.skips -= 1;
        }
        Next::NewTurn
    }

    #[inline(always)]
    fn begin_turn(&mut self) -> Phase {
        let rules = &self.compiled.rules;
        if self.table.turns >= rules.max_turns || self.table.is_blocked() || self.table.players_in == 1 {
            return Phase::Over;
        }
        self.count_turn();
        if self.table.roulette_waits {
            return Phase::Request(RequestKind::Suit);
        }
        self.table.passes += 1;
        let phase = if self.table.penalty.cards == 0 {
            self.free_choice()
        } else {
            self.table.legal = self.table.playable(self.compiled, Phase::PassOnOrTake);
            Phase::PassOnOrTake
        };
        if self.observer.looks_into_hands() {
            self.observer.see_options(self.table.legal.len());
        }
        phase
    }

    #[inline(always)]
    fn count_turn(&mut self) {
        self.table.turns += 1;
        self.observer.see(Event::Turn(self.table.seat));
    }

    #[inline(always)]
    fn free_choice(&mut self) -> Phase {
        self.table.legal = self.table.playable(self.compiled, Phase::PlayOrDraw);
        if self.table.pack.len() > 0 || self.can_reshuffle() { Phase::PlayOrDraw } else { Phase::PlayOrPass }
    }

    #[inline(always)]
    fn take_penalty(&mut self) -> Next {
        let penalty = std::mem::take(&mut self.table.penalty);
        self.observer.see(Event::PenaltyTaken(penalty));
        // What cannot be drawn is forgiven.
        let mut owed = penalty.cards;
        while owed > 0 && self.draw().is_some() {
            if self.goes_out() {
                return self.end_without_a_card();
            }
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
            if self.goes_out() {
                break;
            }
            // Whether the last draw is legal is a coin toss for the branch predictor: ask only if it matters.
            if drawn == rules.draw_limit && !rules.play_drawn {
                break;
            }
            let legal =
                self.table.playable(self.compiled, Phase::PlayDrawnOrKeep) & self.compiled.of(card).itself;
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

    /// Puts the player out of the game if their hand has grown too large. Returns whether it has.
    #[inline(always)]
    fn goes_out(&mut self) -> bool {
        let table = &mut *self.table;
        let goes_out = self.compiled.rules.out_at.is_some_and(|cards| table.hand().len() >= cards);
        if goes_out {
            table.discards = table.discards | table.hand();
            table.set_hand(CardSet::EMPTY);
            table.seats_out |= 1 << table.seat;
            table.players_in -= 1;
            self.observer.see(Event::WentOut);
        }
        goes_out
    }

    /// The turn after a roulette card.
    #[cold]
    fn draw_for_roulette(&mut self, suit: Request) -> Next {
        self.table.roulette_waits = false;
        self.let_stand(suit);
        while let Some(card) = self.draw() {
            if self.goes_out() || self.compiled.of(card).face.meets(suit) {
                break;
            }
        }
        Next::EndOfTurn
    }

    /// Has the next seat draw the penalty of the winning card, with any penalty that stands.
    #[cold]
    fn draw_last_penalty(&mut self, winning_card: Face) {
        let (winner, mut penalty) = (self.table.seat, std::mem::take(&mut self.table.penalty));
        penalty.add(winning_card);
        self.table.seat = self.table.seat_after(winner, self.compiled.rules.players);
        self.observer.see(Event::LastPenalty(self.table.seat, penalty));
        (0..penalty.cards).map_while(|_| self.draw()).for_each(drop);
        self.table.seat = winner;
    }

    /// Moves the other cards of a played card's suit from the hand to the discards.
    #[cold]
    fn shed_suit(&mut self, played: Face) {
        let Some(suit) = played.own_suit() else { return };
        let (table, cards) = (&mut *self.table, self.compiled.class(Class::Meeting(suit)));
        let shed = table.hand() & cards;
        table.set_hand(table.hand() & !shed);
        table.discards = table.discards | shed;
        shed.cards().for_each(|card| self.observer.see(Event::Discarded(card)));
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
        if table.phase == Phase::JumpInOrKeep {
            (table.turns, table.skips) = (table.turns + 1, 0);
            self.observer.see(Event::JumpedIn(table.seat));
        }
        let (played, covered) = (compiled.of(card), compiled.of(table.top));
        table.set_hand(table.hand() & !played.itself);
        table.discards = table.discards | covered.itself;
        table.passes = 0;
        self.observer.see(Event::Played(card));
        if let Some(request) = table.request.take() {
            let honoured = compiled.class(Class::Meeting(request)) & !covered.overriders;
            let fate = if honoured.holds(card) { Fate::Met } else { Fate::Overridden };
            self.observer.see(Event::RequestEnded(request.kind, fate));
        }
        self.show(card);
        if played.face.sheds_suit {
            self.shed_suit(played.face);
        }
        if self.table.hand().is_empty() {
            if compiled.rules.last_penalty && played.face.penalty > 0 {
                self.draw_last_penalty(played.face);
            }
            return Next::Decision(Phase::Over);
        }
        if played.is_action {
            self.use_powers(played.face);
        }
        if !played.multiples.is_empty() && self.offers(Phase::PlayAnotherOrKeep) {
            return Next::Decision(Phase::PlayAnotherOrKeep);
        }
        self.after_last_card()
    }

    /// Whether the player holds a card to play in this phase, which is then legal.
    #[inline(always)]
    fn offers(&mut self, phase: Phase) -> bool {
        self.table.legal = self.table.playable(self.compiled, phase);
        !self.table.legal.is_empty()
    }

    /// The powers that every card of a turn has.
    #[inline(always)]
    fn use_powers(&mut self, face: Face) {
        let table = &mut *self.table;
        if face.cancel != Cancel::None && table.penalty.cards > 0 {
            self.observer.see(Event::PenaltyCancelled(std::mem::take(&mut table.penalty)));
        }
        table.penalty.add(face);
        if face.reverse {
            table.step = self.compiled.rules.players - table.step;
            self.observer.see(Event::Reversed);
        }
        table.skips += u32::from(face.skips_among(table.players_in));
        table.powers = face;
    }

    #[inline(always)]
    fn after_last_card(&mut self) -> Next {
        let (table, rules) = (&mut *self.table, &self.compiled.rules);
        if self.compiled.of(table.top).is_action {
            Next::LastPowers
        } else if rules.jump_in && table.turns < rules.max_turns {
            table.last_player = table.seat;
            Next::JumpIn
        } else {
            Next::EndOfTurn
        }
    }

    #[inline(always)]
    fn ask_to_jump_in(&mut self) -> Next {
        loop {
            self.table.seat = self.table.seat_after(self.table.seat, self.compiled.rules.players);
            if self.table.seat == self.table.last_player {
                return Next::EndOfTurn;
            }
            if self.offers(Phase::JumpInOrKeep) {
                return Next::Decision(Phase::JumpInOrKeep);
            }
        }
    }

    #[inline(always)]
    fn ask_for_request(&mut self) -> Next {
        let Face { request, roulette, .. } = self.table.powers;
        self.table.roulette_waits = roulette;
        request.filter(|_| !roulette).map_or(Next::MoveHands, |kind| Next::Decision(Phase::Request(kind)))
    }

    #[inline(always)]
    fn let_stand(&mut self, request: Request) {
        let (top, table) = (self.compiled.of(self.table.top), &mut *self.table);
        table.request = Some(request);
        table.allowed = self.compiled.class(Class::Meeting(request)) & !top.shunning | top.escapes;
        self.observer.see(Event::Requested(table.seat, request));
    }

    #[inline(always)]
    fn request(&mut self, request: Request) -> Next {
        self.let_stand(request);
        if self.observer.looks_into_hands() {
            self.observer.see_request_backed(self.table.holds(self.compiled, request));
        }
        Next::MoveHands
    }

    #[inline(always)]
    fn move_hands(&mut self) -> Next {
        let table = &mut *self.table;
        match table.powers.hands {
            Hands::Swap => return Next::Decision(Phase::Swap),
            Hands::Rotate => {
                table.rotate_hands(self.compiled.rules.players);
                self.observer.see(Event::Rotated);
            }
            Hands::None => {}
        }
        self.again_or_end()
    }

    #[inline(always)]
    fn swap(&mut self, other: Seat) -> Next {
        self.table.hands.swap(self.table.seat, other);
        self.observer.see(Event::Swapped(self.table.seat, other));
        self.again_or_end()
    }

    #[inline(always)]
    fn again_or_end(&mut self) -> Next {
        if !self.table.powers.again {
            return Next::EndOfTurn;
        }
        self.table.skips = 0;
        Next::NewTurn
    }

    /// Makes `card` the top card, counting as printed.
    #[inline(always)]
    fn show(&mut self, card: Card) {
        (self.table.top, self.table.allowed) = (card, self.compiled.of(card).followers);
    }
}

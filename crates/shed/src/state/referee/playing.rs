//! The cards of a turn, up to the request of the last and its moving of hands.

use super::{Chance, Next, Referee};
use crate::{
    action::Phase,
    card_set::Card,
    deck::{Cancel, Face, Hands, Request},
    event::{Event, Fate, Observer},
    penalty::Penalty,
    rules::SkipStacking,
    seat::Seat,
    state::table::{Suspect, Turn},
    view::Class,
};

impl<C: Chance, O: Observer> Referee<'_, C, O> {
    #[inline(always)]
    pub(super) fn play(&mut self, card: Card) -> Next {
        let (table, compiled) = (&mut *self.table, self.compiled);
        if table.phase == Phase::JumpInOrKeep {
            (table.turns, table.skips) = (table.turns + 1, 0);
            self.observer.see(Event::JumpedIn(table.seat));
        }
        let (played, covered) = (compiled.of(card), compiled.of(table.top));
        let suit_in_force = if compiled.follows_turns { table.suit_in_force(compiled) } else { None };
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
        if compiled.follows_turns {
            self.follow_turn(&played.face, &covered.face, suit_in_force);
        }
        if played.face.sheds_suit {
            self.shed_suit(&played.face);
        }
        if self.table.hand().is_empty() {
            return self.finish(played.face);
        }
        if played.has_last_powers {
            self.use_powers(played.face);
        }
        if (played.may_be_followed || self.table.turn.open_suit.is_some())
            && self.offers(Phase::PlayAnotherOrKeep)
        {
            return Next::Decision(Phase::PlayAnotherOrKeep);
        }
        self.after_last_card()
    }

    /// Notes what a card means for the rest of its turn, and for a challenge.
    fn follow_turn(&mut self, played: &Face, covered: &Face, suit_in_force: Option<Request>) {
        let (table, rules) = (&mut *self.table, &self.compiled.rules);
        table.suspect = None;
        if table.phase != Phase::PlayAnotherOrKeep {
            let is_free = table.penalty.cards == 0 && table.skips == 0;
            table.turn = Turn { is_free, was_reversed: table.ring.is_reversed, open_suit: None };
            if rules.challenge && played.restricted && played.penalty > 0 && is_free {
                let has_cheated = suit_in_force.is_some_and(|suit| table.holds(self.compiled, suit));
                table.suspect = Some(Suspect { seat: table.seat, suit: suit_in_force, has_cheated });
            }
            if rules.skip_stacking == SkipStacking::Pass {
                table.skips = 0;
            }
        } else if played.rank != covered.rank {
            if table.penalty.cards > 0 || table.skips > 0 {
                (table.penalty, table.skips) = (Penalty::default(), 0);
                self.observer.see(Event::PowersLost);
            }
            if table.ring.is_reversed != table.turn.was_reversed {
                table.ring.is_reversed = table.turn.was_reversed;
                self.observer.see(Event::Reversed);
            }
        }
        if played.opens_suit && table.turn.is_free && table.turn.open_suit.is_none() {
            table.turn.open_suit = played.own_suit().or(suit_in_force);
            table.turn.open_suit.into_iter().for_each(|suit| self.observer.see(Event::Opened(suit)));
        }
    }

    /// Moves the other cards of a played card's suit from the hand to the discards.
    #[cold]
    fn shed_suit(&mut self, played: &Face) {
        let Some(suit) = played.own_suit() else { return };
        let (table, cards) = (&mut *self.table, self.compiled.class(Class::Meeting(suit)));
        let shed = table.hand() & cards;
        table.set_hand(table.hand() & !shed);
        table.discards = table.discards | shed;
        shed.cards().for_each(|card| self.observer.see(Event::Discarded(card)));
    }

    /// The card has emptied the player's hand.
    fn finish(&mut self, face: Face) -> Next {
        let (table, rules) = (&mut *self.table, &self.compiled.rules);
        if !rules.play_on {
            table.winner = Some(table.seat);
            if rules.last_penalty && face.penalty > 0 {
                self.draw_last_penalty(face);
            }
            return Next::Decision(Phase::Over);
        }
        if table.winner.is_none() {
            (table.winner, table.turns_to_win) = (Some(table.seat), table.turns);
            table.points_held = table.count_points(self.compiled);
        }
        table.ring.remove(table.seat);
        self.observer.see(Event::Left);
        if table.ring.players_in() > 1 {
            self.use_powers(face);
        }
        Next::EndOfTurn
    }

    /// Whether the player holds a card to play in this phase, which is then legal.
    #[inline(always)]
    pub(super) fn offers(&mut self, phase: Phase) -> bool {
        self.table.legal = self.table.playable(self.compiled, phase);
        !self.table.legal.is_empty()
    }

    /// The powers that every card of a turn has.
    #[inline(always)]
    pub(super) fn use_powers(&mut self, face: Face) {
        let table = &mut *self.table;
        if face.cancel != Cancel::None && table.penalty.cards > 0 {
            self.observer.see(Event::PenaltyCancelled(std::mem::take(&mut table.penalty)));
        }
        table.penalty.add(face);
        if face.reverse {
            table.ring.is_reversed = !table.ring.is_reversed;
            self.observer.see(Event::Reversed);
        }
        table.skips += face.skips_among(table.ring.players_in());
        table.powers = face;
    }

    #[inline(always)]
    pub(super) fn after_last_card(&mut self) -> Next {
        if self.compiled.of(self.table.top).has_last_powers {
            Next::LastPowers
        } else if self.compiled.rules.jump_in {
            self.table.powers.again = false;
            self.begin_aftermath()
        } else {
            Next::EndOfTurn
        }
    }

    #[inline(always)]
    pub(super) fn ask_for_request(&mut self) -> Next {
        let Face { request, roulette, .. } = self.table.powers;
        self.table.roulette_waits = roulette;
        request.filter(|_| !roulette).map_or(Next::MoveHands, |kind| Next::Decision(Phase::Request(kind)))
    }

    #[inline(always)]
    pub(super) fn let_stand(&mut self, request: Request) {
        let (top, table) = (self.compiled.of(self.table.top), &mut *self.table);
        table.request = Some(request);
        table.allowed = self.compiled.class(Class::Meeting(request)) & !top.shunning | top.escapes;
        self.observer.see(Event::Requested(table.seat, request));
    }

    #[inline(always)]
    pub(super) fn request(&mut self, request: Request) -> Next {
        self.let_stand(request);
        if self.observer.looks_into_hands() {
            self.observer.see_request_backed(self.table.holds(self.compiled, request));
        }
        Next::MoveHands
    }

    #[inline(always)]
    pub(super) fn move_hands(&mut self) -> Next {
        let table = &mut *self.table;
        match table.powers.hands {
            Hands::Swap => return Next::Decision(Phase::Swap),
            Hands::Rotate => {
                table.ring.rotate(&mut table.hands);
                self.observer.see(Event::Rotated);
            }
            Hands::None => {}
        }
        self.begin_aftermath()
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, other: Seat) -> Next {
        self.table.hands.swap(self.table.seat, other);
        self.observer.see(Event::Swapped(self.table.seat, other));
        self.begin_aftermath()
    }
}

//! The end of a turn: the errands of its [`Aftermath`], jumping in, and who moves next.

use super::{Chance, Next, Referee};
use crate::{
    action::Phase,
    aftermath::{Aftermath, Errand, Hit},
    card_set::Card,
    effect::Effect,
    event::{Event, Observer, Transfer},
    seat::{Seat, Seats},
};

impl<C: Chance, O: Observer> Referee<'_, C, O> {
    #[inline(always)]
    pub(super) fn begin_aftermath(&mut self) -> Next {
        let (table, compiled) = (&mut *self.table, self.compiled);
        // The card that is turned up has no aftermath, and nobody jumps in on it.
        if !(compiled.has_aftermath || compiled.rules.jump_in) || table.discards.is_empty() {
            return self.again_or_move_on();
        }
        let script = compiled.of(table.top).script;
        table.aftermath =
            Aftermath::new(table.seat, script, table.penalty.cards > 0, compiled.rules.call.is_some());
        Next::Errand
    }

    pub(super) fn run_errands(&mut self) -> Next {
        loop {
            let table = &mut *self.table;
            match table.aftermath.next_errand(&table.ring, |seat| table.hands[seat].len()) {
                Some(Errand::Choose) => return Next::Decision(Phase::Choose),
                Some(Errand::Call) => self.call_last_card(),
                Some(Errand::Effect(hit)) => match hit.effect {
                    Effect::Draw => self.draw_cards(hit.target, hit.count.into()),
                    Effect::Discard | Effect::Give => return self.ask_to_part(hit),
                    Effect::Take => self.take(hit),
                    Effect::Miss => {
                        table.ring.add_misses(hit.target, hit.count.into());
                        self.observer.see(Event::WillMiss(hit.target, hit.count.into()));
                    }
                },
                None => break,
            }
        }
        let (table, rules) = (&mut *self.table, &self.compiled.rules);
        if table.ring.players_in() == 1 {
            return Next::Decision(Phase::Over);
        }
        let is_open =
            rules.jump_in && !self.compiled.of(table.top).face.is_action && table.turns < rules.max_turns;
        table.may_jump_in = if is_open { table.ring.seats_in.without(table.seat) } else { Seats::NONE };
        table.callers = Seats::NONE;
        Next::JumpIn
    }

    pub(super) fn choose(&mut self, seat: Seat) -> Next {
        self.table.aftermath.choose(seat);
        self.observer.see(Event::Chose(seat));
        Next::Errand
    }

    fn ask_to_part(&mut self, hit: Hit) -> Next {
        let table = &mut *self.table;
        let phase = if hit.effect == Effect::Discard { Phase::Discard } else { Phase::Give };
        if phase == Phase::Discard {
            table.seat = hit.target;
        }
        (table.parting, table.legal) = (Some(hit), table.hand());
        Next::Decision(phase)
    }

    /// Discards a card or gives it away, for the effect at hand.
    #[cold]
    pub(super) fn part_with(&mut self, card: Card) -> Next {
        let (table, itself) = (&mut *self.table, self.compiled.of(card).itself);
        let hit = table.parting.take().expect("an effect is at hand");
        table.set_hand(table.hand() & !itself);
        table.seat = table.aftermath.player;
        if hit.effect == Effect::Discard {
            table.discards = table.discards | itself;
            self.observer.see(Event::PutAway(hit.target, card));
        } else {
            table.hands[hit.target] = table.hands[hit.target] | itself;
            self.observer.see(Event::Gave(Transfer { from: table.seat, to: hit.target, card: Some(card) }));
        }
        if self.goes_out(hit.target) || hit.count == 1 {
            return Next::Errand;
        }
        self.ask_to_part(Hit { count: hit.count - 1, ..hit })
    }

    fn take(&mut self, hit: Hit) {
        for _ in 0..hit.count {
            let table = &mut *self.table;
            let card = self.chance.one_of(table.hands[hit.target]);
            let itself = self.compiled.of(card).itself;
            table.hands[hit.target] = table.hands[hit.target] & !itself;
            table.set_hand(table.hand() | itself);
            self.observer.see(Event::Took(Transfer { from: hit.target, to: table.seat, card: Some(card) }));
            if self.goes_out(self.table.seat) {
                break;
            }
        }
    }

    fn call_last_card(&mut self) {
        let Some(call) = self.compiled.rules.call else { return };
        let seat = self.table.seat;
        let forgets = match self.table.people.has(seat) {
            true => !self.table.callers.has(seat),
            false => self.chance.toss(call.forget),
        };
        self.observer.see(if forgets { Event::Forgot } else { Event::Called });
        if forgets {
            self.draw_cards(seat, call.fine.into());
        }
    }

    #[inline(always)]
    pub(super) fn ask_to_jump_in(&mut self) -> Next {
        while !self.table.may_jump_in.is_empty() {
            let table = &mut *self.table;
            table.seat = table.ring.first_after(table.seat, table.may_jump_in);
            table.may_jump_in = table.may_jump_in.without(table.seat);
            if self.offers(Phase::JumpInOrKeep) {
                return Next::Decision(Phase::JumpInOrKeep);
            }
        }
        let table = &mut *self.table;
        table.seat = table.aftermath.player;
        let Some(target) = table.aftermath.penalty_target(&table.ring) else {
            return self.again_or_move_on();
        };
        (table.seat, table.skips) = (target, 0);
        self.observer.see(Event::PenaltySent(target));
        Next::NewTurn
    }

    #[inline(always)]
    fn again_or_move_on(&mut self) -> Next {
        if !(self.table.powers.again && self.table.ring.has(self.table.seat)) {
            return Next::EndOfTurn;
        }
        self.table.skips = 0;
        Next::NewTurn
    }
}

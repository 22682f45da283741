//! What follows the last card of a turn, once its request is made and hands have moved: choosing a player, the card's
//! effects, and calling the last card.
//!
//! This decides what happens to whom, and in which order. It moves no card: it hands out one [`Errand`] at a time, and
//! each of the fast engines carries errands out in its own way.

use oddsmith_core::sim::settings::Choice;

use crate::{
    deck::Face,
    effect::{Effect, Effects, PenaltyTo, Who},
    ring::Ring,
    seat::{Seat, Seats},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    /// The card's player names another player, who is then given to [`Aftermath::choose`].
    Choose,
    Effect(Hit),
    /// The card's player holds one card, and calls it or is fined.
    Call,
}

/// One effect on one player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub effect: Effect,
    pub target: Seat,
    /// At least 1. It never includes a player's last card.
    pub count: u8,
}

/// The part of a card that matters here. It is worked out once for each card of the deck.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Script {
    effects: Effects,
    /// A bit for each effect that the card has.
    steps: u8,
    aims_effects: bool,
    penalty_to: PenaltyTo,
}

impl Script {
    pub fn of(face: Face) -> Self {
        Self {
            effects: face.effects,
            steps: face.effects.iter().map(|(effect, _)| 1 << effect as u8).sum(),
            aims_effects: face.effects.iter().any(|(_, dose)| dose.who == Who::Chosen),
            penalty_to: face.penalty_to,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aftermath {
    /// Who played the card.
    pub player: Seat,
    /// Its `steps` are the effects that are not over yet.
    script: Script,
    must_choose: bool,
    chosen: Option<Seat>,
    /// Whom the first of those effects has still to hit. `None` until that effect begins.
    targets: Option<Seats>,
    may_call: bool,
}

impl Aftermath {
    #[inline(always)]
    pub fn new(player: Seat, mut script: Script, has_penalty: bool, may_call: bool) -> Self {
        if !has_penalty {
            script.penalty_to = PenaltyTo::Next;
        }
        let must_choose = script.aims_effects || script.penalty_to == PenaltyTo::Chosen;
        Self { player, script, must_choose, chosen: None, targets: None, may_call }
    }

    #[inline(always)]
    pub fn choose(&mut self, seat: Seat) {
        self.chosen = Some(seat);
    }

    /// The next thing to do, or `None` when the turn is over. `held` counts a seat's cards.
    #[inline(always)]
    pub fn next_errand(&mut self, ring: &Ring, held: impl Fn(Seat) -> u32) -> Option<Errand> {
        let others = ring.seats_in.without(self.player);
        if !ring.has(self.player) || others.is_empty() {
            return None;
        }
        if std::mem::take(&mut self.must_choose) {
            if others.len() > 1 {
                return Some(Errand::Choose);
            }
            self.chosen = others.iter().next();
        }
        while self.script.steps != 0 {
            if let Some(hit) = self.next_hit(ring, &held) {
                return Some(Errand::Effect(hit));
            }
        }
        (std::mem::take(&mut self.may_call) && held(self.player) == 1).then_some(Errand::Call)
    }

    /// The player whom the card sends the penalty to, unless play moves on as usual.
    #[inline(always)]
    pub fn penalty_target(&self, ring: &Ring) -> Option<Seat> {
        match self.script.penalty_to {
            _ if !ring.has(self.player) => None,
            PenaltyTo::Next => None,
            PenaltyTo::Previous => Some(ring.before(self.player)),
            PenaltyTo::Chosen => self.chosen.filter(|&seat| ring.has(seat)),
        }
    }

    /// Deals with the next player of the effect at hand. There is no hit if that leaves nothing to do.
    #[inline(always)]
    fn next_hit(&mut self, ring: &Ring, held: &impl Fn(Seat) -> u32) -> Option<Hit> {
        let effect = Effect::ALL[self.script.steps.trailing_zeros() as usize];
        let dose = self.script.effects.dose(effect);
        let targets = self.targets.take().unwrap_or_else(|| self.seats_of(dose.who, ring, held));
        let target =
            if targets.has(self.player) { self.player } else { ring.first_after(self.player, targets) };
        if targets.len() > 1 {
            self.targets = Some(targets.without(target));
        } else {
            self.script.steps &= self.script.steps - 1;
        }
        let most = match effect {
            _ if targets.is_empty() => 0,
            Effect::Draw | Effect::Miss => u32::MAX,
            Effect::Discard | Effect::Take => held(target) - 1,
            Effect::Give => held(self.player) - 1,
        };
        let count = most.min(dose.count.into()) as u8;
        (count > 0).then_some(Hit { effect, target, count })
    }

    #[inline(always)]
    fn seats_of(&self, who: Who, ring: &Ring, held: &impl Fn(Seat) -> u32) -> Seats {
        let others = ring.seats_in.without(self.player);
        let holding = |cards: Option<u32>| others.iter().filter(|&seat| Some(held(seat)) == cards).collect();
        match who {
            Who::Player => Seats::only(self.player),
            Who::All => ring.seats_in,
            Who::Next => Seats::only(ring.after(self.player)),
            Who::Previous => Seats::only(ring.before(self.player)),
            Who::Others => others,
            Who::Leaders => holding(others.iter().map(held).min()),
            Who::Trailers => holding(others.iter().map(held).max()),
            Who::Chosen => self.chosen.into_iter().filter(|&seat| ring.has(seat)).collect(),
        }
    }
}

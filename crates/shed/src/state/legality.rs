//! Which actions a table takes now, and why not the others.

use super::{masks::CompiledRules, table::Table};
use crate::{
    action::{Action, IllegalAction, Phase},
    card_set::Card,
    rules::PlayDrawn,
};

impl Table {
    pub fn legal_actions(&self, compiled: &CompiledRules) -> Vec<Action> {
        let deck = &compiled.rules.deck;
        let candidates: Vec<Action> = match self.phase {
            Phase::Request(kind) => deck.requests(kind).iter().copied().map(Action::Request).collect(),
            Phase::Swap => (0..compiled.rules.players).map(Action::Swap).collect(),
            Phase::Choose => (0..compiled.rules.players).map(Action::Choose).collect(),
            Phase::ChallengeOrAccept => vec![Action::Challenge, Action::Accept],
            phase => {
                let cards = deck.sorted(self.hand().cards());
                cards.into_iter().map(Action::Play).chain(phase.instead_of_a_card()).collect()
            }
        };
        candidates.into_iter().filter(|&action| self.check(compiled, action).is_ok()).collect()
    }

    pub fn check(&self, compiled: &CompiledRules, action: Action) -> Result<(), IllegalAction> {
        let phase = self.phase;
        let is_legal = match (action, phase) {
            (Action::Request(request), Phase::Request(kind)) => {
                compiled.rules.deck.requests(kind).contains(&request)
            }
            (Action::Swap(other), Phase::Swap) | (Action::Choose(other), Phase::Choose) => {
                other != self.seat && other < compiled.rules.players && self.ring.has(other)
            }
            (Action::Challenge | Action::Accept, Phase::ChallengeOrAccept) => true,
            _ if !phase.takes_a_card() => false,
            (Action::Play(card), _) if !self.legal.holds(card) => return Err(self.why_not(compiled, card)),
            (Action::Play(_), _) => true,
            (Action::Pass, Phase::PlayOrPass) => !self.has_an_honest_card(compiled),
            (Action::Keep, Phase::PlayDrawnOrKeep)
                if compiled.rules.play_drawn == PlayDrawn::Must && self.has_an_honest_card(compiled) =>
            {
                return Err(IllegalAction::MustPlayDrawn);
            }
            _ => phase.instead_of_a_card() == Some(action),
        };
        if is_legal { Ok(()) } else { Err(IllegalAction::WrongPhase(phase)) }
    }

    /// Nobody is forced to cheat.
    fn has_an_honest_card(&self, compiled: &CompiledRules) -> bool {
        !(self.legal & !self.cheats(compiled)).is_empty()
    }

    fn why_not(&self, compiled: &CompiledRules, card: Card) -> IllegalAction {
        let (rules, hand) = (&compiled.rules, self.hand());
        let (face, top) = (compiled.of(card).face, compiled.of(self.top).face);
        match self.phase {
            _ if !hand.holds(card) => IllegalAction::NotHeld,
            _ if hand.len() == 1 && face.never_last => IllegalAction::NeverLast,
            _ if !rules.finish_on_action && hand.len() == 1 && face.is_action => IllegalAction::LastCard,
            _ if compiled.of(self.top).shunning.holds(card) => IllegalAction::OwnRank,
            Phase::PlayDrawnOrKeep => IllegalAction::NotJustDrawn,
            Phase::PlayAnotherOrKeep if rules.runs || self.turn.open_suit.is_some() => {
                IllegalAction::DoesNotFollow
            }
            Phase::PlayAnotherOrKeep => IllegalAction::NotAMultiple,
            Phase::JumpInOrKeep => IllegalAction::NotATwin,
            Phase::PassOnOrMiss => IllegalAction::DoesNotSkip,
            Phase::PassOnOrTake if !face.is_meant_against(top) => IllegalAction::NotAgainstThis,
            Phase::PassOnOrTake => IllegalAction::DoesNotStack(rules.stacking.rule()),
            _ if self.allowed.holds(card) => IllegalAction::Restricted,
            _ if self.request.is_some() => IllegalAction::IgnoresRequest,
            _ => IllegalAction::DoesNotMatch,
        }
    }
}

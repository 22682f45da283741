//! Which actions a table takes now, and why not the others.

use super::{masks::CompiledRules, table::Table};
use crate::{
    action::{Action, IllegalAction, Phase},
    card_set::Card,
};

impl Table {
    pub fn legal_actions(&self, compiled: &CompiledRules) -> Vec<Action> {
        let deck = &compiled.rules.deck;
        let candidates: Vec<Action> = match self.phase {
            Phase::Request(kind) => deck.requests(kind).iter().copied().map(Action::Request).collect(),
            Phase::Swap => (0..compiled.rules.players).map(Action::Swap).collect(),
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
            (Action::Swap(other), Phase::Swap) => {
                other != self.seat && other < compiled.rules.players && !self.is_out(other)
            }
            (_, Phase::Request(_) | Phase::Swap | Phase::Over) => false,
            (Action::Play(card), _) if !self.legal.holds(card) => return Err(self.why_not(compiled, card)),
            (Action::Play(_), _) => true,
            (Action::Pass, Phase::PlayOrPass) => self.legal.is_empty(),
            _ => phase.instead_of_a_card() == Some(action),
        };
        if is_legal { Ok(()) } else { Err(IllegalAction::WrongPhase(phase)) }
    }

    fn why_not(&self, compiled: &CompiledRules, card: Card) -> IllegalAction {
        let (rules, hand) = (&compiled.rules, self.hand());
        match self.phase {
            _ if !hand.holds(card) => IllegalAction::NotHeld,
            _ if !rules.finish_on_action && hand.len() == 1 && compiled.of(card).is_action => {
                IllegalAction::LastCard
            }
            _ if compiled.of(self.top).shunning.holds(card) => IllegalAction::OwnRank,
            Phase::PlayDrawnOrKeep => IllegalAction::NotJustDrawn,
            Phase::PlayAnotherOrKeep => IllegalAction::NotAMultiple,
            Phase::JumpInOrKeep => IllegalAction::NotATwin,
            Phase::PassOnOrTake => IllegalAction::DoesNotStack(rules.stacking.rule()),
            _ if self.allowed.holds(card) => IllegalAction::Restricted,
            _ if self.request.is_some() => IllegalAction::IgnoresRequest,
            _ => IllegalAction::DoesNotMatch,
        }
    }
}

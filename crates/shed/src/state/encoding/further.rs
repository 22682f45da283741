//! The actions and features that only some rules have.

use super::{SeatView, seat_at};
use crate::{
    action::{Action, Phase},
    deck::RequestKind,
    effect::{Effect, PenaltyTo, Who},
    rules::{ShedRules, SkipStacking},
};

#[derive(Clone, Copy)]
pub enum FurtherAction {
    Accept,
    Challenge,
    /// The seat this many places on.
    Choose(usize),
}

pub struct FurtherFeature {
    pub name: String,
    pub value: Box<dyn Fn(&SeatView) -> u32 + Send + Sync>,
}

impl FurtherAction {
    pub fn all(rules: &ShedRules) -> Vec<Self> {
        let mut actions = Vec::new();
        if rules.challenge || rules.skip_stacking != SkipStacking::None {
            actions.push(Self::Accept);
        }
        if rules.challenge {
            actions.push(Self::Challenge);
        }
        if has_aimed_cards(rules) {
            actions.extend((1..rules.players).map(Self::Choose));
        }
        actions
    }

    pub fn name(&self) -> String {
        match self {
            Self::Accept => "accept".into(),
            Self::Challenge => "challenge".into(),
            Self::Choose(distance) => format!("choose seat +{distance}"),
        }
    }

    pub fn action(self, view: &SeatView) -> Action {
        match self {
            Self::Accept => Action::Accept,
            Self::Challenge => Action::Challenge,
            Self::Choose(distance) => Action::Choose(seat_at(view, distance)),
        }
    }
}

impl FurtherFeature {
    fn new(name: impl Into<String>, value: impl Fn(&SeatView) -> u32 + Send + Sync + 'static) -> Self {
        Self { name: name.into(), value: Box::new(value) }
    }

    pub fn all(rules: &ShedRules) -> Vec<Self> {
        let has_effect = |effect| rules.has_card(|face| face.effects.dose(effect).count > 0);
        let stacks_skips = rules.skip_stacking != SkipStacking::None;
        let phases = [
            (stacks_skips, Phase::PassOnOrMiss, "must pass on or miss"),
            (rules.challenge, Phase::ChallengeOrAccept, "must challenge or accept"),
            (has_aimed_cards(rules), Phase::Choose, "must choose"),
            (has_effect(Effect::Discard), Phase::Discard, "must discard"),
            (has_effect(Effect::Give), Phase::Give, "must give"),
        ];
        let mut features = Vec::new();
        for (_, phase, name) in phases.into_iter().filter(|&(comes_up, ..)| comes_up) {
            features.push(Self::new(name, move |view| view.is_deciding(phase).into()));
        }
        if stacks_skips {
            features.push(Self::new("skips", |view| view.skips()));
        }
        if has_effect(Effect::Discard) || has_effect(Effect::Give) {
            features.push(Self::new("cards to part with", |view| {
                view.parting().map_or(0, |hit| hit.count.into())
            }));
        }
        if has_effect(Effect::Miss) || rules.skip_stacking == SkipStacking::Add {
            features.extend((0..rules.players).map(|distance| {
                Self::new(format!("turns to miss of seat +{distance}"), move |view| {
                    view.turns_to_miss(seat_at(view, distance))
                })
            }));
        }
        if rules.has_card(|face| face.opens_suit) {
            features.extend(rules.deck.requests(RequestKind::Suit).iter().map(|&suit| {
                Self::new(format!("open suit {}", rules.deck.named(suit)), move |view| {
                    (view.open_suit() == Some(suit)).into()
                })
            }));
        }
        features
    }
}

fn has_aimed_cards(rules: &ShedRules) -> bool {
    rules.has_card(|face| {
        face.penalty_to == PenaltyTo::Chosen || face.effects.iter().any(|(_, dose)| dose.who == Who::Chosen)
    })
}

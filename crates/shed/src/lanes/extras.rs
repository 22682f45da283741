//! The rules and metrics that most games do without.

use crate::{
    deck::Hands,
    effect::Effect,
    rules::{ShedRules, SkipStacking},
};

/// The step is also compiled for games that have none of these, and for those that have only the [common](Self::common)
/// ones, because even the tests for the others would cost those games a tenth of their speed.
#[derive(Clone, Copy, PartialEq)]
pub struct Extras {
    pub detail: bool,
    pub per_card: bool,
    pub jump_in: bool,
    pub trades: bool,
    /// Whether a bot may cheat, make a mistake or prefer the suit in force.
    pub quirks: bool,
    /// Whether a lane may need the [referee](super::referee). That is so if any of the rest is.
    pub refereed: bool,
    pub knock_outs: bool,
    pub play_on: bool,
    pub misses: bool,
    pub stacks_skips: bool,
    pub challenge: bool,
    pub sheds_suits: bool,
    pub roulette: bool,
    /// Whether a turn may have a run or an open suit.
    pub runs: bool,
    /// Whether a turn may have effects, a call, or a penalty that is sent elsewhere.
    pub aftermath: bool,
    /// Whether an effect may move a card out of a hand.
    pub parting: bool,
}

impl Extras {
    pub const NONE: Self = Self {
        detail: false,
        per_card: false,
        jump_in: false,
        trades: false,
        quirks: false,
        refereed: false,
        knock_outs: false,
        play_on: false,
        misses: false,
        stacks_skips: false,
        challenge: false,
        sheds_suits: false,
        roulette: false,
        runs: false,
        aftermath: false,
        parting: false,
    };

    pub fn of(rules: &ShedRules) -> Self {
        let has_effect = |effect| rules.has_card(|face| face.effects.dose(effect).count > 0);
        let for_the_referee = Self {
            knock_outs: rules.out_at.is_some(),
            play_on: rules.play_on,
            misses: has_effect(Effect::Miss) || rules.skip_stacking == SkipStacking::Add,
            stacks_skips: rules.skip_stacking != SkipStacking::None,
            challenge: rules.challenge,
            sheds_suits: rules.has_card(|face| face.sheds_suit),
            roulette: rules.has_card(|face| face.roulette),
            runs: rules.runs || rules.has_card(|face| face.opens_suit),
            aftermath: rules.has_aftermath(),
            parting: [Effect::Discard, Effect::Give, Effect::Take].into_iter().any(has_effect),
            ..Self::NONE
        };
        let mut strategies = rules.bots.iter().filter_map(|bot| bot.style.strategy());
        Self {
            detail: rules.detail,
            per_card: !rules.card_groups.is_empty(),
            jump_in: rules.jump_in,
            trades: rules.has_card(|face| face.hands != Hands::None),
            quirks: strategies.any(|strategy| {
                strategy.mistakes > 0 || (rules.challenge && strategy.cheat > 0) || strategy.follows_suit()
            }),
            refereed: for_the_referee != Self::NONE || rules.has_card(|face| face.skip > 1),
            ..for_the_referee
        }
    }

    /// Without the rules that need a toss or the referee.
    #[inline(always)]
    pub fn common(self) -> Self {
        let Self { detail, per_card, jump_in, trades, .. } = self;
        Self { detail, per_card, jump_in, trades, ..Self::NONE }
    }

    /// Whether a seat can leave the game before it is over.
    #[inline(always)]
    pub fn leavers(self) -> bool {
        self.knock_outs | self.play_on
    }
}

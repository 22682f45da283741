//! A decision, as it is put to a person who chooses by tapping.

use crate::{
    action::{Action, Phase},
    names::Names,
    state::SeatView,
};

/// The question for the player whose turn it is.
pub fn question(phase: Phase, view: &SeatView) -> String {
    let penalty = view.penalty().in_words();
    let can_play = !view.legal_cards().is_empty();
    match phase {
        Phase::PassOnOrTake if can_play => format!("Answer the penalty with a card, or take {penalty}"),
        Phase::PassOnOrTake => format!("You must take {penalty}"),
        Phase::PlayOrDraw if can_play => "Play a card, or draw".into(),
        Phase::PlayOrDraw => "No card fits, so draw".into(),
        Phase::PlayOrPass if can_play => "There is nothing to draw, so play a card".into(),
        Phase::PlayOrPass => "There is nothing to play or draw".into(),
        Phase::PlayDrawnOrKeep => "Play the card you drew, or keep it".into(),
        Phase::PlayAnotherOrKeep => "Play another of that rank, or keep it".into(),
        Phase::Swap => "Whose hand do you want?".into(),
        Phase::Request(_) if view.faces_roulette() => "Name a suit. You will draw until you get it".into(),
        Phase::Request(kind) => format!("Request a {kind}"),
        Phase::JumpInOrKeep | Phase::Over => unreachable!("it is nobody's turn"),
    }
}

/// What the button for an action says.
pub fn label(action: Action, view: &SeatView, names: &dyn Names) -> String {
    match action {
        Action::Play(card) => names.card(card),
        Action::Draw => "Draw".into(),
        Action::TakePenalty => format!("Take {}", view.penalty().in_words()),
        Action::Keep => "Keep".into(),
        Action::Pass => "Pass".into(),
        Action::Request(request) => names.request(request),
        Action::Swap(seat) => names.seat(seat),
    }
}

//! A decision, as it is put to a person who chooses by tapping.

use oddsmith_core::text::counted;

use crate::{
    action::{Action, Phase},
    names::Names,
    rules::{FALSE_CHALLENGE_FINE, SkipStacking},
    state::SeatView,
    view::View,
};

/// The question for the player whose turn it is.
pub fn question(phase: Phase, view: &SeatView, names: &dyn Names) -> String {
    let penalty = view.penalty().in_words();
    let can_play = !view.legal_cards().is_empty();
    match phase {
        Phase::PassOnOrTake if can_play => format!("Answer the penalty with a card, or take {penalty}"),
        Phase::PassOnOrTake => format!("You must take {penalty}"),
        Phase::PlayOrDraw if can_play => "Play a card, or draw".into(),
        Phase::PlayOrDraw => "No card fits, so draw".into(),
        Phase::PlayOrPass if can_play => "There is nothing to draw, so play a card".into(),
        Phase::PlayOrPass => "There is nothing to play or draw".into(),
        Phase::PlayDrawnOrKeep if view.actions().len() == 1 => "You must play the card you drew".into(),
        Phase::PlayDrawnOrKeep => "Play the card you drew, or keep it".into(),
        Phase::PlayAnotherOrKeep => match view.open_suit() {
            Some(suit) => format!("Play another card of {}, or keep the rest", names.request(suit)),
            None if view.rules().runs => "Add another card, or keep it".into(),
            None => "Play another of that rank, or keep it".into(),
        },
        Phase::PassOnOrMiss if can_play => {
            format!("Pass the skip on with a card, or miss {}", missed_turns(view))
        }
        Phase::PassOnOrMiss => format!("You must miss {}", missed_turns(view)),
        Phase::ChallengeOrAccept => format!(
            "Did {} cheat? If you challenge and are right, they draw the {penalty}. If you are wrong, you draw {FALSE_CHALLENGE_FINE} more",
            view.suspect().map_or(String::new(), |seat| names.seat(seat))
        ),
        Phase::Choose => format!("Whom do you aim {} at?", names.card(view.top())),
        Phase::Discard | Phase::Give => {
            let hit = view.parting().expect("an effect is at hand");
            let left = if hit.count > 1 { format!(" ({} to go)", hit.count) } else { String::new() };
            match phase {
                Phase::Give => format!("Pick a card to give to {}{left}", names.seat(hit.target)),
                _ => format!("Pick a card to discard{left}"),
            }
        }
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
        Action::Swap(seat) | Action::Choose(seat) => names.seat(seat),
        Action::Challenge => "Challenge".into(),
        Action::Accept if view.suspect().is_some() => "Do not challenge".into(),
        Action::Accept => format!("Miss {}", missed_turns(view)),
    }
}

/// What accepting the skips that stand would cost: `1 turn`.
fn missed_turns(view: &SeatView) -> String {
    let turns = if view.rules().skip_stacking == SkipStacking::Add { view.skips() } else { 1 };
    counted(turns.into(), "turn")
}

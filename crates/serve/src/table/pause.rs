//! The pause in which a twin may jump in.
//!
//! The game itself only stops for players who hold the twin, and asks them one by one. Showing that would give
//! their cards away. So a table pauses after every card that could be jumped on, always for the same time. Players
//! say in secret whether they want to jump in, and when the time is up, the first of them in the order of play does.

use std::{collections::HashMap, iter::successors, time::Duration};

use oddsmith_shed::{Action, Event, Phase, Seat, State, View};

pub const TIME_TO_JUMP_IN: Duration = Duration::from_secs(3);

/// For each seat that wants to jump in, the game as it would be afterwards.
pub type Jumps = HashMap<Seat, State>;

pub struct Pause {
    /// How many events of the history may be shown. Any later ones tell that nobody holds the twin.
    pub events_shown: usize,
    /// Those of people. The bots' jumps are worked out while the pause lasts.
    pub jumps: Jumps,
}

impl Pause {
    /// The pause that is due when a decision has turned the game `before` into `after`, if one is.
    pub fn between(before: &State, after: &State) -> Option<Self> {
        let (view, history) = (after.view(0), after.history());
        let (rules, top) = (view.rules(), view.rules().deck.face(view.top()));
        let has_a_twin = rules.deck.faces().filter(|&face| face == top).count() > 1;
        let played = history.iter().rposition(|event| matches!(event, Event::Played(_)))?;
        let is_new = played >= before.history().len()
            || matches!(before.phase(), Phase::PlayAnotherOrKeep | Phase::Choose);
        let ends_a_turn = !matches!(after.phase(), Phase::PlayAnotherOrKeep | Phase::Choose | Phase::Over);
        let moves_on = |event: &Event| {
            matches!(event, Event::Turn(_) | Event::Skipped(_) | Event::MissedTurn(_) | Event::PenaltySent(_))
        };
        let events_shown =
            history[played..].iter().position(moves_on).map_or(history.len(), |place| played + place);
        let was_a_last_card = history[played..events_shown].contains(&Event::Left);
        (rules.jump_in && !top.is_action && has_a_twin && is_new && ends_a_turn && !was_a_last_card)
            .then(|| Self { events_shown, jumps: Jumps::new() })
    }

    /// The game after the pause.
    pub fn end(mut self, game: &State) -> State {
        let mut game = game.clone();
        while game.phase() == Phase::JumpInOrKeep {
            match game.to_move().and_then(|seat| self.jumps.remove(&seat)) {
                Some(jumped) => return jumped,
                None => game = keeping_the_twin(&game),
            }
        }
        game
    }
}

/// Each seat that holds the twin, with the game as it is when all the seats before have kept theirs.
pub fn chances_to_jump_in(game: &State) -> impl Iterator<Item = (Seat, State)> {
    let asks = |game: &State| game.phase() == Phase::JumpInOrKeep;
    successors(Some(game.clone()).filter(asks), move |game| Some(keeping_the_twin(game)).filter(asks))
        .filter_map(|game| Some((game.to_move()?, game)))
}

fn keeping_the_twin(game: &State) -> State {
    let mut game = game.clone();
    game.apply(Action::Keep).expect("a twin may always be kept");
    game
}

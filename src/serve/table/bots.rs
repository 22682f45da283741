//! What happens at a table by itself: bots move, a chance to jump in passes, and an idle table closes.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::{
    house::TIME_TO_JUMP_IN,
    room::{Chair, Room},
    venue::{Venue, think},
};
use crate::{
    serve::limits::IDLE,
    shed::{Action, Event, Phase, State},
};

/// A bot waits so long before its turn, so that people can follow.
const PAUSE: Duration = Duration::from_millis(900);
const HURRIED_PAUSE: Duration = Duration::from_millis(60);

pub async fn play_until_closed(venue: &Venue) {
    let (mut changes, mut ticket, mut asked_at) = (venue.changes(), None, Instant::now());
    loop {
        let closing_time = *changes.borrow_and_update() + IDLE;
        let wait = {
            let mut room = venue.room();
            room.is_closed |= Instant::now() >= closing_time;
            if room.is_closed {
                return venue.announce();
            }
            if ticket.replace(room.ticket) != Some(room.ticket) {
                asked_at = Instant::now();
            }
            time_to_decide(&room)
        };
        tokio::select! {
            _ = changes.changed() => {}
            () = sleep_until(wait.map_or(closing_time, |wait| asked_at + wait)) => decide(venue, ticket).await,
        }
    }
}

/// How long until the decision at hand is made for its chair. A person's turn has no limit.
fn time_to_decide(room: &Room) -> Option<Duration> {
    match room.to_move()?.player() {
        Some(_) => (room.in_play()?.phase() == Phase::JumpInOrKeep).then_some(TIME_TO_JUMP_IN),
        None => Some(if room.hurries_bots { HURRIED_PAUSE } else { PAUSE }),
    }
}

async fn decide(venue: &Venue, ticket: Option<u32>) {
    let is_due = |room: &Room| Some(room.ticket) == ticket && time_to_decide(room).is_some();
    let (mut game, is_a_bot) = match &*venue.room() {
        room @ Room { game: Some(game), .. } if is_due(room) => {
            (game.clone(), room.to_move().and_then(Chair::player).is_none())
        }
        _ => return,
    };
    let decided = think(move || {
        if is_a_bot {
            finish_turn(&mut game);
        } else {
            game.apply(Action::Keep).expect("a twin may always be kept");
        }
        game
    });
    let (decided, mut room) = (decided.await, venue.room());
    match decided {
        Some(game) if is_due(&room) => room.go_on_with(game),
        Some(_) => {}
        None => room.is_closed = true,
    }
    venue.announce();
}

/// In one go, since a pause in mid-turn would tell that the bot had a choice.
pub fn finish_turn(game: &mut State) {
    let (seat, begun) = (game.to_move(), game.history().len());
    let is_same_turn =
        |game: &State| !game.history()[begun..].iter().any(|event| matches!(event, Event::Turn(_)));
    while seat.is_some() && game.to_move() == seat && is_same_turn(game) {
        game.let_bot_move();
    }
}

//! What happens at a table by itself: bots move, the pause for jumping in ends, and an idle table closes.

use std::time::Duration;

use oddsmith_shed::{Event, State};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::{
    pause::{Jumps, TIME_TO_JUMP_IN, chances_to_jump_in},
    room::Room,
    venue::{Venue, think},
};
use crate::limits::IDLE;

/// A bot waits so long before its turn, so that people can follow.
const DELAY: Duration = Duration::from_millis(900);
const HURRIED_DELAY: Duration = Duration::from_millis(60);

pub async fn play_until_closed(venue: &Venue) {
    let (mut changes, mut ticket, mut asked_at) = (venue.changes(), None, Instant::now());
    loop {
        let closing_time = *changes.borrow_and_update() + IDLE;
        let (delay, is_paused) = {
            let mut room = venue.room();
            room.is_closed |= Instant::now() >= closing_time;
            if room.is_closed {
                return venue.announce();
            }
            if ticket.replace(room.ticket) != Some(room.ticket) {
                asked_at = Instant::now();
            }
            (delay_of_bot(&room), room.pause.is_some())
        };
        if is_paused {
            sit_out_pause(venue, asked_at + TIME_TO_JUMP_IN).await;
            continue;
        }
        tokio::select! {
            _ = changes.changed() => {}
            () = sleep_until(delay.map_or(closing_time, |delay| asked_at + delay)) => move_bot(venue, ticket).await,
        }
    }
}

/// How long until a bot moves, if it is a bot's turn. A person's turn has no limit.
fn delay_of_bot(room: &Room) -> Option<Duration> {
    room.to_move()?.player().is_none().then_some(if room.hurries_bots { HURRIED_DELAY } else { DELAY })
}

async fn move_bot(venue: &Venue, ticket: Option<u32>) {
    let is_due = |room: &Room| Some(room.ticket) == ticket && delay_of_bot(room).is_some();
    let mut game = match &*venue.room() {
        room @ Room { game: Some(game), .. } if is_due(room) => game.clone(),
        _ => return,
    };
    let decided = think(move || {
        finish_turn(&mut game);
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

/// The bots think during the pause, so that it never lasts longer because one of them holds the twin.
async fn sit_out_pause(venue: &Venue, end: Instant) {
    let chances = chances_of_bots(&venue.room());
    let jumps = timeout_at(end, think(move || jumps_taken(chances))).await;
    sleep_until(end).await;
    venue.room().end_pause(jumps.ok().flatten().unwrap_or_default());
    venue.announce();
}

/// For each bot that holds the twin, the game in which it is asked to jump in.
fn chances_of_bots(room: &Room) -> Vec<State> {
    let chances = room.game.iter().flat_map(chances_to_jump_in);
    chances
        .filter(|(seat, game)| room.chairs[game.player_at(*seat)].player().is_none())
        .map(|(_, game)| game)
        .collect()
}

fn jumps_taken(chances: Vec<State>) -> Jumps {
    let jump = |mut game: State| {
        let begun = game.history().len();
        finish_turn(&mut game);
        match game.history().get(begun) {
            Some(&Event::JumpedIn(seat)) => Some((seat, game)),
            _ => None,
        }
    };
    chances.into_iter().filter_map(jump).collect()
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

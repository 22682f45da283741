//! Jumping in gives no card away.

use std::collections::BTreeSet;

use oddsmith_shed::{Action, Event, State};
use tokio::time::Instant;

use super::*;
use crate::table::{
    pause::{TIME_TO_JUMP_IN, chances_to_jump_in},
    venue::Venue,
};

const NAMES: [&str; 3] = ["Ann", "Bo", "Cy"];

/// Every card is plain and can be played, and has two twins.
fn dealt_room() -> Room {
    let mut room = room("players=3 jump-in=true decks=3 suits=H ranks=3,4,5,6,9,10 hand=4", 1);
    seat(&mut room, &NAMES);
    room
}

/// Deals the cards that the first player cannot see anew, and plays their first card. Returns who holds a twin.
fn play_first_card(room: &mut Room, dealt: &State, seed: u64) -> Vec<usize> {
    let mut game = dealt.view(0).redeal(seed);
    room.game = Some(game.clone());
    game.apply(game.legal_actions()[0]).unwrap();
    let holders = chances_to_jump_in(&game).map(|(seat, _)| seat).collect();
    room.go_on_with(game);
    holders
}

fn jumper(room: &Room) -> Option<usize> {
    let jumped = |event: &Event| if let Event::JumpedIn(seat) = *event { Some(seat) } else { None };
    room.game.as_ref()?.history().iter().find_map(jumped)
}

fn choose_first_option(room: &mut Room, name: &str) {
    let decision = scene(room, name, "")["game"]["decision"].take();
    let choice = &decision["options"][0]["choice"];
    order(room, name, json!({ "do": "move", "ticket": decision["ticket"], "choice": choice })).unwrap();
}

#[test]
fn the_pause_looks_the_same_whoever_holds_the_twin_and_whatever_they_choose() {
    let mut room = dealt_room();
    let (dealt, mut scenes, mut cases) = (room.game.clone().unwrap(), BTreeSet::new(), BTreeSet::new());
    let name = |seat| NAMES[dealt.player_at(seat)];
    for seed in 0..60 {
        let holders = play_first_card(&mut room, &dealt, seed);
        holders.iter().rev().for_each(|&seat| choose_first_option(&mut room, name(seat)));
        let refusal = order(&mut room, name(0), json!({ "do": "move", "ticket": 0, "choice": "draw" }));
        let game = scene(&room, "an onlooker", "")["game"].take();
        assert!(game["turn"].is_null() && game["pause"]["seconds"] == 3);
        scenes.insert(format!("{game} {} {refusal:?}", scene(&room, name(0), "")));

        // In every other case, the first holder thinks better of it.
        let cancelled = holders.first().filter(|_| seed % 2 == 0);
        cancelled.inspect(|&&seat| choose_first_option(&mut room, name(seat)));
        room.end_pause(Default::default());
        assert_eq!(jumper(&room), holders.iter().copied().find(|seat| Some(seat) != cancelled));
        assert_eq!(room.pause.is_some(), jumper(&room).is_some(), "a twin can be jumped on in turn");
        cases.insert(holders.len());
    }
    assert_eq!((scenes.len(), cases.len()), (1, 3));
}

#[tokio::test(start_paused = true)]
async fn the_pause_lasts_as_long_whether_or_not_a_bot_jumps_in() {
    let mut jumpers = BTreeSet::new();
    let venue = Venue::new(dealt_room(), String::new());
    let dealt = venue.room().game.clone().unwrap();
    for name in NAMES {
        order(&mut venue.room(), name, json!({ "do": "leave" })).unwrap();
    }
    for seed in 0..20 {
        let holders = play_first_card(&mut venue.room(), &dealt, seed);
        let (mut changes, begun) = (venue.changes(), Instant::now());
        tokio::select! {
            () = bots::play_until_closed(&venue) => unreachable!("the table is not idle"),
            _ = changes.changed() => {}
        }
        assert_eq!(begun.elapsed(), TIME_TO_JUMP_IN);
        assert_eq!(jumper(&venue.room()), holders.first().copied());
        jumpers.insert(holders.first().copied());
    }
    assert_eq!(jumpers.len(), 3);
}

#[test]
fn there_is_no_pause_after_a_card_that_has_no_twin() {
    let mut room = room("jump-in=true decks=1 suits=H ranks=3,4,5,6,9,10 hand=2", 1);
    seat(&mut room, &["Ann", "Bo"]);
    let mut game = room.game.clone().unwrap();
    game.apply(Action::Play(game.view(0).cards()[0])).unwrap();
    room.go_on_with(game);
    assert!(room.pause.is_none());
}

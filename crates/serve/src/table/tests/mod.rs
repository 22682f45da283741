//! Whole games in a room, with no network.

mod pause;
mod playtest;
mod seating;

use oddsmith_answer::api::{Command, Context, Question};
use oddsmith_shed::{Phase, Sequel};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use super::{bots, house::House, room::Room};

const HOST: &str = "the host's token";

/// The scene as a page gets it.
fn scene(room: &Room, token: &str, link: &str) -> Value {
    serde_json::to_value(super::scene::scene(room, token, link)).unwrap()
}

fn room(settings: &str, seed: u64) -> Room {
    let fields = settings.split_whitespace().map(|field| field.split_once('=').unwrap());
    let question = fields
        .fold(Question::new(Command::Simulate, "shed"), |question, (key, value)| question.set(key, value));
    let mut room = Room::new(House::open(&question, Context::new()).unwrap(), HOST.into(), seed);
    room.present.push(HOST.into());
    room
}

fn order(room: &mut Room, token: &str, order: Value) -> Result<(), String> {
    room.obey(token, &serde_json::from_value(order).unwrap()).map_err(|why| why.to_string())
}

/// Their names are their tokens.
fn seat(room: &mut Room, names: &[&str]) {
    room.present.extend(names.iter().map(|&name| name.into()));
    names.iter().for_each(|name| order(room, name, json!({ "do": "sit", "name": name })).unwrap());
    names.iter().for_each(|name| order(room, name, json!({ "do": "ready", "on": true })).unwrap());
}

fn mover<'a>(room: &Room, names: &[&'a str]) -> Option<&'a str> {
    names.iter().copied().find(|name| !scene(room, name, "")["game"]["decision"].is_null())
}

/// The strongest form of "no hidden card": whatever the others hold, the scene is the same.
#[test]
fn a_scene_does_not_depend_on_any_hidden_card() {
    let (names, mut phases, rng) =
        (["Ann", "Bo", "Cy"], Vec::new(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
    let house_rules =
        "jump-in=true multiples=plain play-drawn=true cards.7.hands=swap cards.9.hands=rotate hand=9";
    for (seed, settings) in
        (0..).zip([house_rules, "preset=uno match=60", "preset=pesten", "empty-pack=pass decks=1"])
    {
        let mut room = room(&format!("{settings} players=3"), seed);
        seat(&mut room, &names);
        while room.games < 3 {
            let Some(name) = mover(&room, &names) else {
                if room.pause.is_some() {
                    room.end_pause(Default::default());
                    continue;
                }
                names
                    .iter()
                    .for_each(|name| order(&mut room, name, json!({ "do": "ready", "on": true })).unwrap());
                continue;
            };
            let real = room.game.clone().unwrap();
            phases.push(real.phase());
            for seat in 0..3 {
                let (reader, other) = (names[real.player_at(seat)], real.view(seat).redeal(rng.random()));
                let seen = |room: &Room| [reader, HOST, "an onlooker"].map(|token| scene(room, token, ""));
                let before = seen(&room);
                room.game = Some(other);
                assert_eq!(seen(&room), before);
                room.game = Some(real.clone());
                assert!(before[1]["game"]["hand"].is_null() && before[2]["game"]["decision"].is_null());
            }
            let decision = scene(&room, name, "")["game"]["decision"].take();
            let choice = &decision["options"].as_array().unwrap().choose(rng).unwrap()["choice"];
            // Mostly the first, which is a card, so that the game ends.
            let choice = if rng.random_bool(0.8) { &decision["options"][0]["choice"] } else { choice };
            order(&mut room, name, json!({ "do": "move", "ticket": decision["ticket"], "choice": choice }))
                .unwrap();
            if real.phase() == Phase::JumpInOrKeep {
                room.end_pause(Default::default());
            }
        }
        assert_eq!(room.playtest.csv().lines().count(), 4);
    }
    for phase in [
        Phase::JumpInOrKeep,
        Phase::Swap,
        Phase::PlayAnotherOrKeep,
        Phase::PlayDrawnOrKeep,
        Phase::PassOnOrTake,
    ] {
        assert!(phases.contains(&phase), "{phase:?}");
    }
}

#[test]
fn a_refused_order_changes_nothing() {
    let (names, mut room) = (["Ann", "Bo"], room("opening=plain", 1));
    assert!(order(&mut room, "x", json!({ "do": "sit", "name": "\u{1b}[2J" })).is_err());
    seat(&mut room, &names);
    let (name, ticket) = (mover(&room, &names).unwrap(), room.ticket);
    let other = names[usize::from(name == "Ann")];
    let moving = |ticket: u32, choice: Value| json!({ "do": "move", "ticket": ticket, "choice": choice });
    let before = names.map(|name| scene(&room, name, ""));
    for (token, refused, why) in [
        (other, moving(ticket, json!("draw")), "not your move"),
        (HOST, moving(ticket, json!("draw")), "not your move"),
        (name, moving(!ticket, json!("draw")), "too late"),
        (name, moving(ticket, json!({ "play": 255 })), "not in the hand"),
        (name, moving(ticket, json!({ "swap": 99 })), "cannot"),
        (name, moving(ticket, json!({ "request": 0 })), "no request"),
        (name, json!({ "do": "hint" }), "not allowed hints"),
        (name, json!({ "do": "host", "to": "send-record" }), "Only the host"),
        (HOST, json!({ "do": "hand-to-bot", "player": 2 }), "no such seat"),
        (HOST, json!({ "do": "host", "to": "deal" }), "has begun"),
        ("Cy", json!({ "do": "sit", "name": "Cy" }), "when this game is over"),
    ] {
        assert!(order(&mut room, token, refused).unwrap_err().contains(why), "{why}");
        assert_eq!(names.map(|name| scene(&room, name, "")), before);
    }
}

#[test]
fn a_bot_stands_in_through_a_match_until_the_player_returns() {
    let mut room = room("preset=uno players=2 match=150", 2);
    seat(&mut room, &["Ann"]);
    assert!(room.game.is_none(), "a seat is free, so the host deals");
    order(&mut room, HOST, json!({ "do": "host", "to": "deal" })).unwrap();
    order(&mut room, HOST, json!({ "do": "hand-to-bot", "player": 0 })).unwrap();
    while !matches!(room.sequel, Sequel::EndOfMatch(_)) {
        match room.in_play().cloned() {
            Some(mut game) => {
                assert!(room.decision_of("Ann").is_none());
                bots::finish_turn(&mut game);
                room.go_on_with(game);
            }
            None => order(&mut room, HOST, json!({ "do": "host", "to": "deal" })).unwrap(),
        }
    }
    let headline = scene(&room, HOST, "")["game"]["result"]["headline"].to_string();
    assert!(headline.contains("wins the match") && room.series.scores.iter().any(|&score| score >= 150));
    order(&mut room, "Ann", json!({ "do": "return" })).unwrap();
    order(&mut room, "Ann", json!({ "do": "ready", "on": true })).unwrap();
    assert!(room.in_play().is_some() && room.series.scores[..2] == [0, 0]);
}

#[test]
fn a_game_is_compared_with_simulated_ones() {
    let house = room("", 1).house;
    assert!(house.compare(2).starts_with("2 turns: shorter than about 99"));
    assert!(house.compare(900).starts_with("900 turns: longer than about 99"));
}

#[tokio::test(start_paused = true)]
async fn an_idle_table_closes() {
    let (venue, opened) = (super::Venue::new(room("", 1), String::new()), tokio::time::Instant::now());
    bots::play_until_closed(&venue).await;
    assert!(venue.room().is_closed && opened.elapsed() >= crate::limits::IDLE);
}

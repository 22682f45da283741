//! People come, go and come back.

use super::*;

fn host_order(room: &mut Room, to: &str) -> Result<(), String> {
    order(room, HOST, json!({ "do": "host", "to": to }))
}

fn sit(room: &mut Room, token: &str, name: &str) -> Result<(), String> {
    order(room, token, json!({ "do": "sit", "name": name }))
}

fn go_away(room: &mut Room, token: &str) {
    room.present.retain(|other| other != token);
}

/// Returns the winner's name.
fn play_out(room: &mut Room) -> Option<String> {
    while let Some(mut game) = room.in_play().cloned() {
        bots::finish_turn(&mut game);
        room.go_on_with(game);
    }
    let game = room.game.as_ref()?;
    Some(room.entrants[game.player_at(game.ending()?.winner?)].name.clone())
}

fn result(room: &Room, token: &str) -> Value {
    scene(room, token, "")["game"]["result"].take()
}

#[test]
fn the_role_of_host_passes_on_and_any_player_can_replace_someone_who_is_away() {
    let mut room = room("players=3", 1);
    room.present.push("an onlooker".into());
    seat(&mut room, &["Ann", "Bo", "Cy"]);
    let replace = json!({ "do": "hand-to-bot", "player": 0 });
    assert!(order(&mut room, "Cy", replace.clone()).unwrap_err().contains("Ann is here"));
    go_away(&mut room, HOST);
    assert_eq!(scene(&room, "Cy", "")["hostName"], "Ann");
    go_away(&mut room, "Ann");
    assert!(room.is_host("Bo") && !room.is_host("an onlooker"));
    assert!(order(&mut room, "an onlooker", replace.clone()).is_err());
    order(&mut room, "Cy", replace).unwrap();
    assert!(room.chairs[0].player().is_none());
    room.present.push(HOST.into());
    assert!(room.is_host(HOST) && !room.is_host("Bo"));
}

#[test]
fn a_finished_game_stays_with_those_who_played_it() {
    let mut room = room("", 1);
    seat(&mut room, &["Ann", "Bo"]);
    let winner = play_out(&mut room).unwrap();
    order(&mut room, &winner, json!({ "do": "leave" })).unwrap();
    assert!(room.chairs.iter().all(|chair| chair.wins == 0));
    let seen_by_an_onlooker = scene(&room, "Cy", "")["game"].take();
    assert_eq!(seen_by_an_onlooker["result"]["headline"], format!("{winner} wins!"));
    sit(&mut room, "Cy", "Cy").unwrap();
    assert_eq!(scene(&room, "Cy", "")["game"], seen_by_an_onlooker);
    assert_eq!(result(&room, &winner)["headline"], "You win!");
}

#[test]
fn a_newcomer_to_a_match_gets_neither_a_kept_seat_nor_any_points() {
    let mut room = room("preset=uno players=2 match=5000", 1);
    seat(&mut room, &["Ann"]);
    while room.series.scores[..2].contains(&0) {
        host_order(&mut room, "deal").ok();
        play_out(&mut room);
        order(&mut room, "Ann", json!({ "do": "leave" })).unwrap();
    }
    let points_of_ann = room.series.scores[0];
    sit(&mut room, "Bo", "Bo").unwrap();
    assert!(sit(&mut room, "Cy", "Cy").unwrap_err().contains("kept for its player"));
    order(&mut room, "Bo", json!({ "do": "ready", "on": true })).unwrap();
    assert_eq!(room.series.scores[..2], [points_of_ann, 0]);

    go_away(&mut room, "Ann");
    sit(&mut room, "a new window", "Ann").unwrap();
    play_out(&mut room);
    order(&mut room, "Bo", json!({ "do": "ready", "on": true })).unwrap();
    order(&mut room, "a new window", json!({ "do": "ready", "on": true })).unwrap();
    assert!(room.in_play().is_some() && room.series.scores[0] >= points_of_ann);
}

#[test]
fn a_player_who_is_away_can_take_their_seat_back_by_name() {
    let mut room = room("", 1);
    seat(&mut room, &["Ann", "Bo"]);
    let before = scene(&room, "Ann", "")["game"].take();
    assert!(sit(&mut room, "a new window", "ann").unwrap_err().contains("close your other window"));
    go_away(&mut room, "Ann");
    sit(&mut room, "a new window", "ann").unwrap();
    assert_eq!(scene(&room, "a new window", "")["game"], before);
    assert!(scene(&room, "Ann", "")["game"]["hand"].is_null());
}

#[test]
fn names_that_would_confuse_are_refused() {
    let mut room = room("players=8", 1);
    seat(&mut room, &["Ann"]);
    let invisible = ["", " ", "\u{200b}", "\u{3164}", "\u{2800}", "\u{115f}\u{feff}"];
    let taken = ["You", "y\u{200b}ou", "Bot 4", "ＢＯＴ12", "Free seat", "Nobody", "ANN\u{200d}"];
    for name in invisible.into_iter().chain(taken) {
        assert!(sit(&mut room, "x", name).is_err(), "{name:?}");
    }
    for name in ["Botham", "Young", "李", "🙂"] {
        sit(&mut room, name, name).unwrap();
    }
}

#[test]
fn dealing_needs_a_person_and_the_host_need_not_say_ready() {
    let mut room = room("players=3", 1);
    assert!(host_order(&mut room, "deal").unwrap_err().contains("Nobody is seated"));
    sit(&mut room, HOST, "Ann").unwrap();
    sit(&mut room, "Bo", "Bo").unwrap();
    assert!(host_order(&mut room, "deal").unwrap_err().contains("Bo is not ready"));
    order(&mut room, "Bo", json!({ "do": "leave" })).unwrap();
    host_order(&mut room, "deal").unwrap();
    assert!(room.in_play().is_some());
}

#[test]
fn a_game_that_nobody_finishes_says_why() {
    // Every card is an action card, so nobody may play their last.
    let blocked = "decks=1 suits=H,S,C ranks=3,4 hand=1 empty-pack=pass finish-on-action=false \
        cards.3.reverse=true cards.3.points=1 cards.4.reverse=true cards.4.points=2";
    let fewest_points = format!("{blocked} blocked=fewest-points");
    for (settings, why) in [
        ("max-turns=2", "The game reached its limit of 2 turns."),
        (blocked, "Nobody could play or draw."),
        (&fewest_points, "Nobody could play or draw, so the hand with the fewest points won."),
        (&fewest_points, "Nobody could play or draw, and there was a tie for the fewest points."),
    ] {
        let mut room = room(settings, 1);
        sit(&mut room, HOST, "Ann").unwrap();
        let is_given = |_| {
            host_order(&mut room, "deal").unwrap();
            play_out(&mut room);
            result(&room, HOST)["reason"] == why
        };
        assert!((0..100).any(is_given), "{why}");
    }
}

//! What a table keeps of its games.

use serde_json::json;

use super::{HOST, bots, mover, order, room, scene, seat};

#[test]
fn the_record_says_who_sat_where_and_who_finished_and_estimates_no_minutes() {
    let mut room = room("players=3 seconds-per-turn=8", 1);
    seat(&mut room, &["=Ann", "Bo"]);
    order(&mut room, HOST, json!({ "do": "host", "to": "deal" })).unwrap();
    order(&mut room, "Bo", json!({ "do": "leave" })).unwrap();
    while room.games == 0 {
        if mover(&room, &["=Ann"]).is_some() {
            let decision = scene(&room, "=Ann", "")["game"]["decision"].take();
            let choice = &decision["options"][0]["choice"];
            order(&mut room, "=Ann", json!({ "do": "move", "ticket": decision["ticket"], "choice": choice }))
                .unwrap();
        } else {
            let mut game = room.game.clone().unwrap();
            bots::finish_turn(&mut game);
            room.go_on_with(game);
        }
    }
    let file = room.playtest.csv();
    assert!(
        file.contains(",seconds,seat_1,seat_1_bot,seat_1_finished_by,") && !file.contains("minutes"),
        "{file}"
    );
    for seat in ["'=Ann,,", "Bo,,the bot greedy", "Bot 3,greedy,"] {
        assert!(file.contains(seat), "{file}");
    }

    let shown = scene(&room, HOST, "");
    let sentences = shown["playtest"]["sentences"].to_string();
    assert!(sentences.contains("One game is too few") && sentences.contains("too: greedy."), "{sentences}");
    assert_eq!(shown["host"]["gamesNotDownloaded"], 1);
    order(&mut room, HOST, json!({ "do": "host", "to": "send-record" })).unwrap();
    assert_eq!(scene(&room, HOST, "")["host"]["gamesNotDownloaded"], 0);
}

#[test]
fn the_table_is_told_of_a_seat_that_is_taken_over_and_its_first_browser_can_take_it_back() {
    let mut room = room("players=2", 1);
    seat(&mut room, &["Ann", "Bo"]);
    room.present.retain(|token| token != "Ann");
    room.present.push("a watcher".into());
    let claim = json!({ "do": "sit", "name": "Ann" });
    order(&mut room, "a watcher", claim.clone()).unwrap();
    assert_eq!(scene(&room, "Bo", "")["chairs"][0]["person"]["hasMoved"], true);

    room.present.push("Ann".into());
    assert_eq!(scene(&room, "Ann", "")["chairs"][0]["person"]["wasYours"], true);
    order(&mut room, "Ann", claim.clone()).unwrap();
    assert!(!scene(&room, "Ann", "")["game"]["hand"].is_null());
    assert!(scene(&room, "a watcher", "")["game"]["hand"].is_null());
    assert!(order(&mut room, "a watcher", claim).unwrap_err().contains("Somebody here has that name"));
}

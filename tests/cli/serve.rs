//! What the server refuses, and what it never tells.

use std::{collections::BTreeSet, thread, time::Duration};

use serde_json::{Value, json};

use super::{
    client::{Page, Server, question},
    support::Desk,
};

const TOKEN: &str = "a token of sixteen letters";

fn text_of(page: &mut Page, pointer: &str) -> String {
    page.wait_for(pointer).pointer(pointer).unwrap().as_str().unwrap().into()
}

#[test]
fn only_its_own_pages_get_in_and_the_workbench_needs_its_key() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    let (Server { host, key, .. }, opened) = (&server, server.open_table(""));
    assert!(host.starts_with("127.0.0.1:"));
    let status = |line: &str, headers: &str| server.request(line, headers, "").0;
    let (own, table) = (format!("host: {host}"), opened["table"].as_str().unwrap());
    for path in [format!("/?key={key}"), format!("/table/{table}"), format!("/table/{table}/qr.svg")] {
        let line = format!("GET {path}");
        assert_eq!(status(&line, &format!("{own}\r\norigin: http://{host}")), 200);
        for foreign in [
            "host: example.test".into(),
            format!("{own}\r\norigin: http://example.test"),
            format!("{own}\r\norigin: null"),
        ] {
            assert_eq!(status(&line, &foreign), 403, "{foreign}");
        }
    }
    for line in ["GET /", "GET /schema", "GET /ask", "POST /settings", "POST /tables"] {
        for wrong in ["", table, opened["token"].as_str().unwrap()] {
            assert_eq!(status(&format!("{line}?key={wrong}"), &own), 403);
        }
    }
    assert_eq!(status("GET /pages/../Cargo.toml", &own), 404);
    assert!(text_of(&mut server.join(&json!({ "table": "guess" }), TOKEN), "/gone").contains("memory"));
    let taken = desk.run(&format!("serve --port {}", host.split_once(':').unwrap().1));
    assert!(taken.status == Some(1) && taken.stderr.contains("--port 0"), "{taken:?}");
}

#[test]
fn a_question_reads_and_writes_no_file() {
    let desk = Desk::with("cards");
    desk.write("rules.toml", "players = 3\n");
    let (before, server) =
        (std::fs::read_dir(desk.path("")).unwrap().count(), Server::start(desk.command("serve")));
    let whole_path = format!("words={}", desk.path("songs.txt").display());
    for (command, fields, why) in [
        ("cards", "words=songs.txt", "not been uploaded"),
        ("cards", &whole_path, "not been uploaded"),
        ("simulate", "cards=plain.csv", "not been uploaded"),
        ("compare", "variant=rules.toml", "not been uploaded"),
        ("compare", "variant=words=songs.txt", "not been uploaded"),
        ("simulate", "out=here", "unknown key"),
        ("simulate", "records=true", "unknown key"),
    ] {
        let said = text_of(&mut server.ask(question(command, "bingo", fields)), "/mistake/text");
        assert!(said.contains(why), "{fields}: {said}");
    }
    server.ask(question("simulate", "bingo", "games=1k")).wait_for("/answer");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), before);
}

#[test]
fn the_server_finds_call_orders_and_checks_cards_too() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    desk.ok("cards --seed 1 --out fair");
    let served =
        text_of(&mut server.ask(question("calls", "bingo", "draws=2 seed=1")), "/answer/files/0/text");
    assert_eq!(served, desk.ok("calls fair --draws 2 --seed 1 --csv"));
    let mut check = question("check", "bingo", "cards=twins.csv rows=1 columns=2");
    check["uploads"] = json!({ "twins.csv": "MSwyCjEsMgo=" });
    assert!(text_of(&mut server.ask(check), "/answer/files/0/text").contains("repeated-card"));
}

#[test]
fn each_limit_is_refused_by_name() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve --threads 1"));
    let mut upload = question("cards", "bingo", "words=big.txt");
    upload["uploads"] = json!({ "big.txt": "AAAA".repeat(2_700_000) });
    assert!(text_of(&mut server.ask(upload), "/mistake/text").contains("8 MB"));

    let opened = server.open_table("");
    let mut page = server.join(&opened, TOKEN);
    page.send(json!({ "do": "dance" }));
    assert!(text_of(&mut page, "/refused").contains("malformed"));
    page.send(json!({ "do": "sit", "name": "x".repeat(1000) }));
    assert!(text_of(&mut page, "/refused").contains("1,000 bytes"));
    let mut page = server.join(&opened, TOKEN);
    (0..60).for_each(|_| page.send(json!({ "do": "hint" })));
    assert!((0..60).any(|_| text_of(&mut page, "/refused").contains("30 messages a second")));

    let opened = server.open_table("");
    let mut crowd = Vec::from_iter((0..40).map(|_| server.join(&opened, TOKEN)));
    crowd.iter_mut().for_each(|page| drop(page.wait_for("/scene")));
    assert!(text_of(&mut server.join(&opened, TOKEN), "/gone").contains("At most 40"));
    let mut host = server.join(&opened, opened["token"].as_str().unwrap());
    host.send(json!({ "do": "host", "to": "close" }));
    crowd[0].wait_for("/gone");

    let refusal =
        (0..251).map(|_| server.open_table("max-turns=1")).find(|reply| reply["table"].is_null()).unwrap();
    assert!(refusal["mistake"]["text"].as_str().unwrap().contains("250 tables"));

    let endless = || server.ask(question("simulate", "shed", "games=100G"));
    let mut runs = [(); 4].map(|()| endless());
    runs.iter_mut().for_each(|run| while run.next()["progress"]["played"] == 0 {});
    assert!(text_of(&mut endless(), "/mistake/text").contains("4 runs"));
}

/// Every card has a rank of its own, so any mention of one can be found in the bare text of a message.
#[test]
fn no_message_of_whole_games_holds_a_hidden_card() {
    let desk = Desk::new();
    let (server, ranks) =
        (Server::start(desk.command("serve")), Vec::from_iter((10..50).map(|nth| format!("rank{nth}"))));
    let powers =
        "cards.rank10.penalty=2 cards.rank11.penalty=3 cards.rank12.request=suit cards.rank13.skip=true";
    let opened = server
        .open_table(&format!("players=3 decks=1 suits=H play-drawn=true {powers} ranks={}", ranks.join(",")));
    let mut page = server.join(&opened, opened["token"].as_str().unwrap());
    page.sit("Ann");
    page.send(json!({ "do": "host", "to": "hurry-bots", "on": true }));
    page.send(json!({ "do": "host", "to": "allow-hints", "on": true }));
    page.send(json!({ "do": "host", "to": "deal" }));
    for _ in 0..3 {
        let (mut messages, mut answered) = (vec![page.wait_for("/scene/game/turn")], Value::Null);
        while messages.last().unwrap()["scene"]["game"]["result"].is_null() {
            let decision = &messages.last().unwrap()["scene"]["game"]["decision"];
            if !decision.is_null() && std::mem::replace(&mut answered, decision.clone()) != *decision {
                thread::sleep(Duration::from_millis(80));
                page.send(json!({ "do": "hint" }));
                page.decide(decision);
            }
            messages.push(page.next());
        }
        let mut shown = BTreeSet::new();
        for message in &messages {
            let game = &message["scene"]["game"];
            let cards = game["hand"].as_array().into_iter().flatten().chain([&game["top"]]);
            shown.extend(cards.filter_map(|card| card["rank"].as_str()).map(String::from));
            let log = game["log"].to_string();
            let is_public = |rank: &str| {
                log.contains(&format!("plays {rank}")) || log.contains(&format!("{rank}♥ is turned up"))
            };
            shown.extend(ranks.iter().filter(|rank| is_public(rank)).cloned());
            // The rules name the cards that have powers.
            let text = message.to_string().replace(&message["scene"]["rules"].to_string(), "");
            assert!(
                ranks.iter().all(|rank| shown.contains(rank) || !text.contains(rank))
                    && !text.contains("seed"),
                "{text}"
            );
        }
        assert!(shown.len() > 5 && shown.len() < ranks.len());
        page.send(json!({ "do": "ready", "on": true }));
    }
}

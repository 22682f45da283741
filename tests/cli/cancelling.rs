//! Closing a page's socket stops the work of its question, whatever the question is. Linux tells which threads
//! a process has, and what work they have done.

use std::{fs, thread, time::Duration};

use super::{
    client::{Server, question},
    support::Desk,
};

/// The work that a run does before it is cancelled, in clock ticks of processor time, of which a second has 100.
const WORK_BEFORE: u64 = 30;
/// The most work that the server may do after that.
const MOST_WORK_AFTER: u64 = 100;

/// The processor time that the server has used. Unlike the clock's time, it does not grow on a busy machine.
fn work_done(server: &Server) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
    let user_and_system = status.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
    user_and_system.map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

/// A run has threads of its own, from its start until it has given up its place and all its work has ended.
fn has_a_run(server: &Server) -> bool {
    let mut threads = fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap().flatten();
    threads.any(|thread| {
        fs::read_to_string(thread.path().join("comm")).is_ok_and(|name| name.trim() == "oddsmith-worker")
    })
}

fn assert_stops(command: &str, game: &str, fields: &str) {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve --threads 1"));
    let mut page = server.ask(question(command, game, fields));
    while work_done(&server) < WORK_BEFORE {
        let message = page.next();
        assert!(message["progress"].is_object(), "{fields} ended by itself: {:.300}", message.to_string());
    }
    assert!(has_a_run(&server));
    let most_work = work_done(&server) + MOST_WORK_AFTER;
    drop(page);
    while has_a_run(&server) {
        assert!(work_done(&server) < most_work, "{command} {fields} goes on");
        thread::sleep(Duration::from_millis(10));
    }
}

const HUGE_SET: &str = "balls=1000 rows=15 columns=15 unique=cards players=250000 cards-per-player=4";
const LONG_SEARCH: &str = "preset=uno match=100000 bots=deep strategy.deep.playouts=10000";
const ENDLESS_MATCH: &str = "ranks=2,8 hand=2 finish-on-action=false match=500 max-turns=100000 games=1M";

#[test]
fn exact_odds_stop() {
    assert_stops("odds", "bingo", "preset=75-ball balls=150 players=50");
    assert_stops("odds", "bingo", "preset=75-ball balls=150 vary=players=1..500");
    assert_stops("odds", "bingo", "layout=columns lines=rows balls=1000 rows=100 columns=2 players=2");
}

#[test]
fn dealing_stops() {
    assert_stops("cards", "bingo", HUGE_SET);
    assert_stops("simulate", "bingo", HUGE_SET);
    assert_stops("cards", "bingo", "preset=90-ball unique=cards players=250000 cards-per-player=4");
}

#[test]
fn checking_a_grid_stops() {
    assert_stops("sweep", "shed", "vary=max-turns=1..100000");
    assert_stops("tune", "shed", "hand=60 vary=max-turns=1..100000 target=mean(turns)<=30");
}

#[test]
fn long_matches_stop() {
    assert_stops("simulate", "shed", LONG_SEARCH);
    assert_stops("compare", "shed", &format!("{LONG_SEARCH} variant=hand=5"));
    assert_stops("simulate", "shed", ENDLESS_MATCH);
}

//! How soon moves are answered at 200 tables of four, on loopback, while a simulation runs on every core.
//!
//! `cargo bench --bench tables`. It reads the server's memory from `/proc`, so it needs Linux, and `ulimit -n 4096`.

#[path = "../tests/cli/client.rs"]
mod client;

use std::{
    process::Command,
    sync::Barrier,
    thread,
    time::{Duration, Instant},
};

use client::{Page, Server, question};
use hdrhistogram::Histogram;
use serde_json::json;

const TABLES: usize = 200;
const DURATION: Duration = Duration::from_secs(20);

fn main() {
    println!(
        "moves a second at each table | moves | median | 99th percentile | longest | peak memory | simulated games"
    );
    for moves_a_second in [1, 4] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
        command.arg("serve");
        let server = Server::start(command);
        let tables = Vec::from_iter((0..TABLES).map(|_| seat_four(&server)));
        let mut simulation = server.ask(question("simulate", "shed", "games=100G"));
        let (start, mut micros) = (&Barrier::new(TABLES), Histogram::<u64>::new(3).unwrap());
        let simulated = thread::scope(|scope| {
            let players = Vec::from_iter(
                tables.into_iter().map(|pages| scope.spawn(move || play(pages, moves_a_second, start))),
            );
            let mut progress = simulation.wait_for("/progress");
            while !players.iter().all(|table| table.is_finished()) {
                progress = simulation.wait_for("/progress");
            }
            let waits = players.into_iter().flat_map(|table| table.join().unwrap());
            waits.for_each(|wait| micros.record(wait.as_micros() as u64).unwrap());
            progress["progress"]["played"].take()
        });
        let [median, p99, longest] =
            [0.5, 0.99, 1.0].map(|share| micros.value_at_quantile(share) as f64 / 1000.0);
        let (moves, megabytes) = (micros.len(), peak_kilobytes(&server) * 1.024 / 1000.0);
        println!(
            "{moves_a_second} | {moves} | {median:.1} ms | {p99:.1} ms | {longest:.1} ms | {megabytes:.0} MB | {simulated}"
        );
    }
}

fn seat_four(server: &Server) -> [Page; 4] {
    let opened = server.open_table("players=4");
    ["Ann", "Bo", "Cy", "Di"].map(|name| {
        let mut page = server.join(&opened, &name.repeat(8));
        page.sit(name);
        page
    })
}

/// Returns the time from each move until all four players have the table as it is after it.
fn play(mut pages: [Page; 4], moves_a_second: u32, start: &Barrier) -> Vec<Duration> {
    let dealt = |page: &mut Page| page.wait_for("/scene/game/turn")["scene"]["game"].take();
    let (mut games, mut waits) = (pages.each_mut().map(dealt), Vec::new());
    let pause = Duration::from_secs(1) / moves_a_second;
    start.wait();
    let first = Instant::now() + pause.mul_f64(rand::random());
    for due in (0..).map(|nth| first + pause * nth).take_while(|&due| due < first + DURATION) {
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let Some(mover) = games.iter().position(|game| !game["decision"].is_null()) else {
            pages.iter_mut().for_each(|page| page.send(json!({ "do": "ready", "on": true })));
            games = pages.each_mut().map(dealt);
            continue;
        };
        let sent = Instant::now();
        pages[mover].decide(&games[mover]["decision"]);
        games = pages.each_mut().map(|page| page.wait_for("/scene")["scene"]["game"].take());
        waits.push(sent.elapsed());
    }
    waits
}

fn peak_kilobytes(server: &Server) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

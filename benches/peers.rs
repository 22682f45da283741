//! The whole `oddsmith` command against the counters, and against itself on two threads, as CSV.

mod counters;

use std::{process::Command, time::Instant};

use counters::{Counters, Shape};

/// The sides take turns, so that a busy spell of the machine cannot favour one. The best turn counts.
const TURNS: usize = 5;

/// Plays so many games, and returns the mean of their first metric.
struct Side<'a> {
    games: u64,
    play: &'a mut dyn FnMut(u64) -> f64,
}

fn oddsmith(arguments: &str, games: u64) -> f64 {
    let arguments = format!("{arguments} --games {games} --seed 1 --csv --quiet");
    let output = Command::new(env!("CARGO_BIN_EXE_oddsmith")).args(arguments.split(' ')).output().unwrap();
    let first = csv::Reader::from_reader(&output.stdout[..])
        .into_records()
        .next()
        .expect("the run succeeds")
        .unwrap();
    first[3].parse().unwrap()
}

fn race(work: &str, peer: &str, mut sides: [Side; 2]) {
    let (mut best, mut means) = ([0.0_f64; 2], [0.0; 2]);
    for side in (0..TURNS).flat_map(|_| 0..2) {
        let (Side { games, play }, started) = (&mut sides[side], Instant::now());
        means[side] = play(*games);
        best[side] = best[side].max(*games as f64 / started.elapsed().as_secs_f64());
    }
    assert!((means[0] / means[1] - 1.0).abs() < 0.02, "the two sides play different games: {means:?}");
    println!("\"{work}\",games,{peer},{:.0},{:.0},{:.2}", best[0], best[1], best[1] / best[0]);
}

fn main() {
    // Each number of games takes up to a second.
    let work = [
        (Shape { cards: 5, rows: 5, columns: 5 }, 1_000_000, 25_000_000, 600_000),
        (Shape { cards: 100, rows: 5, columns: 5 }, 700_000, 10_000_000, 50_000),
        (Shape { cards: 100, rows: 9, columns: 10 }, 200_000, 6_000_000, 15_000),
        (Shape { cards: 1000, rows: 9, columns: 10 }, 25_000, 1_500_000, 1_500),
    ];
    println!("work,unit,peer,peer_per_second,oddsmith_per_second,ratio");
    for (shape @ Shape { cards, rows, columns }, peer_games, games, fresh_games) in work {
        let (name, mut counters) =
            (format!("bingo, {cards} cards of {rows}×{columns}"), Counters::new(shape));
        let run = |sets, games| {
            oddsmith(
                &format!(
                    "bingo --players {cards} --rows {rows} --columns {columns} --sets {sets} --threads 1"
                ),
                games,
            )
        };
        race(
            &name,
            "counters",
            [
                Side { games: peer_games, play: &mut |games| counters.run(100, games / 100) },
                Side { games, play: &mut |games| run(100, games) },
            ],
        );
        race(
            &format!("{name}, a new set for every game"),
            "dealing and counters",
            [
                Side { games: fresh_games, play: &mut |games| counters.run(games, 1) },
                Side { games: fresh_games, play: &mut |games| run(games, games) },
            ],
        );
    }
    for (name, game, games) in [
        ("bingo, 100 cards of 5×5", "bingo --players 100", 15_000_000),
        ("shed, 4 players", "shed --players 4", 3_000_000),
    ] {
        let on = |threads| move |games| oddsmith(&format!("{game} --threads {threads}"), games);
        race(
            &format!("{name}, two threads"),
            "one thread",
            [Side { games, play: &mut on(1) }, Side { games, play: &mut on(2) }],
        );
    }
}

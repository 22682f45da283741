//! Options, studies and a hall, each against the plain run that is nearest to it, as CSV. Each side is a whole command on one thread.

use std::{process::Command, time::Instant};

/// The sides take turns, so that a busy spell of the machine cannot favour one. The best turn counts.
const TURNS: usize = 5;

/// A command, and how many games or nights it plays in all.
struct Side {
    name: &'static str,
    arguments: Vec<String>,
    games: u64,
}

impl Side {
    fn new(name: &'static str, arguments: &str, games: u64) -> Self {
        Self { name, arguments: arguments.split(' ').map(String::from).collect(), games }
    }

    fn games_per_second(&self) -> f64 {
        let (mut command, started) = (Command::new(env!("CARGO_BIN_EXE_oddsmith")), Instant::now());
        let output = command
            .args(&self.arguments)
            .args(["--seed=1", "--threads=1", "--csv", "--quiet"])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        self.games as f64 / started.elapsed().as_secs_f64()
    }
}

fn race(unit: &str, work: &Side, against: &Side) {
    let (mut own, mut other) = (0.0_f64, 0.0_f64);
    for _ in 0..TURNS {
        (other, own) = (other.max(against.games_per_second()), own.max(work.games_per_second()));
    }
    println!("\"{}\",{unit},\"{}\",{other:.0},{own:.0},{:.2}", work.name, against.name, own / other);
}

fn main() {
    let shed = |name, settings: &str| Side::new(name, &format!("shed {settings} --games 1M"), 1_000_000);
    race(
        "games",
        &shed("shed, classic with --detail", "--preset classic --detail"),
        &shed("classic", "--preset classic"),
    );
    for (name, rules) in [
        ("shed, uno with --detail", "--detail"),
        ("shed, uno with --per-card", "--per-card"),
        ("shed, uno with jump-in", "--jump-in"),
        ("shed, uno with 7-0", "--set cards.7.hands=swap --set cards.0.hands=rotate"),
    ] {
        race("games", &shed(name, &format!("--preset uno {rules}")), &shed("uno", "--preset uno"));
    }

    // No game comes near these limits, so every scenario plays the same rules.
    race(
        "games",
        &Side::new(
            "1,000 shed scenarios of 1,000 games",
            "sweep shed --vary max-turns=9000..9999 --games 1k",
            1_000_000,
        ),
        &Side::new(
            "10 scenarios of 100,000",
            "sweep shed --vary max-turns=9000..9009 --games 100k",
            1_000_000,
        ),
    );

    let mut compare =
        Side::new("compare of 40 shed variants, 1,000 games each", "compare shed --games 1k", 41_000);
    for (hand, players) in (3..=10).flat_map(|hand| (2..=6).map(move |players| (hand, players))) {
        compare.arguments.push(format!("--variant=hand={hand} players={players}"));
    }
    race(
        "games",
        &compare,
        &Side::new(
            "sweep of the same",
            "sweep shed --vary hand=3..10 --vary players=2..6 --games 1k",
            40_000,
        ),
    );

    let hall =
        |name, command: &str| Side::new(name, &format!("{command} --config tests/data/hall.toml"), 6000);
    for (name, varied) in [
        ("30 halls of 200 seasons, by players", "players=46..75"),
        ("30 halls of 200 seasons, by costs", "costs=401..430"),
    ] {
        race(
            "seasons",
            &hall(name, &format!("sweep hall --vary {varied} --games 200")),
            &hall("one of 6,000", "hall --games 6000"),
        );
    }

    // A night of this hall has five draws, on about 360 cards.
    let draws = Side::new(
        "five games of bingo",
        "bingo --preset 75-ball --unique none --players 360 --games 1300k",
        260_000,
    );
    for (name, length, nights) in [
        ("hall, 10,000 seasons", "--games 10000 --nights 26", 260_000),
        ("hall, 65,536 seasons", "--games 65536 --nights 4", 262_144),
    ] {
        race(
            "nights",
            &Side::new(name, &format!("hall --config tests/data/hall.toml {length}"), nights),
            &draws,
        );
    }
}

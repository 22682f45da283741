//! Games a second on one thread, for work on the engines: `cargo bench --bench engines`.

mod counters;

use std::time::Duration;

use counters::{Counters, Shape};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use oddsmith::{Bingo, Engine, Game, Shed, Study};

/// One engine's part in a benchmark.
struct Entry<'a> {
    name: &'static str,
    games: u64,
    play: Box<dyn FnMut() + 'a>,
}

fn entry<'a>(game: &'a dyn Game, settings: &str, engine: Engine, games: u64) -> Entry<'a> {
    let pairs = settings.split(' ').filter_map(|pair| pair.split_once('='));
    let study = pairs.fold(Study::new(game), |study, (key, value)| study.set(key, value).unwrap());
    let study = study.engine(engine).games(games).threads(1);
    Entry {
        name: if engine == Engine::Fast { "fast" } else { "naive" },
        games,
        play: Box::new(move || drop(study.simulate().unwrap())),
    }
}

fn measure<'a>(criterion: &mut Criterion, name: &str, entries: impl IntoIterator<Item = Entry<'a>>) {
    let mut group = criterion.benchmark_group(name);
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    for Entry { name, games, mut play } in entries {
        group.throughput(Throughput::Elements(games)).bench_function(name, |bencher| bencher.iter(&mut play));
    }
}

fn bingo(criterion: &mut Criterion) {
    let game = Bingo::new();
    for (cards, rows, columns) in [(5, 5, 5), (100, 5, 5), (100, 9, 10), (1000, 9, 10)] {
        // The naive dealer would take longer than its games to rule out repeats.
        let settings =
            |unique| format!("players={cards} rows={rows} columns={columns} sets=1 unique={unique}");
        let (mut counters, scale) =
            (Counters::new(Shape { cards, rows, columns }), (cards * rows * columns) as u64);
        let games = 100_000_000 / scale.max(1000);
        let peer =
            Entry { name: "counters", games, play: Box::new(move || assert!(counters.run(1, games) > 0.0)) };
        let engines = [
            entry(&game, &settings("none"), Engine::Naive, 500_000 / scale),
            entry(&game, &settings("lines"), Engine::Fast, 100_000),
        ];
        measure(criterion, &format!("bingo {cards} of {rows}x{columns}"), engines.into_iter().chain([peer]));
    }
    for preset in ["75-ball", "90-ball"] {
        let settings = format!("preset={preset} players=100 sets=1");
        measure(
            criterion,
            &format!("bingo 100 of {preset}"),
            [entry(&game, &settings, Engine::Naive, 100), entry(&game, &settings, Engine::Fast, 100_000)],
        );
    }
}

/// A run of one game is nearly all dealing.
fn dealing(criterion: &mut Criterion) {
    let game = Bingo::new();
    measure(
        criterion,
        "dealing 100 of 9x10",
        [Engine::Naive, Engine::Fast].map(|engine| entry(&game, "players=100 rows=9 columns=10", engine, 1)),
    );
    measure(
        criterion,
        "dealing 10,000 strips",
        [entry(&game, "preset=90-ball players=60000 prizes=line", Engine::Fast, 1)],
    );
}

fn shed(criterion: &mut Criterion) {
    let game = Shed::new();
    for settings in ["players=2", "players=4", "players=4 bots=greedy", "preset=crazy-eights", "preset=uno"] {
        measure(
            criterion,
            &format!("shed {settings}"),
            [Engine::Naive, Engine::Fast].map(|engine| entry(&game, settings, engine, 10_000)),
        );
    }
}

criterion_group!(benches, bingo, dealing, shed);
criterion_main!(benches);

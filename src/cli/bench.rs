//! `bench`: how much faster than the naive algorithm is it on this machine?

use std::time::{Duration, Instant};

use clap::{ArgMatches, Args, Command};
use serde_json::json;

use super::{
    Exit, Games, console, examples,
    options::{Output, Vectors, read},
};
use crate::{
    bingo::{DealSpec, Dealer, Format},
    error::{Result, refuse},
    output::{
        csv::CsvWriter,
        prose::{
            Table,
            figure::{rate, significant},
        },
        terminal,
    },
    run::folder::FolderLock,
    sim::{Batch, Block, Engine, Game, Method, Rules, SetId, settings::Settings},
};

const BENCH: &str = "bench.csv";
/// The engines take turns, so that a busy spell of the machine cannot favour one. The best turn counts.
const TURNS: u32 = 5;
/// The fast engine deals a new set after so many blocks of 1,024 games, and its time includes that.
const BLOCKS_PER_SET: u64 = 20;

/// What is measured, and its settings.
const WORK: &[(Work, &str, &str)] = &[
    (Work::Dealing, "dealing 1,000 cards of 9×10", "players=1000 rows=9 columns=10"),
    (Work::Bingo, "bingo, 5 cards of 5×5", "players=5"),
    (Work::Bingo, "bingo, 100 cards of 5×5", "players=100"),
    (Work::Bingo, "bingo, 100 cards of 9×10", "players=100 rows=9 columns=10"),
    (Work::Bingo, "bingo, 1,000 cards of 9×10", "players=1000 rows=9 columns=10"),
    (Work::Bingo, "bingo, 100 cards of 75-ball", "preset=75-ball players=100"),
    (Work::Bingo, "bingo, 100 tickets of 90-ball", "preset=90-ball players=100"),
    (Work::Shed, "shed, 2 players", "players=2"),
    (Work::Shed, "shed, 4 players", "players=4"),
    (Work::Shed, "shed, crazy-eights", "preset=crazy-eights"),
    (Work::Shed, "shed, mau-mau", "preset=mau-mau"),
    (Work::Shed, "shed, switch", "preset=switch"),
    (Work::Shed, "shed, uno", "preset=uno"),
    (Work::Shed, "shed, pesten", "preset=pesten"),
];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Work {
    Dealing,
    Bingo,
    Shed,
}

#[derive(Args)]
struct Arguments {
    /// Measure only this
    only: Option<Work>,
    /// How long to time each engine on each piece of work
    #[arg(long, default_value_t = 0.5, allow_negative_numbers = true)]
    seconds: f64,
    #[command(flatten)]
    vectors: Vectors,
    #[command(flatten)]
    output: Output,
}

/// Sets or games a second.
struct Speeds {
    name: &'static str,
    unit: &'static str,
    naive: f64,
    fast: f64,
}

/// Does a little more of the work, and says how much.
type Step<'a> = Box<dyn FnMut() -> Result<u64> + 'a>;

pub fn command() -> Command {
    Arguments::augment_args(Command::new("bench"))
        .about("Time the fast engines against the naive ones, on one thread")
        .after_help(examples(&["bench", "bench shed --seconds 2 --out out/bench"]))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let Arguments { only, seconds, vectors, output } = read(matches);
    if !(0.001..=600.0).contains(&seconds) {
        refuse!("--seconds must be from 0.001 to 600");
    }
    let simd = vectors.level()?;
    let lock = output
        .out
        .as_ref()
        .map(|out| FolderLock::new(out, if output.force { &[] } else { &[BENCH] }))
        .transpose()?;
    lock.iter().flat_map(|lock| &lock.warning).for_each(console::warn);
    let turn = Duration::from_secs_f64(seconds) / TURNS;
    let mut results = Vec::new();
    for &(work, name, settings) in WORK.iter().filter(|(work, ..)| only.is_none_or(|only| only == *work)) {
        output.aside(&format!("Timing {name}…"));
        let game: &dyn Game = if work == Work::Shed { &games.shed } else { &games.bingo };
        let settings = Settings::of(game, settings)?;
        let rules = game.rules(&settings)?;
        let step = |engine| match work {
            Work::Dealing => dealing(&settings, engine),
            Work::Bingo | Work::Shed => playing(&*rules, Method::new(engine, simd)),
        };
        let [naive, fast] = race([step(Engine::Naive)?, step(Engine::Fast)?], turn)?;
        results.push(Speeds {
            name,
            unit: if work == Work::Dealing { "sets" } else { "games" },
            naive,
            fast,
        });
    }
    lock.iter().try_for_each(|lock| lock.write(BENCH, |out| tabulate(out, &results)))?;
    if output.data.json {
        let row = |&Speeds { name, unit, naive, fast }: &Speeds| json!({ "work": name, "unit": unit, "naive_per_second": naive, "fast_per_second": fast, "ratio": fast / naive });
        console::json(&json!({ "command": "bench", "results": results.iter().map(row).collect::<Vec<_>>() }))?
    } else if output.data.csv {
        console::stream(|out| tabulate(out, &results))?
    } else {
        console::say(table(&results))?
    }
    Ok(Exit::Done)
}

fn dealing(settings: &Settings, engine: Engine) -> Result<Step<'static>> {
    let (mut dealer, mut sets) =
        (Dealer::new(&Format::new(settings)?, DealSpec::new(settings)?, engine), 0..);
    Ok(Box::new(move || dealer.deal(0, sets.next().unwrap_or(0)).map(|_| 1)))
}

/// The naive engine keeps its first set, dealt before the clock starts: its dealing is timed apart.
fn playing(rules: &dyn Rules, method: Method) -> Result<Step<'_>> {
    let (mut worker, metrics) = (rules.batch_worker(method), rules.metrics().len());
    let mut sets = 0..;
    let mut step = move || {
        let number = sets.next().unwrap_or(0);
        let (blocks, size, set) =
            if method.engine == Engine::Fast { (BLOCKS_PER_SET, Block::GAMES, number) } else { (1, 16, 0) };
        let block = |block: u64| Block {
            seed: 0,
            games: block * size..(block + 1) * size,
            set: SetId { seed: 0, number: set },
            replicate: 0,
        };
        worker(&mut Batch::new((number * blocks..(number + 1) * blocks).map(block).collect(), metrics))?;
        Ok(blocks * size)
    };
    step()?;
    Ok(Box::new(step))
}

fn race(mut steps: [Step; 2], turn: Duration) -> Result<[f64; 2]> {
    let (mut best, mut spent) = ([0.0_f64; 2], [Duration::ZERO; 2]);
    for side in (0..TURNS).flat_map(|_| 0..2) {
        // One step of the slowest work outlasts all its turns.
        if spent[side] > turn * TURNS * 2 {
            continue;
        }
        let (started, mut done) = (Instant::now(), 0);
        while done == 0 || started.elapsed() < turn {
            done += steps[side]()?;
        }
        best[side] = best[side].max(done as f64 / started.elapsed().as_secs_f64());
        spent[side] += started.elapsed();
    }
    Ok(best)
}

fn tabulate(out: &mut dyn std::io::Write, results: &[Speeds]) -> std::io::Result<()> {
    let mut table = CsvWriter::new(out, "work,unit,naive_per_second,fast_per_second,ratio", false)?;
    for &Speeds { name, unit, naive, fast } in results {
        let figures = [naive, fast, fast / naive].map(|figure| significant(figure, 4));
        table.row([name.into(), unit.into()].into_iter().chain(figures))?;
    }
    table.finish().map(drop)
}

fn table(results: &[Speeds]) -> String {
    let row = |&Speeds { name, unit, naive, fast }: &Speeds| {
        vec![
            name.into(),
            format!("{unit}/s"),
            rate(naive),
            rate(fast),
            format!("{} ×", significant(fast / naive, 3)),
        ]
    };
    terminal::table(&Table {
        rows: results.iter().map(row).collect(),
        ..Table::new(["on one thread", "", "naive", "fast", "ratio"], 2)
    })
}

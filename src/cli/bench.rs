//! `bench`: how much faster than the naive algorithm is it on this machine?

use std::time::{Duration, Instant};

use clap::{ArgMatches, Args, Command};
use oddsmith_answer::run::{
    self,
    files::BENCH,
    folder::{Draft, FolderLock, ownership::check_writable},
};
use oddsmith_bingo::{Bingo, BingoRules, DealSpec, Dealer, Format};
use oddsmith_core::{
    error::{Result, refuse},
    section::{
        Table,
        figure::{rate, significant},
    },
    sim::{Batch, Engine, Game, MAX_GAMES, Method, Plan, Rules, settings::Settings},
};
use oddsmith_output::{
    csv::CsvWriter,
    tables::{Cell, TableSink, columns},
    terminal,
};
use oddsmith_shed::Shed;
use serde_json::json;

use super::{
    ask, console,
    exit::Exit,
    flags,
    help::examples,
    options::{Output, Vectors, read},
};

/// The engines take turns, so that a busy spell of the machine cannot favour one. The best turn counts.
const TURNS: u32 = 5;
/// A step of work grows until it takes so long, which makes its overhead small.
const STEP: Duration = Duration::from_millis(20);
const EXAMPLES: &[&str] = &[
    "bench",
    "bench shed --seconds 2 --out out/bench",
    "bench bingo --preset 75-ball --players 500",
    "bench dealing",
];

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

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Dealing,
    Bingo,
    Shed,
}

#[derive(Args)]
struct Arguments {
    /// How long to time each engine on each piece of work
    #[arg(long, default_value_t = 0.5, allow_negative_numbers = true)]
    seconds: f64,
    #[command(flatten)]
    vectors: Vectors,
    #[command(flatten)]
    output: Output,
}

/// One thing to time.
struct Piece {
    work: Work,
    name: String,
    /// Short enough for a row in the terminal.
    label: &'static str,
    settings: Settings,
}

/// Sets or games a second.
struct Speeds {
    name: String,
    label: &'static str,
    unit: &'static str,
    naive: f64,
    fast: f64,
}

/// Does a little more of the work, and says how much.
type Step<'a> = Box<dyn FnMut() -> Result<u64> + 'a>;

pub fn command() -> Command {
    let part = |name: &'static str| {
        Command::new(name).after_help(examples(EXAMPLES.iter().filter(|line| line.contains(name))))
    };
    let for_game = |game: &dyn Game| {
        flags::add_settings(part(game.name()), game, &["per-card"]).about(format!(
            "Time the standard benchmarks of {}, or give settings to time your own game",
            game.name()
        ))
    };
    Arguments::augment_args(Command::new("bench"))
        .mut_args(|argument| argument.global(true))
        .subcommands([
            part("dealing").about("Time the dealing of bingo cards"),
            for_game(&Bingo::new()),
            for_game(&Shed::new()),
        ])
        .disable_help_subcommand(true)
        .about("Time the fast engines against the naive ones, on one thread")
        .after_help(examples(EXAMPLES))
}

/// Each piece of work that is asked for.
fn chosen(matches: &ArgMatches) -> Result<Vec<Piece>> {
    let only = match matches.subcommand() {
        None => None,
        Some(("dealing", _)) => Some(Work::Dealing),
        Some((name, matches)) => {
            let (work, label) =
                if name == Shed::new().name() { (Work::Shed, "Shed") } else { (Work::Bingo, "Bingo") };
            let game = work.game();
            let question = flags::question(matches, game, run::Command::Simulate)?;
            if question != run::Question::new(run::Command::Simulate, game.name()) {
                let (settings, _) = ask::settings(matches, &question)?;
                return Ok(vec![Piece { work, name: game.rules(&settings)?.describe(), label, settings }]);
            }
            Some(work)
        }
    };
    let usual = WORK.iter().filter(|(work, ..)| only.is_none_or(|only| only == *work));
    usual
        .map(|&(work, label, settings)| {
            Ok(Piece { work, name: label.into(), label, settings: Settings::of(work.game(), settings)? })
        })
        .collect()
}

impl Work {
    fn game(self) -> &'static dyn Game {
        if self == Self::Shed { const { &Shed::new() } } else { const { &Bingo::new() } }
    }

    /// The naive dealer could take hours to rule out repeats, which make no difference to the speed of a game.
    fn naive_rules(self, settings: &Settings) -> Result<Box<dyn Rules>> {
        match self {
            Self::Bingo => Ok(Box::new(BingoRules::new(settings)?.with_repeats())),
            _ => self.game().rules(settings),
        }
    }
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let Arguments { seconds, vectors, output } = read(matches);
    if !(0.001..=600.0).contains(&seconds) {
        refuse!("--seconds must be from 0.001 to 600");
    }
    let simd = vectors.level()?;
    let lock = output
        .out
        .as_ref()
        .map(|out| {
            FolderLock::new(out, |manifest| {
                check_writable(out, &[BENCH], |name| manifest.owns(out, name), output.force)
            })
        })
        .transpose()?;
    lock.iter().flat_map(|lock| &lock.warning).for_each(console::warn);
    let turn = Duration::from_secs_f64(seconds) / TURNS;
    let mut results = Vec::new();
    for Piece { work, name, label, settings } in chosen(matches)? {
        output.aside(&format!("Timing {}…", name.trim_end_matches('.')));
        let (rules, naive_rules) = (work.game().rules(&settings)?, work.naive_rules(&settings)?);
        let step = |rules, engine| match work {
            Work::Dealing => dealing(&settings, engine),
            Work::Bingo | Work::Shed => playing(rules, Method::new(engine, simd)),
        };
        let [naive, fast] = race([step(&*naive_rules, Engine::Naive)?, step(&*rules, Engine::Fast)?], turn)?;
        results.push(Speeds {
            name,
            label,
            unit: if work == Work::Dealing { "sets" } else { "games" },
            naive,
            fast,
        });
    }
    if let Some(lock) = lock {
        let table = Draft::of(&lock.path, BENCH, |out| tabulate(out, &results))?;
        lock.replace(vec![table], &[])?.iter().for_each(console::warn);
    }
    if output.data.json {
        let row = |&Speeds { ref name, unit, naive, fast, .. }: &Speeds| json!({ "work": name, "unit": unit, "naive_per_second": naive, "fast_per_second": fast, "ratio": fast / naive });
        console::json(&json!({ "command": "bench", "results": results.iter().map(row).collect::<Vec<_>>() }))?
    } else if output.data.csv {
        console::stream(|out| tabulate(out, &results))?
    } else {
        console::say(format!("{}\n{BASELINE}", table(&results).trim_end()))?
    }
    Ok(Exit::Done)
}

fn dealing(settings: &Settings, engine: Engine) -> Result<Step<'static>> {
    let (mut dealer, mut sets) =
        (Dealer::new(&Format::new(settings)?, DealSpec::new(settings)?, engine), 0..);
    Ok(Box::new(move || dealer.deal(0, sets.next().unwrap_or(0)).map(|_| 1)))
}

/// The fast engine deals sets as a run does. The naive one keeps its first, dealt before the clock starts.
fn playing(rules: &dyn Rules, method: Method) -> Result<Step<'_>> {
    let is_naive = method.engine == Engine::Naive;
    let mut plan =
        if is_naive { Plan::new(0, MAX_GAMES, Some(1))? } else { Plan::of(rules, 0, MAX_GAMES, false)? };
    if is_naive || rules.slow_default_games().is_some() {
        plan = plan.with_small_blocks();
    }
    let (mut worker, metrics) = (rules.batch_worker(method, Default::default()), rules.metrics().len());
    let (mut blocks, mut size) = ((0..).map(move |number| plan.block(number)), 1);
    let mut step = move || {
        let (started, mut batch) =
            (Instant::now(), Batch::new(blocks.by_ref().take(size).collect(), metrics));
        worker(&mut batch)?;
        size += if started.elapsed() < STEP { size } else { 0 };
        Ok(batch.finish().tally.games())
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
    let mut table = CsvWriter::new(out, false);
    table.header(columns("work,unit,naive_per_second,fast_per_second,ratio"))?;
    for &Speeds { ref name, unit, naive, fast, .. } in results {
        let figures = [naive, fast, fast / naive].map(|figure| significant(figure, 4));
        table.row([name.clone(), unit.into()].into_iter().chain(figures).map(Cell::Text).collect())?;
    }
    table.finish().map(drop)
}

const BASELINE: &str = "Naive bingo checks every line after each call, and naive shed keeps plain lists.";

fn table(results: &[Speeds]) -> String {
    let row = |&Speeds { label, unit, naive, fast, .. }: &Speeds| {
        vec![
            label.into(),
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

//! What `bingo`, `shed`, `sweep`, `tune` and `compare` share: check, play, save, print.

use std::path::Path;

use clap::{ArgMatches, Args, Command};

use super::{
    Exit, console, interrupt,
    options::{EngineChoice, Output, Seed, Show, Vectors, read, typed_words},
    progress::Meter,
    sources::{self, Sources},
};
use crate::{
    error::{Result, refuse},
    output::{
        csv,
        folder::{Count, Folder, Occupied, Recipe, Record, Status, Verb, shell_line},
        prose::Account,
        terminal,
    },
    sim::{Game, Method, Runner, Shard},
    study::Answer,
};

#[derive(Args)]
#[command(next_help_heading = "Run")]
struct Playing {
    /// Games for each scenario, such as 250k, 10M or 1e7; the most, if the run decides [default: 1M]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<Count>,
    /// The share of intervals that should hold the truth [default: 0.95]
    #[arg(long, value_name = "LEVEL", value_parser = level, allow_negative_numbers = true)]
    confidence: Option<f64>,
    /// Go on from what the --out folder holds
    #[arg(long, requires = "out", conflicts_with = "force")]
    resume: bool,
}

/// For every command but `tune`, which has its targets and decides its own length.
#[derive(Args)]
#[command(next_help_heading = "Run")]
struct Measuring {
    /// Play until an interval is this narrow, as in rounds=0.01 [at most 1G games, or --games]
    #[arg(long, value_name = "METRIC=HALF_WIDTH")]
    precision: Option<String>,
    /// Play only the Ith of N parts, for `merge` to join; needs --seed
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

fn level(text: &str) -> Result<f64, &'static str> {
    text.strip_suffix('%')
        .map_or(text.into(), |percent| format!("{percent}e-2"))
        .parse()
        .or(Err("give a share, such as 0.95 or 99%"))
}

/// Adds the game's settings and the options of a run.
pub fn add_arguments(command: Command, game: &dyn Game, verb: Verb) -> Command {
    let command = if verb == Verb::Tune { command } else { Show::augment_args(command) };
    let command = sources::add_flags(command, game, if verb == Verb::Simulate { &[] } else { &["per-card"] });
    let command = Seed::augment_args(Playing::augment_args(command));
    let command = if verb == Verb::Tune { command } else { Measuring::augment_args(command) };
    Output::augment_args(Vectors::augment_args(EngineChoice::augment_args(command)))
}

/// `question` holds the options that are particular to the command.
pub fn run(matches: &ArgMatches, game: &dyn Game, verb: Verb, question: Record) -> Result<Exit> {
    let (playing, output): (Playing, Output) = (read(matches), read(matches));
    let sources = Sources::read(matches, game)?;
    let mut record = sources.record(given(matches, verb, question), verb, game);
    if record.shard.is_some() && (record.seed.is_none() || verb == Verb::Tune) {
        refuse!("--shard needs --seed, the same for every shard, and a command other than tune");
    }
    if let Some(out) = output.out.as_ref().filter(|_| playing.resume && record.seed.is_none()) {
        record.seed = Record::in_folder(out)?.and_then(|saved| saved.seed);
    }
    let recipe = recipe(game, verb, &sources, record, &output)?;
    let question = recipe.question()?;
    let method = Method::new(recipe.study.method.engine, read::<Vectors>(matches).level()?);
    question.warnings().iter().for_each(console::warn);
    if recipe.chooses_presets() && sources.file_names_a_preset() {
        console::warn(
            "what the settings file says holds under every preset; to compare presets whole, leave it out",
        );
    }
    let occupied = if playing.resume { Occupied::Resume } else { output.occupied() };
    let folder = output.out.as_ref().map(|out| open_folder(out, &recipe, occupied)).transpose()?;

    let meter = Meter::new(output.quiet);
    let mut runner = Runner::new(Some(rayon::current_num_threads()), method)?;
    (runner.shard, runner.progress) = (recipe.shard, &meter);
    let (answer, status) = interrupt::deferred(|| match folder {
        Some(folder) => folder.answer(question, runner),
        None => Ok((question.answer(&recipe.study, &mut runner, None)?, Status::of(&runner))),
    })?;

    let footer = [meter.finish(), Some(format!("Seed {}.", recipe.study.seed)), output.saved_note()];
    let shown =
        show(&answer, &recipe, status, &output, &footer.into_iter().flatten().collect::<Vec<_>>().join(" "));
    if output.out.is_none() && matches!(&answer, Answer::Figures(figures) if figures.fairness.is_some()) {
        console::warn("each card's share goes to card_wins.csv; give --out to keep it");
    }
    if status == Status::Partial {
        console::tell(how_to_resume(&output, recipe.study.seed));
        return Ok(Exit::Interrupted);
    }
    shown.map(|()| {
        if matches!(&answer, Answer::Tuning(tuning) if tuning.best().is_none()) {
            Exit::NoSetting
        } else {
            Exit::Done
        }
    })
}

pub fn open_folder<'a>(path: &Path, recipe: &'a Recipe<'a>, occupied: Occupied) -> Result<Folder<'a>> {
    Folder::open(path, recipe, occupied)
        .inspect(|folder| folder.warning().into_iter().for_each(console::warn))
}

fn given(matches: &ArgMatches, verb: Verb, question: Record) -> Record {
    let Playing { games, confidence, .. } = read(matches);
    let (seed, engine) = (read::<Seed>(matches).seed, read::<EngineChoice>(matches).engine);
    let record = Record { games, confidence, seed, engine, ..question };
    if verb == Verb::Tune {
        return record;
    }
    let Measuring { precision, shard } = read(matches);
    Record { precision, shard, show: read::<Show>(matches).show, ..record }
}

/// Draws a seed if there is none, and passes on what there is to say about a card file.
pub fn recipe<'a>(
    game: &'a dyn Game,
    verb: Verb,
    sources: &Sources,
    record: Record,
    output: &Output,
) -> Result<Recipe<'a>> {
    let recipe = Recipe::new(
        game,
        verb,
        &sources.layers,
        &Record { seed: record.seed.or_else(|| Some(Seed::draw())), ..record.clone() },
    )?;
    recipe.attachment.iter().flat_map(|file| &file.remarks).for_each(console::warn);
    // Nothing else would say it.
    if record.seed.is_none()
        && output.csv
        && output.quiet
        && output.out.is_none()
        && (verb.plays_games() || recipe.attachment.is_none())
    {
        console::tell(format_args!("Seed {}.", recipe.study.seed));
    }
    Ok(recipe)
}

pub fn show(answer: &Answer, recipe: &Recipe, status: Status, output: &Output, footer: &str) -> Result<()> {
    let partial = recipe.partial_note(status);
    let account = Account::new(answer, &recipe.study, partial.clone());
    if !output.csv {
        console::say(terminal::answer(answer, &account, footer))?;
        account.warnings.iter().for_each(console::warn);
        return Ok(());
    }
    account.warnings.iter().for_each(console::warn);
    console::stream(|out| csv::main_table(out, answer, partial.is_some()))?;
    for scenario in answer.skipped() {
        console::warn(format_args!("skipped {}: {}", scenario.point, scenario.skipped().unwrap_or_default()));
    }
    output.aside(&account.lead.iter().map(String::as_str).chain([footer]).collect::<Vec<_>>().join("\n"));
    Ok(())
}

fn how_to_resume(output: &Output, seed: u64) -> String {
    let mut words = typed_words();
    words.retain(|word| word != "--force" && word != "--resume");
    if !words.iter().any(|word| word.starts_with("--seed")) {
        words.extend(["--seed".into(), seed.to_string()]);
    }
    words.push("--resume".into());
    match output.out {
        Some(_) => format!("Interrupted. What was finished is saved; to go on:\n  {}", shell_line(&words)),
        None => "Interrupted. Nothing was saved; with --out, a run can be resumed.".into(),
    }
}

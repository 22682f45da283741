//! What the commands that ask a question share: their flags, running it, and printing the answer.

use std::sync::Arc;

use clap::{ArgMatches, Args};

use super::{
    Exit, console, flags, interrupt,
    options::{Everywhere, Output, Vectors, read, typed_words},
    progress::Meter,
    sources::Sources,
};
use crate::{
    error::{Result, refuse},
    output::{ResultFiles, csv, prose::TextSummary, terminal},
    run::{self, Answer, Command, Destination, Findings, Host, Status, folder::Occupied, shell_line},
    sim::{Game, settings::Files},
};

#[derive(Args)]
#[command(next_help_heading = "Run")]
struct Resuming {
    /// Go on from what the --out folder holds
    #[arg(long, requires = "out", conflicts_with = "force")]
    resume: bool,
}

/// Adds the game's settings, and the options that the question takes.
pub fn add_arguments(parser: clap::Command, game: &dyn Game, command: Command) -> clap::Command {
    let options = |parser, is_question| {
        flags::add_options(parser, |spec| {
            spec.commands.contains(&command) && (spec.group == "Question") == is_question
        })
    };
    let parser = options(flags::add_settings(options(parser, true), game, command.keys_left_out()), false);
    Output::augment_args(if command.plays_games() {
        Vectors::augment_args(Resuming::augment_args(parser))
    } else {
        parser
    })
}

pub fn host<'a>(
    matches: &ArgMatches,
    games: Vec<&'a dyn Game>,
    files: Arc<Files>,
    meter: &'a Meter,
) -> Result<Host<'a>> {
    let mut host = Host::new(games, files, meter, read::<Everywhere>(matches).threads.map(usize::from))?;
    host.keeps_distributions = matches.try_get_one("json").is_ok_and(|json| json == Some(&true));
    Ok(host)
}

/// Answers the question on the command line. Also returns how fast the games went, if there were any.
pub fn answer(matches: &ArgMatches, game: &dyn Game, command: Command) -> Result<(Answer, Option<String>)> {
    let (mut sources, output) = (Sources::read(matches, game)?, read::<Output>(matches));
    if command.plays_games() {
        sources.keep_printed_cards();
    }
    let (spec, meter) = (sources.spec(command), Meter::new(output.quiet || !command.plays_games()));
    if flags::options(matches)?.records && output.out.is_none() {
        refuse!("--records writes games.csv in a run folder; give --out DIR too");
    }
    let mut host = host(matches, vec![game], Arc::clone(&sources.resolver.files), &meter)?;
    let mut occupied = output.occupied();
    if command.plays_games() {
        host.simd = read::<Vectors>(matches).level()?;
        occupied = if read::<Resuming>(matches).resume { Occupied::Resume } else { occupied };
    }
    let writer = &mut ResultFiles::default();
    let answer =
        run::run(&spec, &host, output.out.as_deref().map(|path| Destination { path, occupied, writer }));
    interrupt::stop_deferring();
    let answer = answer?;
    let is_seeded = answer.run.options.seed.is_some()
        && !matches!(&answer.findings, Findings::Cards(deal) if deal.is_from_a_file);
    // Nothing else would say it.
    if is_seeded && spec.options.seed.is_none() && output.data.csv && output.quiet && output.out.is_none() {
        console::tell(format_args!("Seed {}.", answer.run.seed()));
    }
    Ok((answer, meter.finish(host.pool.current_num_threads())))
}

/// Runs a command that plays games.
pub fn run(matches: &ArgMatches, game: &dyn Game, command: Command) -> Result<Exit> {
    let ((answer, speed), output) = (answer(matches, game, command)?, read::<Output>(matches));
    let footer = [speed, Some(format!("Seed {}.", answer.run.seed())), output.saved_note()];
    let shown = show(&answer, &output, &footer.into_iter().flatten().collect::<Vec<_>>().join(" "));
    if output.out.is_none() && !output.data.json && answer.card_luck.is_some() {
        console::warn("each card's share goes to card_wins.csv; give --out to keep it");
    }
    if answer.run.status == Status::Partial {
        console::tell(how_to_resume(&output, answer.run.seed()));
        return Ok(Exit::Interrupted);
    }
    let found_none = matches!(&answer.findings, Findings::Tuning(tuning) if tuning.best().is_none());
    shown.map(|()| if found_none { Exit::NoSetting } else { Exit::Done })
}

pub fn show(answer: &Answer, output: &Output, footer: &str) -> Result<()> {
    let text = TextSummary::new(answer);
    if output.prints_data() {
        print_data(answer, output)?;
        for scenario in answer.findings.skipped() {
            console::warn(format_args!(
                "skipped {}: {}",
                scenario.point,
                scenario.skipped().unwrap_or_default()
            ));
        }
        output.aside(&text.lead.iter().map(String::as_str).chain([footer]).collect::<Vec<_>>().join("\n"));
    } else {
        console::say(terminal::answer(&answer.findings, &text, footer))?;
    }
    text.warnings.iter().for_each(console::warn);
    Ok(())
}

pub fn print_data(answer: &Answer, output: &Output) -> Result<()> {
    if output.data.json {
        return console::json(answer);
    }
    console::stream(|out| csv::main_table(out, &answer.findings, answer.run.is_partial()))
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

//! What the commands that ask a question share: their flags, running it, and printing the answer.

use clap::{ArgMatches, Args};
use oddsmith_answer::{
    api::{self, Command, Context, Occupied, Question, Reply, Verdict},
    run::{RunOptions, Status, shell_line, write_main_table},
};
use oddsmith_core::{
    error::{Result, refuse},
    sim::{Game, settings::Settings},
};
use oddsmith_output::{Findings, terminal};

use super::{
    console,
    exit::Exit,
    flags, interrupt,
    options::{Data, Everywhere, Output, Vectors, read, typed_words},
    progress::Meter,
};

#[derive(Args)]
#[command(next_help_heading = "Run")]
struct Resuming {
    /// Continue the run that is saved in the --out folder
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

/// How the command line answers: with this machine's files, and with keys spelled as flags.
pub fn context<'a>(matches: &ArgMatches, meter: &'a Meter) -> Context<'a> {
    let threads = read::<Everywhere>(matches).threads.map(usize::from);
    let mut context =
        Context::new().reading_disk().threads(threads).monitor(meter).spelling_keys(|key| format!("--{key}"));
    context.keeps_distributions = matches.try_get_one("json").is_ok_and(|json| json == Some(&true));
    context
}

/// The settings and options of a question, for a command that plays or times games by itself.
pub fn settings(matches: &ArgMatches, question: &Question) -> Result<(Settings, RunOptions)> {
    let (_, settings, options) = api::read(question, &context(matches, &Meter::without_bar(matches)))?;
    Ok((settings, options))
}

/// Answers the question on the command line. Also returns how fast the games went, if there were any.
pub fn answer(matches: &ArgMatches, game: &dyn Game, command: Command) -> Result<(Reply, Option<String>)> {
    let (question, output) = (flags::question(matches, game, command)?, read::<Output>(matches));
    if question.options.iter().any(|option| option.key == "records") && output.out.is_none() {
        refuse!("--records writes games.csv in a run folder; give --out DIR too");
    }
    let meter = if command.plays_games() { Meter::new(matches) } else { Meter::without_bar(matches) };
    let (mut context, mut occupied) = (context(matches, &meter), output.occupied());
    if command.plays_games() {
        context.simd = read::<Vectors>(matches).level()?;
        occupied = if read::<Resuming>(matches).resume { Occupied::Resume } else { occupied };
    }
    if let Some(folder) = &output.out {
        context = context.save_in(folder, occupied);
    }
    let reply = api::ask(&question, &context);
    interrupt::stop_deferring();
    let reply = reply.map_err(super::odds::with_advice)?;
    let answer = &reply.answer;
    let uses_the_seed = !reply.answer.found.deal().is_some_and(|deal| deal.is_from_a_file);
    // Nothing else would say it.
    if answer.is_seed_drawn && uses_the_seed && output.data.csv && output.quiet && output.out.is_none() {
        console::tell(format_args!("Seed {}.", answer.seed()));
    }
    let speed = meter.finish(reply.threads, answer.run.noun);
    Ok((reply, speed))
}

/// Runs a command that plays games.
pub fn run(matches: &ArgMatches, game: &dyn Game, command: Command) -> Result<Exit> {
    let ((reply, speed), output) = (answer(matches, game, command)?, read::<Output>(matches));
    let answer = &reply.answer;
    let footer = [speed, answer.options.seed.map(|seed| format!("Seed {seed}.")), output.saved_note()];
    let shown = show(&reply, &output, &footer.into_iter().flatten().collect::<Vec<_>>().join(" "));
    if let Some(Findings::Figures(figures)) = answer.found.findings()
        && let Some(listing) = &figures.section.listing
        && figures.section.further_tables.is_empty()
        && output.out.is_none()
        && !output.data.json
    {
        console::warn(format_args!(
            "each card's figures are written only to {}; give --out to save that file",
            listing.file
        ));
    }
    if answer.run.status == Status::Partial {
        console::tell(how_to_resume(&output, answer.seed()));
        return Ok(Exit::Interrupted);
    }
    shown.map(|()| exit(&reply))
}

pub fn exit(reply: &Reply) -> Exit {
    match reply.verdict() {
        Verdict::NotFound => Exit::NoSetting,
        Verdict::Faulty => Exit::Failed,
        _ => Exit::Done,
    }
}

pub fn show(reply: &Reply, output: &Output, footer: &str) -> Result<()> {
    if output.prints_data() {
        print_data(reply, output.data)?;
        for scenario in reply.answer.found.findings().into_iter().flat_map(Findings::skipped) {
            console::warn(format_args!(
                "skipped {}: {}",
                scenario.point,
                scenario.skipped().unwrap_or_default()
            ));
        }
        output.aside(
            &reply.sentences().iter().map(String::as_str).chain([footer]).collect::<Vec<_>>().join("\n"),
        );
    } else {
        console::say(terminal::answer(reply.answer.found.findings(), &reply.summary, footer))?;
    }
    reply.summary.warnings.iter().for_each(console::warn);
    Ok(())
}

pub fn print_data(reply: &Reply, data: Data) -> Result<()> {
    console::stream(|out| match data.json {
        true => reply.write_json(out).and_then(|()| writeln!(out)),
        false => write_main_table(out, &reply.answer),
    })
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

//! Answers a question: checks it, then plays. Every front end goes through here.

use oddsmith_core::{
    error::Result,
    sim::{Distribution, Method, Mode, Outcome, RulesSheet, Runner, Store, Tally, settings::Choice},
};
use oddsmith_output::{Advice, Findings, RunInfo};
use oddsmith_study::{Point, Sink};

use super::{
    Answer, Found, Host, Sources, Status, advice, checked::CheckedRun, lessons::Lessons, prepared::Prepared,
    records,
};
use crate::bingo;

/// The most scenarios of a sweep whose distributions are all held at once.
const MAX_KEPT: usize = 2000;

/// Answers a question without a run folder. A run that the monitor stops gives a partial answer.
pub fn run(mut sources: Sources, host: &Host) -> Result<Answer> {
    // `games.csv` can only be written into a run folder.
    sources.options.records = false;
    let (run, prepared, mode) = prepare(&sources, host)?;
    answer(&run, prepared, host, mode, None, None)
}

/// What a simulation's figures are worked out from, given the tally of its games. `None` for any other question.
pub fn outcome_of(mut sources: Sources, host: &Host, tally: Tally) -> Result<Option<Outcome>> {
    sources.options.records = false;
    let (_, Prepared::Simulate(mut scenario), _) = prepare(&sources, host)? else { return Ok(None) };
    scenario.outcome.tally.absorb(tally);
    Ok(Some(scenario.outcome))
}

/// Makes every check that can be made before the first game, and gives the warnings.
pub(super) fn prepare<'a>(sources: &Sources<'a>, host: &Host) -> Result<(CheckedRun<'a>, Prepared, Mode)> {
    let warn = |warnings: &[String]| warnings.iter().for_each(|warning| host.monitor.warn(warning));
    warn(&sources.warnings);
    let mut run = CheckedRun::new(sources, host).inspect_err(|_| host.pass_on_remarks())?;
    host.pass_on_remarks();
    warn(&run.warnings);
    let prepared = Prepared::new(&run)?;
    // A scenario may have read a file of its own.
    host.pass_on_remarks();
    warn(&prepared.warnings());
    let method = Method::new(run.options.engine.unwrap_or_default(), host.simd);
    match (&prepared, &mut run.card_copy) {
        (Prepared::Simulate(scenario), _) if run.setup.records => {
            records::check_size(scenario, run.setup.games, method, &run.setup.stop)
                .map_err(|error| error.about("records"))?
        }
        (Prepared::Bingo(question), Some(copy)) => {
            if let Some(dealt) = question.dealt_cards() {
                copy.content = dealt.into();
            }
        }
        _ => {}
    }
    Ok((run, prepared, Mode::Play(method)))
}

type ScenarioWriter<'a> = &'a mut dyn FnMut(&Point, &[Distribution]) -> Result<()>;

pub(super) fn answer<'a>(
    run: &'a CheckedRun,
    prepared: Prepared,
    host: &'a Host,
    mode: Mode,
    store: Option<&'a mut dyn Store>,
    mut write: Option<ScenarioWriter>,
) -> Result<Answer> {
    if run.command.plays_games() && !run.options.exact && matches!(mode, Mode::Play(_)) {
        host.monitor.begins_to_play();
    }
    let keeps = host.keeps_distributions && run.grid.len() <= MAX_KEPT;
    let has_use = keeps || write.is_some();
    let sink: Sink = &mut |point, distributions| {
        write.iter_mut().try_for_each(|write| write(point, &distributions))?;
        Ok(keeps.then_some(distributions))
    };
    let mut runner = Runner::new(&host.threads, mode, store, host.monitor);
    runner.shard = run.options.shard;
    let found = prepared.answer(&run.setup, &mut runner, has_use.then_some(sink))?;
    let status = if runner.was_cut_short() { Status::Partial } else { Status::Complete };
    let played = found.findings().filter(|_| run.command.plays_games() && !run.options.exact);
    let lessons = played.map(|findings| Lessons::of(run, findings)).transpose()?.unwrap_or_default();
    let mut info = RunInfo { lessons: lessons.sentences, ..info(run, found.findings(), status) };
    if let Found::Kit(kit) = &found {
        info.rules = kit.sheet.clone();
    }
    let best = match found.findings() {
        Some(Findings::Tuning(tuning)) if !info.is_partial() => tuning.best(),
        _ => None,
    };
    Ok(Answer {
        command: run.command,
        run: info,
        options: run.options.clone(),
        is_seed_drawn: run.is_seed_drawn,
        toml: if run.command.is_a_run() { run.to_toml(status) } else { String::new() },
        best_settings: best.map(|best| run.settings_at(&best.point)).transpose()?,
        fitted_settings: lessons.settings,
        card_copy: run.card_copy.as_ref().map(|copy| copy.content.clone()),
        word_sources: run.word_sources.clone(),
        inputs: run.setup.resolver.files.paths(),
        found,
    })
}

fn info(run: &CheckedRun, findings: Option<&Findings>, status: Status) -> RunInfo {
    let CheckedRun { command, setup, options, .. } = run;
    let game = setup.game();
    RunInfo {
        command: command.name(),
        game: game.name(),
        noun: run.noun,
        stream: run.stream,
        settings: run
            .portable(&setup.base)
            .values(game)
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect(),
        options: serde_json::to_value(options).expect("options are plain data"),
        title: options.title.clone(),
        level: options.confidence.map_or(1.0, |level| level.0),
        shard: options.shard,
        is_independent: options.independent,
        precision: if status == Status::Complete { setup.precision.clone() } else { None },
        status,
        lessons: Vec::new(),
        labels: advice::labels(run),
        advice: match findings {
            Some(Findings::Tuning(tuning)) => advice::of_search(run, tuning).unwrap_or_default(),
            _ => Advice::default(),
        },
        premise: bingo::premise(run),
        repeat: if command.is_a_run() { run.command_line() } else { String::new() },
        rules: findings.and_then(|findings| rules_sheet(run, findings)).unwrap_or_default(),
    }
}

/// The rules of the main scenario in words. `None` if no scenario of a grid was played.
fn rules_sheet(CheckedRun { setup, grid, .. }: &CheckedRun, findings: &Findings) -> Option<RulesSheet> {
    let point = findings.main_scenario().cloned().or_else(|| grid.axes.is_empty().then(Point::default))?;
    let settings = setup.settings(&point.layer(setup.game()).ok()?).ok()?;
    Some(setup.game().rules(&settings).ok()?.sheet())
}

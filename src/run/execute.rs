//! The one function that answers a question.

use super::{
    Answer, Destination, Findings, Host, ResultWriter, RunInfo, RunSpec, Status,
    checked::CheckedRun,
    folder::{Folder, Occupied, RunTable},
    question::Question,
    records,
};
use crate::{
    bingo::{BingoRules, CardLuck},
    error::Result,
    sim::{Distribution, Method, Mode, RulesSheet, Runner, Store, settings::Layer},
    study::{Figures, Point, Sink},
};

/// The most scenarios of a sweep whose distributions are all held at once.
const MAX_KEPT: usize = 2000;

/// Checks a question, plays what its folder does not hold yet, and saves it there. A run that the monitor
/// stops gives a partial answer.
pub fn run(spec: &RunSpec, host: &Host, destination: Option<Destination>) -> Result<Answer> {
    let mut spec = spec.clone();
    if let Some(Destination { path, occupied: Occupied::Resume, .. }) = destination
        && spec.options.seed.is_none()
        && spec.options.shard.is_none()
    {
        spec.options.seed = RunTable::in_folder(path)?.and_then(|saved| saved.options.seed);
    }
    let mut run = CheckedRun::new(&spec, host)?;
    run.warnings.iter().for_each(|warning| host.monitor.warn(warning));
    run.setup.records &= destination.is_some();
    let question = Question::new(&run)?;
    // A scenario may have read a file of its own.
    let of_files = host.files.warnings().into_iter().filter(|warning| !run.warnings.contains(warning));
    of_files.chain(question.warnings()).for_each(|warning| host.monitor.warn(&warning));
    if let (Some(copy), Question::Answered(Findings::Cards(deal))) = (&mut run.card_copy, &question) {
        copy.content = deal.table[..].into();
    }
    let method = Method::new(run.options.engine.unwrap_or_default(), host.simd);
    if let (true, Question::Simulate(scenario)) = (run.setup.records, &question) {
        records::check_size(scenario, run.setup.games, method, &run.setup.stop)?;
    }
    let mode = Mode::Play(method);
    let folder =
        destination.as_ref().map(|to| Folder::open(to.path, &run, to.occupied, host.monitor)).transpose()?;
    if run.command.plays_games() {
        host.monitor.begins_to_play();
    }
    match folder.zip(destination) {
        Some((folder, Destination { writer, .. })) => answer_in(folder, writer, &run, question, host, mode),
        None => answer(&run, question, host, mode, None, None),
    }
}

/// Answers a question with the tallies of a folder, and leaves the folder finished.
pub(super) fn answer_in(
    mut folder: Folder,
    writer: &mut dyn ResultWriter,
    run: &CheckedRun,
    question: Question,
    host: &Host,
    mode: Mode,
) -> Result<Answer> {
    let path = folder.path().to_owned();
    let mut write =
        |point: &Point, distributions: &[Distribution]| writer.add_scenario(&path, point, distributions);
    let answer = answer(run, question, host, mode, Some(&mut folder), Some(&mut write));
    let answer = answer.inspect_err(|error| folder.fail(error))?;
    folder.finish(answer.run.status, |files| writer.finish(files, &answer))?;
    Ok(answer)
}

type ScenarioWriter<'a> = &'a mut dyn FnMut(&Point, &[Distribution]) -> Result<()>;

pub(super) fn answer<'a>(
    run: &'a CheckedRun,
    question: Question,
    host: &'a Host,
    mode: Mode,
    store: Option<&'a mut dyn Store>,
    mut write: Option<ScenarioWriter>,
) -> Result<Answer> {
    let keeps = host.keeps_distributions && run.grid.len() <= MAX_KEPT;
    let has_use = keeps || write.is_some();
    let sink: Sink = &mut |point, distributions| {
        write.iter_mut().try_for_each(|write| write(point, &distributions))?;
        Ok(keeps.then_some(distributions))
    };
    let mut runner = Runner::new(&host.pool, mode, store, host.monitor);
    runner.shard = run.options.shard;
    let findings = question.answer(&run.setup, &mut runner, has_use.then_some(sink))?;
    let info = info(run, if runner.was_cut_short() { Status::Partial } else { Status::Complete });
    let (mut best_settings, mut card_luck) = (None, None);
    match &findings {
        Findings::Tuning(tuning) if !info.is_partial() => {
            best_settings = tuning.best().map(|best| run.settings_at(&best.point)).transpose()?;
        }
        // Only bingo counts anything aside: the wins of each card.
        Findings::Figures(Figures { outcome: Some(outcome), .. })
            if outcome.tally.side_counts().total() > 0 =>
        {
            let rules = BingoRules::new(&run.setup.settings(&Layer::default())?)?;
            card_luck = CardLuck::new(rules.card_names(), outcome);
        }
        _ => {}
    }
    Ok(Answer {
        run: info,
        rules: rules_sheet(run, &findings).unwrap_or_default(),
        findings,
        best_settings,
        card_luck,
    })
}

/// There is none if no scenario of a grid was played.
fn rules_sheet(CheckedRun { setup, grid, .. }: &CheckedRun, findings: &Findings) -> Option<RulesSheet> {
    let point = findings.main_scenario().cloned().or_else(|| grid.axes.is_empty().then(Point::default))?;
    let settings = setup.settings(&point.layer(setup.game()).ok()?).ok()?;
    Some(setup.game().rules(&settings).ok()?.sheet())
}

fn info(run: &CheckedRun, status: Status) -> RunInfo {
    let (game, settings) = (run.setup.game(), run.portable(&run.setup.base));
    RunInfo {
        command: run.command,
        game: game.name(),
        stream: run.stream,
        settings: settings.values(game).into_iter().map(|(name, value)| (name.into(), value)).collect(),
        options: run.options.clone(),
        precision: run.setup.precision.clone().filter(|_| status == Status::Complete),
        status,
        repeat: run.command_line(),
        toml: run.to_toml(status),
        card_copy: run.card_copy.as_ref().map(|copy| copy.content.clone()),
    }
}

//! Answering a question into a folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use oddsmith_core::{
    error::{Error, Result},
    sim::{Distribution, Mode},
    text,
};
use oddsmith_study::Point;

use super::{
    Folder, FolderLock, Occupied,
    games_file::GamesFile,
    ownership::{Newcomer, check_takes_orders},
    results::ResultFiles,
};
use crate::run::{
    Answer, Command, Host, RunTable, Sources,
    checked::CheckedRun,
    execute::{answer, prepare},
    files::{RUN, RUN_MEGABYTES},
    migration,
    prepared::Prepared,
};

/// A run folder.
#[derive(Clone)]
pub struct Destination {
    pub path: PathBuf,
    pub occupied: Occupied,
}

/// Checks a question, plays what the folder does not hold yet, and saves the answer there.
pub fn run_in(
    mut sources: Sources,
    host: &Host,
    &Destination { ref path, occupied }: &Destination,
) -> Result<Answer> {
    if occupied == Occupied::Resume && path.join(RUN).exists() {
        fit_to_saved_run(&mut sources, path)?;
    }
    let (run, prepared, mode) = prepare(&sources, host)?;
    let about_the_folder = |error: Error| error.about("out");
    match run.command {
        // `check` reports on a file that the user supplied, and has no run folder.
        Command::Check => answer(&run, prepared, host, mode, None, None),
        // Call orders are added to the folder of their cards. The run that is saved there stays as it is.
        Command::Calls => {
            let cards = run.card_copy.as_ref().and_then(|copy| fs::read(&copy.original).ok());
            let lock = FolderLock::new(path, |manifest| {
                check_takes_orders(path, manifest, cards.as_deref(), occupied != Occupied::Refuse)
            });
            let lock = lock.map_err(about_the_folder)?;
            lock.warning.iter().for_each(|warning| host.monitor.warn(warning));
            let answer = answer(&run, prepared, host, mode, None, None)?;
            let drafts = ResultFiles::default().finish(path, &answer)?;
            let writes = drafts.iter().map(|draft| draft.name).collect();
            let newcomer =
                Newcomer { command: run.command, writes, inputs: answer.inputs.clone(), cards: None };
            // With no new orders, the earlier ones stay whole.
            let stale = if drafts.is_empty() { Vec::new() } else { newcomer.stale(path, &lock.manifest) };
            let warning = lock.replace(drafts, &stale)?;
            warning.iter().for_each(|warning| host.monitor.warn(warning));
            Ok(answer)
        }
        _ => {
            let folder = Folder::open(path, &run, occupied, host).map_err(about_the_folder)?;
            answer_in(folder, &run, prepared, host, mode)
        }
    }
}

/// Takes the seed, the presets and the columns of `games.csv` from the saved run. The command that began
/// the run can then resume it, even if the command gave no seed, or the run was begun by an earlier release.
fn fit_to_saved_run(sources: &mut Sources, folder: &Path) -> Result<()> {
    let file = folder.join(RUN);
    let toml = text::read(&file, RUN_MEGABYTES)?;
    let RunTable { header, options } = RunTable::from_toml(&toml, &file)?;
    if sources.options.shard.is_none() {
        sources.options.seed = sources.options.seed.or(options.seed);
    }
    if header.game.as_deref() == Some(sources.resolver.game.name()) {
        migration::presets::read_settings(&mut sources.resolver, &toml, &file)?;
        header.restore_presets(&mut sources.resolver)?;
    }
    sources.saved_columns = GamesFile::columns_in(folder);
    Ok(())
}

/// Answers a question with the tallies of a folder, and leaves the folder finished.
pub(super) fn answer_in(
    mut folder: Folder,
    run: &CheckedRun,
    prepared: Prepared,
    host: &Host,
    mode: Mode,
) -> Result<Answer> {
    let path = folder.path().to_owned();
    let mut writer = ResultFiles::default();
    let mut write =
        |point: &Point, distributions: &[Distribution]| writer.add_scenario(&path, point, distributions);
    let answer = answer(run, prepared, host, mode, Some(&mut folder), Some(&mut write));
    let answer = answer.inspect_err(|error| folder.fail(error))?;
    folder.finish(answer.run.status, writer.finish(&path, &answer)?)?;
    Ok(answer)
}

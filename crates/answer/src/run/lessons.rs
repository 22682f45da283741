//! What a bot that learns the rules has learned, for an answer to tell and to save.

use oddsmith_core::{
    error::{ErrorKind, Result},
    sim::{
        Lesson,
        settings::{Comments, Layer},
    },
};
use oddsmith_output::Findings;

use super::checked::CheckedRun;

/// The most scenarios of a sweep that are looked through for a bot that learns, and the most lessons that are told.
const MAX_LOOKED_AT: usize = 64;
const MAX_TOLD: usize = 4;

#[derive(Default)]
pub struct Lessons {
    pub sentences: Vec<String>,
    /// The text of a settings file for the first scenario with a lesson, in which the bot plays what it learned.
    pub settings: Option<String>,
}

impl Lessons {
    /// There are none once the run is cancelled.
    pub fn of(run: &CheckedRun, findings: &Findings) -> Result<Self> {
        let (setup, game) = (&run.setup, run.setup.game());
        let mut lessons = Self::default();
        for (name, changes) in scenarios(run, findings)? {
            let settings = setup.settings(&changes)?;
            let Lesson { words, settings: learned } =
                match game.rules(&settings)?.learn(&setup.threads, &setup.stop) {
                    Ok(Some(lesson)) => lesson,
                    Ok(None) => continue,
                    Err(error) if error.kind() == ErrorKind::Cancelled => break,
                    Err(error) => return Err(error),
                };
            let place = if name.is_empty() { name } else { format!(" with {name}") };
            lessons.sentences.push(format!("What the bot fitted learned{place}: {words}"));
            if lessons.settings.is_none() {
                let mut all = settings.flatten(game);
                all.overlay(&Layer::from_toml(game, &learned, None)?);
                lessons.settings = Some(all.to_toml(game, Comments::With).trim_start().into());
            }
            if lessons.sentences.len() == MAX_TOLD {
                break;
            }
        }
        Ok(lessons)
    }
}

/// The scenarios that an answer is about, each with its name.
fn scenarios(run: &CheckedRun, findings: &Findings) -> Result<Vec<(String, Layer)>> {
    let game = run.setup.game();
    match findings {
        Findings::Figures(_) => Ok(vec![Default::default()]),
        Findings::Sweep(sweep) => {
            let mut points =
                Vec::from_iter(sweep.played().take(MAX_LOOKED_AT).map(|scenario| &scenario.point));
            if let Some(usual) = findings.main_scenario() {
                points.retain(|point| point.index >= usual.index);
            }
            points.into_iter().map(|point| Ok((point.to_string(), point.layer(game)?))).collect()
        }
        Findings::Tuning(tuning) => {
            let Some(best) = tuning.best().filter(|_| tuning.cases.axes.is_empty()) else {
                return Ok(Vec::new());
            };
            Ok(vec![(best.point.to_string(), best.point.layer(game)?)])
        }
        Findings::Comparison(comparison) => {
            let point = &comparison.cases[0].point;
            let at_point = if comparison.is_varied() { format!(" and {point}") } else { String::new() };
            let baseline = point.layer(game)?;
            let mut sides = vec![(format!("the baseline{at_point}"), baseline.clone())];
            for variant in &run.variants {
                let mut changes = baseline.clone();
                changes.overlay(&variant.changes);
                sides.push((format!("{}{at_point}", variant.name), changes));
            }
            Ok(sides)
        }
    }
}

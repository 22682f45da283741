//! Bingo's exact odds, for one scenario or across a grid.

use std::collections::BTreeMap;

use oddsmith_bingo::{Odds, OddsQuestion, PayTable, Unique};
use oddsmith_core::{
    error::{Error, Result},
    sim::{Figures, Runner, settings::Layer},
};
use oddsmith_study::{ExactSearch, Grid, Point, Scenario, Setup, Sink, Sweep, Tuning};

use super::as_set;

const ASSUMPTION: &str =
    "These odds are exact for cards that are dealt independently, so that lines may repeat.";
/// How many scenarios are worked out at once. Scenarios in a batch share one calculation if they differ only in the
/// number of cards, or in what awards pay.
const BATCH: usize = 512;

pub fn figures(setup: &Setup, unique_as_set: Option<Unique>) -> Result<Figures> {
    let question = question(setup, &Layer::default())?;
    let mut figures = answer_together(setup, &[&question])?.remove(0)?;
    figures.section = question.section(&figures);
    if let Some(unique) = unique_as_set {
        figures.section.opening = as_set::sentences(setup, unique, question.cards(), &figures)?;
        if figures.section.opening.len() > setup.show.len().max(1) && !question.has_pay_table() {
            // These follow a sentence about the cards as they were set, and could be taken to be about those.
            for sentence in &mut figures.section.sentences {
                *sentence =
                    format!("{} ({}).", sentence.trim_end_matches('.'), as_set::PREMISE.ends_a_caption);
            }
        }
    }
    Ok(figures)
}

/// A pay table's metrics are about a single card, so they do not depend on whether the cards are independent.
pub fn asks_about_the_race(setup: &Setup) -> bool {
    setup.show.iter().any(|stat| !PayTable::has_metric(&stat.metric))
}

fn question(setup: &Setup, changes: &Layer) -> Result<OddsQuestion> {
    setup.stop.check()?;
    OddsQuestion::new(&setup.settings(changes)?)?.map_err(Error::no_exact_odds)
}

/// The figures of each question, or why it has none.
fn answer_together(setup: &Setup, questions: &[&OddsQuestion]) -> Result<Vec<Result<Figures>>> {
    let figures = |Odds { description, distributions, why_no_prizes }| {
        let mut assumptions = Vec::new();
        if !questions[0].has_pay_table() || asks_about_the_race(setup) {
            assumptions.push(ASSUMPTION.into());
            assumptions
                .extend(why_no_prizes.map(|why| format!("The odds of the prizes are left out: {why}.")));
        }
        Figures::exact(description, assumptions, distributions, &setup.show).map_err(Error::no_exact_odds)
    };
    Ok(match OddsQuestion::answer_together(questions, &setup.threads, &setup.stop)? {
        Ok(odds) => odds.into_iter().map(figures).collect(),
        Err(why) => questions.iter().map(|_| Err(Error::no_exact_odds(&why))).collect(),
    })
}

/// The figures at each point, or why it has none.
fn figures_at(setup: &Setup, points: &[Point], runner: &Runner) -> Result<Vec<Result<Figures>>> {
    let questions = runner.map(points.iter().collect(), |point| question(setup, &point.layer(setup.game())?));
    let mut figures = BTreeMap::new();
    let mut groups: BTreeMap<_, (Vec<usize>, Vec<OddsQuestion>)> = BTreeMap::new();
    for (point, question) in points.iter().zip(questions) {
        match question {
            Ok(question) => {
                let (indices, questions) =
                    groups.entry((other_values(point), question.has_one_card())).or_default();
                indices.push(point.index);
                questions.push(question);
            }
            Err(error) => _ = figures.insert(point.index, Err(error)),
        }
    }
    let answer = |(indices, questions): (Vec<usize>, Vec<OddsQuestion>)| {
        answer_together(setup, &Vec::from_iter(&questions)).map(|answers| indices.into_iter().zip(answers))
    };
    for answers in runner.map(groups.into_values().collect(), answer) {
        figures.extend(answers?);
    }
    Ok(figures.into_values().collect())
}

/// The values of a point's keys, leaving out the keys across which scenarios can share one calculation.
fn other_values(point: &Point) -> Vec<&str> {
    let others = point.settings.iter().filter(|setting| !OddsQuestion::shares_work_across(&setting.key));
    others.map(|setting| setting.value.as_str()).collect()
}

/// Whether the scenario's cards are not dealt as the odds assume.
fn has_dependent_cards(setup: &Setup, point: &Point) -> bool {
    let question = point.layer(setup.game()).and_then(|layer| question(setup, &layer));
    question.is_ok_and(|question| question.dependence().is_some())
}

pub fn sweep(setup: &Setup, grid: Grid, runner: &Runner, mut sink: Option<Sink>) -> Result<Sweep> {
    let (mut scenarios, mut first_refusal) = (Vec::new(), None);
    for start in (0..grid.len()).step_by(BATCH) {
        let points: Vec<Point> = (start..grid.len()).take(BATCH).map(|index| grid.point(index)).collect();
        for (figures, point) in figures_at(setup, &points, runner)?.into_iter().zip(points) {
            scenarios.push(match figures {
                Ok(_) if has_dependent_cards(setup, &point) => {
                    let why = "exact odds are only for independent cards, with ⟦unique⟧ none";
                    first_refusal.get_or_insert_with(|| Error::no_exact_odds(why));
                    Scenario::skip(point, why.into())
                }
                Ok(Figures { summaries, distributions, .. }) => {
                    let distributions =
                        sink.as_mut().map(|sink| sink(&point, distributions.clone())).transpose()?.flatten();
                    Scenario { point, summaries, distributions, ..Scenario::default() }
                }
                Err(why) if why.is_impossible() => {
                    let skipped = Scenario::skip(point, why.to_string());
                    first_refusal.get_or_insert_with(|| {
                        why.at(format_args!("no scenario has exact odds. With {}", skipped.point))
                    });
                    skipped
                }
                Err(error) => return Err(error),
            });
        }
    }
    if let Some(why) = first_refusal.filter(|_| scenarios.iter().all(|each| each.skipped.is_some())) {
        return Err(why);
    }
    Ok(Sweep {
        review: None,
        grid,
        assumptions: vec![ASSUMPTION.into()],
        scenarios,
        is_exact: true,
        effects: Vec::new(),
    })
}

/// A search recommends settings to play with, so unlike `odds` it must not change `unique`.
pub fn search(setup: &Setup, search: ExactSearch, runner: &Runner) -> Result<Tuning> {
    let setup = Setup { show: search.stats(), ..setup.clone() };
    let is_about_prizes = asks_about_the_race(&setup);
    search.run(&|points| {
        if is_about_prizes && points.iter().any(|point| has_dependent_cards(&setup, point)) {
            let why = "exact odds assume that the cards are dealt independently, which can change the answer; give ⟦unique⟧ none, or leave out ⟦exact⟧ to simulate cards that never repeat";
            return Err(Error::input(why).about("unique"));
        }
        figures_at(&setup, points, runner)
    })
}

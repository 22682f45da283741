//! The charts of how a search with a budget went.

use oddsmith_core::{section::figure::label, stats::Estimate};
use oddsmith_study::{SearchLog, Tuning};

use super::{
    chart::{Chart, Charts, Spot},
    scale::{Scale, Unit},
};

const EXPLORING: usize = 0;
const CONFIRMED: usize = 1;

/// For each target, the figure of the leading scenario as the games were spent, and then the confirmed one.
pub fn charts(tuning: &Tuning, log: &SearchLog) -> Charts {
    let total = log.games + tuning.candidates.iter().map(|candidate| candidate.games).sum::<u64>();
    let (per_unit, across) = if total >= 2_000_000 {
        (1e6, "Millions of games played")
    } else {
        (1e3, "Thousands of games played")
    };
    let chart = |index: usize| {
        let (target, metric) = (&tuning.targets[index], &tuning.metrics[index]);
        let (title, unit) = (label(&target.stat, metric), Unit::share_if(target.stat.is_share(metric)));
        let leaders = log.leaders.iter().filter_map(|leader| {
            Some(Spot { x: leader.after_games as f64 / per_unit, y: Estimate::bare(leader.figures[index]?) })
        });
        let leaders = Some(Vec::from_iter(leaders)).filter(|spots| !spots.is_empty())?;
        let confirmed = tuning
            .subject()
            .and_then(|subject| subject.estimate(index))
            .map(|y| Spot { x: total as f64 / per_unit, y });
        let goal = target.has_goal().then_some(target.goal);
        let heights = leaders.iter().chain(&confirmed).flat_map(|spot| spot.heights()).chain(goal);
        let mut chart = Chart::new(
            Scale::spanning(across, [0.0, total as f64 / per_unit], Unit::Number),
            Scale::spanning(&title, heights, unit),
        );
        chart.curve(EXPLORING, &leaders);
        chart.name(EXPLORING, "The best so far (rough estimate)");
        if let Some(spot) = confirmed {
            chart.dot(CONFIRMED, spot, 0.0);
            chart.name(
                CONFIRMED,
                if tuning.best().is_some() {
                    "The answer, on new games"
                } else {
                    "The nearest miss, on new games"
                },
            );
        }
        goal.into_iter()
            .for_each(|goal| chart.level(goal, f64::INFINITY, &format!("target {}", unit.write(goal, 6))));
        Some(chart.draw(&title, "How the search went"))
    };
    Charts { drawn: (0..tuning.targets.len()).rev().filter_map(chart).collect(), notes: Vec::new() }
}

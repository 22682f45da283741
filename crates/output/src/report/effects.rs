//! The charts of which setting matters in a sweep.

use maud::Markup;
use oddsmith_core::{
    section::figure::{cell, label, lower, percent},
    stats::Estimate,
};
use oddsmith_study::{Effect, Effects, Grid};

use super::{
    chart::{Chart, GREY, Spot},
    scale::{Scale, Unit},
};

/// How many keys of a sample get a chart of their own.
const KEYS_DRAWN: usize = 4;

/// A row for each key, and one for their interplay. There is nothing to rank if no effect exceeds chance.
pub fn shares(grid: &Grid, effects: &Effects) -> Option<Markup> {
    effects.found().next()?;
    let rows = Vec::from_iter(effects.shares(grid).rev());
    let names = Vec::from_iter(rows.iter().map(|&(name, _)| name.to_owned()));
    let ends = |share: Estimate| Spot { x: 0.0, y: share }.heights();
    let all_ends = rows.iter().flat_map(|&(_, share)| ends(share)).chain([0.0]);
    let across = Scale::spanning("Share of the variation", all_ends, Unit::Share);
    let mut chart = Chart::new(across, Scale::named("", &names, names.len()));
    for (row, &(name, share)) in rows.iter().enumerate() {
        let (series, words) = match share.interval {
            None => (GREY, format!("the other {}", percent(share.value))),
            Some(band) if share.value == 0.0 => {
                (GREY, format!("could be chance; at most {}", percent(band.high)))
            }
            Some(_) => (0, cell(Some(share), true)),
        };
        chart.row(series, row as f64, ends(share), format!("{name}: {words}"));
    }
    let figure = lower(&label(&effects.figure.stat, &effects.figure.metric));
    Some(chart.draw(
        &format!("Which setting matters for {figure}"),
        "How much of the variation between scenarios each setting explains by itself, with intervals; a grey setting's effect could be chance",
    ))
}

/// The figure against each of the keys that matter most, averaged over the other keys.
pub fn averages(grid: &Grid, effects: &Effects) -> Vec<Markup> {
    let title = label(&effects.figure.stat, &effects.figure.metric);
    let drawn = || effects.found().take(KEYS_DRAWN);
    // One scale for all lets their slopes be compared.
    let means =
        drawn().flat_map(|effect| &effect.levels).flat_map(|level| Spot { x: 0.0, y: level.mean }.heights());
    let up = Scale::spanning(&title, means, Unit::share_if(effects.figure.is_share()));
    let chart = |Effect { key, levels, .. }: &Effect| {
        let axis = &grid.axes[*key];
        let spots = levels
            .iter()
            .enumerate()
            .map(|(nth, level)| Spot { x: axis.number(level.place).unwrap_or(nth as f64), y: level.mean });
        let spots = Vec::from_iter(spots);
        let mut chart = match axis.is_numeric {
            true => Chart::new(Scale::of_setting(&axis.key, spots.iter().map(|spot| spot.x)), up.clone()),
            false => {
                let names = Vec::from_iter(levels.iter().map(|level| axis.value(level.place)));
                Chart::new(Scale::named(&axis.key, &names, 8), up.clone())
            }
        };
        if axis.is_numeric {
            chart.curve(0, &spots)
        } else {
            spots.iter().for_each(|&spot| chart.dot(0, spot, 0.0))
        }
        chart.draw(&format!("{title}, by {}", axis.key), "Averaged over the other settings")
    };
    drawn().map(chart).collect()
}

//! A study's settings in the reader's words, and what the reader can do about a search's answer.

use std::collections::BTreeMap;

use oddsmith_core::{
    error::Result,
    section::figure::lower,
    sim::{
        ChosenValue, Game, Rules, Way,
        settings::{Key, PRESET, Shape},
    },
};
use oddsmith_output::{Advice, OpenEnd};
use oddsmith_study::{Axis, GridLimit, Point, Setting, Tuning};

use super::checked::CheckedRun;

/// What people call each key that the run varies.
pub fn labels(run: &CheckedRun) -> BTreeMap<String, String> {
    run.grid.keys().map(|name| (name.into(), label(run.setup.game(), name))).collect()
}

/// `None` if no scenario was played.
pub fn of_search(run: &CheckedRun, tuning: &Tuning) -> Option<Advice> {
    let (subject, game) = (tuning.subject()?, run.setup.game());
    let rules = rules_at(run, &subject.point, &tuning.cases.point(0)).ok()?;
    let instruction = |Setting { key, value }: &Setting| {
        let chosen = ChosenValue { key, value, is_the_least: was_counted_up_to(tuning) };
        rules
            .adviser()
            .and_then(|adviser| adviser.instruction(&chosen))
            .unwrap_or_else(|| by_label(game, &chosen))
    };
    let instructions = Vec::from_iter(subject.point.settings.iter().map(instruction));

    let remedies = tuning.shortfall(subject).zip(rules.adviser());
    let remedies =
        remedies.map(|((target, way), adviser)| adviser.remedies(&tuning.metrics[target].name, way));
    let is_varied = |key: &str| run.grid.keys().any(|varied| varied.split('.').next() == Some(key));
    let open_end = |key| open_end(run, tuning, &subject.point, key);
    Some(Advice {
        instruction: match instructions.split_last()? {
            (only, []) => only.clone(),
            (last, others) => format!("{}, and {last}", others.join(", ")),
        },
        open_ends: (0..tuning.grid.axes.len()).filter_map(open_end).collect(),
        remedies: remedies
            .into_iter()
            .flatten()
            .filter(|remedy| !is_varied(remedy.key))
            .map(|remedy| remedy.instruction)
            .collect(),
    })
}

/// Whether the search has one key, and its answer is the first to meet the targets after smaller values that do not.
fn was_counted_up_to(tuning: &Tuning) -> bool {
    let (Some(best), [axis]) = (tuning.best(), &tuning.grid.axes[..]) else { return false };
    let place = best.point.index;
    !tuning.ranks() && tuning.log.is_none() && place > 0 && axis.number(place - 1) < axis.number(place)
}

/// If the point has a key's highest or lowest value, and the game can be played with the next one beyond it.
fn open_end(run: &CheckedRun, tuning: &Tuning, point: &Point, key: usize) -> Option<OpenEnd> {
    let (axis, setting) = (&tuning.grid.axes[key], &point.settings[key]);
    if axis.len() < 2 {
        return None;
    }
    let own = axis.number(tuning.grid.place(point, key))?;
    let numbers = numbers(axis)?;
    let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
    let step = if are_whole { 1.0 } else { 0.01 };
    // Whole numbers from 1, and decimals from 0, are taken to go as low as is of any use.
    let least = if are_whole { 1.0 } else { 0.0 };
    let (way, next) = if numbers.iter().all(|&number| number <= own) {
        (Way::Up, own + step)
    } else if numbers.iter().all(|&number| number >= own) && own > least {
        (Way::Down, own - step)
    } else {
        return None;
    };
    let decimals = if are_whole { 0 } else { 2 };
    let unit = if setting.value.ends_with('%') { "%" } else { "" };
    let mut beyond = point.clone();
    beyond.settings[key].value = format!("{next:.decimals$}{unit}");
    let can_be_played =
        (0..tuning.cases.len()).all(|case| rules_at(run, &beyond, &tuning.cases.point(case)).is_ok());
    can_be_played.then(|| OpenEnd { setting: setting.clone(), way })
}

/// Of a very long axis, only its ends.
fn numbers(axis: &Axis) -> Option<Vec<f64>> {
    let places =
        if axis.len() as u64 > GridLimit::MOST_PLAYED { axis.ends() } else { (0..axis.len()).collect() };
    places.into_iter().map(|place| axis.number(place)).collect()
}

fn rules_at(run: &CheckedRun, point: &Point, case: &Point) -> Result<Box<dyn Rules>> {
    let game = run.setup.game();
    let mut changes = point.layer(game)?;
    changes.overlay(&case.layer(game)?);
    game.rules(&run.setup.settings(&changes)?)
}

/// The instruction for a setting that the game has no words of its own for.
fn by_label(game: &dyn Game, &ChosenValue { key: name, value, .. }: &ChosenValue) -> String {
    let label = label(game, name);
    let key = key_named(game, name);
    let value_label = key.and_then(|key| key.value_labels.iter().find(|(own, _)| *own == value));
    match (key.map(|key| key.shape), value) {
        _ if name == PRESET.name => format!("use the preset {value}"),
        (Some(Shape::Flag), "true") => format!("turn on “{label}”"),
        (Some(Shape::Flag), "false") => format!("turn off “{label}”"),
        (Some(Shape::Integer | Shape::Amount), _) => format!("set “{label}” to {value}"),
        _ => format!("set “{label}” to “{}”", value_label.map_or(value, |(_, label)| label)),
    }
}

/// `Cards dealt to each`, or for a dotted key, `Storm: next player draws`.
fn label(game: &dyn Game, name: &str) -> String {
    let label = key_named(game, name).map_or(name, |key| key.label);
    match name.split_once('.').and_then(|(_, cell)| cell.rsplit_once('.')) {
        Some((row, _)) => format!("{row}: {}", lower(label)),
        None => label.into(),
    }
}

/// For a dotted name, the column of its table.
fn key_named(game: &dyn Game, name: &str) -> Option<&'static Key> {
    let among = |keys: &'static [Key], name: &str| keys.iter().find(|key| key.name == name);
    let Some((table, cell)) = name.split_once('.') else { return among(game.keys(), name) };
    match among(game.keys(), table)?.shape {
        Shape::Table(columns) | Shape::OpenTable(columns) => among(columns, cell.rsplit_once('.')?.1),
        _ => None,
    }
}

//! Which scenarios a run has, and what a search among them aims for, as its options say.

use std::path::Path;

use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{
        Game, Reviewer,
        settings::{Comments, Layer, Resolver},
    },
    text::grouped,
};
use oddsmith_readers::table::{Document, Sheets};
use oddsmith_study::{Aim, Axis, Goals, Grid, GridLimit, Target, Variant};

use super::{Command, RunOptions, VariantSpec, options::TableSpec};

const TABLE_MEGABYTES: u64 = 8;

/// The run's grid, which has the keys of `vary` and then the keys of `for-all`. If the scenarios come from a file, its
/// table is copied into `options`, so that the run no longer needs the file.
pub fn grid(command: Command, options: &mut RunOptions, resolver: &Resolver) -> Result<Grid> {
    let (game, refusal) = (resolver.game, |key, why: &str| Err(Error::input(why).about(key)));
    if let Some(spec) = &mut options.scenarios {
        if !options.vary.is_empty() || options.sample.is_some() {
            return refusal(
                "scenarios",
                "⟦scenarios⟧ lists every scenario to play, so leave out ⟦vary⟧ and ⟦sample⟧",
            );
        }
        return table(spec, resolver).map_err(|error| error.about("scenarios"));
    }
    let own_axis = reviewer(command, game)?.map(|reviewer| reviewer.vary.to_owned());
    let varies_by_itself = own_axis.is_some() || (command == Command::Kit && !options.for_all.is_empty());
    if options.vary.is_empty() && !varies_by_itself {
        let needs_one = matches!(command, Command::Sweep | Command::Tune);
        return if needs_one {
            refusal("vary", "say what to vary, as in ⟦vary⟧ players=2..8")
        } else {
            Ok(Grid::default())
        };
    }
    let mut axes = Vec::new();
    for (key, texts) in [("vary", &options.vary), ("for-all", &options.for_all)] {
        for text in texts {
            axes.push(Axis::parse(game, text).map_err(|error| error.about(key))?);
        }
    }
    if axes[options.vary.len()..].iter().map(Axis::count).fold(1, u128::saturating_mul) > Goals::MOST_CASES {
        return refusal(
            "for-all",
            &format!(
                "⟦for-all⟧ can have at most {} combinations of values; give a range a step",
                Goals::MOST_CASES
            ),
        );
    }
    if let Some(own) = own_axis.map(|text| Axis::parse(game, &text)).transpose()? {
        if axes.iter().any(|axis| axis.key == own.key) {
            return refusal(
                "for-all",
                &format!("a review chooses ⟦{}⟧ by itself; leave it out of ⟦for-all⟧", own.key),
            );
        }
        axes.push(own);
    }
    let limit = match command {
        _ if options.budget.is_some() || options.sample.is_some() => GridLimit::TO_PICK_FROM,
        Command::Tune if !options.exact => GridLimit::to_play(
            "to search a grid of any size, give ⟦budget⟧ 100M, the games to spend on it; or narrow a range",
        ),
        Command::Sweep => GridLimit::to_play(
            "narrow a range, give it a step, as in 10..1000:10, or play some random scenarios with ⟦sample⟧ 1000",
        ),
        _ => GridLimit::to_play(GridLimit::TO_PICK_FROM.way_out),
    };
    let grid = Grid::new(game, axes, limit).map_err(|error| error.about("vary"))?;
    match options.sample.map(|count| count.0) {
        None => Ok(grid),
        Some(count @ 1..=GridLimit::MOST_PLAYED) => {
            Ok(grid.sample(count as usize, options.seed.map_or(0, |seed| seed.0)))
        }
        Some(_) => {
            refusal("sample", &format!("⟦sample⟧ must be from 1 to {}", grouped(GridLimit::MOST_PLAYED)))
        }
    }
}

/// How the game is reviewed, if the command is to review it.
pub fn reviewer(command: Command, game: &dyn Game) -> Result<Option<&'static Reviewer>> {
    match game.reviewer() {
        _ if command != Command::Review => Ok(None),
        None => refuse!("only a card game can be reviewed; for {}, simulate or sweep it", game.name()),
        reviewer => Ok(reviewer),
    }
}

fn table(spec: &mut TableSpec, Resolver { game, files, .. }: &Resolver) -> Result<Grid> {
    let (name, table) = match spec.clone() {
        TableSpec::Typed(name) => {
            let path = Path::new(&name);
            let document = Document::open(files, path, TABLE_MEGABYTES, Sheets::First)?;
            let table = Grid::plain_table(*game, &document, |warning| files.warn(path, warning));
            (name.clone(), table.map_err(|error| error.at(&name))?)
        }
        TableSpec::Saved { name, table } => (name, table),
    };
    let grid = Grid::of_table(*game, &table).map_err(|error| error.at(&name));
    *spec = TableSpec::Saved { name, table };
    grid
}

/// Reads the variants in `options`, and rewrites them there in a form that needs no other file.
pub fn variants(options: &mut RunOptions, Resolver { game, files, .. }: &Resolver) -> Result<Vec<Variant>> {
    let read = |spec: &mut VariantSpec| {
        let variant = match &*spec {
            VariantSpec::Typed(text) => Variant::parse(*game, files, text)?,
            VariantSpec::Data(data) => Variant::of_data(*game, files, data.name.as_deref(), &data.changes)?,
            VariantSpec::Saved { name, settings } => {
                Variant { name: name.clone(), changes: Layer::from_toml(*game, settings, None)? }
            }
        };
        let settings = variant.changes.to_toml(*game, Comments::Without);
        *spec = VariantSpec::Saved { name: variant.name.clone(), settings };
        Ok(variant)
    };
    options.variant.iter_mut().map(read).collect::<Result<_>>().map_err(|error| error.about("variant"))
}

/// Reads the goals of a search from `options`, and rewrites the targets and the objective there in their canonical
/// spelling.
pub fn goals(options: &mut RunOptions) -> Result<Goals> {
    let mut targets = Vec::new();
    for text in &mut options.target {
        targets.push(text.parse::<Target>().map_err(|error| error.about("target"))?);
        *text = targets[targets.len() - 1].to_string();
    }
    for (key, aim, text) in
        [("maximise", Aim::Most, &mut options.maximise), ("minimise", Aim::Least, &mut options.minimise)]
    {
        if let Some(text) = text {
            targets.push(Target::objective(text, aim).map_err(|error| error.about(key))?);
            *text = targets[targets.len() - 1].stat.to_string();
        }
    }
    Ok(Goals { targets, keys_for_all: options.for_all.len(), budget: options.budget.map(|games| games.0) })
}

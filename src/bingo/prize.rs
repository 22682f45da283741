//! Patterns. Each comes down to covering so many of some groups of cells.

use super::format::{Cells, Direction, Format, Layout};
use crate::{
    error::{Error, Result, impossible},
    sim::settings::{Settings, spelling},
    text::{counted, excerpt},
};

const MAX_PRIZES: usize = 16;
const MAX_ALTERNATIVES: usize = 256;

/// Won by a card on which `needed` of the `groups` are covered.
#[derive(Clone, Debug)]
pub struct Prize {
    pub name: String,
    /// As it is called in a sentence: `two lines`, `pattern 2`.
    pub title: String,
    /// From 1 to 3.
    pub needed: usize,
    /// None is empty.
    pub groups: Vec<Cells>,
}

#[derive(Clone, Copy)]
enum Pattern<'a> {
    Lines(usize),
    Along(Direction),
    FullHouse,
    Corners,
    X,
    Frame,
    Stamp,
    SixPack,
    NinePack,
    Drawing(&'a str),
}

const PATTERNS: [(&str, Pattern); 12] = [
    ("line", Pattern::Lines(1)),
    ("two-lines", Pattern::Lines(2)),
    ("three-lines", Pattern::Lines(3)),
    ("full-house", Pattern::FullHouse),
    ("row", Pattern::Along(Direction::Row)),
    ("column", Pattern::Along(Direction::Column)),
    ("corners", Pattern::Corners),
    ("x", Pattern::X),
    ("frame", Pattern::Frame),
    ("stamp", Pattern::Stamp),
    ("six-pack", Pattern::SixPack),
    ("nine-pack", Pattern::NinePack),
];

pub const PATTERN_NAMES: [&str; PATTERNS.len()] = {
    let (mut names, mut place) = ([""; PATTERNS.len()], 0);
    while place < names.len() {
        names[place] = PATTERNS[place].0;
        place += 1;
    }
    names
};

impl Prize {
    pub fn list(settings: &Settings, format: &Format) -> Result<Vec<Self>> {
        let names = settings.list("prizes")?;
        if names.len() > MAX_PRIZES {
            return Err(settings.impossible("prizes", format_args!("list at most {MAX_PRIZES} prizes")));
        }
        let prize = |(number, name): (usize, &String)| {
            let pattern = match name.contains(['#', '.', '/']) {
                true => Pattern::Drawing(name),
                false => settings.choose("prizes", name, &PATTERNS)?,
            };
            let place = format!("the prize `{}`", excerpt(name));
            let title = match pattern {
                Pattern::Drawing(_) => format!("pattern {number}"),
                _ => spelling(name).replace('-', " "),
            };
            Self::new(name, title, pattern, format)
                .map_err(|error| settings.locate("prizes", error.at(place)))
        };
        (1..).zip(names).map(prize).collect()
    }

    fn new(name: &str, title: String, pattern: Pattern, format: &Format) -> Result<Self> {
        let Format { rows, columns, .. } = *format;
        if format.layout == Layout::Strips
            && !matches!(pattern, Pattern::Lines(_) | Pattern::Along(Direction::Row) | Pattern::FullHouse)
        {
            impossible!("a ticket's numbers stand in no fixed cells; play line, two-lines or full-house");
        }
        let at_edge = |place, size| place == 0 || place == size - 1;
        let groups = match pattern {
            Pattern::Lines(_) => format.lines().into_iter().map(|line| line.cells).collect(),
            Pattern::Along(direction) => {
                format.lines_along(direction).into_iter().map(|line| line.cells).collect()
            }
            Pattern::FullHouse => vec![format.cells_where(|_, _| true)],
            Pattern::Corners => {
                vec![format.cells_where(|row, column| at_edge(row, rows) && at_edge(column, columns))]
            }
            Pattern::Frame => {
                vec![format.cells_where(|row, column| at_edge(row, rows) || at_edge(column, columns))]
            }
            Pattern::X if rows != columns => {
                impossible!("a card of {rows} × {columns} has no diagonals; make it square")
            }
            Pattern::X => vec![format.cells_where(|row, column| row == column || row + column == rows - 1)],
            Pattern::Stamp => {
                blocks(format, 2, 2, |top, left| at_edge(top, rows - 1) && at_edge(left, columns - 1))
            }
            Pattern::SixPack => [(2, 3), (3, 2)]
                .into_iter()
                .flat_map(|(high, wide)| blocks(format, high, wide, |_, _| true))
                .collect(),
            Pattern::NinePack => blocks(format, 3, 3, |_, _| true),
            Pattern::Drawing(drawings) if drawings.split('|').count() > MAX_ALTERNATIVES => {
                impossible!("draw at most {MAX_ALTERNATIVES} alternatives")
            }
            Pattern::Drawing(drawings) => {
                drawings.split('|').map(|drawing| drawn(format, drawing)).collect::<Result<_>>()?
            }
        };
        let needed = if let Pattern::Lines(needed) = pattern { needed } else { 1 };
        if groups.len() < needed {
            impossible!(
                "it does not fit on a card of {rows} × {columns}; choose a larger card or another prize"
            );
        }
        if groups.iter().any(Vec::is_empty) {
            impossible!("it would be won before any call; mark a cell that holds a ball with #");
        }
        Ok(Self { name: name.into(), title, needed, groups })
    }
}

/// Every block of `high` × `wide` cells whose top left corner is `allowed`.
fn blocks(format: &Format, high: usize, wide: usize, allowed: impl Fn(usize, usize) -> bool) -> Vec<Cells> {
    let corners = (0..format.cells()).map(|cell| (cell / format.columns, cell % format.columns));
    corners
        .filter(|&(top, left)| {
            top + high <= format.rows && left + wide <= format.columns && allowed(top, left)
        })
        .map(|(top, left)| {
            format.cells_where(|row, column| {
                (top..top + high).contains(&row) && (left..left + wide).contains(&column)
            })
        })
        .collect()
}

fn drawn(format: &Format, drawing: &str) -> Result<Cells> {
    let rows: Vec<&str> = drawing.split('/').map(str::trim).collect();
    if let Some(stray) = rows.iter().flat_map(|row| row.chars()).find(|mark| !"#.".contains(*mark)) {
        return Err(Error::Input(format!(
            "`{stray}` cannot stand in a drawing; use # for a cell to cover, . for any other, and / between rows"
        )));
    }
    if rows.len() != format.rows || rows.iter().any(|row| row.len() != format.columns) {
        impossible!(
            "a drawing must have the card's shape: {} of {}, with / between rows",
            counted(format.rows as u64, "row"),
            counted(format.columns as u64, "mark")
        );
    }
    Ok(format.cells_where(|row, column| rows[row].as_bytes()[column] == b'#'))
}

#[cfg(test)]
mod tests {
    use crate::bingo::testing::rules_of;

    fn groups(settings: &str) -> Vec<Vec<u8>> {
        rules_of(settings).unwrap().prizes.remove(0).groups
    }

    #[test]
    fn named_patterns_are_the_drawings_that_they_stand_for() {
        for (name, drawing) in [
            ("corners", "#..#/..../..../#..#"),
            ("x", "#..#/.##./.##./#..#"),
            ("frame", "####/#..#/#..#/####"),
            ("stamp", "##../##../..../....|..##/..##/..../....|..../..../##../##..|..../..../..##/..##"),
            ("nine-pack", "###./###./###./....|.###/.###/.###/....|..../###./###./###.|..../.###/.###/.###"),
        ] {
            let [named, drawn] =
                [name, drawing].map(|prize| groups(&format!("preset=80-ball prizes={prize}")));
            assert_eq!(named, drawn, "{name}");
        }
    }

    #[test]
    fn the_free_centre_is_in_no_group() {
        let lines = groups("preset=75-ball");
        assert_eq!((lines.len(), lines.concat().len()), (12, 56));
        assert_eq!(groups("preset=75-ball prizes=six-pack").len(), 24);
    }
}

//! The patterns that win: by name, or drawn.

use oddsmith_core::{
    error::{Error, Result, impossible},
    sim::settings::spelling,
    text::counted,
};

use crate::format::{Cells, Direction, Format, Layout, Lines};

/// The most groups that the patterns of a prize may come to.
pub const MAX_GROUPS: usize = 4096;

#[derive(Clone, Copy)]
pub enum Pattern<'a> {
    /// So many lines, from one to three.
    Lines(usize),
    /// Any so many of a card's balls.
    AnyBalls(usize),
    /// Any so many balls of one row.
    InRow(usize),
    Along(Direction),
    Row(Height),
    /// A line that does not pass through the free centre.
    HardWay,
    FullHouse,
    Corners,
    Frame,
    /// So many different blocks of 2 × 2 in the corners.
    Stamps(usize),
    SixPack,
    NinePack,
    Plus,
    Letter(Letter),
    Drawing(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub enum Height {
    Top,
    Middle,
    Bottom,
}

#[derive(Clone, Copy, Debug)]
pub enum Letter {
    X,
    T,
    L,
    H,
    Z,
}

pub const PATTERNS: [(&str, Pattern); 34] = [
    ("line", Pattern::Lines(1)),
    ("two-lines", Pattern::Lines(2)),
    ("double-bingo", Pattern::Lines(2)),
    ("three-lines", Pattern::Lines(3)),
    ("full-house", Pattern::FullHouse),
    ("blackout", Pattern::FullHouse),
    ("coverall", Pattern::FullHouse),
    ("row", Pattern::Along(Direction::Row)),
    ("column", Pattern::Along(Direction::Column)),
    ("diagonal", Pattern::Along(Direction::Diagonal)),
    ("top", Pattern::Row(Height::Top)),
    ("top-line", Pattern::Row(Height::Top)),
    ("middle", Pattern::Row(Height::Middle)),
    ("middle-line", Pattern::Row(Height::Middle)),
    ("bottom", Pattern::Row(Height::Bottom)),
    ("bottom-line", Pattern::Row(Height::Bottom)),
    ("early-five", Pattern::AnyBalls(5)),
    ("ambo", Pattern::InRow(2)),
    ("terna", Pattern::InRow(3)),
    ("quaterna", Pattern::InRow(4)),
    ("hard-way", Pattern::HardWay),
    ("corners", Pattern::Corners),
    ("four-corners", Pattern::Corners),
    ("frame", Pattern::Frame),
    ("stamp", Pattern::Stamps(1)),
    ("two-stamps", Pattern::Stamps(2)),
    ("six-pack", Pattern::SixPack),
    ("nine-pack", Pattern::NinePack),
    ("plus", Pattern::Plus),
    ("x", Pattern::Letter(Letter::X)),
    ("t", Pattern::Letter(Letter::T)),
    ("l", Pattern::Letter(Letter::L)),
    ("h", Pattern::Letter(Letter::H)),
    ("z", Pattern::Letter(Letter::Z)),
];

pub const PATTERN_NAMES: [&str; PATTERNS.len()] = {
    let (mut names, mut place) = ([""; PATTERNS.len()], 0);
    while place < names.len() {
        names[place] = PATTERNS[place].0;
        place += 1;
    }
    names
};

impl<'a> Pattern<'a> {
    /// A drawing, `any-N` or `N-in-row`: the patterns that are not in [`PATTERNS`].
    pub fn written_out(text: &'a str) -> Option<Self> {
        if text.contains(['#', '.', '/']) {
            return Some(Self::Drawing(text));
        }
        let name = spelling(text);
        match name.strip_suffix("-in-row") {
            Some(count) => count.parse().ok().map(Self::InRow),
            None => name.strip_prefix("any-")?.parse().ok().map(Self::AnyBalls),
        }
    }

    /// Whether it reads the numbers of a ticket by their places in rows of five.
    pub fn needs_whole_rows(self, format: &Format) -> bool {
        format.layout == Layout::Strips && matches!(self, Self::Corners | Self::AnyBalls(_) | Self::InRow(_))
    }

    /// How many of its groups must be covered.
    pub fn needed(self) -> usize {
        match self {
            Self::Lines(needed) | Self::AnyBalls(needed) | Self::Stamps(needed) => needed,
            _ => 1,
        }
    }

    pub fn groups(self, format: &Format) -> Result<Vec<Cells>> {
        self.check_fits(format)?;
        let (&Format { rows, columns, .. }, width) = (format, format.numbers_in_a_row());
        let one = |test: &dyn Fn(usize, usize) -> bool| vec![format.cells_where(test)];
        let at_edge = |place, size| place == 0 || place == size - 1;
        let lines = || format.lines().into_iter();
        let is_whole = |cells: &Cells, direction| {
            cells.len() == if direction == Direction::Column { rows } else { columns }
        };
        Ok(match self {
            Self::Lines(_) => lines().map(|line| line.cells).collect(),
            Self::HardWay => {
                lines().filter(|line| is_whole(&line.cells, line.direction)).map(|line| line.cells).collect()
            }
            Self::Along(direction) => {
                format.lines_along(direction).into_iter().map(|line| line.cells).collect()
            }
            Self::AnyBalls(_) => {
                format.cells_where(|_, column| column < width).into_iter().map(|cell| vec![cell]).collect()
            }
            Self::InRow(count) => {
                let of_row = |row| format.cells_where(|own, column| own == row && column < width);
                (0..rows).flat_map(|row| choices(&of_row(row), count)).take(MAX_GROUPS + 1).collect()
            }
            Self::Row(Height::Top) => one(&|row, _| row == 0),
            Self::Row(Height::Middle) => one(&|row, _| row == rows / 2),
            Self::Row(Height::Bottom) => one(&|row, _| row == rows - 1),
            Self::FullHouse => one(&|_, _| true),
            Self::Corners => one(&|row, column| at_edge(row, rows) && at_edge(column, width)),
            Self::Frame => one(&|row, column| at_edge(row, rows) || at_edge(column, columns)),
            Self::Stamps(_) => {
                blocks(format, 2, 2, |top, left| at_edge(top, rows - 1) && at_edge(left, columns - 1))
            }
            Self::SixPack => [blocks(format, 2, 3, |_, _| true), blocks(format, 3, 2, |_, _| true)].concat(),
            Self::NinePack => blocks(format, 3, 3, |_, _| true),
            Self::Plus => one(&|row, column| row == rows / 2 || column == columns / 2),
            Self::Letter(Letter::X) => one(&|row, column| row == column || row + column == rows - 1),
            Self::Letter(Letter::T) => one(&|row, column| row == 0 || column == columns / 2),
            Self::Letter(Letter::L) => one(&|row, column| row == rows - 1 || column == 0),
            Self::Letter(Letter::H) => one(&|row, column| row == rows / 2 || at_edge(column, columns)),
            Self::Letter(Letter::Z) => one(&|row, column| at_edge(row, rows) || row + column == rows - 1),
            Self::Drawing(drawing) => vec![drawn(format, drawing)?],
        })
    }

    fn check_fits(self, &Format { rows, columns, layout, .. }: &Format) -> Result<()> {
        let lack = match self {
            Self::Row(Height::Middle) if rows.is_multiple_of(2) => "middle row; make ⟦rows⟧ odd",
            Self::Lines(_)
            | Self::Along(Direction::Row)
            | Self::FullHouse
            | Self::Row(_)
            | Self::AnyBalls(_)
            | Self::InRow(_)
            | Self::Corners => return Ok(()),
            _ if layout == Layout::Strips => {
                impossible!(
                    "a ticket's numbers stand in no fixed cells; play for lines, named rows, corners, any-N, N-in-row or a full-house"
                )
            }
            Self::Letter(Letter::X | Letter::Z) | Self::Along(Direction::Diagonal) if rows != columns => {
                "diagonals; make it square"
            }
            Self::Plus | Self::Letter(Letter::H) if rows.is_multiple_of(2) => "middle row; make ⟦rows⟧ odd",
            Self::Plus | Self::Letter(Letter::T) if columns.is_multiple_of(2) => {
                "middle column; make ⟦columns⟧ odd"
            }
            _ => return Ok(()),
        };
        impossible!("a card of {rows} × {columns} has no {lack}")
    }

    /// What a player is told wins, if words can say it. Otherwise its groups are shown.
    pub fn in_words(self, format: &Format) -> Option<String> {
        let [line, lines] = match format.lines {
            Lines::Rows => ["row", "rows"],
            Lines::RowsColumns => ["row or column", "rows or columns"],
            Lines::All => ["row, column or diagonal", "rows, columns or diagonals"],
        };
        let cell = if format.words.is_some() { "square" } else { "number" };
        Some(match self {
            Self::HardWay if format.free_centre => format!("any {line} without the free cell"),
            Self::Lines(1) | Self::HardWay => format!("any {line}"),
            Self::Lines(needed) => format!("any {} {lines}", if needed == 2 { "two" } else { "three" }),
            Self::Along(Direction::Row) => "any row".into(),
            Self::Along(Direction::Column) => "any column".into(),
            Self::Along(Direction::Diagonal) => "either diagonal".into(),
            Self::Row(height) => format!("the {} row", format!("{height:?}").to_lowercase()),
            Self::AnyBalls(count) => format!("any {}", counted(count as u64, cell)),
            Self::InRow(count) => format!("any {} of one row", counted(count as u64, cell)),
            Self::Corners if format.layout == Layout::Strips => {
                "the first and last numbers of the top and bottom rows".into()
            }
            Self::FullHouse => "the whole card".into(),
            Self::Stamps(1) => "a block of 2 × 2 in a corner".into(),
            Self::Stamps(_) => "blocks of 2 × 2 in any two corners".into(),
            Self::SixPack => "any block of 2 × 3 or 3 × 2".into(),
            Self::NinePack => "any block of 3 × 3".into(),
            _ => return None,
        })
    }
}

/// The ways to choose `count` of the cells. It stops once there are too many to play.
fn choices(cells: &[u8], count: usize) -> Vec<Cells> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let firsts = 0..(cells.len() + 1).saturating_sub(count);
    let beginning_at = |first: usize| {
        choices(&cells[first + 1..], count - 1)
            .into_iter()
            .map(move |rest| [&[cells[first]], &rest[..]].concat())
    };
    firsts.flat_map(beginning_at).take(MAX_GROUPS + 1).collect()
}

/// Every block of `high` × `wide` cells whose top left corner is `allowed`.
fn blocks(format: &Format, high: usize, wide: usize, allowed: impl Fn(usize, usize) -> bool) -> Vec<Cells> {
    let mut blocks = Vec::new();
    for (top, left) in (0..format.cells()).map(|cell| (cell / format.columns, cell % format.columns)) {
        let (rows, columns) = (top..top + high, left..left + wide);
        if rows.end <= format.rows && columns.end <= format.columns && allowed(top, left) {
            blocks.push(format.cells_where(|row, column| rows.contains(&row) && columns.contains(&column)));
        }
    }
    blocks
}

fn drawn(format: &Format, drawing: &str) -> Result<Cells> {
    let rows: Vec<&str> = drawing.split('/').map(str::trim).collect();
    if let Some(stray) = rows.iter().flat_map(|row| row.chars()).find(|mark| !"#.".contains(*mark)) {
        return Err(Error::input(format!(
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

//! What a card looks like: its balls, its shape, and what counts as a line.

use std::{borrow::Cow, ops::Range, sync::Arc};

use oddsmith_core::{
    error::Result,
    sim::settings::{Settings, choices},
    text::counted,
};

use crate::{BLANK, Ball, words::Words};

const MAX_CELLS: usize = 255;

/// Some cells of a card, counted row by row from 0.
pub type Cells = Vec<u8>;

choices! {
    pub enum Layout {
        /// Any ball in any cell.
        Plain = "plain",
        /// An equal range of balls for each column.
        Columns = "columns",
        /// Tickets of 3 × 9 with five numbers a row; six of them hold every ball once.
        Strips = "strips",
    }
}

choices! {
    pub enum Lines {
        Rows = "rows",
        RowsColumns = "rows-columns",
        All = "all",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Format {
    pub balls: usize,
    pub first_ball: u32,
    pub rows: usize,
    pub columns: usize,
    pub layout: Layout,
    pub free_centre: bool,
    pub lines: Lines,
    /// What stands on the balls in place of numbers.
    pub words: Option<Arc<Words>>,
}

/// A row, column or diagonal.
#[derive(Clone, Debug)]
pub struct Line {
    pub direction: Direction,
    /// From 1, among the lines of its direction.
    pub number: usize,
    /// Without the free centre.
    pub cells: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Row,
    Column,
    Diagonal,
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.direction, self.number) {
            (Direction::Row, number) => write!(f, "row {number}"),
            (Direction::Column, number) => write!(f, "column {number}"),
            (Direction::Diagonal, 1) => write!(f, "the falling diagonal"),
            (Direction::Diagonal, _) => write!(f, "the rising diagonal"),
        }
    }
}

impl Format {
    /// Numbers in each row of a ticket.
    pub const TICKET_ROW: usize = 5;

    pub fn new(settings: &Settings) -> Result<Self> {
        let size = |key| settings.number(key);
        let words = Words::new(settings)?.map(Arc::new);
        let format = Self {
            balls: words.as_ref().map_or_else(|| size("balls"), |words| Ok(words.len()))?,
            words,
            first_ball: settings.number("first-ball")?,
            rows: size("rows")?,
            columns: size("columns")?,
            layout: settings.pick("layout")?,
            free_centre: settings.flag("free-centre")?,
            lines: settings.pick("lines")?,
        };
        match format.conflict() {
            Some((key, why)) => Err(settings.impossible(key, why)),
            None => Ok(format),
        }
    }

    /// A key that cannot work with the others, and why.
    pub fn conflict(&self) -> Option<(&'static str, String)> {
        let Self { balls, rows, columns, .. } = *self;
        let card = format!("a card of {rows} × {columns}");
        let more = self.way_to_more_balls();
        let needed = self.cells() - usize::from(self.free_centre);
        Some(if self.layout == Layout::Strips {
            let is_standard = (balls, self.first_ball, rows, columns) == (90, 1, 3, 9);
            if is_standard && !self.free_centre && self.lines == Lines::Rows {
                return None;
            }
            ("layout", "strips are tickets of 3 × 9 from balls 1 to 90, with rows as lines and no free centre; start from ⟦preset⟧ 90-ball, or choose another ⟦layout⟧".into())
        } else if self.free_centre && (rows.is_multiple_of(2) || columns.is_multiple_of(2)) {
            let way_out = "make both sides odd, or give ⟦free-centre⟧ false";
            ("free-centre", format!("{card} has no centre to be free; {way_out}"))
        } else if self.lines == Lines::All && rows != columns {
            ("lines", format!("{card} has no diagonals; make it square, or give ⟦lines⟧ rows-columns"))
        } else if needed == balls + 1 && self.could_have_a_free_centre() {
            let unit = if self.words.is_some() { "words" } else { "balls" };
            let way_out = format!("turn on ⟦free-centre⟧, which leaves {balls} cells, or {more}");
            ("free-centre", format!("{card} needs {needed} {unit}, and there are only {balls}; {way_out}"))
        } else if needed > balls {
            let way_out = format!("lower ⟦rows⟧ or ⟦columns⟧, or {more}");
            ("rows", format!("{card} needs {needed} balls, and there are only {balls}; {way_out}"))
        } else if self.cells() > MAX_CELLS {
            ("rows", format!("{card} has more than {MAX_CELLS} cells; lower ⟦rows⟧ or ⟦columns⟧"))
        } else if self.layout == Layout::Columns && !balls.is_multiple_of(columns) {
            let fewer = balls - balls % columns;
            let way_out = if fewer >= self.cells() {
                format!("give ⟦balls⟧ {fewer}")
            } else {
                format!("{more}, for {} in all", self.cells())
            };
            let flaw = format!("{balls} balls do not divide into {columns} equal columns");
            ("balls", format!("{flaw}; {way_out}, or give ⟦layout⟧ plain"))
        } else if self.lines().iter().any(|line| line.cells.is_empty()) {
            let flaw = "the free centre is a whole line, which wins before any call";
            ("free-centre", format!("on {card} {flaw}; give ⟦free-centre⟧ false"))
        } else {
            return None;
        })
    }

    fn could_have_a_free_centre(&self) -> bool {
        let is_odd_and_long = |side: usize| side > 1 && !side.is_multiple_of(2);
        !self.free_centre && is_odd_and_long(self.rows) && is_odd_and_long(self.columns)
    }

    /// What one card is called.
    pub fn noun(&self) -> &'static str {
        if self.layout == Layout::Strips { "ticket" } else { "card" }
    }

    /// Words to follow "100 cards": `of 5 × 5, 90 balls, rows as lines`.
    pub fn describe(&self) -> String {
        let layout = match self.layout {
            Layout::Plain => "",
            Layout::Columns => " in columns",
            Layout::Strips => " in strips",
        };
        let centre = if self.free_centre { ", free centre" } else { "" };
        let lines = match self.lines {
            Lines::Rows => "rows",
            Lines::RowsColumns => "rows and columns",
            Lines::All => "rows, columns and diagonals",
        };
        let balls = counted(self.balls as u64, if self.words.is_some() { "word" } else { "ball" });
        format!("of {} × {}, {balls}{layout}{centre}, {lines} as lines", self.rows, self.columns)
    }

    /// Reads a number of calls, which must not be more than there are balls.
    pub fn calls_under(&self, settings: &Settings, key: &str) -> Result<u32> {
        let (calls, balls): (u32, _) = (settings.number(key)?, self.balls);
        if calls as usize > balls {
            let why = format!("`{key}` is {calls}, and there are only {balls} balls to call; lower it");
            return Err(settings.impossible(key, why));
        }
        Ok(calls)
    }

    /// Advice for a pool that is too small.
    pub fn way_to_more_balls(&self) -> &'static str {
        if self.words.as_ref().is_some_and(|words| words.are_all_used) {
            "list more words"
        } else {
            "raise ⟦balls⟧"
        }
    }

    /// The letters that head the columns, as on 75-ball cards.
    pub fn letters(&self) -> Option<&'static str> {
        (self.layout == Layout::Columns && self.columns == 5).then_some("BINGO")
    }

    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// What stands in each cell of a card.
    pub fn labels_by_row(&self, card: &[Ball]) -> Vec<Vec<String>> {
        let labels: Vec<String> =
            card.iter().enumerate().map(|(cell, &ball)| self.cell_label(cell, ball)).collect();
        labels.chunks(self.columns).map(<[_]>::to_vec).collect()
    }

    /// The most lines that are remembered so that none repeats. They take over half a gigabyte on each thread.
    pub fn max_lines(&self) -> usize {
        if self.balls <= 256 { 14_000_000 } else { 3_500_000 }
    }

    pub fn numbers_in_a_row(&self) -> usize {
        if self.layout == Layout::Strips { Self::TICKET_ROW } else { self.columns }
    }

    /// The card as prizes read it. The numbers of a ticket are moved to the left of their rows, past its gaps.
    pub fn packed<'a>(&self, card: &'a [Ball]) -> Cow<'a, [Ball]> {
        let mut card = Cow::Borrowed(card);
        if self.layout == Layout::Strips {
            card.to_mut().chunks_mut(self.columns).for_each(|row| row.sort_by_key(|&ball| ball == BLANK));
        }
        card
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.free_centre && cell == self.cells() / 2
    }

    /// The cells, the free one aside, whose row and column pass `test`.
    pub fn cells_where(&self, test: impl Fn(usize, usize) -> bool) -> Cells {
        let passes = |&cell: &usize| !self.is_free(cell) && test(cell / self.columns, cell % self.columns);
        (0..self.cells()).filter(passes).map(|cell| cell as u8).collect()
    }

    /// The balls that may stand in a column.
    pub fn balls_of(&self, column: usize) -> Range<usize> {
        let per_column = self.balls / self.columns;
        match self.layout {
            Layout::Plain => 0..self.balls,
            Layout::Columns => column * per_column..(column + 1) * per_column,
            // 1–9, 10–19, …, 80–90
            Layout::Strips => (column * 10).max(1) - 1..if column == 8 { 90 } else { column * 10 + 9 },
        }
    }

    /// The rows, the columns or the diagonals, whether or not they count as lines.
    pub fn lines_along(&self, direction: Direction) -> Vec<Line> {
        let count = match direction {
            Direction::Row => self.rows,
            Direction::Column => self.columns,
            Direction::Diagonal => 2,
        };
        let line = |index| {
            let cells = self.cells_where(|row, column| match direction {
                Direction::Row => row == index,
                Direction::Column => column == index,
                Direction::Diagonal => row == [column, self.columns - 1 - column][index],
            });
            Line { direction, number: index + 1, cells }
        };
        (0..count).map(line).collect()
    }

    /// Everything that counts as a line.
    pub fn lines(&self) -> Vec<Line> {
        let directions: &[Direction] = match self.lines {
            _ if self.cells() == 1 => &[Direction::Row],
            Lines::Rows => &[Direction::Row],
            Lines::RowsColumns => &[Direction::Row, Direction::Column],
            Lines::All => &[Direction::Row, Direction::Column, Direction::Diagonal],
        };
        directions.iter().flat_map(|&direction| self.lines_along(direction)).collect()
    }

    /// The column in whose range a ball lies.
    pub fn column_of(&self, ball: Ball) -> usize {
        (0..self.columns).position(|column| self.balls_of(column).contains(&ball.into())).unwrap_or(0)
    }

    /// What is printed on a ball.
    pub fn label(&self, ball: Ball) -> String {
        match &self.words {
            Some(words) => words.word(ball).into(),
            None => (self.first_ball + u32::from(ball)).to_string(),
        }
    }

    /// What is printed in a cell without a ball.
    pub fn blank_label(&self, cell: usize) -> &'static str {
        if self.is_free(cell) { "FREE" } else { "" }
    }

    /// What is printed in a cell.
    pub fn cell_label(&self, cell: usize, ball: Ball) -> String {
        if ball == BLANK { self.blank_label(cell).into() } else { self.label(ball) }
    }

    /// The ball that bears a number.
    pub fn numbered(&self, number: u64) -> Option<Ball> {
        let place = number.checked_sub(self.first_ball.into())?;
        (place < self.balls as u64).then_some(place as Ball)
    }

    /// The ball that bears `label`.
    pub fn ball(&self, label: &str) -> Option<Ball> {
        match &self.words {
            Some(words) => words.ball(label),
            None => self.numbered(label.trim().parse().ok()?),
        }
    }

    /// `the balls 1 to 90`
    pub fn pool(&self) -> String {
        match self.words {
            Some(_) => format!("the {} words of the list", self.balls),
            None => format!("the balls {} to {}", self.first_ball, self.label((self.balls - 1) as Ball)),
        }
    }
}

//! `cards.html`: pages that fit both A4 and Letter, with a caller's sheet at the end.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::bingo::{BLANK, Ball, Format, Holding, Layout, NamedSet};
use crate::output::lettering::Space;

/// What A4 and Letter share inside their margins, and the fixed sizes of `pages.css`, in millimetres.
const PAGE: Space = Space { width: 184.0, height: 252.0 };
const HEADING: f64 = 6.0;
const LETTERS: f64 = 8.0;
const GAP: f64 = 5.0;
const STRIP: usize = 6;

/// How the cards fall on a page.
struct PageLayout {
    across: usize,
    down: usize,
    cell: Space,
    /// Whether B, I, N, G and O head the columns.
    has_letters: bool,
    /// Whether a card names its player, as well as itself.
    has_players: bool,
}

impl PageLayout {
    fn new(format: &Format, names: &[Holding]) -> Self {
        let has_players = names.iter().any(|holding| holding.player != holding.card);
        let has_letters = format.layout == Layout::Columns && format.columns == 5;
        let least = if format.words.is_some() {
            Space { width: 28.0, height: 18.0 }
        } else {
            Space { width: 13.0, height: 11.5 }
        };
        let above = HEADING + if has_letters { LETTERS } else { 0.0 };
        let fitting = |page: f64, card: f64, most| (((page + GAP) / (card + GAP)) as usize).clamp(1, most);
        let across = fitting(PAGE.width, format.columns as f64 * least.width, 3);
        let down = if format.layout == Layout::Strips {
            STRIP
        } else {
            fitting(PAGE.height, above + format.rows as f64 * least.height, 4)
        };
        let share = |page: f64, cards: usize| (page + GAP) / cards as f64 - GAP;
        let width = share(PAGE.width, across) / format.columns as f64;
        let height = (share(PAGE.height, down) - above) / format.rows as f64;
        Self {
            across,
            down,
            cell: Space { width, height: height.min(width.max(least.height)) },
            has_letters,
            has_players,
        }
    }

    fn card(&self, format: &Format, title: &str, holding: &Holding, card: &[Ball]) -> Markup {
        let player = self.has_players.then(|| format!(" · player {}", holding.player));
        html! {
            article.card {
                header { span.title dir="auto" { (title) } span.number { "No. " (holding.card) (player.unwrap_or_default()) } }
                @if self.has_letters { div.letters { @for letter in "BINGO".chars() { b { (letter) } } } }
                div.cells {
                    @for (cell, &ball) in card.iter().enumerate() {
                        @if ball == BLANK { p.blank { (format.blank_label(cell)) } } @else { (ball_cell(format, ball)) }
                    }
                }
            }
        }
    }
}

pub fn pages(out: &mut dyn Write, format: &Format, named: &NamedSet, title: Option<&str>) -> io::Result<()> {
    let (sheet, title) = (PageLayout::new(format, &named.names), title.unwrap_or("Bingo"));
    let (calls_across, call) = callers_grid(format);
    let heading = Space { width: sheet.cell.width * format.columns as f64 * 0.6, height: HEADING - 0.5 };
    let style = [
        include_str!("pages.css").to_owned(),
        format!(
            ".page {{ --across: {}; }} .title {{ font-size: {:.2}mm; }}\n",
            sheet.across,
            heading.type_size(title, 4.0)
        ),
        sizes(".card", format, format.columns, sheet.cell),
        sizes(".calls", format, calls_across, call),
    ];
    let head = html! {
        (DOCTYPE)
        meta charset="utf-8";
        link rel="icon" href="data:,";
        title { (title) }
        style { (PreEscaped(style.concat())) }
    };
    writeln!(out, "{}", head.into_string())?;
    let mut cards = named.set.cards();
    for names in named.names.chunks(sheet.across * sheet.down) {
        let page = html! { section.page { @for (holding, card) in names.iter().zip(&mut cards) { (sheet.card(format, title, holding, card)) } } };
        writeln!(out, "{}", page.into_string())?;
    }
    let callers_sheet = html! {
        section.page.calls {
            header { span.title dir="auto" { (title) } span.number { "Caller’s sheet: cross off each one as it is called" } }
            div.cells.by-column[format.layout == Layout::Columns && calls_across == format.columns] {
                @for ball in 0..format.balls { (ball_cell(format, ball as Ball)) }
            }
        }
    };
    writeln!(out, "{}", callers_sheet.into_string())
}

fn ball_cell(format: &Format, ball: Ball) -> Markup {
    match format.words {
        Some(_) => html! { p class={ "w" (ball) } dir="auto" { (format.label(ball)) } },
        None => html! { p { (format.label(ball)) } },
    }
}

/// The columns of the caller's sheet, and the size of its cells.
fn callers_grid(format: &Format) -> (usize, Space) {
    let across = match format.words {
        _ if format.layout == Layout::Columns && (3..=10).contains(&format.columns) => format.columns,
        Some(_) => format.balls.div_ceil(40).clamp(3, 6),
        None => 10,
    };
    let height = (PAGE.height - HEADING - GAP) / format.balls.div_ceil(across) as f64;
    (across, Space { width: PAGE.width / across as f64, height: height.min(18.0) })
}

/// The style that sizes a grid and its lettering: one size for all numbers, and one for each word.
fn sizes(selector: &str, format: &Format, columns: usize, cell: Space) -> String {
    let inside = Space { width: cell.width * 0.9, height: cell.height * 0.9 };
    // Digits are set in bold, which is as wide as capitals.
    let digits =
        "N".repeat(if format.words.is_some() { 1 } else { format.label((format.balls - 1) as Ball).len() });
    let mut style = format!(
        "{selector} {{ --columns: {columns}; --rows: {}; --width: {:.3}mm; --height: {:.3}mm; --type: {:.2}mm; --free: {:.2}mm; }}\n",
        format.balls.div_ceil(columns),
        cell.width,
        cell.height,
        inside.type_size(&digits, cell.height * 0.6),
        inside.type_size("FREE", 4.5),
    );
    for ball in (0..format.balls).filter(|_| format.words.is_some()) {
        let size = inside.type_size(&format.label(ball as Ball), 5.0);
        style += &format!("{selector} .w{ball} {{ font-size: {size:.2}mm; font-weight: 400; }}\n");
    }
    style
}

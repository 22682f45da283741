//! The axes of a chart, laid out so that no two of their labels meet.

use maud::{Markup, html};
use oddsmith_core::text::wrapped;

use super::scale::{Scale, Tick};
use crate::lettering::ems;

pub const WIDTH: f64 = 440.0;
pub const TOP: f64 = 14.0;
/// The height of a line of text.
pub const LINE: f64 = 14.0;
const PLOT_HEIGHT: f64 = 214.0;
/// Letters in a line of a row's name, and of each axis's title.
const ROW_LETTERS: usize = 26;
const UPRIGHT_LETTERS: usize = 34;
const LEVEL_LETTERS: usize = 50;

pub struct Frame {
    pub x: Scale,
    pub y: Scale,
    /// The edges of the plot.
    pub left: f64,
    pub right: f64,
    pub floor: f64,
    /// The lines over which the labels of the horizontal axis are staggered.
    tick_lines: usize,
}

impl Frame {
    pub fn new(x: Scale, y: Scale) -> Self {
        let names: Vec<Vec<String>> = y.ticks.iter().map(row_name).collect();
        let widest = names.iter().flatten().map(|line| text_width(line)).fold(0.0, f64::max);
        let left = widest + 8.0 + lines(&y.title, UPRIGHT_LETTERS, 2).len() as f64 * (LINE + 2.0);
        let row_height = names.iter().map(Vec::len).max().unwrap_or(1) as f64 * LINE + 4.0;
        let floor = TOP + PLOT_HEIGHT.max(row_height * names.len() as f64);
        let overhang =
            x.ticks.last().filter(|_| !x.is_named()).map_or(0.0, |tick| text_width(&tick.label) / 2.0);
        let mut frame = Self { x, y, left, right: WIDTH - overhang.max(14.0), floor, tick_lines: 1 };
        frame.fit_ticks();
        frame
    }

    /// Words are staggered, since none can be guessed from its neighbours. Numbers are thinned out around zero.
    fn fit_ticks(&mut self) {
        let [first, second, ..] = &self.x.ticks[..] else { return };
        let needed =
            self.x.ticks.iter().map(|tick| text_width(&clipped(&tick.label, 20))).fold(0.0, f64::max) + 6.0;
        let crowding = (needed / (self.px(second.at) - self.px(first.at))).ceil().max(1.0) as usize;
        if self.x.is_named() && self.x.ticks.iter().any(|tick| tick.label.parse::<f64>().is_err()) {
            self.tick_lines = crowding;
        } else {
            let zero = self.x.ticks.iter().position(|tick| tick.at == 0.0).unwrap_or(0);
            self.x.ticks = self.x.ticks.iter().skip(zero % crowding).step_by(crowding).cloned().collect();
        }
    }

    pub fn height(&self) -> f64 {
        self.floor + 14.0 + (self.tick_lines + lines(&self.x.title, LEVEL_LETTERS, 2).len()) as f64 * LINE
    }

    pub fn px(&self, x: f64) -> f64 {
        self.left + self.x.place(x) * (self.right - self.left)
    }

    pub fn py(&self, y: f64) -> f64 {
        TOP + (1.0 - self.y.place(y)) * (self.floor - TOP)
    }

    pub fn draw(&self) -> Markup {
        // A heat map has no grid lines, which would show through its squares.
        let (start, end) = if self.x.is_named() && self.y.is_named() {
            (self.left - 3.0, self.left)
        } else {
            (self.left, self.right)
        };
        let centred = |x: f64, text: &str| x.clamp(text_width(text) / 2.0, WIDTH - text_width(text) / 2.0);
        html! {
            @for tick in &self.y.ticks {
                @let (y, name) = (self.py(tick.at), row_name(tick));
                line.rule x1=(px(start)) y1=(px(y)) x2=(px(end)) y2=(px(y)) {}
                @for (place, line) in name.iter().enumerate() {
                    text x=(px(self.left - 6.0)) y=(px(y + 4.0 + (place as f64 - (name.len() - 1) as f64 / 2.0) * LINE)) text-anchor="end" { (line) }
                }
            }
            @for (place, tick) in self.x.ticks.iter().enumerate() {
                @let label = clipped(&tick.label, 20);
                text x=(px(centred(self.px(tick.at), &label))) y=(px(self.floor + 19.0 + (place % self.tick_lines) as f64 * LINE)) text-anchor="middle" { (label) }
            }
            @for (place, line) in lines(&self.x.title, LEVEL_LETTERS, 2).iter().enumerate() {
                text x=(px(centred(self.left.midpoint(self.right), line))) y=(px(self.floor + 23.0 + (self.tick_lines + place) as f64 * LINE)) text-anchor="middle" { (line) }
            }
            @for (place, line) in lines(&self.y.title, UPRIGHT_LETTERS, 2).iter().enumerate() {
                text transform=(format!("translate({} {}) rotate(-90)", 12.0 + place as f64 * LINE, px(TOP.midpoint(self.floor)))) text-anchor="middle" { (line) }
            }
        }
    }
}

fn row_name(tick: &Tick) -> Vec<String> {
    lines(&tick.label, ROW_LETTERS, 4)
}

/// A text in at most so many lines. What does not fit is in the chart's caption or the tables.
fn lines(text: &str, letters: usize, most: usize) -> Vec<String> {
    let mut lines = wrapped(text, letters);
    if lines.len() > most {
        let rest = lines.split_off(most - 1).join(" ");
        lines.push(rest);
    }
    lines.iter().map(|line| clipped(line, letters)).collect()
}

/// In the 12-pixel type of a chart.
pub fn text_width(text: &str) -> f64 {
    ems(text) * 11.0
}

pub fn px(pixels: f64) -> String {
    format!("{pixels:.1}")
}

pub fn clipped(text: &str, room: usize) -> String {
    if text.chars().count() <= room {
        text.into()
    } else {
        text.chars().take(room - 1).chain(['…']).collect()
    }
}

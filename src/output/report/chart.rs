//! A chart as inline SVG. Colours come from the page's style, so they follow light, dark and print.

use std::ops::Range;

use maud::{Markup, html};

use super::scale::Scale;
use crate::stats::Estimate;

/// How many series have a colour of their own.
pub const COLOURS: usize = 8;
const WIDTH: f64 = 440.0;
const TOP: f64 = 14.0;
const RIGHT: f64 = 14.0;
const BOTTOM: f64 = 42.0;
const LETTER: f64 = 6.4;

/// An estimate at a place on the horizontal axis.
#[derive(Clone, Copy)]
pub struct Spot {
    pub x: f64,
    pub y: Estimate,
}

impl Spot {
    /// Its estimate, and the ends of its interval.
    pub fn heights(self) -> [f64; 3] {
        let (value, interval) = (self.y.value, self.y.interval);
        [interval.map_or(value, |band| band.low), value, interval.map_or(value, |band| band.high)]
    }
}

pub struct Chart {
    x: Scale,
    y: Scale,
    left: f64,
    height: f64,
    marks: Vec<Markup>,
    legend: Vec<Markup>,
}

impl Chart {
    pub fn new(x: Scale, y: Scale) -> Self {
        let widest = y.ticks.iter().map(|tick| clipped(&tick.label, 34).chars().count()).max().unwrap_or(0);
        let left = widest as f64 * LETTER + if y.title.is_empty() { 8.0 } else { 28.0 };
        Self { x, y, left, height: 270.0, marks: Vec::new(), legend: Vec::new() }
    }

    /// Makes room for so many rows of text.
    pub fn with_rows(self, rows: usize) -> Self {
        Self { height: TOP + BOTTOM + 20.0 * rows as f64, ..self }
    }

    pub fn bar(&mut self, series: usize, across: Range<f64>, height: f64, hint: &str) {
        let (left, right, top) = (self.px(across.start), self.px(across.end), self.py(height));
        let gap = ((right - left) * 0.12).min(6.0);
        self.marks.push(html! {
            rect class={ "bar " (colour(series)) } x=(px(left + gap / 2.0)) y=(px(top)) width=(px(right - left - gap)) height=(px(self.py(0.0) - top)) { title { (hint) } }
        });
    }

    /// A line through the spots, over the band of their intervals.
    pub fn curve(&mut self, series: usize, spots: &[Spot]) {
        let edge = |level: usize| spots.iter().map(move |spot| (spot.x, spot.heights()[level]));
        let points = |corners: &mut dyn Iterator<Item = (f64, f64)>| {
            corners.map(|(x, y)| format!("{},{} ", px(self.px(x)), px(self.py(y)))).collect::<String>()
        };
        self.marks.push(html! {
            g class=(colour(series)) {
                polygon.band points=(points(&mut edge(0).chain(edge(2).rev()))) {}
                polyline.line points=(points(&mut edge(1))) {}
                @if spots.len() <= 12 { @for spot in spots { circle.dot cx=(px(self.px(spot.x))) cy=(px(self.py(spot.y.value))) r="3" {} } }
            }
        });
    }

    /// A dot, on a line between two ends.
    pub fn whisker(&mut self, series: usize, x: [f64; 3], y: [f64; 3]) {
        let (x, y) = (x.map(|x| px(self.px(x))), y.map(|y| px(self.py(y))));
        self.marks.push(html! {
            g class=(colour(series)) { line.line x1=(x[0]) y1=(y[0]) x2=(x[2]) y2=(y[2]) {} circle.dot cx=(x[1]) cy=(y[1]) r="3.5" {} }
        });
    }

    /// A square of a heat map, with a `heat` from 0 to 1.
    pub fn cell(&mut self, x: f64, y: f64, heat: f64, text: &str) {
        let (left, top) = (self.px(x - 0.5), self.py(y + 0.5));
        let (width, height) = (self.px(x + 0.5) - left, self.py(y - 0.5) - top);
        self.marks.push(html! {
            rect.bar.s0 x=(px(left)) y=(px(top)) width=(px(width)) height=(px(height)) opacity=(format!("{:.2}", 0.06 + 0.62 * heat)) shape-rendering="crispEdges" {}
            @if width > 5.6 * text.len() as f64 + 4.0 && height > 12.0 {
                text.cell x=(px(self.px(x))) y=(px(self.py(y) + 4.0)) text-anchor="middle" { (text) }
            }
        });
    }

    pub fn level(&mut self, y: f64, label: &str) {
        let y = self.py(y);
        self.marks.push(html! {
            line.goal x1=(px(self.left)) y1=(px(y)) x2=(WIDTH - RIGHT) y2=(px(y)) {}
            text.tag x=(px(self.left + 4.0)) y=(px(y - 5.0)) { (label) }
        });
    }

    pub fn upright(&mut self, x: f64) {
        self.marks.push(
            html! { line.goal x1=(px(self.px(x))) y1=(TOP) x2=(px(self.px(x))) y2=(self.height - BOTTOM) {} },
        );
    }

    /// Rings and names one point.
    pub fn ring(&mut self, x: f64, y: f64, label: &str) {
        let (shift, anchor) = if self.x.place(x) > 0.5 { (4.0, "end") } else { (-4.0, "start") };
        self.marks.push(html! {
            circle.ring cx=(px(self.px(x))) cy=(px(self.py(y))) r="6" {}
            text.tag x=(px(self.px(x) + shift)) y=(px(self.py(y) - 11.0)) text-anchor=(anchor) { (clipped(label, 40)) }
        });
    }

    pub fn name(&mut self, series: usize, name: &str) {
        self.legend.push(html! { span class=(colour(series)) { (name) } });
    }

    pub fn draw(self, title: &str, subtitle: &str) -> Markup {
        let floor = self.height - BOTTOM;
        let room = ((WIDTH - self.left) / self.x.ticks.len().max(1) as f64 / LETTER) as usize;
        html! {
            figure {
                figcaption { (title) small { (subtitle) } }
                @if !self.legend.is_empty() { div.legend { @for entry in &self.legend { (entry) } } }
                svg viewBox=(format!("0 0 {WIDTH} {}", self.height)) role="img" aria-label=(title) {
                    @for tick in &self.y.ticks {
                        @let y = self.py(tick.at);
                        line.rule x1=(px(self.left - if self.is_filled() { 3.0 } else { 0.0 })) y1=(px(y)) x2=(px(if self.is_filled() { self.left } else { WIDTH - RIGHT })) y2=(px(y)) {}
                        text x=(px(self.left - 6.0)) y=(px(y + 4.0)) text-anchor="end" { (clipped(&tick.label, 34)) }
                    }
                    @for tick in &self.x.ticks {
                        text x=(px(self.px(tick.at))) y=(floor + 17.0) text-anchor="middle" { (clipped(&tick.label, room.max(7))) }
                    }
                    text x=(px((self.left + WIDTH - RIGHT) / 2.0)) y=(floor + 36.0) text-anchor="middle" { (self.x.title) }
                    text transform=(format!("translate(11 {}) rotate(-90)", (TOP + floor) / 2.0)) text-anchor="middle" { (clipped(&self.y.title, 38)) }
                    @for mark in &self.marks { (mark) }
                }
            }
        }
    }

    /// A heat map has no grid lines, which would show through its squares.
    fn is_filled(&self) -> bool {
        self.x.is_named && self.y.is_named
    }

    fn px(&self, x: f64) -> f64 {
        self.left + self.x.place(x) * (WIDTH - RIGHT - self.left)
    }

    fn py(&self, y: f64) -> f64 {
        TOP + (1.0 - self.y.place(y)) * (self.height - TOP - BOTTOM)
    }
}

fn px(pixels: f64) -> String {
    format!("{pixels:.1}")
}

fn colour(series: usize) -> String {
    format!("s{}", series % COLOURS)
}

fn clipped(text: &str, room: usize) -> String {
    if text.chars().count() <= room {
        text.into()
    } else {
        text.chars().take(room - 1).chain(['…']).collect()
    }
}

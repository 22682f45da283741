//! A chart as inline SVG. Colours come from the page's style, so they follow light, dark and print.

use std::{collections::BTreeMap, ops::Range};

use maud::{Markup, html};
use oddsmith_core::{section::figure::Style, stats::Estimate};

use super::{
    frame::{Frame, TOP, WIDTH, clipped, px, text_width},
    labels::{self, Area, Tag, Tip},
    scale::{Scale, Unit},
};

/// How many series have a colour of their own.
pub const COLOURS: usize = 8;
/// The series of what is within chance, which no other has.
pub const GREY: usize = usize::MAX;
/// A finger cannot tell more places apart along one axis.
const MAX_TIPS: usize = 120;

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
    frame: Frame,
    marks: Vec<Markup>,
    tags: Vec<Tag>,
    tips: Vec<Tip>,
    /// What tags must not cover.
    obstacles: Vec<Area>,
    /// Each spot that is drawn, with its series, to be read off on hover.
    readings: Vec<(usize, Spot)>,
    names: BTreeMap<usize, String>,
    /// What the faintest and the strongest squares of a heat map stand for.
    key: Option<[String; 2]>,
}

impl Chart {
    pub fn new(x: Scale, y: Scale) -> Self {
        let (marks, tags, tips, obstacles, readings, names, key) = Default::default();
        Self { frame: Frame::new(x, y), marks, tags, tips, obstacles, readings, names, key }
    }

    /// One bar of a histogram.
    pub fn column(&mut self, across: Range<f64>, height: f64, tip: String) {
        let frame = &self.frame;
        self.tips.push(Tip {
            across: frame.px(across.start)..frame.px(across.end),
            down: TOP..frame.floor,
            lines: vec![tip],
        });
        self.fill(0, across, height);
    }

    /// One of several bars that stand side by side at a spot.
    pub fn bar(&mut self, series: usize, across: Range<f64>, spot: Spot) {
        self.readings.push((series, spot));
        self.fill(series, across, spot.y.value);
    }

    fn fill(&mut self, series: usize, across: Range<f64>, height: f64) {
        let frame = &self.frame;
        let (left, right, top) = (frame.px(across.start), frame.px(across.end), frame.py(height));
        let gap = ((right - left) * 0.12).min(6.0);
        self.marks.push(html! {
            rect class={ "bar " (colour(series)) } x=(px(left + gap / 2.0)) y=(px(top)) width=(px(right - left - gap)) height=(px(frame.py(0.0) - top)) {}
        });
    }

    /// A line through the spots, over the band of their intervals.
    pub fn curve(&mut self, series: usize, spots: &[Spot]) {
        let frame = &self.frame;
        let edge = |level: usize| spots.iter().map(move |spot| (spot.x, spot.heights()[level]));
        let points = |corners: &mut dyn Iterator<Item = (f64, f64)>| {
            corners.map(|(x, y)| format!("{},{} ", px(frame.px(x)), px(frame.py(y)))).collect::<String>()
        };
        self.marks.push(html! {
            g class=(colour(series)) {
                polygon.band points=(points(&mut edge(0).chain(edge(2).rev()))) {}
                polyline.line points=(points(&mut edge(1))) {}
                @if spots.len() <= 12 {
                    @for spot in spots { circle.dot cx=(px(frame.px(spot.x))) cy=(px(frame.py(spot.y.value))) r="3" {} }
                }
            }
        });
        self.readings.extend(spots.iter().map(|&spot| (series, spot)));
    }

    /// A dot on an upright line that spans its interval, a little to one side of its place.
    pub fn dot(&mut self, series: usize, spot: Spot, shift: f64) {
        self.readings.push((series, spot));
        self.whisker(series, [spot.x + shift; 3], spot.heights());
        let (x, [low, _, high]) = (self.frame.px(spot.x + shift), spot.heights().map(|y| self.frame.py(y)));
        self.obstacles.push([x - 4.0..x + 4.0, high - 4.0..low + 4.0]);
    }

    /// A dot on a level line that spans its interval, in a row of its own.
    pub fn row(&mut self, series: usize, row: f64, x: [f64; 3], tip: String) {
        self.row_tip(row, tip);
        self.whisker(series, x, [row; 3]);
    }

    /// In place of a dot that lies beyond the right edge: an arrowhead there, with the value written beside it.
    pub fn row_off_scale(&mut self, series: usize, row: f64, value: &str, tip: String) {
        self.row_tip(row, tip);
        let (x, y) = (self.frame.right, self.frame.py(row));
        let corners =
            [(x - 9.0, y - 5.0), (x, y), (x - 9.0, y + 5.0)].map(|(x, y)| format!("{},{}", px(x), px(y)));
        self.marks.push(html! {
            g class=(colour(series)) { polygon.dot points=(corners.join(" ")) {} }
            text x=(px(x - 13.0)) y=(px(y + 4.0)) text-anchor="end" { (value) }
        });
    }

    fn row_tip(&mut self, row: f64, tip: String) {
        let frame = &self.frame;
        self.tips.push(Tip {
            across: 0.0..frame.right,
            down: frame.py(row + 0.5)..frame.py(row - 0.5),
            lines: vec![tip],
        });
    }

    fn whisker(&mut self, series: usize, x: [f64; 3], y: [f64; 3]) {
        let (x, y) = (x.map(|x| px(self.frame.px(x))), y.map(|y| px(self.frame.py(y))));
        self.marks.push(html! {
            g class=(colour(series)) {
                line.line x1=(x[0]) y1=(y[0]) x2=(x[2]) y2=(y[2]) {}
                circle.dot cx=(x[1]) cy=(y[1]) r="3.5" {}
            }
        });
    }

    /// A square of a heat map, with a `heat` from 0 to 1.
    pub fn cell(&mut self, x: f64, y: f64, heat: f64, text: &str) {
        let frame = &self.frame;
        let (left, top) = (frame.px(x - 0.5), frame.py(y + 0.5));
        let (width, height) = (frame.px(x + 0.5) - left, frame.py(y - 0.5) - top);
        self.marks.push(html! {
            rect.bar.s0 x=(px(left)) y=(px(top)) width=(px(width)) height=(px(height)) opacity=(format!("{:.2}", 0.06 + 0.62 * heat)) shape-rendering="crispEdges" {
                title { (frame.x.name(x)) ", " (frame.y.name(y)) ": " (text) }
            }
            @if width > 0.88 * text_width(text) + 2.0 && height > 13.0 {
                text.cell x=(px(frame.px(x))) y=(px(frame.py(y) + 4.0)) text-anchor="middle" { (text) }
            }
        });
    }

    pub fn key(&mut self, ends: [String; 2]) {
        self.key = Some(ends);
    }

    /// A dashed line at a height, from the left edge to `until`.
    pub fn level(&mut self, y: f64, until: f64, label: &str) {
        let (left, right, y) = (self.frame.left, self.frame.px(until), self.frame.py(y));
        self.marks.push(html! { line.goal x1=(px(left)) y1=(px(y)) x2=(px(right)) y2=(px(y)) {} });
        self.tags.push(Tag { x: if right < self.frame.right { right } else { left }, y, text: label.into() });
    }

    pub fn upright(&mut self, x: f64) {
        let x = px(self.frame.px(x));
        self.marks.push(html! { line.goal x1=(x) y1=(TOP) x2=(x) y2=(self.frame.floor) {} });
    }

    /// Rings and names one point.
    pub fn ring(&mut self, x: f64, y: f64, label: &str) {
        let (x, y) = (self.frame.px(x), self.frame.py(y));
        self.marks.push(html! { circle.ring cx=(px(x)) cy=(px(y)) r="6" {} });
        self.tags.push(Tag { x, y, text: clipped(label, 40) });
    }

    pub fn name(&mut self, series: usize, name: &str) {
        self.names.insert(series, name.into());
    }

    pub fn draw(mut self, title: &str, subtitle: &str) -> Markup {
        self.read_off();
        html! {
            figure {
                figcaption { (title) small { (subtitle) } }
                @if !self.names.is_empty() {
                    div.legend { @for (&series, name) in &self.names { span class=(colour(series)) { (name) } } }
                }
                @if let Some([low, high]) = &self.key { div.key { (low) i {} (high) } }
                svg viewBox=(format!("0 0 {WIDTH} {}", self.frame.height())) role="img" aria-label=(title) {
                    (self.frame.draw())
                    @for mark in &self.marks { (mark) }
                    (labels::tags(&self.frame, &self.tags, &self.obstacles))
                    (labels::tips(&self.frame, &self.tips))
                }
            }
        }
    }

    /// Makes a tip for each place on the horizontal axis, with the value of every series there.
    fn read_off(&mut self) {
        self.readings.sort_by(|(_, a), (_, b)| a.x.total_cmp(&b.x));
        let (frame, places) =
            (&self.frame, Vec::from_iter(self.readings.chunk_by(|(_, a), (_, b)| a.x == b.x)));
        let places: Vec<_> = places.iter().step_by(places.len().div_ceil(MAX_TIPS).max(1)).collect();
        let centre = |place: usize| places.get(place).map(|readings| frame.px(readings[0].1.x));
        let border = |after: usize| Some(centre(after)?.midpoint(centre(after + 1)?));
        let reading = |&(series, Spot { y, .. }): &(usize, Spot)| {
            let name = self.names.get(&series).map(|name| clipped(name, 28) + ": ");
            name.unwrap_or_default() + &Style::of(y, frame.y.unit == Unit::Share).cell(y)
        };
        for (place, readings) in places.iter().enumerate() {
            let heading =
                format!("{}: {}", clipped(&frame.x.title, 40), clipped(&frame.x.name(readings[0].1.x), 24));
            self.tips.push(Tip {
                across: place.checked_sub(1).and_then(border).unwrap_or(frame.left)
                    ..border(place).unwrap_or(frame.right),
                down: TOP..frame.floor,
                lines: [heading].into_iter().chain(readings.iter().map(reading)).collect(),
            });
        }
    }
}

fn colour(series: usize) -> String {
    if series == GREY { "grey".into() } else { format!("s{}", series % COLOURS) }
}

/// The charts of a report, and where to find what they leave out.
#[derive(Default)]
pub struct Charts {
    pub drawn: Vec<Markup>,
    pub notes: Vec<String>,
}

impl Charts {
    pub fn note_left_out(&mut self, what: &[String], file: &str) {
        self.notes
            .extend((!what.is_empty()).then(|| format!("Not drawn, but in {file}: {}.", what.join("; "))));
    }
}

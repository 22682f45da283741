//! Text inside a plot: tags that keep clear of each other, and tips that show on hover or tap, with no script.

use std::ops::Range;

use maud::{Markup, html};

use super::frame::{Frame, LINE, TOP, WIDTH, px, text_width};

/// Across and down, in pixels.
pub type Area = [Range<f64>; 2];

/// Names a point, which is given in pixels.
pub struct Tag {
    pub x: f64,
    pub y: f64,
    pub text: String,
}

/// What shows while the pointer is in an area, which is given in pixels.
pub struct Tip {
    pub across: Range<f64>,
    pub down: Range<f64>,
    pub lines: Vec<String>,
}

/// Puts each tag in the nearest free place. One that finds none is left to the tips.
pub fn tags(frame: &Frame, tags: &[Tag], obstacles: &[Area]) -> Markup {
    // The points themselves are kept clear too.
    let mut taken: Vec<Area> =
        tags.iter().map(|tag| [tag.x - 6.0..tag.x + 6.0, tag.y - 4.0..tag.y + 4.0]).collect();
    taken.extend_from_slice(obstacles);
    let meet = |one: &Range<f64>, other: &Range<f64>| one.start < other.end && other.start < one.end;
    let mut place = |tag: &Tag| {
        let width = text_width(&tag.text) * 1.1;
        let lefts = [tag.x - width - 8.0, tag.x + 8.0];
        let tops = (0..8).flat_map(|step| {
            [-5.0 - f64::from(step + 1) * (LINE + 1.0), 5.0 + f64::from(step) * (LINE + 1.0)]
        });
        let areas =
            tops.flat_map(|top| lefts.map(|left| [left..left + width, tag.y + top..tag.y + top + LINE]));
        let [across, down] = areas
            .filter(|[across, down]| {
                across.start >= frame.left
                    && across.end <= WIDTH
                    && down.start >= 0.0
                    && down.end <= frame.floor
            })
            .find(|[across, down]| {
                !taken.iter().any(|[other, its_down]| meet(across, other) && meet(down, its_down))
            })?;
        taken.push([across.clone(), down.clone()]);
        let (is_left, middle) = (across.end < tag.x, down.start + LINE / 2.0);
        let near = if is_left { across.end } else { across.start };
        Some(html! {
            @if (middle - tag.y).abs() > LINE {
                line.leader x1=(px(tag.x)) y1=(px(tag.y)) x2=(px(near)) y2=(px(middle)) {}
            }
            text.tag x=(px(near)) y=(px(down.end - 3.0)) text-anchor=(if is_left { "end" } else { "start" }) { (tag.text) }
        })
    };
    html! { @for tag in tags { (place(tag).unwrap_or_default()) } }
}

/// A tap gives an area the focus, which shows its tip as hovering does. The tip stands across from the finger.
pub fn tips(frame: &Frame, tips: &[Tip]) -> Markup {
    let tip = |Tip { across, down, lines }: &Tip| {
        let (width, height) = (
            lines.iter().map(|line| text_width(line)).fold(0.0, f64::max) + 12.0,
            lines.len() as f64 * LINE + 8.0,
        );
        let left = if across.start > frame.left.midpoint(frame.right) {
            frame.left.min(WIDTH - width)
        } else {
            frame.right - width
        };
        let (left, top) = (left.max(0.0), if down.end < TOP + height + 40.0 { down.end } else { TOP });
        html! {
            g.probe tabindex="-1" {
                rect.area x=(px(across.start)) y=(px(down.start)) width=(px(across.end - across.start)) height=(px(down.end - down.start)) {}
                g.tip transform=(format!("translate({} {})", px(left), px(top))) {
                    rect width=(px(width)) height=(height) rx="4" {}
                    @for (place, line) in (1..).zip(lines) { text x="6" y=(f64::from(place) * LINE) { (line) } }
                }
            }
        }
    };
    html! { g.tips { @for each in tips { (tip(each)) } } }
}

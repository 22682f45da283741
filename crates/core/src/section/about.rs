//! Simulated figures that stand without their intervals, and so keep only the digits that the intervals support.

use super::figure::{Style, significant};
use crate::{
    sim::{Figures, Measure, Metric, Stat},
    stats::{Estimate, Quantile},
    text::counted,
};

/// The last digit that is kept may be out by this much.
const SLACK: f64 = 2.0;
/// A figure is too vague to round if its interval reaches further than this share of it.
const VAGUE: f64 = 1.0 / 3.0;

/// The figure, rounded to the digits that its interval supports. `None` if it is too vague to stand alone.
pub fn rounded(estimate: Estimate) -> Option<f64> {
    if estimate.interval?.half_width() == 0.0 {
        return Some(estimate.value);
    }
    Some(round_at(estimate.value, last_place(estimate)?))
}

/// The power of ten of the last digit that the interval supports.
fn last_place(Estimate { value, interval, .. }: Estimate) -> Option<i32> {
    let interval = interval?;
    let reach = interval.half_width();
    let is_whole = [value, interval.low, interval.high].iter().all(|figure| figure.fract() == 0.0);
    if is_whole && reach <= SLACK {
        return Some(0);
    }
    if reach == 0.0 || reach > VAGUE * value.abs() {
        return None;
    }
    let place = (reach / SLACK).log10().ceil() as i32;
    Some(if interval.contains(round_at(value, place)) { place } else { place - 1 })
}

fn round_at(figure: f64, place: i32) -> f64 {
    let step = 10_f64.powi(place);
    (figure / step).round() * step
}

/// `8.1%`, for a table. A vague figure keeps its interval.
pub fn short(estimate: Estimate, is_share: bool) -> String {
    match last_place(estimate) {
        Some(place) => {
            let figure = round_at(estimate.value, place);
            let decimals = |place: i32| (-place).max(0) as usize;
            match is_share {
                true => format!("{:.*}%", decimals(place + 2), figure * 100.0),
                false => format!("{:.*}", decimals(place), figure),
            }
        }
        None if estimate.interval.is_some_and(|band| band.low < 0.0) => {
            Style::of(estimate, is_share).signed().cell(estimate)
        }
        None => Style::of(estimate, is_share).cell(estimate),
    }
}

/// `about 8.1%`, for a sentence. A vague figure keeps its interval.
pub fn about(estimate: Estimate, is_share: bool) -> String {
    let is_rounded =
        rounded(estimate).is_some() && estimate.interval.is_some_and(|band| band.low < band.high);
    format!("{}{}", if is_rounded { "about " } else { "" }, short(estimate, is_share))
}

/// The median of a metric, and the range that holds nine values in ten.
pub struct Typical {
    pub median: Estimate,
    /// Rounded. `None` if the games are too few to tell.
    pub range: Option<[f64; 2]>,
}

impl Typical {
    /// `None` if the metric was not observed.
    pub fn of(figures: &Figures, metric: &str) -> Option<Self> {
        let row = figures.row(metric)?;
        let tidy = |figure| if row.metric.unrounded.is_some() { whole_unless_small(figure) } else { figure };
        let Some(outcome) = &figures.outcome else {
            let spread = row.spread?;
            return Some(Self {
                median: Estimate::bare(spread.median),
                range: Some([spread.p05, spread.p95].map(tidy)),
            });
        };
        let quantile = |metric: &Metric, percent| {
            outcome.summary_of(&Stat::new(metric, Measure::Quantile(Quantile::percent(percent))))?.estimate
        };
        let [low, median, high] = [5.0, 50.0, 95.0].map(|percent| quantile(&row.metric, percent));
        let range = rounded(low?).zip(rounded(high?)).map(|(low, high)| [low, high].map(tidy));
        Some(Self { median: median?, range })
    }

    /// `about 7 minutes`, or `7 minutes (4–12)` if the median is vague.
    pub fn middle(&self, unit: &str) -> String {
        let whole = |figure: f64| roughly(figure, unit);
        match (rounded(self.median), self.median.interval) {
            (None, Some(interval)) => {
                format!("{} ({})", whole(self.median.value), Style::of(self.median, false).range(interval))
            }
            (figure, _) => format!("about {}", whole(figure.unwrap_or(self.median.value))),
        }
    }

    /// `3 to 18`, if the range is known and has more than one value.
    pub fn span(&self) -> Option<String> {
        let [low, high] = self.range?;
        (low < high).then(|| format!("{} to {}", significant(low, 10), significant(high, 10)))
    }
}

/// `12 minutes`, or `0.4 minutes`.
pub fn roughly(figure: f64, unit: &str) -> String {
    match whole_unless_small(figure) {
        whole if whole.fract() == 0.0 => counted(whole as u64, unit),
        small => format!("{small} {unit}s"),
    }
}

fn whole_unless_small(figure: f64) -> f64 {
    if figure < 3.0 { (figure * 10.0).round() / 10.0 } else { figure.round() }
}

/// `These 150 games are too few`
pub fn too_few(figures: &Figures, noun: &str) -> String {
    match figures.games.unwrap_or(0) {
        1 => format!("One {noun} is too few"),
        games => format!("These {} are too few", counted(games, noun)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Interval;

    #[test]
    fn a_figure_without_its_interval_keeps_only_the_digits_that_the_interval_supports() {
        for (value, reach, is_share, words) in [
            (581.37, 12.0, false, "about 580"),
            (-36.41, 0.83, false, "about -36"),
            (1.4004, 0.008, false, "about 1.40"),
            (14.2, 3.0, false, "about 14"),
            (0.081_23, 0.0006, true, "about 8.1%"),
            (0.224, 0.07, true, "about 20%"),
            (0.03, 0.02, true, "3.0% (1.0–5.0%)"),
            (0.5, 2.0, false, "0.5 (-1.5 to 2.5)"),
        ] {
            let estimate = Estimate::bare(value).with_interval(Some(Interval::around(value, reach)));
            assert_eq!(about(estimate, is_share), words);
        }
    }
}

//! A distribution gathered into few enough bars to draw.

use std::{fmt, ops::Range};

use oddsmith_core::{
    sim::Distribution,
    stats::{Bin, Cell},
};

/// Tails lighter than this are folded into the end bars.
const TAIL: f64 = 0.002;

pub struct Bars {
    pub bars: Vec<Bar>,
}

pub struct Bar {
    /// Its smallest and largest value. For an amount, they are in steps.
    first: i64,
    last: i64,
    /// The values that it has room for. At either end of the distribution, it may hold only some of them.
    room: Range<i64>,
    /// Only for an amount.
    decimals: Option<u32>,
    pub share: f64,
    /// Whether it also holds every smaller value, or every larger one.
    holds_less: bool,
    holds_more: bool,
}

impl Bars {
    /// Bars of equal width: roughly `most` of them, or fewer. The distribution must not be empty.
    pub fn new(Distribution { metric, bins }: &Distribution, most: usize) -> Self {
        let decimals = metric.unit.as_ref().map(|unit| unit.decimals);
        // The smallest and the largest value in a bin.
        let ends = |bin: &Bin| match decimals {
            Some(_) => [Cell(bin.value).rounded_up_from(), Cell(bin.value).highest()],
            None => [bin.value.into(); 2],
        };
        let (first, last) = (&bins[0], &bins[bins.len() - 1]);
        let reaching = |share| ends(bins.iter().find(|bin| bin.cumulative.value >= share).unwrap_or(last));
        let (least, greatest) = (ends(first)[0], ends(last)[1]);
        let [lowest, highest] =
            if greatest - least < 8 { [ends(first), ends(last)] } else { [TAIL, 1.0 - TAIL].map(reaching) };
        let (low, high) = (lowest[0], highest[1]);
        // A bin must not straddle two bars. Amounts are rounded up, so their bars end on a round number.
        let widest_bin = (lowest[1] - low).max(high - highest[0]) + 1;
        let offset = i64::from(decimals.is_some());
        let place = |value: i64, width: i64| (value - offset).div_euclid(width);
        let mut widths = (0..14).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10_i64.pow(power)));
        let fits = |&width: &i64| width >= widest_bin && place(high, width) - place(low, width) < most as i64;
        let width = widths.find(fits).unwrap_or(1);
        let (first_place, last_place) = (place(low, width), place(high, width));
        let bar = |place: i64| {
            let start = place * width + offset;
            Bar {
                first: start.max(least),
                last: (start + width - 1).min(greatest),
                room: start..start + width,
                decimals,
                share: 0.0,
                holds_less: place == first_place && least < start,
                holds_more: place == last_place && greatest >= start + width,
            }
        };
        let mut bars: Vec<Bar> = (first_place..=last_place).map(bar).collect();
        for bin in bins {
            bars[(place(ends(bin)[1].clamp(low, high), width) - first_place) as usize].share +=
                bin.probability.value;
        }
        Self { bars }
    }

    pub fn fold_tails(&self) -> bool {
        self.bars.iter().any(|bar| bar.holds_less || bar.holds_more)
    }

    pub fn tallest(&self) -> f64 {
        self.bars.iter().map(|bar| bar.share).fold(0.0, f64::max)
    }
}

impl Bar {
    pub fn is_one_value(&self) -> bool {
        self.first == self.last
    }

    /// What it covers of an axis: half a step more than its values, to either side.
    pub fn span(&self) -> Range<f64> {
        // A bar as wide as a single cent could not be seen, and it may be the tallest.
        let Range { start, end } =
            if self.decimals.is_some() { self.room.clone() } else { self.first..self.last + 1 };
        self.on_axis(start as f64 - 0.5)..self.on_axis(end as f64 - 0.5)
    }

    fn on_axis(&self, steps: f64) -> f64 {
        steps / f64::from(10_u32.pow(self.decimals.unwrap_or(0)))
    }
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decimals = self.decimals.unwrap_or(0) as usize;
        let [first, last] =
            [self.first, self.last].map(|end| format!("{:.decimals$}", self.on_axis(end as f64)));
        match self {
            Self { holds_less: true, holds_more: true, .. } if self.is_one_value() => write!(f, "≈{first}"),
            Self { holds_less: true, .. } => write!(f, "≤{last}"),
            Self { holds_more: true, .. } => write!(f, "≥{first}"),
            _ if self.is_one_value() => write!(f, "{first}"),
            Self { decimals: Some(_), .. } => write!(f, "{first} to {last}"),
            _ => write!(f, "{first}–{last}"),
        }
    }
}

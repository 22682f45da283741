//! A distribution gathered into few enough bars to draw.

use std::fmt;

use crate::stats::Bin;

/// Tails lighter than this are folded into the end bars.
const TAIL: f64 = 0.002;

pub struct Bars {
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub first: u32,
    pub last: u32,
    pub share: f64,
    /// Whether it also holds every smaller value, or every larger one.
    holds_less: bool,
    holds_more: bool,
}

impl Bars {
    /// Bars of equal width: roughly `most` of them, or fewer. `bins` must not be empty.
    pub fn new(bins: &[Bin], most: usize) -> Self {
        let reaching = |share| {
            bins.iter().find(|bin| bin.cumulative.value >= share).unwrap_or(&bins[bins.len() - 1]).value
        };
        let (least, greatest) = (bins[0].value, bins[bins.len() - 1].value);
        let (low, high) =
            if greatest - least < 8 { (least, greatest) } else { (reaching(TAIL), reaching(1.0 - TAIL)) };
        let widths = (0..7).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10_u32.pow(power)));
        let width = widths.into_iter().find(|width| (high / width - low / width) < most as u32).unwrap_or(1);
        let bar = |step: u32| Bar {
            first: (step * width).max(least),
            last: (step * width + width - 1).min(greatest),
            share: 0.0,
            holds_less: step == low / width && least < step * width,
            holds_more: step == high / width && greatest >= (step + 1) * width,
        };
        let mut bars: Vec<Bar> = (low / width..=high / width).map(bar).collect();
        for bin in bins {
            bars[(bin.value.clamp(low, high) / width - low / width) as usize].share += bin.probability.value;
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

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { first, last, holds_less: true, holds_more: true, .. } if first == last => {
                write!(f, "≈{first}")
            }
            Self { last, holds_less: true, .. } => write!(f, "≤{last}"),
            Self { first, holds_more: true, .. } => write!(f, "≥{first}"),
            Self { first, last, .. } if first == last => write!(f, "{first}"),
            Self { first, last, .. } => write!(f, "{first}–{last}"),
        }
    }
}

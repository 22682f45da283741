//! An axis: its range, its title, and ticks at round numbers.

use oddsmith_core::section::figure::significant;

#[derive(Clone)]
pub struct Scale {
    pub title: String,
    low: f64,
    high: f64,
    pub ticks: Vec<Tick>,
    pub unit: Unit,
    /// What stands at 0, 1, 2, …, unless it is an axis of numbers.
    pub names: Vec<String>,
}

#[derive(Clone)]
pub struct Tick {
    pub at: f64,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Whole,
    Number,
    Share,
}

impl Unit {
    pub fn share_if(is_share: bool) -> Self {
        if is_share { Self::Share } else { Self::Number }
    }

    pub fn write(self, figure: f64, digits: usize) -> String {
        let text = if self == Self::Share {
            significant(figure * 100.0, digits) + "%"
        } else {
            significant(figure, digits)
        };
        text.replacen('-', "−", usize::from(figure < 0.0))
    }
}

impl Scale {
    /// Spans the `figures`. Unless they are whole numbers, it goes on to the next ticks.
    pub fn spanning(title: &str, figures: impl IntoIterator<Item = f64>, unit: Unit) -> Self {
        let (mut low, mut high) = figures
            .into_iter()
            .fold((f64::MAX, f64::MIN), |(low, high), figure| (low.min(figure), high.max(figure)));
        if low == high && low < 0.0 && unit == Unit::Number {
            (low, high) = (low - 1.0, high + 1.0);
        } else if low >= high {
            let (middle, room) = (low.min(high).max(0.0), if unit == Unit::Share { 0.01 } else { 1.0 });
            (low, high) = ((middle - room).max(0.0), middle + room);
        }
        let rough = ((high - low) / 6.0).max(if unit == Unit::Whole { 1.0 } else { 0.0 });
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * power)
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        if unit != Unit::Whole {
            (low, high) = ((low / step + 1e-9).floor() * step, (high / step - 1e-9).ceil() * step);
        }
        let steps = (low / step - 1e-6).ceil() as i64..=(high / step + 1e-6).floor() as i64;
        let ticks = steps.map(|n| n as f64 * step).map(|at| Tick { at, label: unit.write(at, 8) }).collect();
        Self { title: title.into(), low, high, ticks, unit, names: Vec::new() }
    }

    /// Spans the values of a setting. Whole values get whole ticks.
    pub fn of_setting(title: &str, values: impl Iterator<Item = f64> + Clone) -> Self {
        let is_whole = values.clone().all(|value| value.fract() == 0.0);
        Self::spanning(title, values, if is_whole { Unit::Whole } else { Unit::Number })
    }

    /// Names at 0, 1, 2, …, of which at most `room` are written.
    pub fn named(title: &str, names: &[String], room: usize) -> Self {
        let ticks = names.iter().enumerate().step_by(names.len().div_ceil(room).max(1));
        let ticks = ticks.map(|(at, name)| Tick { at: at as f64, label: name.clone() }).collect();
        Self {
            title: title.into(),
            low: -0.5,
            high: names.len() as f64 - 0.5,
            ticks,
            unit: Unit::Whole,
            names: names.to_vec(),
        }
    }

    pub fn is_named(&self) -> bool {
        !self.names.is_empty()
    }

    /// What stands at a place.
    pub fn name(&self, at: f64) -> String {
        self.names.get(at.round() as usize).cloned().unwrap_or_else(|| self.unit.write(at, 8))
    }

    /// How far along `figure` lies, from 0 to 1.
    pub fn place(&self, figure: f64) -> f64 {
        ((figure - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_negative_figure_lies_in_the_middle_of_its_axis() {
        assert_eq!(Scale::spanning("Profit", [-7.0], Unit::Number).place(-7.0), 0.5);
    }
}

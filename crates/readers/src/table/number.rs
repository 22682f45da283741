//! Numbers as people and spreadsheets write them: `1,200.50`, `1.200,5 €`, `10 %`, `1.2E+03`, `７`, `'07`, `="07"`.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Percent,
    Currency,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// 10 for `10%`.
    pub value: f64,
    pub unit: Option<Unit>,
}

impl Number {
    pub(super) fn read(text: &str, mark: DecimalMark) -> Option<Self> {
        if !text.contains(char::is_numeric) {
            return None;
        }
        let text: String = text.trim_start_matches(['\'', '=']).trim_matches('"').nfkc().collect();
        let (bare, unit) = match (text.strip_suffix('%'), text.trim_matches(CURRENCIES)) {
            (Some(bare), _) => (bare, Some(Unit::Percent)),
            (None, bare) => (bare, (bare != text).then_some(Unit::Currency)),
        };
        let (point, comma) = match mark {
            DecimalMark::Point => ('.', ','),
            DecimalMark::Comma => (',', '.'),
        };
        let (whole, decimals) = bare.trim().split_once(point).unwrap_or((bare.trim(), ""));
        let groups: Vec<&str> = whole.split([comma, ' ', '\'', '’']).collect();
        let digits = match groups[..] {
            [_] if decimals.is_empty() => whole.into(),
            [_] => format!("{whole}.{decimals}"),
            _ if are_thousands(&groups) && !bare.contains(['e', 'E']) => {
                format!("{}.{decimals}", groups.concat())
            }
            _ => return None,
        };
        Some(Self { value: digits.parse().ok().filter(|value: &f64| value.is_finite())?, unit })
    }

    /// A whole number with no unit and no sign, if it is the same to everyone. `1.000` is not.
    pub fn whole(text: &str) -> Option<u64> {
        // Nearly all are plain, and a file may have many millions.
        if let Ok(plain) = text.parse() {
            return Some(plain);
        }
        let number = match (Self::read(text, DecimalMark::Point), Self::read(text, DecimalMark::Comma)) {
            (Some(point), Some(comma)) if point != comma => return None,
            (point, comma) => point.or(comma)?,
        };
        let is_whole = number.unit.is_none() && number.value >= 0.0 && number.value.fract() == 0.0;
        is_whole.then_some(number.value as u64)
    }
}

fn are_thousands(groups: &[&str]) -> bool {
    let first = groups[0].trim_start_matches('-');
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
}

/// With a decimal point, and with no grouping or currency: `1200.5` or `10%`.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.value, if self.unit == Some(Unit::Percent) { "%" } else { "" })
    }
}

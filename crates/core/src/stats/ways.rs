//! Counting, in floats: exact while the counts are small.

/// In how many ways `taken` of `things` can be chosen, order aside.
pub fn choose(things: usize, taken: usize) -> f64 {
    if taken > things {
        0.0
    } else {
        (0..taken.min(things - taken)).fold(1.0, |ways, i| ways * (things - i) as f64 / (i + 1) as f64)
    }
}

//! Chooses the model for one prize, and sums it over the calls.

use oddsmith_core::{
    error::Result,
    sim::{StopFlag, Stopped, Threads},
    stats::Bin,
};

use super::{
    census::Census,
    rows::Rows,
    sum::{self, ByCalls, Chance, Model},
};
use crate::{
    Format, Layout,
    format::Direction,
    prize::{Need, Prize},
};

/// An exact answer, or why there is none.
pub type Exact<T> = Result<T, String>;

/// The chance that the prize has been won after 0, 1, 2, … calls, for each number of `cards`.
pub fn by_round(
    format: &Format,
    prize: &Prize,
    cards: &[usize],
    threads: &Threads,
    stop: &StopFlag,
) -> Result<Exact<Vec<ByCalls>>> {
    let is_one_card = cards.iter().all(|&cards| cards == 1);
    if format.layout == Layout::Strips && !is_one_card {
        return Ok(Err(
            "there is no exact answer for several tickets, because the tickets of a strip depend on each other"
                .into(),
        ));
    }
    if let Some(ordinal) = prize.ordinal() {
        return Ok(Err(format!("there is no exact answer for a prize with :{ordinal}")));
    }
    let alternatives = on_numbers_only(format, prize);
    let rows: Vec<_> = format.lines_along(Direction::Row).into_iter().map(|line| line.cells).collect();
    let rows_needed = prize.only_need().and_then(|need| {
        if need.groups == rows {
            Some(need.needed)
        } else {
            (need.groups == [rows.concat()]).then_some(format.rows)
        }
    });
    let chances = match rows_needed {
        // The layout cannot matter to one card: its balls are as likely to be called as any others.
        _ if is_one_card || format.layout == Layout::Plain => {
            sum_up(Census::new(&alternatives, format.balls, |_| 0, stop)?, format, cards, threads, stop)?
        }
        Some(needed) => sum_up(Rows::new(format, needed, stop)?, format, cards, threads, stop)?,
        None => {
            let (range_size, column_of) = (format.balls / format.columns, |cell| cell % format.columns);
            sum_up(Census::new(&alternatives, range_size, column_of, stop)?, format, cards, threads, stop)?
        }
    };
    Ok(chances.ok_or_else(|| {
        format!("there is no exact answer in reasonable time for `{}` on these cards", prize.name)
    }))
}

/// The alternatives of a prize, without the cells in which a packed ticket has its gaps.
pub fn on_numbers_only(format: &Format, prize: &Prize) -> Vec<Vec<Need>> {
    let mut alternatives = prize.alternatives.clone();
    for group in alternatives.iter_mut().flatten().flat_map(|need| &mut need.groups) {
        group.retain(|&cell| usize::from(cell) % format.columns < format.numbers_in_a_row());
    }
    alternatives
}

/// Gives `None` if there is no model, or if its sum would take too long.
fn sum_up(
    model: Option<impl Model>,
    format: &Format,
    cards: &[usize],
    threads: &Threads,
    stop: &StopFlag,
) -> Result<Option<Vec<ByCalls>>, Stopped> {
    model.map_or(Ok(None), |model| sum::over_calls(&model, format.balls, cards, threads, stop))
}

/// The distribution of a `value` that never falls as the calls go on.
pub fn bins(by_round: &[Chance], value: impl Fn(u32) -> u32) -> Vec<Bin> {
    let bin = |calls: &[u32]| {
        let (before, after) = (by_round[calls[0] as usize - 1], by_round[calls[calls.len() - 1] as usize]);
        // Subtract on whichever side the numbers are small.
        let probability = if after.won < 0.5 { after.won - before.won } else { before.not - after.not };
        let cumulative = if after.won < 0.5 { after.won } else { 1.0 - after.not };
        let value = value(calls[0]);
        (probability > 0.0).then(|| Bin::exact(value, value.into(), probability, cumulative))
    };
    let calls: Vec<u32> = (1..by_round.len() as u32).collect();
    calls.chunk_by(|&a, &b| value(a) == value(b)).filter_map(bin).collect()
}

//! What is unsound in a set of cards.

use std::{collections::hash_map::Entry, fmt};

use oddsmith_core::sim::StopFlag;
use rustc_hash::FxHashMap;

use crate::{
    BALL_SLOTS, BLANK, Ball, Format, Layout, Unique,
    bits::Bits,
    deal::{Bitsets, Seen},
    set::balls_in,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    RepeatedLine,
    RepeatedCard,
    RepeatedBall,
    Layout,
}

/// Cards go by index. There may be millions of faults, so one is put into words only on request.
pub struct Fault<'a> {
    pub kind: FaultKind,
    pub card: usize,
    /// The earlier card that it repeats.
    pub other: Option<usize>,
    pub detail: &'a dyn Fn() -> String,
}

impl FaultKind {
    pub const ALL: [Self; 4] = [Self::RepeatedLine, Self::RepeatedCard, Self::RepeatedBall, Self::Layout];

    /// Whether settings with this `unique` allow it.
    pub fn is_allowed(self, unique: Unique) -> bool {
        matches!(
            (self, unique),
            (Self::RepeatedLine, Unique::Cards | Unique::None) | (Self::RepeatedCard, Unique::None)
        )
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["repeated-line", "repeated-card", "repeated-ball", "layout"][*self as usize])
    }
}

/// Reports every fault, card by card, in time proportional to the cells. It ends early if it is asked to stop.
pub fn check(format: &Format, cells: &[Ball], stop: &StopFlag, report: &mut dyn FnMut(Fault)) {
    match format.balls {
        ..=128 => check_with::<2>(format, cells, stop, report),
        129..=256 => check_with::<4>(format, cells, stop, report),
        _ => check_with::<16>(format, cells, stop, report),
    }
}

fn check_with<const WORDS: usize>(
    format: &Format,
    cells: &[Ball],
    stop: &StopFlag,
    report: &mut dyn FnMut(Fault),
) {
    let lines = format.lines();
    let cards = cells.chunks_exact(format.cells());
    let mut first_cards: FxHashMap<&[Ball], usize> = FxHashMap::default();
    // The card, and the line on it.
    let mut first_lines: FxHashMap<Bits<WORDS>, [u32; 2]> = FxHashMap::default();
    first_lines.reserve((cards.len() * lines.len()).min(format.max_lines()));
    for (index, card) in cards.enumerate().take_while(|_| !stop.is_raised()) {
        let mut fault =
            |kind, other, detail: &dyn Fn() -> String| report(Fault { kind, card: index, other, detail });
        let first = *first_cards.entry(card).or_insert(index);
        if first != index {
            fault(FaultKind::RepeatedCard, Some(first), &|| "the same grid".into());
        }
        for (number, line) in lines.iter().enumerate() {
            match first_lines.entry(Bitsets::<WORDS>::line(card, &line.cells)) {
                Entry::Vacant(entry) => drop(entry.insert([index as u32, number as u32])),
                Entry::Occupied(entry) => {
                    let [other, its_line] = entry.get().map(|index| index as usize);
                    fault(FaultKind::RepeatedLine, Some(other), &|| {
                        let balls =
                            Vec::from_iter(balls_in(card, &line.cells).map(|ball| format.label(ball)))
                                .join(" ");
                        format!("{line} is its {}: {balls}", lines[its_line]).replace("its the ", "its ")
                    });
                }
            }
        }
        let mut is_seen = [false; BALL_SLOTS];
        for &ball in card {
            if ball != BLANK && std::mem::replace(&mut is_seen[usize::from(ball)], true) {
                fault(FaultKind::RepeatedBall, None, &|| format!("holds {} twice", format.label(ball)));
            }
        }
        for breach in breaches(format, card) {
            fault(FaultKind::Layout, None, &|| breach.clone());
        }
    }
}

/// The ways in which a card departs from its layout.
pub fn breaches(format: &Format, card: &[Ball]) -> Vec<String> {
    let mut breaches = Vec::new();
    for (cell, &ball) in card.iter().enumerate() {
        let (row, column) = (cell / format.columns + 1, cell % format.columns + 1);
        match ball {
            BLANK if format.is_free(cell) || format.layout == Layout::Strips => {}
            BLANK => breaches.push(format!("row {row} is short: column {column} is empty")),
            _ if format.is_free(cell) => {
                breaches.push(format!("the free centre holds {}", format.label(ball)))
            }
            _ if format.balls_of(column - 1).contains(&ball.into()) => {}
            _ => breaches.push(format!(
                "row {row} has {} in column {column}, and it belongs in column {}",
                format.label(ball),
                format.column_of(ball) + 1
            )),
        }
    }
    if format.layout == Layout::Strips {
        for (row, cells) in (1..).zip(card.chunks_exact(format.columns)) {
            let numbers = cells.iter().filter(|&&ball| ball != BLANK).count();
            if numbers != Format::TICKET_ROW {
                breaches.push(format!("row {row} has {numbers} numbers, not five"));
            }
        }
        for column in 0..format.columns {
            let numbers = || card[column..].iter().step_by(format.columns).filter(|&&ball| ball != BLANK);
            if numbers().next().is_none() {
                breaches.push(format!("column {} is empty", column + 1));
            } else if !numbers().is_sorted() {
                breaches.push(format!("column {} does not ascend", column + 1));
            }
        }
    }
    breaches
}

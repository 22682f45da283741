//! The plain form of a card file: one card a row.

use std::io::{self, Write};

use oddsmith_core::text::{io_cause, to_cell};

use crate::{Ball, Format, Holding};

pub fn write<'a>(
    out: impl Write,
    format: &Format,
    cards: impl Iterator<Item = (Holding, &'a [Ball])>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let places = (0..format.cells())
        .map(|cell| format!("r{}c{}", cell / format.columns + 1, cell % format.columns + 1));
    writer.write_record(["card".into(), "player".into()].into_iter().chain(places)).map_err(io_cause)?;
    let labels: Vec<String> = (0..format.balls).map(|ball| to_cell(&format.label(ball as Ball))).collect();
    for (Holding { card, player }, balls) in cards {
        let cell = |(cell, &ball): (usize, &Ball)| {
            labels.get(usize::from(ball)).map_or(format.blank_label(cell), String::as_str)
        };
        let names = [to_cell(&card), to_cell(&player)];
        writer
            .write_record(names.iter().map(String::as_str).chain(balls.iter().enumerate().map(cell)))
            .map_err(io_cause)?;
    }
    writer.flush()
}

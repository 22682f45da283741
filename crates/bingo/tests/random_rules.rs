//! Random rules for the property tests.

use oddsmith_bingo::BingoRules;
use proptest::{prelude::*, sample::select};

use crate::rules_of;

/// Every layout, kind of line and pattern, on sets loose enough to be dealt at once.
pub fn any_rules() -> impl Strategy<Value = BingoRules> {
    let named = "line two-lines three-lines full-house row column corners x frame stamp six-pack nine-pack drawing hard-way plus t z two-lines|corners line|drawing top middle bottom diagonal any-1 any-3 any-5 row&column any-4&line|corners two-lines&any-7 line:2nd two-lines:3rd any-4|row:2nd full-house:9th";
    let prizes = prop::collection::vec(select(named.split(' ').collect::<Vec<_>>()), 1..4);
    let grid = (
        1..6_usize,
        1..6_usize,
        prop_oneof![9 => 4..46_usize, 1 => 46..195_usize],
        select(vec!["plain", "columns"]),
        any::<bool>(),
    );
    let grid = (grid, select(vec!["rows", "rows-columns", "all"]), prizes, any::<[u32; 2]>()).prop_map(
        |((rows, columns, spare, layout, free), lines, prizes, marks)| {
            let drawing = |marks: u32| {
                let row = |row| (0..columns).map(|column| ['.', '#'][(marks >> (row * columns + column)) as usize & 1]).collect();
                (0..rows).map(row).collect::<Vec<String>>().join("/")
            };
            let prizes = prizes.join(",").replace("drawing", &marks.map(drawing).join("|"));
            let balls = (rows + spare) * columns;
            let awards = match marks[0] % 4 {
                0 => format!("awards.a.prize=line awards.a.within={} awards.a.pays=1 awards.b.prize=any-1&top awards.b.within={} awards.b.pays=3", balls / 2, balls - 2),
                _ => String::new(),
            };
            format!("{awards} rows={rows} columns={columns} balls={balls} layout={layout} free-centre={free} lines={lines} prizes={prizes}")
        },
    );
    let format = prop_oneof![30 => grid, 1 => Just("preset=90-ball".to_owned()), 1 => Just("preset=tambola".to_owned())];
    (format, 1..9, 1..3, select(vec!["lines", "cards", "none"]), prop_oneof![3 => Just(0), 1 => 0..100_usize])
        .prop_filter_map("impossible", |(format, players, each, unique, precalled)| {
            let with = |players| {
                rules_of(&format!(
                    "{format} players={players} cards-per-player={each} unique={unique} precalled={precalled}"
                ))
                .ok()
            };
            with(2 * players).and(with(players))
        })
}

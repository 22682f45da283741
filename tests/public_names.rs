//! The crate `oddsmith` only re-exports what other crates define, so a name could come or go unnoticed.

use std::{collections::BTreeSet, fs, path::Path};

/// The documented names that a file re-exports.
fn exported(file: &str) -> BTreeSet<String> {
    let source = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file)).unwrap();
    let code = Vec::from_iter(source.lines().filter(|line| !line.starts_with("//"))).join(" ");
    let documented = code.split(';').filter(|item| !item.contains("#[doc(hidden)]"));
    let paths = documented.filter_map(|item| Some(item.split_once("pub use ")?.1));
    let names = paths
        .flat_map(|paths| paths.split([',', '{', '}']))
        .map(|path| path.rsplit("::").next().unwrap().trim());
    names.filter(|name| !name.is_empty()).map(String::from).collect()
}

#[test]
fn the_library_has_exactly_its_documented_names() {
    for (file, names) in [
        (
            "lib.rs",
            "Bin Bingo BingoCard Block Candidate Change Comparison Dice Engine Error ErrorKind Estimate Game Hall Interval \
             Key Method Metric Odds Outcome Preset Recorder Result Rules Scenario Settings Shed Study Tuning Worker",
        ),
        (
            "api.rs",
            "Command Context Error ErrorKind Monitor Occupied Question Reply StopFlag Verdict ask resolve schema",
        ),
        (
            "shed.rs",
            "Action Card Ending Event Fate IllegalAction Penalty Phase Request RequestKind Seat SeatView State Transfer",
        ),
    ] {
        assert_eq!(exported(file), names.split_whitespace().map(String::from).collect(), "{file}");
    }
}

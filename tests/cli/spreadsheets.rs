//! Excel reads a CSV file as UTF-8 only if it begins with a byte-order mark.

use super::support::Desk;

const MARK: char = '\u{feff}';
const SONGS: &str = "Café\nTitle – Artist\nOne\nTwo\nThree\nFour\nFive\n";

#[track_caller]
fn assert_marked_unless_ascii(desk: &Desk, folder: &str, marked: &[&str]) {
    for (name, text) in desk.files(folder) {
        let is_marked = marked.contains(&name.as_str());
        assert_eq!(text.matches(MARK).count(), usize::from(is_marked), "{folder}/{name}");
        assert_eq!(text.starts_with(MARK), is_marked, "{folder}/{name}");
        assert!(is_marked || text.is_ascii() || !name.ends_with(".csv"), "{folder}/{name}");
    }
}

#[test]
fn saved_cards_have_the_mark_printed_ones_do_not_and_both_read_alike() {
    let desk = Desk::new();
    desk.write("songs.txt", SONGS);
    let printed =
        desk.ok("cards --words songs.txt --rows 2 --columns 2 --players 4 --seed 1 --csv --out fair");
    assert_eq!(desk.read("fair/cards.csv"), format!("{MARK}{printed}"));
    desk.ok("calls fair --seed 1");
    assert_marked_unless_ascii(&desk, "fair", &["cards.csv", "calls.csv"]);
    let run = "bingo --config fair/run.toml --cards fair/cards.csv --games 100";
    desk.ok(&format!("{run} --out run"));
    assert_marked_unless_ascii(&desk, "run", &["cards.csv"]);
    desk.ok("report run");
    desk.ok(&format!("{run} --out fair --force"));
    assert_eq!(desk.ok("cards --config run/run.toml --csv"), printed);
}

#[test]
fn a_table_that_is_written_as_the_run_goes_has_the_mark_too() {
    let desk = Desk::new();
    // Only the second scenario is not ASCII.
    let sweep = "sweep shed --vary 'suits=[H,S],[♥,♠]' --games 2k --seed 1";
    assert!(desk.ok(&format!("{sweep} --csv --out sweep")).starts_with("scenario,"));
    desk.ok(&format!("{sweep} --shard 1/2 --out shard"));
    for folder in ["sweep", "shard"] {
        assert_marked_unless_ascii(&desk, folder, &["summary.csv", "distributions.csv"]);
    }
    assert!(desk.read("shard/distributions.csv").lines().next().unwrap().ends_with(",partial"));
}

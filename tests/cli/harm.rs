//! No run harms a file that is not its own, or a run that it fails to replace.

use crate::support::Desk;

const TUNE: &str = "tune bingo --vary players=1..9 --target 'rounds<=50' --games 20k --seed 1";

#[test]
fn only_the_results_of_the_folders_own_run_are_removed() {
    let desk = Desk::new();
    desk.ok("bingo --games 1k --seed 1 --out run");
    let own = ["best.toml", "compare.csv", "tune.csv", "card_wins.csv"];
    own.iter().for_each(|name| desk.write(&format!("run/{name}"), "players = 5\n"));
    for again in ["--resume", "--force", "--config run/best.toml --force"] {
        desk.ok(&format!("bingo --games 1k --seed 1 --out run {again}"));
        assert!(own.iter().all(|name| desk.read(&format!("run/{name}")) == "players = 5\n"), "{again}");
    }
    desk.assert_refused(&format!("{TUNE} --out run --force"), "which the run there did not write");
}

#[test]
fn an_input_is_neither_removed_nor_written_over() {
    let desk = Desk::new();
    desk.ok(&format!("{TUNE} --out run"));
    let best = desk.read("run/best.toml");
    desk.assert_refused(&format!("{TUNE} --config run/best.toml --out run --force"), "which it reads");
    desk.ok("compare bingo --variant run/best.toml --games 1k --out run --force");
    assert!(desk.read("run/best.toml") == best && !desk.path("run/tune.csv").exists());
}

#[test]
fn a_run_that_fails_leaves_the_folder_as_it_was() {
    let desk = Desk::new();
    // The first sets can be dealt, and a later one cannot.
    let doomed = "bingo --balls 12 --rows 3 --columns 3 --lines all --players 24 --games 1k --seed 1";
    desk.ok("shed --games 1k --out old");
    let before = desk.files("old");
    desk.assert_refused(&format!("{doomed} --out old --force"), "--players");
    assert_eq!(desk.files("old"), before);
    desk.assert_refused(&format!("{doomed} --out new"), "--players");
    desk.ok(&format!("{doomed} --players 10 --out new"));
}

#[test]
fn the_temporary_files_of_a_killed_run_are_cleared() {
    let desk = Desk::new();
    desk.ok("bingo --games 1k --out run");
    let [temporary, own] = ["run/.distributions.csv.x7QpZ2", "run/.distributions.csv.backup"];
    [temporary, own].iter().for_each(|name| desk.write(name, "1"));
    desk.ok("bingo --games 1k --out run --resume");
    assert!(!desk.path(temporary).exists() && desk.path(own).exists());
}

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

#[test]
fn force_replaces_no_file_of_the_users_in_any_command() {
    let desk = Desk::new();
    desk.ok("cards --seed 1 --out fair");
    for (number, (earlier, file, command)) in [
        ("shed --games 1k", "cards.csv", "cards"),
        ("shed --games 1k", "cards.html", "cards"),
        ("shed --games 1k", "caller.html", "cards"),
        ("shed --games 1k", "cards.csv", "bingo --games 1k --cards fair/cards.csv"),
        ("cards --seed 1", "cards.csv", "cards"),
        ("cards --seed 1", "calls.html", "calls fair"),
        ("cards --seed 1", "claims.csv", "calls fair"),
        ("", "caller.html", "calls fair"),
        ("", "summary.csv", "odds"),
        ("", "run.toml", "odds"),
        ("", "bench.csv", "bench shed --seconds 0.001"),
    ]
    .into_iter()
    .enumerate()
    {
        let folder = format!("folder-{number}");
        std::fs::create_dir(desk.path(&folder)).unwrap();
        if !earlier.is_empty() {
            desk.ok(&format!("{earlier} --out {folder}"));
        }
        desk.write(&format!("{folder}/{file}"), "players = 5\n");
        let before = desk.files(&folder);
        desk.assert_refused(
            &format!("{command} --out {folder} --force"),
            &format!("{file}, which the run there did not write"),
        );
        assert_eq!(desk.files(&folder), before);
    }
}

#[test]
fn new_cards_remove_the_call_orders_of_the_old_ones_and_nothing_else() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("fair/.replaced")).unwrap();
    let own = ["fair/calls.html", "fair/calls.csv", "fair/.replaced/notes.txt"];
    own.iter().for_each(|name| desk.write(name, "mine"));
    for cards in ["cards --seed 1 --out fair", "cards --seed 2 --out fair --force"] {
        desk.ok(cards);
        assert!(own.iter().all(|name| desk.read(name) == "mine"), "{cards}");
    }
    desk.ok("cards --seed 1 --out party");
    desk.ok("calls party");
    // The cards are still oddsmith's own after another run has used the folder.
    desk.ok("bingo --config party/run.toml --games 100 --out party --force");
    let again = desk.run("cards --seed 2 --out party --force");
    assert!(again.status == Some(0) && again.stderr.contains("run `oddsmith calls` again"), "{again:?}");
    assert!(desk.files("party").keys().eq(["caller.html", "cards.csv", "cards.html", "run.toml"]));
}

#[test]
fn call_orders_never_go_among_other_cards() {
    let desk = Desk::new();
    desk.ok("cards --seed 1 --out a");
    desk.ok("cards --seed 2 --out b");
    let before = desk.files("b");
    for force in ["", "--force"] {
        desk.assert_refused(&format!("calls a --out b {force}"), "b holds other cards");
    }
    assert_eq!(desk.files("b"), before);
    desk.ok("calls a --out orders");
    desk.assert_refused("calls b --out orders", "--force");
    desk.ok("calls b --out orders --force");
}

#[test]
fn on_a_full_disk_the_old_cards_and_call_orders_stay_whole() {
    let desk = Desk::new();
    desk.ok("cards --players 2000 --seed 1 --out fair");
    desk.ok("calls fair --seed 1");
    let before = desk.files("fair");
    // The tables of the orders fit in 30 KB, and the caller, with all the cards, does not.
    for command in ["calls fair", "cards --players 2000 --out fair"] {
        let starved = desk.shell(&format!("trap '' XFSZ; ulimit -f 30; oddsmith {command} --seed 2 --force"));
        assert!(starved.status == Some(1) && starved.stderr.contains("could not write"), "{starved:?}");
        assert!(desk.files("fair") == before, "{command}");
    }
}

//! No run harms a file that is not its own, or a run that it fails to replace.

use std::{fs, process::Child, thread::sleep, time::Duration};

use super::support::{Desk, Ran};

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
    let [temporary, own] = ["run/.distributions.csv.oddsmith-draft", "run/.distributions.csv.Backup"];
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
        fs::create_dir(desk.path(&folder)).unwrap();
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
    fs::create_dir_all(desk.path("fair/.replaced")).unwrap();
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

#[test]
fn a_result_that_the_user_has_edited_is_theirs_in_every_command() {
    let desk = Desk::new();
    desk.ok("cards --seed 1 --out fair");
    desk.ok("bingo --games 2k --seed 1 --shard 1/1 --out shard");
    let (run, bench) =
        ("bingo --games 1k --seed 1 --records --out run", "bench dealing --seconds 0.001 --out run");
    for (earlier, file, command) in [
        (run, "summary.csv", "odds --out run --force"),
        (run, "run.toml", "odds --out run --force"),
        (run, "summary.csv", &format!("{run} --resume")),
        (run, "games.csv", &format!("{run} --resume")),
        (run, "distributions.csv", "merge shard --out run --force"),
        (run, "report.html", "report run"),
        ("cards --out run", "cards.csv", "cards --out run --force"),
        ("cards --out run", "cards.html", "cards --out run --force"),
        ("cards --out run", "caller.html", "calls run"),
        ("calls fair --out run", "calls.csv", "calls fair --out run --force"),
        (bench, "bench.csv", &format!("{bench} --force")),
    ] {
        desk.ok(earlier);
        let file = format!("run/{file}");
        desk.write(&file, desk.read(&file) + "# my note\n");
        let before = desk.files("run");
        desk.assert_refused(
            command,
            &format!("{file}, which the run there did not write, or which has been edited"),
        );
        assert!(desk.files("run") == before, "{command}");
        fs::remove_dir_all(desk.path("run")).unwrap();
    }
}

#[test]
fn an_edited_result_outlives_its_run_even_if_its_length_is_the_same() {
    let desk = Desk::new();
    desk.ok(&format!("{TUNE} --out run"));
    let edited = desk.read("run/best.toml").replace("balls = 90", "balls = 80");
    desk.write("run/best.toml", &edited);
    desk.ok("odds --out run --force");
    assert!(desk.read("run/best.toml") == edited && !desk.path("run/tune.csv").exists());
}

#[test]
fn a_copied_run_file_makes_no_file_beside_it_oddsmiths() {
    let (desk, run) = (Desk::with("db2d20c"), "shed --games 1k --seed 1");
    desk.ok(&format!("{run} --out run"));
    fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/summary.csv", desk.read("run/summary.csv"));
    for saved in ["run", "shed"] {
        desk.write("mine/run.toml", desk.read(&format!("{saved}/run.toml")));
        let before = desk.files("mine");
        desk.assert_refused(&format!("{run} --out mine --force"), "a file of yours");
        desk.assert_refused("shed --config mine/run.toml --out mine --resume", "a file of yours");
        assert_eq!(desk.files("mine"), before);
    }
}

#[test]
fn a_card_file_of_the_users_stays_theirs_when_a_run_is_saved_beside_it() {
    let desk = Desk::new();
    fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/cards.csv", desk.ok("cards --seed 1 --csv"));
    desk.ok("bingo --cards mine/cards.csv --games 100 --out mine");
    desk.assert_refused("cards --seed 2 --out mine --force", "cards.csv, which the run there did not write");
}

/// Starts a run that would take days, and waits until it has saved some games.
fn start_endless(desk: &Desk) -> Child {
    let child = desk.command("bingo --games 1e12 --threads 1 --out run").spawn().unwrap();
    while !fs::read_to_string(desk.path("run/tallies.txt")).is_ok_and(|saved| saved.ends_with("}\n")) {
        sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn a_killed_run_owns_no_file_that_it_did_not_get_to_write() {
    let desk = Desk::new();
    let mut child = start_endless(&desk);
    child.kill().and_then(|()| child.wait()).unwrap();
    desk.write("run/summary.csv", "mine");
    desk.assert_refused("odds --out run --force", "summary.csv, which the run there did not write");
    desk.ok(&format!("{TUNE} --out run --force"));
    assert_eq!(desk.read("run/summary.csv"), "mine");
}

#[test]
fn a_file_that_appears_during_a_run_is_kept_and_so_are_the_games() {
    let desk = Desk::new();
    let child = start_endless(&desk);
    desk.write("run/summary.csv", "mine");
    desk.shell(&format!("kill -INT {}", child.id()));
    let ended = Ran::from(child.wait_with_output().unwrap());
    assert!(ended.status == Some(2) && ended.stderr.contains("summary.csv, which"), "{ended:?}");
    assert!(ended.stderr.contains("--resume") && desk.read("run/summary.csv") == "mine");
    desk.ok("report run");
}

#[test]
fn a_run_that_was_set_aside_by_a_killed_one_is_put_back() {
    let desk = Desk::new();
    desk.ok("bingo --games 1k --out run");
    let before = desk.files("run");
    desk.shell("mkdir run/.replaced; mv run/run.toml run/summary.csv run/.replaced");
    desk.assert_refused("odds --out run", "--force");
    assert!(desk.files("run") == before && !desk.path("run/.replaced").exists());
}

#[test]
fn edited_claims_that_outlive_their_cards_get_a_warning() {
    let desk = Desk::new();
    desk.ok("cards --seed 1 --out fair");
    desk.ok("calls fair --seed 1");
    let edited = desk.read("fair/claims.csv") + "mine\n";
    desk.write("fair/claims.csv", &edited);
    let ran = desk.run("cards --seed 2 --out fair --force");
    assert!(ran.stderr.contains("claims.csv may be a file of yours"), "{ran:?}");
    assert_eq!(desk.read("fair/claims.csv"), edited);
}

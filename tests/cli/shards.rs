//! Shards, `merge`, and the script for GNU parallel.

use super::support::{Desk, project};

const SWEEP: &str = "sweep bingo --vary rows=8..10 --vary columns=9,10 --games 100k --seed 1";

fn shards(desk: &Desk, run: &str) {
    (1..=3).for_each(|shard| drop(desk.ok(&format!("{run} --shard {shard}/3 --out s{shard}"))));
}

#[test]
fn shards_merged_in_any_order_are_the_run_of_one_machine() {
    for run in [
        SWEEP,
        "bingo --games 2 --seed 1",
        "bingo --per-card --games 50k --seed 1",
        "shed --games 20k --seed 1",
        "compare shed --variant hand=4 --games 20k --seed 1",
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{run} --out whole"));
        shards(&desk, run);
        for order in ["s1 s2 s3", "s3 s1 s2", "s2 s3 s1"] {
            desk.ok(&format!("merge {order} --out merged --force"));
            desk.assert_same_files("whole", "merged");
        }
    }
}

#[test]
fn merge_refuses_what_does_not_add_up() {
    let (desk, run) = (Desk::new(), "bingo --games 10k --seed 1");
    shards(&desk, run);
    desk.assert_refused("merge s1 s2 s2 s3 --out m", "2/3 is given twice");
    desk.assert_refused("merge s2 --out m", "missing shards: 1/3, 3/3");
    desk.assert_refused("merge s1 s2 s3 --out s1 --force", "one of the shards");
    for (other, words) in [("--seed 2", "`seed` is 2 and not 1"), ("--rows 4", "`rows` is 4 and not 5")] {
        desk.ok(&format!("{run} {other} --shard 3/3 --out other --force"));
        desk.assert_refused("merge s1 s2 other --out m", words);
    }
    let (record, tallies) = (desk.read("s3/run.toml"), desk.read("s3/tallies.txt"));
    desk.write("s3/run.toml", record.replace("stream = ", "stream = 9"));
    desk.assert_refused("merge s1 s2 s3 --out m", "`stream`");
    desk.write("s3/run.toml", record);
    for damaged in [&tallies.replacen("[1,", "[2,", 1), &tallies[..tallies.len() / 2]] {
        desk.write("s3/tallies.txt", damaged);
        desk.assert_refused("merge s1 s2 s3 --out m", "damaged");
    }
    assert!(!desk.path("m").exists());
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_script_for_gnu_parallel_gives_the_run_of_one_machine() {
    let (desk, run) = (Desk::new(), format!("{SWEEP} --show 'P(rounds <= 50)'"));
    desk.ok(&format!("{run} --out whole"));
    for (option, status) in [("", 0), ("", 2), ("--force", 0)] {
        let ran =
            desk.shell(&format!("'{}' 3 'my run' {run} {option}", project("scripts/parallel.sh").display()));
        assert_eq!(ran.status, Some(status), "{ran:?}");
        desk.assert_same_files("whole", "my run");
    }
}

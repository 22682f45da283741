//! Runs that are interrupted, killed or starved of disk.

use std::{
    process::{Child, Command},
    thread::sleep,
    time::Duration,
};

use super::support::{Desk, Ran, Table};

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("bash")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// Starts a run, and waits until it has claimed its folder.
fn start(desk: &Desk, run: &str) -> Child {
    let _ = std::fs::remove_file(desk.path("run/.lock"));
    let mut child = desk.command(&format!("{run} --out run --resume --threads 1")).spawn().unwrap();
    while !desk.path("run/.lock").exists() && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(2));
    }
    child
}

/// Starts a run and sends it a signal. Returns whether the run saved itself as partial.
fn stop(desk: &Desk, run: &str, signal_name: &str, milliseconds: u64) -> bool {
    let child = start(desk, run);
    sleep(Duration::from_millis(milliseconds));
    signal(&child, signal_name);
    let ended = Ran::from(child.wait_with_output().unwrap());
    assert!(signal_name == "KILL" || matches!(ended.status, Some(0 | 130)), "{run}: {ended:?}");
    ended.stderr.contains("Interrupted") && desk.read("run/run.toml").contains("\"partial\"")
}

#[test]
fn a_run_stopped_at_any_moment_resumes_to_the_same_bytes() {
    for run in [
        "bingo --players 100 --games 4M",
        "shed --games 800k",
        "sweep bingo --vary players=1..200 --games 20k",
        "compare shed --variant hand=7 --precision turns=0.2",
        "tune bingo --vary players=1..500 --target 'P(rounds<=40)>=0.8984' --games 4M",
        "tune shed --vary hand=1..9 --vary players=2..8 --vary cards.2.penalty=0..9 --minimise 'mean(turns)' --budget 1M",
    ] {
        let (desk, run) = (Desk::new(), format!("{run} --seed 1"));
        desk.ok(&format!("{run} --out whole"));
        // A signal may come before the first game or after the last. Then the run is started afresh.
        let was_interrupted = (0..100).any(|milliseconds| {
            _ = std::fs::remove_dir_all(desk.path("run"));
            stop(&desk, &run, "INT", milliseconds)
        });
        assert!(was_interrupted, "{run} was never interrupted");
        // The delays only vary where the run stops. What follows must hold wherever that is.
        for (name, milliseconds) in
            [("KILL", 0), ("INT", 5), ("INT", 60), ("KILL", 40), ("TERM", 130), ("KILL", 200)]
        {
            stop(&desk, &run, name, milliseconds);
        }
        desk.ok(&format!("{run} --out run --resume"));
        desk.assert_same_files("whole", "run");
    }
}

#[test]
fn under_nohup_a_run_outlives_its_terminal() {
    let ran = Desk::new().shell(
        "nohup oddsmith bingo --games 1e12 --out run >/dev/null 2>&1 &
        until [ -e run/.lock ]; do sleep 0.01; done
        kill -HUP $!; sleep 1; kill -0 $!; kill $!; wait $!",
    );
    assert_eq!(ran.status, Some(130), "{ran:?}");
}

#[test]
fn a_long_run_saves_as_it_goes_keeps_others_out_and_is_marked_partial() {
    let (desk, run) = (Desk::new(), "bingo --games 1e12");
    let mut child = start(&desk, run);
    desk.assert_refused("shed --out run --force", "another run is writing");
    while !std::fs::read_to_string(desk.path("run/tallies.txt")).is_ok_and(|saved| saved.ends_with("}\n")) {
        sleep(Duration::from_millis(20));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    desk.ok("report run");
    assert!(desk.read("run/report.html").contains("This run is partial"));

    let child = start(&desk, run);
    // The old report goes with the first save.
    while desk.path("run/report.html").exists() {
        sleep(Duration::from_millis(20));
    }
    signal(&child, "INT");
    let ended = Ran::from(child.wait_with_output().unwrap());
    assert!(
        ended.status == Some(130)
            && ended.stderr.contains("bingo --games 1e12 --out run --threads 1 --seed "),
        "{ended:?}"
    );
    assert!(desk.read("run/run.toml").contains("status = \"partial\""));
    assert_eq!(&Table::new(&desk.read("run/summary.csv")).metric("rounds")["partial"], "true");
}

#[test]
fn a_full_disk_gives_an_error_and_the_last_good_save_resumes() {
    let (desk, run) = (Desk::new(), "tune bingo --vary players=1..40 --target 'P(rounds<=40)>=0.9' --seed 1");
    desk.ok(&format!("{run} --out whole"));
    let starved = desk.shell(&format!("trap '' XFSZ; ulimit -f 30; oddsmith {run} --out run"));
    assert!(starved.status == Some(1) && starved.stderr.contains("could not save"), "{starved:?}");
    assert!(desk.read("run/tallies.txt").lines().count() > 2);
    desk.ok(&format!("{run} --out run --resume"));
    desk.assert_same_files("whole", "run");
}

#[test]
fn report_draws_the_same_page_from_the_saved_files() {
    let desk = Desk::new();
    for run in [
        "shed --games 5k",
        "odds",
        "sweep bingo --vary rows=17..19 --games 5k",
        "tune bingo --vary players=1..9 --target 'rounds~50'",
        "compare shed --variant hand=4 --games 5k",
    ] {
        desk.ok(&format!("{run} --out run --force"));
        let drawn = desk.read("run/report.html");
        std::fs::remove_file(desk.path("run/report.html")).unwrap();
        desk.ok("report run");
        assert!(desk.read("run/report.html") == drawn, "{run}");
    }
}

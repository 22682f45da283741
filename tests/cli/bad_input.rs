//! Bad input ends with status 2, the cause, and the way out.

use super::support::Desk;

#[test]
fn impossible_settings_are_refused_with_the_reason() {
    let desk = Desk::new();
    for (arguments, words) in [
        ("bingo --rows 0", "from 1 to 255"),
        ("bingo --players -3", "from 1 to 250,000"),
        ("bingo --players 250000 --cards-per-player 5", "at most 1,000,000"),
        (
            "bingo --balls 255 --rows 15 --columns 15 --lines all --players 250000 --cards-per-player 4",
            "at most 14,000,000",
        ),
        ("bingo --balls 1001", "from 1 to 1,000"),
        ("bingo --balls 1000 --rows 16 --columns 16", "more than 255 cells"),
        ("bingo --precalled 90", "none is left"),
        ("bingo --rows 4 --prizes plus", "no middle row"),
        ("bingo --rows 10 --columns 10", "needs 100 balls"),
        ("bingo --preset 75-ball --players 1366", "the most is 1,365"),
        ("bingo --rows 4 --lines all", "no diagonals"),
        ("bingo --layout columns --balls 88", "do not divide"),
        ("bingo --prizes '#./.#'", "the card's shape"),
        ("bingo --prizes ful-house", "did you mean `full-house`"),
        ("bingo --set player=3", "did you mean `players`"),
        ("bingo --preset 76-ball", "75-ball"),
        ("bingo --games 0", "--games must be"),
        ("bingo --games -1", "not negative"),
        ("bingo --games 10 --sets 11", "lower --sets"),
        ("bingo --confidence 95", "such as 0.95"),
        ("bingo --threads 0", "--threads"),
        ("bingo --show 'mean(round)'", "rounds, winners, player_wins"),
        ("bingo --shard 1/2", "needs --seed"),
        ("bingo --shard 3/2 --seed 1", "I from 1 to N"),
        ("bingo --shard 1/2 --seed 1 --precision rounds=0.1", "in place of --precision"),
        ("bingo --sets 5 --precision rounds=0.1", "--sets 1"),
        ("shed --players 16 --hand 7", "need 113 cards"),
        ("shed --decks 5", "more than 256"),
        ("shed --players 4 --bots greedy,random,random", "3 bots for 4 players"),
        ("shed --set cards.Z.skip=true", "no RANK or RANK-SUIT"),
        ("shed --set cards.2.again=true", "both `again` and a penalty"),
        ("shed --set cards.9.restricted=true", "only a suitless card"),
        ("shed --ranks A --set cards.A.copies=0", "nothing to match or request"),
        ("shed --ranks 3,4 --match 50 --set cards.3.points=0 --set cards.4.points=0", "no card has points"),
        ("shed --show 'mean(winner_seat)'", "P(winner_seat=1)"),
        ("sweep bingo --vary players=1..x", "players=1..x\n               ^"),
        ("sweep bingo --vary players=1..1000 --vary rows=1..101", "101,000 scenarios"),
        ("sweep bingo --vary lines=rows,colums", "`lines` cannot be `colums`"),
        (
            "tune bingo --vary players=1..9 --vary lines=rows,colums --target rounds~9",
            "`lines` cannot be `colums`",
        ),
        ("sweep bingo", "--vary"),
        ("tune bingo --vary players=1..9 --target 'P(rounds<=40)>=90'", "90%"),
        ("tune bingo --vary players=1..9 --target 'P(rounds<=40'", "for example"),
        ("compare shed --variant stacking", "KEY=VALUE"),
        ("compare shed --variant 'a: hand=7' --variant 'a: hand=8'", "two sides are called `a`"),
        ("compare shed --variant hand=7,decks=1", "put a space"),
        ("odds --show winners", "bingo --show winners"),
        ("play shed --seat 3", "from 1 to 2"),
        ("play bingo --calls 1,2,1", "1 twice"),
        ("play bingo --calls 1,91,2", "`91`"),
        ("report nowhere", "holds no run"),
    ] {
        desk.assert_refused(arguments, words);
    }
}

#[test]
fn a_mistake_in_a_settings_file_has_its_file_line_and_key() {
    let desk = Desk::new();
    for (toml, words) in [
        (
            "players = 4\nstaking = \"none\"",
            "rules.toml, line 2: unknown key `staking` for shed; did you mean `stacking`",
        ),
        ("\n\nstacking = \"non\"", "rules.toml, line 3: `stacking` cannot be `non`; did you mean `none`"),
        ("[cards]\n2 = { penalty = 2 }\nZ = { skip = true }", "rules.toml, line 3: `cards.Z.skip`"),
        ("stacking = none", "rules.toml, line 1"),
        ("[run]\ngame = \"bingo\"", "is a run of bingo"),
        ("[run]\nformat = 99", "install a newer one"),
    ] {
        desk.write("rules.toml", toml);
        desk.assert_refused("shed --config rules.toml", words);
    }
}

#[test]
fn an_occupied_or_unusable_folder_is_refused_before_any_game_and_unharmed() {
    let desk = Desk::new();
    desk.ok("bingo --games 1k --out run");
    let before = desk.files("run");
    desk.assert_refused("bingo --games 1e12 --out run", "--force");
    desk.assert_refused("bingo --games 1e12 --out run --resume", "`games` is 1000 and not 1000000000000");
    desk.assert_refused("bingo --rows 0 --out run --force", "`rows`");
    desk.assert_refused("bingo --games 1e12 --out run/summary.csv/inside", "choose another --out");
    assert_eq!(desk.files("run"), before);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::new();
    for arguments in [
        "cards --players 20000 --csv -q --seed 1",
        "cards --players 20000",
        "bingo --games 1k",
        "completions bash",
    ] {
        let mut child = desk.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{arguments}: {ended:?}");
    }
}

#[test]
fn text_cannot_steer_the_terminal() {
    let ran = Desk::new().run("bingo --layout '\u{1b}[2J'");
    assert!(ran.stderr.contains("\\u{1b}[2J") && !ran.stderr.contains('\u{1b}'));
}

#[test]
fn help_completions_and_presets_know_what_a_key_takes() {
    let desk = Desk::new();
    for (command, words) in [
        ("shed --help", "[2 to 16]"),
        ("preset shed classic", "# How many play [2 to 16]"),
        ("completions bash", "one-turn until-met"),
    ] {
        assert!(desk.ok(command).contains(words), "{command}");
    }
}

#[test]
fn a_switch_takes_true_or_false_and_leaves_a_file_to_the_command() {
    let desk = Desk::new();
    desk.write("free.csv", "1,2,3,4,FREE,6,7,8,9\n");
    let check = |words: &str| desk.run(&format!("check --rows 3 --columns 3 {words}"));
    let with_a_free_centre = check("free.csv --free-centre");
    assert_eq!(with_a_free_centre.status, Some(0));
    for words in ["--free-centre free.csv", "--free-center free.csv", "--free-centre True free.csv"] {
        assert_eq!(check(words).stdout, with_a_free_centre.stdout, "{words}");
    }
    assert_eq!(check("--free-centre false free.csv").stderr, check("free.csv").stderr);
    assert_eq!(check("--free-centre false free.csv").status, Some(2));
    assert!(desk.table("shed --detail true --games 10").column("metric").contains(&"draws"));
    desk.assert_refused("shed --detail yes", "`detail` cannot be `yes`");
}

#[test]
fn a_study_of_bingo_refuses_per_card_and_no_study_varies_it() {
    let desk = Desk::new();
    desk.write("own.toml", "per-card = true\n");
    desk.write("rows.csv", "players,per-card\n2,false\n3,true\n");
    desk.ok("bingo --per-card --games 10 --out run");
    for study in [
        "sweep bingo --vary players=2,3 --set per-card=true",
        "sweep bingo --vary players=2,3 --config run/run.toml",
        "tune bingo --vary players=2,3 --target rounds~9 --config own.toml",
        "compare bingo --variant players=3 --config own.toml",
    ] {
        desk.assert_refused(study, "play one scenario by itself");
    }
    desk.ok("sweep bingo --vary players=2,3 --config own.toml --set per-card=false --games 10");
    for game in ["bingo", "shed"] {
        for study in [
            format!("sweep {game} --vary per-card=false,true"),
            format!("sweep {game} --scenarios rows.csv"),
            format!("compare {game} --variant per-card=true"),
            format!("compare {game} --variant own.toml"),
        ] {
            desk.assert_refused(&study, "is the same for the whole run");
        }
    }
}

#[test]
fn a_study_that_was_saved_with_per_card_still_opens() {
    let desk = Desk::with("per-card-study");
    let saved = desk.read("run/summary.csv");
    desk.ok("report run");
    let again = desk.run("sweep bingo --config run/run.toml --csv");
    assert_eq!(again.stdout, saved);
    assert!(again.stderr.contains("cannot report the figures of each card"), "{again:?}");
}

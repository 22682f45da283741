//! The module `api`, as a front end from outside the crate uses it.

use std::{cell::Cell, process, sync::Mutex, thread};

use oddsmith::{
    Game, Key, Method, Metric, Preset, Rules, Settings, Worker,
    api::{self, Command, Context, ErrorKind, Monitor, Occupied, Question, StopFlag, Verdict},
};

/// `KEY=VALUE` is a setting, and `--NAME=VALUE` an option.
fn question(command: Command, game: &str, words: &str) -> Question {
    words.split_whitespace().fold(Question::new(command, game), |question, word| {
        let (key, value) = word.split_once('=').unwrap();
        match key.strip_prefix("--") {
            Some(name) => question.option(name, value),
            None => question.set(key, value),
        }
    })
}

#[test]
fn the_calling_thread_gives_the_files_and_json_of_the_command_line() {
    for (command, word, game, words) in [
        (Command::Simulate, "bingo", "bingo", "players=20 --games=70k --seed=1"),
        (Command::Simulate, "shed", "shed", "preset=uno --games=3k --seed=1"),
        (Command::Sweep, "sweep bingo", "bingo", "--vary=rows=17..19 --games=2k --seed=1"),
        (Command::Tune, "tune bingo", "bingo", "--vary=players=1..9 --target=rounds~50 --games=20k --seed=1"),
        (Command::Compare, "compare shed", "shed", "--variant=hand=4 --games=2k --seed=1"),
        (Command::Odds, "odds", "bingo", "preset=30-ball --vary=players=1..3"),
        (Command::Cards, "cards", "bingo", "players=3 --title=Fair --seed=1"),
    ] {
        let context = Context::new().on_calling_thread().spelling_keys(|key| format!("--{key}"));
        let reply = api::ask(&question(command, game, words), &context).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let flags = words.split(' ').map(|word| format!("--{}", word.trim_start_matches('-')));
        let mut program = process::Command::new(env!("CARGO_BIN_EXE_oddsmith"));
        let printed =
            program.args(word.split(' ')).args(flags).args(["--json", "--out"]).arg(folder.path()).output();
        assert!(printed.unwrap().stdout == format!("{}\n", reply.json()).as_bytes(), "{word}");
        let on_disk = std::fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name());
        let on_disk = on_disk
            .filter(|name| ![".lock", ".manifest", "tallies.txt"].iter().any(|own| name == own))
            .count();
        assert_eq!(reply.file_names().len(), on_disk, "{word}");
        for name in reply.file_names() {
            assert!(
                reply.file(name) == std::fs::read_to_string(folder.path().join(name)).ok(),
                "{word}: {name}"
            );
        }
    }
}

#[test]
fn cards_are_called_and_checked_with_no_disk() {
    let ask = |question: &Question, context: &Context| api::ask(question, context).unwrap();
    let cards = ask(&question(Command::Cards, "bingo", "players=9 --seed=1"), &Context::new());
    let given = |context: Context<'static>, name| context.file(name, cards.file(name).unwrap().into_bytes());
    let context = ["run.toml", "cards.csv"].into_iter().fold(Context::new().on_calling_thread(), given);
    let calls = question(Command::Calls, "bingo", "--draws=2 --where=winners=1 --seed=1");
    let (from_the_file, from_the_seed) =
        (ask(&calls.clone().config("run.toml"), &context), ask(&calls.set("players", 9), &Context::new()));
    assert_eq!(from_the_file.file_names(), ["calls.csv", "claims.csv", "caller.html", "calls.html"]);
    assert_eq!(from_the_file.json(), from_the_seed.json());

    let check = question(Command::Check, "bingo", "cards=cards.csv");
    assert_eq!(ask(&check, &context).verdict(), Verdict::Answered);
    let twins = Context::new().file("cards.csv", &b"1,2\n1,2\n"[..]);
    let faulty = ask(&check.set("rows", 1).set("columns", 2), &twins);
    assert_eq!(faulty.verdict(), Verdict::Faulty);
    assert!(faulty.file("faults.csv").unwrap().contains("repeated-card,2,1"));
}

#[test]
fn an_error_has_its_kind_and_its_key_which_the_front_end_spells() {
    use {Command::*, ErrorKind::*};
    for (command, game, words, kind, key) in [
        (Simulate, "chess", "", Input, Some("game")),
        (Simulate, "bingo", "playrs=3", Input, Some("playrs")),
        (Simulate, "bingo", "players=0", Impossible, Some("players")),
        (Simulate, "bingo", "free-centre=maybe", Input, Some("free-centre")),
        (Simulate, "bingo", "preset=76-ball", Input, Some("preset")),
        (Simulate, "bingo", "words=Cargo.toml", Input, Some("words")),
        (Simulate, "bingo", "--games=0", Input, Some("games")),
        (Simulate, "bingo", "--gmaes=5", Input, Some("gmaes")),
        (Simulate, "bingo", "--show=rouns", Input, Some("show")),
        (Simulate, "shed", "cards.7.penalty=x", Input, Some("cards.7.penalty")),
        (Tune, "bingo", "--vary=players=1..9 --target=rouns~5", Impossible, Some("target")),
        (Sweep, "bingo", "--vary=players", Input, Some("vary")),
        (Compare, "shed", "--variant=hand=200", Impossible, Some("variant")),
        (Calls, "bingo", "--where=turns<5", Input, Some("where")),
        (Check, "bingo", "", Input, Some("cards")),
        (Odds, "bingo", "preset=90-ball", NoExactOdds, None),
        (Odds, "bingo", "preset=90-ball --vary=players=2,3", NoExactOdds, None),
    ] {
        let error = api::ask(&question(command, game, words), &Context::new()).err().unwrap();
        assert_eq!((error.kind(), error.key()), (kind, key), "{words}: {error}");
    }
    let keywords = Context::new().spelling_keys(|key| format!("{key}="));
    let error = api::ask(&question(Simulate, "bingo", "--games=0"), &keywords).err().unwrap();
    assert!(error.to_string().starts_with("games= must be"));
}

/// Cancels after the first games.
#[derive(Default)]
struct Impatient {
    played: Cell<u64>,
    stop: StopFlag,
}

impl Monitor for Impatient {
    fn played(&self, games: u64) {
        self.played.set(self.played.get() + games);
        self.stop.raise();
    }

    fn stop_flag(&self) -> StopFlag {
        self.stop.clone()
    }
}

#[test]
fn a_cancelled_question_gives_the_games_that_were_finished_and_can_be_resumed() {
    let (question, folder) =
        (question(Command::Simulate, "bingo", "--games=50k --seed=1"), tempfile::tempdir().unwrap());
    let (monitor, saving) =
        (Impatient::default(), Context::new().on_calling_thread().save_in(folder.path(), Occupied::Resume));
    let partial = api::ask(&question, &saving.clone().monitor(&monitor)).unwrap();
    assert!(partial.is_partial() && (1..50_000).contains(&monitor.played.get()));
    assert!(partial.json().contains(&format!(r#""games":{},"figures""#, monitor.played.get())));
    assert_eq!(
        api::ask(&question, &saving).unwrap().json(),
        api::ask(&question, &Context::new()).unwrap().json()
    );
    let too_late = api::ask(&question, &Context::new().monitor(&monitor)).err().unwrap();
    assert_eq!(too_late.kind(), ErrorKind::Cancelled);
}

/// A game that notes the thread on which it is checked or played.
struct Spy;

static THREADS: Mutex<Vec<thread::ThreadId>> = Mutex::new(Vec::new());

impl Game for Spy {
    fn name(&self) -> &'static str {
        "spy"
    }

    fn keys(&self) -> &'static [Key] {
        const { &[Key::integer("games", "A setting with the name of an option")] }
    }

    fn presets(&self) -> &'static [Preset] {
        const { &[Preset::new("classic", "games = 1")] }
    }

    fn rules(&self, _: &Settings) -> oddsmith::Result<Box<dyn Rules>> {
        THREADS.lock().unwrap().push(thread::current().id());
        Ok(Box::new(Self))
    }
}

impl Rules for Spy {
    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::count("nothing", "Nothing")]
    }

    fn worker(&self, _: Method) -> Worker<'_> {
        THREADS.lock().unwrap().push(thread::current().id());
        Box::new(|_, _| Ok(()))
    }

    fn warnings(&self) -> Vec<String> {
        vec!["it measures nothing".into()]
    }
}

#[test]
fn on_the_calling_thread_no_other_does_any_work_and_the_reply_has_the_warnings() {
    let sweep = question(Command::Sweep, "spy", "--vary=games=1..20 --games=100");
    let reply = api::ask(&sweep, &Context::new().game(&Spy).on_calling_thread()).unwrap();
    let threads = THREADS.lock().unwrap();
    assert!(threads.len() >= 40 && threads.iter().all(|&id| id == thread::current().id()));
    assert_eq!(reply.warnings()[0], "with 1 game, it measures nothing");
}

#[test]
fn an_option_of_another_command_gets_a_warning() {
    let ask = |words| api::ask(&question(Command::Odds, "bingo", words), &Context::new()).unwrap();
    assert_eq!(
        ask("unique=none --target=rounds~20").warnings(),
        ["odds ignores `target`, which is only for tune"]
    );
    assert!(ask("unique=none --seed=1 --show=P(rounds<=40)").warnings().is_empty());
}

#[test]
fn a_question_is_read_from_json_and_its_settings_are_resolved() {
    let json =
        r#"{"command":"simulate","game":"shed","preset":"uno","settings":[{"key":"hand","value":"5"}]}"#;
    let values = api::resolve(&serde_json::from_str(json).unwrap(), &Context::new()).unwrap();
    assert!(values.contains(r#""players":4,"hand":5"#) && values.contains(r#""cards.draw2.penalty":2"#));
    assert!(api::schema().contains(r#"{"name":"calls""#));
}

#[test]
fn a_table_has_a_byte_order_mark_when_it_is_saved_but_not_as_text() {
    let sweep = question(Command::Sweep, "shed", "--vary=suits=[♥,♠] --games=10 --seed=1");
    let reply = api::ask(&sweep, &Context::new()).unwrap();
    let (folder, mut written) = (tempfile::tempdir().unwrap(), Vec::new());
    reply.save(folder.path(), false).unwrap();
    reply.write_file("summary.csv", &mut written).unwrap();
    let text = reply.file("summary.csv").unwrap();
    assert!(text.starts_with("scenario,"));
    assert_eq!(written, format!("\u{feff}{text}").into_bytes());
    assert_eq!(written, std::fs::read(folder.path().join("summary.csv")).unwrap());
}

#[test]
fn saving_a_reply_replaces_no_edited_file_and_removes_no_input() {
    let folder = tempfile::tempdir().unwrap();
    let [best, summary] = ["best.toml", "summary.csv"].map(|name| folder.path().join(name));
    let tune =
        question(Command::Tune, "bingo", "--vary=players=1..9 --target=rounds<=50 --games=20k --seed=1");
    api::ask(&tune, &Context::new()).unwrap().save(folder.path(), false).unwrap();
    let odds = Question::new(Command::Odds, "bingo").config(&best);
    let reply = api::ask(&odds, &Context::new().reading_disk()).unwrap();
    reply.save(folder.path(), true).unwrap();
    assert!(best.exists() && !folder.path().join("tune.csv").exists());
    std::fs::write(&summary, "mine").unwrap();
    assert!(reply.save(folder.path(), true).unwrap_err().to_string().contains("a file of yours"));
    assert_eq!(std::fs::read_to_string(summary).unwrap(), "mine");
}

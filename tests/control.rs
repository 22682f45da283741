//! The library from outside the crate: cancelling and resuming a study, and playing a bot of one's own.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use oddsmith::{
    Bingo, ErrorKind, Result, Shed, Study,
    shed::{Action, IllegalAction, SeatView},
};

fn files(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn a_study_cancelled_from_another_thread_resumes_to_the_same_bytes() -> Result<()> {
    let (bingo, folder) = (Bingo::new(), tempfile::tempdir().unwrap());
    let (whole, broken) = (folder.path().join("whole"), folder.path().join("broken"));
    let study = Study::new(&bingo).set("players", 100)?.games(200_000).seed(3).threads(1);
    study.clone().save_in(&whole).simulate()?;

    let (flag, (sender, progress)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let cancellable = study.clone().save_in(&broken).cancel_on(Arc::clone(&flag));
    // The study waits in its first report until the other thread has cancelled it.
    let cancellable = cancellable.on_progress(move |played, _| {
        sender.send(played).unwrap();
        thread::scope(|scope| _ = scope.spawn(|| flag.store(true, Ordering::SeqCst)));
    });
    assert!(cancellable.simulate().is_err_and(|error| error.kind() == ErrorKind::Cancelled));
    assert_eq!(progress.try_iter().count(), 1, "games were counted after the study was cancelled");
    assert!(fs::read_to_string(broken.join("run.toml")).unwrap().contains("partial"));

    study.save_in(&broken).simulate()?;
    assert!(files(&whole) == files(&broken));
    Ok(())
}

/// Plays from its longest suit, and requests that suit.
fn longest_suit(view: &SeatView, actions: &[Action]) -> Action {
    let held =
        |suit: Option<&str>| view.cards().into_iter().filter(|&card| view.face(card).1 == suit).count();
    let worth = |action: &Action| match *action {
        Action::Play(card) => 1 + held(view.face(card).1),
        Action::Request(request) => held(Some(view.named(request))),
        _ => 0,
    };
    actions.iter().copied().max_by_key(worth).unwrap()
}

#[test]
fn a_bot_of_ones_own_beats_random() -> Result<()> {
    const GAMES: usize = 10_000;
    let mut wins = 0.0;
    for mut game in Study::new(&Shed::new()).shed_games()?.take(GAMES) {
        while let Some(seat) = game.to_move() {
            match game.player_at(seat) {
                0 => game.apply(longest_suit(&game.view(seat), &game.legal_actions())).unwrap(),
                _ => game.let_bot_move(),
            }
        }
        assert!(matches!(game.apply(Action::Draw), Err(IllegalAction::WrongPhase(_))));
        wins += f64::from(game.ending().unwrap().winner.is_some_and(|seat| game.player_at(seat) == 0));
    }
    assert!(wins / GAMES as f64 > 0.5 + 3.0 * (0.25 / GAMES as f64).sqrt(), "{wins}");
    Ok(())
}

#[test]
fn a_program_is_told_of_keys_and_not_of_flags() -> Result<()> {
    let error = Study::new(&Shed::new()).set("hand", 60)?.simulate().unwrap_err();
    assert_eq!((error.kind(), error.key()), (ErrorKind::Impossible, Some("hand")));
    let why = error.to_string();
    assert!(why.ends_with("lower `hand` or `players`, or raise `decks`"), "{why}");
    assert!(Study::new(&Shed::new()).odds().is_err() && Study::new(&Bingo::new()).shed_games().is_err());
    Ok(())
}

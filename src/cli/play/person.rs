//! A person at the terminal: what they are shown and asked, and what their answers mean.

use std::io::{BufRead, IsTerminal, Read};

use oddsmith_core::{
    error::{Error, Result},
    section::Table,
    sim::Rules,
    text::{counted, excerpt},
};
use oddsmith_output::terminal;
use oddsmith_shed::{Action, Phase, Seat, SeatView, State, View, prompt};

use crate::cli::console;

const LONGEST_ANSWER: u64 = 4096;
const WORDS: [(&str, Action); 6] = [
    ("draw", Action::Draw),
    ("take", Action::TakePenalty),
    ("keep", Action::Keep),
    ("pass", Action::Pass),
    ("challenge", Action::Challenge),
    ("accept", Action::Accept),
];
const CALL: &str = "call";

const HELP: &str = "You may type:
  a card      such as 10-H or 10h, to play it; or when you are asked to, to discard it or give it away
  draw        to draw instead of playing
  take        to draw the penalty cards that you owe
  keep        to keep a card just drawn, a further card, or one that could jump in
  pass        when there is nothing to play or draw
  accept      to accept a skip, or not to challenge a card
  challenge   if you think that the top card was cheating
  call        to call your last card: before you play, or with the card, as in `10-H call`
  a suit or a rank, for a request; a seat's number, for a swap or to aim a card
  hint        for your chance of winning with each choice
  rules       for the rules of this game, and what each card does
  help, quit";

/// Gives people who share a terminal time to change places, with the last one's hand out of sight.
pub fn hand_over_terminal(seat: Seat) -> Result<()> {
    if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
        console::clear()?;
        console::say(format_args!("Seat {}: press Enter to see your hand.", seat + 1))?;
        read_line()?;
    }
    Ok(())
}

/// Asks until the game takes an answer. Returns false if the person leaves instead.
pub fn take_move(state: &mut State, seat: Seat) -> Result<bool> {
    let view = state.view(seat);
    console::say(format_args!(
        "\n{}\nYour hand: {}",
        situation(&view),
        view.rules().deck.names(&view.cards())
    ))?;
    let question = question(state, seat);
    let mut calls = false;
    loop {
        console::say(&question)?;
        let Some(line) = read_line()? else { return Ok(false) };
        let (answer, has_call) = without_call(&state.view(seat), state.phase(), &line);
        calls |= has_call;
        let why = match understand(&state.view(seat), state.phase(), &answer) {
            Ok(action) => match state.apply_by_person(action, calls) {
                Ok(()) => return Ok(true),
                Err(why) => {
                    let verb = if matches!(action, Action::Play(_)) { ["play ", ""] } else { ["", " now"] };
                    format!(
                        "You cannot {}{}{}: {why}.",
                        verb[0],
                        word_for(&state.view(seat), action),
                        verb[1]
                    )
                }
            },
            Err(_) if has_call && answer.is_empty() => "You call. Now make your move.".into(),
            Err(_) if plain(&answer) == CALL => {
                "Under these rules nobody has to call their last card.".into()
            }
            Err(_) if ["quit", "exit"].contains(&plain(&answer).as_str()) => return Ok(false),
            Err(_) if ["help", "?"].contains(&plain(&answer).as_str()) => HELP.into(),
            Err(_) if plain(&answer) == "rules" => terminal::sheet(&state.view(seat).rules().sheet().0),
            Err(_) if plain(&answer) == "hint" => hint(state, seat),
            Err(why) => why,
        };
        console::say(why)?;
    }
}

/// An answer without the word `call` at its start or end, and whether it had that word. A card may be named Call too.
fn without_call(view: &SeatView, phase: Phase, answer: &str) -> (String, bool) {
    let mut words = Vec::from_iter(answer.split_whitespace());
    let ends = [0, words.len().saturating_sub(1)];
    let place =
        ends.into_iter().find(|&place| words.get(place).is_some_and(|word| word.eq_ignore_ascii_case(CALL)));
    match place {
        Some(place) if view.rules().call.is_some() && understand(view, phase, answer).is_err() => {
            words.remove(place);
            (words.join(" "), true)
        }
        _ => (answer.into(), false),
    }
}

fn hint(state: &State, seat: Seat) -> String {
    let row = |(action, chance): (Action, f64)| {
        vec![word_for(&state.view(seat), action), format!("{:.0}%", chance * 100.0)]
    };
    let goal = if state.view(seat).is_won() { "not losing" } else { "winning" };
    terminal::table(&Table {
        caption: Some(format!(
            "Your chance of {goal} this game, give or take two percentage points, if everyone then plays like the greedy bot:"
        )),
        rows: state.hint().into_iter().map(row).collect(),
        text_columns: 1,
        ..Table::default()
    })
}

fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let mut input = std::io::stdin().lock().take(LONGEST_ANSWER);
    input.read_until(b'\n', &mut line).map_err(Error::io("read your move"))?;
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
}

fn situation(view: &SeatView) -> String {
    let deck = &view.rules().deck;
    let mut facts = vec![format!("You are seat {}. Top card: {}.", view.seat() + 1, deck.name(view.top()))];
    facts.extend(
        view.request().map(|request| format!("Requested: the {} {}.", request.kind, deck.named(request))),
    );
    facts.extend(
        (view.penalty().cards > 0)
            .then(|| format!("Penalty: {}.", counted(view.penalty().cards.into(), "card"))),
    );
    let others = (0..view.rules().players).filter(|&seat| seat != view.seat());
    facts.extend(others.map(|seat| match view.is_out(seat) {
        true if view.rules().play_on => format!("Seat {} has finished.", seat + 1),
        true => format!("Seat {} is out.", seat + 1),
        false => match view.turns_to_miss(seat) {
            0 => format!("Seat {} holds {}.", seat + 1, view.held_by(seat)),
            turns => format!(
                "Seat {} holds {}, and will miss {}.",
                seat + 1,
                view.held_by(seat),
                counted(turns.into(), "turn")
            ),
        },
    }));
    facts.push(format!("The pack has {}, and the discards {}.", view.pack_size(), view.discards().len()));
    let mut cheats = view.legal_cards();
    cheats.retain(|&card| view.would_cheat(card));
    if let Some(&card) = cheats.first() {
        facts.push(format!("Playing {} would be cheating.", deck.name(card)));
    }
    facts.join(" ")
}

fn question(state: &State, seat: Seat) -> String {
    let (cards, others): (Vec<Action>, Vec<Action>) =
        state.legal_actions().into_iter().partition(|action| matches!(action, Action::Play(_)));
    let words = |actions: &[Action]| {
        let mut words = Vec::from_iter(actions.iter().map(|&action| word_for(&state.view(seat), action)));
        words.dedup();
        words.join(" ")
    };
    let prompt = || prompt::question(state.phase(), &state.view(seat), state.view(seat).rules());
    match state.phase() {
        Phase::Choose => format!("{} Type a seat ({}), or quit:", prompt(), words(&others)),
        Phase::Discard | Phase::Give => format!("{}: type one ({}), or quit:", prompt(), words(&cards)),
        Phase::ChallengeOrAccept => format!("{}. Type challenge or accept, or quit:", prompt()),
        Phase::PassOnOrMiss if cards.is_empty() => format!("{}. Type accept, or quit:", prompt()),
        Phase::PassOnOrMiss => format!("{}. Type a card ({}) or accept, or quit:", prompt(), words(&cards)),
        Phase::Request(_) if state.view(seat).faces_roulette() => {
            format!(
                "Roulette: name a suit ({}), and you will draw until you get a card of it. Or quit:",
                words(&others)
            )
        }
        Phase::Request(kind) => format!("Request a {kind} ({}), or quit:", words(&others)),
        Phase::Swap => format!("Swap hands with a seat ({}), or quit:", words(&others)),
        Phase::JumpInOrKeep => format!("Jump in with a card ({}) or keep it, or quit:", words(&cards)),
        _ if cards.is_empty() => format!("Type {}, or quit:", words(&others)),
        _ if others.is_empty() => format!("Type a card ({}), or quit:", words(&cards)),
        _ => format!("Type a card ({}) or {}, or quit:", words(&cards), words(&others)),
    }
}

/// What is typed for an action.
fn word_for(view: &SeatView, action: Action) -> String {
    match action {
        Action::Play(card) => view.rules().deck.name(card),
        Action::Request(request) => view.rules().deck.named(request).into(),
        Action::Swap(other) | Action::Choose(other) => (other + 1).to_string(),
        _ => WORDS.iter().filter(|(_, meaning)| *meaning == action).map(|(word, _)| *word).collect(),
    }
}

/// The action that an answer stands for, legal or not.
fn understand(view: &SeatView, phase: Phase, answer: &str) -> Result<Action, String> {
    let (named, complaint): (Vec<Action>, _) = match phase {
        Phase::Request(kind) => (
            view.rules().deck.requests(kind).iter().copied().map(Action::Request).collect(),
            format!("`{}` is not a {kind} that can be requested.", excerpt(answer)),
        ),
        Phase::Swap | Phase::Choose => (
            (0..view.rules().players)
                .filter(|&other| other != view.seat())
                .map(if phase == Phase::Swap { Action::Swap } else { Action::Choose })
                .collect(),
            format!("`{}` is not the number of another seat.", excerpt(answer)),
        ),
        // Of two copies of a card, the one just drawn may be the only legal one.
        _ => (
            view.legal_cards().into_iter().chain(view.cards()).map(Action::Play).collect(),
            format!("You hold no card `{}`.", excerpt(answer)),
        ),
    };
    let said = plain(answer.strip_prefix("play ").unwrap_or(answer));
    let by_name = (named.iter().find(|&&action| word_for(view, action) == answer))
        .or_else(|| named.iter().find(|&&action| plain(&word_for(view, action)) == said));
    let by_word = match (said.as_str(), phase) {
        ("draw", Phase::PassOnOrTake)
        | (
            "pass",
            Phase::PassOnOrMiss | Phase::PlayDrawnOrKeep | Phase::PlayAnotherOrKeep | Phase::JumpInOrKeep,
        ) => phase.instead_of_a_card(),
        _ => WORDS.iter().find(|(word, _)| *word == said).map(|&(_, action)| action),
    };
    by_name.copied().or(by_word).ok_or(complaint)
}

/// `10-H`, `10h` and `10 H` are the same card.
fn plain(text: &str) -> String {
    text.to_lowercase().replace(|letter: char| letter == '-' || letter.is_whitespace(), "")
}

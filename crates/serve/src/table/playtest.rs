//! The record of a table's games, timed by the clock, and what they show.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use oddsmith_core::{
    section::about::about,
    stats::{Estimate, Interval},
    text::{counted, listed, to_cell},
};
use oddsmith_shed::{Ending, Record, Seat, Series, ShedRules, State};

use super::{
    house::{House, USUAL_BOT, UsualLength},
    message::Findings,
};

const GAMES_LISTED: usize = 30;
const FEW_GAMES: usize = 10;
/// A decision that takes longer was a break, and does not count towards the pace.
const LONGEST_DECISION: Duration = Duration::from_secs(120);

pub struct Playtest {
    record: Record,
    /// As CSV.
    rows: Vec<Vec<String>>,
    pub findings: Findings,
    /// By seat, in the game that is being played.
    sitters: Vec<Sitter>,
    dealt_at: Instant,
    asked_at: Instant,
    /// The place in the game's history at which the last turn that was timed began.
    timed_turn: Option<usize>,
    in_this_game: Pace,
    in_finished_games: Pace,
    turns: u64,
    bots: BTreeSet<String>,
}

/// Who plays a seat.
#[derive(Clone, PartialEq)]
pub struct Sitter {
    pub name: String,
    /// The kind of bot, unless it is a person.
    pub bot: Option<String>,
}

/// The turns that people took, and the time that they took for them.
#[derive(Clone, Copy, Default)]
struct Pace {
    turns: u64,
    time: Duration,
}

impl Playtest {
    pub fn new(rules: &ShedRules) -> Self {
        let record = Record::new(rules);
        let mut header = Vec::from_iter(record.header().split(',').chain(["seconds"]).map(String::from));
        for seat in 1..=rules.players {
            header.extend(["", "_bot", "_finished_by"].map(|ending| format!("seat_{seat}{ending}")));
        }
        Self {
            record,
            rows: vec![header],
            findings: Findings::default(),
            sitters: Vec::new(),
            dealt_at: Instant::now(),
            asked_at: Instant::now(),
            timed_turn: None,
            in_this_game: Pace::default(),
            in_finished_games: Pace::default(),
            turns: 0,
            bots: BTreeSet::new(),
        }
    }

    pub fn begin_game(&mut self, sitters: Vec<Sitter>) {
        self.sitters = sitters;
        self.dealt_at = Instant::now();
        self.timed_turn = None;
        self.in_this_game = Pace::default();
    }

    /// Starts the clock for the next decision.
    pub fn ask(&mut self) {
        self.asked_at = Instant::now();
    }

    /// A person has made the decision that `game` was waiting for.
    pub fn time_decision(&mut self, game: &State) {
        let time = self.asked_at.elapsed();
        if time > LONGEST_DECISION {
            return;
        }
        self.in_this_game.time += time;
        let turn = game.history().iter().rposition(|event| event.begins_turn_of().is_some());
        let whose: Option<Seat> = turn.and_then(|place| game.history()[place].begins_turn_of());
        if turn != self.timed_turn && whose == game.to_move() {
            self.timed_turn = turn;
            self.in_this_game.turns += 1;
        }
    }

    /// `finishers` has who plays each seat now. The series has yet to score the game.
    pub fn end_game(
        &mut self,
        house: &House,
        series: &Series,
        game: &State,
        ending: Ending,
        finishers: &[Sitter],
    ) {
        let seconds = self.dealt_at.elapsed().as_secs_f64();
        let mut row = self.record.cells(&house.rules, series, game.history(), ending);
        row.push(format!("{seconds:.1}"));
        for (sitter, finisher) in self.sitters.iter().zip(finishers) {
            let finished_by = if finisher == sitter { String::new() } else { finisher.in_words() };
            row.extend([&sitter.name, sitter.bot.as_deref().unwrap_or_default(), &finished_by].map(to_cell));
        }
        self.rows.push(row);

        self.turns += u64::from(ending.turns);
        self.in_finished_games.turns += self.in_this_game.turns;
        self.in_finished_games.time += self.in_this_game.time;
        self.bots.extend(self.sitters.iter().chain(finishers).filter_map(|sitter| sitter.bot.clone()));
        let winner = ending.winner.map_or("Nobody", |seat| &self.sitters[seat].name);
        let turns = counted(ending.turns.into(), "turn");
        let line = format!("Game {}: {winner} won, after {turns} and {}.", self.games(), on_a_clock(seconds));
        self.findings.games.insert(0, line);
        self.findings.games.truncate(GAMES_LISTED);
        self.sum_up(house);
    }

    pub fn csv(&self) -> String {
        let mut table = csv::Writer::from_writer(Vec::new());
        self.rows.iter().for_each(|row| table.write_record(row).expect("the rows are equally long"));
        let text =
            String::from_utf8(table.into_inner().expect("memory takes it")).expect("the cells are text");
        // Without the mark, Excel would garble the players' names.
        if text.is_ascii() { text } else { format!("\u{feff}{text}") }
    }

    fn games(&self) -> usize {
        self.rows.len() - 1
    }

    fn sum_up(&mut self, house: &House) {
        let Pace { turns, time } = self.in_finished_games;
        let pace = (turns > 0).then(|| format!("{:.1}", (time.as_secs_f64() / turns as f64).max(0.1)));
        let mut sentences = Vec::new();
        if let Some(seconds) = &pace {
            sentences.push(format!(
                "People took {seconds} seconds for a turn, on average over {}.",
                counted(turns, "turn")
            ));
        }
        sentences.extend(house.usual_length().map(|usual| self.length_in_words(usual)));
        if !self.bots.is_empty() {
            let bots = Vec::from_iter(self.bots.iter().cloned());
            sentences.push(format!("Bots played here too: {}.", listed(&bots)));
        }
        self.findings.sentences = sentences;
        self.findings.seconds_per_turn = pace;
    }

    fn length_in_words(&self, UsualLength { mean, sd, games: simulated }: UsualLength) -> String {
        const STANDARD_ERRORS: f64 = 1.96;
        let games = self.games();
        let own = self.turns as f64 / games as f64;
        let margin = |games: f64| STANDARD_ERRORS * sd / games.sqrt();
        let usual =
            Estimate::bare(mean).with_interval(Some(Interval::around(mean, margin(simulated as f64))));
        let verdict = match games {
            1 => "One game is too few to tell whether play here differs.".into(),
            ..FEW_GAMES => format!("{games} games are too few to tell whether play here differs."),
            _ if (own - mean).abs() <= margin(games as f64) => "The difference could be chance.".into(),
            _ if own < mean => "Games here are shorter, by more than chance.".into(),
            _ => "Games here are longer, by more than chance.".to_owned(),
        };
        format!(
            "A game here took {own:.0} turns on average. Simulated games between {USUAL_BOT} bots take {}. {verdict}",
            about(usual, false)
        )
    }
}

impl Sitter {
    fn in_words(&self) -> String {
        self.bot.as_ref().map_or_else(|| self.name.clone(), |bot| format!("the bot {bot}"))
    }
}

/// `2 min 05 s`
fn on_a_clock(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min {:02} s", seconds / 60, seconds % 60),
    }
}

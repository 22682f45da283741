//! A game of shed in words, a line for each turn.

use crate::{
    cli::console,
    error::Result,
    shed::{Card, Event, Fate, Seat, ShedRules},
    text::counted,
};

pub struct Transcript<'a> {
    rules: &'a ShedRules,
    /// How many events have been printed.
    printed: usize,
    turn: u32,
    seat: Seat,
}

impl<'a> Transcript<'a> {
    pub fn new(rules: &'a ShedRules) -> Self {
        Self { rules, printed: 0, turn: 0, seat: 0 }
    }

    /// Prints the part of a game's history that is new since the last time.
    pub fn print(&mut self, history: impl Iterator<Item = Event>) -> Result<()> {
        let events: Vec<Event> = history.skip(self.printed).collect();
        self.printed += events.len();
        let starts_a_line = |earlier: &Event, later: &Event| match (earlier, later) {
            (Event::Dealt(earlier, _), Event::Dealt(later, _)) => earlier != later,
            _ => matches!(later, Event::Turn(_) | Event::JumpedIn(_) | Event::TurnedUp(_)),
        };
        for line in events.chunk_by(|earlier, later| !starts_a_line(earlier, later)) {
            if let Event::Turn(seat) | Event::JumpedIn(seat) = line[0] {
                (self.turn, self.seat) = (self.turn + 1, seat);
            }
            let is_a_run = |a: &Event, b: &Event| {
                matches!((a, b), (Event::Drew(..), Event::Drew(..)) | (Event::Dealt(..), Event::Dealt(..)))
            };
            let deeds: Vec<String> = line.chunk_by(is_a_run).filter_map(|run| self.deed(run)).collect();
            match line[0] {
                _ if deeds.is_empty() => {}
                _ if self.turn == 0 => console::say(deeds.join("; "))?,
                _ => console::say(format_args!(
                    "Turn {}: seat {} {}",
                    self.turn,
                    self.seat + 1,
                    deeds.join("; ")
                ))?,
            }
        }
        Ok(())
    }

    /// One event, or a run of cards drawn or dealt.
    fn deed(&self, run: &[Event]) -> Option<String> {
        let deck = &self.rules.deck;
        Some(match run[0] {
            Event::Turn(_) | Event::RequestEnded(_, Fate::Met) => return None,
            Event::Dealt(seat, _) => format!("Seat {} is dealt {}", seat + 1, self.cards(run)),
            Event::TurnedUp(card) => format!("{} is turned up", deck.name(card)),
            Event::Played(card) => format!("plays {}", deck.name(card)),
            Event::Drew(..) => format!("draws {}", self.cards(run)),
            Event::JumpedIn(_) => "jumps in".into(),
            Event::PenaltyCancelled(penalty) => {
                format!("cancels a penalty of {}", counted(penalty.cards.into(), "card"))
            }
            Event::Swapped(by, other) => format!("{}swaps hands with seat {}", self.subject(by), other + 1),
            Event::Rotated => "every hand moves on a seat".into(),
            Event::Passed => "passes".into(),
            Event::Reshuffled => "reshuffles the discards".into(),
            Event::PenaltyTaken(penalty) => {
                format!("takes a penalty of {}", counted(penalty.cards.into(), "card"))
            }
            Event::Requested(by, request) => {
                format!("{}requests the {} {}", self.subject(by), request.kind, deck.named(request))
            }
            Event::RequestEnded(_, Fate::Overridden) => "overrides the request".into(),
            Event::RequestEnded(_, Fate::Lapsed) => "the request lapses".into(),
            Event::Reversed => "the order of play turns round".into(),
            Event::Skipped(seat) => format!("seat {} is skipped", seat + 1),
        })
    }

    /// Within a turn, the line has named its player already.
    fn subject(&self, seat: Seat) -> String {
        if self.turn > 0 { String::new() } else { format!("seat {} ", seat + 1) }
    }

    /// The cards by name, or their number if they are hidden.
    fn cards(&self, run: &[Event]) -> String {
        let card = |event: &Event| {
            if let Event::Dealt(_, card) | Event::Drew(_, card) = *event { card } else { None }
        };
        match run.iter().map(card).collect::<Option<Vec<Card>>>() {
            Some(cards) => self.rules.deck.names(&cards),
            None => counted(run.len() as u64, "card"),
        }
    }
}

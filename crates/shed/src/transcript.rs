//! A game of shed in words, a line for each turn.

use oddsmith_core::{section::figure::capital, text::counted};

use crate::{
    event::{Event, Fate},
    names::Names,
    seat::Seat,
};

pub struct Line {
    /// From 1. The deal comes before the first.
    pub turn: u32,
    pub text: String,
}

pub struct Transcript<'a> {
    names: &'a dyn Names,
    /// How many events have been told.
    told: usize,
    turn: u32,
    seat: Seat,
}

impl<'a> Transcript<'a> {
    pub fn new(names: &'a dyn Names) -> Self {
        Self { names, told: 0, turn: 0, seat: 0 }
    }

    /// Tells the part of a game's history that is new since the last time.
    pub fn news(&mut self, history: impl Iterator<Item = Event>) -> Vec<Line> {
        let events: Vec<Event> = history.skip(self.told).collect();
        self.told += events.len();
        let starts_a_line = |earlier: &Event, later: &Event| match (earlier, later) {
            (Event::Dealt(earlier, _), Event::Dealt(later, _)) => earlier != later,
            _ => matches!(later, Event::TurnedUp(_)) || later.begins_turn_of().is_some(),
        };
        events
            .chunk_by(|earlier, later| !starts_a_line(earlier, later))
            .filter_map(|line| self.line(line))
            .collect()
    }

    fn line(&mut self, events: &[Event]) -> Option<Line> {
        if let Some(seat) = events[0].begins_turn_of() {
            (self.turn, self.seat) = (self.turn + 1, seat);
        }
        let is_a_run = |a: &Event, b: &Event| {
            matches!(
                (a, b),
                (Event::Drew(..), Event::Drew(..))
                    | (Event::Dealt(..), Event::Dealt(..))
                    | (Event::Discarded(_), Event::Discarded(_))
            )
        };
        let deeds = Vec::from_iter(events.chunk_by(is_a_run).filter_map(|run| self.deed(run))).join("; ");
        let text = match self.turn {
            _ if deeds.is_empty() => return None,
            0 => deeds,
            _ => format!("{} {deeds}", self.names.seat(self.seat)),
        };
        Some(Line { turn: self.turn, text })
    }

    /// One event, or a run of cards drawn, dealt or discarded.
    fn deed(&self, run: &[Event]) -> Option<String> {
        let names = self.names;
        Some(match run[0] {
            Event::Turn(_) | Event::RequestEnded(_, Fate::Met) => return None,
            Event::Dealt(seat, _) => format!("{} is dealt {}", capital(&names.seat(seat)), self.cards(run)),
            Event::TurnedUp(card) => format!("{} is turned up", names.card(card)),
            Event::Played(card) => format!("plays {}", names.card(card)),
            Event::Drew(..) => format!("draws {}", self.cards(run)),
            Event::Discarded(_) => format!("also discards {}", self.cards(run)),
            Event::WentOut => "holds too many cards, and is knocked out".into(),
            Event::LastPenalty(seat, penalty) => {
                format!("{} takes a last penalty of {}", names.seat(seat), penalty.in_words())
            }
            Event::JumpedIn(_) => "jumps in".into(),
            Event::PenaltyCancelled(penalty) => {
                format!("cancels a penalty of {}", penalty.in_words())
            }
            Event::Swapped(by, other) => {
                format!("{}swaps hands with {}", self.subject(by), names.seat(other))
            }
            Event::Rotated => "every hand passes to the next player".into(),
            Event::Passed => "passes".into(),
            Event::Reshuffled => "reshuffles the discards".into(),
            Event::PenaltyTaken(penalty) => {
                format!("takes a penalty of {}", penalty.in_words())
            }
            Event::Requested(by, request) => {
                format!("{}requests {}", self.subject(by), names.request(request))
            }
            Event::RequestEnded(_, Fate::Overridden) => "overrides the request".into(),
            Event::RequestEnded(_, Fate::Lapsed) => "the request lapses".into(),
            Event::Reversed => "the order of play turns round".into(),
            Event::Skipped(seat) => format!("{} is skipped", names.seat(seat)),
        })
    }

    /// Within a turn, the line has named its player already.
    fn subject(&self, seat: Seat) -> String {
        if self.turn > 0 { String::new() } else { self.names.seat(seat) + " " }
    }

    /// The cards by name, or their number if they are hidden.
    fn cards(&self, run: &[Event]) -> String {
        let name = |event: &Event| match *event {
            Event::Dealt(_, card) | Event::Drew(_, card) => card.map(|card| self.names.card(card)),
            Event::Discarded(card) => Some(self.names.card(card)),
            _ => None,
        };
        let names: Option<Vec<String>> = run.iter().map(name).collect();
        names.map_or_else(|| counted(run.len() as u64, "card"), |names| names.join(" "))
    }
}

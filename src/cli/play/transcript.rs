//! A game of shed in words. A person at the table is shown no cards but their own.

use std::cell::RefCell;

use crate::{
    cli::console,
    error::Result,
    shed::{Card, Event, Fate, Seat, ShedRules, Watcher},
    text::counted,
};

pub struct Transcript<'a> {
    rules: &'a ShedRules,
    /// The person's seat, if there is one.
    own: Option<Seat>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    /// Not yet printed.
    events: Vec<Event>,
    turn: u32,
    seat: Seat,
}

impl<'a> Transcript<'a> {
    pub fn new(rules: &'a ShedRules, own: Option<Seat>) -> Self {
        Self { rules, own, state: RefCell::default() }
    }

    /// Prints what has happened since the last time: a line for each turn.
    pub fn print(&self) -> Result<()> {
        let state = &mut *self.state.borrow_mut();
        let events = std::mem::take(&mut state.events);
        let starts_a_line = |earlier: &Event, later: &Event| match (earlier, later) {
            (Event::Dealt(earlier, _), Event::Dealt(later, _)) => earlier != later,
            _ => matches!(later, Event::Turn(_) | Event::TurnedUp(_)),
        };
        for line in events.chunk_by(|earlier, later| !starts_a_line(earlier, later)) {
            if let Event::Turn(seat) = line[0] {
                (state.turn, state.seat) = (state.turn + 1, seat);
            }
            let is_a_run = |a: &Event, b: &Event| {
                matches!((a, b), (Event::Drew(_), Event::Drew(_)) | (Event::Dealt(..), Event::Dealt(..)))
            };
            let deeds: Vec<String> =
                line.chunk_by(is_a_run).filter_map(|run| self.deed(run, state.seat)).collect();
            match line[0] {
                _ if deeds.is_empty() => {}
                Event::Dealt(..) | Event::TurnedUp(_) => console::say(deeds.join("; "))?,
                _ => console::say(format_args!(
                    "Turn {}: seat {} {}",
                    state.turn,
                    state.seat + 1,
                    deeds.join("; ")
                ))?,
            }
        }
        Ok(())
    }

    /// One event, or a run of cards drawn or dealt, in the turn of `seat`.
    fn deed(&self, run: &[Event], seat: Seat) -> Option<String> {
        let deck = &self.rules.deck;
        Some(match run[0] {
            Event::Turn(_) | Event::RequestEnded(_, Fate::Met) => return None,
            Event::Dealt(seat, _) => format!("Seat {} is dealt {}", seat + 1, self.cards(run, seat)),
            Event::TurnedUp(card) => format!("{} is turned up", deck.name(card)),
            Event::Played(card) => format!("plays {}", deck.name(card)),
            Event::Drew(_) => format!("draws {}", self.cards(run, seat)),
            Event::Passed => "passes".into(),
            Event::Reshuffled => "reshuffles the discards".into(),
            Event::PenaltyTaken(penalty) => {
                format!("takes a penalty of {}", counted(penalty.cards.into(), "card"))
            }
            Event::Requested(by, request) => {
                let who = if by == seat { String::new() } else { format!("seat {} ", by + 1) };
                format!("{who}requests the {} {}", request.kind, deck.named(request))
            }
            Event::RequestEnded(_, Fate::Overridden) => "overrides the request".into(),
            Event::RequestEnded(_, Fate::Lapsed) => "the request lapses".into(),
            Event::Reversed => "the order of play turns round".into(),
            Event::Skipped(seat) => format!("seat {} is skipped", seat + 1),
        })
    }

    fn cards(&self, run: &[Event], holder: Seat) -> String {
        if self.own.is_some_and(|own| own != holder) {
            return counted(run.len() as u64, "card");
        }
        let card = |event: &Event| {
            if let Event::Dealt(_, card) | Event::Drew(card) = *event { Some(card) } else { None }
        };
        self.names(&run.iter().filter_map(card).collect::<Vec<_>>())
    }

    pub fn names(&self, cards: &[Card]) -> String {
        cards.iter().map(|&card| self.rules.deck.name(card)).collect::<Vec<_>>().join(" ")
    }
}

impl Watcher for &Transcript<'_> {
    fn see(&mut self, event: Event) {
        self.state.borrow_mut().events.push(event);
    }
}

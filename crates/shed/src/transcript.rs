//! A game of shed in words, a line for each turn.

use oddsmith_core::{section::figure::capital, text::counted};

use crate::{
    event::{Event, Fate, Transfer},
    names::{Names, in_a_row},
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
        let is_a_run = |a: &Event, b: &Event| match (*a, *b) {
            (Event::Drew(one, _), Event::Drew(other, _))
            | (Event::PutAway(one, _), Event::PutAway(other, _)) => one == other,
            (Event::Gave(one), Event::Gave(other)) | (Event::Took(one), Event::Took(other)) => {
                (one.from, one.to) == (other.from, other.to)
            }
            (Event::Dealt(..), Event::Dealt(..)) | (Event::Discarded(_), Event::Discarded(_)) => true,
            _ => false,
        };
        let (mut deeds, mut last_doer) = (Vec::new(), None);
        for run in events.chunk_by(is_a_run) {
            let deed = match (events, run[0]) {
                // Only for a roulette does a turn begin with naming a suit, and go on with drawing.
                (
                    [Event::Turn(_), first, Event::Drew(..) | Event::Reshuffled, ..],
                    Event::Requested(_, suit),
                ) if *first == run[0] => Some(format!("names {} for the roulette", self.names.request(suit))),
                _ => self.deed(run),
            };
            let Some(deed) = deed else { continue };
            let doer = self.doer(run[0]);
            // A deed goes without a name while it is plain whose it is.
            deeds.push(match doer {
                Some(seat) if doer != last_doer || self.turn == 0 => {
                    format!("{} {deed}", self.names.seat(seat))
                }
                _ => deed,
            });
            last_doer = doer.or(last_doer);
        }
        if deeds.is_empty() {
            return None;
        }
        let text = deeds.join("; ");
        Some(Line { turn: self.turn, text })
    }

    /// One event, or a run of cards drawn, dealt, discarded, given or taken.
    fn deed(&self, run: &[Event]) -> Option<String> {
        let names = self.names;
        Some(match run[0] {
            Event::Turn(_) | Event::RequestEnded(_, Fate::Met) => return None,
            Event::Dealt(seat, _) => format!("{} is dealt {}", capital(&names.seat(seat)), self.cards(run)),
            Event::TurnedUp(card) => format!("{} is turned up", names.card(card)),
            Event::Played(card) => format!("plays {}", names.card(card)),
            Event::Drew(..) => format!("draws {}", self.cards(run)),
            Event::Discarded(_) => format!("also discards {}", self.cards(run)),
            Event::WentOut | Event::PutOut(_) => "holds too many cards, and is knocked out".into(),
            Event::LastPenalty(_, penalty) => {
                format!("takes a last penalty of {}", penalty.in_words())
            }
            Event::JumpedIn(_) => "jumps in".into(),
            Event::PenaltyCancelled(penalty) => {
                format!("cancels a penalty of {}", penalty.in_words())
            }
            Event::Swapped(_, other) => {
                format!("swaps hands with {}", names.seat(other))
            }
            Event::Rotated => "every hand passes to the next player".into(),
            Event::Passed => "passes".into(),
            Event::Reshuffled => "the discards are reshuffled".into(),
            Event::PenaltyTaken(penalty) => {
                format!("takes a penalty of {}", penalty.in_words())
            }
            Event::Requested(_, request) => {
                format!("requests {}", names.request(request))
            }
            Event::RequestEnded(_, Fate::Overridden) => "overrides the request".into(),
            Event::RequestEnded(_, Fate::Lapsed) => "the request lapses".into(),
            Event::Reversed => "the order of play turns round".into(),
            Event::Skipped(seat) => format!("{} is skipped", names.seat(seat)),
            Event::Opened(suit) => format!("opens {}", names.request(suit)),
            Event::PowersLost => "the cards under it lose their powers".into(),
            Event::Chose(seat) => format!("chooses {}", names.seat(seat)),
            Event::PutAway(..) => format!("discards {}", self.cards(run)),
            Event::Gave(Transfer { to, .. }) => format!("gives {} to {}", self.cards(run), names.seat(to)),
            Event::Took(Transfer { from, .. }) => {
                format!("takes {} from {}", self.cards(run), names.seat(from))
            }
            Event::WillMiss(_, turns) => format!("will miss {}", counted(turns.into(), "turn")),
            Event::MissedTurn(seat) => format!("{} misses a turn", names.seat(seat)),
            Event::PenaltySent(seat) => format!("the penalty goes to {}", names.seat(seat)),
            Event::AcceptedSkip => "accepts the skip".into(),
            Event::Challenged { seat, had_cheated } => {
                format!(
                    "challenges {}, who {}",
                    names.seat(seat),
                    if had_cheated { "had cheated" } else { "was honest" }
                )
            }
            Event::Called => "calls the last card".into(),
            Event::Forgot => "forgets to call the last card".into(),
            Event::Left => "has no cards left, and leaves the game".into(),
        })
    }

    /// The seat that is the subject of an event's words, unless they name their own.
    fn doer(&self, event: Event) -> Option<Seat> {
        match event {
            Event::Drew(seat, _)
            | Event::PutAway(seat, _)
            | Event::WillMiss(seat, _)
            | Event::PutOut(seat)
            | Event::LastPenalty(seat, _)
            | Event::Swapped(seat, _)
            | Event::Requested(seat, _) => Some(seat),
            Event::Dealt(..)
            | Event::TurnedUp(_)
            | Event::Rotated
            | Event::Reversed
            | Event::Reshuffled
            | Event::PowersLost
            | Event::Skipped(_)
            | Event::MissedTurn(_)
            | Event::PenaltySent(_)
            | Event::RequestEnded(_, Fate::Lapsed) => None,
            _ => Some(self.seat),
        }
    }

    /// The cards by name, or their number if they are hidden.
    fn cards(&self, run: &[Event]) -> String {
        let name = |event: &Event| match *event {
            Event::Dealt(_, card) | Event::Drew(_, card) => card.map(|card| self.names.card(card)),
            Event::Gave(transfer) | Event::Took(transfer) => transfer.card.map(|card| self.names.card(card)),
            Event::Discarded(card) | Event::PutAway(_, card) => Some(self.names.card(card)),
            _ => None,
        };
        let Some(names) = run.iter().map(name).collect::<Option<Vec<String>>>() else {
            return counted(run.len() as u64, "card");
        };
        in_a_row(&names)
    }
}

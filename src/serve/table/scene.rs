//! The table as one visitor may see it. All that a page learns of a game is made here, from a seat's view.
//!
//! Others are told whose turn it is, but not what kind of decision is being made, or who could jump in: that would
//! give a card away. `pages/table/connection.js` has the types.

use serde_json::{Value, json};

use super::{
    order::Choice,
    room::{Chair, Room},
    suits::{Look, looks},
};
use crate::{
    output::transcript::Transcript,
    shed::{
        Action, Card, Ending, Event, Names, Phase, Request, RequestKind, Seat, SeatView, Sequel, State, View,
        powers_in_words,
    },
    text::counted,
};

/// How many turns the log goes back.
const TURNS_TOLD: usize = 12;

pub fn scene(room: &Room, token: &str, link: &str) -> Value {
    let (rules, you) = (&room.house.rules, room.player_of(token));
    let is_host = room.is_host(token);
    let chair = |(player, chair): (usize, &Chair)| {
        let person = chair.person.as_ref().map(|person| {
            json!({ "isReady": person.is_ready, "isReplaced": person.is_replaced, "isPresent": room.present.contains(&person.token) })
        });
        let score = rules.match_score.map(|_| room.series.scores[player]);
        json!({ "name": name_of(room, player), "bot": chair.bot.name, "person": person, "wins": chair.wins, "score": score })
    };
    let mut scene = json!({
        "link": link,
        "rules": room.house.sheet,
        "you": you,
        "host": is_host.then(|| json!({ "bots": Value::from_iter(room.house.bots.iter().map(|bot| bot.name.as_str())) })),
        "allowsHints": room.allows_hints,
        "hurriesBots": room.hurries_bots,
        "games": room.games,
        "chairs": Value::from_iter(room.chairs.iter().enumerate().map(chair)),
    });
    // `json!` would copy it.
    scene["game"] = room
        .game
        .as_ref()
        .map(|game| Onlooker::new(room, game, you).game(room.decision_of(token).is_some()))
        .into();
    scene
}

fn name_of(room: &Room, player: usize) -> String {
    let chair = &room.chairs[player];
    chair.person.as_ref().map_or_else(|| format!("Bot {}", player + 1), |person| person.name.clone())
}

struct Onlooker<'a> {
    room: &'a Room,
    game: &'a State,
    /// Theirs, unless they only watch.
    seat: Option<Seat>,
    /// Without a seat, only what is public is read from it.
    view: SeatView<'a>,
    suits: Vec<Look<'a>>,
}

impl<'a> Onlooker<'a> {
    fn new(room: &'a Room, game: &'a State, player: Option<usize>) -> Self {
        let seat = (0..room.chairs.len()).find(|&seat| Some(game.player_at(seat)) == player);
        Self {
            room,
            game,
            seat,
            view: game.view(seat.unwrap_or(0)),
            suits: looks(&room.house.rules.deck.suits),
        }
    }

    fn game(&self, is_to_move: bool) -> Value {
        let (view, history) = (&self.view, self.game.history());
        let mut held = vec![0; self.room.chairs.len()];
        (0..held.len()).for_each(|seat| held[self.game.player_at(seat)] = view.held_by(seat));
        let turn = history.iter().rev().find_map(|event| event.begins_turn_of());
        json!({
            "hand": self.seat.map(|_| Value::from_iter(view.cards().into_iter().map(|card| self.face(card)))),
            "top": self.face(view.top()),
            "held": held,
            "pack": view.pack_size(),
            "penalty": view.penalty().cards,
            "request": view.request().map(|request| self.named(request)),
            "turn": self.game.to_move().map(|_| self.game.player_at(turn.unwrap_or(self.room.chairs.len() - 1))),
            "isReversed": history.iter().filter(|&&event| event == Event::Reversed).count() % 2 == 1,
            "log": self.log(),
            "decision": is_to_move.then(|| self.decision()),
            "result": self.game.ending().map(|ending| self.result(ending)),
        })
    }

    fn face(&self, card: Card) -> Value {
        let face = self.room.house.rules.deck.face(card);
        let suit = face.suit.map(|suit| self.suits[usize::from(suit)]);
        json!({ "id": card.0, "rank": self.view.face(card).0, "suit": suit, "powers": powers_in_words(face) })
    }

    fn named(&self, request: Request) -> Value {
        match request.kind {
            RequestKind::Suit => json!({ "suit": self.suits[usize::from(request.named)] }),
            RequestKind::Rank => json!({ "rank": self.view.named(request) }),
        }
    }

    fn log(&self) -> Vec<String> {
        let history = self.game.history();
        let mut starts = (0..history.len()).rev().filter(|&place| history[place].begins_turn_of().is_some());
        let recent = history[starts.nth(TURNS_TOLD).unwrap_or(0)..]
            .iter()
            .filter(|event| !matches!(event, Event::Dealt(..)));
        let lines = Transcript::new(self).news(recent.map(|event| event.seen_by(self.seat)));
        lines.into_iter().map(|line| line.text).collect()
    }

    fn decision(&self) -> Value {
        let penalty = counted(self.view.penalty().cards.into(), "card");
        let can_play = !self.view.legal_cards().is_empty();
        let prompt = match self.game.phase() {
            Phase::PassOnOrTake if can_play => format!("Answer the penalty with a card, or take {penalty}"),
            Phase::PassOnOrTake => format!("You must take {penalty}"),
            Phase::PlayOrDraw if can_play => "Play a card, or draw".into(),
            Phase::PlayOrDraw => "No card fits, so draw".into(),
            Phase::PlayOrPass if can_play => "There is nothing to draw, so play a card".into(),
            Phase::PlayOrPass => "There is nothing to play or draw".into(),
            Phase::PlayDrawnOrKeep => "Play the card you drew, or keep it".into(),
            Phase::PlayAnotherOrKeep => "Play another of that rank, or keep it".into(),
            Phase::JumpInOrKeep => "Quick: jump in with the twin, or keep it".into(),
            Phase::Swap => "Whose hand do you want?".into(),
            Phase::Request(kind) => format!("Request a {kind}"),
            Phase::Over => String::new(),
        };
        let option = |action: Action| {
            let (label, named) = match action {
                Action::Play(card) => (self.card(card), None),
                Action::Draw => ("Draw".into(), None),
                Action::TakePenalty => (format!("Take {penalty}"), None),
                Action::Keep => ("Keep".into(), None),
                Action::Pass => ("Pass".into(), None),
                Action::Request(request) => (self.request(request), Some(self.named(request))),
                Action::Swap(seat) => (self.seat(seat), None),
            };
            json!({ "choice": Choice::of(action), "label": label, "named": named })
        };
        let options = Value::from_iter(self.game.legal_actions().into_iter().map(option));
        json!({ "ticket": self.room.ticket, "prompt": prompt, "options": options })
    }

    fn result(&self, Ending { winner, turns, points }: Ending) -> Value {
        let wins = |player: usize| match self.seat {
            Some(seat) if self.game.player_at(seat) == player => "You win".into(),
            _ => name_of(self.room, player) + " wins",
        };
        let headline = match (winner.map(|seat| wins(self.game.player_at(seat))), self.room.sequel) {
            (_, Sequel::EndOfMatch(Some(player))) => wins(player) + " the match!",
            (_, Sequel::EndOfMatch(None)) => "Nobody wins the match.".into(),
            (Some(wins), Sequel::NextGame) => format!("{wins} {}.", counted(points.into(), "point")),
            (Some(wins), Sequel::Nothing) => wins + "!",
            (None, _) => "Nobody wins this game.".into(),
        };
        json!({ "headline": headline, "comparison": self.room.house.compare(turns), "matchGoesOn": self.room.sequel == Sequel::NextGame })
    }
}

impl Names for Onlooker<'_> {
    fn seat(&self, seat: Seat) -> String {
        name_of(self.room, self.game.player_at(seat))
    }

    fn card(&self, card: Card) -> String {
        let (rank, suit) = (self.view.face(card).0, self.room.house.rules.deck.face(card).suit);
        suit.map_or(rank.into(), |suit| self.suits[usize::from(suit)].card(rank))
    }

    fn suit(&self, suit: usize) -> String {
        self.suits[suit].word.into()
    }

    fn request(&self, request: Request) -> String {
        match request.kind {
            RequestKind::Suit => self.suits[usize::from(request.named)].word.into(),
            RequestKind::Rank => format!("the rank {}", self.view.named(request)),
        }
    }
}

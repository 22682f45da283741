//! The table as one visitor may see it. All that a page learns of a game is made here, from a seat's view.
//!
//! Others are told whose turn it is, but not what kind of decision is being made, or who could jump in: that would
//! give a card away.

use oddsmith_answer::shed::Wording;
use oddsmith_shed::{
    Action, Card, Event, Phase, Request, RequestKind, Seat, SeatView, State, View, powers_in_words, prompt,
    transcript::Transcript,
};

use super::{
    message::{
        Alternative, Countdown, Decision, ForTheHost, Named, Scene, SeenCard, SeenChair, SeenGame, SeenPerson,
    },
    order::Choice,
    outcome::outcome,
    pause::TIME_TO_JUMP_IN,
    room::Room,
    seating::Chair,
};

/// How many turns the log goes back.
const TURNS_TOLD: usize = 12;

pub fn scene<'a>(room: &'a Room, token: &'a str, link: &'a str) -> Scene<'a> {
    let is_host = room.is_host(token);
    let chair = |(player, chair): (usize, &'a Chair)| {
        let person = chair.person.as_ref().map(|person| SeenPerson {
            is_ready: person.is_ready,
            is_replaced: person.is_replaced,
            is_present: room.is_present(&person.token),
            is_host: room.is_host(&person.token),
            has_moved: person.has_moved,
            was_yours: person.had_token(token),
        });
        SeenChair { name: room.occupant(player).name, bot: &chair.bot.name, person, wins: chair.wins }
    };
    Scene {
        link,
        title: room.house.title.as_deref(),
        playtest: &room.playtest.findings,
        rules: &room.house.sheet,
        you: room.player_of(token),
        has_free_seat: room.free_chair().is_some(),
        host_name: room.player_of(room.host()).map(|player| room.occupant(player).name),
        host: is_host.then(|| ForTheHost {
            bots: room.house.bots.iter().map(|bot| bot.name.as_str()).collect(),
            games_not_downloaded: room.games - room.games_downloaded,
        }),
        allows_hints: room.allows_hints,
        hurries_bots: room.hurries_bots,
        games: room.games,
        chairs: Vec::from_iter(room.chairs.iter().enumerate().map(chair)),
        game: room.game.as_ref().map(|game| Onlooker::new(room, game, token).game()),
    }
}

struct Onlooker<'a> {
    room: &'a Room,
    game: &'a State,
    token: &'a str,
    /// Theirs, unless they only watch.
    seat: Option<Seat>,
    /// Without a seat, only what is public is read from it.
    view: SeatView<'a>,
    /// As much of the game's history as may be shown yet.
    history: &'a [Event],
    wording: Wording<'a>,
}

impl<'a> Onlooker<'a> {
    fn new(room: &'a Room, game: &'a State, token: &'a str) -> Self {
        let players = || (0..room.chairs.len()).map(|seat| game.player_at(seat));
        let seat = room.entrant_of(token).and_then(|own| players().position(|player| player == own));
        let names = players().map(|player| room.entrants[player].name.as_str()).collect();
        let events_shown = room.pause.as_ref().map_or(game.history().len(), |pause| pause.events_shown);
        Self {
            room,
            game,
            token,
            seat,
            view: game.view(seat.unwrap_or(0)),
            history: &game.history()[..events_shown],
            wording: Wording::new(&room.house.rules, names),
        }
    }

    fn game(&self) -> SeenGame<'a> {
        let Self { room, game, view, history, .. } = *self;
        let (players, you) = (room.chairs.len(), self.seat.map(|seat| game.player_at(seat)));
        let mut seats = Vec::from_iter(0..players);
        seats.sort_by_key(|&seat| game.player_at(seat));
        let turn = match game.phase() {
            Phase::Discard => game.to_move(),
            _ => history.iter().rev().find_map(|event| event.begins_turn_of()),
        };
        let pause = room.pause.as_ref();
        SeenGame {
            names: Vec::from_iter(room.entrants.iter().map(|entrant| entrant.name.as_str())),
            you,
            scores: room.house.rules.match_end.map(|_| room.series.scores[..players].to_vec()),
            hand: self.seat.map(|_| Vec::from_iter(view.cards().into_iter().map(|card| self.face(card)))),
            top: self.face(view.top()),
            held: Vec::from_iter(seats.iter().map(|&seat| view.held_by(seat))),
            is_out: Vec::from_iter(seats.iter().map(|&seat| view.is_out(seat))),
            plays_on: room.house.rules.play_on,
            turns_to_miss: Vec::from_iter(seats.iter().map(|&seat| self.turns_to_miss(seat))),
            pack: view.pack_size(),
            penalty: view.penalty().cards,
            request: view.request().map(|request| self.named(request)),
            turn: room.to_move().map(|_| game.player_at(turn.unwrap_or(players - 1))),
            pause: pause
                .map(|pause| Countdown { after: pause.events_shown, seconds: TIME_TO_JUMP_IN.as_secs() }),
            is_reversed: history.iter().filter(|&&event| event == Event::Reversed).count() % 2 == 1,
            log: self.log(),
            decision: room.decision_of(self.token).map(|_| self.turn()).or_else(|| self.chance_to_jump_in()),
            result: game.ending().map(|ending| outcome(room, game, ending, you)),
        }
    }

    /// During a pause, the count is as it was before play moved on.
    fn turns_to_miss(&self, seat: Seat) -> u32 {
        let not_shown = &self.game.history()[self.history.len()..];
        self.view.turns_to_miss(seat)
            + not_shown.iter().filter(|&&event| event == Event::MissedTurn(seat)).count() as u32
    }

    fn face(&self, card: Card) -> SeenCard<'a> {
        let face = self.room.house.rules.deck.face(card);
        let suit = face.suit.map(|suit| self.wording.suits[usize::from(suit)]);
        SeenCard {
            id: card.0,
            rank: self.view.face(card).0.into(),
            suit,
            powers: powers_in_words(face, &self.room.house.rules.deck),
            is_action: face.is_action,
        }
    }

    fn named(&self, request: Request) -> Named<'a> {
        match request.kind {
            RequestKind::Suit => Named::Suit(self.wording.suits[usize::from(request.named)]),
            RequestKind::Rank => Named::Rank(self.view.named(request).into()),
        }
    }

    fn log(&self) -> Vec<String> {
        let history = self.history;
        let mut starts = (0..history.len()).rev().filter(|&place| history[place].begins_turn_of().is_some());
        let recent = history[starts.nth(TURNS_TOLD).unwrap_or(0)..]
            .iter()
            .filter(|event| !matches!(event, Event::Dealt(..)));
        let lines = Transcript::new(&self.wording).news(recent.map(|event| event.seen_by(self.seat)));
        lines.into_iter().map(|line| line.text).collect()
    }

    fn turn(&self) -> Decision<'a> {
        self.decision(
            &prompt::question(self.game.phase(), &self.view, &self.wording),
            self.game.legal_actions(),
        )
    }

    fn chance_to_jump_in(&self) -> Option<Decision<'a>> {
        let (pause, (seat, game)) = (self.room.pause.as_ref()?, self.room.chance_to_jump_in(self.token)?);
        let twins = game.view(seat).legal_cards().into_iter().map(Action::Play).collect();
        Some(if pause.jumps.contains_key(&seat) {
            self.decision("You will jump in when the countdown ends", vec![Action::Keep])
        } else {
            self.decision("Quick: play the same card to jump in", twins)
        })
    }

    fn decision(&self, prompt: &str, actions: Vec<Action>) -> Decision<'a> {
        let option = |action: Action| {
            let label = prompt::label(action, &self.view, &self.wording);
            let named = if let Action::Request(request) = action { Some(self.named(request)) } else { None };
            let is_cheating = matches!(action, Action::Play(card) if self.view.would_cheat(card));
            Alternative { choice: Choice::of(action), label, named, is_cheating }
        };
        Decision {
            ticket: self.room.ticket,
            prompt: prompt.into(),
            may_call: self.room.house.rules.call.is_some()
                && !matches!(self.game.phase(), Phase::ChallengeOrAccept),
            options: actions.into_iter().map(option).collect(),
        }
    }
}

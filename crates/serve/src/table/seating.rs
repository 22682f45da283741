//! Who sits where, who is away, and who is the host.

use oddsmith_core::error::{Result, refuse};
use oddsmith_shed::{Bot, Sequel};

use super::{name, room::Room};
use crate::gate::is_same_secret;

const BROWSERS_REMEMBERED: usize = 8;

pub struct Chair {
    /// It plays unless a person does.
    pub bot: Bot,
    pub person: Option<Person>,
    pub wins: u32,
}

pub struct Person {
    pub token: String,
    pub name: String,
    pub is_ready: bool,
    /// Whether the bot plays on for them.
    pub is_replaced: bool,
    /// Whether another browser has taken the seat over since the last deal.
    pub has_moved: bool,
    /// Those of the browsers that had the seat before, in order. Each may take it back from any later one.
    earlier_tokens: Vec<String>,
}

impl Person {
    pub fn had_token(&self, token: &str) -> bool {
        self.earlier_tokens.iter().any(|earlier| is_same_secret(earlier, token))
    }
}

/// Who was dealt into a game. The game stays theirs when the chairs change hands afterwards.
pub struct Entrant {
    pub name: String,
    /// A bot has none.
    pub token: Option<String>,
}

impl Chair {
    /// The person who makes its decisions.
    pub fn player(&self) -> Option<&Person> {
        self.person.as_ref().filter(|person| !person.is_replaced)
    }
}

impl Room {
    /// The token of whoever opened the table. While they are away, it is that of the seated person who has been
    /// connected for longest.
    pub fn host(&self) -> &str {
        let stand_in = self.present.iter().find(|token| self.player_of(token).is_some());
        stand_in.filter(|_| !self.is_present(&self.opener)).unwrap_or(&self.opener)
    }

    pub fn is_host(&self, token: &str) -> bool {
        is_same_secret(token, self.host())
    }

    /// Whether this visitor opened the table, or has a seat, or may take one back.
    pub fn belongs(&self, token: &str) -> bool {
        let had_a_seat =
            self.chairs.iter().flat_map(|chair| &chair.person).any(|person| person.had_token(token));
        is_same_secret(token, &self.opener) || self.player_of(token).is_some() || had_a_seat
    }

    pub fn is_present(&self, token: &str) -> bool {
        self.present.iter().any(|other| other == token)
    }

    pub fn player_of(&self, token: &str) -> Option<usize> {
        self.chairs.iter().position(|chair| {
            chair.person.as_ref().is_some_and(|person| is_same_secret(&person.token, token))
        })
    }

    /// Which player this visitor was when the last game was dealt.
    pub fn entrant_of(&self, token: &str) -> Option<usize> {
        self.entrants
            .iter()
            .position(|entrant| entrant.token.as_ref().is_some_and(|own| is_same_secret(own, token)))
    }

    /// The person or bot who has this chair now.
    pub fn occupant(&self, player: usize) -> Entrant {
        match &self.chairs[player].person {
            Some(person) => Entrant { name: person.name.clone(), token: Some(person.token.clone()) },
            None => Entrant { name: format!("Bot {}", player + 1), token: None },
        }
    }

    /// The chair that a newcomer would get.
    pub fn free_chair(&self) -> Option<usize> {
        let empty = self.chairs.iter().position(|chair| chair.person.is_none());
        let given_up = self.chairs.iter().position(|chair| chair.player().is_none());
        // In a game, a newcomer could look at a bot's hand and get up again.
        empty.or(given_up.filter(|_| !self.keeps_seats())).filter(|_| self.in_play().is_none())
    }

    /// In a game or a match, a seat that a bot takes over stays its owner's to come back to.
    fn keeps_seats(&self) -> bool {
        self.in_play().is_some() || self.sequel == Sequel::NextGame
    }

    pub(super) fn own_player(&self, token: &str) -> Result<usize> {
        let Some(player) = self.player_of(token) else { refuse!("Sit down first.") };
        Ok(player)
    }

    pub(super) fn person(&mut self, token: &str) -> Result<&mut Person> {
        let player = self.own_player(token)?;
        Ok(self.chairs[player].person.as_mut().expect("they sit there"))
    }

    pub(super) fn sit(&mut self, token: &str, typed_name: &str) -> Result<()> {
        if self.player_of(token).is_some() {
            refuse!("You have a seat already.");
        }
        let name = name::checked(typed_name)?;
        let namesake = self
            .chairs
            .iter()
            .flat_map(|chair| &chair.person)
            .find(|other| name::is_same(&other.name, &name));
        let takes_it_back = namesake.is_some_and(|person| person.had_token(token));
        match (namesake.map(|person| person.token.clone()), self.free_chair()) {
            (Some(other), _) if self.is_present(&other) && !takes_it_back => refuse!(
                "Somebody here has that name. Choose another, or if it is you, close your other window first."
            ),
            (Some(old_token), _) => self.move_to_new_window(&old_token, token)?,
            (None, Some(player)) => {
                let person = Person {
                    token: token.into(),
                    name,
                    is_ready: false,
                    is_replaced: false,
                    has_moved: false,
                    earlier_tokens: Vec::new(),
                };
                (self.chairs[player].person, self.chairs[player].wins) = (Some(person), 0);
            }
            (None, None) if self.in_play().is_some() => refuse!("You can sit down when this game is over."),
            (None, None) if self.keeps_seats() => {
                refuse!("Every seat is taken, or kept for its player until the match is over. You can watch.")
            }
            (None, None) => refuse!("Every seat is taken. You can watch."),
        }
        Ok(())
    }

    /// A person who is away has come back in another browser, or somebody claims so. Or an earlier browser is back.
    fn move_to_new_window(&mut self, old_token: &str, token: &str) -> Result<()> {
        let person = self.person(old_token)?;
        let place = person.earlier_tokens.iter().position(|earlier| is_same_secret(earlier, token));
        if place.is_none() {
            person.earlier_tokens.push(old_token.into());
        }
        person.earlier_tokens.truncate(place.unwrap_or(BROWSERS_REMEMBERED));
        person.has_moved = place.is_none();
        (person.token, person.is_replaced) = (token.into(), false);
        if let Some(player) = self.entrant_of(old_token) {
            self.entrants[player].token = Some(token.into());
        }
        Ok(())
    }

    /// The host may give any seat to its bot. The other players may only give the seat of someone who is away.
    pub(super) fn replace(&mut self, token: &str, player: usize) -> Result<()> {
        let Some(chair) = self.chairs.get(player) else { refuse!("There is no such seat.") };
        let Some(person) = chair.player() else { return Ok(()) };
        if !self.is_host(token) {
            self.own_player(token)?;
            if self.is_present(&person.token) {
                refuse!("{} is here, so only the host can give their seat to a bot.", person.name);
            }
        }
        self.hand_to_bot(player);
        Ok(())
    }

    pub(super) fn hand_to_bot(&mut self, player: usize) {
        let is_kept = self.keeps_seats();
        let chair = &mut self.chairs[player];
        match &mut chair.person {
            Some(person) if is_kept => (person.is_replaced, person.is_ready) = (true, false),
            _ => (chair.person, chair.wins) = (None, 0),
        }
    }
}

//! One page's connection to a table: orders in, and scenes out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::value::{RawValue, to_raw_value};
use tokio::time::{interval_at, timeout};

use super::{
    message::{Chance, Hint, Message},
    order::{Choice, Greeting, HostOrder, Order},
    scene::scene,
    venue::{Venue, think},
};
use crate::{
    limits::{ORDERS_A_SECOND, VISITORS_AT_A_TABLE},
    socket::{Heard, Socket},
};

/// How often a page is pinged. Scripts cannot see pings, so the page is also sent a message, and it misses that
/// message if the line goes silent.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A page that has answered nothing for this long has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
const SHORTEST_TOKEN: usize = 16;
const GONE: &str = "This table has closed. Tables live in the server's memory: they end when it stops, when the host closes them, and after an idle hour.";

/// Counts as present while it lives.
struct Visit {
    venue: Arc<Venue>,
    token: String,
    /// When the current second began, and how many messages have come in it.
    second: Instant,
    messages: u32,
}

pub async fn receive(mut socket: Socket, venue: Option<Arc<Venue>>) {
    let farewell = match (timeout(LONGEST_SILENCE, socket.hear()).await, venue) {
        (_, None) => Some(GONE.into()),
        (Ok(Heard::Message(Greeting { token })), Some(venue)) if token.len() >= SHORTEST_TOKEN => {
            match Visit::begin(venue, token) {
                Some(visit) => visit.attend(&mut socket).await,
                None => Some(format!(
                    "At most {VISITORS_AT_A_TABLE} pages can be open at a table. Try again later."
                )),
            }
        }
        _ => Some(format!("A page must first send a token of at least {SHORTEST_TOKEN} letters.")),
    };
    if let Some(why) = farewell {
        socket.say(&Message::Gone(why)).await;
    }
}

impl Visit {
    /// Onlookers cannot crowd out the host or the players.
    fn begin(venue: Arc<Venue>, token: String) -> Option<Self> {
        let mut room = venue.room();
        let belongs = room.belongs(&token);
        if room.present.iter().filter(|other| !belongs || **other == token).count() >= VISITORS_AT_A_TABLE {
            return None;
        }
        room.present.push(token.clone());
        drop(room);
        venue.announce();
        Some(Self { venue, token, second: Instant::now(), messages: 0 })
    }

    /// Returns the last thing to say, if the page is there to hear it.
    async fn attend(mut self, socket: &mut Socket) -> Option<String> {
        let (mut changes, mut shown) = (self.venue.changes(), RawValue::NULL.to_owned());
        let mut heard_at = Instant::now();
        let mut beats = interval_at((heard_at + HEARTBEAT).into(), HEARTBEAT);
        changes.mark_changed();
        loop {
            let is_there = tokio::select! {
                _ = changes.changed() => {
                    let Some(now) = self.look() else { return Some(GONE.into()) };
                    // A message with no news would tell that somebody has made a hidden decision.
                    std::mem::replace(&mut shown, now).get() == shown.get() || socket.say(&shown).await
                }
                _ = beats.tick() => {
                    heard_at.elapsed() < LONGEST_SILENCE
                        && socket.ping().await
                        && socket.say(&Message::Heartbeat(true)).await
                }
                heard = socket.hear() => {
                    heard_at = Instant::now();
                    let reply = match heard {
                        Heard::Closed => return None,
                        _ if self.count_message() > 2 * ORDERS_A_SECOND => return Some(too_fast()),
                        _ if self.messages > ORDERS_A_SECOND => Some(Message::Refused(too_fast())),
                        Heard::Message(order) => self.pass_on(order).await,
                        Heard::Nonsense(why) => Some(Message::Refused(why)),
                        Heard::SignOfLife => None,
                    };
                    match reply {
                        Some(reply) => socket.say(&reply).await,
                        None => true,
                    }
                }
            };
            if !is_there {
                return None;
            }
        }
    }

    /// There is nothing to see at a table that has closed.
    fn look(&self) -> Option<Box<RawValue>> {
        let room = self.venue.room();
        if room.is_closed {
            return None;
        }
        let message = Message::Scene(Box::new(scene(&room, &self.token, &self.venue.link)));
        Some(to_raw_value(&message).expect("a scene is plain data"))
    }

    fn count_message(&mut self) -> u32 {
        if self.second.elapsed() >= Duration::from_secs(1) {
            (self.second, self.messages) = (Instant::now(), 0);
        }
        self.messages += 1;
        self.messages
    }

    /// Returns any reply that is for this page alone.
    async fn pass_on(&self, order: Order) -> Option<Message<'static>> {
        if let Err(why) = self.venue.room().obey(&self.token, &order) {
            return Some(Message::Refused(why.to_string()));
        }
        self.venue.announce_an_order();
        match order {
            Order::Hint => self.hint().await,
            Order::Host(HostOrder::SendRecord) => Some(Message::Record(self.venue.room().playtest.csv())),
            _ => None,
        }
    }

    async fn hint(&self) -> Option<Message<'static>> {
        let (game, ticket) = {
            let room = self.venue.room();
            (room.decision_of(&self.token)?.clone(), room.ticket)
        };
        let is_for_places = game.view(0).is_won();
        let chances = think(move || game.hint()).await?;
        let chances =
            chances.into_iter().map(|(action, chance)| Chance { choice: Choice::of(action), chance });
        Some(Message::Hint(Hint { ticket, chances: chances.collect(), is_for_places }))
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let mut room = self.venue.room();
        if let Some(place) = room.present.iter().rposition(|token| *token == self.token) {
            room.present.remove(place);
        }
        self.venue.announce();
    }
}

fn too_fast() -> String {
    format!("A page may send at most {ORDERS_A_SECOND} messages a second.")
}

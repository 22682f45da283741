//! A WebSocket that carries JSON.

use std::time::Duration;

use axum::{
    extract::ws::{Message, WebSocket, WebSocketUpgrade},
    response::Response,
};
use oddsmith_core::text::{excerpt, grouped};
use serde::{Serialize, de::DeserializeOwned};
use tokio::time::timeout;

/// A page that takes nothing in for so long has gone.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Socket {
    inner: WebSocket,
    max_bytes: usize,
}

pub enum Heard<T> {
    Message(T),
    /// Something that is no such message, and why not.
    Nonsense(String),
    /// An answer to a ping.
    SignOfLife,
    Closed,
}

impl Socket {
    /// Has `talk` take over the connection. A message of more than `max_bytes` ends it.
    pub fn accept<F: Future<Output = ()> + Send + 'static>(
        upgrade: WebSocketUpgrade,
        max_bytes: usize,
        talk: impl FnOnce(Self) -> F + Send + 'static,
    ) -> Response {
        let upgrade = upgrade.max_message_size(max_bytes).max_frame_size(max_bytes);
        upgrade.read_buffer_size(4096).on_upgrade(move |inner| talk(Self { inner, max_bytes }))
    }

    pub async fn hear<T: DeserializeOwned>(&mut self) -> Heard<T> {
        match self.inner.recv().await {
            None | Some(Ok(Message::Close(_))) => Heard::Closed,
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Heard::SignOfLife,
            Some(Ok(message)) => serde_json::from_slice(&message.into_data()).map_or_else(
                |why| Heard::Nonsense(format!("That message is malformed: {}", excerpt(&why.to_string()))),
                Heard::Message,
            ),
            Some(Err(_)) => Heard::Nonsense(format!(
                "A message may have at most {} bytes.",
                grouped(self.max_bytes as u64)
            )),
        }
    }

    /// Returns whether the other side is still there.
    pub async fn say(&mut self, message: &impl Serialize) -> bool {
        self.send(Message::text(serde_json::to_string(message).expect("a message is plain data"))).await
    }

    pub async fn ping(&mut self) -> bool {
        self.send(Message::Ping(Default::default())).await
    }

    async fn send(&mut self, message: Message) -> bool {
        matches!(timeout(PATIENCE, self.inner.send(message)).await, Ok(Ok(())))
    }
}

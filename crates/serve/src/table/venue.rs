//! A room that several connections share, and that tells them when it changes.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::{
    sync::{Semaphore, watch},
    task,
    time::Instant,
};

use super::room::Room;

/// So many searches and hints are worked out at once, over all the tables.
static THINKERS: Semaphore = Semaphore::const_new(4);

pub struct Venue {
    room: Mutex<Room>,
    /// Holds the time of a person's last order.
    changes: watch::Sender<Instant>,
    pub link: String,
}

impl Venue {
    pub fn new(room: Room, link: String) -> Self {
        Self { room: Mutex::new(room), changes: watch::Sender::new(Instant::now()), link }
    }

    pub fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn changes(&self) -> watch::Receiver<Instant> {
        self.changes.subscribe()
    }

    /// Tells everyone to look again.
    pub fn announce(&self) {
        self.changes.send_modify(|_| {});
    }

    /// The same, and it keeps the table from closing.
    pub fn announce_an_order(&self) {
        self.changes.send_replace(Instant::now());
    }
}

/// Works something out where it cannot hold up other tables.
pub async fn think<T: Send + 'static>(thought: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let _place = THINKERS.acquire().await.ok()?;
    task::spawn_blocking(thought).await.ok()
}

//! How much a browser may ask for. docs/serve.md lists the same.

use std::time::Duration;

const MEGABYTE: usize = 1_000_000;

/// How long a connection may take to send the head of its first request, or of its next.
pub const REQUEST_HEAD_TIME: Duration = Duration::from_secs(10);
/// How long the rest of a request may take, and how long a new WebSocket may take to send its question.
pub const REQUEST_TIME: Duration = Duration::from_secs(60);

/// Two uploads, as text, and the settings.
pub const QUESTION_BYTES: usize = 24 * MEGABYTE;
pub const RUNS_AT_ONCE: usize = 4;

pub const TABLES: usize = 250;
pub const VISITORS_AT_A_TABLE: usize = 40;
pub const GAMES_AT_A_TABLE: u32 = 10_000;
/// A table closes when nobody has done anything there for so long.
pub const IDLE: Duration = Duration::from_secs(60 * 60);
pub const ORDER_BYTES: usize = 1000;
pub const ORDERS_A_SECOND: u32 = 30;
pub const NAME_LETTERS: usize = 20;

//! Why a question has no reply.

use std::fmt;

use super::Context;

/// Why a question has no reply. Its text names the cause and the way out, and is for people only: a program goes by
/// the [kind](Self::kind) and the [key](Self::key).
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    key: Option<String>,
    /// With its keys spelled as the context asks.
    cause: crate::Error,
}

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question is malformed, or names something that does not exist.
    Input,
    /// The settings are well formed, but no such game can be played.
    Impossible,
    /// Exact odds cannot be worked out for this game. It can be simulated instead.
    NoExactOdds,
    /// The machine failed, as when a disk is full.
    Io,
    /// The monitor cancelled the question before there was any answer.
    Cancelled,
}

impl Error {
    pub(crate) fn new(error: crate::Error, context: &Context) -> Self {
        let (cause, tags) = error.reworded(|text| context.spell(text)).untagged();
        let kind = match cause {
            _ if tags.lacks_exact_odds => ErrorKind::NoExactOdds,
            crate::Error::Impossible(_) => ErrorKind::Impossible,
            crate::Error::Io { .. } => ErrorKind::Io,
            crate::Error::Cancelled => ErrorKind::Cancelled,
            crate::Error::Input(_) | crate::Error::Tagged(..) => ErrorKind::Input,
        };
        Self { kind, key: tags.key, cause }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The setting or option to correct, such as `players`, `cards.7.penalty` or `target`, if the mistake lies in one.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<Error> for crate::Error {
    fn from(error: Error) -> Self {
        error.cause
    }
}

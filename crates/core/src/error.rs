//! The one error type.

use std::{fmt, fmt::Display, io};

use serde::Serialize;

/// Why something could not be done. Its text names the cause and the way out, and is for people only: a program goes by
/// the [kind](Self::kind) and the [key](Self::key).
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    text: String,
    key: Option<String>,
    source: Option<io::Error>,
}

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or names something that does not exist.
    Input,
    /// The settings are well formed, but no such game can be played. A sweep skips these.
    Impossible,
    /// Exact odds cannot be worked out for this game. It can be simulated instead.
    NoExactOdds,
    /// The machine failed, as when a disk is full.
    Io,
    /// The question was cancelled. If it has a folder, what was finished is saved there.
    Cancelled,
}

/// A result with oddsmith's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error of the kind [`ErrorKind::Input`].
    pub fn input(why: impl Display) -> Self {
        Self::new(ErrorKind::Input, why)
    }

    /// An error of the kind [`ErrorKind::Impossible`].
    pub fn impossible(why: impl Display) -> Self {
        Self::new(ErrorKind::Impossible, why)
    }

    /// Says which setting or option the user should correct.
    pub fn about(self, key: &str) -> Self {
        if self.is_a_mistake() { Self { key: Some(key.into()), ..self } } else { self }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The setting or option to correct, such as `players`, `cards.7.penalty` or `target`, if the mistake lies in one.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    fn new(kind: ErrorKind, why: impl Display) -> Self {
        Self { kind, text: why.to_string(), key: None, source: None }
    }

    fn is_a_mistake(&self) -> bool {
        !matches!(self.kind, ErrorKind::Io | ErrorKind::Cancelled)
    }
}

#[doc(hidden)]
impl Error {
    /// For `map_err`: names the action that an I/O error broke.
    pub fn io<E: Into<io::Error>>(action: impl Display) -> impl FnOnce(E) -> Self {
        move |source| {
            let source = source.into();
            let error = Self::new(ErrorKind::Io, format_args!("could not {action}: {source}"));
            Self { source: Some(source), ..error }
        }
    }

    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the study was cancelled")
    }

    pub fn no_exact_odds(why: impl Display) -> Self {
        Self::new(ErrorKind::NoExactOdds, format_args!("{why}. Simulate it instead"))
    }

    /// Puts the place of a mistake before its message.
    pub fn at(self, place: impl Display) -> Self {
        if self.is_a_mistake() { self.reworded(|why| format!("{place}: {why}")) } else { self }
    }

    pub fn reworded(self, reword: impl Fn(&str) -> String) -> Self {
        Self { text: reword(&self.text), ..self }
    }

    /// Whether a study should skip the scenario that gave this error, and go on.
    pub fn is_impossible(&self) -> bool {
        matches!(self.kind, ErrorKind::Impossible | ErrorKind::NoExactOdds)
    }

    /// Whether the program that was reading the output has stopped reading.
    pub fn is_broken_pipe(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_ref()?)
    }
}

/// Returns an [`Error::input`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::error::Error::input(format!($($message)*))) };
}

/// Returns an [`Error::impossible`] with a formatted message.
#[macro_export]
macro_rules! impossible {
    ($($message:tt)*) => { return Err($crate::error::Error::impossible(format!($($message)*))) };
}

pub use crate::{impossible, refuse};

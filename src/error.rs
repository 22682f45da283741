//! The one error type.

use std::{fmt::Display, io};

/// Why something could not be done. The text names the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or names something that does not exist.
    #[error("{0}")]
    Input(String),
    /// The settings are well formed, but no such game can be played. A sweep skips these.
    #[error("{0}")]
    Impossible(String),
    /// The machine failed us, as a full disk does.
    #[error("could not {action}: {source}")]
    Io {
        /// What was being done.
        action: String,
        /// What the system said.
        source: io::Error,
    },
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// For `map_err`: names the action that an I/O error broke.
    pub(crate) fn io<E: Into<io::Error>>(action: impl Display) -> impl FnOnce(E) -> Self {
        move |source| Self::Io { action: action.to_string(), source: source.into() }
    }

    /// Puts the place of a mistake before its message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(why) => Self::Input(format!("{place}: {why}")),
            Self::Impossible(why) => Self::Impossible(format!("{place}: {why}")),
            io @ Self::Io { .. } => io,
        }
    }
}

/// Returns an [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::error::Error::Input(format!($($message)*))) };
}

/// Returns an [`Error::Impossible`] with a formatted message.
macro_rules! impossible {
    ($($message:tt)*) => { return Err($crate::error::Error::Impossible(format!($($message)*))) };
}

pub(crate) use {impossible, refuse};

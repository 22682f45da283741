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
    /// The study was [cancelled](crate::Study::cancel_on). If it has a folder, what was finished is saved there.
    #[error("the study was cancelled")]
    Cancelled,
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
            other => other,
        }
    }

    /// Changes the wording, and keeps the kind.
    pub(crate) fn reworded(self, reword: impl Fn(&str) -> String) -> Self {
        match self {
            Self::Input(why) => Self::Input(reword(&why)),
            Self::Impossible(why) => Self::Impossible(reword(&why)),
            Self::Io { action, source } => Self::Io { action: reword(&action), source },
            Self::Cancelled => self,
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

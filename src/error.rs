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
    /// Another error, with what [`api::Error`](crate::api::Error) tells of it. The library never returns this variant.
    #[doc(hidden)]
    #[error("{0}")]
    Tagged(Box<Self>, Tags),
}

/// What is known of an error besides its kind and its text.
#[derive(Debug, Default)]
pub struct Tags {
    /// The setting or option that it is about.
    pub(crate) key: Option<String>,
    pub(crate) lacks_exact_odds: bool,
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
            Self::Io { .. } => self,
            _ => self.reworded(|why| format!("{place}: {why}")),
        }
    }

    /// Says which setting or option the user should correct.
    pub(crate) fn about(self, key: &str) -> Self {
        match self.untagged() {
            (error @ (Self::Io { .. } | Self::Cancelled), _) => error,
            (error, tags) => Self::Tagged(Box::new(error), Tags { key: Some(key.into()), ..tags }),
        }
    }

    /// The game is sound and can be simulated, but its odds cannot be worked out.
    pub(crate) fn no_exact_odds(why: impl Display) -> Self {
        let error = Self::Impossible(format!("{why}. Simulate it instead"));
        Self::Tagged(Box::new(error), Tags { key: None, lacks_exact_odds: true })
    }

    pub(crate) fn untagged(self) -> (Self, Tags) {
        match self {
            Self::Tagged(error, tags) => (*error, tags),
            error => (error, Tags::default()),
        }
    }

    /// The error as programs know it, without its tags.
    pub(crate) fn plain(self) -> Self {
        self.untagged().0
    }

    /// Whether a study should skip the scenario that gave this error, and go on.
    pub(crate) fn is_impossible(&self) -> bool {
        match self {
            Self::Tagged(error, _) => error.is_impossible(),
            error => matches!(error, Self::Impossible(_)),
        }
    }

    /// Changes the wording, and keeps the kind.
    pub(crate) fn reworded(self, reword: impl Fn(&str) -> String) -> Self {
        match self {
            Self::Input(why) => Self::Input(reword(&why)),
            Self::Impossible(why) => Self::Impossible(reword(&why)),
            Self::Io { action, source } => Self::Io { action: reword(&action), source },
            Self::Cancelled => self,
            Self::Tagged(error, tags) => Self::Tagged(Box::new(error.reworded(reword)), tags),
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

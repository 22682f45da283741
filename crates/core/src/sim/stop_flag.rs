//! The flag that tells slow work to stop, because its result is no longer wanted.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::error::Error;

/// A flag that any thread can raise. Checking it is one load from memory, so loops can check it often.
/// Clones share the flag, and the default is a new flag that is not raised.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(Arc<AtomicBool>);

/// The work was given up because its flag was raised. `?` turns this into an [`Error`].
#[derive(Debug)]
pub struct Stopped;

impl StopFlag {
    /// Asks the work to stop.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the work has been asked to stop.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

#[doc(hidden)]
impl StopFlag {
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_raised() { Err(Stopped) } else { Ok(()) }
    }
}

impl From<Arc<AtomicBool>> for StopFlag {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

impl From<Stopped> for Error {
    fn from(Stopped: Stopped) -> Self {
        Self::cancelled()
    }
}

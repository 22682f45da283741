//! Ctrl-C and SIGTERM: they end the program at once, unless it has games to save.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::Exit;
use crate::error::{Error, Result};

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    let on_signal = || {
        HAS_COME.store(true, SeqCst);
        if !IS_DEFERRED.load(SeqCst) {
            std::process::exit(Exit::Interrupted as i32);
        }
    };
    ctrlc::set_handler(on_signal).map_err(std::io::Error::other).map_err(Error::io("listen for Ctrl-C"))
}

/// While `work` runs, a signal only raises the flag that [`has_come`] reads.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    IS_DEFERRED.store(true, SeqCst);
    let result = work();
    // A signal is often sent twice, and the second must not cut off the command that resumes.
    IS_DEFERRED.store(has_come(), SeqCst);
    result
}

pub fn has_come() -> bool {
    HAS_COME.load(SeqCst)
}

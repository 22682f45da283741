//! Ctrl-C and SIGTERM: they end the program at once, unless it has games to save. SIGHUP is left alone, so that
//! `nohup` works.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering::SeqCst},
};

use oddsmith_core::{
    error::{Error, Result},
    sim::StopFlag,
};
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use super::exit::Exit;

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn listen() -> Result<()> {
    let listen_for = |signal| {
        flag::register_conditional_shutdown(signal, Exit::Interrupted as i32, Arc::clone(&ENDS_AT_ONCE))?;
        flag::register(signal, Arc::clone(&HAS_COME)).map(drop)
    };
    [SIGINT, SIGTERM].into_iter().try_for_each(listen_for).map_err(Error::io("listen for Ctrl-C"))
}

/// From now on, a signal only raises the [`stop_flag`].
pub fn defer() {
    ENDS_AT_ONCE.store(false, SeqCst);
}

pub fn stop_deferring() {
    // A signal is often sent twice, and the second must not cut off the command that resumes.
    ENDS_AT_ONCE.store(!HAS_COME.load(SeqCst), SeqCst);
}

pub fn stop_flag() -> StopFlag {
    Arc::clone(&HAS_COME).into()
}

//! The exit status.

/// How the program ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    NoSetting = 3,
    Interrupted = 130,
}

//! What the help of every command shares.

/// The end of a command's help.
pub fn examples<'a>(lines: impl IntoIterator<Item = &'a &'a str>) -> String {
    lines.into_iter().fold("Examples:".into(), |help, line| format!("{help}\n  oddsmith {line}"))
}

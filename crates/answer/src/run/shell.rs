//! Command lines that can be pasted into this system's shell.

/// Words quoted so that the shell passes them on unchanged.
pub fn shell_line(words: &[String]) -> String {
    words.iter().map(|word| quoted(word, cfg!(windows))).collect::<Vec<_>>().join(" ")
}

/// Double quotes mean the same to a Unix shell, cmd.exe and PowerShell, for all but a few characters. So they
/// are used where they can be, and a saved command is then the same on every system.
fn quoted(word: &str, is_windows: bool) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "-_=,.:/".contains(letter);
    if word.chars().all(is_bare) && !word.is_empty() && !word.starts_with('=') {
        word.into()
    } else if !word.contains(['"', '\\', '$', '`', '!']) {
        format!("\"{word}\"")
    } else if is_windows {
        // On Windows a backslash is literal, except just before a quotation mark, where it must be doubled.
        let doubled = |piece: &str| format!("{piece}{}", &piece[piece.trim_end_matches('\\').len()..]);
        format!("\"{}\"", word.split('"').map(doubled).collect::<Vec<_>>().join("\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unix_shell_reads_every_word_back() {
        for word in ["plain", "", "P(rounds<=40)>=0.9", "it's $5", "say \"hi\"", r"a\b", "x!=1", "`id`"] {
            assert_eq!(shlex::split(&quoted(word, false)).unwrap(), [word]);
        }
    }

    #[test]
    fn windows_gets_double_quotes() {
        for (word, expected) in [
            ("P(rounds<=40)", r#""P(rounds<=40)""#),
            ("x!=1", r#""x!=1""#),
            (r"C:\my runs\", r#""C:\my runs\\""#),
            (r#"a "b""#, r#""a ""b""""#),
        ] {
            assert_eq!(quoted(word, true), expected);
        }
    }
}

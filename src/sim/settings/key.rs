//! How a game declares its settings.

use std::path::Path;

use super::{Files, Settings};
use crate::{error::Result, text::grouped};

/// A setting. Its one name serves as flag, TOML key and the key of `--vary`.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) shape: Shape,
    /// Whether it is about the run rather than the game, and so the same in every scenario.
    pub(crate) is_fixed: bool,
    /// Whether it is a table that holds a list of the user's own. Its rows keep their order, and replacing it loses nothing.
    pub(crate) is_ordered: bool,
    /// The least and the most, for a number.
    pub(crate) range: Option<[u64; 2]>,
    /// The names that it, or each item of its list, may be.
    pub(crate) choices: &'static [&'static str],
    /// Lets this setting change others that are inherited.
    pub(crate) normalize: Option<fn(&mut Settings) -> Result<()>>,
}

type ReadList = fn(&Files, &Path, &[String]) -> Result<Vec<String>>;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Integer,
    Flag,
    Word,
    /// Text that is kept as it was typed.
    Text,
    /// Money or another number with up to two decimals, which may also be a percentage.
    Amount,
    List,
    /// A path; in a settings file, from that file's folder.
    File,
    /// A list, or the path of a file to `read` one from. The list under the key `columns` says which parts of the file.
    Listing {
        read: ReadList,
        columns: &'static str,
    },
    /// Dotted keys, `name.ROW.COLUMN`, with these columns.
    Table(&'static [Key]),
    /// The same, but a file's table adds to the inherited one instead of replacing it.
    OpenTable(&'static [Key]),
}

impl Key {
    /// A whole number.
    pub const fn integer(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Shape::Integer, help)
    }

    /// True or false.
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Shape::Flag, help)
    }

    /// One of several names.
    pub const fn word(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Shape::Word, help)
    }

    /// Several names.
    pub const fn list(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Shape::List, help)
    }

    pub(crate) const fn new(name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self {
            name,
            help,
            shape,
            is_fixed: false,
            is_ordered: false,
            range: None,
            choices: &[],
            normalize: None,
        }
    }

    pub(crate) const fn within(self, least: u64, most: u64) -> Self {
        Self { range: Some([least, most]), ..self }
    }

    pub(crate) const fn one_of(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    pub(crate) const fn normalizing(self, normalize: fn(&mut Settings) -> Result<()>) -> Self {
        Self { normalize: Some(normalize), ..self }
    }

    /// Its help, and then the values that it takes.
    pub(crate) fn description(&self) -> String {
        let range = self.range.map(|[least, most]| format!("{} to {}", grouped(least), grouped(most)));
        let values: Vec<&str> = range.as_deref().into_iter().chain(self.choices.iter().copied()).collect();
        if values.is_empty() { self.help.into() } else { format!("{} [{}]", self.help, values.join(", ")) }
    }

    pub(crate) const fn in_file_order(self) -> Self {
        Self { is_ordered: true, ..self }
    }

    pub(crate) const fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }
}

/// A named set of settings.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub(crate) name: &'static str,
    pub(crate) toml: &'static str,
    /// The keys that were added to it after it was released. A run that was saved before then does without them.
    pub(crate) corrections: &'static [&'static str],
}

impl Preset {
    /// `toml` is a settings file like any user's. Its opening comment describes it.
    pub const fn new(name: &'static str, toml: &'static str) -> Self {
        Self { name, toml, corrections: &[] }
    }

    pub(crate) const fn corrected_by(self, corrections: &'static [&'static str]) -> Self {
        Self { corrections, ..self }
    }

    /// The lines of the opening comment. The first sums the preset up.
    pub(crate) fn description(self) -> impl Iterator<Item = &'static str> {
        self.toml.lines().map_while(|line| line.strip_prefix('#')).map(str::trim)
    }
}

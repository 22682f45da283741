//! How a game declares its settings.

use std::path::Path;

use super::{Files, Settings};
use crate::{error::Result, text::grouped};

/// A setting. The same name is used for its command-line flag, its TOML key and in `--vary`.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    #[doc(hidden)]
    pub name: &'static str,
    /// What a form calls the setting. By default, its name.
    #[doc(hidden)]
    pub label: &'static str,
    #[doc(hidden)]
    pub help: &'static str,
    #[doc(hidden)]
    pub shape: Shape,
    /// Whether the setting is about the run rather than the game, and so must be the same in every scenario.
    pub(crate) is_fixed: bool,
    /// Whether the setting is a table whose rows are a list that the user makes up, such as the games of a programme.
    /// The rows keep their order, and replacing the table gives no warning about dropped rows.
    #[doc(hidden)]
    pub is_ordered: bool,
    /// For a number: the smallest and the largest value allowed.
    #[doc(hidden)]
    pub range: Option<[u64; 2]>,
    /// The names allowed as the value, or as each item if the value is a list.
    #[doc(hidden)]
    pub choices: &'static [&'static str],
    /// What a form calls those of the `choices` whose names do not speak for themselves, after each name.
    #[doc(hidden)]
    pub value_labels: &'static [(&'static str, &'static str)],
    /// A hook that runs once the layers are resolved, so that this setting can adjust other, inherited settings.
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
    /// A path. In a settings file, it is relative to that file's folder.
    File,
    /// A list, or the path of a file from which `read` reads the list. `columns` names another setting, which lists the
    /// parts of the file to read.
    Listing {
        read: ReadList,
        columns: &'static str,
    },
    /// Dotted keys, `name.ROW.COLUMN`, with these columns.
    Table(&'static [Key]),
    /// Like `Table`, but a table in a file adds to the inherited table instead of replacing it.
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

    pub const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }
}

#[doc(hidden)]
impl Key {
    pub const fn new(name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self {
            name,
            label: name,
            help,
            shape,
            is_fixed: false,
            is_ordered: false,
            range: None,
            choices: &[],
            value_labels: &[],
            normalize: None,
        }
    }

    pub const fn values_labelled(self, value_labels: &'static [(&'static str, &'static str)]) -> Self {
        Self { value_labels, ..self }
    }

    pub const fn within(self, least: u64, most: u64) -> Self {
        Self { range: Some([least, most]), ..self }
    }

    pub const fn one_of(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    pub const fn normalizing(self, normalize: fn(&mut Settings) -> Result<()>) -> Self {
        Self { normalize: Some(normalize), ..self }
    }

    /// The setting's help text, followed by the values that it allows.
    pub fn description(&self) -> String {
        let range = self.range.map(|[least, most]| format!("{} to {}", grouped(least), grouped(most)));
        let values: Vec<&str> = range.as_deref().into_iter().chain(self.choices.iter().copied()).collect();
        if values.is_empty() { self.help.into() } else { format!("{} [{}]", self.help, values.join(", ")) }
    }

    pub const fn in_file_order(self) -> Self {
        Self { is_ordered: true, ..self }
    }

    pub const fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }
}

/// A named set of settings.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub toml: &'static str,
}

impl Preset {
    /// `toml` is a settings file like any user's. Its opening comment describes it.
    pub const fn new(name: &'static str, toml: &'static str) -> Self {
        Self { name, toml }
    }
}

#[doc(hidden)]
impl Preset {
    /// The lines of the opening comment. The first sums the preset up.
    pub fn description(self) -> impl Iterator<Item = &'static str> {
        self.toml.lines().map_while(|line| line.strip_prefix('#')).map(str::trim)
    }
}

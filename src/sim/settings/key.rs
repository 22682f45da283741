//! How a game declares its settings.

use std::path::Path;

use crate::error::Result;

/// A setting. Its one name serves as flag, TOML key and the key of `--vary`.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) shape: Shape,
    /// Whether it is about the run rather than the game, and so the same in every scenario.
    pub(crate) is_fixed: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Integer,
    Flag,
    Word,
    List,
    /// A path; in a settings file, from that file's folder.
    File,
    /// A list, or the path of a file that this function reads one from.
    Listing(fn(&Path) -> Result<Vec<String>>),
    /// Dotted keys, `name.ROW.COLUMN`, with these columns.
    Table(&'static [Key]),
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
        Self { name, help, shape, is_fixed: false }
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
}

impl Preset {
    /// `toml` is a settings file like any user's. Its opening comment describes it.
    pub const fn new(name: &'static str, toml: &'static str) -> Self {
        Self { name, toml }
    }

    /// The lines of the opening comment. The first sums the preset up.
    pub(crate) fn description(self) -> impl Iterator<Item = &'static str> {
        self.toml.lines().map_while(|line| line.strip_prefix('#')).map(str::trim)
    }
}

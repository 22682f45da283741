//! The types of run options, and how each is read from and written as text.

use std::{fmt, str::FromStr};

use oddsmith_bingo::SetCode;
use oddsmith_core::{
    sim::{Engine, Shard, settings::Assignment},
    text,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub enum Arity {
    /// The option takes no value: it is either given or not.
    Flag,
    One,
    Many,
}

/// A field of the options.
pub trait OptionValue {
    fn is_unset(&self) -> bool;

    fn clear(&mut self);

    /// Parses and stores a value as it was typed. The error says what a valid value looks like.
    fn add(&mut self, typed: &str) -> Result<(), String>;

    /// The option as it would be typed: one string for each time that it is given.
    fn typed(&self) -> Vec<String>;
}

pub trait Shaped {
    const ARITY: Arity;
    const CHOICES: &'static [&'static str] = &[];
}

/// One value of an option.
pub trait Item: Sized {
    const CHOICES: &'static [&'static str] = &[];

    fn read(typed: &str) -> Result<Self, String>;

    fn write(&self) -> String;
}

impl Shaped for bool {
    const ARITY: Arity = Arity::Flag;
}

impl<T: Item> Shaped for Option<T> {
    const ARITY: Arity = Arity::One;
    const CHOICES: &'static [&'static str] = T::CHOICES;
}

impl<T> Shaped for Vec<T> {
    const ARITY: Arity = Arity::Many;
}

impl OptionValue for bool {
    fn is_unset(&self) -> bool {
        !self
    }

    fn clear(&mut self) {
        *self = false;
    }

    fn add(&mut self, typed: &str) -> Result<(), String> {
        *self = typed.is_empty() || typed.to_lowercase().parse().map_err(|_| "give true or false")?;
        Ok(())
    }

    fn typed(&self) -> Vec<String> {
        vec![String::new(); usize::from(*self)]
    }
}

impl<T: Item> OptionValue for Option<T> {
    fn is_unset(&self) -> bool {
        self.is_none()
    }

    fn clear(&mut self) {
        *self = None;
    }

    fn add(&mut self, typed: &str) -> Result<(), String> {
        T::read(typed).map(|item| *self = Some(item))
    }

    fn typed(&self) -> Vec<String> {
        self.iter().map(T::write).collect()
    }
}

impl<T: Item> OptionValue for Vec<T> {
    fn is_unset(&self) -> bool {
        self.is_empty()
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn add(&mut self, typed: &str) -> Result<(), String> {
        T::read(typed).map(|item| self.push(item))
    }

    fn typed(&self) -> Vec<String> {
        self.iter().map(T::write).collect()
    }
}

/// Implements [`Item`] for types that are read with `FromStr` and written with `Display`.
macro_rules! plain_items {
    ($($type:ty),+) => {$(
        impl Item for $type {
            fn read(typed: &str) -> Result<Self, String> {
                typed.parse::<Self>().map_err(|why| why.to_string())
            }

            fn write(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

plain_items!(String, Shard, Count, SetCode);

impl Item for Engine {
    const CHOICES: &'static [&'static str] = &["fast", "naive"];

    fn read(typed: &str) -> Result<Self, String> {
        toml::Value::from(typed).try_into().map_err(|_| text::suggest(typed, Self::CHOICES))
    }

    fn write(&self) -> String {
        Self::CHOICES[*self as usize].into()
    }
}

/// A level of confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level(pub f64);

impl Item for Level {
    fn read(typed: &str) -> Result<Self, String> {
        let share = typed.strip_suffix('%').map_or(typed.into(), |percent| format!("{percent}e-2"));
        share.parse().map(Self).map_err(|_| "give a share, such as 0.95 or 99%".into())
    }

    fn write(&self) -> String {
        self.0.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum VariantSpec {
    /// `KEY=VALUE …` or the path of a settings file, either with `NAME: ` before it.
    Typed(String),
    /// A variant with its settings as TOML, so that the run no longer needs the file that the variant came from.
    Saved {
        name: String,
        settings: String,
    },
    Data(VariantData),
}

/// A variant as a program gives it, in JSON, so that no name needs quoting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VariantData {
    pub name: Option<String>,
    pub changes: Vec<Assignment>,
}

impl Item for VariantSpec {
    fn read(typed: &str) -> Result<Self, String> {
        if typed.starts_with("{\"") {
            return serde_json::from_str(typed).map(Self::Data).map_err(|why| why.to_string());
        }
        Ok(Self::Typed(typed.into()))
    }

    fn write(&self) -> String {
        match self {
            Self::Typed(text) | Self::Saved { name: text, .. } => text.clone(),
            Self::Data(data) => serde_json::to_string(data).expect("it is plain data"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum TableSpec {
    /// The path of a file.
    Typed(String),
    /// The path of a file together with its text, so that the run no longer needs the file.
    Saved { name: String, table: String },
}

impl Item for TableSpec {
    fn read(typed: &str) -> Result<Self, String> {
        Ok(Self::Typed(typed.into()))
    }

    fn write(&self) -> String {
        let (Self::Typed(name) | Self::Saved { name, .. }) = self;
        name.clone()
    }
}

/// A whole number. In TOML it is a string if it is too large for a TOML integer, or if a user prefers to write `"10M"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "toml::Value")]
pub struct Count(pub u64);

impl Count {
    /// A random seed that is short enough to type again, and for a spreadsheet to hold without rounding.
    #[cfg(not(target_family = "wasm"))]
    pub fn random() -> oddsmith_core::error::Result<Self> {
        Ok(Self(rand::random_range(0..1_000_000_000_000)))
    }

    #[cfg(target_family = "wasm")]
    pub fn random() -> oddsmith_core::error::Result<Self> {
        Err(oddsmith_core::error::Error::input("there is no source of randomness here; give a ⟦seed⟧")
            .about("seed"))
    }
}

impl FromStr for Count {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text::whole_number(text).and_then(|number| number.try_into().ok());
        number.map(Self).ok_or("give a whole number that is not negative and has at most 19 digits, such as 5000, 250k, 10M or 1e7")
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl TryFrom<toml::Value> for Count {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl From<Count> for toml::Value {
    fn from(Count(count): Count) -> Self {
        i64::try_from(count).map_or_else(|_| count.to_string().into(), Self::from)
    }
}

//! Reads the small expressions of the command line, and points at the place of a mistake.

use std::cell::Cell;

use unicode_width::UnicodeWidthStr;

use super::Relation;
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    example: &'static str,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, example: &'static str) -> Self {
        Self { text, rest: text.trim_start(), example }
    }

    pub fn expected(&self, what: &str) -> Error {
        let Self { text, rest, example } = self;
        let indent = " ".repeat(text[..text.len() - rest.len()].width());
        Error::input(format!("expected {what}\n    {text}\n    {indent}^\nfor example: {example}"))
    }

    /// Moves past `token`, if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Consumes and returns the text before the first character for which `ends` is true.
    pub fn until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        taken.trim_end()
    }

    /// Reads a name, and returns it in lower case with hyphens turned into underscores.
    pub fn name(&mut self, what: &str) -> Result<String> {
        match self.until(|letter| !(letter.is_alphanumeric() || "_-.".contains(letter))) {
            "" => Err(self.expected(what)),
            name => Ok(name.to_lowercase().replace('-', "_")),
        }
    }

    /// Reads any text as it was typed, up to and past the bracket that closes one which is open.
    pub fn bracketed(&mut self, what: &str) -> Result<&'a str> {
        let (start, depth) = (self.clone(), Cell::new(1));
        let text = self.until(|letter| {
            depth.set(depth.get() + i32::from(letter == '(') - i32::from(letter == ')'));
            depth.get() == 0
        });
        match self.eat(")") {
            _ if text.is_empty() => Err(start.expected(what)),
            true => Ok(text),
            false => Err(self.expected("`)`")),
        }
    }

    pub fn is_at_a_name(&self) -> bool {
        self.rest.starts_with(char::is_alphabetic)
    }

    /// How many bytes are still to be read.
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    pub fn relation(&mut self) -> Result<Relation> {
        let found = Relation::SIGNS.into_iter().find(|(sign, _)| self.eat(sign));
        found.map(|(_, relation)| relation).ok_or_else(|| self.expected("a comparison, such as <= or >"))
    }

    /// A decimal number, or a percentage.
    pub fn number(&mut self) -> Result<f64> {
        let start = self.clone();
        let digits = self.until(|letter| !(letter.is_ascii_digit() || ".eE+-".contains(letter)));
        let parsed = if self.eat("%") { format!("{digits}e-2").parse() } else { digits.parse::<f64>() };
        parsed.ok().filter(|number| number.is_finite()).ok_or_else(|| start.expected("a number"))
    }

    pub fn end(&self) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("nothing more")) }
    }
}

//! Prizes. Each comes down to covering so many of some groups of cells.

use std::collections::BTreeSet;

use super::{
    format::{Cells, Format},
    pattern::{PATTERNS, Pattern},
};
use crate::{
    error::{Error, Result, impossible},
    sim::settings::{Settings, spelling},
    text::excerpt,
};

const MAX_PRIZES: usize = 16;
const MAX_ALTERNATIVES: usize = 256;
/// The most groups that alternatives may come to.
const MAX_GROUPS: usize = 4096;

/// Won by a card on which `needed` of the `groups` are covered.
#[derive(Clone, Debug)]
pub struct Prize {
    pub name: String,
    /// As it is called in a sentence: `two lines`, `pattern 2`.
    pub title: String,
    /// From 1 to 3.
    pub needed: usize,
    /// None is empty.
    pub groups: Vec<Cells>,
    /// Each alternative, as players are told of it.
    pub ways: Vec<Way>,
}

#[derive(Clone, Debug)]
pub enum Way {
    Words(String),
    Picture(Cells),
}

impl Prize {
    pub fn list(settings: &Settings, format: &Format) -> Result<Vec<Self>> {
        let names = settings.items("prizes")?;
        if names.len() > MAX_PRIZES {
            return Err(settings.impossible("prizes", format_args!("list at most {MAX_PRIZES} prizes")));
        }
        let prize = |(number, name): (usize, &String)| {
            let patterns = name.split('|').map(|part| match part.contains(['#', '.', '/']) {
                true => Ok(Pattern::Drawing(part)),
                false => settings.choose("prizes", part, &PATTERNS),
            });
            let locate = |error: Error| {
                settings.locate("prizes", error.at(format_args!("the prize `{}`", excerpt(name))))
            };
            Self::new(name, number, &patterns.collect::<Result<Vec<_>>>()?, format).map_err(locate)
        };
        (1..).zip(names).map(prize).collect()
    }

    fn new(name: &str, number: usize, patterns: &[Pattern], format: &Format) -> Result<Self> {
        if patterns.len() > MAX_ALTERNATIVES {
            impossible!("give at most {MAX_ALTERNATIVES} alternatives");
        }
        let needed = if let [only] = patterns { only.needed() } else { 1 };
        let (mut groups, mut ways) = (Vec::new(), Vec::new());
        for &pattern in patterns {
            let own = pattern.groups(format)?;
            if own.len() < pattern.needed() {
                impossible!(
                    "it does not fit on a card of {} × {}; choose a larger card or another prize",
                    format.rows,
                    format.columns
                );
            }
            ways.push(pattern.in_words(format).map_or_else(|| Way::Picture(own[0].clone()), Way::Words));
            // Beside other patterns, "any two lines" must be spelled out as every pair of them.
            groups.extend(unions(&own, pattern.needed() + 1 - needed).take(MAX_GROUPS + 1));
            if groups.len() > MAX_GROUPS {
                impossible!(
                    "its alternatives can be won in more than {MAX_GROUPS} ways; make them separate prizes"
                );
            }
        }
        if groups.iter().any(Vec::is_empty) {
            impossible!("it would be won before any call; mark a cell that holds a ball with #");
        }
        Ok(Self { name: name.into(), title: title(name, number, patterns), needed, groups, ways })
    }
}

/// The cells of every choice of so many groups.
fn unions(groups: &[Cells], count: usize) -> Box<dyn Iterator<Item = Cells> + '_> {
    if count == 1 {
        return Box::new(groups.iter().cloned());
    }
    Box::new(groups.iter().enumerate().flat_map(move |(place, first)| {
        unions(&groups[place + 1..], count - 1)
            .map(|rest| first.iter().copied().chain(rest).collect::<BTreeSet<u8>>().into_iter().collect())
    }))
}

fn title(name: &str, number: usize, patterns: &[Pattern]) -> String {
    let part = |(name, pattern): (&str, &Pattern)| match pattern {
        Pattern::Drawing(_) => None,
        Pattern::Letter(letter) => Some(format!("letter {letter:?}")),
        _ => Some(spelling(name).replace('-', " ")),
    };
    let parts: Option<Vec<String>> = name.split('|').zip(patterns).map(part).collect();
    parts.map_or(format!("pattern {number}"), |parts| parts.join(" or "))
}

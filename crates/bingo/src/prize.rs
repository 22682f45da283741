//! Prizes: `[NAME=]PATTERN[:NTH]`, where a pattern may join others with `&` and `|`.

use std::collections::BTreeSet;

use oddsmith_core::{
    error::{Error, Result, impossible, refuse},
    sim::settings::{Settings, spelling},
    text::excerpt,
};

use crate::{
    format::{Cells, Format},
    pattern::{MAX_GROUPS, PATTERNS, Pattern},
};

const MAX_PRIZES: usize = 16;
const MAX_PATTERNS: usize = 256;
const ORDINALS: [&str; 9] = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th"];

#[derive(Clone, Debug)]
pub struct Prize {
    /// Its own name, or else its text.
    pub name: String,
    /// As it is called in a sentence: `two lines`, `pattern 2`.
    pub title: String,
    pub has_own_name: bool,
    /// A card completes the pattern by meeting every need of any one of these alternatives.
    pub alternatives: Vec<Vec<Need>>,
    /// The prize goes to the cards that complete the pattern in the nth round in which any card does. From 1.
    pub nth: usize,
    /// The parts of each alternative, as players are told of them.
    pub ways: Vec<Vec<Way>>,
    /// Whether it takes for granted that each row of a ticket has five numbers.
    pub needs_whole_rows: bool,
}

/// Met by a card on which `needed` of the `groups` are covered. The cells are those of a [packed](Format::packed) card.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Need {
    pub needed: usize,
    /// None is empty.
    pub groups: Vec<Cells>,
}

impl Need {
    /// Whether every card that meets this need surely meets `other` too.
    fn implies(&self, other: &Self) -> bool {
        let covered_by = |cells: &Cells| {
            other.groups.iter().filter(|group| group.iter().all(|cell| cells.contains(cell))).count()
        };
        let has_its_groups = self.groups.iter().all(|group| other.groups.contains(group));
        (has_its_groups && self.needed >= other.needed)
            || self.groups.iter().all(|group| covered_by(group) >= other.needed)
    }
}

#[derive(Clone, Debug)]
pub enum Way {
    Words(String),
    Picture(Cells),
}

/// One pattern of a prize, with the text that it was read from.
type Part<'a> = (&'a str, Pattern<'a>);

impl Prize {
    pub fn list(settings: &Settings, format: &Format) -> Result<Vec<Self>> {
        let texts = settings.list("prizes")?;
        if texts.len() > MAX_PRIZES {
            return Err(settings.impossible("prizes", format_args!("list at most {MAX_PRIZES} prizes")));
        }
        (1..).zip(texts).map(|(number, text)| Self::read(settings, "prizes", text, number, format)).collect()
    }

    /// Reads `text`, which is all or part of the value of `key`. A drawing with no name is called by its `number`.
    pub fn read(settings: &Settings, key: &str, text: &str, number: usize, format: &Format) -> Result<Self> {
        let locate =
            |error: Error| settings.locate(key, error.at(format_args!("the prize `{}`", excerpt(text))));
        let (name, rest) =
            text.split_once('=').map_or((None, text), |(name, rest)| (Some(name.trim()), rest));
        if name == Some("") {
            return Err(locate(Error::input("write a name before the `=`, as in Kite=stamp")));
        }
        let (patterns, ordinal) = rest.split_once(':').unwrap_or((rest, ORDINALS[0]));
        let nth = ORDINALS.iter().position(|&known| known == spelling(ordinal)).ok_or_else(|| {
            locate(Error::input("after the `:` write 2nd, 3rd and so on up to 9th, once, at the very end"))
        })? + 1;
        let part = |text| -> Result<Part> {
            match Pattern::written_out(text) {
                Some(pattern) => Ok((text, pattern)),
                None => Ok((text, settings.choose(key, text, &PATTERNS)?)),
            }
        };
        let parts = patterns.split('|').map(|alternative| alternative.split('&').map(part).collect());
        let parts: Vec<Vec<Part>> = parts.collect::<Result<_>>()?;
        let alternatives = needs(&parts, format).map_err(locate)?;
        let way = |(_, pattern): &Part| {
            Ok(match pattern.in_words(format) {
                Some(words) => Way::Words(words),
                None => Way::Picture(pattern.groups(format)?.remove(0)),
            })
        };
        let ordinal = if nth > 1 { format!(" ({})", ORDINALS[nth - 1]) } else { String::new() };
        Ok(Self {
            name: name.unwrap_or(text).into(),
            title: name.map_or_else(|| title(&parts, number) + &ordinal, String::from),
            has_own_name: name.is_some(),
            ways: parts.iter().map(|parts| parts.iter().map(way).collect()).collect::<Result<_>>()?,
            needs_whole_rows: parts.iter().flatten().any(|(_, pattern)| pattern.needs_whole_rows(format)),
            alternatives,
            nth,
        })
    }

    /// Its one need, if it has no other.
    pub fn only_need(&self) -> Option<&Need> {
        let [alternative] = &self.alternatives[..] else { return None };
        let [need] = &alternative[..] else { return None };
        Some(need)
    }

    /// The groups of all its needs.
    pub fn groups(&self) -> impl Iterator<Item = &Cells> + Clone {
        self.alternatives.iter().flatten().flat_map(|need| &need.groups)
    }

    /// Whether the same cards win both in the same round, whatever they are called.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.alternatives, self.nth) == (&other.alternatives, other.nth)
    }

    /// Whether this prize surely cannot be won before `other`.
    pub fn comes_after(&self, other: &Self) -> bool {
        let meets = |own: &Vec<Need>| {
            let is_met = |need: &Need| own.iter().any(|own| own.implies(need));
            other.alternatives.iter().any(|needs| needs.iter().all(is_met))
        };
        let is_later_place = self.alternatives == other.alternatives && self.nth >= other.nth;
        is_later_place || (other.nth == 1 && self.alternatives.iter().all(meets))
    }

    /// Refuses a prize such as `stamp&stamp`, which reads as two stamps but is won with one.
    pub fn check_each_part_counts(&self) -> Result<()> {
        for needs in &self.alternatives {
            for (place, need) in needs.iter().enumerate() {
                if needs[..place].iter().any(|other| other.implies(need) || need.implies(other)) {
                    refuse!(
                        "in the prize `{}`, one pattern adds nothing to another, because patterns that are joined by & \
                         may share cells; drop it, or for two of a kind write two-lines or two-stamps",
                        excerpt(&self.name)
                    );
                }
            }
        }
        Ok(())
    }

    /// `2nd`, unless it goes to the first.
    pub fn ordinal(&self) -> Option<&'static str> {
        (self.nth > 1).then(|| ORDINALS[self.nth - 1])
    }

    /// A warning, if a prize is given twice.
    pub fn repeats(prizes: &[Self]) -> Option<String> {
        let is_repeat =
            |&(place, prize): &(usize, &Self)| prizes[..place].iter().any(|other| other.is_like(prize));
        let (_, Self { name, .. }) = prizes.iter().enumerate().find(is_repeat)?;
        Some(format!(
            "the prize `{}` is given twice, so the same cards win both in the same round. For a prize that goes to the next card to complete the pattern, add :2nd, as in line,line:2nd",
            excerpt(name)
        ))
    }
}

fn needs(parts: &[Vec<Part>], format: &Format) -> Result<Vec<Vec<Need>>> {
    if parts.iter().flatten().count() > MAX_PATTERNS {
        impossible!("give at most {MAX_PATTERNS} patterns in one prize");
    }
    let need = |(_, pattern): &Part| {
        let need = Need { needed: pattern.needed(), groups: pattern.groups(format)? };
        if need.groups.len() < need.needed {
            let Format { rows, columns, .. } = format;
            impossible!(
                "it does not fit on a card of {rows} × {columns}; choose a larger card or another prize"
            );
        }
        if need.needed == 0 || need.groups.iter().any(Vec::is_empty) {
            impossible!(
                "it would be won before any call; it must need at least one ball, marked with # in a drawing"
            );
        }
        Ok(need)
    };
    let alternatives: Vec<Vec<Need>> =
        parts.iter().map(|parts| parts.iter().map(need).collect()).collect::<Result<_>>()?;
    if alternatives.iter().flatten().map(|need| need.groups.len()).sum::<usize>() > MAX_GROUPS {
        impossible!("its alternatives can be won in more than {MAX_GROUPS} ways; make them separate prizes");
    }
    let counts_balls = parts.iter().flatten().any(|(_, pattern)| matches!(pattern, Pattern::AnyBalls(_)));
    let merged = (alternatives.len() > 1 && !counts_balls).then(|| as_one_need(&alternatives)).flatten();
    Ok(merged.map_or(alternatives, |need| vec![vec![need]]))
}

/// Alternatives as one list of groups, of which any one wins. That is the quickest kind of prize to play.
fn as_one_need(alternatives: &[Vec<Need>]) -> Option<Need> {
    let mut groups = Vec::new();
    for alternative in alternatives {
        let [Need { needed, groups: own }] = &alternative[..] else { return None };
        // "Any two lines" must be spelled out as every pair of them.
        groups.extend(unions(own, *needed).take(MAX_GROUPS + 1));
        if groups.len() > MAX_GROUPS {
            return None;
        }
    }
    Some(Need { needed: 1, groups })
}

/// The cells of every choice of `count` groups.
fn unions(groups: &[Cells], count: usize) -> Box<dyn Iterator<Item = Cells> + '_> {
    if count == 1 {
        return Box::new(groups.iter().cloned());
    }
    Box::new(groups.iter().enumerate().flat_map(move |(place, first)| {
        unions(&groups[place + 1..], count - 1)
            .map(|rest| first.iter().copied().chain(rest).collect::<BTreeSet<u8>>().into_iter().collect())
    }))
}

fn title(parts: &[Vec<Part>], number: usize) -> String {
    let words = |&(text, pattern): &Part| match pattern {
        Pattern::Drawing(_) => None,
        Pattern::Letter(letter) => Some(format!("letter {letter:?}")),
        Pattern::Row(height) => Some(format!("{height:?} line").to_lowercase()),
        _ => Some(spelling(text).replace('-', " ")),
    };
    let alternative =
        |parts: &Vec<Part>| Some(parts.iter().map(words).collect::<Option<Vec<_>>>()?.join(" and "));
    let alternatives: Option<Vec<String>> = parts.iter().map(alternative).collect();
    alternatives.map_or(format!("pattern {number}"), |alternatives| alternatives.join(" or "))
}

//! A game's rules in words, for someone who has never played it.

use serde::Serialize;

/// Empty for a game that needs no explaining.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RulesSheet(pub Vec<SheetSection>);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SheetSection {
    pub title: &'static str,
    /// One rule, or one card, to a line.
    pub lines: Vec<String>,
    /// Whether a summary, which has no room for the whole sheet, shows this section.
    #[serde(skip)]
    pub is_in_summary: bool,
}

//! The form's words: it names a key by the label of its field.

use oddsmith_core::{
    sim::{Game, settings::Choice},
    text::{Spelling, spell_keys},
};

use super::is_offered;
use crate::{
    api::{
        Command,
        schema::{CommandSchema, GameSchema, KeySchema},
    },
    messages,
};

messages! {
    /// A label that takes the place of a key's own in some questions.
    pub struct SpecialLabel {
        key: &'static str,
        label: &'static str,
        when: Occasion,
    }

    enum Occasion {
        Game(&'static str),
        Command(&'static str),
        /// Songs or words stand in for the balls.
        Words,
    }
}

pub const SPECIAL_LABELS: [SpecialLabel; 3] = [
    SpecialLabel { key: "games", label: "Seasons to play", when: Occasion::Game("hall") },
    SpecialLabel { key: "players", label: "Players who turn up", when: Occasion::Command("calls") },
    SpecialLabel { key: "balls", label: "Songs or words to use", when: Occasion::Words },
];

/// The fields of the form for one kind of question.
pub struct Labels {
    keys: Vec<KeySchema>,
    /// Whether songs or words stand in for the balls.
    has_words: bool,
}

impl Labels {
    pub fn new(game: &dyn Game, command: Command, has_words: bool) -> Self {
        let GameSchema { mut keys, preset_key, .. } = GameSchema::new(game);
        keys.retain(|key| !command.keys_left_out().contains(&key.name));
        keys.push(preset_key);
        keys.extend(CommandSchema::new(command, is_offered).options);

        for special in SPECIAL_LABELS {
            let applies = match special.when {
                Occasion::Game(name) => name == game.name(),
                Occasion::Command(name) => name == command.name(),
                Occasion::Words => has_words,
            };
            if applies && let Some(key) = keys.iter_mut().find(|key| key.name == special.key) {
                key.label = special.label;
            }
        }
        Self { keys, has_words }
    }

    /// A key with a field of its own, or for a dotted name, the column of its table.
    fn key(&self, name: &str) -> Option<&KeySchema> {
        let Some((table, cell)) = name.split_once('.') else {
            return self.keys.iter().find(|key| key.name == name);
        };
        let (_, column) = cell.rsplit_once('.')?;
        self.key(table)?.columns.iter().find(|key| key.name == column)
    }

    /// Replaces each key that stands between backticks with its label.
    fn with_labels(&self, message: &str) -> String {
        let mut spelled = String::new();
        let mut rest = message;
        while let Some((before, quotation)) = rest.split_once('`')
            && let Some((quoted, after)) = quotation.split_once('`')
        {
            spelled += before;
            rest = after;
            spelled += &match (self.label(quoted), self.value_after(quoted, after)) {
                (None, _) => format!("`{quoted}`"),
                (Some(label), None) => format!("“{label}”"),
                (Some(label), Some(value)) => {
                    rest = value.rest;
                    format!("“{label}: {}”", value.label)
                }
            };
        }
        spelled + rest
    }

    /// The value that a text gives right after a key, as in `⟦games⟧ 1.2M` or `⟦unique⟧ none`.
    fn value_after<'a>(&self, key: &str, text: &'a str) -> Option<GivenValue<'a>> {
        let text = text.strip_prefix(' ')?;
        let word = text.split(' ').next()?.trim_end_matches(|letter: char| ".,;:)".contains(letter));
        let label = match word.starts_with(|letter: char| letter.is_ascii_digit()) {
            true => word,
            false => self.key(key)?.values.iter().find(|value| value.name == word)?.label,
        };
        Some(GivenValue { label, rest: &text[word.len()..] })
    }
}

struct GivenValue<'a> {
    label: &'a str,
    /// The text that follows it.
    rest: &'a str,
}

impl Spelling for Labels {
    /// A key between backticks, which other front ends leave as a settings file has it, gets its label too.
    fn spell(&self, message: &str) -> String {
        let spelled = self.with_labels(&spell_keys(message, |key| format!("`{key}`")));
        if self.has_words { counting_songs(&spelled) } else { spelled }
    }

    fn label(&self, name: &str) -> Option<String> {
        let label = self.key(name)?.label;
        Some(match name.split_once('.').and_then(|(_, cell)| cell.rsplit_once('.')) {
            Some((row, _)) => format!("{row}: {}", label.to_lowercase()),
            None => label.into(),
        })
    }
}

/// `107 balls` becomes `107 songs or words`.
fn counting_songs(text: &str) -> String {
    let reworded = |piece: &str| match piece.strip_suffix(" balls") {
        Some(before) if before.ends_with(|letter: char| letter.is_ascii_digit()) => {
            format!("{before} songs or words")
        }
        _ => piece.into(),
    };
    String::from_iter(text.split_inclusive(" balls").map(reworded))
        .replace("“Balls”", "“Songs or words to use”")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{games, run::RunOptions};

    fn labels(name: &str, command: Command, has_words: bool) -> Labels {
        let game = games::all().into_iter().find(|game| game.name() == name).unwrap();
        Labels::new(game, command, has_words)
    }

    #[test]
    fn a_message_names_the_fields_of_the_form() {
        let bingo = labels("bingo", Command::Tune, true);
        for (message, spelled) in [
            ("`rows` cannot be `five`", "“Rows on a card” cannot be `five`"),
            ("about ⟦games⟧ 1.2M.", "about “Games to play: 1.2M”."),
            (
                "give ⟦unique⟧ none, or ⟦exact⟧ too",
                "give “What never repeats: nothing”, or “Use exact odds” too",
            ),
            ("raise `awards.top.pays`", "raise “top: pays”"),
            ("107 balls, or all balls: ⟦balls⟧", "107 songs or words, or all balls: “Songs or words to use”"),
            ("⟦out⟧ has no field, and ` no end", "`out` has no field, and ` no end"),
        ] {
            assert_eq!(bingo.spell(message), spelled);
        }
        assert_eq!(
            labels("hall", Command::Simulate, false).spell("⟦games⟧, 75 balls"),
            "“Seasons to play”, 75 balls"
        );
    }

    #[test]
    fn every_key_has_a_label_and_every_labelled_value_is_a_choice() {
        use oddsmith_core::sim::settings::Shape;
        let mut keys = Vec::from_iter(games::all().into_iter().flat_map(|game| game.keys()));
        while let Some(key) = keys.pop() {
            assert_ne!(key.label, key.name);
            assert!(key.value_labels.iter().all(|(value, _)| key.choices.contains(value)), "{}", key.name);
            if let Shape::Table(columns) | Shape::OpenTable(columns) = key.shape {
                keys.extend(columns);
            }
        }
        assert!(RunOptions::SCHEMA.iter().all(|option| !option.label.is_empty()));
    }
}

//! A named change to a game's settings.

use std::{borrow::Cow, path::Path};

use oddsmith_core::{
    error::{Result, refuse},
    sim::{
        Game,
        settings::{Assignment, Files, Layer, PRESET, Shape},
    },
    text::excerpt,
};

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub changes: Layer,
}

impl Variant {
    /// Reads `KEY=VALUE …` or the path of a settings file, either with `NAME: ` before it.
    pub fn parse(game: &dyn Game, files: &Files, text: &str) -> Result<Self> {
        let text = text.trim();
        let (name, changes) = match text.split_once(": ") {
            Some((name, changes)) if !files.has(Path::new(text)) && !is_cut_inside_quotes(name, text) => {
                (name, changes)
            }
            _ => (text, text),
        };
        let changes = match Path::new(changes.trim()) {
            path if files.has(path) || (changes.ends_with(".toml") && !changes.contains('=')) => {
                Layer::from_toml(game, &files.read_settings(path)?, Some(path))?
            }
            _ => Self::assignments(game, changes)?,
        };
        Self::checked(name.into(), changes, files)
    }

    /// A variant that a program gives as data. Without a name, it is called what a person would have typed.
    pub fn of_data(game: &dyn Game, files: &Files, name: Option<&str>, given: &[Assignment]) -> Result<Self> {
        if given.is_empty() {
            refuse!("a variant is empty; give it a setting to change");
        }
        let mut changes = Layer::default();
        for Assignment { key, value } in given {
            changes.set(game, key, value)?;
        }
        Self::checked(name.map_or_else(|| as_typed(given), String::from), changes, files)
    }

    fn checked(name: String, mut changes: Layer, files: &Files) -> Result<Self> {
        Layer::load(std::slice::from_mut(&mut changes), files)?;
        changes.check_variable()?;
        Ok(Self { name, changes })
    }

    /// Reads `KEY=VALUE …`.
    pub fn assignments(game: &dyn Game, text: &str) -> Result<Layer> {
        if text.is_empty() {
            refuse!("a variant is empty; write it like ⟦variant⟧ 'stacking=none', or give a settings file");
        }
        let mut layer = Layer::default();
        for word in words(text) {
            if !word.contains('=') {
                refuse!(
                    "`{}` is not KEY=VALUE; write it like players=4, and give a name with a space quotation marks of its own, as in ⟦variant⟧ \"'cards.Big Wave.copies'=3\"",
                    excerpt(&word)
                );
            }
            let assignment = Assignment::parse(game, &word)?;
            if hides_a_setting(game, &assignment) {
                refuse!("put a space between the settings of a variant, as in ⟦variant⟧ 'hand=7 decks=1'");
            }
            layer.set(game, &assignment.key, &assignment.value)?;
        }
        Ok(layer)
    }

    /// Whether this variant makes exactly these changes. The same variant may be given twice, to see what chance alone
    /// does.
    pub fn is_like(&self, changes: &Layer, game: &dyn Game) -> bool {
        self.changes.values(game) == changes.values(game)
    }

    /// Its settings as `KEY=VALUE …`, with any long value cut short.
    pub fn describe(&self, game: &dyn Game) -> String {
        let assignment =
            |(name, _)| Some(format!("{name}={}", excerpt(&self.changes.get(name)?.to_string())));
        self.changes.values(game).into_iter().filter_map(assignment).collect::<Vec<_>>().join(" ")
    }

    pub fn changes_preset(&self) -> bool {
        self.changes.get(PRESET.name).is_some()
    }
}

/// Each `KEY=VALUE` of a text. Only a text that quotes something is read as a shell would, so that in the others an
/// apostrophe, a `#` or a backslash needs no escape.
fn words(text: &str) -> Vec<String> {
    let unquoted = if has_quoting(text) { shlex::split(text) } else { None };
    let pieces = unquoted.unwrap_or_else(|| text.split_whitespace().map(String::from).collect());
    let mut words: Vec<String> = Vec::new();
    for piece in pieces {
        match words.last_mut() {
            // People put spaces after commas and around the sign.
            Some(word) if word.ends_with([',', '=']) || piece.starts_with('=') => word.push_str(&piece),
            _ => words.push(piece),
        }
    }
    words
}

/// Whether a space is escaped, or a quotation mark stands where a key, a name or a value begins.
fn has_quoting(text: &str) -> bool {
    text.contains("\\ ") || text.split([' ', '=', '.', ',']).any(|part| part.starts_with(['\'', '"']))
}

/// Whether `start` ends within quotation marks that the whole `text` closes.
fn is_cut_inside_quotes(start: &str, text: &str) -> bool {
    has_quoting(start) && shlex::split(start).is_none() && shlex::split(text).is_some()
}

/// `KEY=VALUE …`, with quotation marks only if it would be misread without them.
fn as_typed(changes: &[Assignment]) -> String {
    let plain = Vec::from_iter(changes.iter().map(|Assignment { key, value }| format!("{key}={value}")));
    let text = plain.join(" ");
    if words(&text) == plain {
        return text;
    }
    let quoted = |text| shlex::try_quote(text).unwrap_or(Cow::Borrowed(text));
    let changes = changes.iter().map(|change| format!("{}={}", quoted(&change.key), quoted(&change.value)));
    Vec::from_iter(changes).join(" ")
}

/// `hand=7,decks=1` is two settings with no space between them. But in a list or a text, a second `=` may belong to a
/// name, as in `prizes=Kite=stamp`.
fn hides_a_setting(game: &dyn Game, Assignment { key, value }: &Assignment) -> bool {
    let Some((before_the_last_sign, _)) = value.rsplit_once('=') else { return false };
    let holds_names = Layer::find(game, key).is_ok_and(|(_, key)| {
        matches!(key.shape, Shape::List | Shape::Text | Shape::File | Shape::Listing { .. })
    });
    let mut names = before_the_last_sign.split('=').filter_map(|before| before.rsplit([',', ';']).next());
    !holds_names || names.any(|name| Layer::find(game, name).is_ok())
}

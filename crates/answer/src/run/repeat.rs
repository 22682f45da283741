//! The command line that repeats a run. It is built from the checked run, so equal runs get equal lines.

use oddsmith_core::sim::settings::{Choice, Layer, PRESET, Resolver, Shape, row_order};
use oddsmith_study::Variant;

use super::{Arity, Command, checked::CheckedRun, migration, shell_line};

impl CheckedRun<'_> {
    pub fn command_line(&self) -> String {
        let game = self.setup.game().name();
        let command = match self.command {
            Command::Sweep | Command::Tune | Command::Compare | Command::Review => {
                &[self.command.name(), game][..]
            }
            Command::Kit => &[Command::Cards.name(), game],
            _ => &[self.command.word(game)],
        };
        let mut words = Vec::from_iter(["oddsmith"].iter().chain(command).map(|&word| word.to_owned()));
        let flags = self
            .setting_flags()
            .zip(self.option_flags())
            .map(|(settings, options)| [settings, options].concat());
        for (flag, value) in flags.unwrap_or_else(|| vec![("config".into(), Some("run.toml".into()))]) {
            match value {
                // As a separate word, a value that starts with `-` would be taken for a flag.
                Some(value) if value.starts_with('-') => words.push(format!("--{flag}={value}")),
                _ => words.extend([format!("--{flag}")].into_iter().chain(value)),
            }
        }
        shell_line(&words)
    }

    /// The flags for the settings that differ from the preset, or `None` if flags cannot express the difference.
    fn setting_flags(&self) -> Option<Vec<Flag>> {
        let (resolver, game) = (&self.setup.resolver, &self.setup.game());
        let base = &mut self.setup.base.clone();
        if let Some(unique) = self.unique_as_set {
            base.set(*game, "unique", unique.name()).ok()?;
        }
        let base = &*base;
        let preset = base.get(PRESET.name).map_or(game.presets()[0].name.into(), ToString::to_string);
        // A command starts from this release's presets, whichever ones a saved run brought with it.
        let today = Resolver::new(*game, resolver.files.clone()).ok()?;
        let preset = today.preset(&preset).ok()?.flatten(*game);
        let is_pinned = !self.chooses_presets();
        let (inherited, own) = (preset.values(*game), base.values(*game));
        let lacks_some = inherited.iter().any(|(name, _)| base.get(name).is_none());
        let rows_of = |layer| row_order(*game, [layer]);
        // Flags can only add rows after the preset's rows, and cannot reorder the preset's rows.
        let is_reordered = || {
            let (own, inherited) = (rows_of(base), rows_of(&preset));
            !inherited.is_empty() && !own.iter().take(inherited.len()).eq(&inherited)
        };
        let needs_the_file = if is_pinned {
            lacks_some || is_reordered()
        } else {
            base.replaces_tables() || self.presets_in_use(resolver) != self.presets_in_use(&today)
        };
        if needs_the_file || migration::presets::has_former_keys(*game) {
            return None;
        }
        let needs_flag = |setting: &(&str, toml::Value)| match setting.0 {
            name if name == PRESET.name => setting.1.as_str() != Some(game.presets()[0].name),
            name if self.command.keys_left_out().contains(&name) => false,
            _ => !is_pinned || !inherited.contains(setting),
        };
        let flag = |(name, value): (&str, toml::Value)| {
            let text = match (&value, Layer::find(*game, name).ok()?.1.shape) {
                (_, Shape::File | Shape::Listing { .. }) => return None,
                (toml::Value::Array(items), _) => items
                    .iter()
                    .map(|item| item.as_str().filter(|item| !item.contains(',')))
                    .collect::<Option<Vec<_>>>()?
                    .join(","),
                _ => value.as_str().map_or_else(|| value.to_string(), String::from),
            };
            // A name or an item may hold a sign that means something else on the command line.
            let mut typed = Layer::default();
            typed.set(*game, name, &text).ok()?;
            if name.contains('=') || typed.values(*game) != [(name, value)] {
                return None;
            }
            Some(if name.contains('.') {
                ("set".into(), Some(format!("{name}={text}")))
            } else {
                (name.into(), Some(text))
            })
        };
        own.into_iter().filter(needs_flag).map(flag).collect()
    }

    /// The options that differ from their defaults; or `None` if one was read from a file, which may be gone.
    fn option_flags(&self) -> Option<Vec<Flag>> {
        let game = self.setup.game();
        for variant in &self.variants {
            let typed = Variant::assignments(game, &variant.name).ok()?;
            // What stands before a colon would be taken for the variant's name.
            if !variant.is_like(&typed, game) || variant.name.contains(": ") {
                return None;
            }
        }
        if self.options.scenarios.is_some() {
            return None;
        }
        let mut flags = Vec::new();
        for (spec, value) in self.options.clone().each() {
            let given = value.typed().into_iter().filter(|text| spec.default != Some(text));
            flags.extend(given.map(|text| (spec.name.into(), (spec.arity != Arity::Flag).then_some(text))));
        }
        Some(flags)
    }
}

/// A flag's name, and its value if it takes one.
type Flag = (String, Option<String>);

//! The command line that repeats a run. It is built from the recipe, so equal runs get equal lines.

use super::{Recipe, Verb, record::SavedVariant, shell_line};
use crate::{
    sim::{
        Engine,
        settings::{Layer, PRESET, Settings, Shape},
    },
    study::{Study, Variant},
};

impl Recipe<'_> {
    pub fn command_line(&self) -> String {
        let game = self.study.game;
        let mut words = vec!["oddsmith".to_owned(), self.verb.name(game).into()];
        words.extend(
            matches!(self.verb, Verb::Sweep | Verb::Tune | Verb::Compare).then(|| game.name().into()),
        );
        let flags = self
            .setting_flags()
            .zip(self.option_flags())
            .map(|(settings, options)| [settings, options].concat());
        for (flag, value) in flags.unwrap_or_else(|| vec![("config".into(), Some("run.toml".into()))]) {
            match value {
                // On its own, it would be taken for a flag.
                Some(value) if value.starts_with('-') => words.push(format!("--{flag}={value}")),
                _ => words.extend([format!("--{flag}")].into_iter().chain(value)),
            }
        }
        shell_line(&words)
    }

    /// What differs from the preset; or `None` if flags cannot say it.
    fn setting_flags(&self) -> Option<Vec<Flag>> {
        let Study { game, base, .. } = &self.study;
        let mut only_preset = Layer::default();
        only_preset
            .set(
                *game,
                PRESET.name,
                &base.get(PRESET.name).map_or(game.presets()[0].name.into(), ToString::to_string),
            )
            .ok()?;
        let preset = Settings::resolve(*game, [&only_preset]).ok()?.flatten(*game);
        let is_pinned = !self.chooses_presets();
        let (inherited, own) = (preset.values(*game), base.values(*game));
        let lacks_some = inherited.iter().any(|(name, _)| base.get(name).is_none());
        if if is_pinned { lacks_some } else { base.replaces_tables() } {
            return None;
        }
        let is_news = |setting: &(&str, toml::Value)| match setting.0 {
            name if name == PRESET.name => setting.1.as_str() != Some(game.presets()[0].name),
            "sets" if self.verb == Verb::Cards => false,
            _ => !is_pinned || !inherited.contains(setting),
        };
        let flag = |(name, value): (&str, toml::Value)| {
            let text = match (&value, Layer::find(*game, name).ok()?.1.shape) {
                (_, Shape::File | Shape::Listing(_)) => return None,
                (toml::Value::Array(items), _) => items
                    .iter()
                    .map(|item| item.as_str().filter(|item| !item.contains(',')))
                    .collect::<Option<Vec<_>>>()?
                    .join(","),
                _ => value.as_str().map_or_else(|| value.to_string(), String::from),
            };
            Some(if name.contains('.') {
                ("set".into(), Some(format!("{name}={text}")))
            } else {
                (name.into(), Some(text))
            })
        };
        own.into_iter().filter(is_news).map(flag).collect()
    }

    fn option_flags(&self) -> Option<Vec<Flag>> {
        let study = &self.study;
        let mut flags: Vec<Flag> = Vec::new();
        let mut add = |flag: &str, value: &dyn ToString| flags.push((flag.into(), Some(value.to_string())));
        self.grid.axes.iter().for_each(|axis| add("vary", &axis.text));
        self.targets.iter().for_each(|target| add("target", target));
        for variant in &self.variants {
            let typed =
                Variant { changes: Variant::assignments(study.game, &variant.name).ok()?, ..variant.clone() };
            let [typed, given] =
                [&typed, variant].map(|variant| SavedVariant::of(study.game, variant).settings);
            add("variant", (typed == given).then_some(&variant.name)?);
        }
        study.show.iter().for_each(|stat| add("show", stat));
        study.precision.iter().for_each(|precision| add("precision", precision));
        self.title.iter().for_each(|title| add("title", title));
        self.shard.iter().for_each(|shard| add("shard", shard));
        if study.level != Study::new(study.game).level {
            add("confidence", &study.level);
        }
        if study.method.engine == Engine::Naive {
            add("engine", &"naive");
        }
        if self.verb.plays_games() {
            add("games", &study.games);
        }
        if self.verb != Verb::Odds {
            add("seed", &study.seed);
        }
        flags.extend(study.independent.then(|| ("independent".into(), None)));
        Some(flags)
    }
}

/// A flag's name, and its value if it takes one.
type Flag = (String, Option<String>);

//! What the workbench's form sends, and what it is told. The server and the page that needs no server share this.
//!
//! It is not part of the library's promise: it changes together with the workbench's scripts.

mod answer;
mod labels;
mod statistics;

use std::{collections::BTreeMap, sync::Arc};

pub use answer::{ShownAnswer, answer};
use base64::prelude::{BASE64_STANDARD, Engine};
use labels::{Labels, SPECIAL_LABELS, SpecialLabel};
use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{Game, settings::Assignment},
    text::{Spelling, grouped},
};
use serde::Deserialize;
use statistics::{MetricSchema, Statistics};

use super::{
    Command, Context, Question,
    schema::{KeySchema, Schema},
};
use crate::{
    api, games, messages,
    run::{OptionSpec, RunOptions, VariantSpec},
};

const UPLOAD_MEGABYTES: usize = 8;
/// Settings and options in one question.
const MAX_FIELDS: usize = 2000;

/// A question, as the form holds it.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Form {
    #[cfg_attr(feature = "ts", ts(as = "String"))]
    command: Command,
    game: String,
    /// Settings and options alike, as they were typed.
    #[serde(default)]
    fields: Vec<Field>,
    /// The tables, such as `cards`, that the fields give whole.
    #[serde(default)]
    tables: Vec<String>,
    /// A settings file among the uploads.
    #[serde(default)]
    config: Option<String>,
    /// In Base64, by name.
    #[serde(default)]
    uploads: BTreeMap<String, String>,
    /// Whether the balls stand for songs, even before there is a list of them.
    #[serde(default)]
    music: bool,
}

messages! {
    /// A setting or an option, with its value.
    #[derive(Clone, Deserialize)]
    struct Field {
        key: String,
        value: String,
    }

    /// All that the form can ask.
    pub struct FormSchema {
        #[serde(flatten)]
        schema: Schema,
        special_labels: Vec<SpecialLabel>,
        statistics: Statistics,
        upload_megabytes: usize,
    }

    /// What the fields come to, once the preset is counted in.
    pub struct Resolved {
        /// Every setting, by its dotted key.
        #[cfg_attr(feature = "ts", ts(type = "Record<string, string | number | boolean | string[]>"))]
        values: toml::Table,
        metrics: Vec<MetricSchema>,
        run: CardOptions,
        options: Vec<Field>,
    }

    /// These decide what is on the cards, so they are saved and loaded with the settings.
    struct CardOptions {
        seed: Option<String>,
        title: Option<String>,
        set_code: Option<String>,
    }

    /// The replies to a question that is asked: any number of the first kind, and then the answer or a `Refusal`.
    pub enum News {
        Progress(Progress),
        Answer(Box<ShownAnswer>),
    }

    #[derive(Clone, Default)]
    pub struct Progress {
        pub played: u64,
        /// 0 unless it is known.
        pub expected: u64,
        pub warnings: Vec<String>,
    }

    #[derive(Debug)]
    pub struct Refusal {
        mistake: Mistake,
    }

    #[derive(Debug)]
    struct Mistake {
        /// The field that it should stand beside.
        field: Option<String>,
        text: String,
    }
}

/// The options that need no run folder, and mean something to someone who is not timing the engines.
fn is_offered(option: &OptionSpec) -> bool {
    !["records", "shard", "engine"].contains(&option.name)
}

pub fn schema() -> FormSchema {
    let mut schema = Schema::new(is_offered);
    for (shown, game) in schema.games.iter_mut().zip(games::all()) {
        spell_help(&mut shown.keys, &Labels::new(game, Command::Simulate, false));
    }
    FormSchema {
        schema,
        special_labels: SPECIAL_LABELS.into(),
        statistics: Statistics::offered(),
        upload_megabytes: UPLOAD_MEGABYTES,
    }
}

fn spell_help(keys: &mut [KeySchema], labels: &Labels) {
    for key in keys {
        // How a table goes with the preset's is about settings files. The form shows the table whole.
        let help = key.help.split(" This table").next().unwrap_or_default();
        key.help = labels.spell(help);
    }
}

impl Form {
    /// Does some work for the question, in a context that has only the uploads for files, and the form's labels for
    /// keys.
    pub fn work<T>(self, work: impl FnOnce(&Question, Context) -> Result<T>) -> Result<T, Refusal> {
        let is_about_music = self.music;
        let (question, mut context) = self.read()?;
        // An unknown game is left for the work itself to report.
        if let Some(game) = games::all().into_iter().find(|game| game.name() == question.game) {
            let has_words = is_about_music || question.settings.iter().any(|setting| setting.key == "words");
            context.spelling = Arc::new(Labels::new(game, question.command, has_words));
        }
        Ok(work(&question, context)?)
    }

    fn read(self) -> Result<(Question, Context<'static>)> {
        if self.fields.len() > MAX_FIELDS {
            refuse!(
                "a question may have at most {} settings; ask it on the command line",
                grouped(MAX_FIELDS as u64)
            );
        }
        let is_option = |field: &Assignment| {
            RunOptions::SCHEMA.iter().any(|spec| spec.name == field.key && is_offered(spec))
        };
        let mut context = Context::new();
        for (name, text) in self.uploads {
            let field = self.fields.iter().find(|field| field.value == name).map_or("", |field| &field.key);
            let why = match BASE64_STANDARD.decode(text) {
                Ok(content) if content.len() <= UPLOAD_MEGABYTES * 1_000_000 => {
                    context = context.file(name, content);
                    continue;
                }
                Ok(_) => format!("{name} is larger than {UPLOAD_MEGABYTES} MB; use it on the command line"),
                Err(_) => format!("{name} did not arrive whole; choose the file again"),
            };
            return Err(Error::input(why).about(field));
        }
        let (options, settings) = self
            .fields
            .into_iter()
            .map(|Field { key, value }| Assignment { key, value })
            .partition(is_option);
        let (config, whole_tables) = (self.config.map(Into::into), self.tables);
        Ok((
            Question { options, settings, config, whole_tables, ..Question::new(self.command, &self.game) },
            context,
        ))
    }
}

/// The value of every setting, and the metrics that those settings have. No game is played.
pub fn settings(question: &Question, context: Context) -> Result<Resolved> {
    let (game, settings, mut options) = api::read(question, &context)?;
    // A mistake in the rules is left for the question itself to report.
    let metrics = game.rules(&settings).map(|rules| rules.metrics()).unwrap_or_default();
    Ok(Resolved {
        values: api::values(game, &settings),
        metrics: metrics.into_iter().filter(|metric| !metric.is_unlisted).map(MetricSchema::new).collect(),
        options: fields_of(&mut options, game)?,
        run: CardOptions {
            seed: options.seed.map(|seed| seed.0.to_string()),
            title: options.title,
            set_code: options.set_code.map(|code| code.to_string()),
        },
    })
}

/// The options that say what a study asks, as the form holds them.
fn fields_of(options: &mut RunOptions, game: &dyn Game) -> Result<Vec<Field>> {
    for variant in &mut options.variant {
        if let VariantSpec::Saved { name, settings } = variant {
            let changes = answer::changes_in(settings, game)?;
            *variant = VariantSpec::Typed(match &changes[..] {
                [Field { key, value }] if *name == format!("{key}={value}") => name.clone(),
                _ => serde_json::json!({ "name": name, "changes": changes }).to_string(),
            });
        }
    }
    let mut fields = Vec::new();
    for (spec, value) in options.each().filter(|(spec, _)| spec.group == "Question" || spec.name == "games") {
        let field = |text: String| Field {
            key: spec.name.into(),
            value: if text.is_empty() { "true".into() } else { text },
        };
        fields.extend(value.typed().into_iter().map(field));
    }
    Ok(fields)
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { mistake: Mistake { field: error.key().map(Into::into), text: error.to_string() } }
    }
}

/// A refusal of the front end's own.
pub fn refusal(why: String) -> Refusal {
    Error::input(why).into()
}

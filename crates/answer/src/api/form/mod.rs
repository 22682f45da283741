//! What the workbench's form sends, and what it is told. The server and the page that needs no server share this.
//!
//! It is not part of the library's promise: it changes together with the workbench's scripts.

mod answer;

use std::collections::BTreeMap;

pub use answer::answer;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Command, Context, Question};
use crate::{
    api,
    run::{OptionSpec, RunOptions},
};
use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{
        Kind, Metric,
        settings::{Assignment, Choice},
    },
    text::grouped,
};

const UPLOAD_MEGABYTES: usize = 8;
/// Settings and options in one question.
const MAX_FIELDS: usize = 2000;

/// A question, as the form holds it.
#[derive(Deserialize)]
pub struct Form {
    command: Command,
    game: String,
    /// Settings and options alike, as they were typed.
    #[serde(default)]
    fields: Vec<Assignment>,
    /// The tables, such as `cards`, that the fields give whole.
    #[serde(default)]
    tables: Vec<String>,
    /// A settings file among the uploads.
    #[serde(default)]
    config: Option<String>,
    /// In Base64, by name.
    #[serde(default)]
    uploads: BTreeMap<String, String>,
}

/// The options that need no run folder, and mean something to someone who is not timing the engines.
fn is_offered(option: &OptionSpec) -> bool {
    !["records", "shard", "engine"].contains(&option.name)
}

/// All that the form can ask.
pub fn schema() -> Value {
    let mut schema = api::schema_of(Command::ALL, is_offered);
    schema["uploadMegabytes"] = UPLOAD_MEGABYTES.into();
    schema
}

impl Form {
    /// The question, and a context in which the uploads are the only files.
    pub fn read(self) -> Result<(Question, Context<'static>)> {
        self.try_to_read().map_err(for_the_form)
    }

    fn try_to_read(self) -> Result<(Question, Context<'static>)> {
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
        let (options, settings) = self.fields.into_iter().partition(is_option);
        let (config, whole_tables) = (self.config.map(Into::into), self.tables);
        Ok((
            Question { options, settings, config, whole_tables, ..Question::new(self.command, &self.game) },
            context,
        ))
    }
}

/// The value of every setting, and the metrics that those settings have. No game is played.
pub fn settings(question: &Question, context: &Context) -> Result<Value> {
    let (game, settings, options) = api::read(question, context)?;
    // A mistake in the rules is left for the question itself to report.
    let metrics = game.rules(&settings).map(|rules| rules.metrics()).unwrap_or_default();
    let metric = |metric: &Metric| {
        let kind = match metric.kind {
            Kind::Count => "count",
            Kind::Rate => "rate",
            Kind::Category(_) => "category",
        };
        json!({ "name": metric.name, "label": metric.label, "kind": kind })
    };
    let metrics = Value::from_iter(metrics.iter().filter(|metric| !metric.is_unlisted).map(metric));
    // These decide what is on the cards, so they are saved and loaded with the settings.
    let run = json!({ "seed": options.seed.map(|seed| seed.0.to_string()), "title": options.title, "setCode": options.set_code });
    Ok(json!({ "values": api::values(game, &settings), "metrics": metrics, "run": run }))
}

/// An error, with the field that it should stand beside.
pub fn mistake(error: &Error) -> Value {
    json!({ "mistake": { "field": error.key(), "kind": error.kind(), "text": error.to_string() } })
}

/// A refusal of the front end's own.
pub fn refusal(why: String) -> Value {
    mistake(&for_the_form(Error::input(why)))
}

pub fn for_the_form(error: Error) -> Error {
    Context::new().spell_error(error)
}

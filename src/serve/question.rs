//! A question as the form sends it, and a mistake as the form shows it.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{FIELDS, UPLOAD_MEGABYTES};
use crate::{
    api::{self, Command, Context, Question},
    error::{Error, Result, refuse},
    run::{OptionSpec, RunOptions},
    sim::settings::Assignment,
    text::grouped,
};

#[derive(Deserialize)]
pub struct Form {
    command: Command,
    game: String,
    /// Settings and options alike, as they were typed.
    #[serde(default)]
    fields: Vec<Assignment>,
    /// In Base64, by name.
    #[serde(default)]
    uploads: BTreeMap<String, String>,
}

/// The options that need no run folder or file of their own, and mean something to someone who is not timing the engines.
pub fn is_offered(option: &OptionSpec) -> bool {
    !["records", "shard", "engine", "scenarios"].contains(&option.name)
}

impl Form {
    /// The question, and a context in which the uploads are the only files.
    pub fn read(self) -> Result<(Question, Context<'static>)> {
        if self.fields.len() > FIELDS {
            refuse!(
                "a question may have at most {} settings; ask it on the command line",
                grouped(FIELDS as u64)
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
            return Err(Error::Input(why).about(field));
        }
        let (options, settings) = self.fields.into_iter().partition(is_option);
        Ok((Question { options, settings, ..Question::new(self.command, &self.game) }, context))
    }
}

/// An error, with the field that it should stand beside.
pub fn mistake(error: &api::Error) -> Value {
    json!({ "mistake": { "field": error.key(), "kind": error.kind(), "text": error.to_string() } })
}

/// A refusal of the server's own.
pub fn refusal(why: String) -> Value {
    mistake(&for_the_form(Error::Input(why)))
}

pub fn for_the_form(error: Error) -> api::Error {
    api::Error::new(error, &Context::new())
}

//! A reply as plain data, which Python can pickle. It is not part of the library's promise, and is no stored format.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use oddsmith_core::{
    error::{Error, Result},
    sim::{Tally, Threads},
    stats::Estimate,
};
use oddsmith_output::{Findings, frame::Column};
use serde::{Deserialize, Serialize};

use super::{Command, Context, Question, Reply, Verdict, context::Listener, reply::HAS_NO_ESTIMATES};
use crate::run::{
    self, Sources,
    files::{self, CARDS, Content, RUN},
    folder::{keep, ownership::Newcomer},
};

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub sentences: Vec<String>,
    pub text: String,
    pub is_as_hoped: bool,
    pub json: String,
    /// The name and the text of each, in order.
    pub files: Vec<(String, String)>,
    /// By the name of the CSV file.
    pub tables: BTreeMap<String, Vec<Column>>,
    command: Command,
    game: String,
    toml: String,
    card_copy: Option<Vec<u8>>,
    inputs: BTreeSet<PathBuf>,
    estimates: Estimates,
}

/// What any statistic can be worked out from.
#[derive(Serialize, Deserialize)]
enum Estimates {
    Nothing,
    ExactOdds,
    Games(Tally),
}

impl Snapshot {
    pub fn of(reply: &Reply) -> Self {
        let (answer, names) = (&reply.answer, reply.file_names());
        Self {
            sentences: reply.sentences().to_vec(),
            text: reply.text(),
            is_as_hoped: reply.verdict() == Verdict::Answered,
            json: reply.json(),
            files: names.iter().filter_map(|&name| Some((name.into(), reply.file(name)?))).collect(),
            tables: names.iter().filter_map(|&name| Some((name.into(), reply.columns(name)?))).collect(),
            command: answer.command,
            game: answer.run.game.into(),
            toml: answer.toml.clone(),
            card_copy: answer.card_copy.as_deref().map(Vec::from),
            inputs: answer.inputs.iter().filter_map(|input| std::path::absolute(input).ok()).collect(),
            estimates: match (reply.outcome(), answer.found.findings()) {
                (Some(outcome), _) => Estimates::Games(outcome.tally.clone()),
                (None, Some(Findings::Figures(_))) => Estimates::ExactOdds,
                (None, _) => Estimates::Nothing,
            },
        }
    }

    /// As [`Reply::estimate`]. No game is played again.
    pub fn estimate(&self, stat: &str, context: Context) -> Result<Option<Estimate>> {
        let question = Question { config: Some(RUN.into()), ..Question::new(self.command, &self.game) };
        let context = context
            .file(RUN, self.toml.as_bytes())
            .file(CARDS, self.card_copy.as_deref().unwrap_or_default());
        let estimate = match &self.estimates {
            Estimates::Nothing => Err(Error::input(HAS_NO_ESTIMATES)),
            Estimates::ExactOdds => return super::ask(&question, &context)?.estimate(stat),
            Estimates::Games(tally) => {
                let listener = Listener::new(&context);
                let host = context.host(&listener, Threads::default());
                let outcome = Sources::read(&question, &host)
                    .and_then(|sources| run::outcome_of(sources, &host, tally.clone()));
                outcome.and_then(|outcome| outcome.map_or(Ok(None), |outcome| outcome.estimate(stat)))
            }
        };
        estimate.map_err(|error| context.spell_error(error))
    }

    /// As [`Reply::save`].
    pub fn save(&self, folder: &Path, may_replace: bool, context: &Context) -> Result<()> {
        let known = files::all();
        let mut contents: Vec<(&'static str, Content)> = Vec::new();
        for (name, text) in &self.files {
            let name = known
                .iter()
                .find(|known| *known == name)
                .expect("a reply has only files that oddsmith writes");
            contents.push((name, Box::new(|out| out.write_all(text.as_bytes()))));
        }
        let newcomer = Newcomer {
            command: self.command,
            writes: contents.iter().map(|&(name, _)| name).collect(),
            inputs: self.inputs.clone(),
            cards: self.card_copy.as_deref(),
        };
        keep(folder, newcomer, contents, may_replace).map_err(|error| context.spell_error(error))
    }
}

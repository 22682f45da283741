//! An answer as the workbench shows it, with all its files.

use std::io::{self, Write};

use oddsmith_core::{
    error::{Result, refuse},
    sim::{
        Game,
        settings::{Assignment, Layer},
    },
};
use oddsmith_output::Findings;
use oddsmith_study::Point;
use serde::Serialize;
use serde_json::{Value, json};

use super::for_the_form;
use crate::{
    api::{self, Context, Monitor, Question, Reply, StopFlag},
    run::{
        Answer, VariantSpec,
        files::{DISTRIBUTIONS, REPORT},
    },
};

const ANSWER_BYTES: usize = 64_000_000;
/// The most scenarios of a sweep whose settings are offered for use.
const MAX_OFFERED: usize = 500;

/// Answers a question. The `monitor` hears the first warnings, and the answer has the rest.
pub fn answer(question: &Question, context: Context, monitor: &dyn Monitor) -> Result<Value> {
    let context = context.monitor(monitor);
    let reply = api::ask(question, &context)?;
    let has_report = reply.file_names().contains(&REPORT);
    // A report has the sentences, and the warnings that are about its figures.
    let mut warnings = if has_report { Vec::new() } else { reply.closing_warnings().to_vec() };
    if matches!(reply.answer.found.findings(), Some(Findings::Sweep(_)))
        && !reply.file_names().contains(&DISTRIBUTIONS)
    {
        warnings.push(format!("for so large a sweep, only the command line writes {DISTRIBUTIONS}"));
    }
    let files = in_memory(&reply, &monitor.stop_flag()).map_err(for_the_form)?;
    let sentences = Vec::from_iter(words_in_use(&reply.answer).into_iter().chain(reply.sentences().to_vec()));
    let mut offers = Vec::from_iter(
        reply.answer.found.findings().into_iter().flat_map(named_settings).map(Offer::of_point),
    );
    offers
        .extend(Offer::of_variants(&reply.answer, context.game_named(&question.game)).map_err(for_the_form)?);
    let set_code = reply.answer.found.deal().map(|deal| deal.code);
    Ok(json!({ "answer": {
        "files": files,
        "sentences": sentences,
        "repeat": reply.repeat_command(),
        "warnings": warnings,
        "offers": offers,
        "setCode": set_code,
    } }))
}

/// Settings that an answer names, which the user may make the form's own.
#[derive(Serialize)]
struct Offer {
    name: String,
    fields: Vec<Assignment>,
}

impl Offer {
    fn of_point(point: &Point) -> Self {
        let fields = point.settings.iter().cloned();
        let fields = fields.map(|setting| Assignment { key: setting.key, value: setting.value });
        Self { name: point.to_string(), fields: fields.collect() }
    }

    fn of_variants(answer: &Answer, game: &dyn Game) -> Result<Vec<Self>> {
        let mut offers = Vec::new();
        for variant in &answer.options.variant {
            let VariantSpec::Saved { name, settings } = variant else { continue };
            let changes = Layer::from_toml(game, settings, None)?;
            let field = |(key, _): (&str, _)| {
                Some(Assignment { key: key.into(), value: changes.get(key)?.to_string() })
            };
            let fields = changes.values(game).into_iter().filter_map(field).collect();
            offers.push(Self { name: name.clone(), fields });
        }
        Ok(offers)
    }
}

/// The scenarios that an answer names.
fn named_settings(findings: &Findings) -> Vec<&Point> {
    match findings {
        Findings::Tuning(tuning) if tuning.best().is_some() => {
            tuning.frontier().map(|best| &best.point).collect()
        }
        Findings::Tuning(tuning) => tuning.subject().map(|nearest| &nearest.point).into_iter().collect(),
        Findings::Sweep(sweep) => sweep.played().take(MAX_OFFERED).map(|scenario| &scenario.point).collect(),
        _ => Vec::new(),
    }
}

/// For cards with words: how many of the list they use.
fn words_in_use(Answer { found, run, .. }: &Answer) -> Option<String> {
    let deal = found.deal()?;
    let listed = run.settings.iter().find(|(key, _)| key == "words")?.1.as_array()?.len();
    Some(match deal.rules.format.balls {
        used if used < listed => {
            format!("These cards use the first {used} of the {listed} songs or words in your list.")
        }
        used => format!("These cards use all {used} songs or words in your list."),
    })
}

fn in_memory(reply: &Reply, stop: &StopFlag) -> Result<Vec<Value>> {
    let (mut room, mut written) = (ANSWER_BYTES, Vec::new());
    for name in reply.file_names() {
        stop.check()?;
        let mut file = Bounded { bytes: Vec::new(), room, stop };
        if reply.write_file(name, &mut file).is_err() {
            stop.check()?;
            let command =
                reply.repeat_command().map(|command| format!(", with --out: {command}")).unwrap_or_default();
            refuse!(
                "the answer has more than {} MB; ask on the command line{command}",
                ANSWER_BYTES / 1_000_000
            );
        }
        room -= file.bytes.len();
        written.push(json!({ "name": name, "text": String::from_utf8_lossy(&file.bytes) }));
    }
    Ok(written)
}

/// A file in memory, that takes no more once it has some size, or once the run is cancelled.
struct Bounded<'a> {
    bytes: Vec<u8>,
    room: usize,
    stop: &'a StopFlag,
}

impl Write for Bounded<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let room = if self.stop.is_raised() { 0 } else { self.room - self.bytes.len() };
        self.bytes.write(&more[..more.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

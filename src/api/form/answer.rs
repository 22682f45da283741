//! An answer as the workbench shows it, with all its files.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::for_the_form;
use crate::{
    api::{self, Context, Monitor, Question, Reply, StopFlag},
    error::{Result, refuse},
    run::{
        Answer, Findings,
        files::{DISTRIBUTIONS, REPORT},
    },
    study::Point,
};

const ANSWER_BYTES: usize = 64_000_000;
/// The most scenarios of a sweep whose settings are offered for use.
const MAX_OFFERED: usize = 500;

/// Answers a question. The `monitor` hears the first warnings, and the answer has the rest.
pub fn answer(question: &Question, context: Context, monitor: &dyn Monitor) -> Result<Value, api::Error> {
    let reply = api::ask(question, &context.monitor(monitor))?;
    let has_report = reply.file_names().contains(&REPORT);
    // A report has the sentences, and the warnings that are about its figures.
    let mut warnings = if has_report { Vec::new() } else { reply.closing_warnings().to_vec() };
    if matches!(reply.answer.findings, Findings::Sweep(_)) && !reply.file_names().contains(&DISTRIBUTIONS) {
        warnings.push(format!("for so large a sweep, only the command line writes {DISTRIBUTIONS}"));
    }
    let files = in_memory(&reply, &monitor.stop_flag()).map_err(for_the_form)?;
    let sentences = Vec::from_iter(words_in_use(&reply.answer).into_iter().chain(reply.sentences().to_vec()));
    let offer = |point: &Point| {
        let fields =
            point.settings.iter().map(|setting| json!({ "key": setting.key, "value": setting.value }));
        json!({ "name": point.to_string(), "fields": Value::from_iter(fields) })
    };
    Ok(json!({ "answer": {
        "files": files,
        "sentences": sentences,
        "repeat": reply.repeat_command(),
        "warnings": warnings,
        "offers": Value::from_iter(named_settings(&reply.answer.findings).into_iter().map(offer)),
    } }))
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
fn words_in_use(Answer { findings, run, .. }: &Answer) -> Option<String> {
    let Findings::Cards(deal) = findings else { return None };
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

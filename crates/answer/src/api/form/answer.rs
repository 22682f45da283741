//! An answer as the workbench shows it, with all its files.

use std::io::{self, Write};

use oddsmith_core::{
    error::{Result, refuse},
    sim::{Game, settings::Layer},
};
use oddsmith_output::{Findings, report};
use oddsmith_study::{Point, review};

use super::{Field, News};
use crate::{
    api::{self, Context, Monitor, Question, Reply, StopFlag},
    messages,
    run::{Answer, VariantSpec, files::DISTRIBUTIONS},
};

const ANSWER_BYTES: usize = 64_000_000;
/// The most scenarios whose settings are offered for use.
const MAX_OFFERED: usize = 500;

messages! {
    pub struct ShownAnswer {
        /// As the command line saves them. Any page to show is last.
        files: Vec<AnswerFile>,
        /// The report among the files, in the form's words.
        report: Option<String>,
        sentences: Vec<String>,
        repeat: Option<String>,
        warnings: Vec<String>,
        offers: Vec<Offer>,
        /// If the answer is cards.
        set_code: Option<String>,
    }

    struct AnswerFile {
        name: &'static str,
        text: String,
    }

    /// Settings that an answer names, which the user may make the form's own.
    #[derive(Clone)]
    struct Offer {
        name: String,
        fields: Vec<Field>,
    }
}

/// Answers a question. The `monitor` hears the first warnings, and the answer has the rest.
pub fn answer(question: &Question, context: Context, monitor: &dyn Monitor) -> Result<News> {
    let context = context.monitor(monitor);
    let reply = api::ask(question, &context)?;
    let findings = reply.answer.found.findings();
    // A report has the sentences, and the warnings that are about its figures.
    let mut warnings = if findings.is_some() { Vec::new() } else { reply.closing_warnings().to_vec() };
    if matches!(findings, Some(Findings::Sweep(_))) && !reply.file_names().contains(&DISTRIBUTIONS) {
        warnings.push(format!("for so large a sweep, only the command line writes {DISTRIBUTIONS}"));
    }
    let files = in_memory(&reply, &monitor.stop_flag())?;
    let points = findings.into_iter().flat_map(named_settings);
    let mut offers = Vec::from_iter(points.take(MAX_OFFERED).map(|point| Offer::of_point(&point, &context)));
    let variants = Offer::of_variants(&reply.answer, context.game_named(&question.game));
    let variants = variants.map_err(|error| context.spell_error(error))?;
    offers = match offers.is_empty() {
        true => variants,
        false => offers.iter().flat_map(|case| case.alone_and_with(&variants)).take(MAX_OFFERED).collect(),
    };
    Ok(News::Answer(Box::new(ShownAnswer {
        files,
        report: findings.map(|findings| report::page(findings, &reply.answer.run, &*context.spelling)),
        sentences: words_in_use(&reply.answer).into_iter().chain(reply.sentences().to_vec()).collect(),
        repeat: reply.repeat_command().map(Into::into),
        warnings,
        offers,
        set_code: reply.answer.found.deal().map(|deal| deal.code.to_string()),
    })))
}

impl Offer {
    fn of_point(point: &Point, context: &Context) -> Self {
        let fields = point.settings.iter().cloned();
        let fields = fields.map(|setting| Field { key: setting.key, value: setting.value });
        Self { name: context.spell(&point.to_string()), fields: fields.collect() }
    }

    fn alone_and_with(&self, variants: &[Self]) -> Vec<Self> {
        let with = |variant: &Self| Self {
            name: format!("{} and {}", self.name, variant.name),
            fields: [&self.fields[..], &variant.fields].concat(),
        };
        [self.clone()].into_iter().chain(variants.iter().map(with)).collect()
    }

    fn of_variants(answer: &Answer, game: &dyn Game) -> Result<Vec<Self>> {
        let mut offers = Vec::new();
        for variant in &answer.options.variant {
            let VariantSpec::Saved { name, settings } = variant else { continue };
            offers.push(Self { name: name.clone(), fields: changes_in(settings, game)? });
        }
        Ok(offers)
    }
}

/// The settings of a saved variant.
pub(super) fn changes_in(toml: &str, game: &dyn Game) -> Result<Vec<Field>> {
    let changes = Layer::from_toml(game, toml, None)?;
    let field = |(key, _): (&str, _)| Some(Field { key: key.into(), value: changes.get(key)?.to_string() });
    Ok(changes.values(game).into_iter().filter_map(field).collect())
}

/// The scenarios that an answer names.
fn named_settings(findings: &Findings) -> Vec<Point> {
    let mut points: Vec<Point> = match findings {
        Findings::Figures(_) => Vec::new(),
        Findings::Tuning(tuning) if tuning.best().is_some() => {
            tuning.frontier().map(|best| best.point.clone()).collect()
        }
        Findings::Tuning(tuning) => {
            tuning.subject().map(|nearest| nearest.point.clone()).into_iter().collect()
        }
        Findings::Sweep(sweep) if sweep.review.is_some() => {
            sweep.played().map(|scenario| review::case(&scenario.point)).collect()
        }
        Findings::Sweep(sweep) => {
            sweep.played().take(MAX_OFFERED).map(|scenario| scenario.point.clone()).collect()
        }
        Findings::Comparison(comparison) => comparison.cases.iter().map(|case| case.point.clone()).collect(),
    };
    points.retain(|point| !point.settings.is_empty());
    points.dedup_by_key(|point| point.to_string());
    points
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

fn in_memory(reply: &Reply, stop: &StopFlag) -> Result<Vec<AnswerFile>> {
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
        written.push(AnswerFile { name, text: String::from_utf8_lossy(&file.bytes).into() });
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

//! Answers the form's questions. A run lasts as long as the socket that asked for it, so closing that cancels it.

use std::{
    io::{self, Write},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State, WebSocketUpgrade},
    response::{Html, Response},
    routing::{get, post},
};
use serde_json::{Map, Value, json};
use tokio::{sync::Semaphore, task, time};

use super::{
    limits::{ANSWER_BYTES, QUESTION_BYTES, REQUEST_TIME, RUNS_AT_ONCE},
    mistake::{for_the_form, mistake},
    question::{GAMES, Question},
    schema::schema,
    socket::{Heard, Socket},
};
use crate::{
    error::{Error, Result, refuse},
    output::{self, cards},
    run::{
        self, Answer, Findings, Host,
        folder::files::{CARDS, DISTRIBUTIONS, RUN},
    },
    sim::{Monitor, StopFlag},
};

const PROGRESS_EVERY: Duration = Duration::from_millis(150);
/// Long enough for a run that has just been cancelled to make way.
const WAIT_FOR_A_PLACE: Duration = Duration::from_secs(2);

pub fn routes(runs: Arc<Runs>) -> Router {
    Router::new()
        .route("/", get(Html(include_str!("pages/workbench/index.html"))))
        .route("/schema", get(Json(schema())))
        .route("/settings", post(settings))
        .route("/ask", get(ask))
        .layer(DefaultBodyLimit::max(QUESTION_BYTES))
        .with_state(runs)
}

/// The places for work that takes more than a moment.
pub struct Runs {
    places: Arc<Semaphore>,
    threads: Option<usize>,
}

impl Runs {
    pub fn new(threads: Option<usize>) -> Self {
        Self { places: Arc::new(Semaphore::new(RUNS_AT_ONCE)), threads }
    }

    /// Does some work for a question on a thread of its own. An error comes back as a message for the form.
    pub async fn work<T: Send + 'static>(
        &self,
        question: Question,
        work: impl FnOnce(&Question) -> Result<T> + Send + 'static,
    ) -> Result<T, Value> {
        let failure = |why: String| mistake(&Error::Input(why), &[]);
        let Ok(place) = time::timeout(WAIT_FOR_A_PLACE, Arc::clone(&self.places).acquire_owned()).await
        else {
            return Err(failure(format!(
                "{RUNS_AT_ONCE} runs are going on already, which is the most; cancel one, or wait"
            )));
        };
        let job = task::spawn_blocking(move || {
            let _place = place;
            work(&question).map_err(|error| mistake(&error, &question.fields))
        });
        job.await.unwrap_or_else(|fault| Err(failure(format!("the run broke off: {fault}"))))
    }
}

/// The value of every setting, as the preset and the changes give it.
async fn settings(State(runs): State<Arc<Runs>>, Json(question): Json<Question>) -> Json<Value> {
    let values = runs.work(question, |question| {
        let (game, settings) = (question.game()?, question.settings()?);
        let layer = settings.flatten(game);
        let values = layer.values(game).into_iter().map(|(name, value)| (name.to_owned(), json!(value)));
        Ok(json!({ "values": Map::from_iter(values) }))
    });
    Json(values.await.unwrap_or_else(|mistake| mistake))
}

async fn ask(State(runs): State<Arc<Runs>>, upgrade: WebSocketUpgrade) -> Response {
    Socket::accept(upgrade, QUESTION_BYTES, async move |mut socket| {
        let reply = match time::timeout(REQUEST_TIME, socket.hear()).await.unwrap_or(Heard::Closed) {
            Heard::Message(question) => follow(&runs, question, &mut socket).await,
            Heard::Nonsense(why) => Some(mistake(&Error::Input(why), &[])),
            Heard::SignOfLife | Heard::Closed => None,
        };
        if let Some(reply) = reply {
            socket.say(&reply).await;
        }
    })
}

/// Tells how far a run is until it ends. If the socket closes first, it stops the run.
async fn follow(runs: &Runs, question: Question, socket: &mut Socket) -> Option<Value> {
    let (progress, threads) = (Arc::new(Progress::default()), runs.threads);
    let monitor = Arc::clone(&progress);
    let mut run = std::pin::pin!(runs.work(question, move |question| answer(question, &monitor, threads)));
    loop {
        let is_wanted = tokio::select! {
            reply = &mut run => return Some(reply.unwrap_or_else(|mistake| mistake)),
            heard = socket.hear::<()>() => matches!(heard, Heard::SignOfLife),
            () = time::sleep(PROGRESS_EVERY) => socket.say(&progress.message()).await,
        };
        if !is_wanted {
            progress.stop.raise();
            return None;
        }
    }
}

#[derive(Default)]
struct Progress {
    played: AtomicU64,
    /// 0 unless it is known.
    expected: AtomicU64,
    stop: StopFlag,
    warnings: Mutex<Vec<String>>,
}

impl Progress {
    fn message(&self) -> Value {
        json!({ "progress": { "played": self.played, "expected": self.expected, "warnings": self.warnings } })
    }
}

impl Monitor for Progress {
    fn warn(&self, warning: &str) {
        self.warnings.lock().expect("pushing does not panic").push(for_the_form(warning));
    }

    fn expect(&self, games: u64) {
        self.expected.store(games, Relaxed);
    }

    fn played(&self, games: u64) {
        self.played.fetch_add(games, Relaxed);
    }

    fn stop_flag(&self) -> StopFlag {
        self.stop.clone()
    }
}

fn answer(question: &Question, progress: &Progress, threads: Option<usize>) -> Result<Value> {
    let host =
        Host { keeps_distributions: true, ..Host::new(GAMES.into(), question.files(), progress, threads)? };
    let answer = run::run(&question.spec()?, &host, None)?;
    progress.stop.check()?;
    let mut files = output::files_of(&answer);
    match &answer.findings {
        Findings::Sweep(sweep) if sweep.played().any(|scenario| scenario.distributions.is_none()) => {
            files.retain(|(name, _)| *name != DISTRIBUTIONS);
            progress.warn(&format!("for so large a sweep, only the command line writes {DISTRIBUTIONS}"));
        }
        Findings::Cards(deal) => {
            cards::small_print(cards::Night::new(&deal.rules, &deal.cards, None))
                .iter()
                .for_each(|warning| progress.warn(warning));
        }
        _ => {}
    }
    if let Some(copy) = answer.run.card_copy.as_ref().filter(|_| files.iter().all(|(name, _)| *name != CARDS))
    {
        files.insert(0, (CARDS, Box::new(|out| out.write_all(copy))));
    }
    files.insert(0, (RUN, Box::new(|out| out.write_all(answer.run.toml.as_bytes()))));
    let files = in_memory(files, &answer, &progress.stop)?;
    Ok(json!({ "answer": { "files": files, "repeat": answer.run.repeat, "warnings": progress.warnings } }))
}

fn in_memory(
    files: Vec<(&str, run::folder::Content)>,
    answer: &Answer,
    stop: &StopFlag,
) -> Result<Vec<Value>> {
    let (mut room, mut written) = (ANSWER_BYTES, Vec::new());
    for (name, content) in files {
        let mut file = Bounded { bytes: Vec::new(), room, stop };
        if content(&mut file).is_err() {
            stop.check()?;
            let (megabytes, command) = (ANSWER_BYTES / 1_000_000, &answer.run.repeat);
            refuse!(
                "the answer has more than {megabytes} MB; ask on the command line, with --out: {command}"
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

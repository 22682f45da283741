//! Answers the form's questions. A run lasts as long as the socket that asked for it, so closing that cancels it.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State, WebSocketUpgrade},
    response::{Html, Response},
    routing::{get, post},
};
use oddsmith_answer::api::{
    Context, Monitor, Question, StopFlag,
    form::{self, Form, News, Progress, Refusal, Resolved, refusal},
};
use oddsmith_core::error::Result;
use tokio::{sync::Semaphore, task, time};

use crate::{
    limits::{QUESTION_BYTES, REQUEST_TIME, RUNS_AT_ONCE},
    socket::{Heard, Socket},
};

const PROGRESS_EVERY: Duration = Duration::from_millis(150);
/// Long enough for a run that has just been cancelled to make way.
const WAIT_FOR_A_PLACE: Duration = Duration::from_secs(2);

pub fn routes(runs: Arc<Runs>) -> Router {
    Router::new()
        .route("/", get(Html(include_str!("pages/workbench/index.html"))))
        .route("/schema", get(async || Json(form::schema())))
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
        form: Form,
        work: impl FnOnce(&Question, Context) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let Ok(place) = time::timeout(WAIT_FOR_A_PLACE, Arc::clone(&self.places).acquire_owned()).await
        else {
            return Err(refusal(format!(
                "{RUNS_AT_ONCE} runs are going on already, which is the most; cancel one, or wait"
            )));
        };
        let threads = self.threads;
        let job = task::spawn_blocking(move || {
            let _place = place;
            form.work(|question, context| work(question, context.threads(threads)))
        });
        job.await.unwrap_or_else(|fault| Err(refusal(format!("the run broke off: {fault}"))))
    }
}

/// The value of every setting, as the preset and the changes give it.
async fn settings(
    State(runs): State<Arc<Runs>>,
    Json(form): Json<Form>,
) -> Result<Json<Resolved>, Json<Refusal>> {
    runs.work(form, form::settings).await.map(Json).map_err(Json)
}

async fn ask(State(runs): State<Arc<Runs>>, upgrade: WebSocketUpgrade) -> Response {
    Socket::accept(upgrade, QUESTION_BYTES, async move |mut socket| {
        let reply = match time::timeout(REQUEST_TIME, socket.hear()).await.unwrap_or(Heard::Closed) {
            Heard::Message(form) => follow(&runs, form, &mut socket).await,
            Heard::Nonsense(why) => Some(Err(refusal(why))),
            Heard::SignOfLife | Heard::Closed => None,
        };
        match reply {
            Some(Ok(answer)) => socket.say(&answer).await,
            Some(Err(refusal)) => socket.say(&refusal).await,
            None => return,
        };
    })
}

/// Tells how far a run is until it ends. If the socket closes first, it stops the run.
async fn follow(runs: &Runs, form: Form, socket: &mut Socket) -> Option<Result<News, Refusal>> {
    let follower = Arc::new(Follower::default());
    let monitor = Arc::clone(&follower);
    let mut run =
        std::pin::pin!(runs.work(form, move |question, context| form::answer(question, context, &*monitor)));
    loop {
        let is_wanted = tokio::select! {
            reply = &mut run => {
                // This has any warnings that came since the last.
                socket.say(&follower.news()).await;
                return Some(reply);
            }
            heard = socket.hear::<()>() => matches!(heard, Heard::SignOfLife),
            () = time::sleep(PROGRESS_EVERY) => socket.say(&follower.news()).await,
        };
        if !is_wanted {
            follower.stop.raise();
            return None;
        }
    }
}

#[derive(Default)]
struct Follower {
    progress: Mutex<Progress>,
    stop: StopFlag,
}

impl Follower {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().expect("counting does not panic")
    }

    fn news(&self) -> News {
        News::Progress(self.progress().clone())
    }
}

impl Monitor for Follower {
    fn warn(&self, warning: &str) {
        self.progress().warnings.push(warning.into());
    }

    fn note(&self, note: &str) {
        self.warn(note);
    }

    fn expect(&self, games: u64) {
        self.progress().expected = games;
    }

    fn played(&self, games: u64) {
        self.progress().played += games;
    }

    fn stop_flag(&self) -> StopFlag {
        self.stop.clone()
    }
}

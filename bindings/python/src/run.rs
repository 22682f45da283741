//! A question that is being answered on another thread. Python watches it, and so stays free to notice Ctrl-C.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, mpsc},
    time::Duration,
};

use oddsmith::api::{self, Context, Monitor, Occupied, StopFlag};
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{Files, context, exception, read_question, reply::Reply, tables::Tables};

#[pyclass(frozen)]
pub struct Run {
    watcher: Arc<Watcher>,
    result: Mutex<mpsc::Receiver<Result<api::Reply, api::Error>>>,
}

#[derive(Default)]
struct Watcher {
    news: Mutex<News>,
    stop: StopFlag,
}

/// How far the run is, and what it has said since Python last looked.
#[pyclass(get_all)]
#[derive(Default)]
struct News {
    played: u64,
    expected: Option<u64>,
    warnings: Vec<String>,
    notes: Vec<String>,
}

#[pymethods]
impl Run {
    #[new]
    fn new(
        question: &str,
        files: Files,
        threads: Option<usize>,
        out: Option<PathBuf>,
        force: bool,
        resume: bool,
    ) -> PyResult<Self> {
        let question = read_question(question)?;
        let occupied = match (resume, force) {
            (true, _) => Occupied::Resume,
            (_, true) => Occupied::Replace,
            _ => Occupied::Refuse,
        };
        Self::start(files, threads, move |context| match out {
            Some(folder) => api::ask(&question, &context.save_in(folder, occupied)),
            None => api::ask(&question, &context),
        })
    }

    #[staticmethod]
    fn load(folder: PathBuf, threads: Option<usize>) -> PyResult<Self> {
        Self::start(Files::new(), threads, move |context| api::load(&folder, &context))
    }

    /// Measures the games that some tables have scored.
    #[staticmethod]
    fn measure(tables: &Tables, question: &str, files: Files, threads: Option<usize>) -> PyResult<Self> {
        let (question, games) = (read_question(question)?, tables.replay());
        Self::start(files, threads, move |context| api::tables::measure(&question, &context, &games))
    }

    /// The reply, unless it takes longer than so many seconds.
    fn wait(&self, py: Python, seconds: f64) -> PyResult<Option<Reply>> {
        match py.detach(|| locked(&self.result).recv_timeout(Duration::from_secs_f64(seconds))) {
            Ok(result) => result.map(|reply| Some(reply.into())).map_err(exception),
            Err(mpsc::RecvTimeoutError::Timeout) => Ok(None),
            Err(mpsc::RecvTimeoutError::Disconnected) => Err(PyRuntimeError::new_err("the run broke off")),
        }
    }

    fn news(&self) -> News {
        let mut news = locked(&self.watcher.news);
        let rest = News { played: news.played, expected: news.expected, ..News::default() };
        std::mem::replace(&mut news, rest)
    }

    /// Stops the run, and waits until it has saved what it has.
    fn cancel(&self, py: Python) {
        self.watcher.stop.raise();
        py.detach(|| drop(locked(&self.result).recv()));
    }
}

impl Run {
    fn start(
        files: Files,
        threads: Option<usize>,
        answer: impl FnOnce(Context) -> Result<api::Reply, api::Error> + Send + 'static,
    ) -> PyResult<Self> {
        let watcher = Arc::<Watcher>::default();
        let monitor = Arc::clone(&watcher);
        let (sender, result) = mpsc::channel();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // If nobody waits any longer, the reply is of no use.
            _ = sender.send(answer(context(files).threads(threads).monitor(&*monitor)));
        })?;
        Ok(Self { watcher, result: result.into() })
    }
}

/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

fn locked<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().expect("nothing panics while it is locked")
}

impl Monitor for Watcher {
    fn warn(&self, warning: &str) {
        locked(&self.news).warnings.push(warning.into());
    }

    fn note(&self, note: &str) {
        locked(&self.news).notes.push(note.into());
    }

    fn expect(&self, games: u64) {
        locked(&self.news).expected = Some(games);
    }

    fn played(&self, games: u64) {
        locked(&self.news).played += games;
    }

    fn restored(&self, games: u64) {
        self.played(games);
    }

    fn stop_flag(&self) -> StopFlag {
        self.stop.clone()
    }
}

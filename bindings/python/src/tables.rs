//! Games of shed for a bot in Python. Arrays travel as bytes, which NumPy reads without a copy.

use std::time::{Duration, Instant};

use oddsmith::api::{
    self, ErrorKind,
    tables::{self, Opened, Replay, Seating},
};
use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
    types::PyByteArray,
};

use crate::{Figures, Files, context, exception, figures, read_question};

type Bytes<'py> = Bound<'py, PyByteArray>;

const LOOK_FOR_CTRL_C_EVERY: Duration = Duration::from_millis(50);

#[pyclass]
#[derive(Clone)]
pub struct Tables {
    tables: tables::Tables,
    #[pyo3(get)]
    warnings: Vec<String>,
    /// A settings file for the same game.
    #[pyo3(get)]
    settings: String,
}

impl Tables {
    pub fn replay(&self) -> Replay {
        self.tables.replay()
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn new(py: Python, question: &str, files: Files, count: usize, plays_itself: bool) -> PyResult<Self> {
        let question = read_question(question)?;
        let seating = if plays_itself { Seating::EveryPlayer } else { Seating::FirstPlayer };
        let (mut looked, mut signal) = (Instant::now(), None);
        let mut go_on = || {
            if looked.elapsed() > LOOK_FOR_CTRL_C_EVERY {
                looked = Instant::now();
                signal = Python::attach(|py| py.check_signals()).err();
            }
            if signal.is_some() { Err(api::Error::cancelled()) } else { Ok(()) }
        };
        match py.detach(|| tables::open(&question, &context(files), count, seating, &mut go_on)) {
            Ok(Opened { tables, warnings, settings }) => Ok(Self { tables, warnings, settings }),
            Err(why) if why.kind() == ErrorKind::Io => Err(PyMemoryError::new_err(why.to_string())),
            Err(why) => Err(signal.unwrap_or_else(|| exception(why))),
        }
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn positions(&self) -> String {
        serde_json::to_string(&self.tables.positions()).expect("they are plain data")
    }

    fn resume(&mut self, py: Python, positions: &str) -> PyResult<()> {
        let positions =
            serde_json::from_str(positions).map_err(|why| PyValueError::new_err(why.to_string()))?;
        py.detach(|| self.tables.resume(positions)).map_err(exception)
    }

    fn players(&self) -> usize {
        self.tables.players()
    }

    fn actions(&self) -> &[String] {
        self.tables.action_names()
    }

    fn features(&self) -> &[String] {
        self.tables.feature_names()
    }

    /// A byte for each table.
    fn to_move<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        PyByteArray::new(py, &Vec::from_iter(self.tables.to_move().map(|player| player as u8)))
    }

    /// The features as `float32`, and the legal actions as `bool`.
    fn observe<'py>(&self, py: Python<'py>, player: Option<usize>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let (count, mut legal) = (self.tables.count(), None);
        let seen = PyByteArray::new_with(py, count * self.features().len() * size_of::<f32>(), |seen| {
            legal = Some(PyByteArray::new_with(py, count * self.actions().len(), |legal| {
                self.tables.observe(player, bytemuck::cast_slice_mut(seen), legal);
                Ok(())
            })?);
            Ok(())
        })?;
        Ok((seen, legal.expect("it was made along with the features")))
    }

    /// The last features of each game that has just ended, as `float32`.
    fn observe_ended<'py>(&self, py: Python<'py>, player: usize) -> PyResult<Bytes<'py>> {
        PyByteArray::new_with(py, self.tables.count() * self.features().len() * size_of::<f32>(), |seen| {
            self.tables.observe_ended(player, bytemuck::cast_slice_mut(seen));
            Ok(())
        })
    }

    /// Takes the actions as `int64`. Gives a row of `int32` for each game that has ended: its table, its winner or −1,
    /// whether it was cut short, and each player's points.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<Bytes<'py>> {
        let actions = Vec::from_iter(actions.as_chunks().0.iter().copied().map(i64::from_ne_bytes));
        py.detach(|| self.tables.step(&actions)).map_err(|why| PyValueError::new_err(why.to_string()))?;
        let mut rows: Vec<i32> = Vec::new();
        for game in self.tables.ended() {
            rows.extend([
                game.table as i32,
                game.winner.map_or(-1, |player| player as i32),
                game.was_cut_short.into(),
            ]);
            rows.extend(game.points.iter().map(|&points| points as i32));
        }
        Ok(PyByteArray::new(py, bytemuck::cast_slice(&rows)))
    }

    fn games_scored(&self) -> u64 {
        self.tables.games_scored()
    }

    fn share_won(&self, confidence: f64) -> Figures {
        figures(self.tables.share_won(confidence))
    }
}

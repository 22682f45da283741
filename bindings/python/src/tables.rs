//! Games of shed for a bot in Python. Arrays travel as bytes, which NumPy reads without a copy.

use oddsmith::api::tables::{self, Seating};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyByteArray};

use crate::{Figures, Files, context, exception, figures, read_question};

type Bytes<'py> = Bound<'py, PyByteArray>;

#[pyclass]
pub struct Tables {
    tables: tables::Tables,
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Tables {
    #[new]
    fn new(py: Python, question: &str, files: Files, count: usize, plays_itself: bool) -> PyResult<Self> {
        let question = read_question(question)?;
        let seating = if plays_itself { Seating::EveryPlayer } else { Seating::FirstPlayer };
        let opened = py.detach(|| tables::open(&question, &context(files), count, seating));
        opened.map(|(tables, warnings)| Self { tables, warnings }).map_err(exception)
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

    /// Takes the actions as `int64`. Gives two `int8` for each table: whether its game is over, and the winner or −1.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<Bytes<'py>> {
        let actions = Vec::from_iter(actions.as_chunks().0.iter().copied().map(i64::from_ne_bytes));
        let steps =
            py.detach(|| self.tables.step(&actions)).map_err(|why| PyValueError::new_err(why.to_string()))?;
        let bytes = steps
            .iter()
            .flat_map(|step| [step.is_over.into(), step.winner.map_or(u8::MAX, |player| player as u8)]);
        Ok(PyByteArray::new(py, &Vec::from_iter(bytes)))
    }

    fn games_scored(&self) -> u64 {
        self.tables.games_scored()
    }

    fn share_won(&self) -> Figures {
        figures(self.tables.share_won())
    }
}

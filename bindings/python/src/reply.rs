//! An answer, as Python reads it.

use std::path::PathBuf;

use oddsmith::api;
use pyo3::prelude::*;

use crate::{Figures, exception, figures};

#[pyclass(frozen)]
pub struct Reply(pub api::Reply);

#[pymethods]
impl Reply {
    fn sentences(&self) -> &[String] {
        self.0.sentences()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn warnings(&self) -> &[String] {
        self.0.warnings()
    }

    fn is_as_hoped(&self) -> bool {
        self.0.verdict() == api::Verdict::Answered
    }

    fn json(&self, py: Python) -> String {
        py.detach(|| self.0.json())
    }

    fn file_names(&self) -> Vec<&'static str> {
        self.0.file_names()
    }

    fn file(&self, py: Python, name: &str) -> Option<String> {
        py.detach(|| self.0.file(name))
    }

    fn estimate(&self, stat: &str) -> PyResult<Option<Figures>> {
        Ok(self.0.estimate(stat).map_err(exception)?.map(figures))
    }

    fn save(&self, py: Python, folder: PathBuf, force: bool) -> PyResult<()> {
        py.detach(|| self.0.save(&folder, force)).map_err(exception)
    }
}

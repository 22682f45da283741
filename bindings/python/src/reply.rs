//! An answer, as Python reads it.

use std::path::PathBuf;

use oddsmith::api::{self, Column, ColumnKind, Snapshot};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyByteArray};

use crate::{Figures, Files, context, exception, figures};

#[pyclass(frozen)]
pub struct Reply(Held);

enum Held {
    Fresh(Box<api::Reply>),
    Unpickled(Box<Snapshot>),
}

#[pyclass(frozen, get_all)]
struct TypedColumn {
    name: String,
    kind: &'static str,
    /// As `float64`, with NaN for an empty cell.
    values: Py<PyByteArray>,
    texts: Vec<String>,
}

impl From<api::Reply> for Reply {
    fn from(reply: api::Reply) -> Self {
        Self(Held::Fresh(Box::new(reply)))
    }
}

#[pymethods]
impl Reply {
    #[staticmethod]
    fn restore(py: Python, snapshot: &str) -> PyResult<Self> {
        let unreadable = |_| PyValueError::new_err("this answer was pickled by another version of oddsmith");
        Ok(Self(Held::Unpickled(py.detach(|| serde_json::from_str(snapshot)).map_err(unreadable)?)))
    }

    fn snapshot(&self, py: Python) -> String {
        let written = py.detach(|| match &self.0 {
            Held::Fresh(reply) => serde_json::to_string(&Snapshot::of(reply)),
            Held::Unpickled(snapshot) => serde_json::to_string(snapshot),
        });
        written.expect("it is plain data")
    }

    fn sentences(&self) -> &[String] {
        match &self.0 {
            Held::Fresh(reply) => reply.sentences(),
            Held::Unpickled(snapshot) => &snapshot.sentences,
        }
    }

    fn text(&self) -> String {
        match &self.0 {
            Held::Fresh(reply) => reply.text(),
            Held::Unpickled(snapshot) => snapshot.text.clone(),
        }
    }

    /// They are given once, as the answer arrives.
    fn warnings(&self) -> &[String] {
        match &self.0 {
            Held::Fresh(reply) => reply.warnings(),
            Held::Unpickled(_) => &[],
        }
    }

    fn is_as_hoped(&self) -> bool {
        match &self.0 {
            Held::Fresh(reply) => reply.verdict() == api::Verdict::Answered,
            Held::Unpickled(snapshot) => snapshot.is_as_hoped,
        }
    }

    fn json(&self, py: Python) -> String {
        py.detach(|| match &self.0 {
            Held::Fresh(reply) => reply.json(),
            Held::Unpickled(snapshot) => snapshot.json.clone(),
        })
    }

    fn file_names(&self) -> Vec<&str> {
        match &self.0 {
            Held::Fresh(reply) => reply.file_names(),
            Held::Unpickled(snapshot) => snapshot.files.iter().map(|(name, _)| name.as_str()).collect(),
        }
    }

    fn file(&self, py: Python, name: &str) -> Option<String> {
        py.detach(|| match &self.0 {
            Held::Fresh(reply) => reply.file(name),
            Held::Unpickled(snapshot) => {
                snapshot.files.iter().find(|(own, _)| own == name).map(|(_, text)| text.clone())
            }
        })
    }

    fn columns(&self, py: Python, name: &str) -> Vec<TypedColumn> {
        let columns = py.detach(|| match &self.0 {
            Held::Fresh(reply) => reply.columns(name),
            Held::Unpickled(snapshot) => snapshot.tables.get(name).cloned(),
        });
        columns.into_iter().flatten().map(|column| TypedColumn::new(py, column)).collect()
    }

    fn estimate(&self, stat: &str) -> PyResult<Option<Figures>> {
        let estimate = match &self.0 {
            Held::Fresh(reply) => reply.estimate(stat),
            Held::Unpickled(snapshot) => snapshot.estimate(stat, context(Files::new())),
        };
        Ok(estimate.map_err(exception)?.map(figures))
    }

    fn save(&self, py: Python, folder: PathBuf, force: bool) -> PyResult<()> {
        let saved = py.detach(|| match &self.0 {
            Held::Fresh(reply) => reply.save(&folder, force),
            Held::Unpickled(snapshot) => snapshot.save(&folder, force, &context(Files::new())),
        });
        saved.map_err(exception)
    }
}

impl TypedColumn {
    fn new(py: Python, Column { name, kind, values, texts }: Column) -> Self {
        let kind = match kind {
            ColumnKind::Figure => "figure",
            ColumnKind::Value => "value",
            ColumnKind::Flag => "flag",
            ColumnKind::Text => "text",
        };
        let values = Vec::from_iter(values.into_iter().map(|value| value.unwrap_or(f64::NAN)));
        Self { name, kind, values: PyByteArray::new(py, bytemuck::cast_slice(&values)).unbind(), texts }
    }
}

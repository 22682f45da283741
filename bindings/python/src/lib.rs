//! The native part of the Python package: it carries a question to `oddsmith::api`, and the reply back.
//! `oddsmith/_native.pyi` has its types.

mod reply;
mod run;
mod tables;

use std::{collections::BTreeMap, ffi::OsString};

use oddsmith::api::{self, Context, ErrorKind, Question};
use pyo3::{
    exceptions::{PyOSError, PyValueError},
    prelude::*,
};

/// Files that a question may name although they are on no disk, by name.
type Files = BTreeMap<String, Vec<u8>>;
/// The value, the two ends of the interval, and the standard error.
type Figures = (f64, Option<f64>, Option<f64>, Option<f64>);

fn read_question(json: &str) -> PyResult<Question> {
    serde_json::from_str(json).map_err(|why| PyValueError::new_err(why.to_string()))
}

fn context<'a>(files: Files) -> Context<'a> {
    let context = Context::new().reading_disk().spelling_keys(|key| format!("`{}`", key.replace('-', "_")));
    files.into_iter().fold(context, |context, (name, content)| context.file(name, content))
}

fn exception(error: api::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io => PyOSError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

fn figures(estimate: oddsmith::Estimate) -> Figures {
    let interval = estimate.interval;
    (estimate.value, interval.map(|ends| ends.low), interval.map(|ends| ends.high), estimate.std_err)
}

#[pyfunction]
fn schema() -> String {
    api::schema()
}

/// Runs the command line, and ends the process.
#[pyfunction]
fn command(words: Vec<OsString>) {
    std::process::exit(oddsmith::cli::main(words).into())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{command, reply::Reply, run::Run, schema, tables::Tables};
}

//! Where the results of a run go.

use std::path::Path;

use super::{
    Answer,
    folder::{FolderLock, Occupied},
};
use crate::{error::Result, sim::Distribution, study::Point};

/// A run folder.
pub struct Destination<'a> {
    pub path: &'a Path,
    pub occupied: Occupied,
    pub writer: &'a mut dyn ResultWriter,
}

/// Turns an answer into the files of a run folder. The run itself writes only `run.toml` and the tallies.
pub trait ResultWriter {
    /// Takes the distributions of a sweep's next scenario. All together they would not fit in memory.
    fn add_scenario(&mut self, folder: &Path, point: &Point, distributions: &[Distribution]) -> Result<()>;

    fn finish(&mut self, folder: &FolderLock, answer: &Answer) -> Result<()>;
}

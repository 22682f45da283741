//! `games.csv`. The file is too large to rewrite at each save, so it grows in place. The saved tallies say how many of
//! its bytes are valid.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use oddsmith_core::error::{Error, Result, refuse};
use oddsmith_study::ScenarioRun;

use super::{
    checksum::Checksum,
    draft::Draft,
    manifest::{Entry, Kind},
};
use crate::run::{
    checked::CheckedRun,
    files::{BYTE_ORDER_MARK, GAMES, needs_mark},
};

pub struct GamesFile {
    path: PathBuf,
    /// With its byte-order mark, if it has one. The lines after it are always ASCII.
    header: String,
    file: Option<File>,
    /// How many bytes of lines are valid, not counting the header.
    end: u64,
    /// The checksum of the header and the valid lines.
    checksum: Checksum,
}

impl GamesFile {
    /// `None` for a run that writes no `games.csv`.
    pub fn of(run: &CheckedRun, folder: &Path) -> Result<Option<Self>> {
        let Some(scenario) = run.setup.records.then(|| ScenarioRun::of_base(&run.setup)).transpose()? else {
            return Ok(None);
        };
        let mut header = scenario.logging.header();
        if needs_mark(GAMES, header.is_ascii()) {
            header.insert_str(0, BYTE_ORDER_MARK);
        }
        Ok(Some(Self::with_header(folder.join(GAMES), header)))
    }

    fn with_header(path: PathBuf, header: String) -> Self {
        Self { path, checksum: Checksum::of(header.as_bytes()), header, file: None, end: 0 }
    }

    /// The file as a saved run began it, which may be without the byte-order mark.
    pub fn fitted_to_saved(self) -> Self {
        let unmarked = self.header.trim_start_matches(BYTE_ORDER_MARK);
        let start = Checksum::of_start(&self.path, unmarked.len() as u64);
        if start.is_ok_and(|start| start == Checksum::of(unmarked.as_bytes())) {
            return Self::with_header(self.path, unmarked.into());
        }
        self
    }

    /// The file before its first game.
    pub fn draft(&self, folder: &Path) -> Result<Draft> {
        Draft::of(folder, GAMES, |out| {
            out.write_all(self.header.trim_start_matches(BYTE_ORDER_MARK).as_bytes())
        })
    }

    /// The manifest's entry for what is written so far.
    pub fn entry(&self) -> Entry {
        Entry { name: GAMES, kind: Kind::Growing, checksum: self.checksum }
    }

    /// How many columns the file in a folder has. An earlier release may have measured fewer metrics.
    pub fn columns_in(folder: &Path) -> Option<usize> {
        let mut header = String::new();
        BufReader::new(File::open(folder.join(GAMES)).ok()?.take(1 << 20)).read_line(&mut header).ok()?;
        header.ends_with('\n').then(|| header.split(',').count())
    }

    /// Writes lines at `offset` bytes after the header, over whatever a killed run left there.
    pub fn write(&mut self, offset: u64, rows: &[u8]) -> Result<()> {
        if offset > self.end && self.length() < self.position(offset) {
            refuse!(
                "{} is missing, or shorter than the games that are saved; restore it, or run again with ⟦force⟧",
                self.path.display()
            );
        }
        let position = self.position(offset);
        if offset != self.end {
            self.checksum = Checksum::of_start(&self.path, position)
                .map_err(Error::io(format_args!("read {}", self.path.display())))?;
        }
        self.checksum.add(rows);
        self.end = offset + rows.len() as u64;
        self.with_file(|file| file.seek(SeekFrom::Start(position)).and_then(|_| file.write_all(rows)))
    }

    /// Truncates the file after its last valid line, and returns its entry for the manifest.
    pub fn finish(&mut self) -> Result<Entry> {
        let length = self.position(self.end);
        self.with_file(|file| file.set_len(length))?;
        Ok(Entry { kind: Kind::Whole, ..self.entry() })
    }

    /// Passes the lines of a finished run to `take`, a piece at a time. Refuses if the lines are not exactly `bytes` long.
    pub fn read(&self, bytes: u64, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let name = self.path.display();
        if self.length() != self.position(bytes) {
            refuse!(
                "{name} is missing or has changed since its run; copy it afresh, or run that shard again"
            );
        }
        let failure = || Error::io(format!("read {name}"));
        let (mut file, mut piece) = (File::open(&self.path).map_err(failure())?, vec![0; 1 << 20]);
        file.seek(SeekFrom::Start(self.position(0))).map_err(failure())?;
        loop {
            match file.read(&mut piece).map_err(failure())? {
                0 => return Ok(()),
                length => take(&piece[..length])?,
            }
        }
    }

    fn length(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    fn position(&self, offset: u64) -> u64 {
        self.header.len() as u64 + offset
    }

    fn with_file(&mut self, work: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let open = || File::options().write(true).open(&self.path);
        let done = self.file.take().map_or_else(open, Ok).and_then(|file| work(self.file.insert(file)));
        done.map_err(Error::io(format_args!("write {}", self.path.display())))
    }
}

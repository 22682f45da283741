//! `games.csv`. The file is too large to rewrite at each save, so it grows in place. The saved tallies say how many of
//! its bytes are valid.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result, refuse},
    run::{checked::CheckedRun, files::GAMES},
    study::ScenarioRun,
};

pub struct GamesFile {
    path: PathBuf,
    header: String,
    file: Option<File>,
    /// How many bytes of lines are valid, not counting the header.
    end: u64,
}

impl GamesFile {
    /// `None` for a run that writes no `games.csv`.
    pub fn of(run: &CheckedRun, folder: &Path) -> Result<Option<Self>> {
        let Some(scenario) = run.setup.records.then(|| ScenarioRun::of_base(&run.setup)).transpose()? else {
            return Ok(None);
        };
        Ok(Some(Self { path: folder.join(GAMES), header: scenario.logging.header(), file: None, end: 0 }))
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
        self.end = offset + rows.len() as u64;
        let position = self.position(offset);
        self.with_file(|file| file.seek(SeekFrom::Start(position)).and_then(|_| file.write_all(rows)))
    }

    /// Truncates the file after its last valid line.
    pub fn finish(&mut self) -> Result<()> {
        let length = self.position(self.end);
        self.with_file(|file| file.set_len(length))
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
        let open = || {
            let mut file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
            file.write_all(self.header.as_bytes()).map(|()| file)
        };
        let done = self.file.take().map_or_else(open, Ok).and_then(|file| work(self.file.insert(file)));
        done.map_err(Error::io(format_args!("write {}", self.path.display())))
    }
}

//! The tallies of a run, as a file that only grows at its end.
//!
//! After a heading, each line is `CHECKSUM SCENARIO LOOK JSON`, and replaces any earlier line of the same scenario and
//! look. A save therefore writes only the tallies that changed, and killing the process can damage only the last line.
//! A finished run's file holds each tally once, in order, and ends with `end COUNT`.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::lock::write_atomically;
use crate::{
    error::{Error, Result, refuse},
    run::files::TALLIES,
    sim::{SavedTally, TallyId},
};

const SYNC_EVERY: Duration = Duration::from_secs(1);
/// The file is compacted once its superseded lines take this many bytes more than its current lines do.
const SLACK: u64 = 1 << 20;

pub struct Journal {
    path: PathBuf,
    heading: String,
    /// The byte range of the current line of each tally.
    lines: BTreeMap<TallyId, Range<u64>>,
    live: u64,
    /// The end of the last good line.
    end: u64,
    pub is_sealed: bool,
    synced: Instant,
}

impl Journal {
    fn heading(fingerprint: u32) -> String {
        format!("oddsmith tallies {fingerprint:08x}\n")
    }

    pub fn create(folder: &Path, fingerprint: u32) -> Result<Self> {
        write_atomically(&folder.join(TALLIES), |out| out.write_all(Self::heading(fingerprint).as_bytes()))?;
        Self::open(folder, fingerprint)
    }

    /// Opens the file, and checks every line.
    pub fn open(folder: &Path, fingerprint: u32) -> Result<Self> {
        let path = folder.join(TALLIES);
        let name = path.display().to_string();
        let file = File::open(&path)
            .map_err(|why| Error::Input(format!("cannot read {name}: {why}; run it again")))?;
        let mut reader = BufReader::new(file);
        let heading = Self::heading(fingerprint);
        let mut journal = Self {
            path,
            heading,
            lines: BTreeMap::new(),
            live: 0,
            end: 0,
            is_sealed: false,
            synced: Instant::now(),
        };
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            reader.read_until(b'\n', &mut line).map_err(Error::io(format!("read {name}")))?;
            match parse(&line) {
                _ if number == 1 && line == journal.heading.as_bytes() => journal.end = line.len() as u64,
                _ if number == 1 => refuse!(
                    "{name} does not belong to the run.toml beside it: one was changed or replaced. Restore it, or run again with ⟦force⟧"
                ),
                _ if !line.ends_with(b"\n") => break,
                _ if line == journal.seal().as_bytes() => journal.is_sealed = true,
                Some((id, _)) if !journal.is_sealed => journal.note(id, line.len()),
                _ => refuse!(
                    "{name} is damaged at line {number}; copy it afresh, or run it again with ⟦force⟧"
                ),
            }
        }
        Ok(journal)
    }

    pub fn ids(&self) -> impl Iterator<Item = TallyId> {
        self.lines.keys().copied()
    }

    pub fn load(&self, id: TallyId) -> Result<Option<SavedTally>> {
        let Some(place) = self.lines.get(&id) else { return Ok(None) };
        let line = File::open(&self.path)
            .and_then(|file| read(&file, place))
            .map_err(Error::io(format_args!("read {}", self.path.display())))?;
        match parse(&line).map(|(_, json)| serde_json::from_str(json)) {
            Some(Ok(part)) => Ok(Some(part)),
            _ => refuse!("{} is damaged; copy it afresh, or run it again with ⟦force⟧", self.path.display()),
        }
    }

    /// If this fails, the previous save is still intact.
    pub fn append(&mut self, parts: &[&SavedTally]) -> Result<()> {
        let lines: Vec<String> = parts.iter().map(|part| line_of(part)).collect();
        self.write_at_end(&lines).map_err(Error::io(format!("save {}", self.path.display())))?;
        parts.iter().zip(&lines).for_each(|(part, line)| self.note(part.id, line.len()));
        self.is_sealed = false;
        if self.end > 2 * self.live + SLACK { self.rewrite("") } else { Ok(()) }
    }

    /// Rewrites a finished run's file in its canonical form: each tally once, in order, and then the `end` line.
    pub fn close(mut self) -> Result<()> {
        self.rewrite(&self.seal())
    }

    fn write_at_end(&mut self, lines: &[String]) -> io::Result<()> {
        // The file is not opened for appending, because Windows could then not truncate it to remove a half-written line.
        let mut file = File::options().write(true).open(&self.path)?;
        file.set_len(self.end)?;
        file.seek(SeekFrom::End(0))?;
        lines.iter().try_for_each(|line| file.write_all(line.as_bytes()))?;
        if self.synced.elapsed() >= SYNC_EVERY {
            file.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    fn rewrite(&mut self, ending: &str) -> Result<()> {
        write_atomically(&self.path, |out| {
            let file = File::open(&self.path)?;
            out.write_all(self.heading.as_bytes())?;
            self.lines.values().try_for_each(|place| out.write_all(&read(&file, place)?))?;
            out.write_all(ending.as_bytes())
        })?;
        (self.live, self.end) = (0, self.heading.len() as u64);
        for (id, place) in std::mem::take(&mut self.lines) {
            self.note(id, (place.end - place.start) as usize);
        }
        Ok(())
    }

    /// Updates the index and the byte counts for one more line at the end of the file.
    fn note(&mut self, id: TallyId, length: usize) {
        let place = self.end..self.end + length as u64;
        self.end = place.end;
        self.live += length as u64;
        self.live -= self.lines.insert(id, place).map_or(0, |earlier| earlier.end - earlier.start);
    }

    fn seal(&self) -> String {
        format!("end {}\n", self.lines.len())
    }
}

fn read(mut file: &File, place: &Range<u64>) -> io::Result<Vec<u8>> {
    let mut line = vec![0; (place.end - place.start) as usize];
    file.seek(SeekFrom::Start(place.start))?;
    file.read_exact(&mut line).map(|()| line)
}

fn line_of(part: &SavedTally) -> String {
    let rest = format!(
        "{} {} {}",
        part.id.scenario,
        part.id.look,
        serde_json::to_string(part).expect("a part is plain data")
    );
    format!("{:08x} {rest}\n", crc32fast::hash(rest.as_bytes()))
}

fn parse(line: &[u8]) -> Option<(TallyId, &str)> {
    let (checksum, rest) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
    let mut fields = rest.splitn(3, ' ');
    let id = TallyId { scenario: fields.next()?.parse().ok()?, look: fields.next()?.parse().ok()? };
    (u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(rest.as_bytes())))
        .then_some((id, fields.next()?))
}

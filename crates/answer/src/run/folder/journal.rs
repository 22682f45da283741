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

use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{SavedTally, TallyId},
};

use super::{draft::Draft, ownership::in_the_way};
use crate::run::files::TALLIES;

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
    pub fn heading(fingerprint: u32) -> String {
        format!("oddsmith tallies {fingerprint:08x}\n")
    }

    /// Opens the file, which must begin with one of the `headings`, and checks every line.
    pub fn open(folder: &Path, headings: &[String]) -> Result<Self> {
        let path = folder.join(TALLIES);
        let name = path.display().to_string();
        let file = File::open(&path)
            .map_err(|why| Error::input(format!("cannot read {name}: {why}; run it again")))?;
        let mut reader = BufReader::new(file);
        let mut journal = Self {
            path,
            heading: String::new(),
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
                _ if number == 1 && headings.iter().any(|heading| line == heading.as_bytes()) => {
                    journal.heading = String::from_utf8_lossy(&line).into();
                    journal.end = line.len() as u64;
                }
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

    /// Ties the tallies to a `run.toml` that says the same in other words.
    pub fn set_heading(&mut self, heading: &str) -> Result<()> {
        if self.heading == heading {
            return Ok(());
        }
        self.check_is_in_place()?;
        self.heading = heading.into();
        self.rewrite(&if self.is_sealed { self.seal() } else { String::new() })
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
        self.check_is_in_place()?;
        let lines: Vec<String> = parts.iter().map(|part| line_of(part)).collect();
        self.write_at_end(&lines).map_err(Error::io(format!("save {}", self.path.display())))?;
        parts.iter().zip(&lines).for_each(|(part, line)| self.note(part.id, line.len()));
        self.is_sealed = false;
        if self.end > 2 * self.live + SLACK { self.rewrite("") } else { Ok(()) }
    }

    /// Rewrites a finished run's file in its canonical form: each tally once, in order, and then the `end` line.
    pub fn close(mut self) -> Result<()> {
        self.check_is_in_place()?;
        self.rewrite(&self.seal())
    }

    /// Refuses if another file has been saved under this one's name since it was opened.
    fn check_is_in_place(&self) -> Result<()> {
        match File::open(&self.path).map(|file| read(&file, &(0..self.heading.len() as u64))) {
            Ok(Ok(start)) if start == self.heading.as_bytes() => Ok(()),
            Ok(_) => Err(in_the_way(&self.path)),
            Err(why) => Err(Error::io(format_args!("save {}", self.path.display()))(why)),
        }
    }

    fn write_at_end(&mut self, lines: &[String]) -> io::Result<()> {
        // The file is not opened for appending, because Windows could then not truncate it to remove a half-written line.
        let mut file = File::options().write(true).open(&self.path)?;
        file.set_len(self.end)?;
        file.seek(SeekFrom::End(0))?;
        lines.iter().try_for_each(|line| file.write_all(line.as_bytes()))?;
        if self.synced.elapsed() >= SYNC_EVERY {
            super::draft::synced(file.sync_data())?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    fn rewrite(&mut self, ending: &str) -> Result<()> {
        let folder = self.path.parent().expect("the file is in a folder");
        let draft = Draft::of(folder, TALLIES, |out| {
            let file = File::open(&self.path)?;
            out.write_all(self.heading.as_bytes())?;
            self.lines.values().try_for_each(|place| out.write_all(&read(&file, place)?))?;
            out.write_all(ending.as_bytes())
        })?;
        draft.commit()?;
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

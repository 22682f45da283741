//! The list of the files that oddsmith wrote in a folder. A file is oddsmith's own only while it matches its entry.
//!
//! After a heading, each line is `KIND CRC LENGTH NAME`. A file is listed before it is written, so a name may have
//! entries for both its old and its new content. Whenever the process is killed, one of them matches.

use std::{collections::BTreeSet, fmt, fs, io::ErrorKind, path::Path};

use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::settings::{Choice, choices},
};

use super::{checksum::Checksum, draft::Draft};
use crate::run::{files, migration};

const MANIFEST: &str = ".manifest";
const HEADING: &str = "oddsmith manifest\n";

choices! {
    /// What an entry says of its file. If several entries match a file, the first kind here counts.
    #[derive(Eq, Ord)]
    pub enum Kind {
        /// oddsmith wrote exactly these bytes.
        Whole = "whole",
        /// These bytes look like oddsmith's, but may have been edited before they were listed.
        Presumed = "presumed",
        /// The file begins with these bytes, and a run was still adding to it.
        Growing = "growing",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub name: &'static str,
    pub kind: Kind,
    pub checksum: Checksum,
}

impl Entry {
    /// An entry for a file as it is now.
    pub fn of_file(folder: &Path, name: &'static str, kind: Kind) -> Result<Self> {
        let path = folder.join(name);
        let checksum =
            Checksum::of_file(&path).map_err(Error::io(format_args!("read {}", path.display())))?;
        Ok(Self { name, kind, checksum })
    }

    fn parse(line: &str) -> Option<Self> {
        let [kind, crc, length, name] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
        Some(Self {
            name: files::all().into_iter().find(|&known| known == name)?,
            kind: Kind::ALL.iter().copied().find(|known| known.name() == kind)?,
            checksum: Checksum { length: length.parse().ok()?, crc: u32::from_str_radix(crc, 16).ok()? },
        })
    }

    /// oddsmith makes no links, so a link never matches.
    fn matches(&self, path: &Path) -> bool {
        let Ok(file) = path.symlink_metadata() else { return false };
        file.is_file()
            && (self.kind == Kind::Growing || file.len() == self.checksum.length)
            && Checksum::of_start(path, self.checksum.length).is_ok_and(|found| found == self.checksum)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Checksum { length, crc } = self.checksum;
        writeln!(f, "{} {crc:08x} {length} {}", self.kind.name(), self.name)
    }
}

#[derive(Clone, Default)]
pub struct Manifest {
    pub(super) entries: BTreeSet<Entry>,
}

impl Manifest {
    /// A line that cannot be understood is left out, which makes its file the user's.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(MANIFEST);
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Self::presumed(folder);
            }
            Err(why) => refuse!("cannot read {}: {why}; choose another ⟦out⟧", path.display()),
        };
        let text = String::from_utf8_lossy(&bytes);
        if text.lines().next() != Some(HEADING.trim_end()) {
            refuse!("{} is not oddsmith's list of files; move or rename that file", path.display());
        }
        Ok(Self { entries: text.lines().filter_map(Entry::parse).collect() })
    }

    fn presumed(folder: &Path) -> Result<Self> {
        let names = migration::files::presumed_own(folder);
        let entries = names.into_iter().map(|name| Entry::of_file(folder, name, Kind::Presumed));
        Ok(Self { entries: entries.collect::<Result<_>>()? })
    }

    pub(super) fn save(&self, folder: &Path) -> Result<()> {
        let content = Draft::of(folder, MANIFEST, |out| {
            out.write_all(HEADING.as_bytes())?;
            self.entries.iter().try_for_each(|entry| write!(out, "{entry}"))
        });
        content?.commit()
    }

    /// The kind of entry that the file called `name` in `folder` matches.
    pub(super) fn kind_of(&self, folder: &Path, name: &str) -> Option<Kind> {
        let path = folder.join(name);
        self.entries.iter().find(|entry| entry.name == name && entry.matches(&path)).map(|entry| entry.kind)
    }

    pub fn owns(&self, folder: &Path, name: &str) -> bool {
        self.kind_of(folder, name).is_some()
    }

    /// Whether oddsmith wrote a file of this name, which may have been edited since.
    pub fn lists(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == name)
    }
}

//! What tells one file's content from another's.

use std::{
    fs::File,
    io::{self, BufReader, Read, Write},
    path::Path,
};

/// The length and CRC-32 of some bytes. Writing to it adds more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checksum {
    pub length: u64,
    pub crc: u32,
}

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len() as u64, crc: crc32fast::hash(bytes) }
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        Self::of_start(path, u64::MAX)
    }

    /// The checksum of a file's first `length` bytes.
    pub fn of_start(path: &Path, length: u64) -> io::Result<Self> {
        let mut checksum = Self::default();
        io::copy(&mut BufReader::with_capacity(1 << 16, File::open(path)?.take(length)), &mut checksum)?;
        Ok(checksum)
    }

    pub fn add(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc);
        hasher.update(bytes);
        self.crc = hasher.finalize();
        self.length += bytes.len() as u64;
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

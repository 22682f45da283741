//! Decides whether two runs are the same run, so that the results of different runs are never added together.

use std::collections::BTreeMap;

use crate::run::{Status, checked::CheckedRun};

/// These keys do not affect which games a run plays, so they are no part of its identity.
const INCIDENTAL: [&str; 3] = ["run.program", "run.status", "run.repeat"];
const SHARD: &str = "run.shard";

/// The values of a `run.toml`, by dotted key.
#[derive(Clone, Debug, Default)]
pub struct Identity(BTreeMap<String, String>);

impl Identity {
    /// `toml` must be a valid `run.toml`: text that has already been read or written as one.
    pub fn of(toml: &str) -> Self {
        let mut identity = Self::default();
        identity.add("", &toml.parse().unwrap_or_default());
        identity.0.retain(|key, _| !INCIDENTAL.contains(&key.as_str()));
        identity
    }

    /// The identity that this release gives a run.
    pub fn of_run(run: &CheckedRun) -> Self {
        Self::of(&run.to_toml(Status::Partial))
    }

    fn add(&mut self, prefix: &str, table: &toml::Table) {
        for (key, value) in table {
            match value.as_table() {
                Some(inner) => self.add(&format!("{prefix}{key}."), inner),
                None => drop(
                    self.0.insert(format!("{prefix}{key}"), serde_json::to_string(value).unwrap_or_default()),
                ),
            }
        }
    }

    /// The checksum in the first line of the tallies file, which ties that file to its `run.toml`.
    pub fn fingerprint(&self) -> u32 {
        crc32fast::hash(
            self.0.iter().map(|(key, value)| format!("{key}={value}\n")).collect::<String>().as_bytes(),
        )
    }

    pub fn without_shard(mut self) -> Self {
        self.0.remove(SHARD);
        self
    }

    /// The first way in which `other` differs: "`seed` is 1 and not 2".
    pub fn difference(&self, other: &Self) -> Option<String> {
        let key = self.0.keys().chain(other.0.keys()).find(|key| self.0.get(*key) != other.0.get(*key))?;
        let [own, other] = [self, other].map(|identity| {
            identity.0.get(key).map_or("unset".into(), |value| oddsmith_core::text::excerpt(value))
        });
        Some(format!("`{}` is {own} and not {other}", key.trim_start_matches("run.")))
    }
}

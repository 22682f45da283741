//! Checks a file of cards for faults.

use std::sync::Arc;

use oddsmith_bingo::{CardFile, Fault, FaultKind, Unique, check};
use oddsmith_core::{
    error::{Error, Result},
    sim::{StopFlag, settings::Layer},
};
use oddsmith_study::Setup;

/// How many faults of each kind are described in words. The rest are only counted.
const LISTED: usize = 10;

pub struct Inspection {
    pub unique: Unique,
    pub file: Arc<CardFile>,
    /// One for each kind of fault.
    pub findings: [Finding; 4],
}

/// The faults of one kind.
pub struct Finding {
    pub kind: FaultKind,
    pub count: u64,
    /// The first few, in words.
    pub first: Vec<String>,
}

impl Inspection {
    pub fn new(setup: &Setup) -> Result<Self> {
        let settings = setup.settings(&Layer::default())?;
        let missing = || Error::input("give the file to check as ⟦cards⟧").about("cards");
        let file = CardFile::named_in(&settings)?.ok_or_else(missing)?;
        let mut findings = FaultKind::ALL.map(|kind| Finding { kind, count: 0, first: Vec::new() });
        check(&file.format, &file.cells, &setup.stop, &mut |Fault { kind, card, other, detail }| {
            let finding = &mut findings[kind as usize];
            finding.count += 1;
            if finding.first.len() < LISTED {
                let other = other.map(|other| format!(" repeats card {}", file.names[other]));
                finding.first.push(format!(
                    "card {}{}: {}",
                    file.names[card],
                    other.unwrap_or_default(),
                    detail()
                ));
            }
        });
        setup.stop.check()?;
        Ok(Self { unique: settings.pick("unique")?, file, findings })
    }

    pub fn is_sound(&self) -> bool {
        self.findings.iter().all(|finding| finding.count == 0 || finding.kind.is_allowed(self.unique))
    }

    /// Checks the file again, and reports each fault that the settings do not allow. The first check does not keep the
    /// faults, because there may be millions.
    pub fn each_fault(&self, report: &mut dyn FnMut(Fault)) {
        if !self.is_sound() {
            check(&self.file.format, &self.file.cells, &StopFlag::default(), &mut |fault| {
                if !fault.kind.is_allowed(self.unique) {
                    report(fault);
                }
            });
        }
    }

    /// Warnings about the parts of the file that were ignored when it was read.
    pub fn warnings(&self) -> Vec<String> {
        self.file.remarks.iter().map(|remark| format!("{}: {remark}", self.file.path.display())).collect()
    }
}

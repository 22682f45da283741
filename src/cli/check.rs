//! `check`: is this set of cards sound?

use std::io::{self, Write};

use clap::{ArgMatches, Args, Command, ValueHint};
use serde_json::json;

use super::{
    Exit, Games, console, examples, flags,
    options::{Data, read},
    sources::Sources,
};
use crate::{
    bingo::{Fault, FaultKind, Format, Unique, check, file::CardFile},
    error::Result,
    output::csv::CsvWriter,
    run,
    text::{counted, grouped, to_cell},
};

const EXAMPLES: &[&str] =
    &["check bought.csv --preset 75-ball", "check tickets.txt --preset 90-ball --csv > faults.csv"];
/// Faults of each kind that are spelled out in the terminal.
const LISTED: usize = 10;

#[derive(Args)]
struct Arguments {
    /// The cards; the settings say what kind they are
    #[arg(value_hint = ValueHint::FilePath)]
    file: String,
    #[command(flatten)]
    data: Data,
}

pub fn command(games: &Games) -> Command {
    flags::add_settings(
        Arguments::augment_args(Command::new("check")),
        &games.bingo,
        run::Command::Odds.keys_left_out(),
    )
    .about("Find repeated lines and other faults in a file of bingo cards")
    .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let Arguments { file, data } = read(matches);
    let settings = Sources::read(matches, &games.bingo)?.settings()?;
    let inspection = Inspection {
        unique: settings.pick("unique")?,
        file: CardFile::read(&settings.files, file.as_ref(), &Format::new(&settings)?)?,
    };
    inspection.file.remarks.iter().for_each(|remark| console::warn(format_args!("{file}: {remark}")));
    let mut is_sound = true;
    if data.json {
        console::stream(|out| inspection.write_json(out).map(|faults| is_sound = faults == 0))?;
    } else if data.csv {
        console::stream(|out| inspection.tabulate(out).map(|faults| is_sound = faults == 0))?;
    } else {
        let findings = inspection.findings();
        is_sound =
            findings.iter().all(|finding| finding.count == 0 || finding.kind.is_allowed(inspection.unique));
        console::say(inspection.summary(&findings, is_sound))?;
    }
    Ok(if is_sound { Exit::Done } else { Exit::Failed })
}

struct Inspection {
    unique: Unique,
    file: CardFile,
}

/// The faults of one kind.
struct Finding {
    kind: FaultKind,
    count: u64,
    first: Vec<String>,
}

impl Inspection {
    /// Hands each fault to `write` with its number, as long as that succeeds. Returns how many there are.
    fn each_fault(&self, mut write: impl FnMut(u64, &Fault) -> io::Result<()>) -> io::Result<u64> {
        let (mut faults, mut written) = (0, Ok(()));
        check(&self.file.format, &self.file.cells, &mut |fault| {
            if written.is_ok() && !fault.kind.is_allowed(self.unique) {
                written = write(faults, &fault);
                faults += 1;
            }
        });
        written.map(|()| faults)
    }

    fn tabulate(&self, out: &mut dyn Write) -> io::Result<u64> {
        let mut table = CsvWriter::new(out, "fault,card,other_card,detail", false)?;
        let name = |card: usize| to_cell(&self.file.names[card]);
        let faults = self.each_fault(|_, fault| {
            let other = fault.other.map(name).unwrap_or_default();
            table.row([fault.kind.to_string(), name(fault.card), other, to_cell(&(fault.detail)())])
        })?;
        table.finish().map(|_| faults)
    }

    /// There may be millions of faults, so each is written as it is found.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<u64> {
        let name = |card: usize| &self.file.names[card];
        write!(out, r#"{{"command":"check","cards":{},"faults":["#, self.file.names.len())?;
        let faults = self.each_fault(|number, Fault { kind, card, other, detail }| {
            let fault = json!({ "fault": kind.to_string(), "card": name(*card), "other_card": other.map(name), "detail": detail() });
            write!(out, "{}{fault}", if number == 0 { "" } else { "," })
        })?;
        writeln!(out, r#"],"sound":{}}}"#, faults == 0).map(|()| faults)
    }

    fn findings(&self) -> [Finding; 4] {
        let mut findings = FaultKind::ALL.map(|kind| Finding { kind, count: 0, first: Vec::new() });
        check(&self.file.format, &self.file.cells, &mut |fault| {
            let finding = &mut findings[fault.kind as usize];
            finding.count += 1;
            finding.first.extend((finding.first.len() < LISTED).then(|| self.describe(&fault)));
        });
        findings
    }

    fn describe(&self, fault: &Fault) -> String {
        let other = fault.other.map(|other| format!(" repeats card {}", self.file.names[other]));
        format!("  card {}{}: {}", self.file.names[fault.card], other.unwrap_or_default(), (fault.detail)())
    }

    fn summary(&self, findings: &[Finding], is_sound: bool) -> String {
        let lines = (self.file.names.len() * self.file.format.lines().len()) as u64;
        let mut summary = vec![format!("Read {}, with {}.", self.file.contents(), counted(lines, "line"))];
        for Finding { kind, count, first } in findings.iter().filter(|finding| finding.count > 0) {
            let what = match kind {
                FaultKind::RepeatedLine => "Lines that repeat an earlier one",
                FaultKind::RepeatedCard => "Cards that repeat an earlier one",
                FaultKind::RepeatedBall => "Balls that stand twice on a card",
                FaultKind::Layout => "Breaches of the layout",
            };
            if kind.is_allowed(self.unique) {
                summary.push(format!("{what}: {}, which the setting `unique` allows.", grouped(*count)));
                continue;
            }
            summary.push(format!("{what}: {}", grouped(*count)));
            summary.extend(first.iter().cloned());
            summary.extend(
                (*count > LISTED as u64)
                    .then(|| format!("  and {} more; --csv lists them all", grouped(count - LISTED as u64))),
            );
        }
        summary.extend(is_sound.then(|| "No faults found.".into()));
        summary.join("\n")
    }
}

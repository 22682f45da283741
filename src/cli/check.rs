//! `check`: is this set of cards sound?

use std::io::{self, Write};

use clap::{ArgMatches, Args, Command, ValueHint};

use super::{
    Exit, Games, console, examples,
    options::read,
    sources::{self, Sources},
};
use crate::{
    bingo::{Fault, FaultKind, Format, Unique, check, file::CardFile},
    error::Result,
    output::csv::Sheet,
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
    /// Print a row for every fault, as CSV
    #[arg(long)]
    csv: bool,
}

pub fn command(games: &Games) -> Command {
    let left_out = ["cards", "sets", "per-card"];
    sources::add_flags(Arguments::augment_args(Command::new("check")), &games.bingo, &left_out)
        .about("Find repeated lines and other faults in a file of bingo cards")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let Arguments { file, csv } = read(matches);
    let settings = Sources::read(matches, &games.bingo)?.settings(&games.bingo)?;
    let format = Format::new(&settings)?;
    let inspection =
        Inspection { unique: Unique::new(&settings)?, file: CardFile::read(file.as_ref(), &format)?, format };
    inspection.file.remarks.iter().for_each(|remark| console::warn(format_args!("{file}: {remark}")));
    let mut is_sound = true;
    if csv {
        console::stream(|out| inspection.tabulate(out).map(|faults| is_sound = faults == 0))?;
    } else {
        let findings = inspection.findings();
        is_sound =
            findings.iter().all(|finding| finding.count == 0 || finding.kind.is_allowed(inspection.unique));
        console::say(inspection.account(&findings, is_sound))?;
    }
    Ok(if is_sound { Exit::Done } else { Exit::Failed })
}

struct Inspection {
    format: Format,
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
    /// Returns how many faults there are.
    fn tabulate(&self, out: &mut dyn Write) -> io::Result<u64> {
        let mut sheet = Sheet::new(out, "fault,card,other_card,detail", false)?;
        let (mut faults, mut written) = (0, Ok(()));
        let name = |card: usize| to_cell(&self.file.names[card]);
        check(&self.format, &self.file.cells, &mut |fault| {
            if written.is_ok() && !fault.kind.is_allowed(self.unique) {
                faults += 1;
                written = sheet.row([
                    fault.kind.to_string(),
                    name(fault.card),
                    fault.other.map(name).unwrap_or_default(),
                    to_cell(&(fault.detail)()),
                ]);
            }
        });
        written.and(sheet.finish()).map(|_| faults)
    }

    fn findings(&self) -> [Finding; 4] {
        let mut findings = FaultKind::ALL.map(|kind| Finding { kind, count: 0, first: Vec::new() });
        check(&self.format, &self.file.cells, &mut |fault| {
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

    fn account(&self, findings: &[Finding], is_sound: bool) -> String {
        let lines = (self.file.names.len() * self.format.lines().len()) as u64;
        let mut account = vec![format!("Read {}, with {}.", self.file.contents(), counted(lines, "line"))];
        for Finding { kind, count, first } in findings.iter().filter(|finding| finding.count > 0) {
            let what = match kind {
                FaultKind::RepeatedLine => "Lines that repeat an earlier one",
                FaultKind::RepeatedCard => "Cards that repeat an earlier one",
                FaultKind::RepeatedBall => "Balls that stand twice on a card",
                FaultKind::Layout => "Breaches of the layout",
            };
            if kind.is_allowed(self.unique) {
                account.push(format!("{what}: {}, which the setting `unique` allows.", grouped(*count)));
                continue;
            }
            account.push(format!("{what}: {}", grouped(*count)));
            account.extend(first.iter().cloned());
            account.extend(
                (*count > LISTED as u64)
                    .then(|| format!("  and {} more; --csv lists them all", grouped(count - LISTED as u64))),
            );
        }
        account.extend(is_sound.then(|| "No faults found.".into()));
        account.join("\n")
    }
}

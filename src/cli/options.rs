//! The options that say how a command works and where its answer goes, rather than what it asks.

use std::path::PathBuf;

use clap::{
    ArgMatches, Args, FromArgMatches,
    builder::{PossibleValuesParser, TypedValueParser},
};
use oddsmith_answer::run::folder::Occupied;
use oddsmith_core::{error::Result, sim::SimdLevel};

use super::console;

/// The values of one group of options.
pub fn read<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the parser has checked them")
}

/// The command line. It is not the process's own when Python has started the program.
pub static TYPED: std::sync::OnceLock<Vec<std::ffi::OsString>> = std::sync::OnceLock::new();

/// The command line, word by word.
pub fn typed_words() -> Vec<String> {
    TYPED.get().into_iter().flatten().map(|word| word.to_string_lossy().into_owned()).collect()
}

#[derive(Args)]
pub struct Everywhere {
    /// How many threads work [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), allow_negative_numbers = true, display_order = 900)]
    pub threads: Option<u16>,
    /// Show no progress bar, and print only warnings and errors on standard error
    #[arg(long, short, global = true, display_order = 901)]
    pub quiet: bool,
}

/// What goes to standard output in place of sentences and tables.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Data {
    /// Print the main table as CSV, and nothing else
    #[arg(long)]
    pub csv: bool,
    /// Print the whole answer as JSON, and nothing else
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Save the results in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace a run that is already saved in the --out folder
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub data: Data,
    #[arg(from_global)]
    pub quiet: bool,
}

impl Output {
    pub fn occupied(&self) -> Occupied {
        if self.force { Occupied::Replace } else { Occupied::Refuse }
    }

    pub fn prints_data(&self) -> bool {
        self.data.csv || self.data.json
    }

    pub fn saved_note(&self) -> Option<String> {
        self.out.as_ref().map(|out| format!("Saved in {}", out.display()))
    }

    /// Prints what would have stood beside an answer that went out as data.
    pub fn aside(&self, text: &str) {
        if !self.quiet && !text.is_empty() {
            console::tell(text);
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub struct Vectors {
    /// Which of the CPU's vector instructions to use; results are the same
    #[arg(long, value_name = "LEVEL", default_value = "auto", ignore_case = true, value_parser = simd_level())]
    simd: SimdLevel,
}

impl Vectors {
    pub fn level(&self) -> Result<SimdLevel> {
        self.simd.checked()
    }
}

fn simd_level() -> impl TypedValueParser<Value = SimdLevel> {
    PossibleValuesParser::new(SimdLevel::NAMES.map(|(name, _)| name)).map(|typed| {
        let named = SimdLevel::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        named.expect("it is a possible value").1
    })
}

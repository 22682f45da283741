//! The options that several commands share.

use std::path::PathBuf;

use clap::{
    ArgMatches, Args, FromArgMatches,
    builder::{PossibleValuesParser, TypedValueParser},
};

use super::console;
use crate::{
    error::{Error, Result},
    output::folder::{Count, Occupied},
    sim::{Engine, SimdLevel},
};

/// The values of one group of options.
pub fn read<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the parser has checked them")
}

/// The command line, word by word.
pub fn typed_words() -> Vec<String> {
    std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect()
}

#[derive(Args)]
pub struct Everywhere {
    /// How many threads work [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), allow_negative_numbers = true, display_order = 900)]
    pub threads: Option<u16>,
    /// No progress bar, and no word on standard error but warnings and errors
    #[arg(long, short, global = true, display_order = 901)]
    pub quiet: bool,
}

impl Everywhere {
    pub fn start_threads(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        pool.build_global()
            .map_err(std::io::Error::other)
            .map_err(Error::io("start the threads (try fewer --threads)"))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Save the results in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace a run that the folder holds
    #[arg(long)]
    pub force: bool,
    /// Print the main table as CSV, and nothing else
    #[arg(long)]
    pub csv: bool,
    #[arg(from_global)]
    pub quiet: bool,
}

impl Output {
    pub fn occupied(&self) -> Occupied {
        if self.force { Occupied::Replace } else { Occupied::Refuse }
    }

    pub fn saved_note(&self) -> Option<String> {
        self.out.as_ref().map(|out| format!("Saved in {}", out.display()))
    }

    /// Prints what would have stood beside a table that went out as CSV.
    pub fn aside(&self, text: &str) {
        if !self.quiet && !text.is_empty() {
            console::tell(text);
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub struct Seed {
    /// Equal seeds give equal results [default: drawn, and printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<Count>,
}

impl Seed {
    /// Short enough to type again, and to survive a spreadsheet.
    pub fn draw() -> Count {
        Count(rand::random_range(0..1_000_000_000_000))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub struct EngineChoice {
    /// The algorithm [default: fast]
    #[arg(long, value_parser = one_of(&[("fast", Engine::Fast), ("naive", Engine::Naive)]))]
    pub engine: Option<Engine>,
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub struct Vectors {
    /// Which of the CPU's vector instructions to use; results are the same
    #[arg(long, value_name = "LEVEL", default_value = "auto", ignore_case = true, value_parser = one_of(&SimdLevel::NAMES))]
    simd: SimdLevel,
}

impl Vectors {
    pub fn level(&self) -> Result<SimdLevel> {
        self.simd.checked()
    }
}

/// Parses one of several names into its meaning.
fn one_of<T: Copy + Send + Sync>(choices: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).map(|typed| {
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed)).expect("it is a possible value").1
    })
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub struct Vary {
    /// A setting and its values: a,b,c or 3..9 or 10..100:10, with [brackets] around a list; repeatable
    #[arg(long, value_name = "KEY=VALUES")]
    pub vary: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub struct Show {
    /// A figure to put first: P(rounds<=40), mean(rounds), median(turns) or p95(rounds); repeatable
    #[arg(long, value_name = "STAT")]
    pub show: Vec<String>,
}

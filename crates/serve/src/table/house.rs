//! What stays the same at a table: its rules, the bots that may sit there, and how long its games usually are.

use std::time::{Duration, Instant};

use oddsmith_answer::{
    api::{self, Command, Context, Question},
    shed::Wording,
};
use oddsmith_core::{
    error::{Result, refuse},
    section::about::about,
    sim::{Monitor, RulesSheet, settings::Settings},
    stats::{Bin, Confidence, Estimate},
    text::counted,
};
use oddsmith_shed::{Bot, ShedRules, known_bots, rules_sheet};

/// Of the built-in bots, it plays most like a person, and quickly.
pub const USUAL_BOT: &str = "greedy";
const SIMULATED_GAMES: u64 = 20_000;
/// Rules that jam get fewer games.
const SIMULATION_TIME: Duration = Duration::from_secs(2);

pub struct House {
    pub title: Option<String>,
    pub rules: ShedRules,
    pub sheet: RulesSheet,
    pub bots: Vec<Bot>,
    /// Of `turns`, in simulated games.
    lengths: Vec<Bin>,
}

/// The turns of the simulated games.
pub struct UsualLength {
    pub mean: f64,
    pub sd: f64,
    pub games: u64,
}

struct Deadline(Instant);

impl Monitor for Deadline {
    fn wants_to_stop(&self) -> bool {
        Instant::now() > self.0
    }
}

impl House {
    pub fn open(question: &Question, context: Context) -> Result<Self> {
        let (_, settings, options) = api::read(question, &context)?;
        let house =
            Self::new(question, &settings, context.clone()).map_err(|error| context.spell_error(error))?;
        Ok(Self { title: options.title, ..house })
    }

    fn new(question: &Question, settings: &Settings, context: Context) -> Result<Self> {
        if question.game != "shed" {
            refuse!("only shed is played at a table; for bingo, ask for cards and open their caller");
        }
        // The bots may change from game to game, so their wins are no column of the record. A clock gives its times.
        let mut rules = ShedRules { teams: Vec::new(), pace: None, ..ShedRules::new(settings)? };
        let bots = known_bots(settings, &rules.deck)?;
        if question.settings.iter().all(|field| field.key != "bots") {
            rules.bots.fill(bots.iter().find(|bot| bot.name == USUAL_BOT).expect("it is built in").clone());
        }
        let sheet = rules_sheet(&rules, &Wording::new(&rules, Vec::new()));
        Ok(Self { title: None, sheet, rules, bots, lengths: simulate(question, settings, context)? })
    }

    pub fn usual_length(&self) -> Option<UsualLength> {
        let games: u64 = self.lengths.iter().filter_map(|bin| bin.count).sum();
        let mean_of = |figure: &dyn Fn(f64) -> f64| -> f64 {
            self.lengths.iter().map(|bin| bin.probability.value * figure(bin.value.into())).sum()
        };
        let mean = mean_of(&|turns| turns);
        (games > 1).then(|| UsualLength { mean, sd: mean_of(&|turns| (turns - mean).powi(2)).sqrt(), games })
    }

    /// `41 turns: shorter than about 62% of simulated games`
    pub fn compare(&self, turns: u32) -> String {
        let share = |is_counted: &dyn Fn(u32) -> bool| -> f64 {
            self.lengths.iter().filter(|bin| is_counted(bin.value)).map(|bin| bin.probability.value).sum()
        };
        let (longer, shorter) = (share(&|other| other > turns), share(&|other| other < turns));
        let (word, share) = if longer >= shorter { ("shorter", longer) } else { ("longer", shorter) };
        let turns = counted(turns.into(), "turn");
        match share * 100.0 {
            _ if self.lengths.is_empty() => format!("{turns}."),
            ..0.5 => format!("{turns}, like nearly all simulated games between {USUAL_BOT} bots."),
            _ => {
                let games: u64 = self.lengths.iter().filter_map(|bin| bin.count).sum();
                let hits = (share.min(0.99) * games as f64).round() as u64;
                let share = about(Estimate::of_trials(hits, games, Confidence::of(0.95)), true);
                format!("{turns}: {word} than {share} of simulated games between {USUAL_BOT} bots.")
            }
        }
    }
}

fn simulate(question: &Question, settings: &Settings, context: Context) -> Result<Vec<Bin>> {
    let scores_by_size = Vec::from_iter(
        settings.cells("from-players").filter(|cell| cell.column == "match").map(|cell| cell.key),
    );
    let question = Question { command: Command::Simulate, options: Vec::new(), ..question.clone() };
    let question = question.set("bots", USUAL_BOT).set("match", 0).set("deals", 0).set("detail", false);
    let question = scores_by_size.iter().fold(question, |question, key| question.set(key, 0));
    let question = question.option("games", SIMULATED_GAMES).option("seed", 1);
    let deadline = Deadline(Instant::now() + SIMULATION_TIME);
    let reply = api::ask(&question, &context.threads(Some(1)).monitor(&deadline))?;
    reply.outcome().expect("a simulation has an outcome").distribution("turns")
}

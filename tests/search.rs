//! A search with a budget, on a made-up game whose true figures are known.

use oddsmith::{
    Game, Key, Method, Metric, Preset, Result, Rules, Settings, Worker,
    api::{self, Command, Context, Question},
};
use serde_json::Value;

/// A raffle with four winners that are equally likely, whatever its `colour`. The colour only decides which luck it
/// meets, so the scenario that a search picks is always one that was lucky.
struct Raffle;

struct Colour(u32);

impl Game for Raffle {
    fn name(&self) -> &'static str {
        "raffle"
    }

    fn keys(&self) -> &'static [Key] {
        const { &[Key::integer("colour", "The colour of the tickets")] }
    }

    fn presets(&self) -> &'static [Preset] {
        const { &[Preset::new("classic", "colour = 1")] }
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(Colour(settings.integer("colour", 1..=1_000_000)?)))
    }
}

impl Rules for Colour {
    fn metrics(&self) -> Vec<Metric> {
        vec![
            Metric::count("ticket", "The ticket drawn").within(1..=4),
            Metric::category("winner", "Who wins", 4),
        ]
    }

    fn worker(&self, _: Method) -> Worker<'_> {
        Box::new(|block, recorder| {
            for mut dice in block.games() {
                let mixed =
                    (u64::from(dice.below(u32::MAX)) << 32 | u64::from(self.0)).wrapping_mul(SCRAMBLE);
                let ticket = ((mixed ^ mixed >> 29).wrapping_mul(SCRAMBLE) >> 62) as u32 + 1;
                (0..2).for_each(|metric| recorder.record(metric, ticket));
            }
            Ok(())
        })
    }
}

const SCRAMBLE: u64 = 0x9e37_79b9_7f4a_7c15;
const MEAN_TICKET: f64 = 2.5;
const SEEDS: u32 = 200;

fn ask(question: Question, seed: u32) -> Value {
    let context = Context::new().game(&Raffle).on_calling_thread();
    serde_json::from_str(&api::ask(&question.option("seed", seed), &context).unwrap().json()).unwrap()
}

fn holds(estimate: &Value, truth: f64) -> bool {
    (estimate["ci_low"].as_f64().unwrap()..=estimate["ci_high"].as_f64().unwrap()).contains(&truth)
}

/// Allows three standard errors below 95% of the seeds.
fn assert_often_enough(what: &str, held: usize) {
    let seeds = f64::from(SEEDS);
    println!("{what} holds for {held} of {SEEDS} seeds");
    assert!(held as f64 >= 0.95 * seeds - 3.0 * (0.95 * 0.05 * seeds).sqrt());
}

#[test]
#[ignore = "a long calibration"]
fn the_interval_of_the_answer_holds_although_the_search_picked_it() {
    let (mut held, mut flattered) = (0, 0);
    for seed in 0..SEEDS {
        let search = Question::new(Command::Tune, "raffle").option("vary", "colour=1..1000000");
        let found = ask(search.option("maximise", "mean(ticket)").option("budget", "200k"), seed);
        let candidates = found["candidates"].as_array().unwrap();
        let answer = candidates.iter().find(|candidate| candidate["scenario"] == found["best"]).unwrap();
        held += usize::from(holds(&answer["targets"][0]["estimate"], MEAN_TICKET));
        let leader = found["search"]["leaders"].as_array().unwrap().last().unwrap();
        flattered += u32::from(leader["figures"][0].as_f64().unwrap() > MEAN_TICKET);
    }
    assert_often_enough("the answer's interval", held);
    // This shows that the game does tempt the search: an honest figure would be too high for half of the seeds.
    println!("the leader's own figure is too high for {flattered}");
    assert!(flattered > SEEDS * 9 / 10);
}

#[test]
fn the_interval_of_an_edge_holds_zero_when_all_are_even() {
    let holds_zero = |&seed: &u32| {
        let question = Question::new(Command::Simulate, "raffle").option("show", "edge(winner)");
        let found = ask(question.option("games", 16_384), seed);
        let figures = found["scenarios"][0]["figures"].as_array().unwrap();
        let edge = &figures.iter().find(|figure| figure["metric"] == "edge(winner)").unwrap()["estimate"];
        assert!(edge["value"].as_f64().unwrap() > 0.0);
        holds(edge, 0.0)
    };
    assert_often_enough("the interval of an edge", (0..SEEDS).filter(holds_zero).count());
}

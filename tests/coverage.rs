//! Every kind of interval, over many seeds, on games whose true figures are known. docs/method.md has the
//! counts, which `cargo test coverage -- --ignored --nocapture` prints.

use oddsmith::{Game, Interval, Key, Method, Metric, Preset, Result, Rules, Settings, Study, Worker};

const SEEDS: u64 = 200;
const GAMES: u64 = 16_384;

/// A draw from 1 to `faces`, or with a small chance the value `far`.
#[derive(Clone, Copy)]
struct Draw {
    faces: u32,
    far: u32,
    per_million: u32,
}

impl Game for Draw {
    fn name(&self) -> &'static str {
        "draw"
    }

    fn keys(&self) -> &'static [Key] {
        const { &[Key::integer("times", "How many times as likely the far value is")] }
    }

    fn presets(&self) -> &'static [Preset] {
        const { &[Preset::new("classic", "times = 1")] }
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(self.times(settings.integer("times", 1..=2)?)))
    }
}

impl Rules for Draw {
    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::count("value", "The value drawn").within(1..=self.far)]
    }

    fn worker(&self, _: Method) -> Worker<'_> {
        Box::new(|block, recorder| {
            // One stream for a block is quicker, and pairs the games of two sides just as well.
            let mut dice = block.games().next().expect("a block has games");
            for _ in 0..block.len() {
                let (is_far, face) = (dice.below(1_000_000) < self.per_million, dice.below(self.faces) + 1);
                recorder.record(0, if is_far { self.far } else { face });
            }
            Ok(())
        })
    }
}

impl Draw {
    fn times(self, times: u32) -> Self {
        Self { per_million: self.per_million * times, ..self }
    }

    fn chance(self) -> f64 {
        f64::from(self.per_million) / 1e6
    }

    fn mean(self) -> f64 {
        f64::from(self.faces + 1) / 2.0 * (1.0 - self.chance()) + f64::from(self.far) * self.chance()
    }

    fn quantile(self, share: f64) -> f64 {
        let face = (share / (1.0 - self.chance()) * f64::from(self.faces)).ceil();
        if face <= self.faces.into() { face } else { self.far.into() }
    }
}

/// Three standard errors below 95% of the seeds.
fn fewest_allowed() -> f64 {
    0.95 * SEEDS as f64 - 3.0 * (0.95 * 0.05 * SEEDS as f64).sqrt()
}

fn assert_coverage(case: &str, draw: Draw, percentile: f64, half_width: f64) {
    let (share, quantile) = (format!("P(value={})", draw.far), format!("p{percentile}(value)"));
    let holds = |interval: Option<Interval>, truth| interval.unwrap().contains(truth);
    let mut held = [0.0; 6];
    for seed in 0..SEEDS {
        let study = Study::new(&draw).games(GAMES).seed(seed).threads(1);
        let outcome = study.simulate().unwrap();
        let interval = |stat: &str| outcome.estimate(stat).unwrap().unwrap().interval;
        let precise = study
            .clone()
            .games(1_000_000)
            .precision(&format!("value={half_width}"))
            .unwrap()
            .simulate()
            .unwrap();
        // The target is false, but only just.
        let target = format!("value<={}", draw.mean() - 1e-9);
        let found = [
            holds(interval("value"), draw.mean()),
            holds(interval(&share), draw.chance()),
            holds(interval(&quantile), draw.quantile(percentile / 100.0)),
            holds(
                study.compare(&["times=2"]).unwrap().changes()[0].interval,
                draw.times(2).mean() - draw.mean(),
            ),
            holds(precise.estimate("value").unwrap().unwrap().interval, draw.mean()),
            study.games(4 * GAMES).tune(&["times=1"], &[&target]).unwrap().best().is_none(),
        ];
        held.iter_mut().zip(found).for_each(|(count, holds)| *count += f64::from(holds));
    }
    println!("{case}: mean, share, quantile, difference, precision, tune: {held:?} of {SEEDS}");
    assert!(held.iter().all(|&count| count >= fewest_allowed()));
}

#[test]
#[ignore = "a long calibration"]
fn intervals_hold_in_an_ordinary_game() {
    assert_coverage("ordinary", Draw { faces: 1000, far: 1001, per_million: 100_000 }, 50.0, 2.0);
}

#[test]
#[ignore = "a long calibration"]
fn intervals_hold_for_a_rare_event() {
    assert_coverage("rare", Draw { faces: 1, far: 2, per_million: 150 }, 99.98, 0.0001);
}

#[test]
#[ignore = "a long calibration"]
fn intervals_hold_under_a_heavy_tail() {
    assert_coverage("heavy", Draw { faces: 60, far: 10_000, per_million: 40 }, 99.9, 0.45);
}

//! The library from outside the crate: a third game, and the calibration of intervals and tests.

use oddsmith::{
    Bingo, ErrorKind, Game, Key, Method, Metric, Preset, Result, Rules, Settings, Shed, Study, Worker,
};

/// People's birthdays are drawn, and two may share one.
struct Birthdays;

struct Room {
    people: u32,
    days: u32,
}

impl Game for Birthdays {
    fn name(&self) -> &'static str {
        "birthdays"
    }

    fn keys(&self) -> &'static [Key] {
        const { &[Key::integer("people", "People in the room"), Key::integer("days", "Days in a year")] }
    }

    fn presets(&self) -> &'static [Preset] {
        const { &[Preset::new("earth", "people = 10\ndays = 365"), Preset::new("mars", "days = 669")] }
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(Room {
            people: settings.integer("people", 1..=1000)?,
            days: settings.integer("days", 1..=1000)?,
        }))
    }
}

impl Rules for Room {
    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::rate("shared", "Rooms with a shared birthday")]
    }

    fn worker(&self, _: Method) -> Worker<'_> {
        Box::new(|block, recorder| {
            for mut dice in block.games() {
                let mut is_taken = [false; 1000];
                let shared = (0..self.people)
                    .any(|_| std::mem::replace(&mut is_taken[dice.below(self.days) as usize], true));
                recorder.record(0, shared.into());
            }
            Ok(())
        })
    }
}

fn exact(people: u32, days: u32) -> f64 {
    1.0 - (0..people).map(|taken| f64::from(days - taken) / f64::from(days)).product::<f64>()
}

#[test]
fn a_third_game_is_swept_tuned_and_compared() -> Result<()> {
    let study = Study::new(&Birthdays).games(300_000).confidence(0.999);
    let swept = study.sweep(&["people=0,20,40"])?;
    assert!(swept[0].skipped().is_some());
    for (scenario, people) in swept[1..].iter().zip([20, 40]) {
        assert!(scenario.estimate("shared")?.unwrap().interval.unwrap().contains(exact(people, 365)));
    }
    assert_eq!(study.tune(&["people=1..100"], &["shared>50%"])?.best().unwrap().value("people"), Some("23"));
    let comparison = study.compare(&["preset=mars"])?;
    let change = &comparison.changes()[0];
    assert!(change.is_significant && change.interval.unwrap().contains(exact(10, 669) - exact(10, 365)));
    assert!(study.set("persons", 3).is_err_and(|error| error.kind() == ErrorKind::Input));
    Ok(())
}

/// Three standard errors of a share of so many tries.
fn slack(share: f64, tries: u64) -> f64 {
    3.0 * (share * (1.0 - share) / tries as f64).sqrt()
}

#[test]
#[ignore = "a long calibration"]
fn intervals_hold_the_truth_95_times_in_100_where_the_textbooks_do_not() -> Result<()> {
    const SEEDS: u64 = 200;
    let (bingo, truth) = (Bingo::new(), 44.593042);
    let (mut held, mut held_by_textbook) = (0.0, 0.0);
    for seed in 0..SEEDS {
        let outcome = Study::new(&bingo).set("sets", 10)?.seed(seed).simulate()?;
        let mean = outcome.estimate("rounds")?.unwrap();
        let variance: f64 = outcome
            .distribution("rounds")?
            .iter()
            .map(|bin| (f64::from(bin.value) - mean.value).powi(2) * bin.probability.value)
            .sum();
        held += f64::from(mean.interval.unwrap().contains(truth)) / SEEDS as f64;
        held_by_textbook +=
            f64::from((mean.value - truth).abs() < 1.96 * (variance / 1e6).sqrt()) / SEEDS as f64;
    }
    println!("held {held:.3}, by the textbook {held_by_textbook:.3}");
    assert!((held - 0.95_f64).abs() < slack(0.95, SEEDS) && held_by_textbook < 0.7);
    Ok(())
}

#[test]
fn the_shed_engines_play_greedy_bots_alike() -> Result<()> {
    let shed = Shed::new();
    let study = Study::new(&shed)
        .set("preset", "switch")?
        .set("bots", "greedy,hoarder,bluffer,random")?
        .games(50_000);
    let (fast, naive) = (study.simulate()?, study.engine(oddsmith::Engine::Naive).simulate()?);
    for stat in ["turns", "request_overridden", "P(winner_player=2)"] {
        let [fast, naive] = [&fast, &naive].map(|outcome| outcome.estimate(stat).unwrap().unwrap());
        assert!(
            (fast.value - naive.value).abs() < 4.0 * fast.std_err.unwrap().hypot(naive.std_err.unwrap()),
            "{stat}"
        );
    }
    Ok(())
}

#[test]
fn the_exact_mean_of_the_minutes_is_not_rounded() -> Result<()> {
    let bingo = oddsmith::Bingo::new();
    let odds = Study::new(&bingo).set("seconds-per-call", 12)?.odds()?;
    assert!((odds.value("minutes")? - odds.value("rounds")? / 5.0).abs() < 1e-9);
    Ok(())
}

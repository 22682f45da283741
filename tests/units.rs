//! Metrics with units, declared by a game from outside the crate.

use std::sync::{Arc, Mutex};

use oddsmith::{
    Game, Key, Method, Metric, Outcome, Preset, Result, Rules, Settings, Study, Worker,
    api::{self, Command, Context, Question, Reply},
};

/// A stall that pays rent, and takes up to 4,000 times `scale` cents. It notes every profit, in cents.
#[derive(Default)]
struct Stall(Arc<Mutex<Vec<i64>>>);

struct Day {
    rent: i64,
    scale: i64,
    profits: Arc<Mutex<Vec<i64>>>,
}

impl Game for Stall {
    fn name(&self) -> &'static str {
        "stall"
    }
    fn keys(&self) -> &'static [Key] {
        const { &[Key::integer("rent", "Rent in dollars"), Key::integer("scale", "Cents for each sale")] }
    }
    fn presets(&self) -> &'static [Preset] {
        const { &[Preset::new("classic", "rent = 50\nscale = 3")] }
    }
    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        let (rent, scale): (u32, u32) =
            (settings.integer("rent", 0..=4_000_000_000)?, settings.integer("scale", 0..=200_000_000)?);
        Ok(Box::new(Day { rent: i64::from(rent) * 100, scale: scale.into(), profits: self.0.clone() }))
    }
}

impl Rules for Day {
    fn metrics(&self) -> Vec<Metric> {
        let range = -self.rent..=4000 * self.scale - self.rent;
        vec![Metric::amount("profit", "Profit", "USD", 2, range), Metric::count("sales", "Sales")]
    }
    fn worker(&self, _: Method) -> Worker<'_> {
        Box::new(|block, recorder| {
            for mut dice in block.games() {
                let sales = dice.below(4001);
                let profit = i64::from(sales) * self.scale - self.rent;
                recorder.record_amount(0, profit);
                recorder.record(1, sales / 400);
                self.profits.lock().unwrap().push(profit);
            }
            Ok(())
        })
    }
}

const GAMES: usize = 2000;

/// The outcome, and every profit in ascending order.
fn play(rent: u32, scale: u32) -> (Outcome, Vec<i64>) {
    let stall = Stall::default();
    let study = Study::new(&stall).set("rent", rent).unwrap().set("scale", scale).unwrap();
    let outcome = study.games(GAMES as u64).simulate().unwrap();
    let mut profits = stall.0.lock().unwrap().clone();
    profits.sort_unstable();
    assert_eq!(profits.len(), GAMES);
    (outcome, profits)
}

fn ask(command: Command, options: &[(&str, &str)], context: Context) -> Reply {
    let question = Question::new(command, "stall").option("seed", 1).option("games", GAMES);
    let question = options.iter().fold(question, |question, (name, value)| question.option(name, value));
    api::ask(&question, &context.game(&Stall::default())).unwrap()
}

#[test]
fn the_mean_is_exact_and_quantiles_are_rounded_up_to_four_digits() {
    for (rent, scale) in [(50, 3), (4_000_000_000, 199_999_999), (4_000_000_000, 1), (7, 0)] {
        let (outcome, profits) = play(rent, scale);
        let estimate = |stat| outcome.estimate(stat).unwrap().unwrap();
        let total: i128 = profits.iter().copied().map(i128::from).sum();
        assert_eq!(estimate("profit").value, total as f64 / (GAMES * 100) as f64);
        assert!(estimate("profit").interval.unwrap().contains(20.0 * f64::from(scale) - f64::from(rent)));

        for (stat, percent) in [("p5(profit)", 5), ("median(profit)", 50), ("p95(profit)", 95)] {
            let exact = profits[GAMES * percent / 100 - 1];
            let spacing = 10_i64.pow(exact.abs().to_string().len().saturating_sub(4) as u32);
            let rounded_up = (exact + (-exact).rem_euclid(spacing)).min(profits[GAMES - 1]);
            assert_eq!(estimate(stat).value, rounded_up as f64 / 100.0, "{stat}");
            assert!(estimate(stat).interval.unwrap().contains(exact as f64 / 100.0), "{stat}");
        }
    }
}

#[test]
fn shares_are_exact_or_refused() {
    let (outcome, profits) = play(50, 3);
    let share = |test: &dyn Fn(i64) -> bool| {
        profits.iter().filter(|&&cents| test(cents)).count() as f64 / GAMES as f64
    };
    let estimate = |stat: &str| outcome.estimate(stat).unwrap().unwrap().value;
    assert_eq!(estimate("P(profit<0)"), share(&|cents| cents < 0));
    assert_eq!(estimate("P(profit>-0.07 & profit<=25.5)"), share(&|cents| cents > -7 && cents <= 2550));
    for &bound in profits.iter().filter(|&&cents| cents % 100 == 0) {
        assert_eq!(estimate(&format!("P(profit<{})", bound / 100)), share(&|cents| cents < bound));
        assert_eq!(estimate(&format!("P(profit={})", bound / 100)), share(&|cents| cents == bound));
    }
    for bin in outcome.distribution("profit").unwrap() {
        assert_eq!(bin.cumulative.value, share(&|cents| cents as f64 / 100.0 <= bin.amount));
    }
    for stat in ["P(profit<-123.45)", "P(profit>0 | profit<-123.45)"] {
        let refusal = outcome.estimate(stat).unwrap_err().to_string();
        assert!(refusal.ends_with("write -123.5 or -123.4 in place of -123.45"), "{refusal}");
    }
}

#[test]
fn threads_change_no_byte_and_every_output_names_the_unit() {
    let options = [("show", "P(profit<0)"), ("show", "p5(profit)")];
    let [reply, threaded] = [Context::new().on_calling_thread(), Context::new().threads(Some(3))]
        .map(|context| ask(Command::Simulate, &options, context));
    assert_eq!(reply.json(), threaded.json());
    let (text, summary) = (reply.text(), reply.file("summary.csv").unwrap());
    for words in ["of games have profit < 0 USD", "Profit (p5): -4", " USD (-4", "Profit in USD"] {
        assert!(text.contains(words), "{words} in {text}");
    }
    let units: Vec<&str> = summary.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(units, ["unit", "", "USD", "USD", ""]);
    assert!(reply.file("distributions.csv").unwrap().contains("\n1,profit,-49."));
    assert!(reply.file("report.html").unwrap().contains("Profit in USD"));
    let json: serde_json::Value = serde_json::from_str(&reply.json()).unwrap();
    let profit = &json["scenarios"][0]["figures"][2];
    assert_eq!(profit["unit"], "USD");
    // Profits are even over 120 dollars. The standard error of their standard deviation is 0.35.
    assert!((profit["spread"]["sd"].as_f64().unwrap() - 120.0 / 12_f64.sqrt()).abs() < 1.4);
}

#[test]
fn a_saved_run_is_read_back_with_its_exact_sums() {
    let (stall, folder) = (Stall::default(), tempfile::tempdir().unwrap());
    let study = Study::new(&stall).set("scale", 199_999_999).unwrap().games(300).save_in(folder.path());
    let (played, read_back) = (study.simulate().unwrap(), study.simulate().unwrap());
    assert_eq!(stall.0.lock().unwrap().len(), 300);
    for stat in ["profit", "median(profit)"] {
        assert_eq!(played.estimate(stat).unwrap(), read_back.estimate(stat).unwrap());
    }
}

#[test]
fn an_amount_can_be_swept_tuned_and_compared() -> Result<()> {
    let stall = Stall::default();
    let study = Study::new(&stall).games(GAMES as u64);
    let sweep = study.sweep(&["rent=0,100"])?;
    let [free, rented] = [0, 1].map(|index| sweep[index].estimate("profit").unwrap().unwrap().value);
    assert!((free - rented - 100.0).abs() < 1e-9);

    for target in ["mean(profit)~-20", "median(profit)~-20", "P(profit<0)~67%"] {
        let tuning = study.tune(&["rent=40,80,120"], &[target])?;
        assert_eq!(tuning.best().and_then(|best| best.value("rent")), Some("80"), "{target}");
    }

    let comparison = study.compare(&["rent=70"])?;
    let change = &comparison.changes()[0];
    assert!(change.is_significant && (change.difference() + 20.0).abs() < 1e-9);
    assert!(change.interval.unwrap().contains(-20.0) && change.interval.unwrap().half_width() < 1.0);
    Ok(())
}

#[test]
fn a_comparison_speaks_in_the_unit() {
    let reply = ask(Command::Compare, &[("variant", "rent=70")], Context::new());
    assert!(reply.text().contains("Profit in USD (mean)"), "{}", reply.text());
    assert!(reply.file("report.html").unwrap().contains("Profit in USD"));
    let table = reply.file("compare.csv").unwrap();
    let gap = table.lines().find(|line| line.contains("gap(profit)")).unwrap();
    assert!((-50.0..=50.0).contains(&gap.rsplit(',').next().unwrap().parse::<f64>().unwrap()), "{gap}");
}

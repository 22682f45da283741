//! An answer as JSON. Its shape is a promise, which docs/json.md states: keys are only ever added.

use oddsmith_core::{
    section::{Datum, Listing},
    sim::{Distribution, Figures, Summary},
    stats::{Bin, Estimate},
    text::Spelling,
};
use oddsmith_study::{Aspect, Candidate, Change, Comparison, Point, Scenario, SearchLog, Tuning};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value, json};

use crate::{
    Findings, RunInfo,
    tables::{self, rounded},
};

/// The keys that every run has, followed by those of its findings.
pub struct Run<'a> {
    pub info: &'a RunInfo,
    pub findings: Option<&'a Findings>,
    pub spelling: &'a dyn Spelling,
}

impl Serialize for Run<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (run, mut map) = (self.info, serializer.serialize_map(None)?);
        let sentences = |all: &[String]| Vec::from_iter(all.iter().map(|each| self.spelling.spell(each)));
        map.serialize_entry("command", run.command)?;
        map.serialize_entry("game", run.game)?;
        map.serialize_entry("stream", &run.stream)?;
        map.serialize_entry("partial", &run.is_partial())?;
        map.serialize_entry("repeat", &run.repeat)?;
        map.serialize_entry("settings", &toml::Table::from_iter(run.settings.iter().cloned()))?;
        map.serialize_entry("options", &run.options)?;
        match self.findings {
            None => {}
            Some(Findings::Figures(figures)) => {
                map.serialize_entry("assumptions", &sentences(&figures.assumptions))?;
                map.serialize_entry("scenarios", &[whole_scenario(0, &Point::default(), None, figures)])?;
            }
            Some(Findings::Sweep(sweep)) => {
                map.serialize_entry("assumptions", &sentences(&sweep.assumptions))?;
                map.serialize_entry("scenarios", &List(|| sweep.played().map(swept_scenario)))?;
                let effects = sweep.effects.iter().flat_map(|effects| {
                    effects.shares(&sweep.grid).map(|(key, share)| effect(&effects.figure, key, share))
                });
                map.serialize_entry("effects", &Value::from_iter(effects))?;
                if let Some(review) = &sweep.review {
                    let [attention, overview] =
                        [&review.opening, &review.sentences].map(|part| sentences(part));
                    map.serialize_entry("review", &json!({ "attention": attention, "overview": overview }))?;
                }
            }
            Some(Findings::Tuning(tuning)) => {
                map.serialize_entry("assumptions", &sentences(&tuning.assumptions))?;
                map.serialize_entry("search", &tuning.log.as_ref().map(search))?;
                map.serialize_entry("best", &tuning.best().map(|best| best.point.index + 1))?;
                map.serialize_entry(
                    "candidates",
                    &List(|| tuning.candidates.iter().map(|each| candidate(tuning, each))),
                )?;
            }
            Some(Findings::Comparison(comparison)) => {
                map.serialize_entry(
                    "assumptions",
                    &sentences(&comparison.cases[0].sides[0].figures.assumptions),
                )?;
                map.serialize_entry(
                    "scenarios",
                    &List(|| {
                        comparison.sides().map(|(point, side)| {
                            whole_scenario(side.scenario, point, Some(&side.name), &side.figures)
                        })
                    }),
                )?;
                map.serialize_entry(
                    "changes",
                    &List(|| comparison.changes.iter().map(|each| change(comparison, each))),
                )?;
            }
        }
        let skipped = || {
            self.findings
                .into_iter()
                .flat_map(Findings::skipped)
                .map(|each| skipped_scenario(each, self.spelling))
        };
        map.serialize_entry("skipped", &List(skipped))?;
        map.serialize_entry("rules", &run.rules)?;
        if let Some(Findings::Figures(figures)) = self.findings
            && let Some(listing) = &figures.section.listing
        {
            let rows = || (0..listing.rows).map(|row| listed(listing, row));
            map.serialize_entry(listing.file.trim_end_matches(".csv"), &List(rows))?;
        }
        let listings = self.findings.map(Findings::listings).unwrap_or_default();
        if let Some((_, first)) = listings.first() {
            let of_scenario = |(point, listing): &(Point, &Listing), row| {
                let mut row = listed(listing, row);
                (row["scenario"], row["varied"]) = ((point.index + 1).into(), varied(point).into());
                row
            };
            let rows = || listings.iter().flat_map(|each| (0..each.1.rows).map(|row| of_scenario(each, row)));
            map.serialize_entry(first.file.trim_end_matches(".csv"), &List(rows))?;
        }
        if !run.lessons.is_empty() {
            map.serialize_entry("learned", &run.lessons)?;
        }
        map.end()
    }
}

/// A list whose items are made as they are written: all at once they could take gigabytes.
pub struct List<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item = Value>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

fn varied(point: &Point) -> Map<String, Value> {
    point.settings.iter().map(|setting| (setting.key.clone(), setting.value.as_str().into())).collect()
}

fn whole_scenario(index: usize, point: &Point, variant: Option<&str>, figures: &Figures) -> Value {
    json!({
        "scenario": index + 1, "variant": variant, "varied": varied(point), "games": figures.games,
        "figures": summaries(&figures.summaries), "distributions": distributions(&figures.distributions),
    })
}

fn swept_scenario(scenario: &Scenario) -> Value {
    json!({
        "scenario": scenario.point.index + 1, "variant": null, "varied": varied(&scenario.point), "games": Some(scenario.games).filter(|&games| games > 0),
        "figures": summaries(&scenario.summaries), "distributions": scenario.distributions.as_deref().map(distributions),
    })
}

fn skipped_scenario(scenario: &Scenario, spelling: &dyn Spelling) -> Value {
    let reason = scenario.skipped().map(|why| spelling.spell(why));
    json!({ "scenario": scenario.point.index + 1, "varied": varied(&scenario.point), "reason": reason })
}

fn summaries(summaries: &[Summary]) -> Vec<Value> {
    let figure = |summary: &Summary| {
        let spread = summary.spread.map(|s| {
            json!({
                "sd": s.sd.map(rounded), "min": observed(s.min), "p05": observed(s.p05), "p25": observed(s.p25),
                "median": observed(s.median), "p75": observed(s.p75), "p95": observed(s.p95),
                "p99": observed(s.p99), "max": observed(s.max),
            })
        });
        let figure = json!({ "metric": summary.name(), "n": summary.n, "estimate": summary.estimate.map(estimate), "spread": spread });
        with_unit(figure, summary.unit())
    };
    summaries.iter().filter(|summary| !summary.is_derived()).map(figure).collect()
}

fn distributions(distributions: &[Distribution]) -> Vec<Value> {
    let bin = |bin: &Bin| json!({ "value": observed(bin.amount), "count": bin.count, "probability": estimate(bin.probability), "cumulative": estimate(bin.cumulative) });
    let distribution = |Distribution { metric, bins }: &Distribution| {
        let bins: Vec<Value> = bins.iter().map(bin).collect();
        let unit = metric.unit_name();
        with_unit(json!({ "metric": metric.name, "label": metric.label, "bins": bins }), unit)
    };
    distributions.iter().map(distribution).collect()
}

/// A value of a metric. A whole one is written with no decimal point.
fn observed(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { tables::observed(value).into() }
}

fn with_unit(mut object: Value, unit: Option<&str>) -> Value {
    if let Some(unit) = unit {
        object["unit"] = unit.into();
    }
    object
}

fn estimate(Estimate { value, std_err, interval, .. }: Estimate) -> Value {
    let (low, high) = interval.map(|interval| (rounded(interval.low), rounded(interval.high))).unzip();
    json!({ "value": rounded(value), "std_err": std_err.map(rounded), "ci_low": low, "ci_high": high })
}

fn effect(figure: &Summary, key: &str, share: Estimate) -> Value {
    let (low, high) = share.interval.map(|interval| (rounded(interval.low), rounded(interval.high))).unzip();
    json!({ "metric": figure.name(), "key": key, "share": rounded(share.value), "ci_low": low, "ci_high": high })
}

fn candidate(tuning: &Tuning, candidate: &Candidate) -> Value {
    let checks = tuning.targets.iter().zip(&candidate.checks).enumerate().map(|(index, (target, check))| {
 let worst_at = tuning.worst_case(candidate, index).map(|case| varied(&case));
        json!({ "target": target.to_string(), "estimate": check.estimate.map(estimate), "verdict": check.verdict.to_string(), "worst_at": worst_at })
    });
    json!({
        "scenario": candidate.point.index + 1, "varied": varied(&candidate.point), "games": candidate.games,
        "verdict": candidate.verdict().to_string(), "targets": checks.collect::<Vec<_>>(), "caveats": summaries(&candidate.caveats),
    })
}

fn search(log: &SearchLog) -> Value {
    let leaders = log.leaders.iter().map(|leader| {
        let figures = Value::from_iter(leader.figures.iter().map(|figure| figure.map(rounded)));
        json!({ "after_games": leader.after_games, "varied": varied(&leader.point), "figures": figures })
    });
    json!({ "tried": log.tried, "impossible": log.impossible, "games": log.games, "games_to_learn": log.games_to_learn, "leaders": Value::from_iter(leaders) })
}

fn change(comparison: &Comparison, change: &Change) -> Value {
    let at_value = if let Aspect::Shape(value) = change.aspect {
        Some(observed(change.metric.number(value)))
    } else {
        None
    };
    json!({
        "variant": comparison.side_of(change).name,
        "varied": varied(&comparison.cases[change.case].point), "metric": change.name,
        "baseline": rounded(change.baseline), "estimate": rounded(change.estimate), "difference": estimate(change.shift()),
        "p_value": change.p_value.map(rounded), "p_adjusted": change.p_adjusted.map(rounded),
        "significant": change.is_significant, "relative_change": change.relative().map(rounded), "at_value": at_value,
    })
}

fn listed(listing: &Listing, row: usize) -> Value {
    let value = |datum| match datum {
        Datum::Text(text) | Datum::Name(text) => text.into(),
        Datum::Flag(flag) => flag.into(),
        Datum::Number(figure) => figure.map(rounded).into(),
        Datum::Estimate(figure) => Value::from(figure.map(estimate)),
    };
    listing.columns.iter().copied().zip((listing.row)(row).into_iter().map(value)).collect()
}

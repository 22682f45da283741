//! An answer as JSON. Its shape is a promise, which docs/json.md states: keys are only ever added.

use std::io::{self, Write};

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value, json};

use super::{
    cards::calls,
    check,
    csv::{self, rounded},
};
use crate::{
    bingo::{Ball, CardLuck, CardShare, Format, Holding},
    run::{Answer, Findings},
    shed::{CardPower, CardWorth},
    sim::{Distribution, Summary},
    stats::{Bin, Estimate},
    study::{Aspect, Candidate, Change, Comparison, Figures, Point, Scenario, SearchLog, Tuning},
    text::with_flags,
};

pub fn write_json(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    match &answer.findings {
        Findings::Check(inspection) => check::json(out, inspection),
        Findings::Calls(prepared) => Ok(serde_json::to_writer(out, &calls::json(prepared))?),
        _ => Ok(serde_json::to_writer(out, answer)?),
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (run, mut map) = (&self.run, serializer.serialize_map(None)?);
        let settings: toml::Table = run.settings.iter().cloned().collect();
        let head = json!({
            "command": run.command, "game": run.game, "stream": run.stream, "partial": run.is_partial(),
            "repeat": run.repeat, "settings": settings, "options": run.options,
        });
        head.as_object()
            .into_iter()
            .flatten()
            .try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        match &self.findings {
            Findings::Figures(figures) => {
                map.serialize_entry("assumptions", &sentences(&figures.assumptions))?;
                map.serialize_entry("scenarios", &[whole_scenario(0, &Point::default(), None, figures)])?;
            }
            Findings::Sweep(sweep) => {
                map.serialize_entry("assumptions", &sentences(&sweep.assumptions))?;
                map.serialize_entry("scenarios", &List(|| sweep.played().map(swept_scenario)))?;
                let effects = sweep.effects.iter().flat_map(|effects| {
                    effects.shares(&sweep.grid).map(|(key, share)| effect(&effects.figure, key, share))
                });
                map.serialize_entry("effects", &Value::from_iter(effects))?;
            }
            Findings::Tuning(tuning) => {
                map.serialize_entry("assumptions", &sentences(&tuning.assumptions))?;
                map.serialize_entry("search", &tuning.log.as_ref().map(search))?;
                map.serialize_entry("best", &tuning.best().map(|best| best.point.index + 1))?;
                map.serialize_entry(
                    "candidates",
                    &List(|| tuning.candidates.iter().map(|each| candidate(tuning, each))),
                )?;
            }
            Findings::Comparison(comparison) => {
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
            // These are not runs, and have shapes of their own.
            Findings::Calls(_) | Findings::Check(_) => {}
            Findings::Cards(deal) => {
                let cards = || deal.cards.names.iter().zip(deal.cards.set.cards());
                map.serialize_entry(
                    "cards",
                    &List(|| cards().map(|(holding, balls)| card(&deal.rules.format, holding, balls))),
                )?;
            }
        }
        map.serialize_entry("skipped", &List(|| self.findings.skipped().map(skipped_scenario)))?;
        map.serialize_entry("rules", &self.rules)?;
        if let Some(luck) = self.side_figures::<CardLuck>() {
            map.serialize_entry("card_wins", &List(|| luck.cards.iter().map(card_share)))?;
        }
        if let Some(power) = self.side_figures::<CardPower>() {
            map.serialize_entry("card_power", &List(|| power.cards.iter().map(card_worth)))?;
        }
        map.end()
    }
}

/// A list whose items are made as they are written: all at once they could take gigabytes.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = Value>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

fn sentences(sentences: &[String]) -> Vec<String> {
    sentences.iter().map(|sentence| with_flags(sentence)).collect()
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

fn skipped_scenario(scenario: &Scenario) -> Value {
    json!({ "scenario": scenario.point.index + 1, "varied": varied(&scenario.point), "reason": scenario.skipped().map(with_flags) })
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
    if value.fract() == 0.0 { (value as i64).into() } else { csv::observed(value).into() }
}

fn with_unit(mut object: Value, unit: Option<&str>) -> Value {
    if let Some(unit) = unit {
        object["unit"] = unit.into();
    }
    object
}

fn estimate(Estimate { value, std_err, interval }: Estimate) -> Value {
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
    json!({ "tried": log.tried, "impossible": log.impossible, "games": log.games, "leaders": Value::from_iter(leaders) })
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

fn card(format: &Format, holding: &Holding, balls: &[Ball]) -> Value {
    json!({ "card": holding.card, "player": holding.player, "rows": format.labels_by_row(balls) })
}

fn card_share(CardShare { holding, share, could_be_best }: &CardShare) -> Value {
    json!({ "card": holding.card, "player": holding.player, "share": estimate(*share), "could_be_best": could_be_best })
}

fn card_worth(card: &CardWorth) -> Value {
    json!({
        "card": card.name, "dealt": card.dealt.map(rounded), "wins_with": card.wins_with.map(rounded),
        "wins_without": card.wins_without.map(rounded), "difference": card.difference.map(estimate),
    })
}

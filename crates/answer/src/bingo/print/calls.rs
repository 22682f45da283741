//! Prepared call orders: as tables, as JSON, in words, and as pages to print.

use std::io;

use maud::{Markup, html};
use oddsmith_bingo::{BingoRules, CallOrder, Holding, Prize, Way};
use oddsmith_core::{
    section::{Table, figure::significant},
    text::{counted, grouped, listed},
};
use oddsmith_output::{
    prose::TextSummary,
    tables::{Cell, TableSink, columns},
};
use serde_json::{Value, json};

use super::Night;
use crate::bingo::{PreparedCalls, playlists};

pub const FOR_PARTIES: &str =
    "These orders were chosen beforehand. Use them for parties, and not for licensed gambling.";
/// Calls that are printed after the last prize, in case its winner does not notice.
const SPARE_CALLS: u32 = 15;
/// Winners of one prize that are named in words.
const MAX_NAMED: usize = 30;

/// Each ball of an order, after its round.
fn calls<'a>(prepared: &'a PreparedCalls, order: &'a CallOrder) -> impl Iterator<Item = (u32, String)> {
    let rules = &prepared.rules;
    (1..).zip(&order.balls).map(|(nth, &ball)| (rules.pace.round(nth), rules.format.label(ball)))
}

/// Each card that wins a prize, with the prize's name and the round.
fn claims<'a>(
    prepared: &'a PreparedCalls,
    order: &'a CallOrder,
) -> impl Iterator<Item = (&'a Holding, &'a str, u32)> {
    prepared.rules.prizes.iter().zip(&order.claims).flat_map(|(prize, claim)| {
        claim.cards.iter().map(|&card| (&prepared.in_play.names[card], prize.name.as_str(), claim.win.round))
    })
}

pub fn calls_table(table: &mut dyn TableSink, prepared: &PreparedCalls) -> io::Result<()> {
    table.header(columns("draw,round,ball"))?;
    for (draw, order) in (1..).zip(&prepared.draws.orders) {
        for (round, ball) in calls(prepared, order) {
            table.row(vec![Cell::Count(draw), Cell::Count(round.into()), Cell::Text(ball)])?;
        }
    }
    Ok(())
}

pub fn claims_table(table: &mut dyn TableSink, prepared: &PreparedCalls) -> io::Result<()> {
    table.header(columns("draw,card,player,prize,round"))?;
    for (draw, order) in (1..).zip(&prepared.draws.orders) {
        for (Holding { card, player }, prize, round) in claims(prepared, order) {
            let [card, player] = [card, player].map(|name| Cell::Name(name.clone()));
            table.row(vec![
                Cell::Count(draw),
                card,
                player,
                Cell::Text(prize.into()),
                Cell::Count(round.into()),
            ])?;
        }
    }
    Ok(())
}

pub fn json(prepared: &PreparedCalls) -> Value {
    let draw = |(draw, order): (u32, &CallOrder)| {
        let calls = calls(prepared, order).map(|(round, ball)| json!({ "round": round, "ball": ball }));
        let claims = claims(prepared, order).map(|(Holding { card, player }, prize, round)| {
            json!({ "card": card, "player": player, "prize": prize, "round": round })
        });
        json!({ "draw": draw, "calls": Value::from_iter(calls), "claims": Value::from_iter(claims) })
    };
    json!({
        "command": "calls",
        "set_code": prepared.code,
        "seed": toml::Value::from(prepared.seed),
        "where": prepared.condition.as_ref().map(ToString::to_string),
        "tried": prepared.draws.tried,
        "met": prepared.draws.met,
        "draws": Value::from_iter((1..).zip(&prepared.draws.orders).map(draw)),
    })
}

/// How the orders were come by, and how rare such orders are.
pub fn rarity(PreparedCalls { condition, draws, .. }: &PreparedCalls) -> String {
    let Some(condition) = condition else { return "Each order is a plain fair draw.".into() };
    let (condition, [met, tried]) = (condition.in_words(), [draws.met, draws.tried].map(grouped));
    let share = match draws.tried as f64 / draws.met as f64 {
        _ if draws.met == 0 => return format!("Gave up: none of {tried} fair orders has {condition}."),
        one_in if one_in < 10.0 => format!("About {:.0}% of fair orders have", 100.0 / one_in),
        one_in => format!("About 1 in {} fair orders has", significant(one_in, 2)),
    };
    format!("{share} {condition} ({met} of {tried} tried).")
}

/// A warning, if the orders are for other prizes than the printed cards name.
fn changed_prizes(printed: &BingoRules, played: &BingoRules) -> Option<String> {
    let is_same = |(a, b): (&Prize, &Prize)| a.is_like(b);
    if printed.prizes.len() == played.prizes.len() && printed.prizes.iter().zip(&played.prizes).all(is_same) {
        return None;
    }
    let in_words = |prize: &Prize| {
        let part = |way: &Way| if let Way::Words(words) = way { Some(words.clone()) } else { None };
        let alternative =
            |parts: &Vec<Way>| Some(parts.iter().map(part).collect::<Option<Vec<_>>>()?.join(" and "));
        let ways: Option<Vec<String>> =
            prize.ways.iter().filter(|_| prize.nth == 1).map(alternative).collect();
        ways.filter(|ways| !ways.is_empty())
            .map_or(format!("the pattern {}", prize.name), |ways| ways.join(" or "))
    };
    let [printed, played] =
        [printed, played].map(|rules| Vec::from_iter(rules.prizes.iter().map(in_words)).join(", then "));
    Some(format!(
        "the printed cards name another prize. They say \"{printed}\", and these orders and the caller play for \
         \"{played}\". Tell the players, or print the cards again"
    ))
}

/// Who wins what, and when, in one order.
fn winners(prepared: &PreparedCalls, order: &CallOrder) -> Vec<Vec<String>> {
    let pace = prepared.rules.pace;
    let name = |&card: &usize| match &prepared.in_play.names[card] {
        Holding { card, player } if card == player => format!("card {card}"),
        Holding { card, player } => format!("card {card} (player {player})"),
    };
    let rows = prepared.rules.prizes.iter().zip(&order.claims).map(|(prize, claim)| {
        let others =
            claim.cards.len().checked_sub(MAX_NAMED + 1).map(|others| counted(others as u64 + 1, "other"));
        let names: Vec<String> = claim.cards.iter().take(MAX_NAMED).map(name).chain(others).collect();
        let minutes = pace
            .seconds_per_call
            .map(|each| each * claim.win.round)
            .map(|seconds| format!("{}:{:02}", seconds / 60, seconds % 60));
        [
            prize.title.clone(),
            if names.is_empty() { "nobody".into() } else { listed(&names) },
            claim.win.round.to_string(),
        ]
        .into_iter()
        .chain(minutes)
        .collect()
    });
    rows.collect()
}

fn winners_header(prepared: &PreparedCalls) -> impl Iterator<Item = &'static str> {
    ["prize", "won by", "round"].into_iter().chain(prepared.rules.pace.seconds_per_call.map(|_| "minutes"))
}

pub fn summarize(prepared: &PreparedCalls) -> TextSummary {
    let found = prepared.draws.orders.len();
    let shortfall = (1..prepared.wanted).contains(&found).then(|| {
        format!(
            "gave up with {} of the {} asked for; loosen ⟦where⟧",
            counted(found as u64, "order"),
            prepared.wanted
        )
    });
    let changed = prepared.printed_for.as_ref().and_then(|printed| changed_prizes(printed, &prepared.rules));
    let (in_play, printed) = (prepared.in_play.names.len(), prepared.printed.names.len());
    let turnout = (found > 0 && in_play < printed).then(|| {
        format!(
            "Hand out only the cards of the first {}: the orders are made for those, {} of the {} that were printed.",
            counted(prepared.in_play.set.holdings.len() as u64, "player"),
            grouped(in_play as u64),
            counted(printed as u64, "card")
        )
    });
    let set = (found > 0)
        .then(|| format!("Call from one of the orders, with the cards that say Set {}.", prepared.code));
    TextSummary {
        lead: [set, Some(rarity(prepared)), turnout, playlists::sentence(prepared)]
            .into_iter()
            .flatten()
            .collect(),
        warnings: changed.into_iter().chain(shortfall).collect(),
        tables: vec![overview(prepared)],
        ..TextSummary::default()
    }
}

/// The winners of every order.
fn overview(prepared: &PreparedCalls) -> Table {
    let rows = (1_u32..).zip(&prepared.draws.orders).flat_map(|(draw, order)| {
        winners(prepared, order).into_iter().map(move |row| [vec![draw.to_string()], row].concat())
    });
    Table { rows: rows.collect(), ..Table::new(["draw"].into_iter().chain(winners_header(prepared)), 3) }
}

/// `calls.html`
pub fn page(night: Night, prepared: &PreparedCalls) -> Markup {
    html! {
        (night.head(include_str!("calls.css")))
        @for (draw, order) in (1_u32..).zip(&prepared.draws.orders) {
            @let rounds = || order.claims.iter().filter(|claim| claim.win.winners > 0).map(|claim| claim.win.round);
            @let last = rounds().max().unwrap_or(0) + SPARE_CALLS;
            section {
                h1 { bdi { (night.title) } ": draw " (draw) " of " (prepared.draws.orders.len()) }
                p.set { "For the cards that say " b { (night.set_label()) } }
                table {
                    tr { @for title in winners_header(prepared) { th { (title) } } }
                    @for row in winners(prepared, order) { tr { @for cell in row { td { (cell) } } } }
                }
                ol.words[night.rules.format.words.is_some()] {
                    @for (round, ball) in calls(prepared, order).take_while(|&(round, _)| round <= last) {
                        li value=(round) .wins[round > 0 && rounds().any(|won| won == round)] { bdi { (ball) } }
                    }
                }
                p {
                    @if night.rules.pace.precalled > 0 { "Round 0 is called before the game begins. " }
                    "A framed call wins a prize. Any later calls are in calls.csv and caller.html. "
                    (prepared.rules.describe()) " " (rarity(prepared)) " Seed " (prepared.seed) "."
                }
                p { b { (FOR_PARTIES) } }
            }
        }
    }
}

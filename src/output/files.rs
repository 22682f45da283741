//! What each file of an answer holds.

use super::{
    cards::{self, Night, calls},
    csv, report,
};
use crate::run::{
    Answer, Findings,
    files::{
        self, BEST, CALLER, CALLS, CALLS_PAGE, CARD_POWER, CARD_WINS, CARDS, CLAIMS, COMPARE, Content,
        DISTRIBUTIONS, EFFECTS, FAULTS, PAGES, REPORT, RUN, SUMMARY, TUNE,
    },
};

/// Each file that an answer holds, after its name.
pub fn files_of(answer: &Answer) -> Vec<(&'static str, Content<'_>)> {
    let names = files::of_run(answer.run.command, &answer.run.toml);
    names.into_iter().filter_map(|name| Some((name, content(answer, name)?))).collect()
}

/// `None` if the answer has no such file. The tallies and `games.csv` exist only in a run folder.
fn content<'a>(answer: &'a Answer, name: &str) -> Option<Content<'a>> {
    let (findings, is_partial) = (&answer.findings, answer.run.is_partial());
    let night = Night::of(answer);
    Some(match (name, findings) {
        (RUN, _) => Box::new(|out| out.write_all(answer.run.toml.as_bytes())),
        (REPORT, _) => Box::new(|out| out.write_all(report::page(answer).as_bytes())),
        (SUMMARY, _) => Box::new(move |out| csv::summary(out, findings, is_partial)),
        (DISTRIBUTIONS, Findings::Sweep(sweep))
            if sweep.played().any(|each| each.distributions.is_none()) =>
        {
            return None;
        }
        (DISTRIBUTIONS, _) => Box::new(move |out| csv::distributions(out, findings, is_partial)),
        (COMPARE | TUNE | FAULTS, _) => Box::new(move |out| csv::main_table(out, findings, is_partial)),
        (EFFECTS, Findings::Sweep(sweep)) => Box::new(move |out| csv::effects(out, sweep, is_partial)),
        (BEST, _) => answer.best_settings.as_ref().map(|text| bytes(text.as_bytes()))?,
        (CARD_WINS, _) => {
            let luck = answer.side_figures()?;
            Box::new(move |out| csv::card_wins(out, luck, is_partial))
        }
        (CARD_POWER, _) => {
            let power = answer.side_figures()?;
            Box::new(move |out| csv::card_power(out, power, is_partial))
        }
        (CARDS, Findings::Cards(deal)) => bytes(&deal.table),
        (CARDS, _) => bytes(answer.run.card_copy.as_ref()?),
        (_, Findings::Cards(_)) => {
            let night = night?;
            match name {
                PAGES => Box::new(move |out| cards::pages(out, night)),
                _ => Box::new(move |out| out.write_all(cards::caller(night, None).0.as_bytes())),
            }
        }
        (_, Findings::Calls(prepared)) if !prepared.draws.orders.is_empty() => {
            let night = night?;
            match name {
                CALLS => Box::new(|out| calls::calls_csv(out, prepared)),
                CLAIMS => Box::new(|out| calls::claims_csv(out, prepared)),
                CALLS_PAGE => Box::new(move |out| out.write_all(calls::page(night, prepared).0.as_bytes())),
                CALLER => {
                    Box::new(move |out| out.write_all(cards::caller(night, Some(prepared)).0.as_bytes()))
                }
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn bytes(bytes: &[u8]) -> Content<'_> {
    Box::new(|out| out.write_all(bytes))
}

//! Warnings about settings that can be played, but are probably not what was meant.

use oddsmith_core::sim::Money;

use crate::{
    extra::SoldAs,
    programme::{Payment, ProgrammeGame},
    rules::HallRules,
};

pub fn warnings(rules: &HallRules) -> Vec<String> {
    let of_games = rules.programme.iter().filter_map(odd_payment);
    repeated_prize(rules)
        .into_iter()
        .chain(missing_share(rules))
        .chain(idle_extra(rules))
        .chain(idle_scale(rules))
        .chain(unused_nights(rules))
        .chain(of_games)
        .collect()
}

fn repeated_prize(rules: &HallRules) -> Option<String> {
    let mut draws = rules.programme.chunk_by(|_, next| next.continues);
    let name = draws.find_map(|games| {
        let is_repeat =
            |&place: &usize| games[..place].iter().any(|other| other.prize.is_like(&games[place].prize));
        (0..games.len()).find(is_repeat).map(|place| &games[place].name)
    })?;
    Some(format!(
        "the game `{name}` repeats a prize of the same draw, so the same cards win both at the same call. For a prize that goes to the next card to complete the pattern, add :2nd, as in line:2nd"
    ))
}

fn missing_share(rules: &HallRules) -> Option<String> {
    let without = &rules.packs.iter().find(|pack| !pack.was_given_a_share)?.name;
    let with = &rules.packs.iter().find(|pack| pack.was_given_a_share)?.name;
    Some(format!(
        "the pack `{with}` has a share and `{without}` has none, so its share counts as 1. To say how often it is chosen, give `packs.{without}.share`"
    ))
}

fn idle_extra(rules: &HallRules) -> Option<String> {
    let is_idle = |&place: &usize| rules.programme.iter().all(|game| game.sold_as != SoldAs::Extra(place));
    let name = &rules.extras[(0..rules.extras.len()).find(is_idle)?].name;
    Some(format!(
        "the extra `{name}` is sold, but no game is played on it. Give its game `sold-as = \"{name}\"`"
    ))
}

fn unused_nights(HallRules { turnout, nights, .. }: &HallRules) -> Option<String> {
    let listed = turnout.usual.len();
    (listed > *nights as usize).then(|| {
        format!(
            "⟦turnout⟧ has {listed} nights, and with ⟦nights⟧ {nights} only the first {nights} are played"
        )
    })
}

fn idle_scale(rules: &HallRules) -> Option<String> {
    let has_amounts =
        rules.programme.iter().any(|game| matches!(game.pays, Payment::Fixed(pays) if pays > Money::ZERO));
    let hundred = Money::of_cents(10_000);
    let is_scaled = !rules.scales.tiers.is_empty() || rules.scales.in_full(hundred) != hundred;
    (is_scaled && !has_amounts).then(|| {
        "⟦prize-scale⟧ and [tiers] change only prizes that are fixed amounts, and this programme has none"
            .into()
    })
}

fn odd_payment(ProgrammeGame { name, pays, jackpot, at_least, .. }: &ProgrammeGame) -> Option<String> {
    let (&Payment::Fixed(pays), key) = (pays, format!("programme.{name}.pays")) else { return None };
    match jackpot.map(|jackpot| jackpot.start.amount) {
        None if pays == Money::ZERO && at_least.is_none() => {
            Some(format!("the game `{name}` pays nothing. If its prize costs you money, give `{key}`"))
        }
        _ if pays > Money::ZERO && pays < Money::of_cents(100) => Some(format!(
            "`{key}` is the amount {pays}. For a share of the sales, write a percentage, such as \"20%\""
        )),
        Some(jackpot) if jackpot < pays => Some(format!(
            "the jackpot of `{name}` starts at {jackpot}, which is less than its ordinary prize of {pays}. A jackpot is paid in place of that prize, and not on top of it"
        )),
        _ => None,
    }
}

//! The naive way to play a hall: one season at a time, on cards of its own, with bingo's naive engine.

use oddsmith_bingo::{Ball, BingoRules, CardSet, Dealer, naive};
use oddsmith_core::{
    error::Result,
    sim::{Block, Dice, Purpose, StopFlag},
};

use crate::{keys::MAX_NIGHTS, rules::HallRules, scoresheet::Scoresheet, season::Season};

pub fn play(
    rules: &HallRules,
    block: &Block,
    seasons: &mut [Season],
    dealer: &mut Dealer,
    sheet: &mut Scoresheet,
    stop: &StopFlag,
) -> Result<()> {
    for (season, number) in seasons.iter_mut().zip(block.games.clone()) {
        let mut dice = Dice::new(block.seed, Purpose::Batch, number);
        for night in 0..u64::from(rules.nights) {
            stop.check()?;
            season.begin_night(rules);
            let cards = season.night.attendance.cards() as usize;
            let set = dealer.deal_loose(cards, block.set.seed, number * MAX_NIGHTS + night)?;
            let new_draw = || naive::call_order(rules.bingo.format.balls, &mut dice).collect();
            play_night(rules, season, set, new_draw, sheet);
        }
    }
    Ok(())
}

/// Plays the programme on the cards that were sold. `new_draw` gives the order of the calls in each draw.
pub fn play_night(
    rules: &HallRules,
    season: &mut Season,
    set: &CardSet,
    mut new_draw: impl FnMut() -> Vec<Ball>,
    sheet: &mut Scoresheet,
) {
    let mut order = Vec::new();
    for (place, game) in rules.programme.iter().enumerate() {
        if !game.continues {
            order = new_draw();
        }
        let on_its_own = BingoRules { prizes: vec![game.prize.clone()], ..rules.bingo.clone() };
        let claim = naive::play(&on_its_own, set, order.iter().copied()).remove(0);
        let cards = Vec::from_iter(claim.cards.iter().map(|&card| card as u32));
        season.end_game(rules, place, claim.win.round, &cards, sheet);
    }
    season.end_night(rules, sheet);
}

//! The naive way to play a hall: one season at a time, on cards of its own, with bingo's naive engine.

use oddsmith_bingo::{Ball, BingoRules, Dealer, naive};
use oddsmith_core::{
    error::Result,
    sim::{Block, Dice, Purpose, SetId, StopFlag},
};

use crate::{
    keys::MAX_NIGHTS,
    night::Night,
    rules::HallRules,
    scoresheet::Scoresheet,
    season::{Claim, Season},
};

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
        for nth in 0..u64::from(rules.nights) {
            stop.check()?;
            let set = SetId { seed: block.set.seed, number: number * MAX_NIGHTS + nth };
            let new_draw = || naive::call_order(rules.bingo.format.balls, &mut dice).collect();
            play_night(rules, season, dealer, set, new_draw, sheet)?;
        }
    }
    Ok(())
}

/// Plays the season's next night, on as many cards of a set as are sold. `new_draw` gives the order of each draw's calls.
pub fn play_night(
    rules: &HallRules,
    season: &mut Season,
    dealer: &mut Dealer,
    set: SetId,
    mut new_draw: impl FnMut() -> Vec<Ball>,
    sheet: &mut Scoresheet,
) -> Result<()> {
    let mut night = Night::default();
    season.begin_night(rules, &mut night);
    let (mut order, mut dealt) = (Vec::new(), 0);
    for (place, game) in rules.programme.iter().enumerate() {
        if !game.continues {
            order = new_draw();
        }
        let sold = night.attendance.cards(rules, game.sold_as).max(1) as usize;
        if sold != dealt {
            dealer.deal_loose(sold, set.seed, set.number)?;
            dealt = sold;
        }
        let on_its_own = BingoRules { prizes: vec![game.prize.clone()], ..rules.bingo.clone() };
        let won = naive::play(&on_its_own, dealer.set(), order.iter().copied()).remove(0);
        let cards = Vec::from_iter(won.cards.iter().map(|&card| card as u32));
        season.end_game(rules, &mut night, place, Claim { calls: won.win.round, cards: &cards }, sheet);
    }
    season.end_night(rules, &mut night, sheet);
    Ok(())
}

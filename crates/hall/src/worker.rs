//! Plays seasons on bingo's kernel, in which each lane is one night of one season.
//!
//! The seasons of a block go through their nights together. If they fill only a part of the lanes, they play several
//! nights at once, which they can since no draw depends on a jackpot. The lanes have one new set of cards each time, and a
//! game is played on as many of them, from the first, as were sold for it. The seasons of a block share their sets, but
//! they also share a replicate, so the intervals allow for that.

use std::ops::Range;

use oddsmith_bingo::{Dealer, Kernel, LANES, Unique};
use oddsmith_core::{
    error::Result,
    section::Section,
    sim::{
        Adviser, BatchWorker, Block, Dice, Engine, Figures, Method, Metric, Money, Purpose, Rules, StopFlag,
        Worker,
    },
    text::counted,
};

use crate::{
    keys::MAX_NIGHTS,
    naive,
    night::Night,
    programme::ProgrammeGame,
    rules::HallRules,
    scoresheet::{Columns, Scoresheet},
    season::{Claim, Season},
    slips,
};

impl Rules for HallRules {
    fn metrics(&self) -> Vec<Metric> {
        Columns::new(self).metrics
    }

    fn worker(&self, method: Method) -> Worker<'_> {
        worker(self, method, StopFlag::default())
    }

    fn batch_worker(&self, method: Method, stop: StopFlag) -> BatchWorker<'_> {
        let mut worker = worker(self, method, stop.clone());
        Box::new(move |batch| batch.play_each(&mut worker, &stop))
    }

    fn describe(&self) -> String {
        let (fewest, most) = self.turnout.range().into_inner();
        let players = counted(most.into(), "player");
        format!(
            "Hall: a season of {}, each with {} and {}, on {}s {}.",
            counted(self.nights.into(), "night"),
            if fewest == most { players } else { format!("{fewest} to {players}") },
            counted(self.programme.len() as u64, "game"),
            self.bingo.format.noun(),
            self.bingo.format.describe(),
        )
    }

    fn assumptions(&self) -> Vec<String> {
        let cards = match self.most_cards.unique {
            Unique::Lines => "New cards are dealt each night, and no two of their lines hold the same balls.",
            Unique::Cards => "New cards are dealt each night, and no two of them are the same.",
            Unique::None => "New cards are dealt each night, and their lines may repeat, as on bought cards.",
        };
        let free = (self.costs == Money::ZERO)
            .then_some("A night has no costs but its prizes; give ⟦costs⟧ for rent, staff and cards.");
        let turnout = self.turnout.is_a_list.then(|| {
            let mean = self.turnout.mean(self.nights);
            format!("The turnout follows your list, in its order: {mean:.1} players a night on average.")
        });
        [cards].into_iter().chain(free).map(String::from).chain(turnout).collect()
    }

    fn adviser(&self) -> Option<&dyn Adviser> {
        Some(self)
    }

    fn section(&self, figures: &Figures) -> Section {
        crate::section::new(self, figures)
    }

    /// The default 10,000 seasons then make blocks of 250, which nearly fill the lanes.
    fn fewest_blocks(&self) -> u64 {
        40
    }

    fn warnings(&self) -> Vec<String> {
        slips::warnings(self)
    }

    fn check_meaning(&self) -> Result<()> {
        let check = |game: &ProgrammeGame| {
            let key = format!("programme.{}.prize", game.name);
            game.prize.check_each_part_counts().map_err(|error| error.about(&key))
        };
        self.programme.iter().try_for_each(check)
    }
}

fn worker(rules: &HallRules, method: Method, stop: StopFlag) -> Worker<'_> {
    let mut dealer = Dealer::new(&rules.bingo.format, rules.most_cards, method.engine).stopping_on(&stop);
    let mut kernel = Kernel::new(&rules.bingo, method.level());
    let columns = Columns::new(rules);
    Box::new(move |block, recorder| {
        let mut sheet = Scoresheet::new(&columns, recorder.reborrow());
        let mut seasons = Vec::from_iter(block.games().map(|dice| Season::new(rules, dice)));
        match method.engine {
            Engine::Fast => play(rules, block, &mut seasons, &mut dealer, &mut kernel, &mut sheet, &stop)?,
            Engine::Naive => naive::play(rules, block, &mut seasons, &mut dealer, &mut sheet, &stop)?,
        }
        seasons.iter().for_each(|season| season.end(&mut sheet));
        sheet.close();
        Ok(())
    })
}

fn play(
    rules: &HallRules,
    block: &Block,
    seasons: &mut [Season],
    dealer: &mut Dealer,
    kernel: &mut Kernel,
    sheet: &mut Scoresheet,
    stop: &StopFlag,
) -> Result<()> {
    let mut dice = Dice::new(block.seed, Purpose::Batch, block.games.start);
    let (count, mut nights) = (seasons.len(), Vec::new());
    for pass in passes(rules, count) {
        // Each season's first night of the pass, then each season's second, and so on.
        nights.resize(count * pass.len(), Night::default());
        for (index, night) in nights.iter_mut().enumerate() {
            seasons[index % count].begin_night(rules, night);
        }
        let cards = nights.iter().map(|night| night.attendance.most_cards(rules)).fold(1, u32::max);
        let set = block.set.number * MAX_NIGHTS + u64::from(pass.start);
        kernel.prepare(dealer.deal_loose(cards as usize, block.set.seed, set)?);
        for (first, nights) in (0..).step_by(LANES).zip(nights.chunks_mut(LANES)) {
            let seasons_by_lane = || (0..count).cycle().skip(first);
            for (place, game) in rules.programme.iter().enumerate() {
                stop.check()?;
                if !game.continues {
                    kernel.shuffle(&mut dice);
                }
                // The kernel needs a card in every lane.
                let in_play = Vec::from_iter(
                    nights.iter().map(|night| night.attendance.cards(rules, game.sold_as).max(1)),
                );
                let (calls, winners) = kernel.claims(place, &in_play);
                let claims = calls.into_iter().zip(winners).map(|(calls, cards)| Claim { calls, cards });
                for ((season, night), claim) in seasons_by_lane().zip(&mut *nights).zip(claims) {
                    seasons[season].end_game(rules, night, place, claim, sheet);
                }
            }
            for (season, night) in seasons_by_lane().zip(nights) {
                seasons[season].end_night(rules, night, sheet);
            }
        }
    }
    Ok(())
}

/// The nights that this many seasons play at once, from 0.
pub fn passes(rules: &HallRules, seasons: usize) -> impl Iterator<Item = Range<u32>> + use<> {
    let (nights, at_once) = (rules.nights, (LANES / seasons).max(1));
    (0..nights).step_by(at_once).map(move |first| first..nights.min(first + at_once as u32))
}

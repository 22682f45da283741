//! Plays seasons on bingo's kernel, in which each lane is a season.
//!
//! The seasons of a block go through their nights together. Each night has a new set of cards, and a season plays
//! on as many of them, from the first, as its players have bought. So no season meets the same cards twice. The
//! seasons of a block do share their sets, but they also share a replicate, so the intervals allow for that.

use oddsmith_bingo::{Dealer, Kernel, LANES, Unique};
use oddsmith_core::{
    error::Result,
    section::Section,
    sim::{
        BatchWorker, Block, Dice, Engine, Figures, Method, Metric, Money, Purpose, Rules, StopFlag, Worker,
    },
    text::counted,
};

use crate::{
    keys::MAX_NIGHTS,
    naive,
    programme::ProgrammeGame,
    rules::HallRules,
    scoresheet::{Columns, Scoresheet},
    season::Season,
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
        let (fewest, most) = self.turnout.clone().into_inner();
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
        [cards].into_iter().chain(free).map(String::from).collect()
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

    /// Before version 2, a game that continues a draw could end before it began.
    fn stream_version(&self) -> Option<u32> {
        let may_be_early =
            |pair: &[ProgrammeGame]| pair[1].continues && !pair[1].prize.comes_after(&pair[0].prize);
        self.programme.windows(2).any(may_be_early).then_some(2)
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
    for night in 0..u64::from(rules.nights) {
        seasons.iter_mut().for_each(|season| season.begin_night(rules));
        let in_play = Vec::from_iter(seasons.iter().map(|season| season.night.attendance.cards()));
        let cards = in_play.iter().max().map_or(0, |&cards| cards as usize);
        kernel.prepare(dealer.deal_loose(cards, block.set.seed, block.set.number * MAX_NIGHTS + night)?);
        for (seasons, in_play) in seasons.chunks_mut(LANES).zip(in_play.chunks(LANES)) {
            for (place, game) in rules.programme.iter().enumerate() {
                stop.check()?;
                if !game.continues {
                    kernel.shuffle(&mut dice);
                }
                let (calls, winners) = kernel.claims(place, in_play);
                for ((season, calls), cards) in seasons.iter_mut().zip(calls).zip(winners) {
                    season.end_game(rules, place, calls, cards, sheet);
                }
            }
            seasons.iter_mut().for_each(|season| season.end_night(rules, sheet));
        }
    }
    Ok(())
}

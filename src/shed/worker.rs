//! Plays blocks of shed, on the narrowest bitboards that hold the deck.

use super::{
    Bots, Decider, Ending, ShedRules, Watcher,
    bots::{Bot, Random},
    fast, naive,
    scoresheet::Scoresheet,
};
use crate::sim::{Block, Dice, Engine, Method, Purpose, Recorder, Worker};

/// All the chance in one game. The pack has dice of its own, so that bots of any whim meet the same cards.
pub struct Luck {
    /// The player who starts.
    pub starter: usize,
    pub pack: Dice,
    pub choices: Dice,
}

impl Luck {
    #[inline(always)]
    pub fn new(seed: u64, game: u64, players: usize) -> Self {
        let mut choices = Dice::new(seed, Purpose::Choices, game);
        Self { starter: choices.index(players), pack: Dice::new(seed, Purpose::Game, game), choices }
    }
}

impl ShedRules {
    /// Plays one game, for someone to watch or take part in.
    pub fn play<D: Decider>(
        &self,
        engine: Engine,
        mut pack: Dice,
        decider: &mut D,
        watcher: &mut impl Watcher,
    ) -> Result<Ending, D::Quit> {
        match engine {
            Engine::Fast => fast::Engine::<4>::new(self).play(&mut pack, decider, watcher),
            Engine::Naive => naive::play(self, &mut pack, decider, watcher),
        }
    }
}

pub fn new(rules: &ShedRules, method: Method) -> Worker<'_> {
    match (method.engine, rules.deck.len()) {
        (Engine::Naive, _) => Box::new(|block, recorder| {
            play_naively(rules, block, recorder);
            Ok(())
        }),
        (Engine::Fast, ..=64) => on_bitboards::<1>(rules, method),
        (Engine::Fast, ..=128) => on_bitboards::<2>(rules, method),
        (Engine::Fast, _) => on_bitboards::<4>(rules, method),
    }
}

fn play_naively(rules: &ShedRules, block: &Block, recorder: &mut Recorder) {
    let mut sheet = Scoresheet::new(recorder);
    for game in block.games.clone() {
        let Luck { starter, mut pack, choices } = Luck::new(block.seed, game, rules.players);
        let Ok(ending) =
            naive::play(rules, &mut pack, &mut Bots::new(&rules.bots, starter, choices), &mut sheet);
        sheet.end_game(ending, starter, rules.players);
    }
    sheet.close();
}

fn on_bitboards<const WORDS: usize>(rules: &ShedRules, method: Method) -> Worker<'_> {
    let mut engine = fast::Engine::<WORDS>::new(rules);
    Box::new(move |block, recorder| {
        // Nothing here is a vector, but a CPU with AVX2 also counts and finds bits in one instruction.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = method.level().as_avx2() {
            use fearless_simd::Simd;
            avx2.vectorize(
                #[inline(always)]
                || play_fast(rules, &mut engine, block, recorder),
            );
            return Ok(());
        }
        let _ = method;
        play_fast(rules, &mut engine, block, recorder);
        Ok(())
    })
}

#[inline(always)]
fn play_fast<const WORDS: usize>(
    rules: &ShedRules,
    engine: &mut fast::Engine<WORDS>,
    block: &Block,
    recorder: &mut Recorder,
) {
    let all_are_random = rules.bots.iter().all(|&bot| bot == Bot::Random);
    let mut sheet = Scoresheet::new(recorder);
    for game in block.games.clone() {
        let Luck { starter, mut pack, choices } = Luck::new(block.seed, game, rules.players);
        let Ok(ending) = match all_are_random {
            true => engine.play(&mut pack, &mut Random(choices), &mut sheet),
            false => engine.play(&mut pack, &mut Bots::new(&rules.bots, starter, choices), &mut sheet),
        };
        sheet.end_game(ending, starter, rules.players);
    }
    sheet.close();
}

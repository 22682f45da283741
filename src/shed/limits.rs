//! The largest values that the rules allow in one game.
//!
//! The interval of a mean leaves room for one unseen game at the limit, so a loose limit widens it for nothing.

use super::{ShedRules, Stacking, deck::Face, rules::Multiples};
use crate::stats::LARGEST_VALUE;

pub struct Limits {
    pub turns: u32,
    pub plays: u32,
    pub draws: u32,
    pub overrides: u32,
    pub reshuffles: u32,
    /// The cards in one hand.
    pub hand: u32,
    pub penalty: Stack,
}

/// The most penalty cards that can stand against a player, and the most cards that the player can owe.
#[derive(Clone, Copy)]
pub struct Stack {
    pub depth: u32,
    pub cards: u32,
}

impl Limits {
    pub fn new(rules: &ShedRules) -> Self {
        let (players, cards) = (rules.players as u32, rules.deck.len() as u32);
        let pack = cards - players * rules.hand as u32 - 1;
        let faces: Vec<Face> = ranked(rules);
        let ranks = || faces.chunk_by(|a, b| a.rank == b.rank);
        let penalty = match rules.stacking {
            Stacking::None if rules.multiples != Multiples::Any => Stack::largest(faces.chunks(1)),
            Stacking::None | Stacking::SameRank => Stack::largest(ranks()),
            Stacking::SuitOrRank | Stacking::Upward | Stacking::Any => Stack::largest([&faces[..]]),
        };
        let (sheds_suits, has_roulette) =
            (faces.iter().any(|face| face.sheds_suit), faces.iter().any(|face| face.roulette));
        let last_penalty = if rules.last_penalty { penalty.cards } else { 0 };
        let hand = match rules.out_at {
            Some(out_at) => (out_at + last_penalty).min(cards - 1),
            // One card lies face up, and every player but a winner holds at least one.
            None => cards - players + last_penalty.min(1),
        };
        let plays_in_a_turn = match rules.multiples {
            _ if sheds_suits => hand,
            Multiples::None => 1,
            Multiples::Plain | Multiples::Any => ranks().map(<[Face]>::len).max().unwrap_or(1) as u32,
        };
        let (turns, plays, drawable) = if rules.reshuffles {
            // Once the first pack is used up, a card must be played, or its holder go out, before it can be drawn again.
            let plays = rules.max_turns * plays_in_a_turn;
            (rules.max_turns, plays, pack + plays + rules.out_at.map_or(0, |cards| cards * players))
        } else {
            // Each card is drawn at most once and played at most once. Between those moves, every player can
            // pass only once before the game is blocked. A roulette card and an opening request each add a turn.
            let moves = pack + cards - 1;
            let turns = rules.max_turns.min((moves + 1) * (players + 1 + u32::from(has_roulette)) + 1);
            (turns, (turns * plays_in_a_turn).min(cards - 1), pack)
        };
        let draws_in_a_turn = if has_roulette {
            u32::MAX
        } else {
            rules.draw_limit.saturating_add(penalty.cards + last_penalty)
        };
        Self {
            turns,
            plays: plays.min(LARGEST_VALUE),
            draws: drawable.min(turns.saturating_mul(draws_in_a_turn)).min(LARGEST_VALUE),
            overrides: if faces.iter().any(|face| face.request.is_some()) { turns.min(plays) } else { 0 },
            reshuffles: if rules.reshuffles { turns + last_penalty.min(1) } else { 0 },
            hand,
            penalty,
        }
    }
}

/// Every card of the deck, with the cards of each rank next to each other.
fn ranked(rules: &ShedRules) -> Vec<Face> {
    let mut faces: Vec<Face> = rules.deck.cards().map(|card| rules.deck.face(card)).collect();
    faces.sort_by_key(|face| face.rank);
    faces
}

impl Stack {
    /// The limits, if a stack can hold all the penalty cards of any one of these groups.
    fn largest<'a>(groups: impl IntoIterator<Item = &'a [Face]>) -> Self {
        groups.into_iter().fold(Self { depth: 0, cards: 0 }, |most, group| {
            let penalties = || group.iter().map(|face| u32::from(face.penalty)).filter(|&cards| cards > 0);
            Self {
                depth: most.depth.max(penalties().count() as u32),
                cards: most.cards.max(penalties().sum()),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Outcome, Shed, Study};

    fn play(settings: &str) -> Outcome {
        let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        let study = Study::new(&Shed {}).set("detail", true).unwrap().games(300).seed(1).threads(1);
        pairs.fold(study, |study, (key, value)| study.set(key, value).unwrap()).simulate().unwrap()
    }

    #[test]
    fn no_game_passes_a_limit() {
        let decks =
            ["decks=1 suits=H,S ranks=A,2,K,3 hand=2", "decks=3 suits=H ranks=A,2,K hand=3", "preset=switch"];
        let variations = [
            "stacking=same-rank multiples=any jump-in=true",
            "stacking=none multiples=any",
            "stacking=any draw-limit=unlimited play-drawn=true after-penalty=play",
            "empty-pack=pass finish-on-action=false",
            "empty-pack=pass multiples=plain request-lasts=until-met",
            "last-penalty=true stacking=any cards.K.sheds-suit=true seconds-per-turn=7",
            "out-at=9 last-penalty=true cards.K.wild=true cards.K.suitless=true cards.K.request=roulette",
        ];
        for (deck, variation) in decks.iter().flat_map(|deck| variations.map(|variation| (deck, variation))) {
            for rest in ["bots=greedy max-turns=3", "bots=hoarder,random* max-turns=400"] {
                let outcome = play(&format!("{deck} {variation} {rest}"));
                for metric in &outcome.metrics {
                    let seen = outcome.distribution(&metric.name).unwrap().last().map(|bin| bin.value);
                    let is_within = seen.zip(metric.bounds.most).is_none_or(|(seen, most)| seen <= most);
                    assert!(is_within, "{} reached {seen:?} with {deck} {variation} {rest}", metric.name);
                }
            }
        }
    }

    #[test]
    fn the_limits_follow_the_rules() {
        // The classic game has 104 cards, of which 93 are left in the pack and eight are 2s.
        for (settings, name, most) in [
            ("", "draws", 10_093),
            ("", "largest_hand", 102),
            ("multiples=any max-turns=100", "plays", 800),
            ("max-turns=2", "draws", 34),
            ("empty-pack=pass", "draws", 93),
            ("empty-pack=pass", "plays", 103),
            ("empty-pack=pass", "turns", 592),
            ("cards.3.penalty=3", "penalty_cards", 24),
            ("cards.3.penalty=3 stacking=any", "penalty_cards", 40),
        ] {
            let outcome = play(&format!("bots=greedy {settings}"));
            let metric = outcome.metrics.iter().find(|metric| metric.name == name).unwrap();
            assert_eq!(metric.bounds.most, Some(most), "{name} with {settings}");
        }
    }
}

//! The fast engine: hands are bitboards and the rules are masks. Nothing is shuffled ahead, and a turn
//! has no allocation and no dynamic dispatch. It follows [`naive`](super::naive) step for step.

mod masks;
mod select;
mod table;

use masks::Masks;
use table::{Piles, Table};

use super::{
    Card, Decider, Ending, Event, Fate, Moment, ShedRules, View, Watcher,
    deck::{Face, MOST_CARDS},
    rules::Opening,
    source::Source,
    view::{Class, Penalty},
};
use crate::sim::Bits;

/// Plays game after game with a deck of at most `64 * WORDS` cards.
pub struct Engine<'a, const WORDS: usize> {
    rules: &'a ShedRules,
    masks: Box<Masks<WORDS>>,
    piles: Piles<WORDS>,
}

impl<'a, const WORDS: usize> Engine<'a, WORDS> {
    pub fn new(rules: &'a ShedRules) -> Self {
        Self { rules, masks: Masks::new(rules), piles: Piles::new() }
    }

    #[inline(always)]
    pub fn play<D: Decider>(
        &mut self,
        source: &mut impl Source,
        decider: &mut D,
        watcher: &mut impl Watcher,
    ) -> Result<Ending, D::Quit> {
        let rules = self.rules;
        self.piles.pack = std::array::from_fn(|card| Card(card as u8));
        let table = Table {
            rules,
            masks: &self.masks,
            piles: &mut self.piles,
            in_pack: rules.deck.len(),
            discarded: 0,
            top: Card(0),
            allowed: Bits::EMPTY,
            seat: 0,
            step: 1,
            penalty: Penalty::default(),
            request: None,
        };
        let mut game = Game { table, source, decider, watcher, turns: 0, passes: 0 };
        let dealt = game.deal();
        game.open(dealt)?;
        while game.turns < rules.max_turns {
            game.begin_turn();
            let hand = *game.table.hand();
            match game.choose()? {
                Some(card) if game.play(card)? => {
                    return Ok(Ending { winner: Some(game.table.seat), turns: game.turns });
                }
                Some(_) => {}
                None if game.end_without_a_card(hand) => break,
                None => {}
            }
        }
        Ok(Ending { winner: None, turns: game.turns })
    }
}

struct Game<'a, const WORDS: usize, S, D, W> {
    table: Table<'a, WORDS>,
    source: &'a mut S,
    decider: &'a mut D,
    watcher: &'a mut W,
    turns: u32,
    passes: usize,
}

impl<const WORDS: usize, S: Source, D: Decider, W: Watcher> Game<'_, WORDS, S, D, W> {
    /// Returns every card dealt.
    #[inline(always)]
    fn deal(&mut self) -> Bits<WORDS> {
        let mut dealt = Bits::EMPTY;
        for seat in 0..self.table.rules.players {
            let mut hand = Bits::EMPTY;
            for _ in 0..self.table.rules.hand {
                let card = self.table.take_from_pack(self.source.pick(self.table.pack(), |_| true));
                hand = hand | self.table.masks.of(card).itself;
                self.watcher.see(Event::Dealt(seat, card));
            }
            (self.table.piles.hands[seat], dealt) = (hand, dealt | hand);
        }
        dealt
    }

    #[inline(always)]
    fn open(&mut self, dealt: Bits<WORDS>) -> Result<(), D::Quit> {
        let Table { rules, masks, .. } = self.table;
        let any_is_fit = !(masks.openers & !dealt).is_empty();
        let is_fit = |card| !any_is_fit || !(masks.openers & masks.of(card).itself).is_empty();
        let top = self.table.take_from_pack(self.source.pick(self.table.pack(), is_fit));
        self.table.show(top);
        self.watcher.see(Event::TurnedUp(top));
        let face = masks.of(top).face;
        match rules.opening {
            Opening::Starter if face.penalty > 0 => self.table.penalty.add(face),
            Opening::Starter if face.request.is_some() => {
                self.begin_turn();
                self.use_powers(Face { skip: false, reverse: false, ..face })?;
            }
            Opening::Dealer if any_is_fit => {
                self.table.seat = rules.players - 1;
                self.use_powers(face)?;
            }
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn begin_turn(&mut self) {
        self.turns += 1;
        self.watcher.see(Event::Turn(self.table.seat));
    }

    #[inline(always)]
    fn choose(&mut self) -> Result<Option<Card>, D::Quit> {
        let Table { rules, masks, .. } = self.table;
        if self.table.penalty.cards > 0 {
            let legal = self.table.legal(masks.of(self.table.top).stackers);
            if let Some(card) = self.decider.play(&self.table, &legal, Moment::PassOnOrTake)? {
                return Ok(Some(card));
            }
            let penalty = std::mem::take(&mut self.table.penalty);
            self.watcher.see(Event::PenaltyTaken(penalty));
            let mut owed = penalty.cards;
            while owed > 0 && self.draw().is_some() {
                owed -= 1;
            }
            if rules.penalty_ends_turn {
                return Ok(None);
            }
        }
        let can_draw = self.table.in_pack > 0 || self.table.can_reshuffle();
        let moment = if can_draw { Moment::PlayOrDraw } else { Moment::PlayOrPass };
        if let Some(card) = self.decider.play(&self.table, &self.table.legal(self.table.allowed), moment)? {
            return Ok(Some(card));
        }
        for drawn in 1..=rules.draw_limit {
            let Some(card) = self.draw() else { break };
            // Whether the last draw is legal is a coin toss for the branch predictor: ask only if it matters.
            if drawn == rules.draw_limit && !rules.play_drawn {
                break;
            }
            let legal = self.table.allowed & masks.of(card).itself;
            if !legal.is_empty() {
                return if rules.play_drawn {
                    self.decider.play(&self.table, &legal, Moment::PlayDrawnOrKeep)
                } else {
                    Ok(None)
                };
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn draw(&mut self) -> Option<Card> {
        let table = &mut self.table;
        if table.in_pack == 0 {
            if !table.can_reshuffle() {
                return None;
            }
            table.piles.pack = table.piles.discards;
            table.in_pack = std::mem::take(&mut table.discarded);
            self.watcher.see(Event::Reshuffled);
        }
        let card = table.take_from_pack(self.source.pick(table.pack(), |_| true));
        *table.hand_mut() = *table.hand() | table.masks.of(card).itself;
        self.watcher.see(Event::Drew(card));
        Some(card)
    }

    /// Returns whether everyone has passed once too often. `hand` is as the turn found it.
    #[inline(always)]
    fn end_without_a_card(&mut self, hand: Bits<WORDS>) -> bool {
        let table = &mut self.table;
        if *table.hand() == hand {
            self.passes += 1;
            self.watcher.see(Event::Passed);
        } else {
            self.passes = 0;
        }
        if table.rules.requests_lapse
            && let Some(request) = table.request.take()
        {
            table.show(table.top);
            self.watcher.see(Event::RequestEnded(request.kind, Fate::Lapsed));
        }
        table.seat = table.next_seat();
        self.passes > table.rules.players
    }

    /// Returns whether the card wins.
    #[inline(always)]
    fn play(&mut self, card: Card) -> Result<bool, D::Quit> {
        let table = &mut self.table;
        let masks = table.masks;
        let played = masks.of(card);
        let hand = *table.hand() & !played.itself;
        *table.hand_mut() = hand;
        table.piles.discards[table.discarded % MOST_CARDS] = table.top;
        table.discarded += 1;
        self.passes = 0;
        self.watcher.see(Event::Played(card));
        if let Some(request) = table.request.take() {
            let honoured = masks.class(Class::Meeting(request)) & !masks.of(table.top).overriders;
            let fate = if (honoured & played.itself).is_empty() { Fate::Overridden } else { Fate::Met };
            self.watcher.see(Event::RequestEnded(request.kind, fate));
        }
        table.show(card);
        if hand.is_empty() {
            return Ok(true);
        }
        if played.is_action {
            self.use_powers(played.face)?;
        } else {
            table.seat = table.next_seat();
        }
        Ok(false)
    }

    #[inline(always)]
    fn use_powers(&mut self, face: Face) -> Result<(), D::Quit> {
        let table = &mut self.table;
        table.penalty.add(face);
        if let Some(kind) = face.request {
            let request = self.decider.request(table, kind)?;
            table.request = Some(request);
            table.allowed = table.masks.class(Class::Meeting(request)) | table.masks.of(table.top).escapes;
            self.watcher.see(Event::Requested(table.seat, request));
        }
        if face.reverse {
            table.step = table.rules.players - table.step;
            self.watcher.see(Event::Reversed);
        }
        table.seat = table.next_seat();
        if face.skip {
            self.watcher.see(Event::Skipped(table.seat));
            table.seat = table.next_seat();
        }
        Ok(())
    }
}

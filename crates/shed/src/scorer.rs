//! The observer that enters one game in a scoresheet.

use crate::{
    card_group,
    card_set::CardSet,
    detail::Detail,
    event::{Ending, Event, Fate, Observer},
    rules::MAX_PLAYERS,
    scoresheet::{Column, GameCounts, RareCounts, Scoresheet},
    series::Series,
};

pub struct Scorer<'s, 'a> {
    sheet: &'s mut Scoresheet<'a>,
    counts: GameCounts,
    turns: u32,
    /// What happens before this turn has been counted by the lanes already. Only the game's figures are still missing.
    first_new_turn: u32,
    rare: RareCounts,
    detail: Option<Detail>,
    /// With `detail`: whether the turn has begun with a legal card, and nothing has happened since.
    could_play: bool,
    /// With `per-card`: the hands that were dealt.
    dealt: Option<[CardSet; MAX_PLAYERS]>,
}

impl<'s, 'a> Scorer<'s, 'a> {
    /// `entered_turns` is for a game that the lanes have begun: how many of its turns they have played.
    #[inline(always)]
    pub fn new(sheet: &'s mut Scoresheet<'a>, entered_turns: Option<u32>) -> Self {
        let detail = sheet.rules.detail.then(|| Detail::new(sheet.rules.players));
        let dealt = (!sheet.rules.card_groups.is_empty()).then_some([CardSet::EMPTY; MAX_PLAYERS]);
        let first_new_turn = entered_turns.map_or(0, |turns| turns + 1);
        Self {
            sheet,
            counts: GameCounts::default(),
            turns: 0,
            first_new_turn,
            rare: RareCounts::default(),
            detail,
            could_play: false,
            dealt,
        }
    }

    /// How often to enter something that happens now: once, or not at all if the lanes have counted it.
    #[inline(always)]
    fn times(&self) -> u64 {
        (self.turns >= self.first_new_turn).into()
    }

    /// Returns whether the series has another game.
    #[inline(always)]
    pub fn finish(self, series: &mut Series, ending: &Ending) -> bool {
        if let Some(detail) = self.detail {
            detail.finish(ending.winner).enter(self.sheet);
        }
        if let Some((hands, winner)) = self.dealt.as_ref().zip(ending.winner) {
            let Scoresheet { rules, recorder } = self.sheet;
            card_group::record(&rules.card_groups, &hands[..rules.players], winner, recorder);
        }
        self.sheet.rare_figures(ending, self.rare);
        self.sheet.game(series, ending, self.counts)
    }
}

impl Observer for Scorer<'_, '_> {
    #[inline(always)]
    fn see(&mut self, event: Event) {
        let times = self.times();
        if std::mem::take(&mut self.could_play) {
            self.sheet.record(Column::HeldBack, (!matches!(event, Event::Played(_))).into(), times);
        }
        if let Some(detail) = &mut self.detail {
            detail.see(event);
        }
        match event {
            Event::Turn(_) | Event::JumpedIn(_) => self.turns += 1,
            Event::Dealt(seat, Some(card)) => {
                self.dealt.iter_mut().for_each(|hands| hands[seat] = hands[seat] | CardSet::only(card.0));
            }
            Event::Played(_) | Event::Discarded(_) => self.counts.plays += 1,
            Event::WentOut | Event::PutOut(_) => self.rare.players_out += 1,
            Event::Forgot => self.rare.fines += 1,
            Event::Challenged { .. } => self.rare.challenges += 1,
            Event::Reshuffled => self.counts.reshuffles += 1,
            Event::PenaltyTaken(penalty) => self.sheet.penalties(penalty, times),
            Event::RequestEnded(kind, fate) => {
                self.counts.overrides += u32::from(fate == Fate::Overridden);
                self.sheet.requests(kind, fate == Fate::Overridden, times);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn looks_into_hands(&self) -> bool {
        self.detail.is_some()
    }

    #[inline(always)]
    fn see_options(&mut self, legal_cards: u32) {
        self.sheet.record(Column::Options, legal_cards, self.times());
        self.could_play = legal_cards > 0;
    }

    #[inline(always)]
    fn see_request_backed(&mut self, is_backed: bool) {
        self.sheet.record(Column::Bluffs, (!is_backed).into(), self.times());
    }
}

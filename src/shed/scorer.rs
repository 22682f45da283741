//! The observer that enters one game in a scoresheet.

use super::{
    Ending, Event, Fate, Observer, Series, card_power,
    deck::CardSet,
    detail::Detail,
    rules::MAX_PLAYERS,
    scoresheet::{Column, GameCounts, Scoresheet},
};

pub struct Scorer<'s, 'a> {
    sheet: &'s mut Scoresheet<'a>,
    counts: GameCounts,
    turns: u32,
    /// The penalties and requests of so many turns are in the sheet already.
    entered_turns: u32,
    players_out: u32,
    detail: Option<Detail>,
    /// With `per-card`: the hands that were dealt.
    dealt: Option<[CardSet; MAX_PLAYERS]>,
}

impl<'s, 'a> Scorer<'s, 'a> {
    #[inline(always)]
    pub fn new(sheet: &'s mut Scoresheet<'a>, entered_turns: u32) -> Self {
        let detail = sheet.rules.detail.then(|| Detail::new(sheet.rules.players));
        let dealt = (!sheet.rules.card_groups.is_empty()).then_some([CardSet::EMPTY; MAX_PLAYERS]);
        Self { sheet, counts: GameCounts::default(), turns: 0, entered_turns, players_out: 0, detail, dealt }
    }

    /// Returns whether the series has another game.
    #[inline(always)]
    pub fn finish(self, series: &mut Series, ending: Ending) -> bool {
        if let Some(detail) = self.detail {
            detail.finish(self.sheet, ending.winner);
        }
        if let Some((hands, winner)) = self.dealt.as_ref().zip(ending.winner) {
            let Scoresheet { rules, recorder } = self.sheet;
            card_power::record(&rules.card_groups, &hands[..rules.players], winner, recorder);
        }
        if self.sheet.rules.out_at.is_some() {
            self.sheet.figure(Column::PlayersOut, self.players_out);
        }
        self.sheet.game(series, ending, self.counts)
    }
}

impl Observer for Scorer<'_, '_> {
    #[inline(always)]
    fn see(&mut self, event: Event) {
        if let Some(detail) = &mut self.detail {
            detail.see(event, self.sheet);
        }
        let times = u64::from(self.turns > self.entered_turns);
        match event {
            Event::Turn(_) | Event::JumpedIn(_) => self.turns += 1,
            Event::Dealt(seat, Some(card)) => {
                self.dealt.iter_mut().for_each(|hands| hands[seat] = hands[seat] | CardSet::only(card.0));
            }
            Event::Played(_) | Event::Discarded(_) => self.counts.plays += 1,
            Event::WentOut => self.players_out += 1,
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
        self.detail.iter_mut().for_each(|detail| detail.see_options(legal_cards, self.sheet));
    }

    #[inline(always)]
    fn see_request_backed(&mut self, is_backed: bool) {
        self.sheet.record(Column::Bluffs, (!is_backed).into(), 1);
    }
}

//! Shed's settings, checked.

mod choices;
pub mod table_size;

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

pub use choices::*;
use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{StopFlag, Threads, settings::Settings},
    text::{counted, listed},
};

use crate::{
    card_group::CardGroup,
    card_table,
    deck::{Deck, Face},
    effect::PenaltyTo,
    fitted::{self, Fit},
    pace::Pace,
    seat::Seat,
    series::MatchEnd,
    strategy,
    style::{Bot, Strategy, Style},
};

pub const MAX_PLAYERS: usize = 16;
/// The further cards that a player takes who challenges an honest card.
pub const FALSE_CHALLENGE_FINE: u32 = 2;

/// The rule that a player must call their last card.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// The cards drawn by a player who forgets.
    pub fine: u8,
    /// The percentage of calls that a bot forgets.
    pub forget: u8,
}

#[derive(Clone, Debug)]
pub struct ShedRules {
    /// The name of the preset that they began from.
    pub preset: &'static str,
    pub players: usize,
    pub hand: usize,
    pub deck: Deck,
    pub stacking: Stacking,
    pub skip_stacking: SkipStacking,
    pub challenge: bool,
    pub overrides: bool,
    /// Whether a request lasts one turn, rather than until a card is played.
    pub requests_lapse: bool,
    pub draw_limit: u32,
    pub play_drawn: PlayDrawn,
    pub penalty_ends_turn: bool,
    pub finish_on_action: bool,
    /// Whether the next player draws the penalty of a winning card.
    pub last_penalty: bool,
    /// The size of hand that puts a player out of the game.
    pub out_at: Option<u32>,
    pub opening: Opening,
    pub reshuffles: bool,
    pub multiples: Multiples,
    pub runs: bool,
    pub jump_in: bool,
    pub call: Option<Call>,
    /// Whether the others play on after a win, until one loser is left.
    pub play_on: bool,
    pub blocked: Blocked,
    /// When a match ends; none for single games.
    pub match_end: Option<MatchEnd>,
    pub scoring: Scoring,
    pub max_turns: u32,
    pub detail: bool,
    pub pace: Option<Pace>,
    /// With `per-card`: the cards whose worth is measured. Without, it is empty.
    pub card_groups: Vec<CardGroup>,
    /// One for each player.
    pub bots: Vec<Bot>,
    /// The strategy of `greedy`, which a search starts from.
    pub greedy: Strategy,
    /// For each player, which of the different bots they are: from 0, in order of first appearance.
    /// It is empty if all are the same.
    pub teams: Vec<usize>,
    /// Warnings about settings that can have no effect.
    pub idle_settings: Vec<String>,
    /// How `fitted` plays, once it has learned. Copies of the rules share it.
    pub fit: Arc<OnceLock<Arc<Fit>>>,
}

impl ShedRules {
    pub fn new(settings: &Settings) -> Result<Self> {
        let players: usize = settings.number("players")?;
        let key_here = |setting| table_size::key_at(settings, setting, players);
        let deck = card_table::deck(settings, players, settings.number(&key_here("decks")?)?)?;
        let hand = hand(settings, &key_here("hand")?, players, &deck)?;
        let is_on = |key| settings.optional(key, Settings::flag).map(|flag| flag == Some(true));
        let play_on = settings.flag("play-on")?;
        let bots = strategy::bots(settings, &deck, players)?;
        let mut rules = Self {
            preset: settings.preset_name(),
            teams: teams(&bots),
            greedy: strategy::greedy(settings, &deck)?,
            stacking: settings.pick("stacking")?,
            skip_stacking: settings.pick("skip-stacking")?,
            challenge: settings.flag("challenge")?,
            overrides: settings.flag("overrides")?,
            requests_lapse: RequestLasts::OneTurn == settings.pick("request-lasts")?,
            draw_limit: draw_limit(settings)?,
            play_drawn: settings.pick("play-drawn")?,
            penalty_ends_turn: AfterPenalty::LoseTurn == settings.pick("after-penalty")?,
            finish_on_action: settings.flag("finish-on-action")?,
            opening: settings.pick("opening")?,
            reshuffles: EmptyPack::Reshuffle == settings.pick("empty-pack")?,
            multiples: settings.pick("multiples")?,
            runs: settings.flag("runs")?,
            jump_in: settings.flag("jump-in")?,
            call: call(settings)?,
            blocked: settings.pick("blocked")?,
            detail: settings.flag("detail")?,
            last_penalty: is_on("last-penalty")? && !play_on,
            pace: settings.optional("seconds-per-turn", Pace::read)?,
            card_groups: if is_on("per-card")? {
                CardGroup::all(&deck, |face| card_table::has_own_row(settings, face))
            } else {
                Vec::new()
            },
            out_at: out_at(settings, hand, play_on)?,
            match_end: MatchEnd::read(settings, &key_here("match")?, &deck)?,
            scoring: settings.pick("scoring")?,
            max_turns: settings.number("max-turns")?,
            idle_settings: card_table::idle_keys(settings),
            fit: Arc::default(),
            play_on,
            bots,
            players,
            hand,
            deck,
        };
        rules.set_idle_rules_aside();
        Ok(rules)
    }

    /// Switches off the rules that the others leave no room for, and notes a warning for each.
    fn set_idle_rules_aside(&mut self) {
        if self.play_on && self.blocked == Blocked::FewestPoints {
            self.blocked = Blocked::Unfinished;
            self.idle_settings.push(
                "⟦blocked⟧ does nothing with ⟦play-on⟧, under which a blocked game has no winner".into(),
            );
        }
        if self.challenge && !self.has_card(|face| face.restricted) {
            self.idle_settings.push("⟦challenge⟧ does nothing, since no card is `restricted`".into());
        }
    }

    /// Whether `card` may be played under the penalty that stands on `top`.
    pub fn answers_penalty(&self, card: Face, top: Face) -> bool {
        (self.stacking.admits(card, top) || card.cancels(top) || card.deflect) && card.is_meant_against(top)
    }

    /// Whether `card` may be the last card of a hand.
    pub fn may_finish(&self, card: Face) -> bool {
        !card.never_last && (self.finish_on_action || !card.is_action)
    }

    /// Whether a turn can have more than one card, other than those of a suit that is shed.
    pub fn has_further_cards(&self) -> bool {
        self.multiples != Multiples::None || self.runs || self.has_card(|face| face.opens_suit)
    }

    /// Whether anything but jumping in can follow a turn's request and its moving of hands.
    pub fn has_aftermath(&self) -> bool {
        self.call.is_some()
            || self.has_card(|face| !face.effects.is_empty() || face.penalty_to != PenaltyTo::Next)
    }

    /// The same rules, with other bots.
    pub fn with_bots(&self, bots: Vec<Bot>) -> Self {
        Self { bots, ..self.clone() }
    }

    pub fn has_a_learner(&self) -> bool {
        self.bots.iter().any(|bot| matches!(bot.style, Style::Fitted))
    }

    /// Has `fitted` learn these rules, unless it has already.
    pub(crate) fn fit_on(&self, threads: &Threads, stop: &StopFlag) -> Result<&Fit> {
        if let Some(fit) = self.fit.get() {
            return Ok(fit);
        }
        let fit = fitted::fit(self, threads, stop)?;
        Ok(self.fit.get_or_init(|| fit))
    }

    pub(crate) fn fit(&self) -> &Fit {
        self.fit_on(&Threads::default(), &StopFlag::default()).expect("nothing can cancel it")
    }

    /// How a player plays. For `fitted`, the first call takes as long as it takes to learn.
    #[inline(always)]
    pub(crate) fn style_of(&self, player: usize) -> &Style {
        match &self.bots[player].style {
            Style::Fitted => &self.fit().style,
            style => style,
        }
    }

    /// The rules with what `fitted` has learned in its place.
    pub(crate) fn with_fit(&self) -> Cow<'_, Self> {
        let bot = |player: usize| Bot {
            name: self.bots[player].name.clone(),
            style: self.style_of(player).clone(),
        };
        if self.has_a_learner() {
            Cow::Owned(self.with_bots((0..self.players).map(bot).collect()))
        } else {
            Cow::Borrowed(self)
        }
    }

    /// `greedy players`, or `a table of fitted and random players`
    pub(crate) fn players_in_words(&self) -> String {
        let mut names: Vec<String> = Vec::new();
        for bot in &self.bots {
            if !names.contains(&bot.name) {
                names.push(bot.name.clone());
            }
        }
        format!("{}{} players", if names.len() > 1 { "a table of " } else { "" }, listed(&names))
    }

    /// What a run counts.
    pub fn unit(&self) -> &'static str {
        if self.match_end.is_some() { "match" } else { "game" }
    }

    /// Whether `card` overrides the request that stands on `top`, even if it meets the request too.
    pub fn overrides_request(&self, card: Face, top: Face) -> bool {
        self.overrides && card.rank == top.rank
    }

    /// Whether `card` may be played under the request that stands on `top`, without meeting the request.
    pub fn escapes_request(&self, card: Face, top: Face) -> bool {
        self.overrides_request(card, top) || (card.wild && card.rank != top.rank)
    }

    /// The naive engine cannot copy a game, and so cannot search.
    pub fn check_naive(&self) -> Result<()> {
        if self.playouts() > 0 {
            refuse!(
                "a bot that searches needs the fast engine, and cannot play on the naive one; \
                 choose other ⟦bots⟧, or simulate the game without ⟦engine⟧"
            );
        }
        Ok(())
    }

    pub fn has_card(&self, test: impl Fn(Face) -> bool) -> bool {
        self.deck.different_faces().any(test)
    }

    pub fn are_all_random(&self) -> bool {
        self.bots.iter().all(|bot| matches!(bot.style, Style::Random))
    }

    /// The playouts of all the bots that search, added up.
    pub fn playouts(&self) -> u64 {
        self.bots
            .iter()
            .map(|bot| if let Style::Search { playouts, .. } = bot.style { playouts.into() } else { 0 })
            .sum()
    }

    /// The player who sits in a seat, if `starter` sits in the first.
    #[inline(always)]
    pub fn player_at(&self, starter: usize, seat: Seat) -> usize {
        (starter + seat).min((starter + seat).wrapping_sub(self.players))
    }

    pub fn describe(&self) -> String {
        let mut bots: Vec<&str> = self.bots.iter().map(|bot| bot.name.as_str()).collect();
        if bots.iter().all(|bot| *bot == bots[0]) {
            bots.truncate(1);
        }
        let hand = counted(self.hand as u64, "card");
        let bots = bots.join(", ");
        format!("Shed: {} players ({bots} bots), dealt {hand} each from {}.", self.players, self.deck.len())
    }
}

fn hand(settings: &Settings, key: &str, players: usize, deck: &Deck) -> Result<usize> {
    let hand: usize = settings.number(key)?;
    if players * hand >= deck.len() {
        let lower = if key == "hand" { "⟦hand⟧".into() } else { format!("`{key}`") };
        let why = format!(
            "{players} hands of {hand} and a card to turn up need {} cards, and there are {}; lower {lower} or ⟦players⟧, or raise ⟦decks⟧",
            players * hand + 1,
            deck.len(),
        );
        return Err(settings.impossible(key, why));
    }
    Ok(hand)
}

fn draw_limit(settings: &Settings) -> Result<u32> {
    if settings.text("draw-limit")?.starts_with(char::is_alphabetic) {
        let why = "`draw-limit` must be a whole number, or `unlimited`";
        let choice =
            settings.pick("draw-limit").map_err(|_| settings.locate("draw-limit", Error::input(why)));
        return choice.map(|NoLimit::Unlimited| u32::MAX);
    }
    settings.number("draw-limit")
}

fn call(settings: &Settings) -> Result<Option<Call>> {
    let call = Call { fine: settings.number("call-fine")?, forget: settings.number("forget")? };
    Ok((call.fine > 0).then_some(call))
}

fn out_at(settings: &Settings, hand: usize, play_on: bool) -> Result<Option<u32>> {
    let why = match settings.optional("out-at", Settings::number)? {
        None | Some(0) => return Ok(None),
        Some(_) if play_on => {
            "⟦out-at⟧ cannot go with ⟦play-on⟧: under one the last player left wins, and under the other loses. Give ⟦out-at⟧ 0, or ⟦play-on⟧ false".into()
        }
        Some(cards) if cards as usize <= hand => format!(
            "⟦out-at⟧ is {cards}, so a hand of {hand} would be out as soon as it is dealt; raise ⟦out-at⟧ above ⟦hand⟧, or give it 0 for never"
        ),
        cards => return Ok(cards),
    };
    Err(settings.impossible("out-at", why))
}

fn teams(bots: &[Bot]) -> Vec<usize> {
    let mut names: Vec<&str> = Vec::new();
    for bot in bots {
        if !names.contains(&bot.name.as_str()) {
            names.push(&bot.name);
        }
    }
    if names.len() == 1 {
        return Vec::new();
    }
    bots.iter().filter_map(|bot| names.iter().position(|&name| name == bot.name)).collect()
}

//! Shed's settings, checked.

use oddsmith_core::{
    error::{Result, refuse},
    sim::settings::{Settings, choices},
    text::counted,
};

use crate::{
    card_group::CardGroup,
    deck::{Deck, Face},
    powers,
    seat::Seat,
    strategy,
    style::{Bot, Strategy, Style},
};

pub const MAX_PLAYERS: usize = 16;

choices! {
    /// Which penalty cards pass a penalty on.
    pub enum Stacking {
        SameRank = "same-rank",
        SuitOrRank = "suit-or-rank",
        Upward = "upward",
        Any = "any",
        None = "none",
    }
}

impl Stacking {
    /// Whether `card` passes on the penalty of the `top` card.
    pub fn admits(self, card: Face, top: Face) -> bool {
        card.penalty > 0
            && match self {
                Self::SameRank => card.rank == top.rank,
                Self::SuitOrRank => card.rank == top.rank || (card.suit == top.suit && top.suit.is_some()),
                Self::Upward => card.penalty >= top.penalty,
                Self::Any => true,
                Self::None => false,
            }
    }

    pub fn rule(self) -> &'static str {
        match self {
            Self::SameRank => "only a penalty card of the top card's rank passes the penalty on",
            Self::SuitOrRank => "only a penalty card of the top card's suit or rank passes the penalty on",
            Self::Upward => "only a penalty at least as high as the top card's passes the penalty on",
            Self::Any => "only a penalty card passes the penalty on",
            Self::None => "under these rules a penalty cannot be passed on",
        }
    }
}

choices! {
    /// Which card is turned up, and what it does.
    pub enum Opening {
        /// Any card. Its penalty stands against the starter, or else the starter makes its request.
        Starter = "starter",
        /// A card that is not wild, as if the last seat had played it.
        Dealer = "dealer",
        /// A card without powers.
        Plain = "plain",
    }
}

impl Opening {
    /// Whether the card may be turned up, while the pack holds any that may.
    pub fn admits(self, face: Face) -> bool {
        match self {
            Self::Starter => true,
            Self::Dealer => !face.wild,
            Self::Plain => !face.is_action(),
        }
    }

    /// The card with only those powers that it has when it is turned up.
    #[inline]
    pub fn powers_of(self, face: Face) -> Face {
        let bare = Face { rank: face.rank, suit: face.suit, ..Face::default() };
        match self {
            Self::Starter if face.penalty > 0 => Face { penalty: face.penalty, ..bare },
            // A roulette card makes an ordinary request.
            Self::Starter => Face { request: face.request, ..bare },
            Self::Dealer if self.admits(face) => face,
            Self::Dealer | Self::Plain => bare,
        }
    }
}

choices! {
    /// Which further cards of one rank a turn may have.
    pub enum Multiples {
        None = "none",
        Plain = "plain",
        Any = "any",
    }
}

impl Multiples {
    /// Whether `card` may follow `last` in the same turn.
    pub fn admits(self, card: Face, last: Face) -> bool {
        card.rank == last.rank
            && match self {
                Self::None => false,
                Self::Plain => !card.is_action() && !last.is_action(),
                Self::Any => true,
            }
    }
}

choices! {
    pub enum Blocked {
        Unfinished = "unfinished",
        FewestPoints = "fewest-points",
    }
}

choices! {
    pub enum RequestLasts {
        OneTurn = "one-turn",
        UntilMet = "until-met",
    }
}

choices! {
    pub enum AfterPenalty {
        LoseTurn = "lose-turn",
        Play = "play",
    }
}

choices! {
    pub enum EmptyPack {
        Reshuffle = "reshuffle",
        Pass = "pass",
    }
}

choices! {
    /// What a number may be written as, for no limit.
    pub enum NoLimit {
        Unlimited = "unlimited",
    }
}

#[derive(Clone, Debug)]
pub struct ShedRules {
    pub players: usize,
    pub hand: usize,
    pub deck: Deck,
    pub stacking: Stacking,
    pub overrides: bool,
    /// Whether a request lasts one turn, rather than until a card is played.
    pub requests_lapse: bool,
    pub draw_limit: u32,
    pub play_drawn: bool,
    pub penalty_ends_turn: bool,
    pub finish_on_action: bool,
    /// Whether the next player draws the penalty of a winning card.
    pub last_penalty: bool,
    /// The size of hand that puts a player out of the game.
    pub out_at: Option<u32>,
    pub opening: Opening,
    pub reshuffles: bool,
    pub multiples: Multiples,
    pub jump_in: bool,
    pub blocked: Blocked,
    /// The score that wins a match; none for single games.
    pub match_score: Option<u32>,
    pub max_turns: u32,
    pub detail: bool,
    pub seconds_per_turn: Option<u32>,
    /// With `per-card`: the cards whose worth is measured. Without, it is empty.
    pub card_groups: Vec<CardGroup>,
    /// One for each player.
    pub bots: Vec<Bot>,
    /// The strategy of `greedy`, which a search starts from.
    pub greedy: Strategy,
    /// For each player, which of the different bots they are: from 0, in order of first appearance.
    /// It is empty if all are the same.
    pub teams: Vec<usize>,
}

impl ShedRules {
    pub fn new(settings: &Settings) -> Result<Self> {
        let players: usize = settings.number("players")?;
        let hand: usize = settings.number("hand")?;
        let deck = powers::deck(settings, players)?;
        if players * hand >= deck.len() {
            let why = format!(
                "{players} hands of {hand} and a card to turn up need {} cards, and there are {}; lower ⟦hand⟧ or ⟦players⟧, or raise ⟦decks⟧",
                players * hand + 1,
                deck.len(),
            );
            return Err(settings.impossible("hand", why));
        }
        let draw_limit = match settings.text("draw-limit")? {
            word if word.starts_with(char::is_alphabetic) => {
                settings.pick("draw-limit").map(|NoLimit::Unlimited| u32::MAX)?
            }
            _ => settings.number("draw-limit")?,
        };
        let match_score = Some(settings.number("match")?).filter(|&score| score > 0);
        if match_score.is_some() && deck.faces().all(|face| face.points == 0) {
            let why =
                "no card has points, so nobody could win a match; set cards.RANK.points, or give ⟦match⟧ 0";
            return Err(settings.impossible("match", why));
        }
        let out_at = settings.optional("out-at", Settings::number)?.filter(|&cards: &u32| cards > 0);
        if let Some(cards) = out_at.filter(|&cards| cards as usize <= hand) {
            let why = format!(
                "⟦out-at⟧ is {cards}, so a hand of {hand} would be out as soon as it is dealt; raise ⟦out-at⟧ above ⟦hand⟧, or give it 0 for never"
            );
            return Err(settings.impossible("out-at", why));
        }
        let is_on = |key| settings.optional(key, Settings::flag).map(|flag| flag == Some(true));
        let bots = strategy::bots(settings, &deck, players)?;
        Ok(Self {
            teams: teams(&bots),
            greedy: strategy::greedy(settings, &deck)?,
            stacking: settings.pick("stacking")?,
            overrides: settings.flag("overrides")?,
            requests_lapse: RequestLasts::OneTurn == settings.pick("request-lasts")?,
            play_drawn: settings.flag("play-drawn")?,
            penalty_ends_turn: AfterPenalty::LoseTurn == settings.pick("after-penalty")?,
            finish_on_action: settings.flag("finish-on-action")?,
            opening: settings.pick("opening")?,
            reshuffles: EmptyPack::Reshuffle == settings.pick("empty-pack")?,
            multiples: settings.pick("multiples")?,
            jump_in: settings.flag("jump-in")?,
            blocked: settings.pick("blocked")?,
            detail: settings.flag("detail")?,
            last_penalty: is_on("last-penalty")?,
            seconds_per_turn: settings.optional("seconds-per-turn", Settings::number)?,
            card_groups: if is_on("per-card")? {
                CardGroup::all(&deck, |face| powers::has_own_row(settings, face))
            } else {
                Vec::new()
            },
            out_at,
            match_score,
            max_turns: settings.number("max-turns")?,
            bots,
            players,
            hand,
            deck,
            draw_limit,
        })
    }

    /// Whether `card` may be played under the penalty that stands on `top`.
    pub fn answers_penalty(&self, card: Face, top: Face) -> bool {
        self.stacking.admits(card, top) || card.cancels(top)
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
        self.deck.faces().any(test)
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

//! Shed's settings, checked.

use super::{bots::Bot, deck::Deck, powers, scoresheet, worker};
use crate::{
    error::Result,
    sim::{Method, Metric, Rules, Worker, settings::Settings},
    text::counted,
};

pub const MOST_PLAYERS: usize = 16;

/// Which penalty cards pass a penalty on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stacking {
    SameRank,
    Any,
    None,
}

/// Which card is turned up, and what it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    /// Any card. Its penalty stands against the starter, or else the starter makes its request.
    Starter,
    /// A card that is not wild, as if the last seat had played it.
    Dealer,
    /// A card without powers.
    Plain,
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
    pub opening: Opening,
    pub reshuffles: bool,
    pub max_turns: u32,
    /// One for each player.
    pub bots: Vec<Bot>,
}

impl ShedRules {
    pub fn new(settings: &Settings) -> Result<Self> {
        let players = usize::from(settings.integer("players", 2..=MOST_PLAYERS as u8)?);
        let hand = usize::from(settings.integer("hand", 1..=u8::MAX)?);
        let deck = powers::deck(settings)?;
        if players * hand >= deck.len() {
            let why = format!(
                "{players} hands of {hand} and a card to turn up need {} cards, and there are {}; lower --hand or --players, or raise --decks",
                players * hand + 1,
                deck.len(),
            );
            return Err(settings.impossible("hand", why));
        }
        let draw_limit = match settings.text("draw-limit")? {
            word if word.starts_with(char::is_alphabetic) => {
                settings.choice("draw-limit", &[("unlimited", u32::MAX)])?
            }
            _ => settings.integer("draw-limit", 1..=1_000_000)?,
        };
        Ok(Self {
            stacking: settings.choice(
                "stacking",
                &[("same-rank", Stacking::SameRank), ("any", Stacking::Any), ("none", Stacking::None)],
            )?,
            overrides: settings.flag("overrides")?,
            requests_lapse: settings.choice("request-lasts", &[("one-turn", true), ("until-met", false)])?,
            play_drawn: settings.flag("play-drawn")?,
            penalty_ends_turn: settings.choice("after-penalty", &[("lose-turn", true), ("play", false)])?,
            finish_on_action: settings.flag("finish-on-action")?,
            opening: settings.choice(
                "opening",
                &[("starter", Opening::Starter), ("dealer", Opening::Dealer), ("plain", Opening::Plain)],
            )?,
            reshuffles: settings.choice("empty-pack", &[("reshuffle", true), ("pass", false)])?,
            max_turns: settings.integer("max-turns", 1..=100_000)?,
            bots: bots(settings, players)?,
            players,
            hand,
            deck,
            draw_limit,
        })
    }
}

fn bots(settings: &Settings, players: usize) -> Result<Vec<Bot>> {
    let names = settings.list("bots")?;
    let (last, named) = names.split_last().expect("a list is never empty");
    let filler = last.strip_suffix('*').or(named.is_empty().then_some(last));
    if named.iter().any(|name| name.ends_with('*')) {
        return Err(
            settings.impossible("bots", "only the last bot can fill the table with *, as in hoarder,greedy*")
        );
    }
    let bot = |name: &str| settings.choose("bots", name, &Bot::NAMES);
    let mut bots = named.iter().map(|name| bot(name)).collect::<Result<Vec<_>>>()?;
    let last = bot(filler.unwrap_or(last))?;
    if bots.len() > players || (filler.is_none() && names.len() != players) {
        let why = format!(
            "{} bots for {players} players; name one for all, one each, or end with a name that fills the table, as in hoarder,greedy*",
            names.len()
        );
        return Err(settings.impossible("bots", why));
    }
    bots.resize(players, last);
    Ok(bots)
}

impl Rules for ShedRules {
    fn metrics(&self) -> Vec<Metric> {
        scoresheet::metrics(self.players as u32)
    }

    fn worker(&self, method: Method) -> Worker<'_> {
        worker::new(self, method)
    }

    fn describe(&self) -> String {
        let mut bots: Vec<&str> = self.bots.iter().map(|bot| bot.name()).collect();
        if bots.iter().all(|bot| *bot == bots[0]) {
            bots.truncate(1);
        }
        let hand = counted(self.hand as u64, "card");
        format!(
            "Shed: {} players ({} bots), dealt {hand} each from {}.",
            self.players,
            bots.join(", "),
            self.deck.len()
        )
    }
}

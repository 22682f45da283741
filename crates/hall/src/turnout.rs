//! How many players come on each night.

use std::ops::RangeInclusive;

use oddsmith_core::{
    error::Result,
    sim::{Dice, settings::Settings},
    text::{counted, excerpt, grouped},
};
use oddsmith_readers::table::Number;

use crate::{
    keys::{MAX_NIGHTS, MAX_PLAYERS},
    percentage::Percentage,
};

pub const KEY: &str = "turnout";

#[derive(Clone, Debug)]
pub struct Turnout {
    /// By night, and scaled. It starts again if it is shorter than the season.
    pub usual: Vec<u32>,
    spread: u32,
    pub is_a_list: bool,
}

/// A list takes the place of the preset's `players` and `nights`, and of a `players` that was set before it.
pub fn replace_players(settings: &mut Settings) -> Result<()> {
    if settings.has(KEY) {
        settings.drop_defaults(|key| key == "players" || key == "nights");
        settings.drop_inherited(KEY, |key| key == "players");
    }
    Ok(())
}

impl Turnout {
    /// The usual turnout of an average night, in a season of this length.
    pub fn mean(&self, nights: u32) -> f64 {
        let players: u32 = self.usual.iter().cycle().take(nights as usize).sum();
        f64::from(players) / f64::from(nights)
    }

    pub fn new(settings: &Settings) -> Result<Self> {
        let spread = settings.number("turnout-spread")?;
        let scale = Percentage::read_scale(settings, "turnout-scale")?;
        if settings.has(KEY) {
            let usual = list(settings)?.into_iter().map(|players| scale.of_people(players)).collect();
            return Ok(Self { usual, spread, is_a_list: true });
        }
        for (key, is_set) in
            [("turnout-column", settings.has("turnout-column")), ("turnout-scale", scale != Percentage::ALL)]
        {
            if is_set {
                let why = format!(
                    "`{key}` is about the list `turnout`, and there is none; give ⟦turnout⟧, or change ⟦players⟧"
                );
                return Err(settings.impossible(key, why));
            }
        }
        let players = settings.number("players")?;
        if spread >= players {
            let why = format!(
                "with {players} players and a `turnout-spread` of {spread}, a night could have nobody; lower ⟦turnout-spread⟧ below ⟦players⟧"
            );
            return Err(settings.impossible("turnout-spread", why));
        }
        Ok(Self { usual: vec![players], spread, is_a_list: false })
    }

    /// The same number on every night.
    pub fn steady(players: u32) -> Self {
        Self { usual: vec![players], spread: 0, is_a_list: false }
    }

    /// The setting to change for fewer players.
    pub fn key(&self) -> &'static str {
        if self.is_a_list { "turnout-scale" } else { "players" }
    }

    #[inline]
    pub fn draw(&self, night: usize, dice: &mut Dice) -> u32 {
        (self.usual[night % self.usual.len()] + dice.below(2 * self.spread + 1)).saturating_sub(self.spread)
    }

    pub fn range(&self) -> RangeInclusive<u32> {
        let usual = || self.usual.iter().copied();
        usual().min().unwrap_or(0).saturating_sub(self.spread)..=usual().max().unwrap_or(0) + self.spread
    }
}

fn list(settings: &Settings) -> Result<Vec<u32>> {
    if settings.has("players") {
        let why = "`turnout` gives the players of each night, so `players` would do nothing; leave ⟦players⟧ out, and for more or fewer players change ⟦turnout-scale⟧";
        return Err(settings.impossible("players", why));
    }
    let items = settings.list(KEY)?;
    if items.len() as u64 > MAX_NIGHTS {
        let why = format!(
            "`turnout` has {}, and a season has at most {}",
            counted(items.len() as u64, "night"),
            grouped(MAX_NIGHTS)
        );
        return Err(settings.impossible(KEY, why));
    }
    let players = |item: &String| {
        Number::whole(item)
            .filter(|&players| players <= MAX_PLAYERS)
            .map(|players| players as u32)
            .ok_or_else(|| {
                let why = format!(
                    "`turnout` lists `{}`; give each night a whole number of players, from 0 to {}",
                    excerpt(item),
                    grouped(MAX_PLAYERS)
                );
                settings.impossible(KEY, why)
            })
    };
    items.iter().map(players).collect()
}

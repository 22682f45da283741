//! Bingo's settings, checked.

use std::sync::Arc;

use oddsmith_core::{
    error::Result,
    sim::{Engine, SetId, StopFlag, settings::Settings},
    text::{counted, grouped},
};

use crate::{
    Dealer, Format, Holding, NamedSet, Pace, PayTable,
    deal::{DealSpec, SharedSets, Unique},
    file::{CardFile, Turnout},
    prize::Prize,
};

#[derive(Clone, Debug)]
pub struct BingoRules {
    pub format: Format,
    pub prizes: Vec<Prize>,
    /// Without `awards`, it is empty.
    pub awards: PayTable,
    pub pace: Pace,
    pub supply: Supply,
    pub sets: Option<u64>,
    /// Whether each card is credited with its wins.
    pub per_card: bool,
    pub shared_sets: Arc<SharedSets>,
}

/// Where the cards come from.
#[derive(Clone, Debug)]
pub enum Supply {
    Dealt(DealSpec),
    File(Arc<CardFile>, Turnout),
}

impl BingoRules {
    pub fn new(settings: &Settings) -> Result<Self> {
        let file = CardFile::named_in(settings)?;
        let format = file.as_ref().map_or_else(|| Format::new(settings), |file| Ok(file.format.clone()))?;
        let (prizes, pace) = (Prize::list(settings, &format)?, Pace::new(settings, &format)?);
        let awards = PayTable::new(settings, &format, pace)?;
        let supply = match file {
            Some(file) => {
                file.check_prizes(&Vec::from_iter(prizes.iter().chain(&awards.prizes)))?;
                Supply::File(Arc::clone(&file), file.turnout(settings)?)
            }
            None => {
                let order = DealSpec::new(settings)?;
                order.check_capacity(&format).map_err(|error| settings.locate("players", error))?;
                Supply::Dealt(order)
            }
        };
        let per_card = settings.optional("per-card", Settings::flag)? == Some(true);
        let mut sets = settings.optional("sets", Settings::number)?;
        if (per_card || settings.has("cards")) && sets.replace(1).is_some_and(|sets| sets > 1) {
            return Err(
                settings.impossible("sets", "⟦cards⟧ and ⟦per-card⟧ are about one set of cards; drop ⟦sets⟧")
            );
        }
        Ok(Self { format, prizes, awards, pace, supply, sets, per_card, shared_sets: SharedSets::current() })
    }

    /// How many turn up.
    pub fn players(&self) -> u32 {
        match &self.supply {
            Supply::Dealt(order) => order.players,
            Supply::File(_, turnout) => turnout.players,
        }
    }

    /// The same game, if all who have a card of the file turn up.
    pub fn with_everyone(&self) -> Self {
        let mut rules = self.clone();
        if let Supply::File(_, turnout) = &mut rules.supply {
            turnout.players = turnout.invited;
        }
        rules
    }

    /// The same game, on cards that may repeat each other.
    pub fn with_repeats(mut self) -> Self {
        if let Supply::Dealt(order) = &mut self.supply {
            order.unique = Unique::None;
        }
        self
    }

    /// The first set that a run with this seed plays on.
    pub fn first_set(&self, seed: u64) -> Result<NamedSet> {
        self.set(SetId { seed, number: 0 }, &StopFlag::default())
    }

    pub fn set(&self, SetId { seed, number }: SetId, stop: &StopFlag) -> Result<NamedSet> {
        Ok(match &self.supply {
            Supply::Dealt(order) => NamedSet::numbered(
                Dealer::new(&self.format, *order, Engine::Fast).stopping_on(stop).deal(seed, number)?.clone(),
            ),
            Supply::File(file, turnout) => file.in_play(*turnout),
        })
    }

    /// The name and the player of each card, which are the same in every set.
    pub fn card_names(&self) -> Vec<Holding> {
        match &self.supply {
            Supply::Dealt(order) => Holding::numbered(&order.holdings()),
            Supply::File(file, turnout) => file.in_play(*turnout).names,
        }
    }

    pub fn describe(&self) -> String {
        let cards = match &self.supply {
            Supply::Dealt(order) => order.cards(),
            Supply::File(file, turnout) => file.cards_in_play(*turnout).count(),
        };
        describe(&self.format, &self.prizes, self.pace, self.players(), cards)
    }

    pub fn assumptions(&self) -> Vec<String> {
        let cards = match &self.supply {
            Supply::File(file, _) => {
                format!("Read {}, played as they are, with any lines that repeat.", file.contents())
            }
            Supply::Dealt(order) => match order.unique {
                Unique::Lines => {
                    "No two lines on the cards hold the same balls. Bought cards often repeat lines, which can change these figures; for those, use ⟦unique⟧ none."
                }
                Unique::Cards => "No two cards in a set are the same, but lines may repeat.",
                Unique::None => "Cards are dealt independently, so lines may repeat, as on bought cards.",
            }
            .into(),
        };
        let sets = match self.sets {
            Some(1) => {
                Some("The figures are about this one set of cards; another set would give others.".into())
            }
            Some(sets) => Some(format!("The games are split between {} sets of cards.", grouped(sets))),
            None => None,
        };
        [cards].into_iter().chain(sets).collect()
    }
}

pub fn describe(format: &Format, prizes: &[Prize], pace: Pace, players: u32, cards: usize) -> String {
    let prizes: Vec<&str> = prizes.iter().map(|prize| prize.name.as_str()).collect();
    format!(
        "Bingo: {} with {} {}, playing for {}{}.",
        counted(players.into(), "player"),
        counted(cards as u64, format.noun()),
        format.describe(),
        prizes.join(", "),
        pace.describe(),
    )
}

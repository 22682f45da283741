//! Reads the bots from the settings: `bots`, and the `strategy` table.
//!
//! A strategy takes each key that it lacks from the built-in bot that it is `like`, and those take theirs from `greedy`.

use std::collections::HashMap;

use oddsmith_core::{
    error::{Error, Result},
    sim::settings::{Cell, Choice, Settings, choices, spelling},
    text::{excerpt, suggest},
};

use crate::{
    card_kind::{BLOCK, CardKind, IN_SUIT, NOT_WILD, PLAIN},
    card_set::CardSet,
    deck::{Deck, Face, place_of_rank},
    style::{Bot, Preference, Strategy, Style, When},
};

choices! {
    pub enum BuiltIn {
        Random = "random",
        Greedy = "greedy",
        Hoarder = "hoarder",
        Bluffer = "bluffer",
        Fitted = "fitted",
        Search = "search",
    }
}

/// Every bot that may take a seat: those built in, and then the other strategies.
pub fn known_bots(settings: &Settings, deck: &Deck) -> Result<Vec<Bot>> {
    let rows = settings.rows("strategy");
    let own = rows.keys().filter(|name| !BuiltIn::NAMES.contains(name));
    let keys_of = |name: &str| rows.get(name).map_or(&[][..], Vec::as_slice);
    BuiltIn::NAMES.iter().chain(own).map(|name| bot(settings, deck, name, keys_of(name))).collect()
}

/// Letter case does not matter in a strategy's name, so every key takes the spelling that came first.
pub fn unify_names(settings: &mut Settings) -> Result<()> {
    let mut first = HashMap::new();
    for name in BuiltIn::NAMES.iter().copied().chain(settings.rows("strategy").into_keys()) {
        first.entry(spelling(name)).or_insert_with(|| name.to_owned());
    }
    settings.respell_rows("strategy", |name| first.get(&spelling(name)).cloned());
    Ok(())
}

/// A bot for each player. Every strategy is checked, whether or not it has a seat.
pub fn bots(settings: &Settings, deck: &Deck, players: usize) -> Result<Vec<Bot>> {
    let known = known_bots(settings, deck)?;
    let find = |name: &str| {
        let found = known.iter().find(|bot| spelling(&bot.name) == spelling(name)).cloned();
        let advice = || suggest(name, known.iter().map(|bot| &bot.name));
        found.ok_or_else(|| {
            settings
                .locate("bots", Error::input(format!("`bots` cannot be `{}`; {}", excerpt(name), advice())))
        })
    };
    let names = settings.list("bots")?;
    let (last, named) = names.split_last().expect("a list is never empty");
    let filler = last.strip_suffix('*').or(named.is_empty().then_some(last));
    if named.iter().any(|name| name.ends_with('*')) {
        return Err(
            settings.impossible("bots", "only the last bot can fill the table with *, as in hoarder,greedy*")
        );
    }
    let (mut bots, last) =
        (named.iter().map(|name| find(name)).collect::<Result<Vec<_>>>()?, find(filler.unwrap_or(last))?);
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

pub fn greedy(settings: &Settings, deck: &Deck) -> Result<Strategy> {
    Keys { settings, lineage: [BuiltIn::Greedy.name(); 3] }.strategy(deck)
}

fn bot(settings: &Settings, deck: &Deck, name: &str, own_keys: &[Cell]) -> Result<Bot> {
    let own = |key: &str| format!("strategy.{name}.{key}");
    let built_in = BuiltIn::ALL.iter().copied().find(|bot| bot.name() == name);
    let by_default = if settings.has(&own("playouts")) { BuiltIn::Search } else { BuiltIn::Greedy };
    let like = built_in.or(settings.optional(&own("like"), Settings::pick)?).unwrap_or(by_default);
    for &Cell { column: key, .. } in own_keys {
        let why = match (key, like) {
            ("like", _) if built_in.is_some() => {
                "a built-in bot cannot be based on another bot; give the strategy a name of its own"
            }
            ("like", BuiltIn::Fitted) => {
                "nothing can be based on fitted before it has learned; copy its keys from the fitted.toml of a run"
            }
            ("like", _) | ("playouts", BuiltIn::Search) => continue,
            (_, BuiltIn::Fitted) if !settings.has(&own("order")) => {
                "fitted finds its own keys; to change what it has learned, edit the fitted.toml of a run, which gives it an `order`"
            }
            (_, BuiltIn::Random) => "the bot random takes no keys; start from greedy instead",
            (_, BuiltIn::Search) => "search takes only `playouts`; for the other keys, start from greedy",
            ("playouts", _) => "only the bot search plays games out; set `like` to search",
            _ => continue,
        };
        return Err(settings.locate(&own(key), Error::input(format!("`{}` cannot be set: {why}", own(key)))));
    }
    let keys = Keys { settings, lineage: [name, like.name(), BuiltIn::Greedy.name()] };
    let style = match like {
        BuiltIn::Random => Style::Random,
        BuiltIn::Fitted if !settings.has(&own("order")) => Style::Fitted,
        BuiltIn::Search => Style::Search {
            playouts: settings.number(&keys.nearest("playouts"))?,
            base: keys.strategy(deck)?,
        },
        _ => Style::Strategy(keys.strategy(deck)?),
    };
    Ok(Bot { name: name.into(), style })
}

/// The keys of one strategy.
struct Keys<'a> {
    settings: &'a Settings,
    /// Its own name, and then those that it inherits from.
    lineage: [&'a str; 3],
}

impl Keys<'_> {
    fn nearest(&self, key: &str) -> String {
        let keys = self.lineage.map(|name| format!("strategy.{name}.{key}"));
        keys.iter().find(|key| self.settings.has(key)).unwrap_or(&keys[0]).clone()
    }

    fn strategy(&self, deck: &Deck) -> Result<Strategy> {
        let number = |key| self.settings.number(&self.nearest(key));
        Ok(Strategy {
            order: self.cards(deck, "order")?,
            keep: self.cards(deck, "keep")?.iter().fold(CardSet::EMPTY, |kept, listed| kept | listed.cards),
            keep_until: number("keep-until")?,
            keep_most: number("keep-most")?,
            keep_penalty: number("keep-penalty")?,
            substitutes: self.settings.flag(&self.nearest("substitute"))?,
            bluff: number("bluff")?,
            mistakes: number("mistakes")?,
            cheat: number("cheat")?,
            challenge: number("challenge")?,
            parting_order: self.parting_order(deck)?,
        })
    }

    fn parting_order(&self, deck: &Deck) -> Result<Vec<Preference>> {
        let finish_on_action = self.settings.flag("finish-on-action")?;
        let is_a_burden =
            |face: Face| !face.wild && (face.never_last || (face.is_action && !finish_on_action));
        let [plain, not_wild] = [PLAIN, NOT_WILD].map(|kind| deck.cards_where(|face| (kind.includes)(&face)));
        Ok([deck.cards_where(is_a_burden), plain, not_wild]
            .map(|cards| Preference { name: String::new(), cards, when: When::Always })
            .into())
    }

    /// The cards that each item of a list stands for. Items with no card in this deck are left out.
    fn cards(&self, deck: &Deck, key: &str) -> Result<Vec<Preference>> {
        let (key, ranks) = (self.nearest(key), self.settings.list("ranks")?);
        let preference = |item: &String| {
            let name = spelling(item);
            let kind = CardKind::ALL.iter().find(|kind| kind.name == name);
            let rank = kind.is_none().then(|| place_of_rank(ranks, item)).flatten();
            let cards = match (kind, rank) {
                (Some(kind), _) => deck.cards_where(|face| (kind.includes)(&face)),
                (_, Some(rank)) => deck.cards_where(|face| face.rank == rank),
                // A search explores every deck with what was learned for one of them.
                _ if self.lineage[0] == BuiltIn::Fitted.name() && self.settings.is_built_in(&key) => {
                    CardSet::EMPTY
                }
                _ => {
                    let advice = suggest(
                        item,
                        ranks.iter().map(String::as_str).chain(CardKind::NAMES.iter().copied()),
                    );
                    let why = format!(
                        "`{key}` lists `{}`, which is no rank of this deck and no kind of card; {advice}",
                        excerpt(item)
                    );
                    return Err(self.settings.impossible(&key, why));
                }
            };
            let when = match kind {
                Some(kind) if kind.name == BLOCK.name => When::ToBlock,
                Some(kind) if kind.name == IN_SUIT.name && key.ends_with(".keep") => {
                    let why = format!(
                        "`{key}` cannot list `{name}`, which is only for `order`; list ranks, or other kinds"
                    );
                    return Err(self.settings.impossible(&key, why));
                }
                Some(kind) if kind.name == IN_SUIT.name => When::InSuit,
                _ => When::Always,
            };
            Ok(Preference { name: item.clone(), cards, when })
        };
        let mut listed = self.settings.list(&key)?.iter().map(preference).collect::<Result<Vec<_>>>()?;
        listed.retain(|preference| !preference.cards.is_empty());
        listed.dedup_by_key(|preference| (preference.cards, preference.when));
        Ok(listed)
    }
}

//! The strategies that a fit chooses among, and what each says in words.

use oddsmith_core::{
    sim::{
        Lesson,
        settings::{Choice, choices, spelling},
    },
    text::{capital, listed},
};

use super::places::Place;
use crate::{
    card_kind::{BLOCK, CardKind, IN_SUIT, PLAIN, WILDS},
    card_set::CardSet,
    rules::ShedRules,
    style::{Preference, Strategy, Style, When},
};

pub const SIMPLE_PLANS: usize = 4;

choices! {
    /// Something that a plan does or does not do. Its name is its advice.
    pub enum Habit {
        Blocks = "attack a next player who is nearly out",
        FollowsSuit = "stay in the current suit",
        KeepsWilds = "draw rather than play a wild card, until somebody is nearly out",
    }
}

#[derive(Clone)]
pub struct Plan {
    /// For each rank that has powers.
    pub places: Vec<Place>,
    pub habits: [bool; Habit::ALL.len()],
}

impl Plan {
    fn has(&self, habit: Habit) -> bool {
        self.habits[habit as usize]
    }

    pub fn with_changed(&self, habit: Habit) -> Self {
        let mut plan = self.clone();
        plan.habits[habit as usize] ^= true;
        plan
    }
}

pub struct Plans<'a> {
    rules: &'a ShedRules,
    /// The ranks that have powers.
    ranks: Vec<Preference>,
}

impl<'a> Plans<'a> {
    pub fn new(rules: &'a ShedRules) -> Self {
        let deck = &rules.deck;
        let mut ranks = Vec::new();
        for suits in deck.ranks() {
            let (name, rank) = (deck.rank_and_suit(suits[0]).0, deck.face(suits[0]).rank);
            // In `order`, such a name would mean the kind.
            let can_be_listed = !CardKind::NAMES.contains(&spelling(name).as_str());
            if can_be_listed && suits.iter().any(|&card| deck.face(card).is_action) {
                let cards = deck.cards_where(|face| face.rank == rank);
                ranks.push(Preference { name: name.into(), cards, when: When::Always });
            }
        }
        Self { rules, ranks }
    }

    /// One much like `greedy`, and three that get rid of action cards first.
    pub fn simple(&self) -> [Plan; SIMPLE_PLANS] {
        let mut habits = [false; Habit::ALL.len()];
        habits[Habit::Blocks as usize] = !self.cards_of(BLOCK).is_empty();
        let wilds = self.cards_of(WILDS);
        let plan = |place_of: &dyn Fn(CardSet) -> Place| Plan {
            places: self.ranks.iter().map(|rank| place_of(rank.cards)).collect(),
            habits,
        };
        let with = |of_others, of_wilds| {
            plan(&|cards| if (cards & wilds).is_empty() { of_others } else { of_wilds })
        };
        [
            plan(&|cards| self.usual_place(cards)),
            with(Place::First, Place::Last),
            with(Place::Early, Place::Last),
            with(Place::Early, Place::BeforePlain),
        ]
    }

    /// About where `greedy` has a rank.
    fn usual_place(&self, cards: CardSet) -> Place {
        let order = &self.rules.greedy.order;
        let place =
            order.iter().position(|wanted| wanted.when == When::Always && !(wanted.cards & cards).is_empty());
        match (place, order.iter().position(|wanted| wanted.name == PLAIN.name)) {
            (None, _) => Place::Last,
            (Some(0), _) if order[0].name != PLAIN.name => Place::First,
            (Some(place), Some(plain)) if place < plain => Place::Early,
            (Some(_), _) => Place::AfterPlain,
        }
    }

    pub fn style(&self, plan: &Plan) -> Style {
        Style::Strategy(self.strategy(plan))
    }

    fn strategy(&self, plan: &Plan) -> Strategy {
        let of_kind =
            |kind: CardKind, when| Preference { name: kind.name.into(), cards: self.cards_of(kind), when };
        let mut order = Vec::new();
        for &place in Place::ALL {
            order.extend(self.ranks_at(place, plan).cloned());
            if place == Place::First && plan.has(Habit::Blocks) {
                order.push(of_kind(BLOCK, When::ToBlock));
            }
            if place == Place::BeforePlain {
                order.extend(plan.has(Habit::FollowsSuit).then(|| of_kind(IN_SUIT, When::InSuit)));
                order.push(of_kind(PLAIN, When::Always));
            }
        }
        let keep = if plan.has(Habit::KeepsWilds) { self.cards_of(WILDS) } else { self.rules.greedy.keep };
        Strategy { order, keep, ..self.rules.greedy.clone() }
    }

    pub fn lesson(&self, plan: &Plan) -> Lesson {
        let mut early = Vec::new();
        let mut advice = Vec::new();
        for &place in Place::ALL {
            let ranks = Vec::from_iter(self.ranks_at(place, plan).map(|rank| rank.name.clone()));
            match place {
                _ if ranks.is_empty() => {}
                Place::Last => advice.push(format!("keep {} for last", listed(&ranks))),
                Place::AfterPlain => advice.push(format!("play {} only after plain cards", listed(&ranks))),
                _ if early.is_empty() => early.push(format!("play {} first", listed(&ranks))),
                _ => early.push(format!("then {}", listed(&ranks))),
            }
        }
        if !early.is_empty() {
            advice.insert(0, early.join(", ") + ", then plain cards");
        }
        advice
            .extend(Habit::ALL.iter().filter(|&&habit| plan.has(habit)).map(|habit| habit.name().to_owned()));
        let mut settings = order_setting(&self.strategy(plan));
        if plan.has(Habit::KeepsWilds) {
            settings += &format!("\"strategy.fitted.keep\" = [\"{}\"]\n", WILDS.name);
        }
        Lesson { words: capital(&advice.join("; ")) + ".", settings }
    }

    pub fn no_lesson(&self) -> Lesson {
        let words =
            "Nothing that it tried is clearly better than the way greedy plays, so it plays like greedy.";
        Lesson { words: words.into(), settings: order_setting(&self.rules.greedy) }
    }

    fn ranks_at(&self, place: Place, plan: &Plan) -> impl Iterator<Item = &Preference> {
        self.ranks.iter().zip(&plan.places).filter(move |(_, at)| **at == place).map(|(rank, _)| rank)
    }

    fn cards_of(&self, kind: CardKind) -> CardSet {
        self.rules.deck.cards_where(|face| (kind.includes)(&face))
    }
}

/// A line of a settings file.
fn order_setting(strategy: &Strategy) -> String {
    let mut names = Vec::from_iter(strategy.order.iter().map(|preference| preference.name.as_str()));
    if names.is_empty() {
        names.push("none");
    }
    format!("\"strategy.fitted.order\" = {}\n", toml::Value::from(names))
}

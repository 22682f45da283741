//! The strategies that a fit chooses among, and what each says in words.

use oddsmith_core::{
    sim::{
        Lesson,
        settings::{Choice as _, choices, spelling},
    },
    text::{capital, listed},
};

use super::options::Choice;
use crate::{
    card_kind::{BLOCK, CardKind, IN_SUIT, PLAIN, WILDS},
    card_set::CardSet,
    rules::ShedRules,
    style::{Preference, Strategy, Style, When},
};

choices! {
    /// Where a rank comes in the order. Blocking comes after the first, and the plain cards after the second.
    pub enum Place {
        First = "first",
        BeforePlain = "before plain cards",
        AfterPlain = "after plain cards",
        Late = "late",
        Last = "last",
    }
}

/// A plan has a pick for each of these. 0 is no and 1 is yes, but a rank's pick is its [`Place`].
#[derive(Clone)]
enum Question {
    PlaceOf(Preference),
    Blocks,
    FollowsSuit,
    /// Whether it draws rather than play a wild card, until somebody is nearly out.
    KeepsWilds,
}

pub struct Plans<'a> {
    rules: &'a ShedRules,
    questions: Vec<Question>,
}

impl<'a> Plans<'a> {
    pub fn new(rules: &'a ShedRules) -> Self {
        let deck = &rules.deck;
        let mut questions = Vec::new();
        for suits in deck.ranks() {
            let (name, rank) = (deck.rank_and_suit(suits[0]).0, deck.face(suits[0]).rank);
            // In `order`, such a name would mean the kind.
            let can_be_listed = !CardKind::NAMES.contains(&spelling(name).as_str());
            if can_be_listed && suits.iter().any(|&card| deck.face(card).is_action) {
                let cards = deck.cards_where(|face| face.rank == rank);
                questions.push(Question::PlaceOf(Preference {
                    name: name.into(),
                    cards,
                    when: When::Always,
                }));
            }
        }
        questions.push(Question::FollowsSuit);
        for (kind, question) in [(BLOCK, Question::Blocks), (WILDS, Question::KeepsWilds)] {
            if rules.has_card(|face| (kind.includes)(&face)) {
                questions.push(question);
            }
        }
        Self { rules, questions }
    }

    pub fn choices(&self) -> Vec<Choice> {
        let choice = |question: &Question| match question {
            Question::PlaceOf(rank) => {
                Choice { options: Place::ALL.len(), usual: self.usual_place(rank.cards) as usize }
            }
            Question::Blocks => Choice { options: 2, usual: 1 },
            Question::FollowsSuit | Question::KeepsWilds => Choice { options: 2, usual: 0 },
        };
        self.questions.iter().map(choice).collect()
    }

    /// About where `greedy` has a rank.
    fn usual_place(&self, cards: CardSet) -> Place {
        let order = &self.rules.greedy.order;
        let place =
            order.iter().position(|wanted| wanted.when == When::Always && !(wanted.cards & cards).is_empty());
        match (place, order.iter().position(|wanted| wanted.name == PLAIN.name)) {
            (None, _) => Place::Last,
            (Some(0), _) if order[0].name != PLAIN.name => Place::First,
            (Some(place), Some(plain)) if place < plain => Place::BeforePlain,
            (Some(_), _) => Place::AfterPlain,
        }
    }

    pub fn style(&self, picks: &[usize]) -> Style {
        Style::Strategy(self.strategy(picks))
    }

    fn strategy(&self, picks: &[usize]) -> Strategy {
        let of_kind = |kind: CardKind, when| Preference {
            name: kind.name.into(),
            cards: self.rules.deck.cards_where(|face| (kind.includes)(&face)),
            when,
        };
        let mut order = Vec::new();
        for &place in Place::ALL {
            order.extend(self.ranks_at(place, picks).cloned());
            if place == Place::First && self.says_yes(picks, |question| matches!(question, Question::Blocks))
            {
                order.push(of_kind(BLOCK, When::ToBlock));
            }
            if place == Place::BeforePlain {
                if self.says_yes(picks, |question| matches!(question, Question::FollowsSuit)) {
                    order.push(of_kind(IN_SUIT, When::InSuit));
                }
                order.push(of_kind(PLAIN, When::Always));
            }
        }
        let keep =
            if self.keeps_wilds(picks) { of_kind(WILDS, When::Always).cards } else { self.rules.greedy.keep };
        Strategy { order, keep, ..self.rules.greedy.clone() }
    }

    pub fn lesson(&self, picks: &[usize]) -> Lesson {
        let mut advice = Vec::new();
        for &place in Place::ALL {
            let ranks = Vec::from_iter(self.ranks_at(place, picks).map(|rank| rank.name.clone()));
            match place {
                _ if ranks.is_empty() => {}
                Place::Last => advice.push(format!("keep {} for last", listed(&ranks))),
                _ => advice.push(format!("play {} {}", listed(&ranks), place.name())),
            }
        }
        for (question, &pick) in self.questions.iter().zip(picks) {
            match (question, pick) {
                (Question::Blocks, 1) => advice.push("attack a next player who is nearly out".into()),
                (Question::FollowsSuit, 1) => advice.push("stay in the current suit".into()),
                (Question::KeepsWilds, 1) => {
                    advice.push("draw rather than play a wild card, until somebody is nearly out".into())
                }
                _ => {}
            }
        }
        let keep = if self.keeps_wilds(picks) {
            format!("\"strategy.fitted.keep\" = [\"{}\"]\n", WILDS.name)
        } else {
            String::new()
        };
        Lesson {
            words: capital(&advice.join("; ")) + ".",
            settings: order_setting(&self.strategy(picks)) + &keep,
        }
    }

    pub fn no_lesson(&self) -> Lesson {
        let words =
            "Nothing that it tried is clearly better than the way greedy plays, so it plays like greedy.";
        Lesson { words: words.into(), settings: order_setting(&self.rules.greedy) }
    }

    fn ranks_at(&self, place: Place, picks: &[usize]) -> impl Iterator<Item = &Preference> {
        self.questions.iter().zip(picks).filter_map(move |(question, &pick)| match question {
            Question::PlaceOf(rank) if pick == place as usize => Some(rank),
            _ => None,
        })
    }

    fn keeps_wilds(&self, picks: &[usize]) -> bool {
        self.says_yes(picks, |question| matches!(question, Question::KeepsWilds))
    }

    fn says_yes(&self, picks: &[usize], is_it: fn(&Question) -> bool) -> bool {
        self.questions.iter().zip(picks).any(|(question, &pick)| is_it(question) && pick == 1)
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

//! The naive engine and the state on the same stacked pack, move by move.

mod bots;
mod faults;
mod house_rules;
mod lanes;
mod search;

use std::cell::RefCell;

use proptest::{prelude::*, sample::select};

use super::{
    naive::{Agent, Bots},
    source::Source,
    state::tests::{CardSet, Chance, Pack},
    *,
};
use crate::{
    sim::{Dice, Purpose},
    testing::seeded,
};

pub fn rules_of(assignments: &str) -> Result<ShedRules> {
    ShedRules::new(&Settings::of(&Shed::new(), assignments)?)
}

/// Always gives the card that comes first in this order.
struct Stacked<'a>(&'a [Card]);

impl Stacked<'_> {
    fn place(&self, card: Card) -> Option<usize> {
        self.0.iter().position(|&other| other == card)
    }
}

impl Source for Stacked<'_> {
    fn shuffle(&mut self, pack: &mut [Card]) {
        pack.sort_by_cached_key(|&card| std::cmp::Reverse(self.place(card)));
    }

    fn pick(&mut self, pack: &[Card], allowed: impl Fn(Card) -> bool) -> usize {
        let place_in_pack = |card: &Card| pack.iter().position(|other| other == card);
        self.0.iter().filter(|&&card| allowed(card)).find_map(place_in_pack).unwrap()
    }
}

impl Chance for Stacked<'_> {
    fn place_in(&mut self, pack: &Pack) -> u32 {
        pack.place_of(self.one_of(pack.cards()))
    }

    fn one_of(&mut self, cards: CardSet) -> Card {
        *self.0.iter().find(|&&card| cards.holds(card)).unwrap()
    }

    fn draw_in_vain(&mut self) {}
}

#[derive(Debug, PartialEq)]
enum Entry {
    Event(Event),
    Options(u32),
    RequestBacked(bool),
    Choice {
        phase: Phase,
        legal: Vec<Card>,
        piles: Vec<Vec<Card>>,
        top: Card,
        penalty: Penalty,
        request: Option<Request>,
        next: Seat,
    },
}

type Log = RefCell<Vec<Entry>>;

impl Observer for &Log {
    fn see(&mut self, event: Event) {
        self.borrow_mut().push(Entry::Event(event));
    }

    fn looks_into_hands(&self) -> bool {
        true
    }

    fn see_options(&mut self, legal_cards: u32) {
        self.borrow_mut().push(Entry::Options(legal_cards));
    }

    fn see_request_backed(&mut self, is_backed: bool) {
        self.borrow_mut().push(Entry::RequestBacked(is_backed));
    }
}

/// Logs the whole state at each choice, and checks that every card is in exactly one place.
struct Logged<'a, D>(D, &'a Log);

impl<D: Agent> Agent for Logged<'_, D> {
    fn play<V: View>(&mut self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card> {
        let (piles, top) = (view.piles(), view.top());
        let mut cards = piles.concat();
        cards.push(top);
        cards.sort_unstable();
        assert!(cards.into_iter().eq(view.rules().deck.cards()), "a card was lost or doubled");
        let (penalty, request, next) = (view.penalty(), view.request(), view.next_seat());
        self.1.borrow_mut().push(Entry::Choice {
            phase,
            legal: view.sorted(legal),
            piles,
            top,
            penalty,
            request,
            next,
        });
        let card = self.0.play(view, legal, phase);
        assert!(card.map_or(phase != Phase::PlayOrPass || view.is_empty(legal), |card| {
            view.sorted(legal).contains(&card)
        }));
        card
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request {
        self.0.request(view, kind)
    }

    fn swap<V: View>(&mut self, view: &V) -> Seat {
        self.0.swap(view)
    }
}

/// Plays one game on each engine, checks that they are the same game, and returns it.
fn play_both<D: Agent>(rules: &ShedRules, order: &[Card], agent: impl Fn() -> D) -> (Vec<Entry>, Ending) {
    let (naive_log, fast_log) = (Log::default(), Log::default());
    let naive = naive::play(rules, &mut Stacked(order), &mut Logged(agent(), &naive_log), &mut &naive_log);
    let fast =
        state::tests::play(rules, &mut Stacked(order), &mut Logged(agent(), &fast_log), &mut &fast_log);
    let (naive_log, fast_log) = (naive_log.into_inner(), fast_log.into_inner());
    naive_log.iter().zip(&fast_log).for_each(|(naive, fast)| assert_eq!(naive, fast));
    assert_eq!((naive, naive_log.len()), (fast, fast_log.len()));
    (naive_log, naive)
}

/// Plays any legal card, and now and then holds back. Its picks do not depend on an engine's order.
struct Fickle(Dice);

impl Agent for Fickle {
    fn play<V: View>(&mut self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card> {
        let holds_back = phase != Phase::PlayOrPass && self.0.below(6) == 0;
        (!view.is_empty(legal) && !holds_back)
            .then(|| view.sorted(legal)[self.0.below(view.count(legal)) as usize])
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request {
        let requests = view.rules().deck.requests(kind);
        requests[self.0.index(requests.len())]
    }

    fn swap<V: View>(&mut self, view: &V) -> Seat {
        (view.seat() + 1 + self.0.index(view.rules().players - 1)) % view.rules().players
    }
}

pub fn any_rules() -> impl Strategy<Value = ShedRules> {
    let one_of = |key: &'static str, values: &'static str| {
        select(values.split(' ').collect::<Vec<_>>()).prop_map(move |value| format!("{key}={value}"))
    };
    let settings = vec![
        one_of("players", "2 2 3 4 6 7 14 16"),
        one_of("hand", "1 2 3 5"),
        one_of("decks", "1 1 2 4 8"),
        one_of("suits", "H H,S H,S,C H,S,C,D"),
        one_of("ranks", "a,b,c a,b,c,d,e,f,g,h d,e,f,g,h,i,j,k,a,l,b,m,c"),
        one_of("stacking", "same-rank suit-or-rank upward any none"),
        one_of("overrides", "true false"),
        one_of("request-lasts", "one-turn until-met"),
        one_of("draw-limit", "1 3 unlimited"),
        one_of("play-drawn", "true false"),
        one_of("after-penalty", "lose-turn play"),
        one_of("finish-on-action", "true false"),
        one_of("opening", "starter dealer plain"),
        one_of("empty-pack", "reshuffle pass"),
        one_of("multiples", "none plain any any"),
        one_of("jump-in", "false false true"),
        one_of("blocked", "unfinished fewest-points"),
        one_of("match", "0 0 0 0 4"),
        one_of("max-turns", "1 20 150 150"),
        one_of(
            "bots",
            "random random greedy hoarder bluffer hoarder,bluffer,greedy* random,hoarder* own own,bluffer*",
        ),
        one_of("strategy.own.order", "a,b penalties,block wilds,c,plain none"),
        one_of("strategy.own.keep", "a b,c actions requests"),
        one_of("strategy.own.keep-until", "0 1 3"),
        one_of("strategy.own.keep-most", "1 255"),
        one_of("strategy.own.keep-penalty", "0 5"),
        one_of("strategy.own.substitute", "true false"),
        one_of("strategy.own.bluff", "0 30 100"),
        one_of("cards.c.wild", "false true"),
    ];
    let suitless = "cards.c.wild=true cards.c.suitless=true";
    let joker = select(vec![
        String::new(),
        String::new(),
        suitless.into(),
        format!("{suitless} cards.c.restricted=true"),
    ]);
    let power = (
        select(vec!["a", "b", "c", "a-H", "b-H"]),
        select(vec![
            "penalty=1",
            "penalty=5",
            "request=suit",
            "request=rank",
            "wild=true",
            "skip=true",
            "reverse=true",
            "copies=2",
            "copies=0",
            "penalty=2",
            "skip-if-two=true",
            "again=true",
            "cancel=same-rank",
            "cancel=any",
            "hands=swap",
            "hands=rotate",
            "points=7",
            "on-own-rank=false",
        ]),
    );
    let powers = prop::collection::vec(power.prop_map(|(row, power)| format!("cards.{row}.{power}")), 0..11);
    (settings, powers, joker).prop_filter_map("impossible", |(settings, powers, joker)| {
        rules_of(&[settings, powers, vec![joker]].concat().join(" ")).ok()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_engines_agree_move_by_move_and_conserve_cards_under_any_rules(rules in any_rules(), seed: u64) {
        let mut order: Vec<Card> = rules.deck.cards().collect();
        Dice::new(seed, Purpose::Game, 0).shuffle(&mut order);
        play_both(&rules, &order, || Fickle(Dice::new(seed, Purpose::GameSeed, 0)));
        // Which card `random` takes depends on the order in which an engine holds a hand.
        if rules.bots.iter().all(|bot| bot.style.strategy().is_some()) {
            play_both(&rules, &order, || Bots::new(GameSeed::new(seed, 0, rules.players)));
        }
    }
}

/// The cards named first, and then the rest of the deck.
fn stacked(rules: &ShedRules, names: &str) -> Vec<Card> {
    let mut rest = rules.deck.sorted(rules.deck.cards());
    let take = |name| rest.remove(rest.iter().position(|&card| rules.deck.name(card) == name).expect(name));
    let named: Vec<Card> = names.split_whitespace().filter(|name| *name != "|").map(take).collect();
    [named, rest].concat()
}

/// The turns of a game, each in a few words: `1: 2-H`, `2: takes 2 +3-S +4-S`.
fn turns(rules: &ShedRules, log: &[Entry]) -> Vec<String> {
    let mut turns = vec![String::new()];
    for entry in log {
        let words = match *entry {
            Entry::Event(Event::Turn(seat)) => {
                turns.push(format!("{}:", seat + 1));
                continue;
            }
            Entry::Event(Event::JumpedIn(seat)) => {
                turns.push(format!("{} jumps in:", seat + 1));
                continue;
            }
            Entry::Event(Event::PenaltyCancelled(penalty)) => format!("cancels {}", penalty.cards),
            Entry::Event(Event::Swapped(_, other)) => format!("swaps with {}", other + 1),
            Entry::Event(Event::TurnedUp(card) | Event::Played(card)) => rules.deck.name(card),
            Entry::Event(Event::Drew(_, Some(card))) => format!("+{}", rules.deck.name(card)),
            Entry::Event(Event::PenaltyTaken(penalty)) => format!("takes {}", penalty.cards),
            Entry::Event(Event::Requested(_, request)) => format!("asks {}", rules.deck.named(request)),
            Entry::Event(Event::RequestEnded(_, fate)) => format!("{fate:?}"),
            Entry::Event(event @ (Event::Passed | Event::Reshuffled | Event::Reversed | Event::Rotated)) => {
                format!("{event:?}")
            }
            _ => continue,
        };
        *turns.last_mut().unwrap() += &format!(" {words}");
    }
    turns.iter().map(|turn| turn.trim().to_owned()).collect()
}

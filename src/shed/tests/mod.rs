//! Both engines on the same stacked pack, move by move.

mod bots;
mod faults;

use std::{cell::RefCell, convert::Infallible};

use proptest::{prelude::*, sample::select};

use super::{bots::Random, source::Source, view::Penalty, *};
use crate::{
    sim::{Dice, Purpose},
    testing::seeded,
};

fn rules_of(assignments: &str) -> Result<ShedRules> {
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

#[derive(Debug, PartialEq)]
enum Entry {
    Event(Event),
    Choice {
        moment: Moment,
        legal: Vec<Card>,
        piles: Vec<Vec<Card>>,
        top: Card,
        penalty: Penalty,
        request: Option<Request>,
        next: Seat,
    },
}

type Log = RefCell<Vec<Entry>>;

impl Watcher for &Log {
    fn see(&mut self, event: Event) {
        self.borrow_mut().push(Entry::Event(event));
    }
}

/// Logs the whole state at each choice, and checks that every card is in exactly one place.
struct Logged<'a, D>(D, &'a Log);

impl<D: Decider> Decider for Logged<'_, D> {
    type Quit = D::Quit;

    fn play<V: View>(&mut self, view: &V, legal: &V::Cards, moment: Moment) -> Result<Option<Card>, D::Quit> {
        let (piles, top) = (view.piles(), view.top());
        let mut cards = piles.concat();
        cards.push(top);
        cards.sort_unstable();
        assert!(cards.into_iter().eq(view.rules().deck.cards()), "a card was lost or doubled");
        let (penalty, request, next) = (view.penalty(), view.request(), view.next_seat());
        self.1.borrow_mut().push(Entry::Choice {
            moment,
            legal: view.sorted(legal),
            piles,
            top,
            penalty,
            request,
            next,
        });
        let card = self.0.play(view, legal, moment)?;
        assert!(card.map_or(moment != Moment::PlayOrPass || view.is_empty(legal), |card| {
            view.sorted(legal).contains(&card)
        }));
        Ok(card)
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Result<Request, D::Quit> {
        self.0.request(view, kind)
    }
}

/// Plays one game on each engine, checks that they are the same game, and returns it.
fn play_both<D: Decider<Quit = Infallible>>(
    rules: &ShedRules,
    order: &[Card],
    decider: impl Fn() -> D,
) -> (Vec<Entry>, Ending) {
    fn on_bitboards<const WORDS: usize, D: Decider>(
        rules: &ShedRules,
        order: &[Card],
        decider: impl Fn() -> D,
        log: &Log,
    ) -> Result<Ending, D::Quit> {
        // The game before must leave nothing behind.
        let mut engine = fast::Engine::<WORDS>::new(rules);
        let Luck { mut pack, choices, .. } = Luck::new(1, 0, rules.players);
        let Ok(_) = engine.play(&mut pack, &mut Bots::new(&rules.bots, 0, choices), &mut &Log::default());
        engine.play(&mut Stacked(order), &mut Logged(decider(), log), &mut &*log)
    }
    let (naive_log, fast_log) = (Log::default(), Log::default());
    let Ok(naive) =
        naive::play(rules, &mut Stacked(order), &mut Logged(decider(), &naive_log), &mut &naive_log);
    let Ok(fast) = match rules.deck.len() {
        ..=64 => on_bitboards::<1, D>(rules, order, decider, &fast_log),
        65..=128 => on_bitboards::<2, D>(rules, order, decider, &fast_log),
        _ => on_bitboards::<4, D>(rules, order, decider, &fast_log),
    };
    let (naive_log, fast_log) = (naive_log.into_inner(), fast_log.into_inner());
    naive_log.iter().zip(&fast_log).for_each(|(naive, fast)| assert_eq!(naive, fast));
    assert_eq!((naive, naive_log.len()), (fast, fast_log.len()));
    (naive_log, naive)
}

/// Plays any legal card, and now and then holds back. Its picks do not depend on an engine's order.
struct Fickle(Random);

impl Decider for Fickle {
    type Quit = Infallible;

    fn play<V: View>(
        &mut self,
        view: &V,
        legal: &V::Cards,
        moment: Moment,
    ) -> Result<Option<Card>, Infallible> {
        let Random(dice) = &mut self.0;
        let holds_back = moment != Moment::PlayOrPass && dice.below(6) == 0;
        Ok((!view.is_empty(legal) && !holds_back)
            .then(|| view.sorted(legal)[dice.below(view.count(legal)) as usize]))
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Result<Request, Infallible> {
        self.0.request(view, kind)
    }
}

fn any_rules() -> impl Strategy<Value = ShedRules> {
    let one_of = |key: &'static str, values: &'static str| {
        select(values.split(' ').collect::<Vec<_>>()).prop_map(move |value| format!("{key}={value}"))
    };
    let settings = vec![
        one_of("players", "2 2 3 4 7 16"),
        one_of("hand", "1 2 3 5"),
        one_of("decks", "1 1 2 4 8"),
        one_of("suits", "H H,S H,S,C,D"),
        one_of("ranks", "a,b,c a,b,c,d,e,f,g,h"),
        one_of("stacking", "same-rank any none"),
        one_of("overrides", "true false"),
        one_of("request-lasts", "one-turn until-met"),
        one_of("draw-limit", "1 3 unlimited"),
        one_of("play-drawn", "true false"),
        one_of("after-penalty", "lose-turn play"),
        one_of("finish-on-action", "true false"),
        one_of("opening", "starter dealer plain"),
        one_of("empty-pack", "reshuffle pass"),
        one_of("max-turns", "1 20 150 150"),
        one_of("bots", "greedy hoarder bluffer hoarder,bluffer,greedy*"),
        one_of("cards.c.suitless", "false false true"),
        one_of("cards.c.wild", "false true true"),
    ];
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
        ]),
    );
    let powers = prop::collection::vec(power.prop_map(|(row, power)| format!("cards.{row}.{power}")), 0..9);
    (settings, powers).prop_filter_map("impossible", |(settings, powers)| {
        rules_of(&[settings, powers].concat().join(" ")).ok()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_engines_agree_move_by_move_and_conserve_cards_under_any_rules(rules in any_rules(), seed: u64) {
        let dice = || Dice::new(seed, Purpose::Choices, 0);
        let mut order: Vec<Card> = rules.deck.cards().collect();
        Dice::new(seed, Purpose::Game, 0).shuffle(&mut order);
        play_both(&rules, &order, || Fickle(Random(dice())));
        play_both(&rules, &order, || Bots::new(&rules.bots, 1, dice()));
    }
}

/// The cards named first, and then the rest of the deck.
fn stacked(rules: &ShedRules, names: &str) -> Vec<Card> {
    let mut rest: Vec<Card> = rules.deck.cards().collect();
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
            Entry::Event(Event::TurnedUp(card) | Event::Played(card)) => rules.deck.name(card),
            Entry::Event(Event::Drew(card)) => format!("+{}", rules.deck.name(card)),
            Entry::Event(Event::PenaltyTaken(penalty)) => format!("takes {}", penalty.cards),
            Entry::Event(Event::Requested(_, request)) => format!("asks {}", rules.deck.named(request)),
            Entry::Event(Event::RequestEnded(_, fate)) => format!("{fate:?}"),
            Entry::Event(event @ (Event::Passed | Event::Reshuffled | Event::Reversed)) => {
                format!("{event:?}")
            }
            _ => continue,
        };
        *turns.last_mut().unwrap() += &format!(" {words}");
    }
    turns.iter().map(|turn| turn.trim().to_owned()).collect()
}

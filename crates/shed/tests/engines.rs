//! The naive engine and the state on the same stacked pack, move by move.

use std::cell::RefCell;

use oddsmith_core::sim::{Dice, Purpose};
use oddsmith_shed::{
    Action, Card, CompiledRules, Ending, Event, GameSeed, Observer, Penalty, Phase, Request, RequestKind,
    Seat, SeatView, ShedRules, View,
    internals::{CardSet, Chance, Exposed, Pack, PlayDrawn, Referee, Source, Table},
    naive::{self, Agent, Bots},
};
use oddsmith_testing::seeded;
use proptest::prelude::*;

use crate::random_rules::any_rules;

pub fn sorted<V: View>(view: &V, cards: &V::Cards) -> Vec<Card> {
    let mut list: Vec<Card> = (0..view.count(cards)).map(|n| view.nth(cards, n)).collect();
    list.sort_unstable();
    list
}

/// Always gives the card that comes first in this order. It also counts the tosses, whose results follow a pattern.
struct Stacked<'a>(&'a [Card], u32);

impl Stacked<'_> {
    fn next_toss(&mut self, percent: u8) -> bool {
        self.1 += 1;
        self.1 * 37 % 100 < percent.into()
    }

    fn place(&self, card: Card) -> Option<usize> {
        self.0.iter().position(|&other| other == card)
    }
}

impl Source for Stacked<'_> {
    fn toss(&mut self, percent: u8) -> bool {
        self.next_toss(percent)
    }

    fn shuffle(&mut self, pack: &mut [Card]) {
        pack.sort_by_cached_key(|&card| std::cmp::Reverse(self.place(card)));
    }

    fn pick(&mut self, pack: &[Card], allowed: impl Fn(Card) -> bool) -> usize {
        let place_in_pack = |card: &Card| pack.iter().position(|other| other == card);
        self.0.iter().filter(|&&card| allowed(card)).find_map(place_in_pack).unwrap()
    }
}

impl Chance for Stacked<'_> {
    fn toss(&mut self, percent: u8) -> bool {
        self.next_toss(percent)
    }

    fn place_in(&mut self, pack: &Pack) -> u32 {
        pack.place_of(self.one_of(pack.cards()))
    }

    fn one_of(&mut self, cards: CardSet) -> Card {
        *self.0.iter().find(|&&card| cards.holds(card)).unwrap()
    }

    fn draw_in_vain(&mut self) {}
}

#[derive(Debug, PartialEq)]
pub enum Entry {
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
        neighbours: [Seat; 2],
    },
}

#[derive(Default)]
struct Log(RefCell<Vec<Entry>>);

impl Observer for &Log {
    fn see(&mut self, event: Event) {
        self.0.borrow_mut().push(Entry::Event(event));
    }

    fn looks_into_hands(&self) -> bool {
        true
    }

    fn see_options(&mut self, legal_cards: u32) {
        self.0.borrow_mut().push(Entry::Options(legal_cards));
    }

    fn see_request_backed(&mut self, is_backed: bool) {
        self.0.borrow_mut().push(Entry::RequestBacked(is_backed));
    }
}

fn may_decline<V: View>(view: &V, legal: &V::Cards, phase: Phase) -> bool {
    let could_only_cheat = view.is_empty(&view.among(legal, !view.cheats(phase)));
    match phase {
        Phase::Discard | Phase::Give => false,
        Phase::PlayOrPass => could_only_cheat,
        Phase::PlayDrawnOrKeep => could_only_cheat || view.rules().play_drawn != PlayDrawn::Must,
        _ => true,
    }
}

/// Logs the whole state at each choice, and checks that every card is in exactly one place.
struct Logged<'a, D>(D, &'a Log);

impl<D: Agent> Agent for Logged<'_, D> {
    fn play<V: Exposed>(&mut self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card> {
        let (piles, top) = (view.piles(), view.top());
        let mut cards = piles.concat();
        cards.push(top);
        cards.sort_unstable();
        assert!(cards.into_iter().eq(view.rules().deck.cards()), "a card was lost or doubled");
        let (penalty, request) = (view.penalty(), view.request());
        self.1.0.borrow_mut().push(Entry::Choice {
            phase,
            legal: sorted(view, legal),
            piles,
            top,
            penalty,
            request,
            neighbours: [view.previous_seat(), view.next_seat()],
        });
        let card = self.0.play(view, legal, phase);
        assert!(card.map_or(may_decline(view, legal, phase), |card| sorted(view, legal).contains(&card)));
        card
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request {
        self.0.request(view, kind)
    }

    fn swap<V: View>(&mut self, view: &V) -> Seat {
        self.0.swap(view)
    }

    fn choose<V: View>(&mut self, view: &V) -> Seat {
        self.0.choose(view)
    }

    fn challenges<V: View>(&mut self, view: &V) -> bool {
        self.0.challenges(view)
    }
}

/// Plays a game as [`naive::play`] does: with any cards, and any agent.
fn play_on_the_state(
    rules: &ShedRules,
    chance: &mut impl Chance,
    agent: &mut impl Agent,
    observer: &mut impl Observer,
) -> Ending {
    let compiled = &CompiledRules::new(rules);
    let mut referee = Referee { compiled, table: &mut Table::new(compiled), chance, observer };
    referee.start();
    loop {
        let table = &*referee.table;
        let view = SeatView::of_mover(compiled, table, 0);
        let action = match table.phase {
            Phase::Over => return table.ending(compiled),
            Phase::Swap => Action::Swap(agent.swap(&view)),
            Phase::Choose => Action::Choose(agent.choose(&view)),
            Phase::ChallengeOrAccept if agent.challenges(&view) => Action::Challenge,
            Phase::ChallengeOrAccept => Action::Accept,
            Phase::Request(kind) => Action::Request(agent.request(&view, kind)),
            phase => agent
                .play(&view, &table.legal, phase)
                .map(Action::Play)
                .or(phase.instead_of_a_card())
                .unwrap(),
        };
        referee.apply(action);
    }
}

/// Plays one game on each engine, checks that they are the same game, and returns it.
pub fn play_both<D: Agent>(rules: &ShedRules, order: &[Card], agent: impl Fn() -> D) -> (Vec<Entry>, Ending) {
    let (naive_log, fast_log) = (Log::default(), Log::default());
    let naive = naive::play(rules, &mut Stacked(order, 0), &mut Logged(agent(), &naive_log), &mut &naive_log);
    let fast =
        play_on_the_state(rules, &mut Stacked(order, 0), &mut Logged(agent(), &fast_log), &mut &fast_log);
    let (naive_log, fast_log) = (naive_log.0.into_inner(), fast_log.0.into_inner());
    naive_log.iter().zip(&fast_log).for_each(|(naive, fast)| assert_eq!(naive, fast));
    assert_eq!((naive, naive_log.len()), (fast, fast_log.len()));
    (naive_log, naive)
}

/// Plays any legal card, and now and then holds back. Its picks do not depend on an engine's order.
struct Fickle(Dice);

impl Agent for Fickle {
    fn play<V: Exposed>(&mut self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card> {
        let holds_back = may_decline(view, legal, phase) && self.0.below(6) == 0;
        (!view.is_empty(legal) && !holds_back)
            .then(|| sorted(view, legal)[self.0.below(view.count(legal)) as usize])
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request {
        let requests = view.rules().deck.requests(kind);
        requests[self.0.index(requests.len())]
    }

    fn swap<V: View>(&mut self, view: &V) -> Seat {
        view.rivals().nth(self.0.index(view.rivals().count())).unwrap()
    }

    fn choose<V: View>(&mut self, view: &V) -> Seat {
        self.swap(view)
    }

    fn challenges<V: View>(&mut self, _: &V) -> bool {
        self.0.below(2) == 0
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_engines_agree_move_by_move_and_conserve_cards_under_any_rules(rules in any_rules(), seed: u64) {
        let mut order: Vec<Card> = rules.deck.cards().collect();
        Dice::new(seed, Purpose::Game, 0).shuffle(&mut order);
        play_both(&rules, &order, || Fickle(Dice::new(seed, Purpose::GameSeed, 0)));
        // Which card `random` takes depends on the order in which an engine holds a hand.
        if rules.bots.iter().all(|bot| bot.style.strategy().is_some_and(|strategy| strategy.mistakes == 0)) {
            play_both(&rules, &order, || Bots::new(GameSeed::new(seed, 0, rules.players)));
        }
    }
}

/// The cards named first, and then the rest of the deck.
pub fn stacked(rules: &ShedRules, names: &str) -> Vec<Card> {
    let mut rest = rules.deck.sorted(rules.deck.cards());
    let take = |name| rest.remove(rest.iter().position(|&card| rules.deck.name(card) == name).expect(name));
    let named: Vec<Card> = names.split_whitespace().filter(|name| *name != "|").map(take).collect();
    [named, rest].concat()
}

/// The turns of a game, each in a few words: `1: 2-H`, `2: takes 2 +3-S +4-S`.
pub fn turns(rules: &ShedRules, log: &[Entry]) -> Vec<String> {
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
            Entry::Event(Event::Discarded(card)) => format!("-{}", rules.deck.name(card)),
            Entry::Event(Event::LastPenalty(seat, penalty)) => {
                format!("seat {} takes {}", seat + 1, penalty.cards)
            }
            Entry::Event(Event::Swapped(_, other)) => format!("swaps with {}", other + 1),
            Entry::Event(Event::TurnedUp(card) | Event::Played(card)) => rules.deck.name(card),
            Entry::Event(Event::Drew(_, Some(card))) => format!("+{}", rules.deck.name(card)),
            Entry::Event(Event::PenaltyTaken(penalty)) => format!("takes {}", penalty.cards),
            Entry::Event(Event::Requested(_, request)) => format!("asks {}", rules.deck.named(request)),
            Entry::Event(Event::RequestEnded(_, fate)) => format!("{fate:?}"),
            Entry::Event(
                event @ (Event::Passed
                | Event::Reshuffled
                | Event::Reversed
                | Event::Rotated
                | Event::WentOut
                | Event::PowersLost
                | Event::AcceptedSkip
                | Event::Called
                | Event::Forgot
                | Event::Left),
            ) => {
                format!("{event:?}")
            }
            Entry::Event(Event::PutAway(seat, card)) => format!("{}-{}", seat + 1, rules.deck.name(card)),
            Entry::Event(Event::Gave(moved) | Event::Took(moved)) => {
                format!("{}>{}>{}", moved.from + 1, rules.deck.name(moved.card.unwrap()), moved.to + 1)
            }
            Entry::Event(Event::Challenged { had_cheated, .. }) => format!("challenges {had_cheated}"),
            Entry::Event(Event::PutOut(seat)) => format!("{} is out", seat + 1),
            _ => continue,
        };
        *turns.last_mut().unwrap() += &format!(" {words}");
    }
    turns.iter().map(|turn| turn.trim().to_owned()).collect()
}

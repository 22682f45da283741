//! The state as a value: copied, refused, hidden and dealt anew.

use oddsmith_core::sim::{Dice, Purpose};
use oddsmith_shed::{
    Action, Card, CompiledRules, Event, GameSeed, Request, RequestKind, SeatView, ShedRules, State, View,
    internals::Exposed,
};
use oddsmith_testing::{assert_even, seeded};
use proptest::prelude::*;

use crate::{random_rules::any_rules, rules_of};

/// A game at each of its first decisions, as random legal actions lead to them.
pub fn moments(rules: &ShedRules, seed: u64) -> impl Iterator<Item = State> {
    let first = State::new(CompiledRules::new(rules), GameSeed::new(seed, 0, rules.players));
    let mut dice = Dice::new(seed, Purpose::Game, 0);
    let next = move |state: &State| {
        let (mut next, actions) = (state.clone(), state.legal_actions());
        assert_eq!(actions.is_empty(), state.ending().is_some());
        state.to_move()?;
        next.apply(actions[dice.index(actions.len())]).unwrap();
        Some(next)
    };
    std::iter::successors(Some(first), next).take(40)
}

fn played_out(mut state: State) -> Vec<Event> {
    while state.ending().is_none() {
        state.let_bot_move();
    }
    state.history().to_vec()
}

fn every_action(rules: &ShedRules) -> Vec<Action> {
    let requests = [RequestKind::Suit, RequestKind::Rank]
        .into_iter()
        .flat_map(|kind| (0..10).map(move |named| Request { kind, named }));
    let cards = rules.deck.cards().chain([Card(u8::MAX)]).map(Action::Play);
    cards
        .chain(requests.map(Action::Request))
        .chain((0..=16).map(Action::Swap))
        .chain((0..=16).map(Action::Choose))
        .chain([
            Action::Draw,
            Action::TakePenalty,
            Action::Keep,
            Action::Pass,
            Action::Accept,
            Action::Challenge,
        ])
        .collect()
}

/// Everything that a view tells.
fn seen(view: SeatView) -> impl PartialEq + std::fmt::Debug + use<> {
    let held: Vec<u32> = (0..view.rules().players).map(|seat| view.held_by(seat)).collect();
    let piles = (view.cards(), view.legal_cards(), view.discards(), view.top(), view.pack_size(), held);
    (piles, view.penalty(), view.request(), view.next_seat(), Vec::from_iter(view.history()))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_copy_made_at_any_moment_plays_on_as_the_original_does(rules in any_rules(), seed: u64) {
        let mut state = State::new(CompiledRules::new(&rules), GameSeed::new(seed, 0, rules.players));
        let mut copies = Vec::new();
        while state.ending().is_none() {
            copies.push(state.clone());
            state.let_bot_move();
        }
        for copy in copies {
            prop_assert_eq!(&played_out(copy), state.history());
        }
    }

    #[test]
    fn just_the_legal_actions_are_taken_and_the_others_change_nothing(rules in any_rules(), seed: u64) {
        for state in moments(&rules, seed) {
            let legal = state.legal_actions();
            for action in every_action(&rules) {
                let mut tried = state.clone();
                prop_assert_eq!(tried.apply(action).is_ok(), legal.contains(&action));
                let is_unchanged = (&tried.table, &tried.rng, tried.history()) == (&state.table, &state.rng, state.history());
                prop_assert_eq!(is_unchanged, !legal.contains(&action));
            }
        }
    }

    #[test]
    fn a_new_deal_looks_the_same_and_depends_on_no_unseen_card(rules in any_rules(), seed: u64) {
        for (state, seat) in moments(&rules, seed).zip((0..rules.players).cycle()) {
            let other = state.view(seat).redeal(1);
            prop_assert_eq!(seen(other.view(seat)), seen(state.view(seat)));
            let mut cards = other.view(seat).piles().concat();
            cards.push(other.table.top);
            cards.sort_unstable();
            prop_assert!(cards.into_iter().eq(rules.deck.cards()));
            let [one, another] = [&state, &other].map(|state| played_out(state.view(seat).redeal(2)));
            prop_assert_eq!(one, another);
        }
    }
}

#[test]
fn a_new_deal_gives_the_other_hand_each_unseen_card_equally_often() {
    let rules = rules_of("decks=1 hand=1").unwrap();
    let state = State::new(CompiledRules::new(&rules), GameSeed::new(1, 0, 2));
    let mut counts = vec![0; 52];
    for seed in 0..20_000 {
        counts[usize::from(state.view(0).redeal(seed).view(1).cards()[0].0)] += 1;
    }
    counts.retain(|&count| count > 0);
    assert_eq!(counts.len(), 50);
    assert_even(&counts);
}

#[test]
fn a_seats_history_shows_no_card_that_went_to_another_hand() {
    let state = moments(&rules_of("players=3").unwrap(), 1).last().unwrap();
    let dealt_or_drawn = |event| match event {
        Event::Dealt(seat, card) | Event::Drew(seat, card) => Some((seat, card)),
        _ => None,
    };
    let cards: Vec<_> = state.view(1).history().filter_map(dealt_or_drawn).collect();
    assert!(cards.len() > 15 && cards.iter().all(|&(seat, card)| card.is_some() == (seat == 1)));
}

#[test]
fn a_card_that_is_given_or_taken_is_seen_only_by_the_two_players() {
    let rules = rules_of("players=3 ranks=a,b,c cards.a.give=1 cards.b.take=1").unwrap();
    let mut state = State::new(CompiledRules::new(&rules), GameSeed::new(1, 0, 3));
    while state.ending().is_none() {
        state.let_bot_move();
    }
    for seat in 0..3 {
        let moved = Vec::from_iter(state.view(seat).history().filter_map(|event| match event {
            Event::Gave(transfer) | Event::Took(transfer) => Some(transfer),
            _ => None,
        }));
        assert!(moved.iter().any(|transfer| transfer.card.is_none()));
        assert!(
            moved
                .iter()
                .all(|transfer| transfer.card.is_some() == [transfer.from, transfer.to].contains(&seat))
        );
    }
}

#[test]
fn a_person_is_fined_exactly_when_they_do_not_call() {
    let rules = rules_of("ranks=3 hand=2 call-fine=2 forget=50").unwrap();
    for (seed, calls) in (0..20).zip([true, false].into_iter().cycle()) {
        let mut state = State::new(CompiledRules::new(&rules), GameSeed::new(seed, 0, 2));
        state.apply_by_person(state.legal_actions()[0], calls).unwrap();
        assert_eq!(state.view(0).cards().len(), if calls { 1 } else { 3 });
    }
}

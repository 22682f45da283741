use oddsmith_shed::{
    Card,
    internals::{CardSet, Pack},
};
use proptest::prelude::*;

fn any_set() -> impl Strategy<Value = CardSet> {
    prop::array::uniform4(prop_oneof![Just(0), Just(u64::MAX), any::<u64>()]).prop_map(CardSet)
}

fn list(set: CardSet) -> Vec<Card> {
    (0..=u8::MAX).map(Card).filter(|&card| set.holds(card)).collect()
}

proptest! {
    #![proptest_config(oddsmith_testing::seeded(300))]

    #[test]
    fn the_nth_card_is_the_nth_in_a_list(set in any_set()) {
        prop_assert!(set.cards().eq(list(set)));
        prop_assert!((0..set.len()).map(|n| set.nth(n)).eq(list(set)));
    }

    #[test]
    fn a_pack_gives_up_the_cards_that_a_list_would(set in any_set(), picks: [usize; 32]) {
        let (mut pack, mut list) = (Pack::new(set), list(set));
        for pick in picks.into_iter().cycle().take(list.len()) {
            let n = pick % list.len();
            prop_assert_eq!(pack.place_of(list[n]), n as u32);
            prop_assert_eq!(pack.take(n as u32), list.remove(n));
            prop_assert_eq!(pack, Pack::new(list.iter().map(|card| card.0).collect()));
        }
    }
}

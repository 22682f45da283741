use oddsmith_shed::{
    Action, CompiledRules, GameSeed, State,
    internals::{DiscardCounts, Encoding},
};
use oddsmith_testing::seeded;
use proptest::prelude::*;

use crate::random_rules::any_rules;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_numbers_are_the_legal_actions_and_show_no_hidden_card(rules in any_rules(), seed: u64) {
        let encoding = Encoding::new(&rules);
        let (actions, features) = (encoding.action_names().len(), encoding.feature_names().len());
        let rows = |game: &State, seat, discards: &mut DiscardCounts| {
            let (mut seen, mut legal) = (vec![0.0; features], vec![0; actions]);
            encoding.count_discards(&game.view(seat), discards);
            encoding.observe(&game.view(seat), discards, &mut seen);
            encoding.mark_legal(&game.view(seat), &mut legal);
            (seen, legal)
        };
        let named = |action| match action {
            Action::Play(card) => rules.deck.name(card),
            other => format!("{other:?}"),
        };
        let mut game = State::new(CompiledRules::new(&rules), GameSeed::new(seed, 0, rules.players));
        let mut kept = DiscardCounts::NONE;
        for step in 0..60 {
            let Some(mover) = game.to_move() else { break };
            let marked = rows(&game, mover, &mut kept).1.into_iter().enumerate().filter(|&(_, mark)| mark == 1);
            let marked = Vec::from_iter(marked.map(|(number, _)| encoding.legal_action(&game.view(mover), number).unwrap()));
            let [found, expected] = [&marked, &game.legal_actions()]
                .map(|some| std::collections::BTreeSet::from_iter(some.iter().copied().map(named)));
            prop_assert_eq!(found, expected);
            for seat in 0..rules.players {
                let (dealt_again, mut fresh) = (game.view(seat).redeal(seed ^ step), DiscardCounts::NONE);
                prop_assert_eq!(rows(&game, seat, &mut kept), rows(&dealt_again, seat, &mut fresh));
            }
            game.apply(marked[(seed >> step) as usize % marked.len()]).unwrap();
        }
    }
}

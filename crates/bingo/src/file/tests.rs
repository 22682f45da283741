use oddsmith_readers::table::Document;
use oddsmith_testing::seeded;
use proptest::prelude::*;

use super::*;
use crate::{
    Unique, check,
    testing::{any_rules, rules_of},
};

fn formats() -> impl Strategy<Value = Format> {
    let settings = [
        "preset=75-ball",
        "preset=90-ball",
        "rows=2 columns=2 first-ball=0",
        "rows=1 columns=1",
        "rows=3 columns=3 free-centre=true",
    ];
    prop::sample::select(settings.map(|settings| rules_of(settings).unwrap().format).to_vec())
}

/// Reading must end in whole cards of real balls, or in a message.
fn assert_whole_or_refused(text: &str, format: &Format) {
    let document = Document::of_text(text);
    match ParsedCards::parse(&document, format) {
        Ok(found) => {
            assert_eq!(found.cells.len(), found.names.len() * format.cells());
            assert!(found.cells.iter().all(|&ball| usize::from(ball) < format.balls || ball == crate::BLANK));
        }
        Err(error) => assert!(advice::add(error, &document, format).to_string().contains('⟦')),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_dealt_set_reads_back_the_same_and_passes_the_check(rules in any_rules(), seed: u64) {
        let (named, mut text) = (rules.first_set(seed).unwrap(), Vec::new());
        write(&mut text, &rules.format, named.names.iter().cloned().zip(named.set.cards())).unwrap();
        let file = CardFile::new("".as_ref(), &rules.format, ParsedCards::parse(&Document::of_text(str::from_utf8(&text).unwrap()), &rules.format).unwrap());
        prop_assert_eq!(file.in_play(Turnout { players: rules.order().players, invited: rules.order().players, cards_per_player: 1 }), named);
        let unique: Unique = rules.order().unique;
        check(&rules.format, &file.cells, &Default::default(), &mut |fault| assert!(fault.kind.is_allowed(unique), "{}", (fault.detail)()));
    }

    #[test]
    fn arbitrary_bytes_never_panic(bytes: Vec<u8>, format in formats()) {
        assert_whole_or_refused(&String::from_utf8_lossy(&bytes), &format);
    }

    #[test]
    fn nor_does_text_that_nearly_is_cards(
        text in r#"([0-9]{1,2}[,; \t]|[0-9]{1,2},|\n|FREE|r[0-3]c[0-3],|b1,o1,|é|card,|player,|["\[\]{}:,]|99999999999999999999){0,90}"#,
        format in formats(),
    ) {
        assert_whole_or_refused(&text, &format);
    }
}

use std::path::Path;

use oddsmith_bingo::{BLANK, Bingo, CardFile, Format, check, file::write};
use oddsmith_core::{
    error::Result,
    sim::settings::{Files, Loader, Settings},
};
use oddsmith_testing::seeded;
use proptest::prelude::*;

use crate::{order_of, random_rules::any_rules, rules_of};

const PATH: &str = "cards.csv";

/// A folder in which every file has these bytes.
#[derive(Debug)]
struct Saved(Vec<u8>);

impl Loader for Saved {
    fn has(&self, _: &Path) -> bool {
        true
    }

    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>> {
        Ok(self.0.clone())
    }
}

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
    let files = Files::new(Saved(text.into()));
    match CardFile::read(&files, PATH.as_ref(), format) {
        Ok(file) => {
            assert_eq!(file.cells.len(), file.names.len() * file.format.cells());
            assert!(file.cells.iter().all(|&ball| usize::from(ball) < file.format.balls || ball == BLANK));
        }
        Err(error) => {
            let is_text = files.read(PATH.as_ref(), 1).is_ok();
            assert!(!is_text || error.to_string().contains('⟦'), "no setting is advised: {error}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_dealt_set_reads_back_the_same_and_passes_the_check(rules in any_rules(), seed: u64) {
        let (named, mut text) = (rules.first_set(seed).unwrap(), Vec::new());
        write(&mut text, &rules.format, named.names.iter().cloned().zip(named.set.cards())).unwrap();
        let file = CardFile::read(&Files::new(Saved(text)), PATH.as_ref(), &rules.format).unwrap();
        let order = order_of(&rules);
        let everyone = format!("players={} cards-per-player={}", order.players, order.cards_per_player);
        let turnout = file.turnout(&Settings::of(&Bingo::new(), &everyone).unwrap()).unwrap();
        prop_assert_eq!(file.in_play(turnout), named);
        check(&rules.format, &file.cells, &Default::default(), &mut |fault| assert!(fault.kind.is_allowed(order.unique), "{}", (fault.detail)()));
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

//! `caller.html`: one file that calls a game and checks claims, with no network.

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::{Night, calls::FOR_PARTIES};
use crate::bingo::{BLANK, Ball, CallOrder};
use crate::output::prose::figure::capital;

pub fn caller(night: Night, orders: &[CallOrder]) -> Markup {
    let data = data(night, orders);
    html! {
        (night.head(include_str!("caller.css")))
        header {
            h1 dir="auto" { (night.title) }
            label { "Calls "
                select #source {
                    option value="fair" { "A fair draw" }
                    @for draw in 0..orders.len() { option value=(draw) { "Prepared draw " (draw + 1) } }
                    option value="hand" { "Drawn by hand" }
                }
            }
            button #restart { "New game" }
        }
        main {
            section #stage {
                p #round {}
                p #call dir="auto" aria-live="polite" {}
                ol #last aria-label="The calls before" {}
                div.row {
                    button #next .main { "Next call" }
                    form #entry .row {
                        input #drawn list="labels" autocomplete="off" aria-label="What was drawn" placeholder="What was drawn";
                        button.main { "Call" }
                    }
                    button #undo { "Undo" }
                }
                datalist #labels {}
                p #notice role="alert" {}
                p #chosen .aside { (FOR_PARTIES) }
            }
            section #claims {
                form #check .row {
                    input #number autocomplete="off" aria-label="Card number" placeholder="Card number";
                    button { "Check a claim" }
                }
                ul #verdict aria-live="polite" {}
                div #card {}
            }
            section #board aria-label="The board" {}
        }
        // No text of the user's can end the element early, since it has no `<`.
        script #data type="application/json" data-checksum=(crc32fast::hash(data.as_bytes())) {
            (PreEscaped(data.replace('<', "\\u003c")))
        }
        script type="module" { (PreEscaped(include_str!("caller.js"))) }
    }
}

/// The `Game` and the cards, as `caller.js` describes them.
fn data(Night { rules, cards, .. }: Night, orders: &[CallOrder]) -> String {
    let format = &rules.format;
    let prizes = rules.prizes.iter().map(
        |prize| json!({ "title": capital(&prize.title), "needed": prize.needed, "groups": prize.groups }),
    );
    let game = json!({
        "labels": Value::from_iter((0..format.balls as Ball).map(|ball| format.label(ball))),
        "hasWords": format.words.is_some(),
        "letters": format.letters().unwrap_or_default(),
        "columns": format.columns,
        "blank": BLANK,
        "blanks": Value::from_iter((0..format.cells()).map(|cell| format.blank_label(cell))),
        "precalled": rules.pace.precalled,
        "prizes": Value::from_iter(prizes),
        "orders": Value::from_iter(orders.iter().map(|order| &order.balls[..])),
    });
    // A million cards are written as they are, without a `Value` for each ball.
    let cards: Vec<_> = cards
        .names
        .iter()
        .zip(cards.set.cards())
        .map(|(name, balls)| (&name.card, &name.player, balls))
        .collect();
    serde_json::to_string(&(game, cards)).expect("it is plain data")
}

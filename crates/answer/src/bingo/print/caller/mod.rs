//! `caller.html`: one file that calls a game and checks claims, with no network.

use maud::{Markup, PreEscaped, html};
use oddsmith_bingo::{BLANK, Ball, CallOrder, Layout};
use oddsmith_core::section::figure::capital;
use serde_json::{Value, json};

use super::{Night, calls::FOR_PARTIES};
use crate::bingo::PreparedCalls;

/// The modules of the page's script. Each comes after the modules that it imports.
const MODULES: [&str; 8] = [
    include_str!("game.js"),
    include_str!("progress.js"),
    include_str!("storage.js"),
    include_str!("claims.js"),
    include_str!("lookup.js"),
    include_str!("view.js"),
    include_str!("controls.js"),
    include_str!("main.js"),
];

/// Without prepared calls, the page draws fairly and every card is in play.
pub fn caller(night: Night, prepared: Option<&PreparedCalls>) -> Markup {
    let orders = prepared.map_or(&[][..], |prepared| &prepared.draws.orders);
    let in_play = prepared.map_or(night.cards, |prepared| &prepared.in_play);
    let (game, cards) = (game(night, orders, in_play.names.len()), cards(night));
    let data = format!("[{game},{cards}]");
    let checksum = |text: &str| crc32fast::hash(text.as_bytes());
    let cards_checksum = checksum(&cards) ^ checksum(&game["labels"].to_string());
    html! {
        (night.head(include_str!("style.css")))
        main #caller hidden {
            (header(night, orders.len()))
            (stage())
            form #check .row {
                input #number autocomplete="off" aria-label="Card number" placeholder="Card number";
                button { "Check a claim" }
            }
            section #claim aria-label="The checked card" {
                ul #verdict aria-live="polite" {}
                button #close { "Close" }
                div #card {}
            }
            section #board aria-label="The board" {}
        }
        // No text of the user's can end the element early, since it has no `<`.
        script #data type="application/json" data-checksum=(checksum(&data)) data-cards-checksum=(cards_checksum) {
            (PreEscaped(data.replace('<', "\\u003c")))
        }
        (without_script(night.title))
        script type="module" { (PreEscaped(script())) }
    }
}

fn header(night: Night, prepared_draws: usize) -> Markup {
    html! {
        header {
            hgroup {
                h1 dir="auto" { (night.title) }
                p #set title="The printed cards must have this code" { (night.set_label()) }
            }
            label { "Calls "
                select #source {
                    option value="fair" { "A fair draw" }
                    @for draw in 0..prepared_draws { option value=(draw) { "Prepared draw " (draw + 1) } }
                    option value="hand" { "Drawn by hand" }
                    option #replaced value="replaced" { "An earlier draw" }
                }
            }
            button #restart { "New game" }
        }
    }
}

fn stage() -> Markup {
    html! {
        section #stage {
            div #now {
                p #round {}
                p #call dir="auto" aria-live="polite" {}
            }
            div #controls {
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
            }
            div #messages {
                p #notice role="alert" {}
                p #unsaved role="alert" {
                    "This browser does not let the page save the game. If you reload or close the page, the game is lost."
                }
                p #remade role="alert" {
                    "The call orders were made again during this game. It carries on as it began; the new orders are for the next game."
                }
                p #chosen .aside { (FOR_PARTIES) }
            }
        }
    }
}

/// The script removes this note. A `noscript` element would stay hidden in a viewer that blocks scripts without saying so.
fn without_script(title: &str) -> Markup {
    html! {
        section #no-script {
            h1 dir="auto" { (title) }
            p { "This page calls the game with a script, and the script is not running here." }
            p {
                "An iPhone or iPad runs no script in a file that is opened from Files or Mail. To call from one, run "
                code { "oddsmith serve --caller DIR --host 0.0.0.0" }
                " on a computer on the same network, where DIR is the folder of the cards. Then open its link, or scan its QR code."
            }
            p { "On any other device, open this file in a web browser with JavaScript turned on." }
        }
    }
}

/// The modules as one script. They then share one scope, so their imports, which take a line each, are left out.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// The `Game` of `game.js`.
fn game(Night { rules, .. }: Night, orders: &[CallOrder], cards_in_play: usize) -> Value {
    let format = &rules.format;
    let prizes = rules.prizes.iter().map(
        |prize| json!({ "title": capital(&prize.title), "alternatives": prize.alternatives, "nth": prize.nth, "ordinal": prize.ordinal() }),
    );
    json!({
        "labels": Value::from_iter((0..format.balls as Ball).map(|ball| format.label(ball))),
        "hasWords": format.words.is_some(),
        "letters": format.letters().unwrap_or_default(),
        "columns": format.columns,
        "hasTickets": format.layout == Layout::Strips,
        "blank": BLANK,
        "blanks": Value::from_iter((0..format.cells()).map(|cell| format.blank_label(cell))),
        "precalled": rules.pace.precalled,
        "prizes": Value::from_iter(prizes),
        "cardsInPlay": cards_in_play,
        "orders": Value::from_iter(orders.iter().map(|order| &order.balls[..])),
    })
}

/// Each `Card` of `game.js`, as JSON. A million cards are written as they are, without a `Value` for each ball.
fn cards(Night { cards, .. }: Night) -> String {
    let cards: Vec<_> = cards
        .names
        .iter()
        .zip(cards.set.cards())
        .map(|(name, balls)| (&name.card, &name.player, balls))
        .collect();
    serde_json::to_string(&cards).expect("it is plain data")
}

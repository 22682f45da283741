//! The scripts and styles of the pages. They are served as they are written.

use axum::{Router, http::header::CONTENT_TYPE, routing::get};

macro_rules! files {
    ($($name:literal),+) => { [$(($name, include_str!($name))),+] };
}

pub fn routes() -> Router {
    let files = files![
        "base.css",
        "dom.js",
        "locked.js",
        "workbench/style.css",
        "workbench/main.js",
        "workbench/engine.js",
        "workbench/tasks.js",
        "workbench/labels.js",
        "workbench/question.js",
        "workbench/address.js",
        "workbench/form.js",
        "workbench/controls.js",
        "workbench/numbers.js",
        "workbench/builders.js",
        "workbench/statistics.js",
        "workbench/patterns.js",
        "workbench/tables.js",
        "workbench/uploads.js",
        "workbench/settings-file.js",
        "workbench/answer.js",
        "workbench/printing.js",
        "workbench/printed-sets.js",
        "workbench/variants.js",
        "workbench/playing.js",
        "workbench/document.js",
        "workbench/deadline.js",
        "workbench/deck.js",
        "workbench/misreadings.js",
        "table/style.css",
        "table/felt.css",
        "table/cards.css",
        "table/main.js",
        "table/connection.js",
        "table/lobby.js",
        "table/felt.js",
        "table/absences.js",
        "table/help.js",
        "table/playtest.js",
        "table/taps.js",
        "table/cards.js"
    ];
    files.into_iter().fold(Router::new(), |router, (name, text)| {
        let kind =
            if name.ends_with(".js") { "text/javascript; charset=utf-8" } else { "text/css; charset=utf-8" };
        router.route(&format!("/pages/{name}"), get(([(CONTENT_TYPE, kind)], text)))
    })
}

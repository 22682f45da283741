//! Carries the workbench's questions into WebAssembly, and the replies out. `worker.js` is the other side.
//!
//! Text passes in one buffer. The script calls [`resize_buffer`] and writes a form there, as JSON. It then calls
//! [`schema`], [`settings`] or [`ask`], and reads the reply from the buffer.

use std::cell::RefCell;

use oddsmith::api::{
    self, Context, Monitor, Question,
    form::{self, Form},
};
use serde::Serialize;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn expect_games(games: f64);
    safe fn played_games(games: f64);
    /// The warning is in the buffer.
    safe fn warn();
}

struct Page;

impl Monitor for Page {
    fn warn(&self, warning: &str) {
        BUFFER.set(warning.into());
        warn();
    }

    fn note(&self, note: &str) {
        self.warn(note);
    }

    fn expect(&self, games: u64) {
        expect_games(games as f64);
    }

    fn played(&self, games: u64) {
        played_games(games as f64);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn resize_buffer(length: usize) {
    BUFFER.set(vec![0; length]);
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
pub extern "C" fn schema() {
    send(&form::schema());
}

#[unsafe(no_mangle)]
pub extern "C" fn settings() {
    reply(form::settings);
}

#[unsafe(no_mangle)]
pub extern "C" fn ask() {
    reply(|question, context| form::answer(question, context, &Page));
}

fn reply<T: Serialize>(work: fn(&Question, Context) -> Result<T, api::Error>) {
    let form = serde_json::from_slice::<Form>(&BUFFER.take()).map_err(|why| form::refusal(why.to_string()));
    match form.and_then(|form| form.work(work)) {
        Ok(reply) => send(&reply),
        Err(refusal) => send(&refusal),
    }
}

fn send(message: &impl Serialize) {
    BUFFER.set(serde_json::to_vec(message).expect("a message is plain data"));
}

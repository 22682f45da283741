//! Lets `answers.test.js` ask questions through `oddsmith::api` in WebAssembly.
//!
//! The script and this module pass JSON to each other in one buffer: the script calls [`resize_buffer`], writes a
//! [`Request`] there, calls [`ask`], and reads a [`Response`] from the buffer.

use std::{cell::RefCell, collections::BTreeMap};

use oddsmith::api::{self, Context, Monitor, Question};
use serde::{Deserialize, Serialize};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[derive(Deserialize)]
struct Request {
    question: Question,
    /// The text of each file that the question names.
    files: BTreeMap<String, String>,
}

#[derive(Serialize)]
struct Response {
    /// The text of each CSV file of the reply.
    tables: BTreeMap<&'static str, String>,
    engine: Option<&'static str>,
}

/// Remembers which engine played the games.
#[derive(Default)]
struct EngineMonitor(RefCell<Option<&'static str>>);

impl Monitor for EngineMonitor {
    fn played_on(&self, engine: &'static str) {
        self.0.replace(Some(engine));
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

/// Any failure is a panic, which leaves its message in the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn ask() {
    std::panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into())));
    let Request { question, files } = serde_json::from_slice(&BUFFER.take()).expect("the request is valid");
    let monitor = EngineMonitor::default();
    let mut context = Context::new().monitor(&monitor);
    for (name, text) in files {
        context = context.file(name, text.into_bytes());
    }
    let reply = api::ask(&question, &context).unwrap_or_else(|error| panic!("{error}"));
    let names = reply.file_names().into_iter().filter(|name| name.ends_with(".csv"));
    let tables = names.filter_map(|name| Some((name, reply.file(name)?))).collect();
    let response = Response { tables, engine: monitor.0.take() };
    BUFFER.set(serde_json::to_vec(&response).expect("a response is plain data"));
}

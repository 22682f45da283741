//! Declares the messages in TypeScript, for `pages/messages.d.ts`.

use std::collections::BTreeMap;

use oddsmith_answer::api::form::{Form, FormSchema, News, Refusal, Resolved};
use ts_rs::{Config, TS, TypeVisitor};

use crate::table::{
    message::{Message, OpenTable},
    order::{Greeting, Order},
};

const HEADING: &str =
    "// Generated from the Rust types of the same names. Do not edit; see .ci/run for the command.\n";

pub fn declarations() -> String {
    let mut found = Declarations::default();
    <(Form, FormSchema, Resolved, News, Refusal, OpenTable, Greeting, Order, Message)>::visit_generics(
        &mut found,
    );
    HEADING.to_owned() + &String::from_iter(found.0.into_values())
}

/// By the type's name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        let is_built_in = T::output_path().is_none();
        if is_built_in {
            return;
        }
        let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        if self.0.insert(T::ident(&config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

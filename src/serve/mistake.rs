//! An error, and the field of the form that it should stand beside.

use serde_json::{Value, json};

use crate::{Error, sim::settings::Assignment, text::spell_keys};

/// A message with its keys as the form labels them.
pub fn for_the_form(message: &str) -> String {
    spell_keys(message, |key| format!("`{key}`"))
}

pub fn mistake(error: &Error, fields: &[Assignment]) -> Value {
    let text = for_the_form(&error.to_string());
    json!({ "mistake": { "field": blame(&text, fields), "text": text } })
}

/// The field that was filled in and that the message points to most clearly; or else the first name that it quotes.
fn blame<'a>(message: &'a str, fields: &'a [Assignment]) -> Option<&'a str> {
    let quoted = || message.split('`').skip(1).step_by(2);
    let find = |is_meant: &dyn Fn(&Assignment) -> bool| {
        fields.iter().find(|field| is_meant(field)).map(|field| field.key.as_str())
    };
    let is_a_file = |field: &Assignment| field.value.contains('.') && message.starts_with(&field.value);
    let by_key = |name: &str| find(&|field| field.key == name);
    // Such as a target, or a variant. A number alone would match by chance.
    let by_value =
        |part: &str| find(&|field| part.contains(char::is_alphabetic) && field.value.contains(part));
    find(&is_a_file)
        .or_else(|| quoted().find_map(|name| by_key(name).or_else(|| by_value(name))))
        .or_else(|| quoted().next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_field_at_fault_is_found() {
        let fields =
            ["players=500", "words=songs.csv", "target=mean(rouns)~30"].map(|field| field.parse().unwrap());
        for (message, field) in [
            ("`players` cannot be 0", "players"),
            ("songs.csv: it is unclear; choose `word-columns`", "words"),
            ("there is no metric `rouns`", "target"),
            ("raise `balls`, or lower `players`", "players"),
            ("raise `balls`", "balls"),
        ] {
            assert_eq!(blame(message, &fields), Some(field));
        }
    }
}

//! Refusing the text that Fluent's parser would crash on. The game reads every added language as it starts.

use loadpath_core::input::Invalid;

/// The parser calls itself for each bracket that is open. Those of a whole message are counted, since telling which
/// are open would take a parser.
const MOST_BRACKETS: usize = 128;

/// No message can go on through a line that begins another.
fn begins_message(line: &str) -> bool {
    let is_of_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '-' || letter == '_';
    line.split_once('=')
        .is_some_and(|(name, _)| name.starts_with(is_of_name) && name.trim_end().chars().all(is_of_name))
}

/// The parser cuts a letter in two if one beyond ASCII stands among the digits of an escape.
fn has_bad_escape(line: &str) -> bool {
    [("\\u", 4), ("\\U", 6)].into_iter().any(|(escape, digits)| {
        line.split(escape).skip(1).any(|rest| {
            rest.chars()
                .take(digits)
                .find(|letter| !letter.is_ascii_hexdigit())
                .is_some_and(|letter| !letter.is_ascii())
        })
    })
}

pub fn vet(text: &str) -> Result<(), Invalid> {
    let mut brackets = 0;
    for (place, line) in text.lines().enumerate().filter(|(_, line)| !line.starts_with('#')) {
        let on_line = |error: Invalid| Invalid::new(format!("line {}: {error}", place + 1));
        if begins_message(line) {
            brackets = 0;
        }
        brackets += line.matches(['{', '(']).count();
        if brackets > MOST_BRACKETS {
            return Err(on_line(Invalid::new(format!(
                "a message has more than the limit of {MOST_BRACKETS} brackets"
            ))));
        }
        if has_bad_escape(line) {
            return Err(on_line(Invalid::new("an escape has a letter where its digits should be")));
        }
    }
    Ok(())
}

//! The English messages, arranged so that a finished text can be traced back to the message that it is.

use std::collections::HashMap;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, PatternElement};

/// A template with fewer letters than this, such as "{ $done } of { $all }", could fit any sentence by chance.
const TELLING_LETTERS: usize = 9;

#[derive(Default)]
pub struct Phrases {
    /// The id of each text that has no variable.
    pub fixed: HashMap<String, String>,
    /// The wordiest first.
    pub templates: Vec<Template>,
}

pub struct Template {
    pub id: String,
    /// The text before, between and after the variables.
    words: Vec<String>,
    pub variables: Vec<String>,
    letters: usize,
}

pub fn letters(text: &str) -> usize {
    text.chars().filter(|letter| letter.is_alphabetic()).count()
}

impl Phrases {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a FluentResource>) -> Self {
        let mut phrases = Self::default();
        for entry in files.into_iter().flat_map(FluentResource::entries) {
            let Entry::Message(message) = entry else { continue };
            let (mut words, mut variables, mut text) = (Vec::new(), Vec::new(), String::new());
            for element in message.value.iter().flat_map(|pattern| &pattern.elements) {
                match element {
                    PatternElement::TextElement { value }
                    | PatternElement::Placeable {
                        expression: Expression::Inline(InlineExpression::StringLiteral { value }),
                    } => text += value,
                    PatternElement::Placeable {
                        expression: Expression::Inline(InlineExpression::VariableReference { id }),
                    } => {
                        words.push(std::mem::take(&mut text));
                        variables.push(id.name.to_owned());
                    }
                    PatternElement::Placeable { .. } => {}
                }
            }
            let id = message.id.name.to_owned();
            if variables.is_empty() {
                phrases.fixed.insert(text, id);
            } else {
                words.push(text);
                phrases.templates.push(Template { id, letters: letters(&words.concat()), words, variables });
            }
        }
        phrases.templates.sort_by_key(|template| std::cmp::Reverse(template.letters));
        phrases
    }
}

impl Template {
    pub fn is_telling(&self) -> bool {
        self.letters >= TELLING_LETTERS
    }

    /// The mark that closes the quotes around a variable, if it is in quotes.
    pub fn quote_after(&self, variable: usize) -> Option<char> {
        self.words[variable + 1].chars().next().filter(|mark| "”`".contains(*mark))
    }

    /// What stands for each variable, if a text has this shape. Each takes as little as it can.
    pub fn fit<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let [first, between @ .., last] = &self.words[..] else { return None };
        let mut rest = text.strip_prefix(first.as_str())?.strip_suffix(last.as_str())?;
        let mut values = Vec::new();
        for words in between {
            let (value, after) = rest.split_once(words.as_str())?;
            values.push(value);
            rest = after;
        }
        values.push(rest);
        Some(values)
    }
}

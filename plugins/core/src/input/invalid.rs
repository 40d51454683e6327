//! The error for input that cannot be used.

use std::{fmt::Display, path::Path};

use super::{
    TEXT_LIMIT_BYTES, decode_text,
    place::{self, Step},
    read_bytes,
};

/// Input that cannot be used, and why.
///
/// Checks run on parsed values, which have no lines. So beside its message the error gathers the way to the fault,
/// from the inside out, and [`in_file`](Self::in_file) follows that way to a line. The `at` methods add to both;
/// the others leave the message as it is. Errors with the same message are equal.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String, Vec<Step>);

impl PartialEq for Invalid {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Invalid {}

impl Invalid {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into(), Vec::new())
    }

    /// Says where the fault lies: in a field, or in whatever else a few words describe.
    pub fn at(self, place: impl Display) -> Self {
        let place = place.to_string();
        self.prefixed(&place).step(Step::Field(place))
    }

    /// Says which item of a list the fault lies in, as in `beams[3]`.
    pub fn at_item(self, list: &str, index: usize) -> Self {
        self.prefixed(format_args!("{list}[{index}]")).step(Step::Item { list: list.into(), index })
    }

    /// Says which item the fault lies in by the item's `name` field, as in ``material `oak` ``.
    pub fn at_entry(self, kind: &str, name: &str) -> Self {
        self.prefixed(format_args!("{kind} `{name}`")).in_entry(name)
    }

    /// Points to the item with this `name` field.
    pub fn in_entry(self, name: &str) -> Self {
        self.step(Step::Entry(name.into()))
    }

    /// Points to a field that the message names in other words.
    pub fn in_field(self, field: &str) -> Self {
        self.step(Step::Field(field.into()))
    }

    /// Points to where a name is written, as a string or else as a key.
    pub fn about(self, name: &str) -> Self {
        self.step(Step::Name(name.into()))
    }

    /// Points to a field of the file as a whole, whichever section is being checked.
    pub fn in_top_level(self) -> Self {
        self.step(Step::TopLevel)
    }

    /// Says which RON file the fault lies in and, if it can be found there, on which line.
    pub fn in_file(self, path: &Path) -> Self {
        // A pipe cannot be read a second time.
        let bytes = if path.is_file() { read_bytes(path, TEXT_LIMIT_BYTES).unwrap_or_default() } else { Vec::new() };
        self.in_text(&decode_text(bytes)).prefixed(path.display())
    }

    /// Says on which line of this RON the fault lies, if it can be found there.
    pub fn in_text(self, text: &str) -> Self {
        // The way ends in this text, and must not be followed through another that refers to it.
        let placed = Self::new(self.0);
        match place::line_of(&self.1, text) {
            Some(line) => placed.prefixed(format_args!("line {line}")),
            None => placed,
        }
    }

    fn prefixed(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0), self.1)
    }

    fn step(mut self, step: Step) -> Self {
        self.1.insert(0, step);
        self
    }
}

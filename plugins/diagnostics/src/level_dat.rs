//! The record as RON text. The `ron` crate writes struct syntax only for field names known at
//! compile time, and the record's come from the plugins, so the writing is done here.

use serde_json::{Map, Value};

use crate::Record;

pub fn to_text(record: &Record) -> String {
    let mut text = String::from(
        "// Loadpath is educational and not certified. This file says how far this save's numbers can be trusted.\n",
    );
    write_fields(&record.0, 0, &mut text);
    text + "\n"
}

fn write_fields(fields: &Map<String, Value>, depth: usize, text: &mut String) {
    let entries = fields.iter().map(|(name, value)| (format!("{name}: "), value));
    write_block(['(', ')'], entries, depth, text);
}

fn write_block<'a>(
    brackets: [char; 2],
    entries: impl Iterator<Item = (String, &'a Value)>,
    depth: usize,
    text: &mut String,
) {
    text.push(brackets[0]);
    for (label, value) in entries {
        *text += &format!("\n{}{label}", "    ".repeat(depth + 1));
        write_value(value, depth + 1, text);
        text.push(',');
    }
    *text += &format!("\n{}{}", "    ".repeat(depth), brackets[1]);
}

fn write_value(value: &Value, depth: usize, text: &mut String) {
    match value {
        Value::Null => text.push_str("None"),
        Value::Object(fields) => write_fields(fields, depth, text),
        Value::Array(items) if items.iter().all(Value::is_number) => {
            *text += &format!("[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "));
        }
        Value::Array(items) => write_block(['[', ']'], items.iter().map(|item| (String::new(), item)), depth, text),
        Value::String(string) => *text += &format!("{string:?}"),
        Value::Bool(_) | Value::Number(_) => *text += &value.to_string(),
    }
}

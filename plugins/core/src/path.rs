//! Finding a value by a dotted path such as `beams[0].to[1]`, in a record or a serialized scenario.

use serde_json::Value;

use crate::input::{Invalid, unknown};

/// The names and places along a path.
pub fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

/// Why `value` has nothing called `step`.
fn dead_end(value: &Value, step: &str, path: &str) -> Invalid {
    match value {
        Value::Object(fields) => unknown("field", step, fields.keys().map(String::as_str)),
        Value::Array(items) => Invalid::new(format!("`{step}` is not a place in a list of {}", items.len())),
        _ => Invalid::new(format!("there is no `{step}` in {value}")),
    }
    .at(format_args!("`{path}`"))
    .about(path)
}

/// An item of a list goes by its place, or by its `name` field.
fn place(items: &[Value], step: &str) -> Option<usize> {
    step.parse().ok().or_else(|| items.iter().position(|item| item["name"] == step))
}

fn child<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    value.as_array().map_or_else(|| value.get(step), |items| items.get(place(items, step)?))
}

pub fn get<'a>(root: &'a Value, path: &str) -> Result<&'a Value, Invalid> {
    steps(path).try_fold(root, |value, step| child(value, step).ok_or_else(|| dead_end(value, step, path)))
}

/// A flag counts as 0 or 1.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from))
}

/// Replaces a number or a flag. A count takes the nearest whole number, and a flag is set by anything but 0.
pub fn set(root: &mut Value, path: &str, number: f64) -> Result<(), Invalid> {
    let new = match get(root, path)? {
        _ if !number.is_finite() => return Err(Invalid::new(format!("`{path}` cannot be set to {number}")).about(path)),
        Value::Bool(_) => Value::from(number != 0.0),
        Value::Number(old) if !old.is_f64() => Value::from(number.round() as i64),
        Value::Number(_) | Value::Null => Value::from(number),
        _ => return Err(Invalid::new(format!("`{path}` is not a number")).about(path)),
    };
    *steps(path).fold(root, |value, step| match value.as_array().and_then(|items| place(items, step)) {
        Some(index) => &mut value[index],
        None => &mut value[step],
    }) = new;
    Ok(())
}

//! A world's numbers by name: dotted paths such as `beams[0].depth` or `materials.wood.youngs_pa`.

use loadpath_core::{
    Materials,
    input::{self, Invalid},
    path,
};
use loadpath_uq::Input;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Scenario;

/// The name under which a study finds the edits that a player has made.
pub const PLAYER_EDITS: &str = "player_edits";

/// A scenario as a tree, with the whole table of materials in place of its own additions.
pub fn tree(scenario: &Scenario, materials: &Materials) -> Value {
    let mut tree = json!(scenario);
    tree["materials"] = json!(materials);
    tree
}

/// Reads a tree, or a branch of one, back.
pub fn from_tree<T: DeserializeOwned>(tree: Value) -> Result<T, Invalid> {
    serde_json::from_value(tree).map_err(|error| Invalid::new(error.to_string()))
}

/// Whether every number in it is finite. A tree turns any other into nothing.
fn is_finite(scenario: &Scenario) -> bool {
    from_tree::<Scenario>(json!(scenario)).is_ok_and(|back| back == *scenario)
}

/// The paths that one stands for: `*` is every item of a list, and a material's name may be in any case.
fn expand(tree: &Value, materials: &Materials, written: &str) -> Result<Vec<String>, Invalid> {
    let mut found = vec![(String::new(), tree)];
    for step in path::steps(written) {
        let (mut next, mut fault) = (Vec::new(), None);
        for (so_far, value) in found {
            let steps = match value.as_array() {
                Some(items) if step == "*" => (0..items.len()).map(|index| index.to_string()).collect(),
                Some(_) if so_far == ".materials" => vec![materials.find(step)?.0.to_string()],
                _ => vec![step.to_owned()],
            };
            for step in steps {
                match path::get(value, &step) {
                    Ok(child) => next.push((format!("{so_far}.{step}"), child)),
                    Err(error) => fault = Some(explain(value, &step).unwrap_or(error)),
                }
            }
        }
        // With `*`, items that lack the rest of the path are passed over.
        if next.is_empty() {
            return Err(fault
                .unwrap_or(Invalid::new("the list is empty"))
                .at(format_args!("`{written}`"))
                .about(written));
        }
        found = next;
    }
    Ok(found.into_iter().map(|(path, _)| path.trim_start_matches('.').to_owned()).collect())
}

/// The nearest spelling of a field, or of a named item.
fn explain(value: &Value, step: &str) -> Option<Invalid> {
    match value {
        Value::Object(fields) => Some(input::unknown("parameter", step, fields.keys().map(String::as_str))),
        Value::Array(items) if step.parse::<usize>().is_err() => {
            Some(input::unknown("name", step, items.iter().filter_map(|item| item["name"].as_str())))
        }
        _ => None,
    }
}

/// The path of each real number at or under a place.
fn leaves(value: &Value, place: String) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, field)| leaves(field, format!("{place}.{name}"))).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, item)| leaves(item, format!("{place}.{index}"))).collect()
        }
        _ => value.is_f64().then_some(place).into_iter().collect(),
    }
}

/// The places in a tree that each of a study's inputs changes.
pub struct Bindings {
    tree: Value,
    /// Each an input's index and a path.
    sets: Vec<(usize, String)>,
    scales: Vec<(usize, String)>,
}

impl Bindings {
    pub fn new(tree: Value, materials: &Materials, inputs: &[Input]) -> Result<Self, Invalid> {
        let mut bindings = Self { tree, sets: Vec::new(), scales: Vec::new() };
        for (index, input) in inputs.iter().enumerate() {
            bindings.bind(index, input, materials).map_err(|error| error.at_entry("input", &input.name))?;
        }
        Ok(bindings)
    }

    fn bind(&mut self, index: usize, input: &Input, materials: &Materials) -> Result<(), Invalid> {
        let by_name = (input.sets.is_empty() && input.scales.is_empty()).then_some(&input.name);
        for written in input.sets.iter().chain(by_name) {
            for place in expand(&self.tree, materials, written)? {
                match path::get(&self.tree, &place)? {
                    Value::Number(_) | Value::Bool(_) | Value::Null => {}
                    Value::Object(fields) => {
                        let names: Vec<&str> = fields.keys().map(String::as_str).collect();
                        return Err(Invalid::new(format!(
                            "`{written}` is not a number; it holds {}",
                            names.join(", ")
                        ))
                        .about(written));
                    }
                    _ => return Err(Invalid::new(format!("`{written}` is not a number")).about(written)),
                }
                if self.sets.iter().any(|(_, taken)| *taken == place) {
                    return Err(Invalid::new(format!("`{written}` is set twice")).about(written));
                }
                self.sets.push((index, place));
            }
        }
        for written in &input.scales {
            let before = self.scales.len();
            for place in expand(&self.tree, materials, written)? {
                let value = path::get(&self.tree, &place)?;
                let places = if value.is_number() { vec![place] } else { leaves(value, place) };
                self.scales.extend(places.into_iter().map(|place| (index, place)));
            }
            if self.scales.len() == before {
                return Err(Invalid::new(format!("`{written}` holds no number to scale")).about(written));
            }
        }
        Ok(())
    }

    /// The tree with one value for each input. Everything is set before anything is scaled.
    pub fn apply(&self, values: &[f64]) -> Result<Value, Invalid> {
        let mut tree = self.tree.clone();
        self.sets.iter().try_for_each(|(input, place)| path::set(&mut tree, place, values[*input]))?;
        for (input, place) in &self.scales {
            let before = path::get(&tree, place)?.as_f64().unwrap_or(f64::NAN);
            path::set(&mut tree, place, before * values[*input])?;
        }
        Ok(tree)
    }

    /// Whether any input changes something under a top-level name.
    pub fn changes(&self, name: &str) -> bool {
        self.sets.iter().chain(&self.scales).any(|(_, place)| place.split('.').next() == Some(name))
    }
}

/// The scenario with the number at each path replaced.
pub fn vary(scenario: &Scenario, settings: &[(&str, f64)]) -> Result<Scenario, Invalid> {
    let materials = Materials::built_in().with(&scenario.materials)?;
    let mut tree = tree(scenario, &materials);
    for &(written, value) in settings {
        expand(&tree, &materials, written)?.iter().try_for_each(|place| path::set(&mut tree, place, value))?;
    }
    let mut varied: Scenario = from_tree(tree)?;
    let built_in = Materials::built_in();
    varied.materials.retain(|material| built_in.iter().all(|(_, usual)| usual != material));
    Ok(varied)
}

/// The number at a path, or the first if it stands for several.
pub fn parameter(scenario: &Scenario, written: &str) -> Result<f64, Invalid> {
    let materials = Materials::built_in().with(&scenario.materials)?;
    let tree = tree(scenario, &materials);
    let value = path::get(&tree, &expand(&tree, &materials, written)?[0])?;
    path::number(value).ok_or_else(|| Invalid::new(format!("`{written}` is not a number")).about(written))
}

pub fn names_player_edits(input: &Input) -> bool {
    input.sets.iter().chain(&input.scales).chain([&input.name]).any(|path| path.starts_with(PLAYER_EDITS))
}

impl Scenario {
    /// Refuses a path that the scenario does not have. Those into a player's edits cannot be judged yet.
    pub(crate) fn check_paths(&self, materials: &Materials, inputs: &[Input]) -> Result<(), Invalid> {
        let known: Vec<Input> = inputs.iter().filter(|input| !names_player_edits(input)).cloned().collect();
        Bindings::new(tree(self, materials), materials, &known).map(drop)
    }

    /// With whatever its lesson's knobs set. Doing it again changes nothing.
    pub(crate) fn tuned(self) -> Result<Self, Invalid> {
        let Some(lesson) = &self.lesson else { return Ok(self) };
        let values = lesson.scenario_values()?;
        // Varying would lose a number that is not finite, so that is left for its own check to name.
        if values.is_empty() || !is_finite(&self) {
            return Ok(self);
        }
        vary(&self, &values).map_err(|error| error.at("sets").at("lesson"))
    }
}

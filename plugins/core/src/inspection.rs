//! The numbers behind one thing in the world. Each plugin describes its own share, from its solver's own
//! functions, and the window only draws the rows.
//!
//! ```
//! use bevy::prelude::*;
//! use loadpath_core::inspection::{Inspecting, Target, inspect, quantity};
//!
//! let mut app = App::new();
//! app.inspector(|_, target, sheet| {
//!     if let Target::Cell(_) = target {
//!         sheet.row("depth", [quantity(1.5, 2, "m")]);
//!     }
//! });
//! let sheet = inspect(app.world(), Target::Cell((3, 4))).unwrap();
//! assert_eq!(sheet.rows[0].text(), "1.50 m");
//! ```

use std::fmt;

use bevy::prelude::*;

use crate::Id;

/// What is being looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A column and a row of the ground.
    Cell((usize, usize)),
    Solid(Id),
    Connection(Id),
    Spring(Id),
}

/// All that is said about a target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub title: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    /// How the values were reached.
    pub formula: Option<Formula>,
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// As a textbook writes it, such as `T = k (L − L0)`.
    pub symbols: String,
    /// Its right side with the numbers put in.
    pub numbers: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Quantity { number: f64, decimals: usize, unit: &'static str },
    Words(String),
}

/// A number in `unit`, to be shown with this many decimals.
pub fn quantity(number: impl Into<f64>, decimals: usize, unit: &'static str) -> Value {
    Value::Quantity { number: number.into(), decimals, unit }
}

pub fn words(text: impl Into<String>) -> Value {
    Value::Words(text.into())
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quantity { number, decimals, unit: unit @ ("" | "%" | "°") } => {
                write!(out, "{number:.decimals$}{unit}")
            }
            Self::Quantity { number, decimals, unit } => write!(out, "{number:.decimals$} {unit}"),
            Self::Words(text) => out.write_str(text),
        }
    }
}

impl Row {
    /// Its values, after the numbers of its formula if it has one.
    pub fn text(&self) -> String {
        let values = self.values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
        match &self.formula {
            Some(formula) => format!("{} = {values}", formula.numbers),
            None => values,
        }
    }
}

impl Sheet {
    pub fn row(&mut self, label: impl Into<String>, values: impl IntoIterator<Item = Value>) {
        self.rows.push(Row { label: label.into(), formula: None, values: values.into_iter().collect() });
    }

    /// Adds a result with the formula that gave it.
    pub fn formula(&mut self, label: impl Into<String>, symbols: impl Into<String>, numbers: String, result: Value) {
        let formula = Some(Formula { symbols: symbols.into(), numbers });
        self.rows.push(Row { label: label.into(), formula, values: vec![result] });
    }

    /// The first row with this label.
    pub fn find(&self, label: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.label == label)
    }
}

/// Adds what it knows about a target to the sheet, and may give it a more exact title.
pub type Inspector = fn(&World, Target, &mut Sheet);

#[derive(Resource, Default)]
struct Inspectors(Vec<Inspector>);

pub trait Inspecting {
    /// Inspectors are asked in the order of their plugins.
    fn inspector(&mut self, inspector: Inspector) -> &mut Self;
}

impl Inspecting for App {
    fn inspector(&mut self, inspector: Inspector) -> &mut Self {
        self.world_mut().get_resource_or_init::<Inspectors>().0.push(inspector);
        self
    }
}

/// `None` if no plugin knows the target, as when it has gone.
pub fn inspect(world: &World, target: Target) -> Option<Sheet> {
    let mut sheet = Sheet::default();
    world.get_resource::<Inspectors>()?.0.iter().for_each(|inspector| inspector(world, target, &mut sheet));
    (!sheet.rows.is_empty()).then_some(sheet)
}

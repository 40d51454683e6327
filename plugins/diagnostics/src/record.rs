//! The one record behind level.dat, `--json` output and the debug overlay.

use bevy::prelude::*;
use loadpath_core::{
    Tick,
    input::{Invalid, unknown},
    path,
    state::state_hash,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    credibility::{Limits, ModelLimits},
    journal::Headlines,
    level_dat,
    save::FORMAT,
};

/// Named figures, in the order they were reported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Deref)]
#[serde(transparent)]
pub struct Record(pub(crate) Map<String, Value>);

#[derive(Resource, Default)]
struct Reporters {
    sections: Vec<(&'static str, Box<dyn Fn(&World) -> Option<Value> + Send + Sync>)>,
    time_losses: Vec<fn(&World) -> Option<String>>,
}

pub trait Reporting {
    /// Adds a section to the record. Objects reported under one name are merged, lists are
    /// joined, and counts that share a field name are added up.
    fn report(&mut self, name: &'static str, section: fn(&World) -> Value) -> &mut Self;

    /// As [`report`](Self::report), for a section that a world has only while it uses the feature.
    fn report_if_used(&mut self, name: &'static str, section: fn(&World) -> Option<Value>) -> &mut Self;

    /// Adds what a plugin's model assumes and leaves out to the record's `credibility`.
    fn report_limits(&mut self, limits: ModelLimits) -> &mut Self {
        self.report_limits_if(limits, |_| true)
    }

    /// As [`report_limits`](Self::report_limits), for a model that only some worlds use.
    fn report_limits_if(&mut self, limits: ModelLimits, applies: fn(&World) -> bool) -> &mut Self;

    /// Adds a figure of the record, by its dotted path, to the line that is logged on the console.
    fn report_headline(&mut self, path: &'static str, words: &'static str) -> &mut Self;

    /// Adds a check that gives a reason when the run has not kept true time.
    fn report_time_loss(&mut self, reason: fn(&World) -> Option<String>) -> &mut Self;
}

impl Reporting for App {
    fn report(&mut self, name: &'static str, section: fn(&World) -> Value) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Reporters>()
            .sections
            .push((name, Box::new(move |world| Some(section(world)))));
        self
    }

    fn report_if_used(&mut self, name: &'static str, section: fn(&World) -> Option<Value>) -> &mut Self {
        self.world_mut().get_resource_or_init::<Reporters>().sections.push((name, Box::new(section)));
        self
    }

    fn report_limits_if(&mut self, limits: ModelLimits, applies: fn(&World) -> bool) -> &mut Self {
        self.world_mut().get_resource_or_init::<Limits>().add(limits, applies);
        self
    }

    fn report_headline(&mut self, path: &'static str, words: &'static str) -> &mut Self {
        self.world_mut().get_resource_or_init::<Headlines>().0.push((path, words));
        self
    }

    fn report_time_loss(&mut self, reason: fn(&World) -> Option<String>) -> &mut Self {
        self.world_mut().get_resource_or_init::<Reporters>().time_losses.push(reason);
        self
    }
}

pub(crate) fn time_losses(world: &World) -> Vec<String> {
    world.resource::<Reporters>().time_losses.iter().filter_map(|reason| reason(world)).collect()
}

/// Whether a run's numbers can be used at all.
#[derive(Clone, Copy, Debug)]
pub struct Soundness {
    pub time_accurate: bool,
    /// How many bodies, cells and particles went non-finite.
    pub non_finite_events: u64,
}

impl Soundness {
    pub fn of(world: &World) -> Self {
        let events = Record::read(world, "timing.non_finite_events").ok().and_then(|count| count.as_u64());
        Self { time_accurate: time_losses(world).is_empty(), non_finite_events: events.unwrap_or(0) }
    }
}

/// The whole record of a world as it stands.
pub fn snapshot(world: &World) -> Record {
    Record::of(world, Some(state_hash(world)))
}

/// The whole record as the text of a `level.dat`.
pub fn report(world: &World) -> String {
    level_dat::to_text(&snapshot(world))
}

impl From<Value> for Record {
    /// Anything but an object gives an empty record.
    fn from(value: Value) -> Self {
        if let Value::Object(fields) = value { Self(fields) } else { Self::default() }
    }
}

impl Record {
    /// The record without its state hash, which takes a pass over the whole world to compute.
    pub fn unhashed(world: &World) -> Self {
        Self::of(world, None)
    }

    pub(crate) fn of(world: &World, state_hash: Option<String>) -> Self {
        let tick = world.resource::<Tick>();
        let mut fields = Map::new();
        fields.insert("format".into(), FORMAT.into());
        fields.insert("version".into(), env!("CARGO_PKG_VERSION").into());
        fields.insert("tick".into(), tick.0.into());
        fields.insert("seconds".into(), tick.seconds().into());
        fields.extend(state_hash.map(|hash| ("state_hash".into(), hash.into())));
        for (name, section) in &world.resource::<Reporters>().sections {
            if let Some(figures) = section(world) {
                merge(fields.entry(*name).or_insert(Value::Null), figures);
            }
        }
        Self(fields)
    }

    /// The value at a dotted path, such as `water.volume_m3`.
    pub fn find(&self, path: &str) -> Option<&Value> {
        let (section, rest) = split(path);
        path::get(self.0.get(section)?, rest).ok()
    }

    /// As [`find`](Self::find), working out only the section that is needed.
    pub fn read(world: &World, path: &str) -> Result<Value, Invalid> {
        let (sections, wanted) = (&world.resource::<Reporters>().sections, split(path).0);
        let mut value = None;
        for (_, section) in sections.iter().filter(|(name, _)| *name == wanted) {
            merge(value.get_or_insert(Value::Null), section(world).unwrap_or_default());
        }
        let names = || sections.iter().map(|(name, _)| *name).collect::<std::collections::BTreeSet<_>>();
        let value = value.ok_or_else(|| unknown("section of the record", wanted, names()))?;
        path::get(&Value::Object([(wanted.into(), value)].into_iter().collect()), path).cloned()
    }

    /// Every value with its dotted path, such as `timing.time_accurate`. A list of plain values,
    /// such as a position, counts as one.
    pub fn rows(&self) -> Vec<(String, &Value)> {
        fn walk<'a>(path: String, value: &'a Value, rows: &mut Vec<(String, &'a Value)>) {
            match value {
                Value::Object(fields) => {
                    fields.iter().for_each(|(name, field)| walk(format!("{path}.{name}"), field, rows))
                }
                Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_string()) => {
                    items.iter().enumerate().for_each(|(index, item)| walk(format!("{path}[{index}]"), item, rows));
                }
                _ => rows.push((path, value)),
            }
        }
        let mut rows = Vec::new();
        self.0.iter().for_each(|(name, value)| walk(name.clone(), value, &mut rows));
        rows
    }

    /// A value as people read it: six significant digits, and no quotes.
    pub fn display(value: &Value) -> String {
        match value {
            Value::Null => "none".into(),
            Value::String(text) => text.clone(),
            Value::Array(items) if items.is_empty() => "none".into(),
            Value::Array(items) => items.iter().map(Self::display).collect::<Vec<_>>().join(", "),
            Value::Number(number) if number.is_f64() => {
                let rounded = format!("{:.5e}", number.as_f64().unwrap_or_default()).parse().unwrap_or(0.0_f64);
                if rounded == 0.0 || (1e-3..1e9).contains(&rounded.abs()) {
                    format!("{}", rounded + 0.0)
                } else {
                    format!("{rounded:e}")
                }
            }
            other => other.to_string(),
        }
    }
}

fn split(path: &str) -> (&str, &str) {
    path.split_at(path.find(['.', '[']).unwrap_or(path.len()))
}

fn merge(into: &mut Value, from: Value) {
    match (into, from) {
        (Value::Object(fields), Value::Object(more)) => {
            more.into_iter().for_each(|(name, value)| merge(fields.entry(name).or_insert(Value::Null), value));
        }
        (Value::Array(items), Value::Array(more)) => items.extend(more),
        (into, from) => *into = into.as_u64().zip(from.as_u64()).map_or(from, |(a, b)| (a + b).into()),
    }
}

//! The instruments that are in a world, and everything that they have read.

use std::path::Path;

use bevy::prelude::*;
use loadpath_core::{
    Tick,
    input::{self, Invalid},
    spreadsheet,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Channel, Instrument, mount::Mount};

/// At this many rows every other one is dropped, so the history covers the whole run in bounded memory.
const MOST_ROWS: usize = 2048;

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Instruments {
    pub(crate) placed: Vec<Placed>,
    /// The tick of each row of the history.
    rows: Vec<Tick>,
    /// Rows are two to this power ticks apart.
    halvings: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Placed {
    pub instrument: Instrument,
    pub(crate) mount: Mount,
    pub(crate) traces: Vec<Trace>,
}

/// One channel's readings. NaN is no reading.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trace {
    pub now: f64,
    /// Over every reading, in the history or not.
    pub least: f64,
    pub greatest: f64,
    /// For the last rows of the history: those since it was placed.
    samples: Vec<f32>,
}

impl Placed {
    pub(crate) fn new(instrument: Instrument, mount: Mount) -> Self {
        let blank = Trace { now: f64::NAN, least: f64::NAN, greatest: f64::NAN, samples: Vec::new() };
        Self { traces: vec![blank; instrument.kind.channels().len()], instrument, mount }
    }

    pub fn channels(&self) -> impl Iterator<Item = (&'static Channel, &Trace)> {
        self.instrument.kind.channels().iter().zip(&self.traces)
    }

    pub fn is_running(&self) -> bool {
        self.mount.running_since.is_some()
    }

    /// The name of one of its readings.
    pub fn name_of(&self, channel: &Channel) -> String {
        format!("{}.{}", self.instrument.name, channel.name)
    }
}

impl Instruments {
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    pub(crate) fn index_of(&self, name: &str) -> Result<usize, Invalid> {
        let names = self.placed.iter().map(|placed| placed.instrument.name.as_str());
        names.clone().position(|known| known == name).ok_or_else(|| input::unknown("instrument", name, names))
    }

    /// The channel that a reading comes from.
    pub fn find(&self, reading: &str) -> Result<(&'static Channel, &Trace), Invalid> {
        let mut words = reading.split('.');
        let placed = &self.placed[self.index_of(words.next().unwrap_or_default())?];
        let wanted = words.next();
        placed.channels().find(|(channel, _)| wanted.is_none_or(|name| name == channel.name)).ok_or_else(|| {
            input::unknown("channel", wanted.unwrap_or_default(), placed.channels().map(|(channel, _)| channel.name))
        })
    }

    /// By a name such as `gauge.depth_m`, `gauge.depth_m.greatest`, or `gauge` for its first channel.
    pub fn reading(&self, name: &str) -> Result<f64, Invalid> {
        let (_, trace) = self.find(name)?;
        match name.splitn(3, '.').nth(2) {
            None | Some("now") => Ok(trace.now),
            Some("least") => Ok(trace.least),
            Some("greatest") => Ok(trace.greatest),
            Some(other) => Err(input::unknown("statistic", other, ["now", "least", "greatest"])),
        }
    }

    /// Seconds and values, oldest first.
    pub fn history<'a>(&'a self, trace: &'a Trace) -> impl Iterator<Item = [f64; 2]> + 'a {
        let rows = &self.rows[self.rows.len().saturating_sub(trace.samples.len())..];
        rows.iter().zip(&trace.samples).map(|(tick, &value)| [tick.seconds(), value.into()])
    }

    /// One row for each moment and one column for each channel. A cell with no reading is empty.
    pub fn write_csv(&self, path: &Path) -> Result<(), Invalid> {
        let columns = || self.placed.iter().flat_map(|placed| placed.channels().map(move |channel| (placed, channel)));
        let names = columns().map(|(placed, (channel, _))| placed.name_of(channel));
        let heading = ["seconds".into(), "tick".into()].into_iter().chain(names).collect();
        let row = |(index, tick): (usize, &Tick)| {
            let cells = columns().map(|(_, (_, trace))| {
                let sample =
                    (index + trace.samples.len()).checked_sub(self.rows.len()).map(|index| trace.samples[index]);
                sample.filter(|value| value.is_finite()).map(|value| value.to_string()).unwrap_or_default()
            });
            [format!("{:.6}", tick.seconds()), tick.0.to_string()].into_iter().chain(cells).collect()
        };
        spreadsheet::write(path, std::iter::once(heading).chain(self.rows.iter().enumerate().map(row)))
    }

    fn traces_mut(&mut self) -> impl Iterator<Item = &mut Trace> {
        self.placed.iter_mut().flat_map(|placed| &mut placed.traces)
    }

    fn is_due(&self, tick: Tick) -> bool {
        tick.0.trailing_zeros() >= self.halvings.into()
    }

    /// Writes this tick's row, if it has one, in place of any written earlier in the tick.
    pub(crate) fn log(&mut self, now: Tick) {
        if self.rows.last() == Some(&now) {
            self.rows.pop();
            self.traces_mut().for_each(|trace| _ = trace.samples.pop());
        }
        if self.rows.len() >= MOST_ROWS {
            self.halvings = self.halvings.saturating_add(1);
            let kept: Vec<bool> = self.rows.iter().map(|&tick| self.is_due(tick)).collect();
            for trace in self.traces_mut() {
                let mut keep = kept[kept.len().saturating_sub(trace.samples.len())..].iter();
                trace.samples.retain(|_| keep.next() == Some(&true));
            }
            self.rows = self.rows.iter().copied().filter(|&tick| self.is_due(tick)).collect();
        }
        if self.is_due(now) {
            self.rows.push(now);
            self.traces_mut().for_each(|trace| trace.samples.push(trace.now as f32));
        }
    }

    pub(crate) fn restart(&mut self) {
        (self.rows, self.halvings) = default();
        self.traces_mut().for_each(|trace| trace.samples.clear());
    }
}

pub(crate) fn report(world: &World) -> Value {
    let entry = |placed: &Placed| {
        let Instrument { name, kind } = &placed.instrument;
        let mut fields = Map::from_iter([("name".into(), json!(name)), ("kind".into(), json!(kind.title()))]);
        fields.extend(placed.channels().map(|(channel, Trace { now, least, greatest, .. })| {
            (channel.name.into(), json!({ "now": now, "least": least, "greatest": greatest }))
        }));
        Value::Object(fields)
    };
    world.resource::<Instruments>().placed.iter().map(entry).collect()
}

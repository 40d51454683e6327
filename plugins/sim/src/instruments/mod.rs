//! Instruments that read the simulation and keep its history on one clock. They never act on it.

mod kinds;
mod mount;
mod reading;

use std::path::Path;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState, Tick,
    clock::TICKS_PER_SLOW_STEP,
    input::{self, Invalid, within},
    phases::ScoringStage,
    spreadsheet,
};
use loadpath_diagnostics::Reporting;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use kinds::{Channel, Condition, End, Instrument, Kind};
use mount::Mount;
pub use reading::{Station, profile};

const MOST_INSTRUMENTS: usize = 24;
const LONGEST_NAME: usize = 40;
/// At this many rows every other one is dropped, so the history covers the whole run in bounded memory.
const MOST_ROWS: usize = 2048;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InstrumentEdit {
    Place(Instrument),
    Remove(String),
    /// Starts or stops a stopwatch.
    Press(String),
    /// Forgets the history, so that it is kept at every tick again.
    Restart,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Instruments {
    placed: Vec<Placed>,
    /// The tick of each row of the history.
    rows: Vec<Tick>,
    /// Rows are two to this power ticks apart.
    halvings: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Placed {
    pub instrument: Instrument,
    mount: Mount,
    traces: Vec<Trace>,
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

    fn index_of(&self, name: &str) -> Result<usize, Invalid> {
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
    fn log(&mut self, now: Tick) {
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

    fn restart(&mut self) {
        (self.rows, self.halvings) = default();
        self.traces_mut().for_each(|trace| trace.samples.clear());
    }
}

impl Instrument {
    pub(crate) fn place(&self, world: &mut World) -> Result<(), Invalid> {
        let (name, instruments) = (&self.name, world.resource::<Instruments>());
        let is_plain = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_plain || name.chars().count() > LONGEST_NAME {
            return Err(Invalid::new(format!(
                "`{name}` cannot name an instrument: use up to {LONGEST_NAME} letters, digits and _, with a letter first"
            )));
        }
        if instruments.index_of(name).is_ok() {
            return Err(Invalid::new(format!("there is already an instrument called `{name}`")));
        }
        let index = instruments.placed.len();
        within("the number of instruments", (index + 1) as f64, 0.0..=MOST_INSTRUMENTS as f64)?;
        let blank = Trace { now: f64::NAN, least: f64::NAN, greatest: f64::NAN, samples: Vec::new() };
        let traces = vec![blank; self.kind.channels().len()];
        let placed = Placed { instrument: self.clone(), mount: Mount::new(world, &self.kind)?, traces };
        world.resource_mut::<Instruments>().placed.push(placed);
        let now = *world.resource::<Tick>();
        take_reading(world, index, now);
        world.resource_mut::<Instruments>().log(now);
        Ok(())
    }
}

impl InstrumentEdit {
    /// Returns the edit that undoes it, if there is one.
    pub(crate) fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        let now = *world.resource::<Tick>();
        let instruments = world.resource_mut::<Instruments>().into_inner();
        match self {
            Self::Place(instrument) => instrument.place(world).map(|()| Some(Self::Remove(instrument.name.clone()))),
            Self::Remove(name) => {
                let index = instruments.index_of(name)?;
                let removed = instruments.placed.remove(index);
                if instruments.placed.is_empty() {
                    instruments.restart();
                }
                Ok(Some(Self::Place(removed.instrument)))
            }
            Self::Press(name) => {
                let index = instruments.index_of(name)?;
                let placed = &mut instruments.placed[index];
                if !matches!(placed.instrument.kind, Kind::Stopwatch { .. }) {
                    return Err(Invalid::new(format!("`{name}` is not a stopwatch")));
                }
                placed.mount.press(now);
                take_reading(world, index, now);
                Ok(None)
            }
            Self::Restart => {
                instruments.restart();
                Ok(None)
            }
        }
    }
}

fn take_reading(world: &mut World, index: usize, now: Tick) {
    let placed = &world.resource::<Instruments>().placed[index];
    if let Kind::Stopwatch { start, stop } = &placed.instrument.kind {
        let starts = !placed.mount.started && start.as_ref().is_none_or(|start| start.holds(world, now));
        // Its own condition stops it once. After that it is the player's to press.
        let first_run = placed.is_running() && placed.mount.banked_ticks == 0;
        if starts || (first_run && stop.as_ref().is_some_and(|stop| stop.holds(world, now))) {
            world.resource_mut::<Instruments>().placed[index].mount.press(now);
        }
    }
    let mut values = world.resource::<Instruments>().placed[index].read(world, now).unwrap_or_default().into_iter();
    for trace in &mut world.resource_mut::<Instruments>().placed[index].traces {
        trace.now = values.next().filter(|value| value.is_finite()).unwrap_or(f64::NAN);
        (trace.least, trace.greatest) = (trace.least.min(trace.now), trace.greatest.max(trace.now));
    }
}

pub(crate) fn sample(world: &mut World) {
    let now = Tick(world.resource::<Tick>().0 + 1);
    let count = world.resource::<Instruments>().placed.len();
    for index in 0..count {
        let kind = &world.resource::<Instruments>().placed[index].instrument.kind;
        if kind.reads_every_tick() || now.0.is_multiple_of(TICKS_PER_SLOW_STEP) {
            take_reading(world, index, now);
        }
    }
    if count > 0 {
        world.resource_mut::<Instruments>().log(now);
    }
}

fn report(world: &World) -> Value {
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

pub(crate) fn plugin(app: &mut App) {
    app.save_resource::<Instruments>("instruments", Keep::Simulated)
        .add_systems(FixedUpdate, sample.in_set(ScoringStage::Measure))
        .report("instruments", report);
}

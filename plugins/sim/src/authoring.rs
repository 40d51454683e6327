//! Making a lesson file from a world as it stands.

use bevy::prelude::*;
use loadpath_core::input::{self, Invalid};
use loadpath_goals::figure;
use loadpath_instruments::{Instrument, Instruments, Kind};
use ron::{extensions::Extensions, ser::PrettyConfig};

use crate::{Scenario, Simulation, Viewpoint, goals::Lesson};

const PREAMBLE: &str = "\
// A Loadpath lesson. Change the words in `lesson`, and add `knobs` and a `task` as docs/teaching.md describes.
// `loadpath lessons FILE --check` plays it with no window.
";

/// What a teacher says about a new lesson.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub name: String,
    pub question: String,
    /// A formula of readings.
    pub measured: String,
    pub formula: String,
    pub seconds: f64,
}

/// What is measured in a world that has no instrument.
fn fallback() -> Instrument {
    Instrument { name: "breaks".into(), kind: Kind::Figure("connections.broken".into()) }
}

impl Draft {
    /// A start that works as it is: it asks what the first instrument will read.
    pub fn of(world: &World) -> Self {
        let first = world.resource::<Instruments>().placed().first();
        let reading =
            first.and_then(|placed| placed.channels().next().map(|(channel, trace)| (placed, channel, trace)));
        let (question, measured, now) = match reading {
            Some((placed, channel, trace)) => (
                format!("What {} will {} read at the end?", channel.label, placed.instrument.name),
                placed.name_of(channel),
                trace.now,
            ),
            None => ("How many connections will break?".into(), fallback().name, 0.0),
        };
        let formula = figure(if now.is_finite() { now } else { 0.0 });
        Self { name: "My lesson".into(), question, measured, formula, seconds: 20.0 }
    }

    /// The text of a lesson that begins with the world as it stands. It has been opened once, to be sure.
    pub fn write(&self, world: &World, camera: Option<Viewpoint>) -> Result<String, Invalid> {
        let mut scenario = Scenario::capture(world)?;
        if scenario.instruments.is_empty() {
            scenario.instruments.push(fallback());
        }
        let channel = world.resource::<Instruments>().find(&self.measured).ok().map(|found| found.0);
        let mut lesson = Lesson::new(self.question.clone(), self.seconds, self.measured.clone(), self.formula.clone());
        if let Some(channel) = channel {
            (lesson.unit, lesson.plot) = (channel.unit.into(), vec![self.measured.clone()]);
        }
        scenario.lesson = Some(lesson);
        (scenario.name, scenario.description) = (self.name.clone(), self.question.clone());
        scenario.camera = camera.or(scenario.camera);
        to_text(&scenario, PREAMBLE)
    }
}

/// A scenario as a file. It has been opened once, to be sure.
pub(crate) fn to_text(scenario: &Scenario, preamble: &str) -> Result<String, Invalid> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = options.to_string_pretty(scenario, PrettyConfig::new().depth_limit(2));
    let text = format!("{preamble}{}\n", text.map_err(|error| Invalid::new(error.to_string()))?);
    if text.len() as u64 > input::TEXT_LIMIT_BYTES {
        let [size_mb, limit_mb] = [text.len() as u64, input::TEXT_LIMIT_BYTES].map(|bytes| bytes >> 20);
        return Err(Invalid::new(format!(
            "so much of this world has changed that its file would take {size_mb} MB, and a file may be {limit_mb} MB; \
             make it from a smaller map"
        )));
    }
    Simulation::new(input::parse_ron::<Scenario>(&text)?.into()).map(|_| text)
}

//! Simulating a sample's world, and reading a figure from it.

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_connections::{Breaks, Part, Structure};
use loadpath_core::{ById, Id, Tick, clock::TICKS_PER_SLOW_STEP, input::Invalid, path};
use loadpath_diagnostics::{Record, Soundness};
use loadpath_sim::{EditLog, Origin};
use loadpath_uq::{Control, Evaluate, Output, Probe, Run};
use serde_json::{Value, json};

use crate::variation::{Variation, advance};

/// A break within this distance of a part was one of its own connections.
const TOUCHING_M: f32 = 0.05;

pub(crate) struct Simulated {
    pub variation: Variation,
    pub end: Tick,
    pub output: Output,
}

/// A factor of safety is `null` with no load behind it.
fn figure(path: &str, value: &Value) -> Result<f64, Invalid> {
    let unloaded = (value.is_null() && path.ends_with("factor_of_safety")).then_some(f64::INFINITY);
    path::number(value).or(unloaded).ok_or_else(|| match value {
        Value::Null => Invalid::new(format!("`{path}` has no value")),
        Value::Object(fields) => {
            let names: Vec<&str> = fields.keys().map(String::as_str).collect();
            Invalid::new(format!("`{path}` is not a number; it holds {}", names.join(", ")))
        }
        Value::Array(_) => Invalid::new(format!("`{path}` is a list; name one item, as in `{path}[0]`")),
        _ => Invalid::new(format!("`{path}` is not a number")),
    })
}

/// Refuses an output that no run could give. What the world may yet gain, such as a first break, passes.
pub(crate) fn check(output: &Output, world: &World) -> Result<(), Invalid> {
    let path = match output {
        Output::Part(id) if world.by_id::<Part>(Id(*id)).is_some() => return Ok(()),
        Output::Part(id) => return Err(Invalid::new(format!("there is no part with the id {id}"))),
        Output::Final(path) | Output::Least(path) | Output::Greatest(path) => path,
    };
    let record = json!(Record::unhashed(world));
    let is_built_later = |name: &str| {
        let edits = json!((&world.resource::<Origin>().scenario.edits, &world.resource::<EditLog>().entries));
        edits.to_string().contains(&json!(name).to_string())
    };
    let mut value = &record;
    for step in path::steps(path) {
        value = match (path::get(value, step), value) {
            (Ok(child), _) => child,
            (_, Value::Null) => return Ok(()),
            (_, Value::Array(items))
                if !items.first().is_some_and(Value::is_number)
                    && (step.parse::<usize>().is_ok() || is_built_later(step)) =>
            {
                return Ok(());
            }
            _ => return path::get(&record, path).map(drop),
        };
    }
    if value.is_null() { Ok(()) } else { figure(path, value).map(drop) }
}

/// In this tick, counting the connections that broke in it. `None` once the part has lost any of its `links`
/// before that: how hard it then lands says nothing of whether it would hold.
fn part_safety(world: &World, part: Id, links: usize) -> Option<f64> {
    let ((solid, pose), now) = (world.placed(part)?, *world.resource::<Tick>());
    let breaks = world.resource::<Breaks>().log.iter().rev().take_while(|event| event.tick > now);
    let broken = breaks.filter(|event| solid.shape.distance_to(pose, event.at) < TOUCHING_M);
    let whole = world.links_of(part).map(|(_, link)| link.utilization.governing().0);
    let ratios: Vec<f64> = whole.chain(broken.map(|event| event.utilization)).collect();
    (ratios.len() >= links).then(|| ratios.into_iter().fold(0.0, f64::max).recip())
}

/// A run whose status is as the world's record says. One in which anything went non-finite has no output.
pub(crate) fn judged(world: &World, output: f64) -> Run {
    let Soundness { time_accurate, non_finite_events } = Soundness::of(world);
    Run::new(if non_finite_events == 0 { output } else { f64::NAN }, time_accurate)
}

impl Evaluate for Simulated {
    fn run(&self, values: &[f64], control: &Control) -> Result<Run, Invalid> {
        let mut simulation = self.variation.present(values, control)?;
        let probe = match self.output.clone() {
            Output::Final(_) => Probe::new(|_| None),
            Output::Part(id) => {
                let links = simulation.world().links_of(Id(id)).count();
                Probe::new(move |world| part_safety(world, Id(id), links))
            }
            Output::Least(path) | Output::Greatest(path) => Probe::new(move |world| {
                let due = (world.resource::<Tick>().0 + 1).is_multiple_of(TICKS_PER_SLOW_STEP);
                figure(&path, &due.then(|| Record::read(world, &path))?.ok()?).ok()
            }),
        };
        simulation.world_mut().insert_resource(probe);
        advance(&mut simulation, self.end, control, |_| {})?;
        let world = simulation.world();
        let [least, greatest] = world.resource::<Probe>().range;
        let last = |path: &str| figure(path, path::get(&json!(Record::unhashed(world)), path)?);
        let last_or =
            |path: &str, seen: f64| last(path).or_else(|error| if seen.is_nan() { Err(error) } else { Ok(seen) });
        let output = match &self.output {
            Output::Final(path) => last(path)?,
            Output::Least(path) => last_or(path, least)?.min(least),
            Output::Greatest(path) => last_or(path, greatest)?.max(greatest),
            Output::Part(_) => least,
        };
        Ok(judged(world, output))
    }

    fn is_slow(&self) -> bool {
        true
    }
}

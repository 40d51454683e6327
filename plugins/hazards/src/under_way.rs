//! The hazards of a world that is captured as it stands.

use bevy::prelude::*;
use loadpath_core::{
    Tick, WorldEdit,
    input::{Invalid, each, within},
};
use serde::{Deserialize, Serialize};

use crate::{Eruption, GroundMotion, Hazards, Quake, Sweep, age_s, check_room};

/// Quakes and eruptions that began before the world's clock did. An eruption's vent is among the world's sources.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UnderWay {
    quakes: Vec<Begun<Quake>>,
    eruptions: Vec<Begun<Eruption>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    records: Vec<Begun<GroundMotion>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sweeps: Vec<Begun<Sweep>>,
}

/// A hazard that began `age_s` ago.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Begun<T> {
    hazard: T,
    age_s: f32,
}

impl UnderWay {
    pub fn capture(world: &World) -> Self {
        let (hazards, now) = (world.resource::<Hazards>(), *world.resource::<Tick>());
        Self {
            quakes: with_ages(&hazards.quakes, now),
            eruptions: with_ages(&hazards.eruptions, now),
            records: with_ages(&hazards.records, now),
            sweeps: with_ages(&hazards.sweeps, now),
        }
    }

    /// Has them go on in a new world.
    pub fn install(&self, world: &mut World) -> Result<(), Invalid> {
        let hazards = Hazards {
            quakes: with_starts("quakes", &self.quakes, world)?,
            eruptions: with_starts("eruptions", &self.eruptions, world)?,
            records: with_starts("records", &self.records, world)?,
            sweeps: with_starts("sweeps", &self.sweeps, world)?,
        };
        world.insert_resource(hazards);
        Ok(())
    }
}

fn with_ages<T: Clone>(started: &[(T, Tick)], now: Tick) -> Vec<Begun<T>> {
    started.iter().map(|(hazard, start)| Begun { hazard: hazard.clone(), age_s: age_s(*start, now) }).collect()
}

fn with_starts<T: WorldEdit + Clone>(kind: &str, begun: &[Begun<T>], world: &World) -> Result<Vec<(T, Tick)>, Invalid> {
    let mut started = Vec::new();
    each(kind, begun, |&Begun { ref hazard, age_s }| {
        hazard.check(world).and(within("age_s", age_s, 0.0..=1e6)).and(check_room(kind, &started))?;
        started.push((hazard.clone(), Tick(Tick::at(age_s.into()).0.wrapping_neg())));
        Ok(())
    })?;
    Ok(started)
}

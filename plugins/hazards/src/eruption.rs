//! Eruptions.

use std::{f32::consts::TAU, ops::Range};

use bevy::prelude::*;
use loadpath_bodies::{BodySpec, Shape};
use loadpath_connections::Blueprint;
use loadpath_core::{
    Seed, Tick, WorldEdit,
    edit::{EditCommands, NoInverse},
    input::{Invalid, within},
    random_stream,
};
use loadpath_fluids::{Fluids, Source, SourceKind};
use loadpath_terrain::Terrain;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::{Hazards, age_s, check_room};

/// A vent's radius over the square root of its flow. Lava then wells up at about 0.9 m/s.
const VENT_RADIUS_PER_ROOT_FLOW: f64 = 0.6;
/// A narrower vent would show the grid.
const NARROWEST_VENT_CELLS: f64 = 2.0;
// The rocks' figures are game rules: they fly for about five seconds and land within some 100 m.
const ROCK_RADII_M: Range<f32> = 0.4..1.0;
const ROCK_OUTWARD_M_S: Range<f32> = 6.0..16.0;
const ROCK_UPWARD_M_S: Range<f32> = 18.0..30.0;
const ROCK_START_HEIGHT_M: f32 = 3.0;
/// A rock's rolling friction over its radius. It rests on slopes of up to about 17°.
const ROCK_ROUGHNESS: f32 = 0.3;

/// A vent that closes by itself, and throws rocks while it is open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Eruption {
    /// x and z.
    pub at: Vec2,
    pub m3_per_s: f64,
    pub seconds: f32,
    #[serde(default)]
    pub rocks: u8,
}

impl WorldEdit for Eruption {
    type Inverse = NoInverse;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        within("m3_per_s", self.m3_per_s, 0.001..=1e6)?;
        within("seconds", self.seconds, 0.1..=3600.0)?;
        self.vent(world.resource()).check(world)
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
        check_room("eruptions", &world.resource::<Hazards>().eruptions)?;
        self.vent(world.resource()).apply(world)?;
        let now = *world.resource::<Tick>();
        world.resource_mut::<Hazards>().eruptions.push((*self, now));
        Ok(None)
    }
}

impl Eruption {
    fn vent(&self, terrain: &Terrain) -> Source {
        let radius = (VENT_RADIUS_PER_ROOT_FLOW * self.m3_per_s.sqrt()).max(NARROWEST_VENT_CELLS * terrain.cell_m());
        Source { kind: SourceKind::Vent, at: self.at, radius: radius as f32, rate: self.m3_per_s }
    }

    /// A player may have erased the vent already.
    fn is_open(&self, terrain: &Terrain, fluids: &Fluids) -> bool {
        fluids.source_near(self.at) == Some(self.vent(terrain))
    }

    /// The rocks are spread evenly over the first half of the eruption.
    fn is_rock_due(&self, start: Tick, now: Tick) -> bool {
        let thrown = |tick| ((2.0 * age_s(start, tick) / self.seconds).min(1.0) * f32::from(self.rocks)).ceil();
        thrown(Tick(now.0 + 1)) > thrown(now)
    }

    fn rock(&self, terrain: &Terrain, seed: Seed, now: Tick) -> Option<BodySpec> {
        let mut stream = random_stream(seed.0, &format!("rock {}", now.0));
        let (radius, outward) = (stream.random_range(ROCK_RADII_M), Vec2::from_angle(stream.random_range(0.0..TAU)));
        let at = self.at.extend(terrain.height_at(self.at)? + ROCK_START_HEIGHT_M).xzy();
        let velocity = (outward * stream.random_range(ROCK_OUTWARD_M_S)).extend(stream.random_range(ROCK_UPWARD_M_S));
        Some(BodySpec {
            velocity: velocity.xzy(),
            rolling_friction: ROCK_ROUGHNESS * radius,
            ..BodySpec::new(Shape::Ball { radius }, at, "granite")
        })
    }
}

pub(crate) fn throw_rocks(
    hazards: Res<Hazards>,
    terrain: Res<Terrain>,
    seed: Res<Seed>,
    now: Res<Tick>,
    mut commands: Commands,
) {
    let throwing = hazards.eruptions.iter().filter(|(eruption, start)| eruption.is_rock_due(*start, *now));
    for rock in throwing.filter_map(|(eruption, _)| eruption.rock(&terrain, *seed, *now)) {
        commands.apply_edit(Blueprint { bodies: vec![rock], ..default() }, |_, error| {
            warn!("An eruption threw no rock: {error}");
        });
    }
}

pub(crate) fn close_vents(hazards: Res<Hazards>, terrain: Res<Terrain>, now: Res<Tick>, mut fluids: ResMut<Fluids>) {
    for (eruption, start) in &hazards.eruptions {
        if age_s(*start, *now) >= eruption.seconds && eruption.is_open(&terrain, &fluids) {
            // It is open, so it is there to be removed.
            let _ = fluids.remove_source(eruption.at);
        }
    }
}

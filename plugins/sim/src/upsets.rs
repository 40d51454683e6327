//! Quakes and eruptions.

use std::f32::consts::TAU;

use bevy::prelude::*;
use loadpath_bodies::{BodySpec, Load, Loads, Shape, Solids};
use loadpath_connections::Blueprint;
use loadpath_core::{
    Tick, WorldEdit,
    input::{Invalid, within},
    random_stream,
};
use loadpath_fluids::{Fluids, Source, SourceKind};
use loadpath_mechanics::GRAVITY_M_S2;
use loadpath_terrain::Terrain;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::{Edit, Origin, Timed};

/// The most of each kind at one time.
const UPSET_LIMIT: f64 = 16.0;

/// Level shaking: a sine that swells over the first fifth of its time and fades over the last.
///
/// The world is seen from the moving ground, so each solid feels −m·a. Soil and fluids feel nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quake {
    pub peak_g: f32,
    pub frequency_hz: f32,
    pub seconds: f32,
    /// Counterclockwise from east.
    #[serde(default)]
    pub heading_deg: f32,
}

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

/// Those under way, each with the tick at which it began.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Upsets {
    quakes: Vec<(Quake, Tick)>,
    eruptions: Vec<(Eruption, Tick)>,
}

fn age_s(start: Tick, now: Tick) -> f32 {
    Tick(now.0.saturating_sub(start.0)).seconds() as f32
}

impl Quake {
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        within("peak_g", self.peak_g, 0.001..=5.0)?;
        within("frequency_hz", self.frequency_hz, 0.05..=15.0)?;
        within("seconds", self.seconds, 0.1..=600.0)?;
        within("heading_deg", self.heading_deg, -360.0..=360.0)
    }

    pub(crate) fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        self.check()?;
        let (now, quakes) = (*world.resource::<Tick>(), &mut world.resource_mut::<Upsets>().into_inner().quakes);
        within("the number of quakes at once", quakes.len() as f64 + 1.0, 0.0..=UPSET_LIMIT)?;
        quakes.push((*self, now));
        Ok(())
    }

    fn acceleration_m_s2(&self, age_s: f32) -> Vec3 {
        let swell = (5.0 * age_s.min(self.seconds - age_s) / self.seconds).clamp(0.0, 1.0);
        let along = Quat::from_rotation_y(self.heading_deg.to_radians()) * Vec3::X;
        along * self.peak_g * GRAVITY_M_S2 as f32 * swell * (TAU * self.frequency_hz * age_s).sin()
    }
}

impl Eruption {
    fn vent(&self, terrain: &Terrain) -> Source {
        let radius = (0.6 * self.m3_per_s.sqrt()).max(2.0 * terrain.cell_m()) as f32;
        Source { kind: SourceKind::Vent, at: self.at, radius, rate: self.m3_per_s }
    }

    pub(crate) fn check(&self, world: &World) -> Result<(), Invalid> {
        within("m3_per_s", self.m3_per_s, 0.001..=1e6)?;
        within("seconds", self.seconds, 0.1..=3600.0)?;
        self.vent(world.resource()).check(world)
    }

    pub(crate) fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        self.check(world)?;
        let count = world.resource::<Upsets>().eruptions.len() as f64;
        within("the number of eruptions at once", count + 1.0, 0.0..=UPSET_LIMIT)?;
        self.vent(world.resource()).apply(world)?;
        let now = *world.resource::<Tick>();
        world.resource_mut::<Upsets>().eruptions.push((*self, now));
        Ok(())
    }

    /// A player may have erased the vent already.
    fn is_open(&self, world: &World) -> bool {
        world.resource::<Fluids>().source_near(self.at) == Some(self.vent(world.resource()))
    }

    /// The rocks are spread evenly over the first half of the eruption.
    fn rock_due(&self, world: &World, start: Tick) -> Option<BodySpec> {
        let now = *world.resource::<Tick>();
        let due = |tick| (2.0 * age_s(start, tick) / self.seconds).min(1.0) * f32::from(self.rocks);
        (due(Tick(now.0 + 1)).ceil() > due(now).ceil()).then_some(())?;
        let terrain = world.resource::<Terrain>();
        let mut stream = random_stream(world.resource::<Origin>().scenario.seed, &format!("rock {}", now.0));
        let (radius, outward) = (stream.random_range(0.4..1.0), Vec2::from_angle(stream.random_range(0.0..TAU)));
        let at = self.at.extend(terrain.height_at(self.at)? + 3.0).xzy();
        let velocity = (outward * stream.random_range(6.0..16.0)).extend(stream.random_range(18.0..30.0)).xzy();
        Some(BodySpec {
            velocity,
            rolling_friction: 0.3 * radius,
            ..BodySpec::new(Shape::Ball { radius }, at, "granite")
        })
    }
}

impl Upsets {
    pub fn ground_acceleration_m_s2(&self, now: Tick) -> Vec3 {
        self.quakes.iter().map(|(quake, start)| quake.acceleration_m_s2(age_s(*start, now))).sum()
    }

    pub fn is_quiet(&self) -> bool {
        self.quakes.is_empty() && self.eruptions.is_empty()
    }
}

/// The edits that would close the vents of the eruptions under way, timed from now.
pub(crate) fn vent_closings(world: &World) -> Vec<Timed> {
    let now = *world.resource::<Tick>();
    let open = world.resource::<Upsets>().eruptions.iter().filter(|(eruption, _)| eruption.is_open(world));
    open.map(|&(eruption, start)| Timed {
        time: f64::from(eruption.seconds - age_s(start, now)).max(0.0),
        edit: Edit::RemoveSource(eruption.at),
    })
    .collect()
}

pub(crate) fn erupt(world: &mut World) {
    let now = *world.resource::<Tick>();
    for (eruption, start) in world.resource::<Upsets>().eruptions.clone() {
        if let Some(rock) = eruption.rock_due(world, start)
            && let Err(error) = (Blueprint { bodies: vec![rock], ..default() }).build(world)
        {
            warn!("An eruption threw no rock: {error}");
        }
        if age_s(start, now) >= eruption.seconds && eruption.is_open(world) {
            let _ = world.resource_mut::<Fluids>().remove_source(eruption.at);
        }
    }
    let Upsets { quakes, eruptions } = world.resource_mut::<Upsets>().into_inner();
    quakes.retain(|(quake, start)| age_s(*start, now) < quake.seconds);
    eruptions.retain(|(eruption, start)| age_s(*start, now) < eruption.seconds);
}

pub(crate) fn shake(world: &mut World) {
    let ground_m_s2 = world.resource::<Upsets>().ground_acceleration_m_s2(*world.resource());
    if ground_m_s2 == Vec3::ZERO {
        return;
    }
    let inertia = world.all_placed().into_iter().map(|(on, solid, _, pose)| Load {
        body: solid.body,
        on,
        at: pose.at,
        force_n: -solid.mass_kg * ground_m_s2,
        torque_nm: Vec3::ZERO,
    });
    let inertia: Vec<Load> = inertia.collect();
    world.resource_mut::<Loads>().forces.extend(inertia);
}

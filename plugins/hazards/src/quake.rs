//! Quakes.

use std::f32::consts::TAU;

use bevy::prelude::*;
use loadpath_bodies::{Load, Loads, SolidQuery, Solids};
use loadpath_core::{
    Tick, WorldEdit,
    edit::NoInverse,
    input::{Invalid, within},
};
use loadpath_mechanics::{GRAVITY_M_S2, Portable};
use loadpath_terrain::GroundShaking;
use serde::{Deserialize, Serialize};

use crate::{Hazards, age_s, check_room, exact_age_s};

/// A quake swells over one of this many equal parts of its time, and fades over another. It is a
/// game rule that spares structures a jolt at the start, and no model of a real record.
const PARTS_PER_RAMP: f32 = 5.0;

/// Level shaking: a sine that swells over the first fifth of its time and fades over the last.
///
/// The world is seen from the moving ground, so each solid feels −m·a, and so do soil and water.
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

impl WorldEdit for Quake {
    type Inverse = NoInverse;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        within("peak_g", self.peak_g, 0.001..=5.0)?;
        within("frequency_hz", self.frequency_hz, 0.05..=15.0)?;
        within("seconds", self.seconds, 0.1..=600.0)?;
        within("heading_deg", self.heading_deg, -360.0..=360.0)
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
        check_room("quakes", &world.resource::<Hazards>().quakes)?;
        let now = *world.resource::<Tick>();
        world.resource_mut::<Hazards>().quakes.push((*self, now));
        Ok(None)
    }
}

fn toward(heading_deg: f32) -> Vec3 {
    Quat::from_rotation_y(heading_deg.to_radians()) * Vec3::X
}

impl Quake {
    /// What its swings reach at this age.
    fn envelope_g(&self, age_s: f32) -> Vec3 {
        let swell = (PARTS_PER_RAMP * age_s.min(self.seconds - age_s) / self.seconds).clamp(0.0, 1.0);
        toward(self.heading_deg) * self.peak_g * swell
    }

    fn acceleration_m_s2(&self, age_s: f32) -> Vec3 {
        self.envelope_g(age_s) * GRAVITY_M_S2 as f32 * (TAU * self.frequency_hz * age_s).sine()
    }
}

impl Hazards {
    pub fn ground_acceleration_m_s2(&self, now: Tick) -> Vec3 {
        let of_quakes = self.quakes.iter().map(|(quake, start)| quake.acceleration_m_s2(age_s(*start, now)));
        of_quakes.chain(self.swings_g(now).map(|[now_g, _]| now_g * GRAVITY_M_S2 as f32)).sum()
    }

    /// The acceleration of each record and sweep, and what its swings reach.
    fn swings_g(&self, now: Tick) -> impl Iterator<Item = [Vec3; 2]> {
        let records = self
            .records
            .iter()
            .map(move |(record, start)| (record.swing_g(exact_age_s(*start, now)), record.heading_deg));
        let sweeps =
            self.sweeps.iter().map(move |(sweep, start)| (sweep.swing_g(exact_age_s(*start, now)), sweep.heading_deg));
        records.chain(sweeps).map(|(swing_g, heading_deg)| swing_g.map(|g| toward(heading_deg) * g as f32))
    }
}

pub(crate) fn shake_slopes(hazards: Res<Hazards>, now: Res<Tick>, mut shaking: ResMut<GroundShaking>) {
    let envelopes = hazards.quakes.iter().map(|(quake, start)| quake.envelope_g(age_s(*start, *now)).xz());
    let envelopes = envelopes.chain(hazards.swings_g(*now).map(|[_, peak_g]| peak_g.xz()));
    // A swing goes both ways, so two quakes never cancel.
    shaking.peak_g = envelopes.fold(Vec2::ZERO, |sum, next| sum + next * sum.dot(next).signum());
    shaking.now_g = hazards.ground_acceleration_m_s2(*now).xz() / GRAVITY_M_S2 as f32;
}

pub(crate) fn shake(hazards: Res<Hazards>, now: Res<Tick>, solids: SolidQuery, mut loads: ResMut<Loads>) {
    let ground_m_s2 = hazards.ground_acceleration_m_s2(*now);
    if ground_m_s2 == Vec3::ZERO {
        return;
    }
    // A frame takes the ground's acceleration from the inbox, for all its parts at once.
    loads.forces.extend(solids.placed_where(|_, solid, _, _| solid.bent.is_none()).into_iter().map(
        |(on, solid, _, pose)| Load {
            body: solid.body,
            on,
            at: pose.at,
            force_n: -solid.mass_kg * ground_m_s2,
            torque_nm: Vec3::ZERO,
        },
    ));
}

//! What each place suffers, and the point at which it is lost. The readings are the simulation's, and the limits are game rules.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{SolidQuery, Solids, Spring};
use loadpath_core::{Find, Lookup, Tick};
use loadpath_fluids::Fluids;
use loadpath_terrain::{Cell, Terrain};
use serde::{Deserialize, Serialize};

use crate::{Kind, Village, Watched};

/// A part has come down once it is this far from where it was built.
const DISPLACED_M: f32 = 0.3;
/// A field or a wood is judged by what this share of it has suffered, and anything else by its worst cell.
const SPOILT_SHARE: f32 = 1.0 / 3.0;
/// The height of a boat's sides above its floor.
const FREEBOARD_M: f32 = 0.6;

/// A way to be lost. Each has a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The depth of lava.
    Lava,
    /// The burn of its worst part, or of its ground.
    Fire,
    /// How far the ground has risen, and how far it has fallen.
    Buried,
    Undermined,
    /// Depth times speed.
    Swept,
    /// The depth of water.
    Flooded,
    /// The percentage of its mass that has come down.
    Collapsed,
    /// Its speed downward.
    Fell,
    /// Its tilt in degrees.
    Overturned,
    /// How far its sides are under water.
    Sunk,
    /// 1 once its mooring has gone.
    Adrift,
}

/// A reading for each [`Cause`].
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Harm([f32; 11]);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Loss {
    pub tick: Tick,
    pub cause: Cause,
    pub reading: f32,
    pub at: Vec3,
}

impl std::ops::Index<Cause> for Harm {
    type Output = f32;

    fn index(&self, cause: Cause) -> &f32 {
        &self.0[cause as usize]
    }
}

impl Harm {
    fn note(&mut self, cause: Cause, reading: f32) {
        self.0[cause as usize] = self[cause].max(reading);
    }
}

impl Kind {
    /// The reading past which it is lost, for each way that it can be. Of two at once, the first is named.
    pub(crate) fn limits(&self) -> Vec<(Cause, f32)> {
        use Cause::*;
        let (burning, falling) = ([(Lava, 0.05), (Fire, 50.0)], (Collapsed, 8.0));
        let others = match self {
            Self::House | Self::Cabin | Self::School => vec![(Buried, 0.4), (Swept, 0.5), (Flooded, 0.3), falling],
            Self::Mill | Self::Lighthouse => vec![(Buried, 1.0), (Undermined, 0.6), (Flooded, 1.0), falling],
            Self::Field { .. } => vec![(Buried, 0.3), (Undermined, 0.3), (Swept, 0.5), (Flooded, 0.3)],
            Self::Trees { .. } => vec![(Buried, 1.0), (Undermined, 0.5), (Swept, 2.0)],
            Self::Road { .. } => vec![(Buried, 0.3), (Undermined, 0.4), (Swept, 0.3), (Flooded, 0.3)],
            Self::Boat => vec![(Overturned, 60.0), (Sunk, 0.05), (Adrift, 0.5)],
            Self::Vehicle { .. } => vec![(Fell, 4.5), (Overturned, 60.0), (Flooded, 0.45)],
            Self::Structure { .. } => vec![falling],
        };
        [&burning[..], &others].concat()
    }
}

#[derive(SystemParam)]
pub(crate) struct Surroundings<'w, 's> {
    terrain: Res<'w, Terrain>,
    fluids: Res<'w, Fluids>,
    solids: SolidQuery<'w, 's>,
    springs: Lookup<'w, 's, Spring>,
}

impl Surroundings<'_, '_> {
    fn read_ground(&self, place: &Watched, harm: &mut Harm) {
        let (terrain, water) = (&*self.terrain, self.fluids.water());
        let is_spread = matches!(place.spec.kind, Kind::Field { .. } | Kind::Trees { .. });
        let mut note = |cause: Cause, read: &dyn Fn(Cell, f32) -> f32| {
            let mut readings: Vec<f32> = place.ground.iter().map(|&(cell, first_m)| read(cell, first_m)).collect();
            let rank = if is_spread { (SPOILT_SHARE * readings.len() as f32) as usize } else { 0 };
            if rank < readings.len() {
                harm.note(cause, *readings.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1);
            }
        };
        let speed_m_s = |cell: Cell| Vec2::from(water.velocity_m_s(cell).map(|part| part as f32)).length();
        note(Cause::Lava, &|cell, _| self.fluids.lava().depths()[cell] as f32);
        note(Cause::Buried, &|cell, first_m| terrain.heights()[cell] as f32 - first_m);
        note(Cause::Undermined, &|cell, first_m| first_m - terrain.heights()[cell] as f32);
        note(Cause::Swept, &|cell, _| water.depth_m(cell) as f32 * speed_m_s(cell));
        note(Cause::Flooded, &|cell, _| water.depth_m(cell) as f32);
        if is_spread {
            note(Cause::Fire, &|cell, _| terrain.burn()[cell]);
        }
    }

    fn read_parts(&self, place: &Watched, harm: &mut Harm) {
        let (mut fallen_kg, mut whole_kg) = (0.0, f32::MIN_POSITIVE);
        for &(id, first, mass_kg) in &place.parts {
            let placed = self.solids.placed(id);
            whole_kg += mass_kg;
            fallen_kg += mass_kg * f32::from(placed.is_none_or(|(_, pose)| pose.at.distance(first) > DISPLACED_M));
            harm.note(Cause::Fire, placed.map_or(0.0, |(solid, _)| solid.exposure.burn));
        }
        harm.note(Cause::Collapsed, 100.0 * fallen_kg / whole_kg);
    }

    /// Of a boat or a vehicle, by its first part. Returns where that is, if it is still on the map.
    fn read_craft(&self, place: &Watched, harm: &mut Harm) -> Option<Vec3> {
        let (solid, pose) = self.solids.placed(place.parts.first()?.0)?;
        let (cell, water) = (self.terrain.cell_at(pose.at.xz())?, self.fluids.water());
        let under_m = |top_m: f64, depth_m: f64, floor_m: f32| (top_m as f32 - floor_m).min(depth_m as f32);
        let floor_m = pose.at.y - if place.journey.is_some() { 0.5 } else { 0.0 };
        let (wet_m, lava_m) =
            (under_m(water.level_m(cell), water.depth_m(cell), floor_m), self.fluids.lava().depths()[cell]);
        harm.note(Cause::Lava, under_m(self.terrain.heights()[cell] + lava_m, lava_m, floor_m));
        harm.note(Cause::Flooded, wet_m);
        harm.note(Cause::Sunk, wet_m - FREEBOARD_M);
        harm.note(Cause::Fell, -self.solids.body(solid.body)?.velocity.y);
        harm.note(Cause::Overturned, (pose.rotation * Vec3::Y).angle_between(Vec3::Y).to_degrees());
        harm.note(Cause::Adrift, f32::from(place.mooring.is_some_and(|line| self.springs.find(line).is_none())));
        Some(pose.at)
    }
}

pub(crate) fn watch(mut village: ResMut<Village>, around: Surroundings, now: Res<Tick>) {
    let is_at_risk =
        |place: &&mut Watched| place.loss.is_none() && place.journey.as_ref().is_none_or(|trip| trip.arrived.is_none());
    for place in village.places.iter_mut().filter(is_at_risk) {
        let mut worst = place.worst;
        around.read_ground(place, &mut worst);
        around.read_parts(place, &mut worst);
        if place.journey.is_some() || place.mooring.is_some() {
            match around.read_craft(place, &mut worst) {
                Some(at) => place.at = at,
                None if place.mooring.is_some() => worst.note(Cause::Adrift, 1.0),
                None => worst.note(Cause::Overturned, 180.0),
            }
        }
        let passed = place.spec.kind.limits().into_iter().find(|&(cause, limit)| worst[cause] > limit);
        place.loss =
            passed.map(|(cause, _)| Loss { tick: Tick(now.0 + 1), cause, reading: worst[cause], at: place.at });
        place.worst = worst;
    }
}

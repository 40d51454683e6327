//! What in the world makes a noise, and how loud. Every figure here was chosen by ear, not measured.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{Body, Mobility, SolidQuery};
use loadpath_connections::{Breaks, Connection};
use loadpath_core::{Id, Lookup, Materials, Tick, materials::Pattern};
use loadpath_fluids::{Fluids, SourceKind};
use loadpath_hazards::Hazards;
use loadpath_sim::Wind;
use loadpath_terrain::{Slides, Terrain};

use super::{Listener, synth::Sound};
use crate::overlay::{STRAINED, nearness_to_failure};

/// A body splashes if it enters water at least this deep, at least this fast.
const SPLASH_DEPTH_M: f64 = 0.1;
const SPLASH_SPEED_M_S: f32 = 2.0;
/// A body thuds if it loses this much speed between two listenings.
const THUD_SPEED_M_S: f32 = 1.5;
/// Slower water babbles.
const ROARING_M_S: f64 = 3.0;
/// Running water is listened for this far around what is looked at.
const STREAM_REACH_M: f32 = 30.0;

#[derive(Message)]
pub(super) struct Noise {
    pub sound: Sound,
    /// Close by. Anything above 1 counts as 1.
    loudness: f32,
    /// `None` if it comes from all around.
    pub at: Option<Vec3>,
}

impl Noise {
    fn at(at: Vec3, sound: Sound, loudness: f32) -> Self {
        Self { sound, loudness, at: Some(at) }
    }

    fn all_around(sound: Sound, loudness: f32) -> Self {
        Self { sound, loudness, at: None }
    }

    /// In full within earshot, and falling with the square of the distance beyond it.
    pub fn loudness_at(&self, ear: Vec3, earshot_m: f32) -> f32 {
        self.loudness.min(1.0) * self.at.map_or(1.0, |at| (earshot_m / at.distance(ear)).min(1.0).powi(2))
    }
}

/// The world as it was at the last listening.
#[derive(Resource, Default)]
pub(super) struct LastHeard {
    breaks: u64,
    /// Each moving body's velocity, and whether it was in water.
    bodies: BTreeMap<Id, (Vec3, bool)>,
}

/// What happened in another world, or while nobody listened, is not played late.
pub(super) fn forget(mut last: ResMut<LastHeard>, breaks: Res<Breaks>) {
    *last = LastHeard { breaks: breaks.count, bodies: default() };
}

pub(super) fn knocks(
    mut noises: MessageWriter<Noise>,
    mut last: ResMut<LastHeard>,
    bodies: Lookup<Body>,
    (terrain, fluids): (Res<Terrain>, Res<Fluids>),
) {
    let (before, water) = (std::mem::take(&mut last.bodies), fluids.water());
    for (id, body) in bodies.unordered().filter(|(_, body)| body.mobility == Mobility::Free && !body.asleep) {
        let pool = terrain.cell_at(body.center.xz()).filter(|&cell| water.depth_m(cell) > SPLASH_DEPTH_M);
        let is_wet = pool.is_some_and(|cell| body.center.y < terrain.point(cell).y + water.depth_m(cell) as f32 + 0.3);
        last.bodies.insert(id, (body.velocity, is_wet));
        let Some(&(velocity, was_wet)) = before.get(&id) else { continue };
        let heft = 0.02 * body.mass_kg.max(1.0).cbrt().min(8.0);
        let lost_m_s = velocity.length() - body.velocity.length();
        if is_wet && !was_wet && velocity.length() > SPLASH_SPEED_M_S {
            noises.write(Noise::at(body.center, Sound::Splash, heft * velocity.length()));
        } else if lost_m_s > THUD_SPEED_M_S && body.velocity.y > velocity.y - 0.1 {
            noises.write(Noise::at(body.center, Sound::Thud, heft * lost_m_s));
        }
    }
}

pub(super) fn breaks(
    mut noises: MessageWriter<Noise>,
    mut last: ResMut<LastHeard>,
    (breaks, materials): (Res<Breaks>, Res<Materials>),
) {
    noises.write_batch(breaks.since(std::mem::replace(&mut last.breaks, breaks.count)).iter().map(|event| {
        let sound = match materials[event.material].pattern {
            Pattern::Wood => Sound::Snap,
            Pattern::Metal => Sound::Clang,
            _ => Sound::Crumble,
        };
        Noise::at(event.at, sound, 0.6 + event.area_m2.sqrt() as f32)
    }));
}

/// Only the connection that is nearest to failing is heard.
pub(super) fn creaks(mut noises: MessageWriter<Noise>, connections: Lookup<Connection>, solids: SolidQuery) {
    let strains = connections.unordered().map(|(_, link)| (nearness_to_failure(link), link));
    if let Some((nearness, link)) = strains.filter(|worst| worst.0 > STRAINED).max_by(|a, b| a.0.total_cmp(&b.0)) {
        let loudness = 0.7 * ((nearness.min(1.0) - STRAINED) / (1.0 - STRAINED)) as f32;
        noises.write(Noise { sound: Sound::Creak, loudness, at: link.pose(&solids).map(|pose| pose.at) });
    }
}

pub(super) fn surroundings(
    mut noises: MessageWriter<Noise>,
    listener: Listener,
    (terrain, fluids, slides): (Res<Terrain>, Res<Fluids>, Res<Slides>),
    (hazards, wind, tick): (Res<Hazards>, Res<Wind>, Res<Tick>),
) {
    noises.write(Noise::all_around(Sound::Wind, (wind.speed_m_s / 45.0).powi(2)));
    noises.write(Noise::all_around(Sound::Rain, 0.02 * fluids.rain_mm_h().min(300.0).sqrt() as f32));
    noises.write(Noise::all_around(Sound::Rumble, 0.4 * hazards.ground_acceleration_m_s2(*tick).length()));
    noises.write_batch(fluids.steam().first().map(|&at| Noise::at(at, Sound::Hiss, 0.3)));
    let vents = fluids.sources().iter().filter(|source| source.kind == SourceKind::Vent);
    let mouths = vents.filter_map(|vent| terrain.cell_at(vent.at));
    noises.write_batch(mouths.map(|cell| Noise::at(terrain.point(cell), Sound::Rumble, 0.7)));
    // A few cells stand for the rest, since only the loudest is played.
    let sliding = slides.moving_cells().into_iter().step_by(16);
    noises.write_batch(sliding.map(|cell| Noise::at(terrain.point(cell), Sound::Rumble, 0.3 * slides.speed_m_s(cell))));
    let focus = listener.focus().xz();
    for cell in terrain.cells_in(focus - STREAM_REACH_M, focus + STREAM_REACH_M).step_by(13).take(400) {
        let [east, south] = fluids.water().velocity_m_s(cell);
        let rush = east.hypot(south) * fluids.water().depth_m(cell).min(1.0);
        let sound = if east.hypot(south) > ROARING_M_S { Sound::Torrent } else { Sound::Stream };
        noises.write(Noise::at(terrain.point(cell), sound, (0.1 * rush as f32).min(0.6)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_noise_twice_as_far_as_earshot_is_a_quarter_as_loud() {
        let heard = |noise: Noise| noise.loudness_at(Vec3::ZERO, 20.0);
        assert_eq!([10.0, 20.0, 40.0].map(|x| heard(Noise::at(x * Vec3::X, Sound::Thud, 3.0))), [1.0, 1.0, 0.25]);
        assert_eq!(heard(Noise::all_around(Sound::Rain, 0.5)), 0.5);
    }
}

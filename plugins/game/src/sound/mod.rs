//! What the world sounds like from the camera. It listens to the simulation and never changes it.

mod speaker;
mod synth;

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{Body, Mobility};
use loadpath_connections::{Breaks, Connection};
use loadpath_core::{ById, Id, Materials, Tick, materials::Pattern, state::Restores};
use loadpath_fluids::{Fluids, SourceKind};
use loadpath_sim::Upsets;
use loadpath_terrain::{Slides, Terrain};
use rand::{SeedableRng, rngs::SmallRng};

use crate::{Frame, camera, preferences::Preferences};
use speaker::Speaker;
use synth::{GRAIN_S, Sound};

const LISTENING_PERIOD_S: f64 = 0.05;
/// A connection creaks from this share of its strength, or of its fatigue life.
const CREAKING_FROM: f64 = 0.7;
const QUIETEST: f32 = 0.01;

#[derive(Resource)]
pub struct Ears {
    speaker: Speaker,
    dice: SmallRng,
    /// When it last listened, by the real clock and by the world's.
    listened: (f64, Tick, Restores),
    breaks: u64,
    /// Each moving body's velocity then, and whether it was in water.
    bodies: BTreeMap<Id, (Vec3, bool)>,
    /// When each sound may next be played.
    rests: BTreeMap<Sound, f64>,
}

/// A sound, how loud it is close by, and where it comes from if not from all around.
type Noise = (Sound, f32, Option<Vec3>);

pub fn plugin(app: &mut App) {
    let (speaker, dice) = (Speaker::open(), SmallRng::seed_from_u64(0));
    app.insert_resource(Ears { speaker, dice, listened: default(), breaks: 0, bodies: default(), rests: default() })
        .add_systems(Update, listen.after(Frame::Act));
}

impl Ears {
    pub fn has_device(&self) -> bool {
        self.speaker.is_working()
    }

    fn knocks(&mut self, world: &World, noises: &mut Vec<Noise>) {
        let (terrain, water) = (world.resource::<Terrain>(), world.resource::<Fluids>().water());
        let before = std::mem::take(&mut self.bodies);
        for (id, body) in
            world.all::<Body>().into_iter().filter(|(_, body)| body.mobility == Mobility::Free && !body.asleep)
        {
            let wet = terrain.cell_at(body.center.xz()).filter(|&cell| water.depth_m(cell) > 0.1);
            let is_wet =
                wet.is_some_and(|cell| body.center.y < terrain.point(cell).y + water.depth_m(cell) as f32 + 0.3);
            self.bodies.insert(id, (body.velocity, is_wet));
            let Some(&(velocity, was_wet)) = before.get(&id) else { continue };
            let heft = 0.02 * body.mass_kg.max(1.0).cbrt().min(8.0);
            let lost_m_s = velocity.length() - body.velocity.length();
            if is_wet && !was_wet && velocity.length() > 2.0 {
                noises.push((Sound::Splash, heft * velocity.length(), Some(body.center)));
            } else if lost_m_s > 1.5 && body.velocity.y > velocity.y - 0.1 {
                noises.push((Sound::Thud, heft * lost_m_s, Some(body.center)));
            }
        }
    }
}

fn structures(world: &World, breaks_heard: u64, noises: &mut Vec<Noise>) {
    noises.extend(world.resource::<Breaks>().since(breaks_heard).iter().map(|event| {
        let sound = match world.resource::<Materials>()[event.material].pattern {
            Pattern::Wood => Sound::Snap,
            Pattern::Metal => Sound::Clang,
            _ => Sound::Crumble,
        };
        (sound, 0.6 + event.area_m2.sqrt() as f32, Some(event.at))
    }));
    let strains = world
        .all::<Connection>()
        .into_iter()
        .map(|(_, link)| (link.utilization.governing().0.max(link.fatigue_damage), link));
    if let Some((strain, link)) = strains.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|worst| worst.0 > CREAKING_FROM) {
        let loudness = (strain.min(1.0) - CREAKING_FROM) / (1.0 - CREAKING_FROM);
        noises.push((Sound::Creak, 0.7 * loudness as f32, link.pose(world).map(|pose| pose.at)));
    }
}

fn surroundings(world: &World, focus: Vec3, noises: &mut Vec<Noise>) {
    let (terrain, fluids, slides) =
        (world.resource::<Terrain>(), world.resource::<Fluids>(), world.resource::<Slides>());
    noises.push((Sound::Rain, 0.02 * fluids.rain_mm_h().min(300.0).sqrt() as f32, None));
    noises.push((
        Sound::Rumble,
        0.4 * world.resource::<Upsets>().ground_acceleration_m_s2(*world.resource()).length(),
        None,
    ));
    noises.extend(fluids.steam().first().map(|&at| (Sound::Hiss, 0.3, Some(at))));
    let vents = fluids.sources().iter().filter(|source| source.kind == SourceKind::Vent);
    noises.extend(vents.map(|vent| (Sound::Rumble, 0.7, terrain.cell_at(vent.at).map(|cell| terrain.point(cell)))));
    let sliding = slides.moving_cells().into_iter().step_by(16);
    noises.extend(sliding.map(|cell| (Sound::Rumble, 0.3 * slides.speed_m_s(cell), Some(terrain.point(cell)))));
    for cell in terrain.cells_in(focus.xz() - 30.0, focus.xz() + 30.0).step_by(13).take(400) {
        let [east, south] = fluids.water().velocity_m_s(cell);
        let rush = east.hypot(south) * fluids.water().depth_m(cell).min(1.0);
        noises.push((Sound::Stream, (0.1 * rush as f32).min(0.5), Some(terrain.point(cell))));
    }
}

fn listen(world: &mut World) {
    let now =
        (world.resource::<Time<Real>>().elapsed_secs_f64(), *world.resource::<Tick>(), *world.resource::<Restores>());
    let (volume, view) = (world.resource::<Preferences>().volume_percent as f32 / 100.0, camera::viewpoint(world));
    world.resource_scope(|world, mut ears: Mut<Ears>| {
        if now.0 < ears.listened.0 + LISTENING_PERIOD_S {
            return;
        }
        let before = std::mem::replace(&mut ears.listened, now);
        let breaks_heard = std::mem::replace(&mut ears.breaks, world.resource::<Breaks>().count);
        if now.1 == before.1 || now.2 != before.2 || volume == 0.0 || !ears.has_device() {
            return ears.bodies.clear();
        }
        let mut noises = Vec::new();
        ears.knocks(world, &mut noises);
        structures(world, breaks_heard, &mut noises);
        surroundings(world, view.look_at, &mut noises);
        // What is looked at is heard in full, however far off the camera is.
        let earshot_m = view.at.distance(view.look_at).max(15.0);
        let mut loudest: BTreeMap<Sound, f32> = BTreeMap::new();
        for (sound, loudness, at) in noises {
            let heard = loudness.min(1.0) * at.map_or(1.0, |at| (earshot_m / at.distance(view.at)).min(1.0).powi(2));
            loudest.entry(sound).and_modify(|most| *most = most.max(heard)).or_insert(heard);
        }
        for (sound, heard) in loudest.into_iter().filter(|&(_, heard)| heard > QUIETEST) {
            if ears.rests.get(&sound).is_none_or(|&until_s| now.0 >= until_s) {
                let rest_s = match sound {
                    Sound::Creak => 3.0 - 3.0 * heard,
                    Sound::Hiss | Sound::Rumble | Sound::Rain | Sound::Stream => 0.5 * GRAIN_S,
                    _ => 0.08,
                };
                ears.rests.insert(sound, now.0 + f64::from(rest_s));
                let samples =
                    sound.render(&mut ears.dice).into_iter().map(|sample| sample * heard * volume * volume).collect();
                ears.speaker.add(samples);
                debug!("Sound: {sound:?}");
            }
        }
    });
}

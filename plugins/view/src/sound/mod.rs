//! What the world sounds like from the camera. It listens to the simulation and never changes it.
//!
//! Twenty times a second, each system in [`noises`] says what it hears, and the loudest noise of each
//! kind is played at the player's [`Volume`].

mod noises;
mod speaker;
mod synth;

use std::{collections::BTreeMap, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*, time::common_conditions::on_real_timer, winit::WinitPlugin};
use loadpath_core::{Tick, state::Restores};
use loadpath_terrain::Terrain;
use rand::{SeedableRng, rngs::SmallRng};

use crate::ViewSystems;
use noises::Noise;
pub use speaker::Speaker;
use synth::Sound;

const LISTENING_PERIOD: Duration = Duration::from_millis(50);
/// A noise below this share of full loudness is not worth making.
const QUIETEST: f32 = 0.01;
/// Whatever is this near the camera is heard in full.
const LEAST_EARSHOT_M: f32 = 15.0;
/// Earshot reaches at most this many times the camera's height, so that a walker hears what is near.
const EARSHOT_PER_HEIGHT: f32 = 8.0;

/// What is at the edge of the window is heard well to that side.
const WIDENING: f32 = 1.5;

/// How loud the player wants it, from 0 to 1. It is silent until someone sets this.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Volume(pub f32);

/// The camera, as far as hearing depends on it.
#[derive(SystemParam)]
struct Listener<'w, 's> {
    camera: Single<'w, 's, &'static Transform, With<Camera3d>>,
    terrain: Res<'w, Terrain>,
}

impl Listener<'_, '_> {
    /// The ground that is looked at is heard in full, however high the camera is.
    fn earshot_m(&self) -> f32 {
        let at = self.camera.translation;
        let ground_m = self.terrain.height_at(at.xz()).unwrap_or_else(|| self.terrain.heights().range().0 as f32);
        let looked_at_m = self.terrain.cast_ray(Ray3d::new(at, self.camera.forward())).unwrap_or(f32::MAX);
        looked_at_m.min(EARSHOT_PER_HEIGHT * (at.y - ground_m)).max(LEAST_EARSHOT_M)
    }

    fn focus(&self) -> Vec3 {
        self.camera.translation + self.earshot_m() * self.camera.forward()
    }
}

/// What keeps one playing of a sound apart from the last.
struct Voices {
    random: SmallRng,
    /// When each sound may next be played, by the real clock.
    resting_until_s: BTreeMap<Sound, f64>,
}

impl Default for Voices {
    fn default() -> Self {
        Self { random: SmallRng::seed_from_u64(0), resting_until_s: default() }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let forget = noises::forget.run_if(resource_changed::<Restores>.or_else(not(is_audible)));
    let listen = (noises::knocks, noises::breaks, noises::creaks, noises::surroundings, play)
        .chain()
        .run_if(is_audible.and_then(on_real_timer(LISTENING_PERIOD)).and_then(has_ticked));
    // An app with no real window, such as a test's, is never heard.
    let speaker = if app.is_plugin_added::<WinitPlugin>() { Speaker::open() } else { Speaker::default() };
    app.add_message::<Noise>()
        .init_resource::<Volume>()
        .init_resource::<noises::LastHeard>()
        .insert_resource(speaker)
        .add_systems(PostUpdate, (forget, listen).chain().in_set(ViewSystems::Follow));
}

/// How much of a sound goes to the left ear and to the right. Its power is the same from any side.
fn ears(camera: &Transform, at: Option<Vec3>) -> [f32; 2] {
    let rightward = at.map_or(0.0, |at| (at - camera.translation).normalize_or_zero().dot(*camera.right()));
    let pan = (WIDENING * rightward).clamp(-0.9, 0.9);
    [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()]
}

fn is_audible(volume: Res<Volume>, speaker: Res<Speaker>) -> bool {
    volume.0 > 0.0 && speaker.has_device()
}

/// A paused world is silent.
fn has_ticked(tick: Res<Tick>, mut last: Local<Tick>) -> bool {
    std::mem::replace(&mut *last, *tick) != *tick
}

fn play(
    mut noises: MessageReader<Noise>,
    mut voices: Local<Voices>,
    listener: Listener,
    (speaker, volume, clock): (Res<Speaker>, Res<Volume>, Res<Time<Real>>),
) {
    let (earshot_m, now_s) = (listener.earshot_m(), clock.elapsed_secs_f64());
    let mut loudest: BTreeMap<Sound, (f32, Option<Vec3>)> = BTreeMap::new();
    for noise in noises.read() {
        let most = loudest.entry(noise.sound).or_default();
        let loudness = noise.loudness_at(listener.camera.translation, earshot_m);
        *most = if loudness > most.0 { (loudness, noise.at) } else { *most };
    }
    for (sound, (loudness, at)) in loudest.into_iter().filter(|&(_, (loudness, _))| loudness > QUIETEST) {
        if voices.resting_until_s.get(&sound).is_none_or(|&until_s| now_s >= until_s) {
            voices.resting_until_s.insert(sound, now_s + f64::from(sound.rest_s(loudness)));
            // Squared, so that equal steps of the setting sound about equal.
            let gains = ears(&listener.camera, at).map(|share| share * loudness * volume.0 * volume.0);
            speaker.add(
                sound
                    .render(&mut voices.random)
                    .into_iter()
                    .flat_map(|sample| gains.map(|gain| sample * gain))
                    .collect(),
            );
            debug!("Sound: {sound:?}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_is_louder_in_the_nearer_ear_and_no_louder_in_all() {
        let facing_east = Transform::default().looking_to(Vec3::X, Vec3::Y);
        let [left, right] = ears(&facing_east, Some(Vec3::new(10.0, 0.0, 5.0)));
        assert!(right > 2.0 * left && (left * left + right * right - 2.0).abs() < 1e-5);
        assert_eq!(ears(&facing_east, None), [1.0; 2]);
    }
}

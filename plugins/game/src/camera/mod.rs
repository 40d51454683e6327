//! The camera: in orbit over the map, flying, or on foot.

mod orbit;
mod roaming;
mod walker;

use bevy::prelude::*;
use bevy_panorbit_camera::{PanOrbitCamera, PanOrbitCameraPlugin, PanOrbitCameraSystemSet};
use loadpath_bodies::Solids;
use loadpath_core::Tick;
use loadpath_sim::{Hazards, Origin, Viewpoint};
use loadpath_terrain::Terrain;

use crate::{
    Frame,
    bindings::{Bindings, Command},
    tools::bounds,
};
pub use orbit::look;
pub use roaming::take_stance;

/// Bevy's default, stated because the window test aims by it.
pub const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_4;
const WALKING_FIELD_OF_VIEW: f32 = 1.1;
/// How far the view sways for each m/s² of a quake.
const SWAY_S2: f32 = 0.04;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Orbit,
    Walk,
    Fly,
}

impl Stance {
    pub const ALL: [Self; 3] = [Self::Orbit, Self::Walk, Self::Fly];

    pub fn advice(self, keys: &Bindings) -> String {
        let key = |command| keys.chord(command);
        let moving = [Command::Forward, Command::Left, Command::Back, Command::Right]
            .map(|command| key(command).to_string())
            .join(" ");
        match self {
            Self::Orbit => format!("Right drag to circle, {moving} to move, and scroll to zoom."),
            Self::Walk => format!(
                "Right drag to look, {moving} to walk, {} to jump, and Shift to run.",
                key(Command::PauseOrJump)
            ),
            Self::Fly => format!(
                "Right drag to look, {moving} to fly, and {} and {} to rise and sink.",
                key(Command::Up),
                key(Command::Down)
            ),
        }
    }
}

pub fn plugin(app: &mut App) {
    let lens = PerspectiveProjection { fov: FIELD_OF_VIEW, near: 0.05, far: 1e6, ..default() };
    app.add_plugins(PanOrbitCameraPlugin)
        .init_resource::<Stance>()
        .init_resource::<walker::Walker>()
        .add_systems(PreStartup, move |mut commands: Commands| {
            _ = commands.spawn((Camera3d::default(), Projection::Perspective(lens.clone())))
        })
        .add_systems(
            Update,
            (orbit::steer, roaming::roam, fit_lens.run_if(resource_changed::<Stance>)).in_set(Frame::Input),
        )
        .add_systems(
            PostUpdate,
            (
                orbit::stay_above_ground.after(PanOrbitCameraSystemSet).before(TransformSystems::Propagate),
                sway.after(TransformSystems::Propagate),
            ),
        );
}

fn entity(world: &mut World) -> Option<Entity> {
    world.query_filtered::<Entity, With<Camera3d>>().single(world).ok()
}

/// Where the camera is, and the point that it orbits or one a little way ahead.
pub fn viewpoint(world: &mut World) -> Viewpoint {
    let camera = world.query_filtered::<(&Transform, Option<&PanOrbitCamera>), With<Camera3d>>().single(world).ok();
    let (eye, focus) = camera.map(|(eye, orbit)| (*eye, orbit.map(|orbit| orbit.focus))).unwrap_or_default();
    Viewpoint { at: eye.translation, look_at: focus.unwrap_or(eye.translation + 15.0 * eye.forward()) }
}

pub fn frame_world(world: &mut World) {
    look(world, first_view(world));
}

/// The scenario's viewpoint, or one that shows what is built, or the whole map.
pub fn first_view(world: &World) -> Viewpoint {
    let terrain = world.resource::<Terrain>();
    let (width_m, (low_m, high_m)) = (terrain.size_m().max_element(), terrain.heights().range());
    let middle = Vec3::Y * (0.8 * low_m + 0.2 * high_m) as f32;
    let overview = Viewpoint { at: middle + width_m * Vec3::new(0.55, 0.6, 1.1), look_at: middle };
    world.resource::<Origin>().scenario.camera.or_else(|| close_up(world)).unwrap_or(overview)
}

fn close_up(world: &World) -> Option<Viewpoint> {
    let (min, max) = bounds(world.all_placed().into_iter().map(|(_, solid, _, pose)| (solid.shape, pose)))?;
    Some(Viewpoint {
        at: min.midpoint(max) + min.distance(max).max(5.0) * Vec3::new(0.6, 0.55, 1.5),
        look_at: min.midpoint(max),
    })
}

fn fit_lens(stance: Res<Stance>, mut lens: Single<&mut Projection, With<Camera3d>>) {
    if let Projection::Perspective(lens) = &mut **lens {
        lens.fov = if *stance == Stance::Walk { WALKING_FIELD_OF_VIEW } else { FIELD_OF_VIEW };
    }
}

/// The world is simulated from the moving ground, so it is the view that a quake moves.
fn sway(camera: Single<(&Transform, &mut GlobalTransform), With<Camera3d>>, hazards: Res<Hazards>, tick: Res<Tick>) {
    let (eye, mut drawn) = camera.into_inner();
    drawn.set_if_neq(eye.with_translation(eye.translation + SWAY_S2 * hazards.ground_acceleration_m_s2(*tick)).into());
}

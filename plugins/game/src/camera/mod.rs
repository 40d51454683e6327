//! The camera: in orbit over the map, flying, on foot, or flat from the side.

mod framing;
mod orbit;
mod roaming;
mod section;
mod side;
mod stance;
mod walker;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui;
use bevy_panorbit_camera::PanOrbitCamera;
use loadpath_core::Tick;
use loadpath_sim::{Hazards, Viewpoint};
use loadpath_view::ReducedMotion;

use crate::input::{Chord, Control, Pointer, RegisterKeys};
pub use framing::{FrameWorld, bounds, first_view};
pub use orbit::LookAt;
pub use side::{SideView, TurnSideView};
pub use stance::{Stance, TakeStance};

/// Bevy's default, stated because the window test aims by it.
pub const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_4;
/// How far the view sways for each m/s² of a quake. It is chosen by eye.
const SWAY_S2: f32 = 0.04;
/// A camera that is not in orbit is taken to look at a point this far ahead.
const GAZE_M: f32 = 15.0;

const KEYS: [(Control, KeyCode, &str); 12] = [
    (Control::Forward, KeyCode::KeyW, "Move forward"),
    (Control::Back, KeyCode::KeyS, "Move back"),
    (Control::Left, KeyCode::KeyA, "Move left"),
    (Control::Right, KeyCode::KeyD, "Move right"),
    (Control::Up, KeyCode::KeyX, "Fly up"),
    (Control::Down, KeyCode::KeyZ, "Fly down"),
    (Control::LookLeft, KeyCode::ArrowLeft, "Look left"),
    (Control::LookRight, KeyCode::ArrowRight, "Look right"),
    (Control::LookUp, KeyCode::ArrowUp, "Look up"),
    (Control::LookDown, KeyCode::ArrowDown, "Look down"),
    (Control::ZoomIn, KeyCode::Equal, "Zoom in"),
    (Control::ZoomOut, KeyCode::Minus, "Zoom out"),
];

/// The mouse button that turns the camera.
#[derive(Resource)]
pub struct LookButton(pub MouseButton);

impl LookButton {
    /// Whether it has been held since an earlier frame, and the mouse is over the world.
    fn is_dragging(&self, mouse: &ButtonInput<MouseButton>, pointer: &Pointer) -> bool {
        mouse.pressed(self.0) && !mouse.just_pressed(self.0) && !pointer.on_panel
    }
}

/// Reads where the camera is.
#[derive(SystemParam)]
pub struct Eye<'w, 's> {
    camera:
        Query<'w, 's, (&'static Transform, Option<&'static PanOrbitCamera>, Option<&'static SideView>), With<Camera3d>>,
}

impl Eye<'_, '_> {
    pub fn transform(&self) -> Transform {
        self.camera.single().map(|(eye, ..)| *eye).unwrap_or_default()
    }

    /// Where the camera is, and the point that it orbits or one a little way ahead. In the side view, the view before that.
    pub fn viewpoint(&self) -> Viewpoint {
        let (eye, (_, orbit, side)) =
            (self.transform(), self.camera.single().unwrap_or((&Transform::IDENTITY, None, None)));
        let look_at = orbit.map_or(eye.translation + GAZE_M * eye.forward(), |orbit| orbit.focus);
        side.map_or(Viewpoint { at: eye.translation, look_at }, |side| side.left_from)
    }

    pub fn side_view(&self) -> Option<SideView> {
        self.camera.single().ok()?.2.copied()
    }
}

/// Finds where a point of the world is drawn.
#[derive(SystemParam)]
pub struct Lens<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform), With<Camera3d>>,
}

impl Lens<'_, '_> {
    pub fn eye(&self) -> Vec3 {
        self.camera.1.translation()
    }

    pub fn pixel(&self, at: Vec3) -> Option<Vec2> {
        self.camera.0.world_to_viewport(self.camera.1, at).ok()
    }

    /// In egui's points.
    pub fn point(&self, context: &egui::Context, at: Vec3) -> Option<egui::Pos2> {
        self.pixel(at).map(|pixel| egui::pos2(pixel.x, pixel.y) / context.zoom_factor())
    }
}

pub fn plugin(app: &mut App) {
    for (control, key, does) in KEYS {
        app.add_control(control, Chord::plain(key), does);
    }
    app.insert_resource(LookButton(MouseButton::Right))
        .add_plugins((framing::plugin, orbit::plugin, roaming::plugin, stance::plugin, side::plugin, section::plugin))
        .add_systems(PreStartup, spawn)
        .add_systems(PostUpdate, sway.after(TransformSystems::Propagate).run_if(resource_equals(ReducedMotion(false))));
}

fn spawn(mut commands: Commands) {
    commands.spawn((Camera3d::default(), perspective(FIELD_OF_VIEW)));
}

fn perspective(fov: f32) -> Projection {
    Projection::Perspective(PerspectiveProjection { fov, near: 0.05, far: 1e6, ..default() })
}

/// The world is simulated from the moving ground, so it is the view that a quake moves.
fn sway(camera: Single<(&Transform, &mut GlobalTransform), With<Camera3d>>, hazards: Res<Hazards>, tick: Res<Tick>) {
    let (eye, mut drawn) = camera.into_inner();
    drawn.set_if_neq(eye.with_translation(eye.translation + SWAY_S2 * hazards.ground_acceleration_m_s2(*tick)).into());
}

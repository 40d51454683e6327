//! Where the player is pointing, and whether it is at the world or at a panel.

use bevy::{
    input::{
        gestures::PinchGesture,
        mouse::{MouseScrollUnit, MouseWheel},
    },
    prelude::*,
    window::PrimaryWindow,
};
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};

use super::Steering;
use crate::base::Menus;

/// Two fingers that move this far on a touchpad, or spread by this share, do what one notch of a wheel does.
const NOTCH_PIXELS: f32 = 40.0;
const NOTCH_PINCH: f32 = 0.12;

/// The cursor and the left button, or the middle of the screen and the key that stands in for the button.
#[derive(Resource, Default)]
pub struct Pointer {
    pub pressed: bool,
    pub down: bool,
    pub released: bool,
    /// From that key's first use until the mouse next moves.
    pub by_key: bool,
    /// Whether the mouse is over a card or a menu.
    pub on_panel: bool,
    /// Where the mouse is, in pixels.
    pub mouse_at: Option<Vec2>,
    /// Over the world in this frame, in notches: sideways, and inward by a wheel, two fingers or a pinch.
    pub scroll: Vec2,
    cursor: Option<(Ray3d, Vec2)>,
    claimed: bool,
}

impl Pointer {
    /// The ray into the world and its place on the screen, unless the mouse is on a panel.
    pub fn over_world(&self) -> Option<(Ray3d, Vec2)> {
        self.cursor.filter(|_| !self.on_panel)
    }

    /// Keeps the tools off it for this frame.
    pub fn claim(&mut self) {
        self.claimed = true;
    }

    /// As [`over_world`](Self::over_world), if nothing has claimed it. The key aims wherever the mouse is left.
    pub fn unclaimed(&self) -> Option<(Ray3d, Vec2)> {
        self.cursor.filter(|_| !self.claimed && (self.by_key || !self.on_panel))
    }
}

pub(super) fn read(
    mut pointer: ResMut<Pointer>,
    mouse: Res<ButtonInput<MouseButton>>,
    (mut wheels, mut pinches): (MessageReader<MouseWheel>, MessageReader<PinchGesture>),
    steering: Res<Steering>,
    menus: Menus,
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&Camera, &GlobalTransform), With<Camera3d>>,
    mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    let (mouse_at, left) = (window.cursor_position(), MouseButton::Left);
    let by_key = steering.use_tool[0] || (pointer.by_key && mouse_at == pointer.mouse_at && !mouse.just_pressed(left));
    let [pressed, down, released] = if by_key {
        steering.use_tool
    } else {
        [mouse.just_pressed(left), mouse.pressed(left), mouse.just_released(left)]
    };
    let (lens, eye) = *camera;
    let pixel = if by_key { Some(0.5 * window.size()) } else { mouse_at };
    let on_panel = is_on_card(egui.get_mut(), mouse_at) || menus.cover_world();
    let notches = |wheel: &MouseWheel| {
        Vec2::new(wheel.x, wheel.y) / if wheel.unit == MouseScrollUnit::Pixel { NOTCH_PIXELS } else { 1.0 }
    };
    let scroll: Vec2 =
        wheels.read().map(notches).chain(pinches.read().map(|pinch| Vec2::Y * pinch.0 / NOTCH_PINCH)).sum();
    *pointer = Pointer {
        scroll: if on_panel { Vec2::ZERO } else { scroll.clamp_length_max(6.0) },
        pressed,
        down,
        released,
        by_key,
        on_panel,
        mouse_at,
        cursor: pixel.and_then(|pixel| Some((lens.viewport_to_world(eye, pixel).ok()?, pixel))),
        claimed: menus.cover_world(),
    };
}

/// Asks where the mouse is now, not where egui last saw it, so that a quick click on a panel cannot reach the world.
fn is_on_card(context: &egui::Context, pixel: Option<Vec2>) -> bool {
    let place = pixel.map(|pixel| pixel / context.zoom_factor());
    let layer = place.and_then(|at| context.layer_id_at(egui::pos2(at.x, at.y)));
    layer.is_some_and(|layer| layer.order != egui::Order::Background) || context.egui_is_using_pointer()
}

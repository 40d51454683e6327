//! Where the player is pointing, and whether it is at the world or at a panel.

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};

use super::Steering;
use crate::base::Menus;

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
    *pointer = Pointer {
        pressed,
        down,
        released,
        by_key,
        on_panel: is_on_card(egui.get_mut(), mouse_at) || menus.cover_world(),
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

//! The keys that act for as long as they are held.

use bevy::prelude::*;

use super::{
    Chord, Control, Keymap,
    keyboard::{Typing, ctrl_held, shift_held},
};
use crate::base::Menus;

/// Each pair of keys reads as -1, 0 or 1.
#[derive(Resource, Default)]
pub struct Steering {
    /// Right, up and back, as the camera sees them.
    pub travel: Vec3,
    /// Counterclockwise from above.
    pub turn: f32,
    /// Right and up.
    pub look: Vec2,
    /// Outward.
    pub zoom: f32,
    pub jump: bool,
    pub shift: bool,
    /// Set by whatever is being driven. The camera and the tools then leave these keys and the left button alone.
    pub taken: bool,
    /// Whether the key that stands in for the left button went down this frame, is down, and came up.
    pub(super) use_tool: [bool; 3],
}

pub(super) fn read(
    keys: Res<ButtonInput<KeyCode>>,
    keymap: Res<Keymap>,
    typing: Res<Typing>,
    menus: Menus,
    mut steering: ResMut<Steering>,
) {
    use Control::*;
    let (is_free, ctrl) = (!typing.0 && !menus.cover_world(), ctrl_held(&keys));
    let controls = |places: &mut dyn Iterator<Item = &KeyCode>| -> Vec<Control> {
        places.filter(|_| is_free).filter_map(|&key| keymap.control(Chord { key, ctrl })).collect()
    };
    let held = controls(&mut keys.get_pressed().chain(keys.get_just_pressed()));
    let down = |control| held.contains(&control);
    let axis = |less, more| f32::from(down(more)) - f32::from(down(less));
    let pressed = controls(&mut keys.get_just_pressed()).contains(&UseTool);
    let released = controls(&mut keys.get_just_released()).contains(&UseTool);
    *steering = Steering {
        travel: Vec3::new(axis(Left, Right), axis(Down, Up), axis(Forward, Back)),
        turn: axis(TurnRight, TurnLeft),
        look: Vec2::new(axis(LookLeft, LookRight), axis(LookDown, LookUp)),
        zoom: axis(ZoomIn, ZoomOut),
        jump: down(PauseOrJump) || down(Up),
        shift: shift_held(&keys),
        taken: steering.taken,
        use_tool: [pressed, down(UseTool) && !released, released],
    };
}

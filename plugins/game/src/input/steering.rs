//! The keys that act for as long as they are held.

use bevy::prelude::*;

use super::{
    Control, Keymap,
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
    let key = |control| {
        let chord = keymap.chord(control);
        (!typing.0 && !menus.cover_world() && chord.ctrl == ctrl_held(&keys)).then_some(chord.key)
    };
    let down = |control| key(control).is_some_and(|key| keys.pressed(key) || keys.just_pressed(key));
    let axis = |less, more| f32::from(down(more)) - f32::from(down(less));
    let pressed = key(UseTool).is_some_and(|key| keys.just_pressed(key));
    let released = key(UseTool).is_some_and(|key| keys.just_released(key));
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

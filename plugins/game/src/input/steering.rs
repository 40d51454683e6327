//! The keys that act for as long as they are held.

use bevy::prelude::*;

use super::{
    Chord, Control, Keymap, Presses,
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
    presses: Res<Presses>,
    typing: Res<Typing>,
    menus: Menus,
    mut steering: ResMut<Steering>,
) {
    use Control::*;
    let (is_free, ctrl) = (!typing.0 && !menus.cover_world(), ctrl_held(&keys));
    let places = keys.get_pressed().chain(keys.get_just_pressed()).filter(|_| is_free);
    let held: Vec<Control> = places.filter_map(|&key| keymap.control(Chord { key, ctrl })).collect();
    let down = |control| held.contains(&control);
    let axis = |less, more| f32::from(down(more)) - f32::from(down(less));
    // Ctrl counts at the moment of the press. After that the tool is in use until its key comes up.
    let pressed = presses.contains(UseTool);
    let in_use = is_free && (pressed || steering.use_tool[1]);
    let is_tool_key =
        |&key: &KeyCode| [false, true].into_iter().any(|ctrl| keymap.control(Chord { key, ctrl }) == Some(UseTool));
    let still_down = in_use && keys.get_pressed().any(is_tool_key);
    let released = in_use && keys.get_just_released().any(is_tool_key);
    *steering = Steering {
        travel: Vec3::new(axis(Left, Right), axis(Down, Up), axis(Forward, Back)),
        turn: axis(TurnRight, TurnLeft),
        look: Vec2::new(axis(LookLeft, LookRight), axis(LookDown, LookUp)),
        zoom: axis(ZoomIn, ZoomOut),
        jump: down(PauseOrJump) || down(Up),
        shift: shift_held(&keys),
        taken: steering.taken,
        use_tool: [pressed, still_down, released],
    };
}

//! The Look tool, which gives the left button to the camera, for a touchpad.

use bevy::prelude::*;

use super::{
    SELECTING,
    kit::{Preview, RegisterTool, Tool, Toolbox},
};
use crate::{base::Frame, camera::LookButton};

pub const LOOK: Tool = Tool::new("Look", "Drag to look around, and with Shift to move. Scroll to zoom.")
    .in_group(SELECTING, 3)
    .previewing(Preview::Nothing);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, lend_button.in_set(Frame::Read)).add_tool(LOOK);
}

fn lend_button(toolbox: Res<Toolbox>, mut button: ResMut<LookButton>) {
    button.0 = if toolbox.in_hand() == LOOK { MouseButton::Left } else { MouseButton::Right };
}

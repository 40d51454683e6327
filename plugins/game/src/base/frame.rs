//! The order of a frame's work in `Update`. The simulation's ticks come before it, and drawing after.

use bevy::prelude::*;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// The keyboard and the pointer are read.
    Read,
    /// Features answer them, and may claim the pointer.
    Input,
    /// The tool in hand is aimed and used.
    Tools,
    /// Requests are served. Nowhere else does the game change the world.
    Act,
    /// Features catch up with what has changed.
    Follow,
}

/// The parts of [`Frame::Act`]. Edits come first, since they were aimed at the world as it was drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    Edit,
    Time,
    Session,
}

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (Frame::Read, Frame::Input, Frame::Tools, Frame::Act, Frame::Follow).chain())
        .configure_sets(Update, (Act::Edit, Act::Time, Act::Session).chain().in_set(Frame::Act));
}

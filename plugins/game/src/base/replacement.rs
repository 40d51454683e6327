//! The events by which each feature learns that another world is taking this one's place, and resets itself.
//!
//! Neither is triggered for the first world, nor by a rewind.

use bevy::prelude::*;

/// Why a world is coming into the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// From a scenario or a save.
    Opened,
    /// The same world, from its beginning.
    Reset,
    /// A world to watch. A feature that wants something back afterward keeps it when `from_home` is set.
    Visit { from_home: bool },
    /// The player's own world, after a visit.
    Home,
}

/// The old world is still in place.
#[derive(Event, Clone, Copy, Debug)]
pub struct WorldLeaving {
    pub cause: Arrival,
}

/// The new world is in place.
#[derive(Event, Clone, Copy, Debug)]
pub struct WorldReplaced {
    pub cause: Arrival,
    /// Whether it has the same ground as the one the player was in, so that the view still makes sense.
    pub same_place: bool,
}

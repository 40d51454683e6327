//! Time in the player's hands: pausing, speed, going back and forth, testing a design, and replaying the first break.

mod clock;
mod failures;
mod filming;
mod first_break;
mod seeking;
mod trial;

use bevy::prelude::*;

pub use clock::{RunTicks, TogglePause};
pub use filming::{FILM_TICKS, FilmEnded, FilmLast, FilmNext};
pub use first_break::{FirstBreak, FirstBreakShown, ShowFirstBreak, SomethingBroke};
pub use seeking::{Seek, ShowMoment};
pub use trial::{ReturnToDesign, TestDesign, Testing};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        seeking::plugin,
        trial::plugin,
        first_break::plugin,
        failures::plugin,
        filming::plugin,
    ));
}

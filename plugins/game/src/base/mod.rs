//! What every feature builds on: the order of a frame, the states, requests and notices, and the player's files.

mod display;
pub mod files;
mod frame;
mod icon;
mod notices;
mod pace;
mod renderer;
mod replacement;
mod requests;
mod states;

use bevy::prelude::*;

pub use display::{Adapter, probe};
pub use frame::{Act, Frame};
pub use notices::{Notice, Notices, Outcome};
pub use pace::{Pace, SPEEDS};
pub use renderer::RendererPlugin;
pub use replacement::{Arrival, WorldLeaving, WorldReplaced};
pub use requests::{ServeRequests, announce};
pub use states::{Menus, Page, Screen, SidePanel};

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_plugins((frame::plugin, icon::plugin, states::plugin, pace::plugin));
}

/// The item that follows `current`, round to the first, which is also the answer if it is not there.
pub fn next_after<T: Copy + PartialEq>(items: &[T], current: T) -> T {
    items[items.iter().position(|&item| item == current).map_or(0, |index| (index + 1) % items.len())]
}

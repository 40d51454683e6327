//! Going to another moment of the timeline.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_core::{Tick, clock::TICK_HZ, state::state_hash};
use loadpath_sim::timeline;

use crate::{
    base::{Act, Outcome, Pace, ServeRequests, announce},
    input::{Chord, Control, RegisterKeys},
    ui::{Cluster, Face, RegisterUi},
};

const REWIND_TICKS: u64 = 5 * TICK_HZ;

#[derive(Message)]
pub struct Seek(pub Tick);

#[derive(Message, Clone)]
struct Rewind;

/// The player is leaving this moment for another.
#[derive(Event)]
pub(super) struct MomentLeft;

pub fn plugin(app: &mut App) {
    let face = || Face::new(icon::REWIND, "Rewind five seconds", Control::Rewind);
    app.add_request(Act::Time, seek)
        .add_request(Act::Time, rewind)
        .add_shortcut(Control::Rewind, Chord::plain(KeyCode::Backspace), "Rewind five seconds", Rewind)
        .add_button(Cluster::Time, 20, face, Rewind);
}

fn rewind(world: &mut World, _: Rewind) -> Outcome {
    seek(world, Seek(Tick(world.resource::<Tick>().0.saturating_sub(REWIND_TICKS))))?;
    Ok(Some(format!("Rewound to {:.1} s", world.resource::<Tick>().seconds())))
}

fn seek(world: &mut World, Seek(to): Seek) -> Outcome {
    announce(world, MomentLeft);
    go_to(world, to)
}

pub(super) fn go_to(world: &mut World, to: Tick) -> Outcome {
    world.resource_mut::<Pace>().hold();
    timeline::seek(world, to)?;
    debug!("At tick {}, the state is {}", world.resource::<Tick>().0, state_hash(world));
    Ok(None)
}

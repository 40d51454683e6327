//! Going to another moment of the timeline.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_core::{Tick, clock::TICK_HZ, state::state_hash};
use loadpath_sim::{Viewpoint, timeline};

use crate::{
    base::{Act, Frame, Outcome, Pace, ServeRequests, announce},
    camera::{Eye, LookAt},
    input::{Chord, Control, RegisterKeys},
    ui::{Cluster, Face, RegisterUi},
};

const REWIND_TICKS: u64 = 5 * TICK_HZ;
const LEAD_IN_TICKS: u64 = 3 * TICK_HZ / 2;
const CLOSE_UP_M: f32 = 26.0;

#[derive(Message)]
pub struct Seek(pub Tick);

/// Plays from a little before something happened, looking at the place if there is one.
#[derive(Message, Clone, Copy)]
pub struct ShowMoment(pub Tick, pub Option<Vec3>);

#[derive(Message, Clone)]
struct Rewind;

/// The player is leaving this moment for another.
#[derive(Event)]
pub(super) struct MomentLeft;

pub fn plugin(app: &mut App) {
    let face = || Face::new(icon::REWIND, "Back", "Rewind five seconds", Control::Rewind);
    app.add_request(Act::Time, seek)
        .add_request(Act::Time, rewind)
        .add_message::<ShowMoment>()
        .add_systems(Update, show_moment.in_set(Frame::Act).before(Act::Time))
        .add_shortcut(Control::Rewind, Chord::plain(KeyCode::Backspace), "Rewind five seconds", Rewind)
        .add_button(Cluster::Time, 20, face, Rewind);
}

/// So many ticks before a moment, but never tick 0, where a challenge would stop for its design.
pub(super) fn replay_start(moment: Tick, lead_in_ticks: u64) -> Tick {
    Tick(moment.0.saturating_sub(lead_in_ticks).max(1))
}

fn show_moment(
    mut asked: MessageReader<ShowMoment>,
    eye: Eye,
    mut pace: ResMut<Pace>,
    mut seeks: MessageWriter<Seek>,
    mut commands: Commands,
) {
    let Some(&ShowMoment(tick, place)) = asked.read().last() else { return };
    seeks.write(Seek(replay_start(tick, LEAD_IN_TICKS)));
    pace.run();
    if let Some(look_at) = place {
        let Viewpoint { at, look_at: focus } = eye.viewpoint();
        commands.trigger(LookAt(Viewpoint { at: look_at + (at - focus).clamp_length_max(CLOSE_UP_M), look_at }));
    }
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

//! Watching another world, such as one of a study's, while the player's own waits.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_core::{input::Invalid, state::State};
use loadpath_language::tr;
use loadpath_sim::{History, Signature, Simulation};

use super::{Session, put_in_window};
use crate::{
    base::{Act, Arrival, Outcome, Screen, ServeRequests},
    ui::{Cards, Layout, theme},
};

/// Shows a captured world, keeping the player's own to come back to.
#[derive(Message)]
pub struct Visit(pub Box<State>);

#[derive(Message)]
struct ComeHome;

/// The player's own world. What other features need back, they keep for themselves.
pub(super) struct Home {
    state: State,
    history: History,
}

pub fn plugin(app: &mut App) {
    let is_visiting = |session: Res<Session>| session.is_visiting();
    app.add_request(Act::Session, visit)
        .add_request(Act::Session, |world, _: ComeHome| come_home(world).map(|()| None))
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(Cards::Banners).run_if(in_state(Screen::Playing)).run_if(is_visiting),
        );
}

fn visit(world: &mut World, Visit(state): Visit) -> Outcome {
    let next = Simulation::from_state(&state)?;
    let from_home = !world.resource::<Session>().is_visiting();
    if from_home {
        let home =
            Home { state: State::capture(world, State::EVERYTHING), history: world.resource::<History>().clone() };
        world.resource_mut::<Session>().home = Some(home);
    }
    debug!("Visiting");
    put_in_window(world, next, Arrival::Visit { from_home }).map(|()| None)
}

pub(super) fn come_home(world: &mut World) -> Result<(), Invalid> {
    let Some(home) = world.resource_mut::<Session>().home.take() else { return Ok(()) };
    put_in_window(world, Simulation::from_state(&home.state)?, Arrival::Home)?;
    world.insert_resource(home.history);
    debug!("Back from the visit");
    Ok(())
}

pub(super) fn draw(mut layout: ResMut<Layout>, signature: Res<Signature>, mut commands: Commands) {
    if layout.banner("visit", |ui| show(ui, signature.pupils().first())) {
        commands.write_message(ComeHome);
    }
}

/// Returns whether the player wants to go back.
fn show(ui: &mut Ui, pupil: Option<&String>) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        ui.label(tr("You are watching another world."));
        if let Some(pupil) = pupil {
            ui.strong(pupil);
        }
        theme::button(ui, icon::HOUSE, "Back to mine", true)
    });
    row.inner
}

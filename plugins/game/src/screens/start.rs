//! The worlds that the menu opens with one click, ready to play.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_sim::Scenario;

use crate::{
    base::{Act, Outcome, Pace, ServeRequests, announce},
    camera::FrameWorld,
    input::Preferences,
    session::{self, OpenWorld},
    tools::{THROW, Toolbox},
    ui::{Chosen, MenuEntry},
};

/// Opens a built-in scenario, running, and perhaps with the first minute's advice.
#[derive(Message)]
pub struct StartBuiltIn {
    pub scenario: &'static str,
    pub coached: bool,
}

/// A [`StartBuiltIn`] has been carried out.
#[derive(Event)]
pub struct Started {
    pub coached: bool,
}

pub fn plugin(app: &mut App) {
    let sandbox =
        MenuEntry { place: 10, icon: icon::ISLAND, name: "Sandbox", about: "An island to shape, flood and break" };
    let tube_sort = MenuEntry { place: 40, icon: icon::TEST_TUBE, name: "Tube sort", about: "Race a robot arm" };
    app.world_mut().spawn(sandbox).observe(choose_sandbox);
    app.world_mut().spawn(tube_sort).observe(choose_tube_sort);
    app.add_request(Act::Session, start).add_observer(get_ready);
}

fn choose_sandbox(_: On<Chosen>, preferences: Res<Preferences>, mut starts: MessageWriter<StartBuiltIn>) {
    starts.write(StartBuiltIn { scenario: "island", coached: !preferences.first_minute_done });
}

fn choose_tube_sort(_: On<Chosen>, mut starts: MessageWriter<StartBuiltIn>) {
    starts.write(StartBuiltIn { scenario: "tube-sort", coached: false });
}

fn start(world: &mut World, StartBuiltIn { scenario, coached }: StartBuiltIn) -> Outcome {
    let news = session::open(world, OpenWorld::new(Scenario::built_in(scenario)?.into()))?;
    announce(world, Started { coached });
    Ok(news)
}

fn get_ready(_: On<Started>, mut pace: ResMut<Pace>, mut toolbox: ResMut<Toolbox>, mut commands: Commands) {
    pace.run();
    toolbox.pick(THROW);
    commands.trigger(FrameWorld);
}

//! The tube-sort bench in the window.

mod audit;
mod gripper;
mod inspector;
mod pile;
mod race;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use loadpath_sim::{Edit, Origin};
use loadpath_studies::bench;
use loadpath_tube_sort::{Bench, BenchEdit, Episode};

use crate::{
    base::Frame,
    base::Notices,
    legacy::{Action, Actions},
    ui::theme,
};
pub use inspector::inspect;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Sort,
    Pile,
    Audit,
}

#[derive(Resource, Default)]
struct Console {
    tab: Tab,
    race: race::Race,
    draft: pile::Draft,
    audit: audit::Auditor,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Console>()
        .init_resource::<gripper::Grip>()
        .add_systems(Update, gripper::steer.in_set(Frame::Input))
        .add_systems(Update, race::start_replay.in_set(Frame::Tools));
}

/// One of two buttons that share a row.
fn half_button(ui: &mut Ui, mark: &str, text: &str, tip: &str) -> bool {
    let width = 0.5 * (ui.max_rect().width() - ui.spacing().item_spacing.x) - 1.0;
    let button = ui.add(egui::Button::new(format!("{mark} {text}")).min_size(egui::vec2(width, 30.0)));
    theme::log_place(ui, text, &button);
    button.on_hover_text(tip).clicked()
}

/// Opens a fresh world, since only that drops a pile to the same bits each time.
fn open(world: &mut World, settings: Bench, seed: u64) {
    match bench::origin(settings, seed) {
        Ok(origin) => world.resource_mut::<Actions>().push(Action::Open(origin.into())),
        Err(error) => world.resource_mut::<Notices>().warn(error),
    }
    world.resource_mut::<crate::base::Pace>().paused = false;
}

/// Drops a pile. A lesson, or a player's own scenario, stays open around it.
fn drop_pile(world: &mut World, settings: Bench, seed: u64) {
    let name = &world.resource::<Origin>().scenario.name;
    if bench::origin(settings, seed).is_ok_and(|origin| origin.scenario.name == *name) {
        return open(world, settings, seed);
    }
    world.resource_mut::<Actions>().push(Action::Edit(Edit::Bench(BenchEdit::Drop { bench: settings, seed }), false));
    world.resource_mut::<crate::base::Pace>().paused = false;
}

/// The side panel of a world that has a bench.
pub fn panel(ui: &mut Ui, world: &mut World) {
    let Some((settings, status)) = Episode::of(world).map(|episode| (episode.bench, episode.status())) else { return };
    world.resource_scope(|world, mut console: Mut<Console>| {
        ui.horizontal(|ui| {
            for tab in [Tab::Sort, Tab::Pile, Tab::Audit] {
                if theme::choice(ui, &format!("{tab:?}"), console.tab == tab) {
                    console.tab = tab;
                    debug!("Bench tab: {tab:?}");
                }
            }
        });
        ui.separator();
        let Console { tab, race, draft, audit } = &mut *console;
        draft.follow(settings, status.seed);
        match tab {
            Tab::Sort => race.show(ui, world, settings, &status),
            Tab::Pile => draft.show(ui, world, &status),
            Tab::Audit => audit.show(ui, world, &mut draft.bench),
        }
    });
}

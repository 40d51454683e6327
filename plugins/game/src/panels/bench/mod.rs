//! The tube-sort bench in the window: racing the arm, dropping piles, and the settling audit.

mod audit;
mod gripper;
mod pile;
mod race;
mod scoreboard;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use loadpath_language::tr;
use loadpath_sim::{Edit, Origin};
use loadpath_studies::bench;
use loadpath_tube_sort::{Bench, BenchEdit, CurrentEpisode, Driver};

use self::{
    audit::Auditor,
    gripper::Grip,
    pile::Draft,
    race::{Race, Replay},
};
use crate::{
    base::{Notices, Pace},
    editing::MakeEdit,
    input::Keymap,
    session::OpenWorld,
    ui::{Cards, Layout, theme},
};

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Sort,
    Pile,
    Audit,
}

/// What a tab asks for. A pile is given by its settings and its seed.
enum Asked {
    /// In the world that is open.
    Drop(Bench, u64),
    /// In a fresh world.
    Open(Bench, u64),
    Race(Bench, u64),
    HandOver(Driver),
    Replay,
    StartAudit,
    StopAudit,
}

pub(super) fn plugin(app: &mut App) {
    let has_bench = |episode: Res<CurrentEpisode>| episode.get().is_some();
    app.init_resource::<Tab>()
        .add_plugins((gripper::plugin, race::plugin, pile::plugin, audit::plugin))
        .add_systems(EguiPrimaryContextPass, draw.pipe(serve).in_set(Cards::Bench).run_if(has_bench));
}

fn draw(
    mut layout: ResMut<Layout>,
    (mut tab, mut grip, mut draft, mut auditor): (ResMut<Tab>, ResMut<Grip>, ResMut<Draft>, ResMut<Auditor>),
    (episode, race, keys): (Res<CurrentEpisode>, Res<Race>, Res<Keymap>),
) -> Option<Asked> {
    let (settings, status) = episode.get().map(|episode| (episode.bench, episode.status()))?;
    layout.side("bench", |ui| {
        ui.horizontal(|ui| {
            theme::tabs(ui, &mut *tab, [(Tab::Sort, "Sort"), (Tab::Pile, "Pile"), (Tab::Audit, "Audit")])
        });
        ui.separator();
        match *tab {
            Tab::Sort => scoreboard::show(ui, &race, &mut grip, settings, &status, &keys),
            Tab::Pile => draft.show(ui, &status),
            Tab::Audit => auditor.show(ui, &mut draft.bench),
        }
    })
}

fn serve(
    In(asked): In<Option<Asked>>,
    mut piles: Piles,
    mut replays: MessageWriter<Replay>,
    (mut race, mut grip, mut auditor): (ResMut<Race>, ResMut<Grip>, ResMut<Auditor>),
    draft: Res<Draft>,
) {
    match asked {
        Some(Asked::Drop(settings, seed)) => piles.drop_here(settings, seed),
        Some(Asked::Open(settings, seed)) => piles.open(settings, seed),
        Some(Asked::Race(settings, seed)) => {
            race.begin(settings, seed);
            grip.hold(true);
            piles.open(settings, seed);
        }
        Some(Asked::HandOver(driver)) => {
            piles.edits.write(MakeEdit::new(Edit::Bench(BenchEdit::Driver(driver))));
            grip.hold(driver == Driver::Player);
            race.call_off();
        }
        Some(Asked::Replay) => _ = replays.write(Replay),
        Some(Asked::StartAudit) => auditor.start(draft.bench),
        Some(Asked::StopAudit) => auditor.stop(),
        None => {}
    }
}

/// Drops piles, and sets the clock going.
#[derive(SystemParam)]
struct Piles<'w> {
    origin: Res<'w, Origin>,
    pace: ResMut<'w, Pace>,
    notices: ResMut<'w, Notices>,
    worlds: MessageWriter<'w, OpenWorld>,
    edits: MessageWriter<'w, MakeEdit>,
}

impl Piles<'_> {
    /// Only a fresh world drops a pile to the same bits each time.
    fn open(&mut self, settings: Bench, seed: u64) {
        match bench::origin(settings, seed) {
            Ok(origin) => _ = self.worlds.write(OpenWorld::new(origin)),
            Err(error) => self.notices.warn(error),
        }
        self.pace.paused = false;
    }

    /// A lesson, or a player's own scenario, stays open around the new pile.
    fn drop_here(&mut self, settings: Bench, seed: u64) {
        if bench::origin(settings, seed).is_ok_and(|origin| origin.scenario.name == self.origin.scenario.name) {
            return self.open(settings, seed);
        }
        self.edits.write(MakeEdit::new(Edit::Bench(BenchEdit::Drop { bench: settings, seed })));
        self.pace.paused = false;
    }
}

/// One of two buttons that share a row.
fn half_button(ui: &mut Ui, mark: &str, text: &str, tip: &str) -> bool {
    let width = 0.5 * (ui.max_rect().width() - ui.spacing().item_spacing.x) - 1.0;
    let button = ui.add(egui::Button::new(tr(format!("{mark} {text}"))).min_size(egui::vec2(width, 30.0)));
    button.on_hover_text(tr(tip)).clicked()
}

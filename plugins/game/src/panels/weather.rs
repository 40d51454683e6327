//! Rain, the sea, and disasters on demand.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use loadpath_fluids::{EdgeKind, Edges, Fluids, Side, Tsunami};
use loadpath_sim::{Edit, Eruption, Quake};
use loadpath_terrain::Terrain;

use crate::legacy::Action;
use crate::ui::theme::{button, heading, number};

pub struct Weather {
    tsunami: Tsunami,
    quake: Quake,
    eruption: Eruption,
}

impl Default for Weather {
    fn default() -> Self {
        Self {
            tsunami: Tsunami { from: Side::South, height: 4.0, duration: 16.0 },
            quake: Quake { peak_g: 0.9, frequency_hz: 2.0, seconds: 8.0, heading_deg: 50.0 },
            eruption: Eruption { at: Vec2::ZERO, m3_per_s: 60.0, seconds: 30.0, rocks: 12 },
        }
    }
}

impl Weather {
    pub fn show(&mut self, ui: &mut Ui, world: &World, actions: &mut Vec<Action>) {
        let fluids = world.resource::<Fluids>();
        rain_and_sea(ui, fluids, actions);
        heading(ui, "Disasters");
        let mut strike = |edit: Option<Edit>| actions.extend(edit.map(|edit| Action::Edit(edit, false)));
        let Self { tsunami, quake, eruption } = self;
        let has_sea = fluids.edges().sea_level_m(0.0).is_some();
        let sea = ui.add_enabled_ui(has_sea, |ui| {
            ui.horizontal(|ui| {
                strike(button(ui, icon::WAVES, "Tsunami", false).then_some(Edit::Tsunami(*tsunami)));
                number(ui, "", &mut tsunami.height, 0.1..=30.0, "m");
                number(ui, "for", &mut tsunami.duration, 2.0..=120.0, "s");
            })
        });
        sea.response.on_disabled_hover_text("It needs a sea beyond the map.");
        ui.horizontal(|ui| {
            strike(button(ui, icon::PULSE, "Quake", false).then_some(Edit::Quake(*quake)));
            number(ui, "", &mut quake.peak_g, 0.01..=5.0, "g");
            number(ui, "", &mut quake.frequency_hz, 0.1..=15.0, "Hz");
            number(ui, "for", &mut quake.seconds, 1.0..=120.0, "s");
        });
        ui.horizontal(|ui| {
            let erupts = button(ui, icon::FIRE, "Eruption", false);
            strike(erupts.then(|| Edit::Eruption(Eruption { at: summit(world.resource()), ..*eruption })));
            number(ui, "", &mut eruption.m3_per_s, 0.1..=5000.0, "m³/s");
            number(ui, "for", &mut eruption.seconds, 1.0..=600.0, "s");
        });
        ui.weak("An eruption comes from the highest ground.");
    }
}

/// On level ground, the middle of the map.
fn summit(terrain: &Terrain) -> Vec2 {
    let cells = terrain.cells_in(-0.4 * terrain.size_m(), 0.4 * terrain.size_m()).map(|cell| terrain.point(cell));
    cells.max_by(|a, b| a.y.total_cmp(&b.y).then(b.length().total_cmp(&a.length()))).unwrap_or_default().xz()
}

fn rain_and_sea(ui: &mut Ui, fluids: &Fluids, actions: &mut Vec<Action>) {
    heading(ui, "Rain");
    ui.horizontal(|ui| {
        let mut rain = fluids.rain_mm_h();
        let presets = [("Dry", 0.0), ("Rain", 40.0), ("Storm", 250.0)];
        presets.into_iter().for_each(|(label, mm_per_h)| _ = ui.selectable_value(&mut rain, mm_per_h, label));
        let dragging = number(ui, "", &mut rain, 0.0..=100_000.0, "mm/h");
        actions.extend(
            (rain != fluids.rain_mm_h())
                .then(|| Action::Edit(Edit::Rain(rain), dragging.dragged() && !dragging.drag_started())),
        );
    });
    heading(ui, "Beyond the map");
    let around = |all: EdgeKind| Edges { all, ..Edges::default() };
    let choices = [
        ("Walls", around(EdgeKind::Wall)),
        ("Open", around(EdgeKind::Open)),
        ("Calm sea", around(EdgeKind::Ocean)),
        ("Swell", Edges { south: Some(EdgeKind::Waves { height: 0.5, period: 7.0 }), ..around(EdgeKind::Ocean) }),
        ("Surf", Edges { south: Some(EdgeKind::Waves { height: 2.0, period: 9.0 }), ..around(EdgeKind::Ocean) }),
        ("Tide", around(EdgeKind::Tide { range: 3.0, period: 120.0 })),
    ];
    ui.horizontal_wrapped(|ui| {
        let picked =
            choices.into_iter().filter(|(label, edges)| ui.selectable_label(edges == fluids.edges(), *label).clicked());
        actions.extend(picked.map(|(_, edges)| Action::Edit(Edit::Edges(edges), false)));
    });
}

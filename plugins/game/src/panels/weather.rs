//! The panel for rain, time-lapse, the sea, and disasters on demand.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_fluids::{EdgeKind, Edges, Fluids, Side, Tsunami};
use loadpath_language::tr;
use loadpath_sim::{Edit, Eruption, Quake, Sweep};
use loadpath_terrain::{Terrain, TimeLapse};

use super::{hazard_fields, records::Recorded};
use crate::{
    base::SidePanel,
    editing::MakeEdit,
    input::{Chord, Control, RegisterKeys},
    ui::{
        Cards, Cluster, Layout, RegisterUi, Switch,
        theme::{button, heading, number},
    },
};

pub(super) const PANEL: SidePanel = SidePanel::named("Weather");
/// An eruption keeps within this share of the map's width from its middle, so that its lava stays on the map.
const SUMMIT_REACH: f32 = 0.4;

/// The disasters as the player has set them.
#[derive(Resource)]
struct Disasters {
    tsunami: Tsunami,
    quake: Quake,
    sweep: Sweep,
    eruption: Eruption,
}

impl Default for Disasters {
    fn default() -> Self {
        Self {
            tsunami: Tsunami { from: Side::South, height: 4.0, duration: 16.0 },
            quake: Quake { peak_g: 0.9, frequency_hz: 2.0, seconds: 8.0, heading_deg: 50.0 },
            sweep: Sweep { peak_g: 0.05, from_hz: 0.3, to_hz: 8.0, seconds: 40.0, heading_deg: 0.0 },
            eruption: Eruption { at: Vec2::ZERO, m3_per_s: 60.0, seconds: 30.0, rocks: 12 },
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let tip = "Storms and disasters";
    let switch = Switch {
        cluster: Cluster::Panels,
        place: 10,
        icon: icon::CLOUD_LIGHTNING,
        word: "Storms",
        tip,
        control: Some(Control::Weather),
    };
    app.init_resource::<Disasters>()
        .add_control(Control::Weather, Chord::plain(KeyCode::KeyK), tip)
        .add_switch(switch, PANEL, SidePanel::NONE)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Panel).run_if(in_state(PANEL)));
}

fn draw(
    mut layout: ResMut<Layout>,
    mut disasters: ResMut<Disasters>,
    mut recorded: ResMut<Recorded>,
    fluids: Res<Fluids>,
    terrain: Res<Terrain>,
    lapse: Res<TimeLapse>,
    mut edits: MessageWriter<MakeEdit>,
) {
    let asked = layout.side("weather", |ui| {
        let has_sea = fluids.edges().sea_level_m(0.0).is_some();
        // A record that has been dropped comes first, where it is seen without scrolling.
        let (is_first, heading_deg) = (recorded.is_chosen(), disasters.quake.heading_deg);
        [
            is_first.then(|| recorded.show(ui, heading_deg)).flatten().map(MakeEdit::new),
            rain(ui, fluids.rain_mm_h()),
            time_lapse(ui, lapse.0),
            sea(ui, fluids.edges()).map(MakeEdit::new),
            waves(ui, fluids.water().disperses()).map(MakeEdit::new),
            disasters.show(ui, has_sea, &terrain).map(MakeEdit::new),
            (!is_first).then(|| recorded.show(ui, heading_deg)).flatten().map(MakeEdit::new),
        ]
    });
    edits.write_batch(asked.into_iter().flatten());
}

fn rain(ui: &mut Ui, now_mm_h: f64) -> Option<MakeEdit> {
    heading(ui, "Rain");
    let mut wanted_mm_h = now_mm_h;
    let row = ui.horizontal(|ui| {
        for (label, mm_h) in [("Dry", 0.0), ("Rain", 40.0), ("Storm", 250.0)] {
            ui.selectable_value(&mut wanted_mm_h, mm_h, tr(label));
        }
        number(ui, "", &mut wanted_mm_h, 0.0..=100_000.0, "mm/h")
    });
    let same_drag = row.inner.dragged() && !row.inner.drag_started();
    (wanted_mm_h != now_mm_h).then(|| MakeEdit::continuing(Edit::Rain(wanted_mm_h), same_drag))
}

fn time_lapse(ui: &mut Ui, now: f64) -> Option<MakeEdit> {
    heading(ui, "Time-lapse");
    let mut wanted = now;
    let row = ui.horizontal(|ui| {
        for (label, times) in [("Off", 1.0), ("1 min/s", 60.0), ("1 h/s", 3600.0)] {
            ui.selectable_value(&mut wanted, times, tr(label));
        }
        number(ui, "", &mut wanted, TimeLapse::RANGE, "×")
    });
    row.response
        .on_hover_text(tr("Speeds up erosion, seepage and cooling. Water and structures keep the clock's pace."));
    let same_drag = row.inner.dragged() && !row.inner.drag_started();
    (wanted != now).then(|| MakeEdit::continuing(Edit::TimeLapse(wanted), same_drag))
}

fn sea(ui: &mut Ui, now: &Edges) -> Option<Edit> {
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
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        for (label, edges) in choices {
            if ui.selectable_label(edges == *now, tr(label)).clicked() {
                picked = Some(Edit::Edges(edges));
            }
        }
    });
    picked
}

fn waves(ui: &mut Ui, mut disperses: bool) -> Option<Edit> {
    let tip = "Short waves travel more slowly than long ones, rocks make rings and boats leave wakes. The water costs several times as much.";
    ui.checkbox(&mut disperses, tr("True waves"))
        .on_hover_text(tr(tip))
        .changed()
        .then_some(Edit::Dispersion(disperses))
}

impl Disasters {
    /// Returns the one that is to strike.
    fn show(&mut self, ui: &mut Ui, has_sea: bool, terrain: &Terrain) -> Option<Edit> {
        heading(ui, "Disasters");
        let (Self { tsunami, quake, sweep, eruption }, mut strikes) = (self, None);
        let sea = ui.add_enabled_ui(has_sea, |ui| {
            ui.horizontal(|ui| {
                if button(ui, icon::WAVES, "Tsunami", false) {
                    strikes = Some(Edit::Tsunami(*tsunami));
                }
                hazard_fields::tsunami(ui, tsunami);
            })
        });
        sea.response.on_disabled_hover_text(tr("It needs a sea beyond the map."));
        ui.horizontal(|ui| {
            if button(ui, icon::PULSE, "Quake", false) {
                strikes = Some(Edit::Quake(*quake));
            }
            hazard_fields::quake(ui, quake);
        });
        ui.horizontal(|ui| {
            if button(ui, icon::WAVE_SINE, "Sweep", false) {
                strikes = Some(Edit::Sweep(Sweep { heading_deg: quake.heading_deg, ..*sweep }));
            }
            number(ui, "", &mut sweep.peak_g, 0.001..=5.0, "g");
            number(ui, "", &mut sweep.from_hz, 0.1..=15.0, "Hz");
            number(ui, "to", &mut sweep.to_hz, 0.1..=15.0, "Hz");
        });
        ui.horizontal(|ui| {
            number(ui, "A sweep takes", &mut sweep.seconds, 1.0..=300.0, "s");
            number(ui, "Heading", &mut quake.heading_deg, -360.0..=360.0, "°")
                .on_hover_text(tr("The way that the ground shakes, counterclockwise from east."));
        });
        ui.horizontal(|ui| {
            if button(ui, icon::FIRE, "Eruption", false) {
                strikes = Some(Edit::Eruption(Eruption { at: summit(terrain), ..*eruption }));
            }
            hazard_fields::eruption(ui, eruption);
        });
        ui.weak(tr("An eruption comes from the highest ground."));
        strikes
    }
}

/// On level ground, the middle of the map.
fn summit(terrain: &Terrain) -> Vec2 {
    let reach_m = SUMMIT_REACH * terrain.size_m();
    let points = terrain.cells_in(-reach_m, reach_m).map(|cell| terrain.point(cell));
    points.max_by(|a, b| a.y.total_cmp(&b.y).then(b.length().total_cmp(&a.length()))).unwrap_or_default().xz()
}

//! The tools that place and work gates, spillways, culverts, pumps, wheels and wave makers.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use loadpath_bodies::{Pivot, SolidQuery, Solids};
use loadpath_core::{Find, Lookup};
use loadpath_fluids::{Fluids, Operate, Trigger, Waterwork, Waterworks, WorkKind};
use loadpath_language::tr;
use loadpath_sim::Edit;
use loadpath_terrain::Terrain;

use super::{
    brush::WATER_COLOR,
    groundworks::preview_drag,
    kit::{Gesture, OptionsCard, Preview, RegisterTool, Tool, Usage},
    sources::SOURCES,
};
use crate::ui::theme::number;

const SHORTEST_M: f32 = 0.3;
/// A wheel clears the bed by this much, and dips into deep water by this share of its radius.
const CLEARANCE_M: f64 = 0.05;
const DIP_SHARE: f64 = 0.35;
/// A wheel is coupled to a pump's inlet or a hinge that is within this distance.
const DRIVING_M: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Gate,
    Spillway,
    Culvert,
    Pump,
    Wheel,
    WaveMaker,
}

const fn dragged(name: &'static str, hint: &'static str, place: u8) -> Tool {
    Tool::new(name, hint)
        .in_group(SOURCES, place)
        .used_by(Usage::Drag)
        .previewing(Preview::Nothing)
        .colored(WATER_COLOR)
}

const TOOLS: [(Tool, Kind); 6] = [
    (dragged("Gate", "Drag across a channel, or along a wall, for a sluice gate.", 3), Kind::Gate),
    (dragged("Spillway", "Drag across a channel, or along a dam, for water to spill over.", 4), Kind::Spillway),
    (dragged("Culvert", "Drag from one side of a bank or a wall to the other.", 5), Kind::Culvert),
    (dragged("Pump", "Drag from the water to where it is to go.", 6), Kind::Pump),
    (dragged("Wheel", "Drag its axle across a stream. It drives the nearest pump or hinge.", 7), Kind::Wheel),
    (dragged("Waves", "Drag a wave maker across the water.", 8), Kind::WaveMaker),
];
const OPERATE: Tool =
    dragged("Operate", "Click a gate, a pump or another waterwork to turn it on or off.", 9).used_by(Usage::Click);

/// Heights are above the lowest ground along the line.
#[derive(Resource)]
struct Sizes {
    gate_m: f64,
    opening_m: f64,
    crest_m: f64,
    diameter_m: f64,
    pump_m3_s: f64,
    head_m: f64,
    radius_m: f64,
    wave_m: f64,
    period_s: f64,
    /// The depth above which a gate or a pump runs, if it follows its gauge.
    follows: (bool, f64),
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Sizes {
        gate_m: 3.0,
        opening_m: 0.5,
        crest_m: 1.5,
        diameter_m: 1.0,
        pump_m3_s: 1.0,
        head_m: 20.0,
        radius_m: 2.0,
        wave_m: 0.4,
        period_s: 4.0,
        follows: (false, 2.0),
    });
    for (tool, kind) in TOOLS {
        let plan = move |gesture: Res<Gesture>,
                         sizes: Res<Sizes>,
                         terrain: Res<Terrain>,
                         fluids: Res<Fluids>,
                         works: Res<Waterworks>,
                         (pivots, solids): (Lookup<Pivot>, SolidQuery)| {
            let drivable = || drivable(&works, &pivots, &solids);
            let ends = [gesture.start?.point.xz(), gesture.aim?.point.xz()];
            (ends[0].distance(ends[1]) >= SHORTEST_M)
                .then(|| Edit::Waterwork(sizes.work(kind, ends, &terrain, &fluids, drivable())))
        };
        let options =
            move |mut card: OptionsCard, mut sizes: ResMut<Sizes>| card.show_beside_hint(|ui| sizes.show(kind, ui));
        app.add_tool(tool).edit(plan).preview(preview_drag).options(options);
    }
    app.add_tool(OPERATE).edit(operate).preview(preview_drag);
}

/// The inlets of the pumps, and the hinges that have no motor.
fn drivable(works: &Waterworks, pivots: &Lookup<Pivot>, solids: &SolidQuery) -> Vec<Vec2> {
    let pumps = works.devices().iter().filter(|device| matches!(device.spec.kind, WorkKind::Pump { .. }));
    let hinges = pivots.in_order_where(|pivot| pivot.hinge && pivot.motor.is_none()).into_iter();
    let hinges = hinges.filter_map(|(_, pivot)| Some((solids.body(pivot.body)?.pose * pivot.frames[0]).at.xz()));
    pumps.map(|pump| pump.spec.from).chain(hinges).collect()
}

fn operate(gesture: Res<Gesture>, works: Res<Waterworks>, terrain: Res<Terrain>) -> Option<Edit> {
    let aim = gesture.aim?;
    let at = works.aimed_at(&terrain, aim.ray, aim.ray.origin.distance(aim.point))?;
    Some(Edit::Operate(Operate { at, on: works.near(at)?.spec.off }))
}

impl Sizes {
    fn work(
        &self,
        kind: Kind,
        [from, to]: [Vec2; 2],
        terrain: &Terrain,
        fluids: &Fluids,
        drivable: Vec<Vec2>,
    ) -> Waterwork {
        let reach = if kind == Kind::Pump { 0 } else { 16u8 };
        let cells = (0..=reach).filter_map(|step| terrain.cell_at(from.lerp(to, f32::from(step) / 16.0)));
        let lowest = cells.min_by(|&a, &b| terrain.heights()[a].total_cmp(&terrain.heights()[b])).unwrap_or_default();
        let (bed_m, depth_m) = (terrain.heights()[lowest], fluids.water().depth_m(lowest));
        let follows = (self.follows.0 && matches!(kind, Kind::Gate | Kind::Pump))
            .then(|| Trigger { above: Some(bed_m + self.follows.1), ..default() });
        let kind = match kind {
            Kind::Gate => {
                WorkKind::Gate { sill: bed_m, crest: bed_m + self.gate_m, opening: self.opening_m.min(self.gate_m) }
            }
            Kind::Spillway => WorkKind::Spillway { crest: bed_m + self.crest_m },
            Kind::Culvert => WorkKind::culvert(self.diameter_m),
            Kind::Pump => WorkKind::Pump { rate: self.pump_m3_s, head: self.head_m },
            Kind::Wheel => {
                let distance_m = |at: &Vec2| at.distance(from.midpoint(to));
                let drives = drivable
                    .into_iter()
                    .filter(|at| distance_m(at) < DRIVING_M)
                    .min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
                let axle = bed_m + self.radius_m + (depth_m - DIP_SHARE * self.radius_m).max(CLEARANCE_M);
                WorkKind::Wheel { axle, radius: self.radius_m, drives }
            }
            Kind::WaveMaker => WorkKind::WaveMaker { height: self.wave_m, period: self.period_s },
        };
        Waterwork { follows, ..Waterwork::new(from, to, kind) }
    }

    fn show(&mut self, kind: Kind, ui: &mut Ui) {
        let fields = match kind {
            Kind::Gate => {
                vec![("Height", &mut self.gate_m, 0.1..=50.0, "m"), ("Opens by", &mut self.opening_m, 0.01..=50.0, "m")]
            }
            Kind::Spillway => vec![("Crest", &mut self.crest_m, -20.0..=50.0, "m")],
            Kind::Culvert => vec![("Diameter", &mut self.diameter_m, 0.05..=10.0, "m")],
            Kind::Pump => vec![
                ("Flow", &mut self.pump_m3_s, 0.01..=500.0, "m³/s"),
                ("Lifts up to", &mut self.head_m, 0.1..=500.0, "m"),
            ],
            Kind::Wheel => vec![("Radius", &mut self.radius_m, 0.3..=15.0, "m")],
            Kind::WaveMaker => {
                vec![("Height", &mut self.wave_m, 0.01..=10.0, "m"), ("Period", &mut self.period_s, 0.5..=60.0, "s")]
            }
        };
        fields.into_iter().for_each(|(label, value, range, unit)| _ = number(ui, label, value, range, unit));
        if matches!(kind, Kind::Gate | Kind::Pump) {
            ui.checkbox(&mut self.follows.0, tr("Only when deeper than"));
            ui.add_enabled_ui(self.follows.0, |ui| number(ui, "", &mut self.follows.1, 0.0..=100.0, "m"));
        }
    }
}

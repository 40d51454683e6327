//! The Cutaway tool: a section through the ground along any line, with its water and its worst slip circle.

mod drawing;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_phosphor::regular as icon;
use loadpath_core::{Materials, Tick, clock::TICKS_PER_WEATHER_STEP};
use loadpath_fluids::Fluids;
use loadpath_mechanics::{circle::Thoroughness, flow::sides};
use loadpath_terrain::{Cell, FirstGround, Line, Screening, Terrain, Walls};

use super::{
    SELECTING,
    groundworks::preview_drag,
    kit::{Gesture, Outline, Preview, RegisterTool, Target, Tool, Usage},
};
use crate::{
    base::{Frame, WorldReplaced},
    ui::{Cards, Layout, theme},
};
use drawing::{Column, Cut};

const CARD_WIDTH: f32 = 440.0;
const SHORTEST_CELLS: f64 = 2.0;

const CUTAWAY: Tool =
    Tool::new("Cutaway", "Drag a line down a slope to see the layers, the water table and the worst slip circle.")
        .in_group(SELECTING, 9)
        .used_by(Usage::Drag)
        .aimed_at(Target::Land)
        .previewing(Preview::Nothing);

#[derive(Resource, Default)]
struct Cutaway {
    line: Option<Line>,
    /// The section, with the line, the weather step and the ground's revision that it was cut for.
    cut: Option<((Line, u64, u64), Cut)>,
}

pub fn plugin(app: &mut App) {
    app.add_tool(CUTAWAY).preview((follow_drag, preview_drag).chain());
    app.init_resource::<Cutaway>()
        .add_observer(|_: On<WorldReplaced>, mut cutaway: ResMut<Cutaway>| *cutaway = default())
        .add_systems(Update, (cut, mark).chain().in_set(Frame::Follow))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Left));
}

fn follow_drag(gesture: Res<Gesture>, terrain: Res<Terrain>, mut cutaway: ResMut<Cutaway>) {
    let line = gesture.start.zip(gesture.aim).map(|(start, aim)| Line { from: start.point.xz(), to: aim.point.xz() });
    cutaway.line = line.filter(|line| line.length_m() > SHORTEST_CELLS * terrain.cell_m()).or(cutaway.line);
}

fn cut(
    mut cutaway: ResMut<Cutaway>,
    (screening, walls): (Screening, Res<Walls>),
    (terrain, materials, fluids, first, tick): (Res<Terrain>, Res<Materials>, Res<Fluids>, Res<FirstGround>, Res<Tick>),
) {
    let Some(line) = cutaway.line else { return };
    let stamp = (line, tick.0 / TICKS_PER_WEATHER_STEP, terrain.revision());
    if cutaway.cut.as_ref().is_some_and(|(known, _)| *known == stamp) {
        return;
    }
    let section = screening.screen().section(line);
    let first_m = first.0.as_ref().filter(|first_m| first_m.size() == terrain.heights().size());
    let column = |station: &loadpath_mechanics::circle::Station| {
        let at = line.point(station.x_m);
        let cell = terrain.cell_at(at)?;
        let level_m = |of: &dyn Fn(Cell) -> f64| terrain.between_cells(at, |cell| of(cell) as f32).map(f64::from);
        let (ground_m, rock_m) =
            (station.ground_m, level_m(&|cell| terrain.heights()[cell] - terrain.soil_depth_m(cell))?);
        let crests_m = sides(terrain.heights(), cell).map(|(_, face)| walls.crests().get(&face).copied());
        Some(Column {
            x_m: station.x_m,
            rock_m,
            table_m: level_m(&|cell| terrain.table_m(cell))?,
            ground_m,
            first_m: first_m.and_then(|first_m| level_m(&|cell| first_m[cell].into())).unwrap_or(ground_m),
            wall_m: crests_m.into_iter().flatten().fold(ground_m, f64::max),
            lava_m: ground_m + fluids.lava().depths()[cell],
            water_m: ground_m + fluids.lava().depths()[cell] + station.pond_m,
            colors: [terrain.rock(cell), terrain.soil(cell)].map(|material| materials[material].color),
        })
    };
    let columns = section.stations.iter().filter_map(column).collect();
    cutaway.cut =
        Some((stamp, Cut { columns, slip: section.worst_slip(terrain.shortest_slip_m(), Thoroughness::SHOWN) }));
}

/// Shows where the cut is, with a ring at the end that is drawn on the left.
fn mark(cutaway: Res<Cutaway>, mut outline: Outline) {
    if let Some(ends) = cutaway.line.map(|line| [line.from, line.to].map(|at| at.extend(0.0).xzy())) {
        outline.draped_line(ends);
        outline.draped_ring(ends[0], 0.02 * ends[0].distance(ends[1]));
    }
}

fn draw(mut layout: ResMut<Layout>, mut cutaway: ResMut<Cutaway>) {
    let Some((_, cut)) = &cutaway.cut else { return };
    let is_closed = layout.left("cutaway", CARD_WIDTH, |ui| {
        let top = ui.horizontal(|ui| {
            theme::heading(ui, "Cutaway");
            let close = |ui: &mut egui::Ui| theme::icon_button(ui, icon::X, "Close the cutaway", false, true);
            theme::from_right(ui, close)
        });
        cut.show(ui);
        top.inner
    });
    if is_closed {
        *cutaway = default();
    }
}

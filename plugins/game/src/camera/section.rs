//! What the side view draws over the world: the cut face of the ground and the water, and a grid.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32},
};
use loadpath_core::Materials;
use loadpath_fluids::Fluids;
use loadpath_terrain::Terrain;

use super::{Lens, SideView};
use crate::ui::{Cards, Layout};

const COLUMNS: u16 = 240;
const WATER: Color32 = Color32::from_rgba_premultiplied(30, 92, 140, 190);
const LAVA: Color32 = Color32::from_rgb(255, 110, 30);
/// Every fifth line is the stronger.
const GRID: [Color32; 2] = [Color32::from_black_alpha(22), Color32::from_black_alpha(60)];
/// The grid's lines are at least this many points apart.
const FINEST_GRID: f32 = 14.0;
/// Turf is only this deep, and the soil under it is brown.
const TURF_M: f32 = 0.2;
const EARTH: Color32 = Color32::from_rgb(112, 82, 56);

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, paint.in_set(Cards::Backdrop));
}

fn paint(
    layout: Res<Layout>,
    side: Single<&SideView>,
    lens: Lens,
    (terrain, fluids, materials): (Res<Terrain>, Res<Fluids>, Res<Materials>),
) {
    let (context, screen) = (layout.context(), layout.context().content_rect());
    let Some(middle) = lens.point(context, side.focus) else { return };
    let (painter, scale) = (context.layer_painter(egui::LayerId::background()), screen.height() / side.height_m);
    let y_of = |height_m: f32| middle.y - (height_m - side.focus.y) * scale;
    let color = |material| {
        let (red, green, blue) = materials[material].color;
        Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::BLACK, 0.25)
    };
    // From the top: each layer's upper edge and its color.
    let layers = |column: u16| {
        let x = screen.width() * f32::from(column) / f32::from(COLUMNS);
        let at = (side.focus + side.along * (x - middle.x) / scale).xz();
        let (cell, ground_m) = (terrain.cell_at(at)?, terrain.height_at(at)?);
        let (lava_m, water_m) = (fluids.lava().depths()[cell] as f32, fluids.water().depth_m(cell) as f32);
        let soil_m = terrain.between_cells(at, |cell| terrain.soil_depth_m(cell) as f32)?;
        let level_m = if water_m > 0.02 {
            (terrain.heights()[cell] as f32 + lava_m + water_m).max(ground_m)
        } else {
            ground_m + lava_m
        };
        let soil = if materials[terrain.soil(cell)].flammable { EARTH } else { color(terrain.soil(cell)) };
        let layers = [
            (level_m, WATER),
            (ground_m + lava_m, LAVA),
            (ground_m, color(terrain.surface(cell))),
            (ground_m - soil_m.min(TURF_M), soil),
            (ground_m - soil_m, color(terrain.rock(cell))),
            (ground_m.min(side.focus.y) - side.height_m - soil_m, EARTH),
        ];
        Some(layers.map(|(height_m, color)| (egui::pos2(x, y_of(height_m)), color)))
    };
    let mut mesh = egui::Mesh::default();
    for (left, right) in (0..COLUMNS).filter_map(|column| layers(column).zip(layers(column + 1))) {
        for (left, right) in left.windows(2).zip(right.windows(2)) {
            let first = mesh.vertices.len() as u32;
            [left[0], right[0], right[1], left[1]]
                .into_iter()
                .for_each(|corner| mesh.colored_vertex(corner.0, left[0].1));
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
    }
    painter.add(mesh);

    let step_m = [1.0, 5.0, 25.0].into_iter().find(|step_m| step_m * scale >= FINEST_GRID).unwrap_or(125.0);
    let lines = |middle_m: f32, points: f32| {
        let [first, last] = [-0.5, 0.5].map(|half| ((middle_m + half * points / scale) / step_m) as i32);
        (first - 1..=last + 1)
            .map(move |line| (line as f32 * step_m, egui::Stroke::new(1.0, GRID[usize::from(line % 5 == 0)])))
    };
    let across_m = side.focus.dot(side.along);
    for (at_m, stroke) in lines(across_m, screen.width()) {
        painter.vline(middle.x + (at_m - across_m) * scale, screen.y_range(), stroke);
    }
    lines(side.focus.y, screen.height())
        .for_each(|(at_m, stroke)| _ = painter.hline(screen.x_range(), y_of(at_m), stroke));
}

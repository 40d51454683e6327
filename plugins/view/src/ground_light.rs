//! The shade that things throw on the ground around them, and the glow of lava. Every figure here was chosen by eye.

use bevy::prelude::*;
use loadpath_bodies::{SolidQuery, Solids};
use loadpath_core::Tick;
use loadpath_fluids::Fluids;
use loadpath_mechanics::Grid;
use loadpath_terrain::{Cell, Terrain};

use crate::{Hour, Quality, ViewSystems, daylight::Daylight, ground::Stamp};

/// Lava's glow dies away over this distance.
const GLOW_M: f32 = 6.0;
/// A solid that is this far above the ground shades it no more.
const HIGHEST_M: f32 = 6.0;

/// A plant that shades the ground: its radius, and the height of its middle.
#[derive(Component)]
pub struct Canopy(pub f32, pub f32);

/// For each cell, from −1 in full shade to 1 beside lava.
#[derive(Resource)]
pub struct GroundLight {
    cells: Grid<f32>,
    has_lava: bool,
    made_for: Option<(Stamp, usize, Hour, Quality)>,
}

impl GroundLight {
    pub fn at(&self, cell: Cell) -> f32 {
        self.cells[cell]
    }

    pub fn has_lava(&self) -> bool {
        self.has_lava
    }

    /// Darkens a rectangle and a cell's width around it. One that is smaller than a cell does less.
    fn shade(&mut self, terrain: &Terrain, middle: Vec2, half_m: Vec2, depth: f32) {
        let cell_m = terrain.cell_m() as f32;
        let depth = depth * (2.0 * half_m / cell_m).min(Vec2::ONE).element_product();
        for cell in terrain.cells_in(middle - half_m - cell_m, middle + half_m + cell_m) {
            let off_m = ((terrain.position(cell) - middle).abs() - 0.7 * half_m).max(Vec2::ZERO).length();
            let share = (1.0 - off_m / (cell_m + 0.3 * half_m.min_element())).max(0.0);
            self.cells[cell] = self.cells[cell].min(-depth * share);
        }
    }

    /// Spreads the heat of each cell of lava, by one sweep of the map each way.
    fn glow(&mut self, terrain: &Terrain, fluids: &Fluids) {
        let (lava, cooling, fall) = (fluids.lava(), fluids.cooling(), terrain.cell_m() as f32 / GLOW_M);
        let mut glows = lava.depths().map(|_| 0.0);
        for cell in lava.covered() {
            glows[cell] = 1.0 - (lava.chill_k(cell) / (cooling.erupts_c - cooling.freezes_c)) as f32;
        }
        let cells: Vec<Cell> = glows.cells().collect();
        for &cell in cells.iter().chain(cells.iter().rev()) {
            glows[cell] = glows.around(cell).map(|near| glows[near] - fall).into_iter().fold(glows[cell], f32::max);
        }
        cells.into_iter().filter(|&cell| glows[cell] > 0.0).for_each(|cell| self.cells[cell] = glows[cell]);
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (begin.in_set(ViewSystems::Prepare), find.in_set(ViewSystems::Dress)));
}

fn begin(mut commands: Commands, terrain: Res<Terrain>) {
    commands.insert_resource(GroundLight { cells: terrain.heights().map(|_| 0.0), has_lava: false, made_for: None });
}

fn find(
    mut light: ResMut<GroundLight>,
    canopies: Query<(&Canopy, &Transform, &Visibility)>,
    solids: SolidQuery,
    (terrain, fluids, tick): (Res<Terrain>, Res<Fluids>, Res<Tick>),
    (hour, quality): (Res<Hour>, Res<Quality>),
) {
    let canopies: Vec<_> = canopies.iter().filter(|(.., shown)| **shown != Visibility::Hidden).collect();
    let now = Some((Stamp::of(&terrain, *tick), solids.solids.unordered().len() + canopies.len(), *hour, *quality));
    if light.made_for == now {
        return;
    }
    light.made_for = now;
    light.cells.values_mut().fill(0.0);
    // Where there is no shadow map, the shade falls away from the sun.
    let to_sun = Daylight::at(hour.0).to_sun;
    let slant = if *quality == Quality::Low { (-to_sun.xz() / to_sun.y).clamp_length_max(1.0) } else { Vec2::ZERO };
    for (&Canopy(radius_m, height_m), pose, _) in canopies {
        let middle = pose.translation.xz() + 0.6 * slant * height_m * pose.scale.y;
        light.shade(&terrain, middle, Vec2::splat(0.7 * radius_m * pose.scale.x), 0.7);
    }
    for (_, solid, _, pose) in solids.all_placed() {
        let (Some(ground_m), reach) = (terrain.height_at(pose.at.xz()), solid.shape.reach(pose.rotation)) else {
            continue;
        };
        // A thin thing that lies at a slant fills little of its box.
        let (filled, height_m) = (solid.shape.volume_m3() / (8.0 * reach.element_product()), pose.at.y - ground_m);
        let depth = (4.0 * filled).min(1.0) * (1.0 - (height_m - reach.y).max(0.0) / HIGHEST_M);
        if depth > 0.0 && height_m + reach.y > 0.2 {
            light.shade(&terrain, pose.at.xz() + 0.6 * slant * height_m.max(0.0), reach.xz(), 0.8 * depth);
        }
    }
    light.has_lava = fluids.lava().volume_m3() > 0.0;
    if light.has_lava {
        light.glow(&terrain, &fluids);
    }
}

//! Landslides. Failed soil loses its cohesion and flows against friction until it stops.
//!
//! The moving layer is the top of the heightfield itself, so water, bodies and footings meet it
//! with no further coupling.

use bevy::prelude::*;
use loadpath_bodies::{Load, Loads, Mobility, Pose, Solids};
use loadpath_core::{MaterialId, Materials, TICK_S, clock::SLOW_STEP_S};
use loadpath_mechanics::{
    Grid,
    flow::{Creep, Resistance, SUBSTEP_CEILING, Tally},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Cell, Screen, Terrain, Walls, land::THINNEST_SOIL_M, screening::friction_of};

/// Moving soil has a friction angle this much below its static one, so that what has come to rest
/// passes the screening and stays put.
const KINETIC_LOSS_DEG: f64 = 0.5;
/// A thinner film than this is left behind.
const THINNEST_FLOW_M: f64 = 1e-3;
/// Moving soil is taken to be this dense where it pushes on things.
const DEBRIS_DENSITY_KG_M3: f64 = 1800.0;

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Slides {
    moving: Creep,
    tally: Tally,
    /// The push on walls, held between steps.
    wall_loads: Vec<Load>,
    moving_cells: usize,
    /// The sum of every rise of the ground that sliding has caused.
    moved_m3: f64,
    chunks_screened: u64,
}

impl Slides {
    pub(crate) fn new(terrain: &Terrain) -> Self {
        Self { moving: Creep::new(terrain.height_m.columns(), terrain.height_m.rows(), terrain.cell_m), ..default() }
    }

    pub fn moving_cells(&self) -> Vec<Cell> {
        if self.moving_cells == 0 { Vec::new() } else { self.moving.covered() }
    }

    pub fn speed_m_s(&self, cell: Cell) -> f32 {
        let [east, south] = self.moving.velocity_m_s(cell);
        east.hypot(south) as f32
    }

    /// How many times a cell of moving soil went non-finite and was isolated.
    pub fn non_finite_events(&self) -> u64 {
        self.tally.non_finite_events
    }

    /// The thickness of the moving layer.
    pub(crate) fn depths(&self) -> &Grid<f64> {
        self.moving.depths()
    }

    /// Takes the failing soil of one chunk that has been screened.
    pub(crate) fn release(&mut self, loose: &[(Cell, f64)]) {
        for &(cell, depth_m) in loose {
            self.moving.add_depth(cell, depth_m - self.moving.depths()[cell]);
        }
        self.chunks_screened += 1;
    }
}

/// tan φ of the moving soil, which is `dry` lowered by its pore pressure.
fn kinetic_friction(screen: &Screen, cell: Cell, dry: f64) -> f64 {
    screen.slope(cell).map_or(1.0, |slope| {
        let buoyant = |water_n_m3: f64| (slope.unit_weight_n_m3 - water_n_m3).max(1.0);
        let pore_n_m3 = slope.pore_pressure_pa * (1.0 + slope.gradient * slope.gradient) / slope.depth_m.max(1e-12);
        dry * buoyant(pore_n_m3) / buoyant(slope.buoyancy_n_m3)
    })
}

pub(crate) fn slide(world: &mut World) {
    world.resource_scope(|world, mut slides: Mut<Slides>| {
        let Slides { moving, tally, wall_loads, moving_cells, moved_m3, .. } = &mut *slides;
        let (terrain, walls, screen) = (world.resource::<Terrain>(), world.resource::<Walls>(), Screen::of(world));
        // Digging, or a cap of lava rock, may have taken away soil that was moving.
        let mut before = moving.covered();
        before.retain(|&cell| {
            moving.add_depth(cell, (terrain.soil_depth_m(cell) - moving.depths()[cell]).min(0.0));
            moving.depths()[cell] != 0.0
        });
        wall_loads.clear();
        *moving_cells = 0;
        if before.is_empty() {
            return;
        }
        let mut base_m = terrain.height_m.clone();
        let mut changes: Vec<(Cell, f64)> = before.iter().map(|&cell| (cell, -moving.depths()[cell])).collect();
        before.iter().for_each(|&cell| base_m[cell] -= moving.depths()[cell]);

        let kinetic = |(_, material)| (friction_of(material).atan() - KINETIC_LOSS_DEG.to_radians()).tan();
        let dry: Vec<f64> = world.resource::<Materials>().iter().map(kinetic).collect();
        let friction = |cell| kinetic_friction(&screen, cell, dry[usize::from(terrain.soil_material[cell])]);
        tally.advance(SLOW_STEP_S, SUBSTEP_CEILING, |left_s, tally| {
            moving.substep(left_s, Resistance::Granular(&friction), &base_m, walls.retaining(), tally)
        });
        walls.push(terrain, DEBRIS_DENSITY_KG_M3, |cell| (base_m[cell], moving.depths()[cell]), wall_loads);

        let after = moving.covered();
        changes.extend(after.iter().map(|&cell| (cell, moving.depths()[cell])));
        changes.sort_by_key(|&((column, row), _)| (row, column));
        let (stopped, flowing): (Vec<Cell>, Vec<Cell>) =
            after.iter().partition(|&&cell| moving.is_still(cell) || moving.depths()[cell] < THINNEST_FLOW_M);
        let carried = carried_soil(terrain, world.resource(), moving, &after);
        for cell in stopped {
            moving.add_depth(cell, f64::NEG_INFINITY);
        }
        *moving_cells = flowing.len();

        let mut terrain = world.resource_mut::<Terrain>();
        let net =
            changes.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|part| part.1).sum::<f64>()));
        for (cell, change_m) in net.filter(|(_, change_m)| *change_m != 0.0) {
            terrain.height_m[cell] = (terrain.height_m[cell] + change_m).max(terrain.rock_m[cell]);
            *moved_m3 += change_m.max(0.0) * terrain.cell_m.powi(2);
            terrain.touch(cell);
        }
        for (cell, material, moisture) in carried {
            (terrain.soil_material[cell], terrain.moisture[cell]) = (material.0, moisture);
            terrain.touch(cell);
        }
    });
}

/// A cell has one soil. Where a slide runs over it, that becomes the soil and moisture from uphill.
fn carried_soil(
    terrain: &Terrain,
    materials: &Materials,
    moving: &Creep,
    covered: &[Cell],
) -> Vec<(Cell, MaterialId, f32)> {
    let depths = moving.depths();
    let buried = |cell: Cell| depths[cell] >= THINNEST_SOIL_M || terrain.soil_depth_m(cell) < THINNEST_SOIL_M;
    let carry = |&cell: &Cell| {
        let sources = depths.around(cell).into_iter().chain([cell]).filter(|&near| depths[near] > 0.0);
        let source = sources.max_by(|&a, &b| terrain.height_m[a].total_cmp(&terrain.height_m[b]))?;
        let material = MaterialId(terrain.soil_material[source]);
        let torn = materials[material].soil.as_ref()?.slides_as.as_ref().and_then(|name| materials.find(name).ok());
        Some((cell, torn.unwrap_or(material), terrain.moisture[cell].max(terrain.moisture[source])))
    };
    covered.iter().filter(|&&cell| buried(cell) && !moving.is_still(cell)).filter_map(carry).collect()
}

/// Drags whatever stands in moving soil, by ρ·v² on the face it shows.
pub(crate) fn push_bodies(world: &mut World) {
    let (slides, terrain, walls) = (world.resource::<Slides>(), world.resource::<Terrain>(), world.resource::<Walls>());
    let mut loads = slides.wall_loads.clone();
    let moving_under = |pose: Pose| terrain.cell_at(pose.at.xz()).filter(|&cell| slides.depths()[cell] > 0.0);
    let over = (slides.moving_cells > 0).then(|| world.placed_where(|_, _, _, pose| moving_under(pose).is_some()));
    for (on, solid, body, pose) in over.unwrap_or_default() {
        let Some(cell) = moving_under(pose) else { continue };
        let reach = solid.shape.reach(pose.rotation);
        let at = pose.at - Vec3::Y * reach.y;
        if at.y > terrain.point(cell).y + 0.5 * terrain.cell_m as f32
            || (body.mobility != Mobility::Free && walls.holds(on))
        {
            continue;
        }
        let [east, south] = slides.moving.velocity_m_s(cell);
        let past = Vec3::new(east as f32, 0.0, south as f32) - body.velocity_at(at).with_y(0.0);
        let face_m2 = (reach.x + reach.z) * (slides.depths()[cell] as f32).min(2.0 * reach.y);
        let per_speed =
            (DEBRIS_DENSITY_KG_M3 as f32 * face_m2 * past.length()).min(0.2 * solid.mass_kg / TICK_S as f32);
        loads.push(Load { body: solid.body, on, at, force_n: past * per_speed, torque_nm: Vec3::ZERO });
    }
    world.resource_mut::<Loads>().forces.extend(loads);
}

pub(crate) fn report(world: &World) -> Value {
    let slides = world.resource::<Slides>();
    json!({
        "chunks_screened": slides.chunks_screened,
        "slides": {
            "moving_cells": slides.moving_cells,
            "moved_m3": slides.moved_m3,
            "substeps": slides.tally.substeps,
            "peak_courant": slides.tally.peak_courant,
            "lost_s": slides.tally.lost_s,
            "last_quarantined": slides.tally.last_non_finite.as_ref().map(|(cell, held)| json!({ "cell": cell, "held": held })),
        },
    })
}

pub(crate) fn timing(world: &World) -> Value {
    let tally = &world.resource::<Slides>().tally;
    json!({ "max_substep_events": tally.exceedances, "non_finite_events": tally.non_finite_events })
}

pub(crate) fn time_loss(world: &World) -> Option<String> {
    world.resource::<Slides>().tally.time_loss("sliding soil")
}

//! Landslides. Failed soil loses its cohesion and flows against friction until it stops.
//!
//! The moving layer is the top of the heightfield itself, so water, bodies and footings meet it
//! with no further coupling.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use loadpath_bodies::{Load, Loads, Mobility, Pose, SolidQuery, Solids};
use loadpath_core::{MaterialId, Materials, TICK_S, clock::SLOW_STEP_S};
use loadpath_mechanics::{
    Grid, Portable,
    flow::{Creep, Resistance, SUBSTEP_CEILING, Tally},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Cell, Groundwater, Screen, Terrain, Walls, clamps::Clamps, land::THINNEST_SOIL_M, screening::SlopeConditions,
    soil::friction_of,
};

/// Moving soil has a friction angle this much below its static one, so that what has come to rest
/// passes the screening and stays put. It is a game rule, not measured.
const KINETIC_LOSS_DEG: f64 = 0.5;
/// A thinner film than this is left behind, so that a slide comes to an end.
const THINNEST_FLOW_M: f64 = 1e-3;
/// Moving soil is taken to be this dense where it pushes on things: a round figure for any soil.
const DEBRIS_DENSITY_KG_M3: f64 = 1800.0;
/// The least that soil weighs once its water is taken off. It keeps soil as light as water from giving 0/0.
const LEAST_BUOYANT_WEIGHT_N_M3: f64 = 1.0;
/// In one tick, drag takes at most this share of a solid's speed through the soil. The force is explicit,
/// so a share near 1 would overshoot.
const MOST_DRAG_SHARE: f32 = 0.2;
/// A solid stands in a slide if its bottom is no more than this many cell widths above the nearest height sample.
const STANDING_CELLS: f32 = 0.5;

/// The soil that is on the move.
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
        east.hypotenuse(south) as f32
    }

    /// How many times a cell's outflow was cut back to the moving soil that it held.
    pub(crate) fn outflow_clamps(&self) -> u64 {
        self.tally.dry_cell_clamps
    }

    /// The thickness of the moving layer.
    pub(crate) fn depths(&self) -> &Grid<f64> {
        self.moving.depths()
    }

    /// Takes the failing soil of one chunk that has been screened.
    pub(crate) fn release(&mut self, loose: &[(Cell, f64)]) {
        self.loosen(loose);
        self.chunks_screened += 1;
    }

    /// Sets at least this depth of each cell's soil loose.
    pub(crate) fn loosen(&mut self, loose: &[(Cell, f64)]) {
        for &(cell, depth_m) in loose {
            self.moving.add_depth(cell, (depth_m - self.moving.depths()[cell]).max(0.0));
        }
    }
}

/// What one update of the slides does to the ground.
struct Movement {
    /// Depths of soil taken from cells and laid on them, in row order.
    changes_m: Vec<(Cell, f64)>,
    /// The soil and moisture that each overrun cell takes on.
    carried: Vec<(Cell, MaterialId, f32)>,
}

pub(crate) fn slide(
    conditions: SlopeConditions,
    mut terrain: ResMut<Terrain>,
    mut slides: ResMut<Slides>,
    mut groundwater: ResMut<Groundwater>,
    mut clamps: ResMut<Clamps>,
) {
    let Some(Movement { changes_m, carried }) = flow(&mut slides, &terrain, &conditions, &mut clamps) else { return };
    let net =
        changes_m.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|part| part.1).sum::<f64>()));
    let net: Vec<_> = net.filter(|(_, change_m)| *change_m != 0.0).collect();
    let (moved_m3, below_rock) = terrain.shift_soil(&net, &mut groundwater);
    slides.moved_m3 += moved_m3;
    clamps.slide_below_rock += below_rock;
    for (cell, material, moisture) in carried {
        (terrain.soil_material[cell], terrain.moisture[cell]) = (material.0, moisture);
        terrain.mark_reshaped(cell);
    }
}

/// Moves the loose layer over the ground beneath it for one update. `None` if nothing is loose.
fn flow(slides: &mut Slides, terrain: &Terrain, conditions: &SlopeConditions, clamps: &mut Clamps) -> Option<Movement> {
    let Slides { moving, tally, wall_loads, moving_cells, .. } = slides;
    // Digging, or a cap of lava rock, may have taken away soil that was moving.
    let mut before = moving.covered();
    before.retain(|&cell| {
        moving.add_depth(cell, (terrain.soil_depth_m(cell) - moving.depths()[cell]).min(0.0));
        moving.depths()[cell] != 0.0
    });
    wall_loads.clear();
    *moving_cells = 0;
    if before.is_empty() {
        return None;
    }
    let mut base_m = terrain.height_m.clone();
    let mut changes_m: Vec<(Cell, f64)> = before.iter().map(|&cell| (cell, -moving.depths()[cell])).collect();
    before.iter().for_each(|&cell| base_m[cell] -= moving.depths()[cell]);

    let (screen, walls, materials) = (conditions.screen(terrain), &*conditions.walls, &*conditions.materials);
    let kinetic = |(_, material)| (friction_of(material).arctangent() - KINETIC_LOSS_DEG.to_radians()).tangent();
    let (dry, weightless): (Vec<f64>, _) = (materials.iter().map(kinetic).collect(), AtomicBool::new(false));
    let friction = |cell| kinetic_friction(&screen, cell, dry[usize::from(terrain.soil_material[cell])], &weightless);
    tally.advance(SLOW_STEP_S, SUBSTEP_CEILING, |left_s, tally| {
        moving.substep(left_s, Resistance::Granular(&friction), &base_m, walls.retaining(), tally)
    });
    clamps.slide_weight += u64::from(weightless.into_inner());
    // Soil fails to its full depth, but below the ground on a wall's far side it meets that ground and not the wall.
    let column = |cell: Cell, beyond: Cell| {
        let bed_m = base_m[cell].max(terrain.height_m[beyond]);
        (bed_m, (base_m[cell] + moving.depths()[cell] - bed_m).max(0.0))
    };
    walls.add_pressure_loads(terrain, DEBRIS_DENSITY_KG_M3, column, wall_loads);

    let after = moving.covered();
    changes_m.extend(after.iter().map(|&cell| (cell, moving.depths()[cell])));
    changes_m.sort_by_key(|&((column, row), _)| (row, column));
    let (stopped, flowing): (Vec<Cell>, Vec<Cell>) =
        after.iter().partition(|&&cell| moving.is_still(cell) || moving.depths()[cell] < THINNEST_FLOW_M);
    let carried = carried_soil(terrain, materials, moving, &after);
    for cell in stopped {
        moving.add_depth(cell, f64::NEG_INFINITY);
    }
    *moving_cells = flowing.len();
    Some(Movement { changes_m, carried })
}

/// tan φ of the moving soil, which is `dry` lowered by its pore pressure and by a quake's throw. Sets `weightless` if the soil
/// had to be given the least weight.
fn kinetic_friction(screen: &Screen, cell: Cell, dry: f64, weightless: &AtomicBool) -> f64 {
    screen.slope(cell).map_or(1.0, |slope| {
        let buoyant = |water_n_m3: f64| {
            let weight_n_m3 = slope.unit_weight_n_m3 - water_n_m3;
            if weight_n_m3 < LEAST_BUOYANT_WEIGHT_N_M3 {
                weightless.store(true, Ordering::Relaxed);
            }
            weight_n_m3.max(LEAST_BUOYANT_WEIGHT_N_M3)
        };
        let pore_n_m3 = slope.pore_pressure_pa * (1.0 + slope.gradient * slope.gradient) / slope.depth_m.max(1e-12);
        let (friction, throw) = (dry * buoyant(pore_n_m3) / buoyant(slope.buoyancy_n_m3), screen.throw_g(cell));
        // A throw of k·g tilts gravity by atan k, which is as if it were taken off the friction angle.
        let throw = throw.clamp(-0.5 / friction, friction);
        (friction - throw) / (1.0 + friction * throw)
    })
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
pub(crate) fn push_bodies(
    slides: Res<Slides>,
    terrain: Res<Terrain>,
    walls: Res<Walls>,
    solids: SolidQuery,
    mut loads: ResMut<Loads>,
    mut clamps: ResMut<Clamps>,
) {
    loads.forces.extend(&slides.wall_loads);
    if slides.moving_cells == 0 {
        return;
    }
    let moving_under = |pose: Pose| terrain.cell_at(pose.at.xz()).filter(|&cell| slides.depths()[cell] > 0.0);
    for (on, solid, body, pose) in solids.placed_where(|_, _, _, pose| moving_under(pose).is_some()) {
        let Some(cell) = moving_under(pose) else { continue };
        let reach = solid.shape.reach(pose.rotation);
        let at = pose.at - Vec3::Y * reach.y;
        if at.y > terrain.point(cell).y + STANDING_CELLS * terrain.cell_m as f32
            || (body.mobility != Mobility::Free && walls.includes(on))
        {
            continue;
        }
        let [east, south] = slides.moving.velocity_m_s(cell);
        let past = Vec3::new(east as f32, 0.0, south as f32) - body.velocity_at(at).with_y(0.0);
        let face_m2 = (reach.x + reach.z) * (slides.depths()[cell] as f32).min(2.0 * reach.y);
        let drag_kg_s = DEBRIS_DENSITY_KG_M3 as f32 * face_m2 * past.length();
        let most_kg_s = MOST_DRAG_SHARE * solid.mass_kg / TICK_S as f32;
        clamps.slide_drag += u64::from(drag_kg_s > most_kg_s);
        let force_n = past * drag_kg_s.min(most_kg_s);
        loads.forces.push(Load { body: solid.body, on, at, force_n, torque_nm: Vec3::ZERO });
    }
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

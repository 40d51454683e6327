//! Ground that a scenario shapes for itself: by brush strokes, or as it was captured from a world.

use bevy::prelude::*;
use loadpath_bodies::{Body, Solid, Spring};
use loadpath_connections::{Blueprint, Budget};
use loadpath_core::{
    ById, Id, Materials, Tick,
    input::{Invalid, each, within},
};
use loadpath_fluids::{Fluid, Fluids, Pour};
use loadpath_mechanics::Grid;
use loadpath_terrain::{Brush, Cell, Patch, Sculpt, Terrain, elevation::Heights};
use serde::{Deserialize, Serialize};

use crate::{
    Origin, Scenario, Simulation, Timed,
    instruments::{End, Instrument, Instruments, Kind},
    upsets,
};

/// The dabs of a stroke are this share of its radius apart.
const DAB_SPACING: f32 = 0.3;
const MOST_DABS: f32 = 2000.0;
/// Fluid that differs by less than this from the bare landscape's is not captured.
const NOTICEABLE_M: f64 = 0.005;

/// A brush drawn through points of the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    pub through: Vec<Vec2>,
    pub radius: f32,
    pub brush: Brush,
}

/// How a world's ground and fluids differed from its bare landscape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Captured {
    imported: Option<Heights>,
    ground: Patch,
    water_m: Vec<(Cell, f32)>,
    lava_m: Vec<(Cell, f32)>,
}

impl Stroke {
    fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        let dab =
            |at: Vec2, world: &mut World| Sculpt { at, radius: self.radius, brush: self.brush.clone() }.apply(world);
        self.through.first().map(|&at| dab(at, world)).transpose()?;
        for leg in self.through.windows(2) {
            let dabs = (leg[0].distance(leg[1]) / (DAB_SPACING * self.radius)).ceil();
            within("the number of dabs along it", dabs, 0.0..=MOST_DABS.into())?;
            (1..=dabs as u32).try_for_each(|index| dab(leg[0].lerp(leg[1], index as f32 / dabs), world).map(drop))?;
        }
        Ok(())
    }
}

fn check_depth(depths_m: &Grid<f64>, &((column, row), depth_m): &(Cell, f32)) -> Result<(), Invalid> {
    within("the column", column as f64, 0.0..=(depths_m.columns() - 1) as f64)?;
    within("the row", row as f64, 0.0..=(depths_m.rows() - 1) as f64).and(within("the depth", depth_m, 0.0..=2000.0))
}

fn differences(now: &Grid<f64>, bare: &Grid<f64>) -> Vec<(Cell, f32)> {
    let changed = now.cells().filter(|&cell| (now[cell] - bare[cell]).abs() > NOTICEABLE_M);
    changed.map(|cell| (cell, now[cell] as f32)).collect()
}

impl Scenario {
    pub(crate) fn captured_heights(&self) -> Result<Option<&Heights>, Invalid> {
        let Some(heights) = self.captured.as_ref().and_then(|captured| captured.imported.as_ref()) else {
            return Ok(None);
        };
        let (columns, rows) = heights.heights_m.size();
        [columns, rows]
            .into_iter()
            .try_for_each(|side| within("a side of the captured ground", side as f64, 2.0..=1025.0))?;
        within("the captured cell_m", heights.cell_m, 1e-3..=1e5)?;
        heights
            .heights_m
            .values()
            .iter()
            .try_for_each(|&height_m| within("a captured height", height_m, -2e4..=2e4))?;
        Ok(Some(heights))
    }

    /// Shapes a fresh landscape and sets its fluids on it. Its own water keeps its level.
    pub(crate) fn shape_and_flood(&self, world: &mut World, mut water_m: Grid<f64>) -> Result<(), Invalid> {
        if !self.strokes.is_empty() {
            let before_m = world.resource::<Terrain>().heights().clone();
            each("strokes", &self.strokes, |stroke| stroke.apply(world))?;
            let rises = world.resource::<Terrain>().heights().values().iter().zip(before_m.values());
            for (depth_m, (now_m, before_m)) in water_m.values_mut().iter_mut().zip(rises).filter(|cell| *cell.0 > 0.0)
            {
                *depth_m = (*depth_m + before_m - now_m).max(0.0);
            }
        }
        let Some(captured) = &self.captured else { return Fluids::install(world, &water_m, self.lava) };
        captured.ground.apply(world).map_err(|error| error.at("captured ground"))?;
        each("captured water_m", &captured.water_m, |wet| {
            check_depth(&water_m, wet).map(|()| water_m[wet.0] = wet.1.into())
        })?;
        Fluids::install(world, &water_m, self.lava)?;
        each("captured lava_m", &captured.lava_m, |covered| {
            check_depth(&water_m, covered)?;
            let terrain = world.resource::<Terrain>();
            let volume = f64::from(covered.1) * terrain.cell_m().powi(2);
            Pour { fluid: Fluid::Lava, at: terrain.position(covered.0), radius: 0.01, volume }.apply(world)
        })
    }

    /// A scenario that begins with a world as it stands, but at rest, undamaged, and dry where no water lies.
    pub(crate) fn capture(world: &World) -> Result<Self, Invalid> {
        let Origin { scenario: old, heights } = world.resource();
        let imported = heights.as_ref().or(old.captured_heights()?).cloned();
        let Self { name, seed, terrain, size, resolution, lava, solver, camera, .. } = old.clone();
        let built_in = Materials::built_in();
        let own = world.resource::<Materials>().iter().map(|(_, material)| material);
        let materials = own.filter(|own| built_in.iter().all(|(_, known)| known != *own)).cloned().collect();
        let bare = Self { name, seed, terrain, size, resolution, materials, lava, solver, camera, ..default() };
        let landscape = Simulation::new(Origin { scenario: bare.clone(), heights: imported.clone() })?;
        let (fluids, at_first) = (world.resource::<Fluids>(), landscape.world().resource::<Fluids>());
        let captured = Captured {
            imported,
            ground: Patch::between(landscape.world().resource(), world.resource()),
            water_m: differences(&fluids.water().depths(), &at_first.water().depths()),
            lava_m: differences(fluids.lava().depths(), at_first.lava().depths()),
        };
        let (now, budget) = (*world.resource::<Tick>(), Budget::of(world));
        let coming = old.edits.iter().filter(|timed| Tick::at(timed.time) >= now);
        let retimed = |timed: &Timed| Timed { time: (timed.time - now.seconds()).max(0.0), edit: timed.edit.clone() };
        let built = if old.bench.is_some() { Blueprint::default() } else { everything_built(world) };
        Ok(Self {
            edges: Some(fluids.edges().clone()),
            rain: fluids.rain_mm_h(),
            sources: fluids.sources().to_vec(),
            beams: built.beams,
            blocks: built.blocks,
            supports: built.supports,
            loads: built.loads,
            hinges: built.hinges,
            bodies: built.bodies,
            springs: built.springs,
            edits: coming.map(retimed).chain(upsets::vent_closings(world)).collect(),
            debris_budget: budget.debris,
            fragment_budget: budget.fragments,
            solve_budget: budget.solves,
            bench: old.bench,
            instruments: instruments_now(world),
            captured: Some(captured),
            ..bare
        })
    }
}

fn everything_built(world: &World) -> Blueprint {
    let solids = world.all::<Solid>();
    let springs = world.all::<Spring>().into_iter().map(|(id, _)| id);
    let ids: Vec<Id> = solids.iter().map(|(id, _)| *id).chain(springs).collect();
    let mut built = Blueprint::copy_of(world, &ids);
    // A copy leaves names behind, and lists its loose bodies in order of id.
    let loose = solids.iter().filter(|(id, _)| world.by_id::<loadpath_connections::Part>(*id).is_none());
    for (spec, (_, solid)) in built.bodies.iter_mut().zip(loose) {
        spec.name = world.by_id::<Body>(solid.body).and_then(|body| body.name.clone());
    }
    built
}

/// Each where it has moved to. One whose part is gone is left out.
fn instruments_now(world: &World) -> Vec<Instrument> {
    let follow = |placed: &crate::instruments::Placed| {
        let (mut instrument, points) = (placed.instrument.clone(), placed.points(world));
        match &mut instrument.kind {
            Kind::LoadCell { at } => *at = *points.first()?,
            Kind::Ruler { from, to } => {
                for (side, end) in [from, to].into_iter().enumerate() {
                    let point = *points.get(side)?;
                    if let End::At(at) = end {
                        *at = point;
                    }
                }
            }
            _ => {}
        }
        Some(instrument)
    };
    world.resource::<Instruments>().placed().iter().filter_map(follow).collect()
}

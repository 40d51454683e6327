//! Ground that a scenario shapes for itself: by brush strokes, or as it was captured from a world.

use bevy::prelude::*;
use loadpath_bodies::{Body, Solid, Spring};
use loadpath_connections::{Blueprint, Budget};
use loadpath_core::{ById, Id, Materials, Tick, input::Invalid};
use loadpath_fluids::FluidSection;
use loadpath_terrain::{Cell, GroundSection, Patch, elevation::Heights};
use serde::{Deserialize, Serialize};

use crate::{
    Origin, Scenario, Simulation, Timed,
    instruments::{End, Instrument, Instruments, Kind},
    upsets,
};

/// How a world's ground and fluids differed from its bare landscape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Captured {
    imported: Option<Heights>,
    ground: Patch,
    water_m: Vec<(Cell, f32)>,
    lava_m: Vec<(Cell, f32)>,
}

impl Scenario {
    pub(crate) fn ground(&self, imported: Option<Heights>) -> GroundSection {
        let captured = self.captured.as_ref();
        GroundSection {
            terrain: self.terrain.clone(),
            size: self.size,
            resolution: self.resolution,
            seed: self.seed,
            imported,
            strokes: self.strokes.clone(),
            captured_heights: captured.and_then(|captured| captured.imported.clone()),
            captured_patch: captured.map(|captured| captured.ground.clone()).unwrap_or_default(),
        }
    }

    pub(crate) fn fluids(&self) -> FluidSection {
        let captured = self.captured.as_ref();
        FluidSection {
            lava: self.lava,
            edges: self.edges.clone(),
            rain: self.rain,
            sources: self.sources.clone(),
            pools: self.pools.clone(),
            captured_water_m: captured.map(|captured| captured.water_m.clone()).unwrap_or_default(),
            captured_lava_m: captured.map(|captured| captured.lava_m.clone()).unwrap_or_default(),
        }
    }

    /// A scenario that begins with a world as it stands, but at rest, undamaged, and dry where no water lies.
    pub(crate) fn capture(world: &World) -> Result<Self, Invalid> {
        let Origin { scenario: old, heights } = world.resource();
        let ground = old.ground(heights.clone());
        let Self { name, seed, terrain, size, resolution, lava, solver, camera, .. } = old.clone();
        let built_in = Materials::built_in();
        let own = world.resource::<Materials>().iter().map(|(_, material)| material);
        let materials = own.filter(|own| built_in.iter().all(|(_, known)| known != *own)).cloned().collect();
        let bare = Self { name, seed, terrain, size, resolution, materials, lava, solver, camera, ..default() };
        let landscape = Simulation::new(Origin { scenario: bare.clone(), heights: ground.bare().imported })?;
        let ground = ground.capture(world, landscape.world());
        let fluids = FluidSection::capture(world, landscape.world());
        let captured = Captured {
            imported: ground.captured_heights,
            ground: ground.captured_patch,
            water_m: fluids.captured_water_m,
            lava_m: fluids.captured_lava_m,
        };
        let (now, budget) = (*world.resource::<Tick>(), Budget::of(world));
        let coming = old.edits.iter().filter(|timed| Tick::at(timed.time) >= now);
        let retimed = |timed: &Timed| Timed { time: (timed.time - now.seconds()).max(0.0), edit: timed.edit.clone() };
        let built = if old.bench.is_some() { Blueprint::default() } else { everything_built(world) };
        Ok(Self {
            edges: fluids.edges,
            rain: fluids.rain,
            sources: fluids.sources,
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

//! The fluids' section of a scenario.

use bevy::prelude::*;
use loadpath_core::{
    Materials, WorldEdit,
    input::{Invalid, each, within},
};
use loadpath_mechanics::{
    GRAVITY_M_S2, Grid, Portable,
    flow::{Bingham, Cooling, Creep, ShallowWater},
};
use loadpath_terrain::{Cell, GroundSection, SeepageSection, Terrain};

use crate::{Edges, Fill, Fluid, Fluids, Pour, Rain, Source, ledger::Ledger, sources::DEEPEST_POUR_M};

/// A depth that differs by less than this from the bare landscape's is not captured, which keeps the file small.
const NOTICEABLE_M: f64 = 0.005;

/// The water, lava and weather that a world starts with. `docs/files.md` describes the fields that a file has.
#[derive(Clone, Debug, PartialEq)]
pub struct FluidSection {
    pub lava: Bingham,
    pub cooling: Cooling,
    /// `None` gives those that suit the ground.
    pub edges: Option<Edges>,
    /// In mm/h.
    pub rain: f64,
    pub sources: Vec<Source>,
    pub pools: Vec<Fill>,
    /// The depths that differed from the bare landscape's, in the world that this was captured from.
    pub captured_water_m: Vec<(Cell, f32)>,
    pub captured_lava_m: Vec<(Cell, f32)>,
}

impl FluidSection {
    /// The first step, which sets up everything but the pools. `water_m` is what installing `ground` returned.
    pub fn install(&self, world: &mut World, ground: &GroundSection, mut water_m: Grid<f64>) -> Result<(), Invalid> {
        each("water_m", &self.captured_water_m, |&(cell, depth_m)| {
            check_depth(&water_m, cell, depth_m).map(|()| water_m[cell] = depth_m.into())
        })
        .map_err(|error| error.at("captured"))?;
        let fluids = Fluids::at_rest(world.resource(), world.resource(), &water_m, self.lava)?;
        check_cooling(&self.cooling).map_err(|error| error.at("cooling"))?;
        world.insert_resource(Fluids { cooling: self.cooling, ..fluids });
        each("lava_m", &self.captured_lava_m, |&(cell, depth_m)| {
            check_depth(&water_m, cell, depth_m)?;
            let terrain = world.resource::<Terrain>();
            let volume = f64::from(depth_m) * terrain.cell_m().squared();
            Pour { fluid: Fluid::Lava, at: terrain.position(cell), radius: 0.01, volume }.apply(world).map(drop)
        })
        .map_err(|error| error.at("captured"))?;
        self.edges.clone().unwrap_or_else(|| Edges::suited_to(ground)).apply(world)?;
        Rain(self.rain).apply(world)?;
        each("sources", &self.sources, |source| source.apply(world).map(drop))
    }

    /// The second step, once the parts that may hold the pools are built.
    pub fn fill_pools(&self, world: &mut World) -> Result<(), Invalid> {
        each("pools", &self.pools, |pool| pool.apply(world).map(drop))
    }

    /// The last step. It finishes the ground under the water that now lies on it.
    pub fn finish(world: &mut World, seepage: &SeepageSection) -> Result<(), Invalid> {
        let water_m = world.resource::<Fluids>().water.depths();
        seepage.install(world, &water_m)
    }

    /// The section that starts with the fluids of `world` where they lie, but at rest. `bare` is a new
    /// world on the same landscape, with nothing added to it.
    pub fn capture(world: &World, bare: &World) -> Self {
        let (now, at_first) = (world.resource::<Fluids>(), bare.resource::<Fluids>());
        Self {
            lava: now.lava_kind,
            cooling: now.cooling,
            edges: Some(now.edges.clone()),
            rain: now.rain_mm_h,
            sources: now.sources.clone(),
            // Their water is among the captured depths.
            pools: Vec::new(),
            captured_water_m: differences(&now.water.depths(), &at_first.water.depths()),
            captured_lava_m: differences(now.lava.depths(), at_first.lava.depths()),
        }
    }
}

impl Fluids {
    /// Still water of these depths, and no lava yet.
    fn at_rest(terrain: &Terrain, materials: &Materials, depth_m: &Grid<f64>, lava: Bingham) -> Result<Self, Invalid> {
        for (field, value, range) in [
            ("density_kg_m3", lava.density_kg_m3, 100.0..=20_000.0),
            ("viscosity_pa_s", lava.viscosity_pa_s, 0.0..=1e12),
            ("yield_pa", lava.yield_pa, 0.0..=1e9),
        ] {
            within(&format!("the lava's {field}"), value, range)
                .map_err(|error| error.in_field(field).in_field("lava"))?;
        }
        let water = ShallowWater::at_rest(terrain.heights(), depth_m, terrain.cell_m(), GRAVITY_M_S2);
        Ok(Self {
            water_ledger: Ledger::starting_with(water.volume_m3()),
            water,
            lava: Creep::new(depth_m.columns(), depth_m.rows(), terrain.cell_m()),
            lava_kind: lava,
            lava_rock: materials.find("granite")?,
            ..default()
        })
    }
}

fn check_cooling(cooling: &Cooling) -> Result<(), Invalid> {
    within("erupts_c", cooling.erupts_c, -100.0..=3000.0)?;
    within("air_c", cooling.air_c, -270.0..=cooling.erupts_c - 1.0)?;
    within("freezes_c", cooling.freezes_c, -273.0..=cooling.erupts_c - 1.0)?;
    within("heat_capacity_j_kg_k", cooling.heat_capacity_j_kg_k, 10.0..=1e6)?;
    within("emissivity", cooling.emissivity, 0.0..=1.0)?;
    within("transfer_w_m2_k", cooling.transfer_w_m2_k, 0.0..=1e5)?;
    cooling.vft_k.iter().try_for_each(|&kelvin| within("vft_k", kelvin, 0.0..=1e5))?;
    within("hardening_per_k", cooling.hardening_per_k, 0.0..=1.0)
}

fn check_depth(map: &Grid<f64>, (column, row): Cell, depth_m: f32) -> Result<(), Invalid> {
    within("the column", column as f64, 0.0..=(map.columns() - 1) as f64)?;
    within("the row", row as f64, 0.0..=(map.rows() - 1) as f64)?;
    within("the depth", depth_m, 0.0..=DEEPEST_POUR_M)
}

fn differences(now: &Grid<f64>, bare: &Grid<f64>) -> Vec<(Cell, f32)> {
    let changed = now.cells().filter(|&cell| (now[cell] - bare[cell]).abs() > NOTICEABLE_M);
    changed.map(|cell| (cell, now[cell] as f32)).collect()
}

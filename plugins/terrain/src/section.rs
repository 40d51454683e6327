//! The ground's section of a scenario.

use bevy::prelude::*;
use loadpath_core::{
    Materials, WorldEdit,
    input::{Invalid, each, within},
};
use loadpath_mechanics::Grid;
use serde::{Deserialize, Serialize};

use crate::{
    GroundCover, Groundwater, LandDrain, Patch, RESOLUTIONS, Riprap, Stroke, Terrain, TerrainSpec, TimeLapse, Walls,
    brush::ELEVATIONS_M,
    elevation::Heights,
    generate::{Extent, Landscape},
};

/// Each may cover the whole map, so this bounds the time that they take to lay.
const MOST_RIPRAP: f64 = 1000.0;

/// What a world's ground starts as. `docs/files.md` describes the fields that a file has.
#[derive(Clone, Debug, PartialEq)]
pub struct GroundSection {
    pub terrain: TerrainSpec,
    /// The length of a side, in meters.
    pub size: f32,
    pub resolution: usize,
    pub seed: u64,
    /// Heights from an elevation file, which replace the generated terrain.
    pub imported: Option<Heights>,
    pub strokes: Vec<Stroke>,
    /// The imported heights of the world that this was captured from.
    pub captured_heights: Option<Heights>,
    /// How that world's ground differed from its bare landscape.
    pub captured_patch: Patch,
}

/// What a world starts with for its slow processes. `docs/files.md` describes the fields that a file has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeepageSection {
    pub time_lapse: f64,
    /// The soil is soaked up to this level, beside what its lakes soak.
    pub water_table: Option<f64>,
    pub land_drains: Vec<LandDrain>,
    pub riprap: Vec<Riprap>,
}

/// The heights that a world began with. A save from before they were kept has none.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub struct FirstGround(pub Option<Grid<f32>>);

impl SeepageSection {
    /// The last step, once everything is built and poured. It finds the walls, soaks the ground under
    /// the standing water as if that had always been there, and screens it, so that the first record is true.
    pub fn install(&self, world: &mut World, water_m: &Grid<f64>) -> Result<(), Invalid> {
        TimeLapse(self.time_lapse).apply(world)?;
        self.water_table.map_or(Ok(()), |level_m| within("water_table", level_m, ELEVATIONS_M))?;
        each("land_drains", &self.land_drains, |drain| drain.apply(world).map(drop))?;
        within("the number of circles of riprap", self.riprap.len() as f64, 0.0..=MOST_RIPRAP)
            .map_err(|error| error.in_field("riprap"))?;
        each("riprap", &self.riprap, |riprap| riprap.apply(world).map(drop))?;
        Walls::refresh(world);
        GroundCover::begin(world, water_m);
        Groundwater::begin(world, water_m, self.water_table);
        Terrain::screen_now(world);
        world.insert_resource(FirstGround(Some(world.resource::<Terrain>().heights().map(|height_m| height_m as f32))));
        Ok(())
    }

    /// The table and the riprap are part of the [ground's condition](crate::GroundCondition).
    pub fn capture(world: &World) -> Self {
        let land_drains = world.resource::<Groundwater>().drains().to_vec();
        Self { time_lapse: world.resource::<TimeLapse>().0, land_drains, ..default() }
    }
}

impl GroundSection {
    /// Lays and shapes the ground, in a world that has its materials and its solver. Returns the depth
    /// of the landscape's own sea and lakes, which keep their level.
    pub fn install(&self, world: &mut World) -> Result<Grid<f64>, Invalid> {
        let materials = world.resource::<Materials>();
        let extent = Extent { size_m: self.size, resolution: self.resolution };
        let landscape = match self.real_heights()? {
            Some(heights) => Landscape::from_heights(heights.heights_m.clone(), heights.cell_m, materials),
            None => Landscape::generate(&self.terrain, extent, self.seed, materials),
        };
        let mut water_m = landscape.map_err(|error| error.at("terrain"))?.install(world);
        if !self.strokes.is_empty() {
            let before_m = world.resource::<Terrain>().heights().clone();
            each("strokes", &self.strokes, |stroke| stroke.draw(world))?;
            let rises = world.resource::<Terrain>().heights().values().iter().zip(before_m.values());
            for (depth_m, (now_m, before_m)) in water_m.values_mut().iter_mut().zip(rises).filter(|cell| *cell.0 > 0.0)
            {
                *depth_m = (*depth_m + before_m - now_m).max(0.0);
            }
        }
        self.captured_patch.apply(world).map_err(|error| error.at("captured ground"))?;
        Ok(water_m)
    }

    /// The same landscape with nothing done to it, which a capture is compared with.
    pub fn bare(&self) -> Self {
        let Self { terrain, size, resolution, seed, imported, strokes: _, captured_heights, captured_patch: _ } = self;
        Self {
            terrain: terrain.clone(),
            size: *size,
            resolution: *resolution,
            seed: *seed,
            imported: imported.as_ref().or(captured_heights.as_ref()).cloned(),
            strokes: Vec::new(),
            captured_heights: None,
            captured_patch: Patch::default(),
        }
    }

    /// The section that starts with the ground of `world` as it stands. `self` is what `world` was made
    /// from, and `bare` is a new world made from [`self.bare()`](Self::bare).
    pub fn capture(&self, world: &World, bare: &World) -> Self {
        let Self { terrain, size, resolution, seed, imported, strokes, captured_heights: _, captured_patch: _ } =
            self.bare();
        let captured_patch = Patch::between(bare.resource(), world.resource());
        // A picture is too large for a text file.
        let captured_heights = imported.map(|heights| Heights { aerial: None, ..heights });
        Self { terrain, size, resolution, seed, imported: None, strokes, captured_heights, captured_patch }
    }

    /// The heights that replace the generated terrain. Those from a scenario file are checked here.
    fn real_heights(&self) -> Result<Option<&Heights>, Invalid> {
        if let Some(Heights { heights_m, cell_m, .. }) = &self.captured_heights {
            let longest = RESOLUTIONS[RESOLUTIONS.len() - 1] as f64;
            for side in [heights_m.columns(), heights_m.rows()] {
                within("a side of the captured ground", side as f64, 2.0..=longest)?;
            }
            within("the captured cell_m", *cell_m, 1e-3..=1e5)?;
            heights_m.values().iter().try_for_each(|&height_m| within("a captured height", height_m, ELEVATIONS_M))?;
        }
        Ok(self.imported.as_ref().or(self.captured_heights.as_ref()))
    }
}

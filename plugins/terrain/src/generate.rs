//! Making a world's first terrain. Its depths of soil, beaches and treelines are scenery, and are not measured.

use bevy::prelude::*;
use loadpath_core::{
    MaterialId, Materials,
    input::{Invalid, within},
};
use loadpath_mechanics::{Grid, Portable, flow::Crests, planet::OCEAN_DATUM_M};
use serde::{Deserialize, Serialize};

use crate::{
    Slides, SoilLayer, Terrain, caves, colliders,
    landforms::{self, DESIGN_SIZE_M, LandNoise, Spot},
    run_now,
    soil::sliding_gradient,
};

/// The samples along a side that a generated world may have.
pub const RESOLUTIONS: [usize; 5] = [65, 129, 257, 513, 1025];
/// Generated soil is left only where it stands with this factor of safety, so that a new world is at rest.
const RESTING_MARGIN: f64 = 1.1;
/// Steeper ground than this (45°) is bare rock.
const STEEPEST_SOIL: f64 = 1.0;
/// How far below the lowest ground the bedrock begins.
const DIGGABLE_M: f64 = 12.0;
/// The depth of soil on a flat world.
const FLAT_SOIL_M: f64 = 3.0;
/// The depth of soil on imported ground, of which an elevation file says nothing.
const IMPORTED_SOIL_M: f64 = 2.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum TerrainSpec {
    #[default]
    Island,
    Valley,
    Volcano,
    /// Dry land at y = 0.
    Flat {
        material: String,
    },
    /// A plane hillside that rises northward from level ground at y = 0, z = 0 to a level top.
    /// It is laid as given, stable or not.
    Slope {
        material: String,
        angle: f64,
        height: f64,
        soil_depth: f64,
    },
}

/// The size of a generated world.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub size_m: f32,
    pub resolution: usize,
}

impl Extent {
    pub fn check_size(size_m: f32) -> Result<(), Invalid> {
        within("size", size_m, 1.0..=8192.0)
    }
}

/// A terrain that is not yet in a world, and the water that starts on it.
pub(crate) struct Landscape {
    terrain: Terrain,
    water_m: Grid<f64>,
}

impl Landscape {
    /// Granite with no soil yet.
    fn bare(height_m: Grid<f64>, cell_m: f64, materials: &Materials) -> Result<Self, Invalid> {
        let (soil, rock) = (materials.find_soil("soil")?, materials.find("granite")?);
        let mut terrain = Terrain {
            cell_m,
            rock_m: height_m.clone(),
            soil_material: height_m.map(|_| soil.0),
            rock_material: height_m.map(|_| rock.0),
            floor_m: height_m.range().0 - DIGGABLE_M,
            moisture: height_m.map(|_| 0.0),
            burn: height_m.map(|_| 0.0),
            height_m,
            ..default()
        };
        terrain.chunks = vec![default(); terrain.chunk_count()];
        terrain.expected_sum_m = terrain.height_sum_m();
        Ok(Self { water_m: terrain.height_m.map(|_| 0.0), terrain })
    }

    pub fn generate(spec: &TerrainSpec, extent: Extent, seed: u64, materials: &Materials) -> Result<Self, Invalid> {
        // The extent is written beside a scenario's terrain, not inside it.
        Extent::check_size(extent.size_m).map_err(Invalid::in_top_level)?;
        let samples = extent.resolution;
        if !RESOLUTIONS.contains(&samples) {
            return Err(Invalid::new(format!("resolution is {samples}; it must be one of {RESOLUTIONS:?}"))
                .in_field("resolution")
                .in_top_level());
        }
        let cell_m = f64::from(extent.size_m) / (samples - 1) as f64;
        let landform = match *spec {
            TerrainSpec::Island => landforms::island,
            TerrainSpec::Valley => landforms::valley,
            TerrainSpec::Volcano => landforms::volcano,
            TerrainSpec::Flat { ref material } => {
                return Self::uniform(Grid::filled(samples, samples, 0.0), cell_m, material, FLAT_SOIL_M, materials);
            }
            TerrainSpec::Slope { ref material, angle, height, soil_depth } => {
                within("angle", angle, 0.0..=85.0).and(within("height", height, 0.0..=5000.0)).and(within(
                    "soil_depth",
                    soil_depth,
                    0.0..=100.0,
                ))?;
                let rise = |row: usize| ((samples / 2) as f64 - row as f64) * cell_m * angle.to_radians().tangent();
                return Self::uniform(
                    Grid::from_fn(samples, samples, |_, row| rise(row).clamp(0.0, height)),
                    cell_m,
                    material,
                    soil_depth,
                    materials,
                );
            }
        };

        let noise = LandNoise::new(seed);
        let design = |column: usize, row: usize| {
            (Vec2::new(column as f32, row as f32) / (samples - 1) as f32 - 0.5) * DESIGN_SIZE_M
        };
        // Heights scale with the map, about the sea, so that slopes stay as they were drawn.
        let scaled = |design_m: f32| {
            OCEAN_DATUM_M + (f64::from(design_m) - OCEAN_DATUM_M) * f64::from(extent.size_m / DESIGN_SIZE_M)
        };
        let spots = Grid::from_fn(samples, samples, |column, row| {
            let Spot { ground_m, water_m } = landform(&noise, design(column, row));
            (scaled(ground_m), (scaled(water_m) - scaled(ground_m)).max(0.0))
        });
        let mut landscape = Self::bare(spots.map(|spot| spot.0), cell_m, materials)?;
        landscape.water_m = spots.map(|spot| spot.1);
        let [sand, turf] = [materials.find_soil("sand")?, materials.find_soil("rooted soil")?];
        let (rock, treeline_m) = match spec {
            TerrainSpec::Valley => ("sandstone", 49.0),
            TerrainSpec::Volcano => ("granite", 15.0),
            _ => ("granite", 29.0),
        };
        landscape.terrain.rock_material.values_mut().fill(materials.find(rock)?.0);
        landscape.cover_with_soil(materials, |(column, row), height_m, water_m| {
            let (at, patchy) = (design(column, row), noise.rolling(design(column, row), 17.0));
            // The gorge is scoured to rock, which a dam needs to stand on.
            let scoured = *spec == TerrainSpec::Valley && (at * Vec2::new(0.25, 1.0)).length() < 7.0 + 2.0 * patchy;
            if scoured || height_m > scaled(treeline_m + 5.0 * patchy) {
                (turf, 0.0, false)
            } else if water_m > 0.0 || height_m < scaled(2.35 + 0.35 * patchy) {
                (sand, 1.5, true)
            } else {
                (turf, 1.9 + 0.8 * f64::from(patchy), false)
            }
        });
        landscape.terrain.caves = caves::dig(&landscape.terrain, seed);
        Ok(landscape)
    }

    /// Real ground, under rooted soil wherever that would stand.
    pub fn from_heights(height_m: Grid<f64>, cell_m: f64, materials: &Materials) -> Result<Self, Invalid> {
        let (mut landscape, turf) = (Self::bare(height_m, cell_m, materials)?, materials.find_soil("rooted soil")?);
        landscape.cover_with_soil(materials, |_, _, _| (turf, IMPORTED_SOIL_M, false));
        Ok(landscape)
    }

    fn uniform(
        height_m: Grid<f64>,
        cell_m: f64,
        material: &str,
        soil_depth_m: f64,
        materials: &Materials,
    ) -> Result<Self, Invalid> {
        let (mut landscape, material) = (Self::bare(height_m, cell_m, materials)?, materials.find(material)?);
        let terrain = &mut landscape.terrain;
        if materials[material].soil.is_some() {
            terrain.soil_material.values_mut().fill(material.0);
            terrain.rock_m = terrain.height_m.map(|height_m| height_m - soil_depth_m);
            terrain.floor_m -= soil_depth_m;
        } else {
            terrain.rock_material.values_mut().fill(material.0);
        }
        Ok(landscape)
    }

    /// `choose` is given a cell, its height and its depth of water. It returns a soil, its depth,
    /// and whether it has to stand when soaked.
    fn cover_with_soil(
        &mut self,
        materials: &Materials,
        choose: impl Fn((usize, usize), f64, f64) -> (MaterialId, f64, bool),
    ) {
        let Self { terrain, water_m } = self;
        for cell in water_m.cells() {
            let (soil, depth_m, soaked) = choose(cell, terrain.height_m[cell], water_m[cell]);
            let beside_water =
                water_m.around(cell).into_iter().flat_map(|near| water_m.around(near)).any(|near| water_m[near] > 0.0);
            let gradient = sliding_gradient(&terrain.height_m, terrain.cell_m, cell, &Crests::new());
            let stands = |&(soil, depth_m): &(MaterialId, f64)| {
                let layer = SoilLayer {
                    material: &materials[soil],
                    depth_m,
                    moisture: if soaked || beside_water { 100.0 } else { 0.0 },
                    burn: 0.0,
                };
                let factor = layer.slope(gradient, 0.0).and_then(|slope| slope.stresses().factor_of_safety);
                gradient < STEEPEST_SOIL && factor.is_none_or(|factor| factor >= RESTING_MARGIN)
            };
            // Where the first choice would slide, a skin of plain soil may still hold.
            let choices =
                [(soil, depth_m), (soil, 0.5 * depth_m), (MaterialId(terrain.soil_material[cell]), 0.15 * depth_m)];
            if let Some((soil, depth_m)) = choices.into_iter().find(stands) {
                terrain.soil_material[cell] = soil.0;
                terrain.rock_m[cell] -= depth_m;
            }
        }
    }

    /// Puts the terrain in a new world, and returns the depth of water to start with.
    pub fn install(self, world: &mut World) -> Grid<f64> {
        world.insert_resource(Slides::new(&self.terrain));
        world.insert_resource(self.terrain);
        run_now(world, colliders::refresh);
        self.water_m
    }
}

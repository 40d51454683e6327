//! The ground: a heightfield of soil over rock, screened for slope failure and free to slide.
//!
//! Other crates never write to [`Terrain`]. They post lava rock, standing water and footing loads
//! to its inboxes, and players change it with a [`Sculpt`].

mod brush;
mod caves;
mod chunks;
mod colliders;
pub mod elevation;
mod generate;
mod inbox;
mod land;
mod landforms;
mod limits;
mod screening;
mod section;
mod slides;
mod surcharge;
mod walls;
mod weathering;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState,
    clock::{TICKS_PER_SLOW_STEP, TICKS_PER_WEATHER_STEP, every},
    phases::{FluidStage, LoadStage, TerrainStage},
};
use loadpath_diagnostics::Reporting;
use loadpath_mechanics::planet::Planet;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use brush::{Brush, Patch, Sculpt, Stroke};
pub use caves::Cave;
pub use chunks::CHUNK_CELLS;
pub use generate::{Extent, RESOLUTIONS, TerrainSpec};
pub use inbox::{Cover, Footings, NewRock};
pub use land::{Cell, Terrain};
pub use screening::{CellCheck, Screen, Screening, SoilLayer, steepness_warning};
pub use section::GroundSection;
pub use slides::Slides;
pub use walls::Walls;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TerrainSystems {
    /// Posts the push of sliding soil, in the loads phase.
    Loads,
    /// Finds what blocks flow, at the start of the fluids phase.
    FindWalls,
    Step,
}

/// The planet that this world is a patch of.
#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Home(Planet);

pub struct TerrainPlugin;

impl Plugin for TerrainPlugin {
    fn build(&self, app: &mut App) {
        let weather = (weathering::weather, surcharge::weigh).chain().run_if(every(TICKS_PER_WEATHER_STEP));
        let step = (
            inbox::take_new_rock,
            weather,
            screening::screen,
            slides::slide,
            colliders::refresh,
            colliders::remove_fallen,
        );
        app.init_resource::<NewRock>()
            .init_resource::<Footings>()
            .save_resource::<Terrain>("terrain", Keep::Simulated)
            .save_resource::<Cover>("ground_cover", Keep::Simulated)
            .save_resource::<surcharge::Surcharge>("surcharge", Keep::Simulated)
            .save_resource::<Slides>("slides", Keep::Simulated)
            .save_resource::<Walls>("walls", Keep::Simulated)
            .save_resource::<Home>("planet", Keep::Always)
            .after_restore(colliders::rebuild)
            .configure_sets(
                FixedUpdate,
                (
                    TerrainSystems::Loads.in_set(LoadStage::Ground),
                    TerrainSystems::FindWalls.in_set(FluidStage::Obstacles).run_if(every(TICKS_PER_SLOW_STEP)),
                    TerrainSystems::Step.in_set(TerrainStage::Step).run_if(every(TICKS_PER_SLOW_STEP)),
                ),
            )
            .add_systems(
                FixedUpdate,
                (
                    slides::push_bodies.in_set(TerrainSystems::Loads),
                    Walls::refresh.in_set(TerrainSystems::FindWalls),
                    step.chain().in_set(TerrainSystems::Step),
                ),
            )
            .add_plugins(limits::plugin)
            .report("versions", |_| json!({ "cave_generator": caves::GENERATOR_VERSION }))
            .report("terrain", report)
            .report("terrain", screening::report)
            .report("terrain", slides::report)
            .report("timing", slides::timing)
            .report("planet", |world| {
                json!(
                    world
                        .resource::<Home>()
                        .0
                        .describe((0.5 * world.resource::<Terrain>().size_m().max_element()).into())
                )
            })
            .report_time_loss(slides::time_loss);
    }
}

fn report(world: &World) -> Value {
    let terrain = world.resource::<Terrain>();
    let ((columns, rows), (min_m, max_m)) = (terrain.heights().size(), terrain.heights().range());
    let share = |grid: &[f32]| grid.iter().filter(|&&indicator| indicator >= 50.0).count();
    json!({
        "columns": columns,
        "rows": rows,
        "cell_m": terrain.cell_m(),
        "min_m": min_m,
        "max_m": max_m,
        "soil_m3": terrain.soil_volume_m3(),
        "residual_m3": terrain.residual_m3(),
        "wet_cells": share(terrain.moisture().values()),
        "burnt_cells": share(terrain.burn().values()),
        "caves": terrain.caves().len(),
        "cave_generator": terrain.caves().first().map(|cave| cave.generator),
        "bodies_fallen_off": terrain.fallen_bodies,
    })
}

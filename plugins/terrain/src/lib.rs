//! The ground: a heightfield of soil over rock, screened for slope failure and free to slide.
//!
//! Other crates never write to [`Terrain`]. They post lava rock, erosion, standing water, footing loads and quakes to
//! its inboxes: [`NewRock`], [`BedChanges`], [`Ponds`], [`GroundCover`], [`Footings`] and [`GroundShaking`]. A world's ground starts as a
//! [`GroundSection`] says, and players change it with a [`Sculpt`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_core::Phase;
//! use loadpath_terrain::{Screening, Terrain};
//!
//! fn watch_the_bank(terrain: Res<Terrain>, screening: Screening) {
//!     let Some(cell) = terrain.cell_at(Vec2::new(0.0, -12.0)) else { return };
//!     if let Some((factor, mode)) = screening.screen().check(cell).governing() {
//!         println!("The bank's factor of safety is {factor:.2}, in {mode}.");
//!     }
//! }
//!
//! App::new().add_systems(FixedUpdate, watch_the_bank.in_set(Phase::Scoring));
//! ```

mod beds;
mod brush;
mod caves;
mod chunks;
mod clamps;
mod colliders;
mod condition;
mod deep;
mod earth_pressure;
pub mod elevation;
mod footprints;
mod generate;
mod groundwater;
mod inbox;
mod inspector;
mod land;
mod landforms;
mod lifting;
mod limits;
mod riprap;
mod screening;
mod section;
mod slides;
mod soil;
mod surcharge;
mod time_lapse;
mod walls;
mod weathering;

use bevy::prelude::*;
use loadpath_bodies::Physics;
use loadpath_core::{
    Keep, SavedState, WorldEdit,
    clock::{TICKS_PER_SLOW_STEP, TICKS_PER_WEATHER_STEP, every},
    inspection::Inspecting,
    phases::{FluidStage, LoadStage, TerrainStage},
};
use loadpath_diagnostics::Reporting;
use loadpath_mechanics::planet::Planet;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use beds::Bed;
pub use brush::{Brush, Patch, Sculpt, Stroke};
pub use caves::Cave;
pub use chunks::CHUNK_CELLS;
pub use condition::GroundCondition;
pub use deep::{DeepSlides, Line};
pub use footprints::Footprint;
pub use generate::{Extent, RESOLUTIONS, TerrainSpec};
pub use groundwater::{Groundwater, LandDrain, Ponds, RemoveLandDrain};
pub use inbox::{BedChanges, Footings, GroundCover, GroundShaking, NewRock};
pub use land::{Cell, Terrain};
pub use riprap::{Riprap, Stones};
pub use screening::{CellCheck, GroundMode, Screen, Screening, steepness_warning};
pub use section::{FirstGround, GroundSection, SeepageSection};
pub use slides::Slides;
pub use soil::SoilLayer;
pub use time_lapse::TimeLapse;
pub use walls::{Afloat, Walls};

/// A cell counts as wet or burnt in the record from this value of its 0-100 indicator.
const REPORTED_FROM: f32 = 50.0;

/// Where the ground acts within a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TerrainSystems {
    /// Posts the push of soil, in the loads phase.
    Loads,
    /// Finds what blocks flow, at the start of the fluids phase.
    FindWalls,
    /// Weathers, screens and moves the ground, twenty times a second.
    Step,
}

/// The planet that this world is a patch of.
#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct HostPlanet(Planet);

/// Keeps the ground: weathers it, screens it, lets it slide, and gives bodies its shape to collide with.
/// It needs the plugins of `core`, `diagnostics` and `bodies`.
pub struct TerrainPlugin;

impl Plugin for TerrainPlugin {
    fn build(&self, app: &mut App) {
        let weather = (
            weathering::soak,
            weathering::scorch,
            surcharge::find_treads,
            surcharge::measure,
            surcharge::sink_overloaded,
            earth_pressure::find,
        )
            .chain()
            .run_if(every(TICKS_PER_WEATHER_STEP));
        let step = (
            inbox::take_bed_changes,
            inbox::take_new_rock,
            groundwater::seep,
            weather,
            inbox::take_shaking,
            screening::screen_disturbed,
            deep::search,
            deep::turn,
            slides::slide,
            lifting::lift_buried,
            colliders::refresh,
            colliders::remove_fallen,
        );
        app.init_resource::<NewRock>()
            .init_resource::<BedChanges>()
            .init_resource::<Ponds>()
            .init_resource::<Footings>()
            .save_resource_if_used::<TimeLapse>("time_lapse", Keep::Simulated)
            .save_resource_if_used::<Groundwater>("groundwater", Keep::Simulated)
            .save_resource_if_used::<DeepSlides>("deep_slides", Keep::Simulated)
            .save_resource_if_used::<earth_pressure::EarthLoads>("earth_loads", Keep::Simulated)
            .save_resource_if_used::<FirstGround>("first_ground", Keep::Always)
            .init_resource::<surcharge::Treads>()
            .save_resource::<Terrain>("terrain", Keep::Simulated)
            .save_resource::<GroundCover>("ground_cover", Keep::Simulated)
            .save_resource::<surcharge::Surcharge>("surcharge", Keep::Simulated)
            .save_resource_if_used::<surcharge::Bearings>("bearings", Keep::Simulated)
            .save_resource_if_used::<GroundShaking>("ground_shaking", Keep::Simulated)
            .save_resource::<Slides>("slides", Keep::Simulated)
            .save_resource::<Walls>("walls", Keep::Simulated)
            .save_resource_if_used::<Afloat>("afloat", Keep::Simulated)
            .save_resource::<HostPlanet>("planet", Keep::Always)
            .after_restore(rebuild)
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
                    (earth_pressure::post, slides::push_bodies).chain().in_set(TerrainSystems::Loads),
                    walls::find.in_set(TerrainSystems::FindWalls),
                    step.chain().in_set(TerrainSystems::Step),
                ),
            )
            .add_plugins((clamps::plugin, limits::plugin))
            .inspector(inspector::describe)
            .report("versions", |_| json!({ "cave_generator": caves::GENERATOR_VERSION }))
            .report_headline("terrain.failing_cells", "failing cells")
            .report("terrain", report)
            .report("terrain", screening::report)
            .report("terrain", slides::report)
            .report("terrain", deep::report)
            .report("groundwater", groundwater::report)
            .report("timing", |world| json!({ "time_lapse": world.resource::<TimeLapse>() }))
            .report("timing", slides::timing)
            .report("planet", describe_planet)
            .report_time_loss(slides::time_loss);
    }
}

/// Runs one of this crate's systems from an edit, an install or a restore.
fn run_now<M>(world: &mut World, system: impl IntoSystem<(), (), M> + 'static) {
    world.run_system_cached(system).expect("the plugins have added all that the terrain's systems ask for");
}

/// Checks a restored terrain, and gives Rapier whatever it lacks of it.
fn rebuild(world: &mut World) -> Result<(), String> {
    let terrain = world.resource::<Terrain>();
    let sizes = [world.resource::<GroundCover>().water_m.size(), world.resource::<Slides>().depths().size()];
    let fits = world.resource::<Groundwater>().fits(terrain) && world.resource::<DeepSlides>().fits(terrain);
    if !fits || !terrain.is_consistent(world.resource()) || sizes != [terrain.height_m.size(); 2] {
        return Err("the terrain's grids and materials do not agree".into());
    }
    TimeLapse::check(world.resource(), world).map_err(|error| error.to_string())?;
    // A collider that was out of date stays so until the next step, as it would have without the restore.
    if !world.resource::<Physics>().has_ground() {
        run_now(world, colliders::refresh);
    }
    Ok(())
}

fn describe_planet(world: &World) -> Value {
    let reach_m = 0.5 * world.resource::<Terrain>().size_m().max_element();
    json!(world.resource::<HostPlanet>().0.describe(reach_m.into()))
}

fn report(world: &World) -> Value {
    let terrain = world.resource::<Terrain>();
    let ((columns, rows), (min_m, max_m)) = (terrain.heights().size(), terrain.heights().range());
    let count = |grid: &[f32]| grid.iter().filter(|&&indicator| indicator >= REPORTED_FROM).count();
    json!({
        "columns": columns,
        "rows": rows,
        "cell_m": terrain.cell_m(),
        "min_m": min_m,
        "max_m": max_m,
        "soil_m3": terrain.soil_volume_m3(),
        "residual_m3": terrain.residual_m3(),
        "wet_cells": count(terrain.dampness().values()),
        "burnt_cells": count(terrain.burn().values()),
        "caves": terrain.caves().len(),
        "cave_generator": terrain.caves().first().map(|cave| cave.generator),
        "bodies_fallen_off": terrain.fallen_bodies,
    })
}

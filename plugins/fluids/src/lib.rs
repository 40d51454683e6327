//! Water and lava over the terrain, and their effect on bodies and ground.
//!
//! Both update at 20 Hz in as many substeps as the Courant target asks for, up to a ceiling. Each
//! keeps a ledger whose residual is measured, never forced to zero. A world's fluids start as a
//! [`FluidSection`] says, and change by edits such as [`Pour`] and [`Rain`]. [`Flood`] runs the same
//! water solver with no world.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_core::Phase;
//! use loadpath_fluids::Fluids;
//! use loadpath_terrain::Terrain;
//!
//! fn watch_the_ford(terrain: Res<Terrain>, fluids: Res<Fluids>) {
//!     if let Some(cell) = terrain.cell_at(Vec2::new(-4.0, 44.0)) {
//!         println!("The ford is {:.2} m deep.", fluids.water().depth_m(cell));
//!     }
//! }
//!
//! App::new().add_systems(FixedUpdate, watch_the_ford.in_set(Phase::Scoring));
//! ```

mod buoyancy;
mod clamps;
mod edges;
mod erosion;
mod exposure;
mod flood;
mod hulls;
mod immersion;
mod implicit;
mod inspector;
mod ledger;
mod limits;
mod pieces;
mod pushing;
mod section;
mod seepage;
mod shaking;
mod sources;
mod step;
mod under_way;
mod uplift;
mod wake;
mod waterworks;
mod waves;

use bevy::prelude::*;
use loadpath_bodies::Load;
use loadpath_core::{
    Id, Keep, MaterialId, SavedState,
    clock::{TICKS_PER_SLOW_STEP, TICKS_PER_WEATHER_STEP, every},
    inspection::Inspecting,
    phases::{FluidStage, LoadStage, TerrainStage},
};
use loadpath_diagnostics::Reporting;
use loadpath_mechanics::{
    GRAVITY_M_S2, Grid,
    flow::{Bingham, Cooling, Creep, ShallowWater},
};
use loadpath_terrain::{Cell, Terrain};
use serde::{Deserialize, Serialize};

pub use edges::{EdgeKind, Edges, Side, Tsunami};
pub use erosion::{Erosion, concentrations};
pub use exposure::is_burning;
pub use flood::{ARRIVED_M, Flood, FloodExtras, FloodResult, Inflow, Series, Watch, Watched};
pub use hulls::{Hulls, OpenHold};
pub use section::FluidSection;
pub use shaking::Shaking;
pub use sources::{Fill, Fluid, Pour, Rain, RemoveSource, Source, SourceKind};
pub use under_way::Currents;
pub use waterworks::{
    Device, Operate, PADDLE_SHARE, RemoveWaterwork, Trigger, Waterwork, Waterworks, WaterworksSection, WorkKind,
};
pub use waves::Dispersion;

/// A runny basalt, with illustrative values: it stops some 0.3 m deep on a 15° slope.
pub const BASALT: Bingham = Bingham { density_kg_m3: 2600.0, viscosity_pa_s: 1000.0, yield_pa: 2000.0 };

/// Where the fluids act within a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FluidSystems {
    /// Posts buoyancy, drag and the pressure on walls and hulls, every tick.
    Loads,
    /// Moves water and lava, twenty times a second, and wets and burns what they touch.
    Step,
    /// Takes back the water that the ground has not soaked up, at the end of the terrain phase.
    Seepage,
}

/// The water and lava on the map, and what feeds and drains them.
#[derive(Resource, Serialize, Deserialize)]
pub struct Fluids {
    water: ShallowWater,
    lava: Creep,
    lava_kind: Bingham,
    #[serde(default, skip_serializing_if = "is_usual")]
    cooling: Cooling,
    /// What quenched lava turns into.
    lava_rock: MaterialId,
    edges: Edges,
    /// Each with the time it was set off.
    tsunamis: Vec<(Tsunami, f64)>,
    rain_mm_h: f64,
    sources: Vec<Source>,
    water_ledger: ledger::Ledger,
    lava_ledger: ledger::Ledger,
    steps: u64,
    /// Pressure on walls, held between steps.
    wall_loads: Vec<Load>,
    /// The solids that have a wall's uplift among those loads, though they close no face. In order of id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    within_walls: Vec<Id>,
    /// Where water met lava in the last step.
    steam: Vec<Vec3>,
    /// The terrain's revision, row of chunks by row, for which the water's bed and roughness were set.
    #[serde(skip)]
    bed_revisions: Vec<Option<u64>>,
    /// The cells where lava raised the water's bed in the last step.
    #[serde(skip)]
    lava_cells: Vec<Cell>,
}

fn is_usual(cooling: &Cooling) -> bool {
    *cooling == Cooling::default()
}

impl Default for Fluids {
    fn default() -> Self {
        Self {
            water: ShallowWater::new(&Grid::filled(1, 1, 0.0), 1.0, GRAVITY_M_S2),
            lava: Creep::new(1, 1, 1.0),
            lava_kind: BASALT,
            cooling: default(),
            lava_rock: default(),
            edges: default(),
            tsunamis: default(),
            rain_mm_h: 0.0,
            sources: default(),
            water_ledger: default(),
            lava_ledger: default(),
            steps: 0,
            wall_loads: default(),
            within_walls: default(),
            steam: default(),
            bed_revisions: default(),
            lava_cells: default(),
        }
    }
}

impl Fluids {
    pub fn water(&self) -> &ShallowWater {
        &self.water
    }

    pub fn lava(&self) -> &Creep {
        &self.lava
    }

    pub fn cooling(&self) -> &Cooling {
        &self.cooling
    }

    pub fn edges(&self) -> &Edges {
        &self.edges
    }

    pub fn rain_mm_h(&self) -> f64 {
        self.rain_mm_h
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn steam(&self) -> &[Vec3] {
        &self.steam
    }

    /// How many times a cell of water or lava went non-finite and was isolated.
    pub fn non_finite_events(&self) -> u64 {
        self.water_ledger.tally.non_finite_events + self.lava_ledger.tally.non_finite_events
    }
}

/// Moves water and lava, and lets them float, push, wet and burn what they meet. It needs the terrain's plugin.
pub struct FluidsPlugin;

impl Plugin for FluidsPlugin {
    fn build(&self, app: &mut App) {
        let weather = (exposure::cover_ground, exposure::weather_solids.pipe(exposure::store_exposure))
            .chain()
            .run_if(every(TICKS_PER_WEATHER_STEP));
        app.save_resource::<Fluids>("fluids", Keep::Simulated)
            .save_resource_if_used::<hulls::Bilges>("bilges", Keep::Simulated)
            .save_resource_if_used::<implicit::Shoves>("fluid_shoves", Keep::Simulated)
            .save_resource_if_used::<Erosion>("erosion", Keep::Simulated)
            .save_resource_if_used::<Waterworks>("waterworks", Keep::Simulated)
            .init_resource::<Hulls>()
            .init_resource::<Shaking>()
            .after_restore(check_restored)
            .after_restore(hulls::find_again)
            .configure_sets(
                FixedUpdate,
                (
                    FluidSystems::Loads.in_set(LoadStage::Fluid),
                    FluidSystems::Step.in_set(FluidStage::Flow).run_if(every(TICKS_PER_SLOW_STEP)),
                    FluidSystems::Seepage.in_set(TerrainStage::React).run_if(every(TICKS_PER_SLOW_STEP)),
                ),
            )
            .add_systems(
                FixedUpdate,
                (
                    (pushing::push_bodies, waterworks::wheel::turn).chain().in_set(FluidSystems::Loads),
                    (
                        shaking::shake_water,
                        waves::stir,
                        step::step,
                        erosion::erode,
                        uplift::lift_walls,
                        weather,
                        seepage::post_ponds,
                    )
                        .chain()
                        .in_set(FluidSystems::Step),
                    seepage::take_ponds_back.in_set(FluidSystems::Seepage),
                ),
            )
            .add_plugins((clamps::plugin, limits::plugin))
            .inspector(inspector::describe)
            .inspector(erosion::describe)
            .inspector(hulls::describe)
            .inspector(waterworks::inspector::describe)
            .report("timing", ledger::timing)
            .report_headline("water.volume_m3", "m³ of water")
            .report("water", ledger::water)
            .report("water", waterworks::inspector::report)
            .report("terrain", erosion::report)
            .report("lava", ledger::lava)
            .report_time_loss(|world| world.resource::<Fluids>().water_ledger.tally.time_loss("water"))
            .report_time_loss(|world| world.resource::<Fluids>().lava_ledger.tally.time_loss("lava"));
    }
}

fn check_restored(world: &mut World) -> Result<(), String> {
    let (fluids, size) = (world.resource::<Fluids>(), world.resource::<Terrain>().heights().size());
    if [fluids.water.size(), fluids.lava.depths().size()] == [size; 2]
        && world.resource::<Erosion>().fits(world.resource())
        && world.resource::<Waterworks>().fits(world.resource())
    {
        Ok(())
    } else {
        Err("the fluids' grids do not match the terrain".into())
    }
}

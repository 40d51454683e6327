//! Handing each plugin its section of a scenario, and asking each for it back.

use bevy::prelude::*;
use loadpath_connections::{Blueprint, Budget, StructureSection, Wear};
use loadpath_core::{
    ById, Materials, Seed, Tick,
    input::{Invalid, each},
};
use loadpath_fluids::{Currents, FluidSection, WaterworksSection};
use loadpath_goals::Brief;
use loadpath_hazards::UnderWay;
use loadpath_instruments::Instrument;
use loadpath_terrain::{Cell, GroundCondition, GroundSection, Patch, SeepageSection, elevation::Heights};
use loadpath_tube_sort::{Episode, Piece};
use loadpath_village::Village;
use serde::{Deserialize, Serialize};

use super::{Scenario, Viewpoint, coming::edits_to_come};
use crate::{Edit, Origin, Simulation, Timed};

/// How a world differed from its bare landscape and its blueprint, and what was going on in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Captured {
    imported: Option<Heights>,
    ground: Patch,
    water_m: Vec<(Cell, f32)>,
    lava_m: Vec<(Cell, f32)>,
    condition: GroundCondition,
    currents: Currents,
    wear: Wear,
    under_way: UnderWay,
}

impl Scenario {
    /// Fills a fresh world that has its materials. The order matters: each step may rest on those before it.
    pub(crate) fn install(&self, world: &mut World, imported: Option<Heights>) -> Result<(), Invalid> {
        if self.name.trim().is_empty() {
            return Err(Invalid::new("a scenario needs a `name`").in_field("name"));
        }
        self.camera.map_or(Ok(()), Viewpoint::check).map_err(|error| error.in_field("camera"))?;
        self.hour.map_or(Ok(()), |hour| loadpath_core::input::within("hour", hour, 0.0..=24.0))?;
        let (ground, fluids, structures) = (self.ground(imported), self.fluids(), self.structures());
        world.insert_resource(Seed(self.seed));
        self.solver.install(world).map_err(|error| error.at("solver"))?;
        structures.install_budget(world, self.seed)?;
        let water_m = ground.install(world)?;
        fluids.install(world, &ground, water_m)?;
        self.wind.install(world).map_err(|error| error.at("wind"))?;
        structures.install(world, self.seed)?;
        self.resume("wear", |captured| captured.wear.install(world))?;
        self.resume("under_way", |captured| captured.under_way.install(world))?;
        self.bench.map_or(Ok(()), |bench| bench.install(world, self.seed)).map_err(|error| error.at("bench"))?;
        self.lesson.as_ref().map_or(Ok(()), |lesson| lesson.set_up(world))?;
        WaterworksSection { dispersion: self.dispersion, waterworks: self.waterworks.clone() }.install(world)?;
        fluids.fill_pools(world)?;
        Village::install(&self.village, world)?;
        each("edits", &self.edits, |timed| timed.check(world))?;
        let Self { time_lapse, water_table, .. } = *self;
        let (land_drains, riprap) = (self.land_drains.clone(), self.riprap.clone());
        FluidSection::finish(world, &SeepageSection { time_lapse, water_table, land_drains, riprap })?;
        self.resume("currents", |captured| captured.currents.install(world))?;
        self.resume("condition", |captured| captured.condition.install(world))?;
        Instrument::install(&self.instruments, world)?;
        self.brief().install(world)?;
        self.check_around_challenge(world.resource()).map_err(|error| error.at("challenge"))
    }

    /// Installs one field of what was captured, if anything was.
    fn resume(&self, field: &str, install: impl FnOnce(&Captured) -> Result<(), Invalid>) -> Result<(), Invalid> {
        self.captured.as_ref().map_or(Ok(()), install).map_err(|error| error.at(field).at("captured"))
    }

    /// A scenario that begins with a world as it stands, and goes on as that would have.
    pub(crate) fn capture(world: &World) -> Result<Self, Invalid> {
        let mut scenario = Self::capture_as_new(world)?;
        // Which parts weld, and the ids that everything gets, show only once it has been built.
        let mut rebuilt = Simulation::new(scenario.clone().into())?;
        let wear = Wear::between(world, rebuilt.world());
        wear.install(rebuilt.world_mut())?;
        scenario.captured.get_or_insert_default().wear = wear;
        Ok(Self { instruments: Instrument::capture(world), edits: edits_to_come(world, rebuilt.world()), ..scenario })
    }

    /// All but the wear of what is built, and the instruments and edits, which refer to that.
    ///
    /// Every field is named here, with no `..`, so a new one that is not captured does not compile.
    fn capture_as_new(world: &World) -> Result<Self, Invalid> {
        let Origin { scenario: old, heights } = world.resource();
        let (materials, old_ground) = (world.resource::<Materials>().additions(), old.ground(heights.clone()));
        let bare = Simulation::new(old.bare_landscape(materials.clone(), old_ground.bare().imported))?;
        let GroundSection { terrain, size, resolution, seed, imported: _, strokes, captured_heights, captured_patch } =
            old_ground.capture(world, bare.world());
        let SeepageSection { time_lapse, water_table, land_drains, riprap } = SeepageSection::capture(world);
        let FluidSection { lava, cooling, edges, rain, sources, pools, captured_water_m, captured_lava_m } =
            FluidSection::capture(world, bare.world());
        let WaterworksSection { dispersion, waterworks } = WaterworksSection::capture(world);
        // A bench and a village build their own pieces again.
        let is_rebuilt = |solid| world.by_id::<Piece>(solid).is_some() || world.resource::<Village>().rebuilds(solid);
        let StructureSection { blueprint, builds, budget } =
            StructureSection::capture(world, |solid| !is_rebuilt(solid));
        let Blueprint { beams, blocks, walls, supports, loads, hinges, bodies, carts, springs, cables, isolators } =
            blueprint;
        let Budget { debris: debris_budget, fragments: fragment_budget, solves: solve_budget } = budget;
        Ok(Self {
            name: old.name.clone(),
            description: default(),
            lesson: None,
            challenge: None,
            instruments: Vec::new(),
            seed,
            terrain,
            size,
            resolution,
            strokes,
            materials,
            edges: edges.map(|edges| edges.seen_from(world.resource::<Tick>().seconds())),
            rain,
            lava,
            cooling,
            time_lapse,
            water_table,
            land_drains,
            riprap,
            dispersion,
            waterworks,
            sources,
            pools,
            wind: loadpath_wind::Wind::capture(world),
            beams,
            blocks,
            walls,
            supports,
            loads,
            hinges,
            bodies,
            carts,
            springs,
            cables,
            isolators,
            builds,
            village: Village::capture(world),
            edits: Vec::new(),
            debris_budget,
            fragment_budget,
            solve_budget,
            solver: old.solver.clone(),
            bench: Episode::of(world).map(|episode| episode.bench),
            camera: old.camera,
            hour: old.hour,
            captured: Some(Captured {
                imported: captured_heights,
                ground: captured_patch,
                water_m: captured_water_m,
                lava_m: captured_lava_m,
                condition: GroundCondition::capture(world),
                currents: Currents::capture(world),
                wear: default(),
                under_way: UnderWay::capture(world),
            }),
        })
    }

    /// The same landscape with nothing done to it, for a capture to compare with.
    fn bare_landscape(&self, materials: Vec<loadpath_core::Material>, heights: Option<Heights>) -> Origin {
        let Self { name, seed, terrain, size, resolution, lava, .. } = self.clone();
        Origin { scenario: Self { name, seed, terrain, size, resolution, materials, lava, ..default() }, heights }
    }

    /// What a challenge asks of the rest of its scenario.
    fn check_around_challenge(&self, materials: &Materials) -> Result<(), Invalid> {
        let Some(challenge) = &self.challenge else { return Ok(()) };
        if self.edits.iter().any(|timed| Tick::at(timed.time) == Tick(0)) {
            return Err(Invalid::new("time 0 is for the player's design, so the scenario's `edits` must come later")
                .in_field("edits")
                .in_top_level());
        }
        self.check_paths(materials, &challenge.uncertain).map_err(|error| error.at("uncertain"))
    }

    fn ground(&self, imported: Option<Heights>) -> GroundSection {
        let Captured { imported: captured_heights, ground: captured_patch, .. } =
            self.captured.clone().unwrap_or_default();
        let (terrain, strokes) = (self.terrain.clone(), self.strokes.clone());
        let Self { size, resolution, seed, .. } = *self;
        GroundSection { terrain, size, resolution, seed, imported, strokes, captured_heights, captured_patch }
    }

    fn fluids(&self) -> FluidSection {
        let Captured { water_m: captured_water_m, lava_m: captured_lava_m, .. } =
            self.captured.clone().unwrap_or_default();
        let (edges, sources, pools) = (self.edges.clone(), self.sources.clone(), self.pools.clone());
        FluidSection {
            lava: self.lava,
            cooling: self.cooling,
            edges,
            rain: self.rain,
            sources,
            pools,
            captured_water_m,
            captured_lava_m,
        }
    }

    fn structures(&self) -> StructureSection {
        let budget = Budget { debris: self.debris_budget, fragments: self.fragment_budget, solves: self.solve_budget };
        StructureSection { blueprint: self.blueprint(), builds: self.builds.clone(), budget }
    }

    pub(super) fn blueprint(&self) -> Blueprint {
        let Self { beams, blocks, walls, supports, loads, hinges, bodies, carts, springs, cables, isolators, .. } =
            self.clone();
        Blueprint { beams, blocks, walls, supports, loads, hinges, bodies, carts, springs, cables, isolators }
    }

    pub(crate) fn brief(&self) -> Brief<Edit> {
        let built =
            |timed: &Timed| if let Edit::Build(blueprint) = &timed.edit { Some(blueprint.clone()) } else { None };
        Brief {
            name: self.name.clone(),
            lesson: self.lesson.clone(),
            challenge: self.challenge.clone(),
            instruments: self.instruments.iter().map(|instrument| instrument.name.clone()).collect(),
            coming: self.edits.iter().filter_map(built).collect(),
        }
    }
}

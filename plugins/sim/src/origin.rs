//! Building a world at tick zero.

use bevy::prelude::*;
use loadpath_connections::{Budget, StructureSection};
use loadpath_core::{
    Materials,
    input::{self, Invalid, each, within},
};
use loadpath_diagnostics::Record;
use loadpath_fluids::FluidSection;
use loadpath_terrain::elevation::Heights;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Scenario,
    edits::{Refusals, edit_count},
};

/// What a world was made from. A save embeds it.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    pub scenario: Scenario,
    /// Imported ground, which replaces the scenario's terrain.
    pub heights: Option<Heights>,
}

impl From<Scenario> for Origin {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, heights: None }
    }
}

impl Origin {
    /// A world with nothing in it but imported ground.
    pub fn imported(name: &str, heights: Heights) -> Self {
        Self { scenario: Scenario { name: name.into(), ..default() }, heights: Some(heights) }
    }

    /// Fills a fresh world.
    pub(crate) fn build(self, world: &mut World, materials: Materials) -> Result<(), Invalid> {
        let scenario = &self.scenario;
        if scenario.name.trim().is_empty() {
            return Err(Invalid::new("a scenario needs a `name`"));
        }
        if let Some(camera) = scenario.camera {
            input::point("the camera's at", camera.at)?;
            within("the distance from the camera's at to its look_at", camera.at.distance(camera.look_at), 0.1..=1e5)?;
        }
        let (ground, fluids) = (scenario.ground(self.heights.clone()), scenario.fluids());
        world.insert_resource(materials);
        scenario.solver.install(world).map_err(|error| error.at("solver"))?;
        let budget = Budget {
            debris: scenario.debris_budget,
            fragments: scenario.fragment_budget,
            solves: scenario.solve_budget,
        };
        let structures = StructureSection { blueprint: scenario.blueprint(), builds: scenario.builds.clone(), budget };
        structures.install_budget(world, scenario.seed)?;
        let water_m = ground.install(world)?;
        fluids.install(world, &ground, water_m)?;

        structures.install(world, scenario.seed)?;
        scenario
            .bench
            .iter()
            .try_for_each(|bench| bench.install(world, scenario.seed))
            .map_err(|error| error.at("bench"))?;
        scenario.lesson.iter().try_for_each(|lesson| lesson.set_up(world))?;
        fluids.fill_pools(world)?;
        each("edits", &scenario.edits, |timed| timed.check(world))?;
        FluidSection::finish(world);
        each("instruments", &scenario.instruments, |instrument| instrument.place(world))?;
        crate::goals::install(world, scenario)?;
        world.insert_resource(self);
        Ok(())
    }
}

pub(crate) fn report(world: &World) -> Value {
    let Origin { scenario, heights } = world.resource();
    json!({
        "name": scenario.name,
        "seed": scenario.seed,
        "edits": edit_count(world),
        "import_notes": heights.as_ref().map_or(&[][..], |heights| &heights.notes),
        "refused_edits": world.resource::<Refusals>().0,
    })
}

pub(crate) fn warnings(world: &World) -> Value {
    let refusals =
        world.resource::<Refusals>().0.iter().map(|refusal| format!("the scenario's edit was refused {refusal}"));
    let count = |path: &str| Record::read(world, path).ok().and_then(|count| count.as_u64()).filter(|&count| count > 0);
    let counted = [
        ("timing.non_finite_events", "bodies, cells or particles went non-finite and were isolated"),
        ("connections.unsolved_ticks", "tick(s) left a frame unsolved, and its connections unchecked"),
        ("terrain.cells_outside_model_range", "cell(s) of soil are too steep for the infinite-slope model"),
    ];
    refusals.chain(counted.into_iter().filter_map(|(path, what)| Some(format!("{} {what}", count(path)?)))).collect()
}

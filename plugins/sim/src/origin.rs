//! What a world was made from, and what its record says about that.

use bevy::prelude::*;
use loadpath_core::{Materials, Seed, edit::Refusals, input::Invalid};
use loadpath_diagnostics::Soundness;
use loadpath_mechanics::Grid;
use loadpath_terrain::{
    Terrain,
    elevation::{Elevation, Heights},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Scenario, edit_count};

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

    /// A world's ground as a map to write, or other values on its cells. Imported ground keeps its place on Earth.
    pub fn map(&self, terrain: &Terrain, values: Option<&Grid<f64>>) -> Elevation {
        Elevation::on_world(values.unwrap_or(terrain.heights()).clone(), terrain.cell_m(), self.heights.as_ref())
    }

    /// Fills a fresh world.
    pub(crate) fn build(self, world: &mut World, materials: Materials) -> Result<(), Invalid> {
        world.insert_resource(materials);
        self.scenario.install(world, self.heights.clone())?;
        world.insert_resource(self);
        Ok(())
    }

    /// Changes something that the simulation does not depend on, such as the name.
    pub(crate) fn amend(world: &mut World, change: impl FnOnce(&mut Scenario)) {
        change(&mut world.resource_mut::<Self>().scenario);
        Self::share(world);
    }

    /// Gives the plugins the parts of the scenario that they read while the world runs.
    pub(crate) fn share(world: &mut World) {
        let scenario = &world.resource::<Self>().scenario;
        let (seed, brief) = (Seed(scenario.seed), scenario.brief());
        world.insert_resource(seed);
        world.insert_resource(brief);
    }
}

pub(crate) fn report(world: &World) -> Value {
    let Origin { scenario, heights } = world.resource();
    json!({
        "name": scenario.name,
        "seed": scenario.seed,
        "edits": edit_count(world),
        "import_notes": heights.as_ref().map_or(&[][..], |heights| &heights.notes),
        "refused_edits": world.resource::<Refusals>().reasons(),
    })
}

/// What went wrong in the run comes first, ahead of each plugin's remarks on its settings.
pub(crate) fn warnings(world: &World) -> Value {
    let refusals = world.resource::<Refusals>().reasons().iter();
    let non_finite = Some(Soundness::of(world).non_finite_events).filter(|&count| count > 0);
    refusals
        .map(|refusal| format!("the scenario's edit was refused {refusal}"))
        .chain(non_finite.map(|count| format!("{count} bodies, cells or particles went non-finite and were isolated")))
        .chain(loadpath_connections::unsolved_warning(world))
        .chain(loadpath_terrain::steepness_warning(world))
        .collect()
}

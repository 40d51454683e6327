//! Changing the materials, loads and wetness of a world in mid-run, as a sample of a study does.

use bevy::prelude::*;
use loadpath_bodies::Solid;
use loadpath_connections::Joint;
use loadpath_core::{
    ById, Keep, Material, Materials, SavedState, WorldEdit,
    edit::NoInverse,
    input::{Invalid, each, within},
    state::State,
};
use loadpath_fluids::Fluids;
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use crate::{Origin, trail::Trail};

/// Several perturbations multiply, and must leave every mass and load well within single precision.
const MASSES_KG: std::ops::RangeInclusive<f64> = 1e-12..=1e16;
const LOADS_N: std::ops::RangeInclusive<f64> = 0.0..=1e16;

/// What may differ in a world that goes on from its present state.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Perturbation {
    /// Each replaces the one of its name. What is made of it changes mass with its density.
    pub materials: Vec<Material>,
    /// The least that any ground has.
    pub moisture: f32,
    /// Multiplies every solid's mass and every point load.
    #[default(1.0)]
    pub load_factor: f32,
    /// In mm/h.
    pub rain: Option<f64>,
}

/// The table that the world was made with, once a perturbation has changed it.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
struct FirstMaterials(Option<Materials>);

/// The table that the latest perturbation left. A rewind restores this, and not [`Materials`].
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
struct PerturbedMaterials(Option<Materials>);

pub(crate) fn plugin(app: &mut App) {
    app.save_resource_if_used::<FirstMaterials>("first_materials", Keep::Always)
        .save_resource_if_used::<PerturbedMaterials>("perturbed_materials", Keep::Simulated)
        .after_restore(|world| {
            let perturbed = world.resource::<PerturbedMaterials>().0.as_ref();
            if let Some(materials) = perturbed.or(world.resource::<FirstMaterials>().0.as_ref()).cloned() {
                world.insert_resource(materials);
            }
            Ok(())
        });
}

/// The materials that a world was made with, which is where a replay starts from.
pub fn first_materials(world: &World) -> &Materials {
    world.resource::<FirstMaterials>().0.as_ref().unwrap_or_else(|| world.resource())
}

impl Perturbation {
    fn table(&self, before: &Materials) -> Result<Materials, Invalid> {
        each("materials", &self.materials, |material| before.find(&material.name).map(drop))?;
        before.clone().with(&self.materials)
    }
}

impl WorldEdit for Perturbation {
    type Inverse = NoInverse;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        self.table(world.resource())?;
        within("moisture", self.moisture, 0.0..=100.0)?;
        within("load_factor", self.load_factor, 0.001..=1000.0)?;
        self.rain.map_or(Ok(()), Fluids::check_rain)
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
        // A world is given its origin, which has a name, once it has been set up.
        if world.resource::<Origin>().scenario.name.is_empty() {
            return Err(Invalid::new("a `Perturb` changes a world that has begun, so this step needs an `every`"));
        }
        let (before, after) = (world.resource::<Materials>().clone(), self.table(world.resource())?);
        let mass_kg = |solid: &Solid| {
            let denser = after[solid.material].density_kg_m3 / before[solid.material].density_kg_m3;
            solid.mass_kg * (self.load_factor * denser as f32)
        };
        for (_, solid) in world.all::<Solid>() {
            within("the mass that it gives a solid", mass_kg(solid), MASSES_KG)?;
        }
        for (force_n, _) in world.all::<Joint>().into_iter().flat_map(|(_, joint)| &joint.loads) {
            within("the load that it gives a joint", force_n.length() * self.load_factor, LOADS_N)?;
        }

        for mut solid in world.query::<&mut Solid>().iter_mut(world) {
            solid.mass_kg = mass_kg(&solid);
        }
        for mut joint in world.query::<&mut Joint>().iter_mut(world) {
            joint.loads.iter_mut().for_each(|(force_n, _)| *force_n *= self.load_factor);
        }
        world.resource_mut::<FirstMaterials>().0.get_or_insert(before);
        world.insert_resource(PerturbedMaterials(Some(after.clone())));
        world.insert_resource(after);
        self.rain.map_or(Ok(()), |rain| world.resource_mut::<Fluids>().set_rain(rain).map(drop))?;
        world.resource_mut::<Terrain>().dampen(self.moisture);
        Terrain::screen_now(world);
        loadpath_connections::settle_frames_again(world);
        rebuild(world).map(|()| None)
    }
}

/// Has the frames and Rapier's bodies made again from the saved state, with the new masses and materials.
fn rebuild(world: &mut World) -> Result<(), Invalid> {
    let trail = std::mem::take(&mut *world.resource_mut::<Trail>());
    let mut state = State::capture(world, State::REWOUND);
    state.drop_extras();
    state.restore(world, State::REWOUND).map_err(|error| Invalid::new(error.to_string()))?;
    world.insert_resource(trail);
    Ok(())
}

//! What a design costs.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::Solid;
use loadpath_core::{ById, Find, Id, Lookup, MaterialId, Materials};
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};

use crate::Challenge;

/// Less than this of anything is rounding, and gets no line.
const LEAST_BILLED: f64 = 1e-6;

/// The world as the player was given it.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Baseline {
    last_id: u64,
    ground: Vec<(f64, MaterialId)>,
}

/// What stands in the world is paid for, however it came there, so whatever is undone is refunded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bill {
    pub lines: Vec<Purchase>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Purchase {
    pub name: String,
    /// In the unit that it is priced by.
    pub amount: f64,
    pub cost: f64,
}

fn ground(terrain: &Terrain) -> impl Iterator<Item = (f64, MaterialId)> {
    let rows = 0..terrain.heights().rows();
    rows.flat_map(|row| terrain.heights().row(row).iter().copied().zip(terrain.surface_row(row)))
}

impl Baseline {
    pub fn of(world: &World) -> Self {
        let last_id = world.all::<Id>().last().map_or(0, |(id, _)| id.0);
        Self { last_id, ground: ground(world.resource()).collect() }
    }

    pub fn last_given(&self) -> Id {
        Id(self.last_id)
    }
}

impl Bill {
    pub(crate) fn of<E>(world: &World, challenge: &Challenge<E>) -> Self {
        Self::new(challenge, world.resource(), world.resource(), world.resource(), world)
    }

    fn new<E>(
        challenge: &Challenge<E>,
        baseline: &Baseline,
        terrain: &Terrain,
        materials: &Materials,
        solids: &impl Find<Solid>,
    ) -> Self {
        let (mut bill, solids) = (Self::default(), solids.in_order());
        let mut add = |name: &str, amount: f64, price: Option<f64>| {
            let line = price.filter(|_| amount > LEAST_BILLED).map(|price| Purchase {
                name: name.into(),
                amount,
                cost: (amount * price).round(),
            });
            bill.lines.extend(line);
        };
        for (name, &price) in &challenge.prices {
            let material = materials.find(name).ok();
            let bought =
                solids.iter().filter(|(id, solid)| id.0 > baseline.last_id && Some(solid.material) == material);
            add(name, bought.map(|(_, solid)| f64::from(solid.shape.volume_m3())).sum(), Some(price));
        }
        let (mut moved_m, mut planted) = (0.0, 0.0);
        for ((now_m, surface), &(first_m, first)) in ground(terrain).zip(&baseline.ground) {
            moved_m += (now_m - first_m).abs();
            planted += f64::from(surface != first && materials[surface].soil.is_some());
        }
        add("earthworks", moved_m * terrain.cell_m().powi(2), challenge.earth);
        add("planting", planted * terrain.cell_m().powi(2), challenge.planting);
        bill
    }

    pub fn total(&self) -> f64 {
        self.lines.iter().map(|line| line.cost).sum::<f64>() + 0.0
    }
}

/// What a system needs to work a [`Bill`] out.
#[derive(SystemParam)]
pub(crate) struct Billing<'w, 's> {
    baseline: Res<'w, Baseline>,
    terrain: Res<'w, Terrain>,
    materials: Res<'w, Materials>,
    solids: Lookup<'w, 's, Solid>,
}

impl Billing<'_, '_> {
    pub fn bill<E>(&self, challenge: &Challenge<E>) -> Bill {
        Bill::new(challenge, &self.baseline, &self.terrain, &self.materials, &self.solids)
    }
}

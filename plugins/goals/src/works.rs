//! What a challenge can sell besides materials and earth, and how much of each a world has.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::Spring;
use loadpath_connections::{Connection, Release};
use loadpath_core::{Find, Lookup};
use loadpath_fluids::Waterworks;
use loadpath_mechanics::Portable;
use loadpath_terrain::{Groundwater, Terrain};

/// Each with the unit that it is priced by.
pub const WORKS: [(&str, &str); 9] = [
    ("gate", "m²"),
    ("spillway", "m²"),
    ("culvert", "m²"),
    ("pump", "m³/s"),
    ("wheel", "m²"),
    ("riprap", "m³"),
    ("drain", "m²"),
    ("damper", "kN·s/m"),
    ("isolator", "piece"),
];

/// Where works are kept.
pub(crate) struct Stock<'a, S, C> {
    pub terrain: &'a Terrain,
    pub waterworks: &'a Waterworks,
    pub groundwater: &'a Groundwater,
    pub springs: &'a S,
    pub connections: &'a C,
}

#[derive(SystemParam)]
pub(crate) struct Stocktaking<'w, 's> {
    terrain: Res<'w, Terrain>,
    waterworks: Res<'w, Waterworks>,
    groundwater: Res<'w, Groundwater>,
    springs: Lookup<'w, 's, Spring>,
    connections: Lookup<'w, 's, Connection>,
}

impl<'w, 's> Stocktaking<'w, 's> {
    pub fn stock(&self) -> Stock<'_, Lookup<'w, 's, Spring>, Lookup<'w, 's, Connection>> {
        let Self { terrain, waterworks, groundwater, springs, connections } = self;
        Stock { terrain, waterworks, groundwater, springs, connections }
    }
}

impl<'a> Stock<'a, World, World> {
    pub fn of(world: &'a World) -> Self {
        let (terrain, waterworks, groundwater) = (world.resource(), world.resource(), world.resource());
        Self { terrain, waterworks, groundwater, springs: world, connections: world }
    }
}

impl<S: Find<Spring>, C: Find<Connection>> Stock<'_, S, C> {
    /// How much there is of one of the [`WORKS`].
    pub fn amount(&self, name: &str) -> f64 {
        match name {
            "riprap" => {
                self.terrain.riprap().values().map(|&stone_m| f64::from(stone_m)).sum::<f64>()
                    * self.terrain.cell_m().squared()
            }
            "drain" => self
                .groundwater
                .drains()
                .iter()
                .map(|drain| f64::from(drain.from.distance(drain.to)) * drain.depth)
                .sum(),
            "damper" => {
                let dampers = self.springs.in_order_where(|spring| spring.stiffness_n_m == 0.0);
                dampers.iter().map(|(_, damper)| 1e-3 * damper.damping_n_s_m).sum()
            }
            "isolator" => {
                self.connections.in_order_where(|link| matches!(link.release, Some(Release::Isolator { .. }))).len()
                    as f64
            }
            _ => {
                let devices = self.waterworks.devices().iter().filter(|device| device.spec.kind.name() == name);
                devices.map(|device| device.spec.size(self.terrain)).sum()
            }
        }
    }
}

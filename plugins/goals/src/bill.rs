//! What a design costs.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{Solid, Spring};
use loadpath_connections::{Blueprint, Connection};
use loadpath_core::{ById, Find, Id, Lookup, MaterialId, Materials};
use loadpath_mechanics::{
    Portable,
    profile::{Profile, Section},
};
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};

use crate::{
    Challenge,
    earthworks::{Column, Earthworks, columns},
    works::{Stock, Stocktaking, WORKS},
};

/// Less than this of anything is rounding, and gets no line.
const LEAST_BILLED: f64 = 1e-6;
/// Each line is rounded up, so that nothing is free. Sizes are single precision, so this share of it is forgiven first.
const FORGIVEN_SHARE: f64 = 1e-6;

/// What a cubic meter costs once it is shaped, as a multiple of its price. They are game rules.
fn shaping(profile: Profile) -> f64 {
    match profile {
        Profile::Solid => 1.0,
        Profile::Round => 1.1,
        Profile::I { .. } => 1.3,
        Profile::Tube { .. } | Profile::Pipe { .. } => 1.6,
    }
}
const CABLE_SHAPING: f64 = 2.0;

/// The world as the player was given it.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Baseline {
    last_id: u64,
    /// Each cell's height and surface.
    ground: Vec<(f64, MaterialId)>,
    /// Each cell's depth of soil. Empty in a save of release 0.3.0.
    #[serde(default)]
    soil_m: Vec<f64>,
    /// How much there was of each of the works.
    #[serde(default)]
    works: BTreeMap<String, f64>,
    #[serde(default)]
    pub waterworks: usize,
    #[serde(default)]
    pub drains: usize,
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

impl Baseline {
    pub fn of(world: &World) -> Self {
        let last_id = world.all::<Id>().last().map_or(0, |(id, _)| id.0);
        let (ground, soil_m) =
            columns(world.resource()).map(|column| ((column.height_m, column.surface), column.soil_m)).unzip();
        let stock = Stock::of(world);
        let works = WORKS.map(|(name, _)| (name.into(), stock.amount(name))).into();
        let (waterworks, drains) = (stock.waterworks.devices().len(), stock.groundwater.drains().len());
        Self { last_id, ground, soil_m, works, waterworks, drains }
    }

    /// Where the first depth of soil is not known, the top of the rock is taken to be where it is now.
    fn columns(&self, terrain: &Terrain) -> impl Iterator<Item = Column> {
        self.ground.iter().zip(columns(terrain)).enumerate().map(|(index, (&(height_m, surface), now))| {
            let assumed_m = (height_m - (now.height_m - now.soil_m)).max(0.0);
            Column { height_m, surface, soil_m: self.soil_m.get(index).copied().unwrap_or(assumed_m) }
        })
    }

    pub fn last_given(&self) -> Id {
        Id(self.last_id)
    }
}

impl Bill {
    pub(crate) fn of<E>(world: &World, challenge: &Challenge<E>) -> Self {
        Self::new(challenge, world.resource(), world.resource(), world, Stock::of(world))
    }

    /// About what the materials of a blueprint would add to it.
    pub fn quote<E>(world: &World, challenge: &Challenge<E>, blueprint: &Blueprint) -> f64 {
        let materials = world.resource::<Materials>();
        let price = |name: &str| {
            let sold = challenge.prices.iter().find(|(sold, _)| materials.find(sold).ok() == materials.find(name).ok());
            sold.map_or(0.0, |(_, &price)| price)
        };
        let beams = blueprint.beams.iter().map(|beam| {
            let section = Section { depth_m: beam.depth.into(), width_m: beam.width.into(), profile: beam.section };
            section.area_m2() * f64::from(beam.from.distance(beam.to)) * shaping(beam.section) * price(&beam.material)
        });
        let cables = blueprint.cables.iter().filter_map(|cable| {
            let [from, to] = blueprint.points_of(cable)?;
            let volume_m3 = std::f32::consts::FRAC_PI_4 * cable.diameter.squared() * from.distance(to);
            Some(f64::from(volume_m3) * CABLE_SHAPING * price(cable.material_name()))
        });
        let blocks = blueprint
            .blocks
            .iter()
            .map(|block| (&block.material, Blueprint { blocks: vec![block.clone()], ..default() }));
        let walls =
            blueprint.walls.iter().map(|wall| (&wall.material, Blueprint { walls: vec![wall.clone()], ..default() }));
        let masonry = blocks.chain(walls).map(|(material, alone)| {
            let shapes = alone.outline(world).unwrap_or_default();
            shapes.iter().map(|(shape, _)| f64::from(shape.volume_m3())).sum::<f64>() * price(material)
        });
        beams.chain(cables).chain(masonry).sum()
    }

    fn new<E>(
        challenge: &Challenge<E>,
        baseline: &Baseline,
        materials: &Materials,
        solids: &impl Find<Solid>,
        stock: Stock<impl Find<Spring>, impl Find<Connection>>,
    ) -> Self {
        let (terrain, springs) = (stock.terrain, stock.springs);
        let (mut bill, solids) = (Self::default(), solids.in_order());
        let mut add = |name: &str, amount: f64, price: Option<f64>| {
            let line = price.filter(|_| amount > LEAST_BILLED).map(|price| Purchase {
                name: name.into(),
                amount,
                cost: (amount * price * (1.0 - FORGIVEN_SHARE)).ceil(),
            });
            bill.lines.extend(line);
        };
        for (name, &price) in &challenge.prices {
            let material = materials.find(name).ok();
            let is_bought = |id: Id, made_of: MaterialId| id.0 > baseline.last_id && Some(made_of) == material;
            let mut volumes_m3 = BTreeMap::<&str, (f64, f64)>::new();
            for (_, solid) in solids.iter().filter(|(id, solid)| is_bought(*id, solid.material)) {
                volumes_m3.entry(solid.profile.name()).or_insert((shaping(solid.profile), 0.0)).1 +=
                    f64::from(solid.volume_m3());
            }
            for (shape, (factor, volume_m3)) in volumes_m3 {
                let shaped = format!("{name}, {shape}");
                add(if factor == 1.0 { name } else { &shaped }, volume_m3, Some(price * factor));
            }
            let cables = springs
                .in_order()
                .into_iter()
                .filter_map(|(id, spring)| spring.cable.filter(|cable| is_bought(id, cable.material)));
            add(&format!("{name}, cable"), cables.map(|cable| cable.volume_m3).sum(), Some(price * CABLE_SHAPING));
        }
        let Earthworks { moved_m3, planted_m2 } =
            Earthworks::since(baseline.columns(terrain), terrain, materials, challenge.planting.is_some());
        add("earthworks", moved_m3, challenge.earth);
        add("planting", planted_m2, challenge.planting);
        for (name, &price) in &challenge.works {
            add(name, stock.amount(name) - baseline.works.get(name).unwrap_or(&0.0), Some(price));
        }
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
    materials: Res<'w, Materials>,
    solids: Lookup<'w, 's, Solid>,
    stock: Stocktaking<'w, 's>,
}

impl Billing<'_, '_> {
    pub fn bill<E>(&self, challenge: &Challenge<E>) -> Bill {
        Bill::new(challenge, &self.baseline, &self.materials, &self.solids, self.stock.stock())
    }

    pub fn last_given(&self) -> Id {
        self.baseline.last_given()
    }
}

//! What a player may do in a challenge, and what it costs.

use bevy::prelude::*;
use loadpath_bodies::{Solid, Solids};
use loadpath_connections::{Blueprint, Support};
use loadpath_core::{ById, Id, MaterialId, Materials, Tick, input::Invalid};
use loadpath_terrain::{Brush, Terrain};
use serde::{Deserialize, Serialize};

use super::Challenge;
use crate::{Edit, Origin, edits::REMOVING_REACH_M, instruments::InstrumentEdit};

/// A part may stick out of the site by this much.
const SITE_MARGIN_M: f32 = 1.0;

/// The world as the player was given it.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Baseline {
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
}

impl Bill {
    pub(super) fn of(world: &World, challenge: &Challenge) -> Self {
        let (baseline, terrain, materials) =
            (world.resource::<Baseline>(), world.resource::<Terrain>(), world.resource::<Materials>());
        let (mut bill, solids) = (Self::default(), world.all::<Solid>());
        let mut add = |name: &str, amount: f64, price: Option<f64>| {
            let line = price.filter(|_| amount > 1e-6).map(|price| Purchase {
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

fn refuse(reason: &str) -> Result<(), Invalid> {
    Err(Invalid::new(reason))
}

/// Refuses a player's edit that a lesson or a challenge does not allow.
pub(crate) fn permit(world: &World, edit: &Edit) -> Result<(), Invalid> {
    let scenario = &world.resource::<Origin>().scenario;
    if let Edit::Instrument(edit) = edit {
        let judged = scenario.lesson.is_some() || scenario.challenge.is_some();
        return match edit {
            InstrumentEdit::Remove(name) | InstrumentEdit::Press(name)
                if judged && scenario.instruments.iter().any(|given| given.name == *name) =>
            {
                refuse(&format!("the result is read from `{name}`, so it stays as it is"))
            }
            _ => Ok(()),
        };
    }
    let Some(challenge) = &scenario.challenge else { return Ok(()) };
    if world.resource::<Tick>().0 > 0 {
        return refuse("the test has begun; go back to your design to change it");
    }
    let site = Rect::from_corners(challenge.site.0, challenge.site.1);
    let is_given = |id: &Id| id.0 <= world.resource::<Baseline>().last_id;
    let not_yours = "that came with the challenge; only what you built can be removed";
    match edit {
        Edit::Build(blueprint) => permit_building(world, challenge, blueprint, site.inflate(SITE_MARGIN_M)),
        Edit::Remove(ids) if ids.iter().any(is_given) => refuse(not_yours),
        Edit::RemoveAt(at) if world.solid_near(*at, REMOVING_REACH_M).as_ref().is_some_and(is_given) => {
            refuse(not_yours)
        }
        Edit::Remove(_) | Edit::RemoveAt(_) => Ok(()),
        Edit::Sculpt(sculpt) => match &sculpt.brush {
            Brush::Paint(_) if challenge.planting.is_none() => {
                refuse("the ground cannot be replanted in this challenge")
            }
            Brush::Paint(name) if world.resource::<Materials>().find_soil(name).is_err() => {
                refuse("only a soil can be painted in a challenge")
            }
            ref brush if !matches!(brush, Brush::Paint(_)) && challenge.earth.is_none() => {
                refuse("the ground cannot be reshaped in this challenge")
            }
            _ if !site.contains(sculpt.at) => refuse("that is outside the marked site"),
            _ => Ok(()),
        },
        Edit::Patch(_) if challenge.earth.or(challenge.planting).is_some() => Ok(()),
        _ => refuse(
            "a challenge brings its own water, lava and weather; you can build, and shape the ground if it has a price",
        ),
    }
}

fn permit_building(world: &World, challenge: &Challenge, blueprint: &Blueprint, site: Rect) -> Result<(), Invalid> {
    let Blueprint { beams, blocks, walls, supports, .. } = blueprint.clone();
    let footings = supports.into_iter().filter(|support| support.kind == Support::Footing).collect();
    let allowed = Blueprint { beams, blocks, walls, supports: footings, ..default() };
    if allowed != *blueprint {
        return refuse("a challenge is built from blocks, beams, plates and walls that stand by themselves");
    }
    let materials = world.resource::<Materials>();
    let beams = allowed.beams.iter().map(|beam| &beam.material);
    let blocks = allowed.blocks.iter().map(|block| &block.material);
    for name in beams.chain(blocks).chain(allowed.walls.iter().map(|wall| &wall.material)) {
        let material = materials.find(name)?;
        if !challenge.prices.keys().any(|sold| materials.find(sold) == Ok(material)) {
            let sold: Vec<&str> = challenge.prices.keys().map(String::as_str).collect();
            let sold = if sold.is_empty() { "nothing".into() } else { sold.join(", ") };
            return refuse(&format!("{name} is not on sale here; this challenge sells {sold}"));
        }
    }
    let fits = blueprint.outline(world)?.into_iter().all(|(shape, pose)| {
        let reach = shape.reach(pose.rotation).xz();
        site.contains(pose.at.xz() - reach) && site.contains(pose.at.xz() + reach)
    });
    if fits { Ok(()) } else { refuse("that is outside the marked site") }
}

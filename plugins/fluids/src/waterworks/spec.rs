//! The devices as a scenario or a tool describes them, and the edits that place, work and remove them.

use bevy::prelude::*;
use loadpath_core::{
    Tick, WorldEdit,
    edit::{DesignRules, Rules},
    input::{Invalid, each, within},
};
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};

use super::{Device, Waterworks, layout};
use crate::{Dispersion, Fluids, edges::LEVELS_M};

/// Each is laid out in every update, so this bounds their cost.
const MOST_DEVICES: usize = 200;
/// That of smooth concrete.
const PIPE_MANNING_N: f64 = 0.013;

/// A gate, a spillway, a wheel's axle and a wave maker lie along their line. A culvert and a pump run from one end to the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waterwork {
    /// x and z.
    pub from: Vec2,
    pub to: Vec2,
    pub kind: WorkKind,
    /// A gate or a culvert that is off is shut.
    #[serde(default)]
    pub off: bool,
    #[serde(default)]
    pub follows: Option<Trigger>,
}

/// Sills, crests and axles are elevations.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum WorkKind {
    Gate {
        sill: f64,
        crest: f64,
        opening: f64,
    },
    Spillway {
        crest: f64,
    },
    Culvert {
        diameter: f64,
        #[serde(default = "pipe_manning_n")]
        manning_n: f64,
    },
    /// It gives `rate` with no lift, and nothing at a lift of `head`.
    Pump {
        rate: f64,
        head: f64,
    },
    /// It drives the pump or the hinge that is nearest to `drives`.
    Wheel {
        axle: f64,
        radius: f64,
        #[serde(default)]
        drives: Option<Vec2>,
    },
    /// From trough to crest, and to both sides.
    WaveMaker {
        height: f64,
        period: f64,
    },
}

fn pipe_manning_n() -> f64 {
    PIPE_MANNING_N
}

/// A device runs while the water at a gauge is above one elevation and below another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trigger {
    /// With none, it is a pump's inlet, or the higher side of anything else.
    pub at: Option<Vec2>,
    pub above: Option<f64>,
    pub below: Option<f64>,
}

/// Removes the device [nearest](Waterworks::near) to this x and z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RemoveWaterwork(pub Vec2);

/// Opens or starts the device nearest to a point, or shuts or stops it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Operate {
    pub at: Vec2,
    pub on: bool,
}

/// The waves and the devices that a world starts with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaterworksSection {
    pub dispersion: bool,
    pub waterworks: Vec<Waterwork>,
}

impl WaterworksSection {
    /// Run it before the pools are filled, since a gate may hold one.
    pub fn install(&self, world: &mut World) -> Result<(), Invalid> {
        Dispersion(self.dispersion).apply(world)?;
        each("waterworks", &self.waterworks, |work| work.apply(world).map(drop))
    }

    pub fn capture(world: &World) -> Self {
        let waterworks = world.resource::<Waterworks>().devices.iter().map(|device| device.spec).collect();
        Self { dispersion: world.resource::<Fluids>().water.disperses(), waterworks }
    }
}

impl WorkKind {
    pub fn culvert(diameter: f64) -> Self {
        Self::Culvert { diameter, manning_n: PIPE_MANNING_N }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Gate { .. } => "gate",
            Self::Spillway { .. } => "spillway",
            Self::Culvert { .. } => "culvert",
            Self::Pump { .. } => "pump",
            Self::Wheel { .. } => "wheel",
            Self::WaveMaker { .. } => "wave maker",
        }
    }

    fn check(&self, terrain: &Terrain) -> Result<(), Invalid> {
        match *self {
            Self::Gate { sill, crest, opening } => {
                within("sill", sill, LEVELS_M).and(within("crest", crest, sill + 0.01..=sill + 1000.0))?;
                within("opening", opening, 0.0..=crest - sill + 1e-9)
            }
            Self::Spillway { crest } => within("crest", crest, LEVELS_M),
            Self::Culvert { diameter, manning_n } => {
                within("diameter", diameter, 0.01..=20.0).and(within("manning_n", manning_n, 0.0..=1.0))
            }
            Self::Pump { rate, head } => within("rate", rate, 0.0..=10_000.0).and(within("head", head, 0.01..=2000.0)),
            Self::Wheel { axle, radius, drives } => {
                within("axle", axle, LEVELS_M).and(within("radius", radius, 0.1..=30.0))?;
                drives.map_or(Ok(()), |at| terrain.require_cell(at).map(drop).map_err(|error| error.at("drives")))
            }
            Self::WaveMaker { height, period } => {
                within("height", height, 0.0..=20.0).and(within("period", period, 0.5..=1e4))
            }
        }
    }
}

impl Waterwork {
    pub fn new(from: Vec2, to: Vec2, kind: WorkKind) -> Self {
        Self { from, to, kind, off: false, follows: None }
    }

    pub fn length_m(&self) -> f64 {
        self.from.distance(self.to).into()
    }

    /// What it is priced by: the face of a barrier, a pipe's length times its diameter, a pump's rate, or a wheel's
    /// width times its diameter. A barrier counts as at least a meter high.
    pub fn size(&self, terrain: &Terrain) -> f64 {
        match self.kind {
            WorkKind::Gate { crest, .. } | WorkKind::Spillway { crest } => {
                let cells = layout::cells(terrain, self);
                let sum_m: f64 = cells.iter().map(|&cell| (crest - terrain.heights()[cell]).max(1.0)).sum();
                self.length_m() * sum_m / cells.len().max(1) as f64
            }
            WorkKind::Culvert { diameter, .. } => self.length_m() * diameter,
            WorkKind::Pump { rate, .. } => rate,
            WorkKind::Wheel { radius, .. } => self.length_m() * 2.0 * radius,
            WorkKind::WaveMaker { .. } => self.length_m(),
        }
    }
}

impl WorldEdit for Waterwork {
    type Inverse = RemoveWaterwork;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        let terrain = world.resource::<Terrain>();
        let from = terrain.require_cell(self.from).map_err(|error| error.in_field("from"))?;
        let to = terrain.require_cell(self.to).map_err(|error| error.in_field("to"))?;
        self.kind.check(terrain).map_err(|error| error.in_field("kind"))?;
        let is_short = match self.kind {
            WorkKind::Gate { .. } | WorkKind::Spillway { .. } => layout::faces(terrain, self).is_empty(),
            WorkKind::Culvert { .. } | WorkKind::Pump { .. } => from == to,
            WorkKind::Wheel { .. } | WorkKind::WaveMaker { .. } => self.length_m() < 0.05,
        };
        if is_short {
            let (name, cell_m) = (self.kind.name(), terrain.cell_m());
            return Err(
                Invalid::new(format!("the {name} is too short for this map's cells of {cell_m} m")).in_field("to")
            );
        }
        let Some(Trigger { at, above, below }) = self.follows else { return Ok(()) };
        let check = || {
            at.map(|at| terrain.require_cell(at)).transpose()?;
            above.into_iter().chain(below).try_for_each(|level| within("the level", level, LEVELS_M))?;
            match (above, below) {
                (None, None) => Err(Invalid::new("give a level as `above` or `below`")),
                (Some(above), Some(below)) if above >= below => {
                    Err(Invalid::new("no level is both above and below those"))
                }
                _ => Ok(()),
            }
        };
        check().map_err(|error| error.at("follows"))
    }

    fn apply(&self, world: &mut World) -> Result<Option<RemoveWaterwork>, Invalid> {
        self.check(world)?;
        let devices = &mut world.resource_mut::<Waterworks>().into_inner().devices;
        within("the number of waterworks", (devices.len() + 1) as f64, 0.0..=MOST_DEVICES as f64)?;
        devices.push(Device::new(*self));
        Ok(Some(RemoveWaterwork(self.from.midpoint(self.to))))
    }

    fn permit_in_design(&self, _: &World, rules: &DesignRules) -> Result<(), Invalid> {
        rules.require_work(self.kind.name(), [self.from, self.to])
    }
}

fn place_at(world: &World, at: Vec2) -> Result<usize, Invalid> {
    let place = world.resource::<Waterworks>().place_near(at, |_| true);
    place.ok_or_else(|| Invalid::new(format!("there is no gate, pump or other waterwork at {at}")))
}

impl WorldEdit for RemoveWaterwork {
    type Inverse = Waterwork;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        world.resource::<Terrain>().require_cell(self.0).map(drop)
    }

    fn apply(&self, world: &mut World) -> Result<Option<Waterwork>, Invalid> {
        let place = place_at(world, self.0)?;
        Ok(Some(world.resource_mut::<Waterworks>().devices.remove(place).spec))
    }

    fn permit_in_design(&self, world: &World, rules: &DesignRules) -> Result<(), Invalid> {
        let is_given = place_at(world, self.0)? < rules.given_waterworks;
        if is_given { Err(DesignRules::came_with_the_challenge()) } else { Ok(()) }
    }
}

impl WorldEdit for Operate {
    type Inverse = Self;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        world.resource::<Terrain>().require_cell(self.at).map(drop)
    }

    fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        let place = place_at(world, self.at)?;
        let spec = &mut world.resource_mut::<Waterworks>().into_inner().devices[place].spec;
        Ok(Some(Self { at: self.at, on: !std::mem::replace(&mut spec.off, !self.on) }))
    }

    fn permit(&self, world: &World, rules: &Rules) -> Result<(), Invalid> {
        match &rules.design {
            Some(design) if *world.resource::<Tick>() >= design.live_until => {
                DesignRules::before_the_test(world)?;
                let is_given = place_at(world, self.at)? < design.given_waterworks;
                if is_given { Err(DesignRules::came_with_the_challenge()) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }
}

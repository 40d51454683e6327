//! Springs, dampers and tethers as scenarios and edits describe them.

use bevy::prelude::*;
use loadpath_core::{
    ById, Id,
    input::{self, Invalid, within},
    snap_to_millimeter,
};
use serde::{Deserialize, Serialize};

use crate::{AsBuilt, Body, Solids, Spring};

/// The first solid of the body with this name.
fn named(world: &World, name: &str) -> Result<Id, Invalid> {
    let bodies = world.all::<Body>();
    let found =
        bodies.iter().find(|(_, body)| body.name.as_deref() == Some(name)).and_then(|(_, body)| body.solids.first());
    found
        .copied()
        .ok_or_else(|| input::unknown("body", name, bodies.iter().filter_map(|(_, body)| body.name.as_deref())))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SpringEnd {
    World(Vec3),
    /// The center of a named body.
    Body(String),
    /// Whichever part or body is at this point, as it was built.
    At(Vec3),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpringSpec {
    pub from: SpringEnd,
    pub to: SpringEnd,
    /// With none it is a damper.
    #[serde(default)]
    pub stiffness: f64,
    /// The distance between its ends if not given.
    #[serde(default)]
    pub rest_length: Option<f64>,
    #[serde(default)]
    pub damping: f64,
    /// Never snaps if not given.
    #[serde(default)]
    pub strength: Option<f64>,
    #[serde(default)]
    pub tether: bool,
}

impl SpringEnd {
    /// [`At`](Self::At) finds a solid within this distance.
    pub const REACH_M: f32 = 0.05;

    pub(super) fn check_point(&self, name: &str) -> Result<(), Invalid> {
        if let Self::World(at) | Self::At(at) = *self { input::point(name, at) } else { Ok(()) }
    }

    /// Checks that what it names is in the world.
    pub fn check(&self, world: &World) -> Result<(), Invalid> {
        self.find(world).map(drop)
    }

    pub(super) fn find(&self, world: &World) -> Result<(Option<Id>, Vec3), Invalid> {
        match *self {
            Self::World(at) => Ok((None, snap_to_millimeter(at))),
            Self::Body(ref name) => Ok((Some(named(world, name)?), Vec3::ZERO)),
            Self::At(at) => {
                let found = world.point_on(at, Self::REACH_M).map(|(solid, local)| (Some(solid), local));
                found.ok_or_else(|| Invalid::new(format!("there is no part or body at {at}")))
            }
        }
    }
}

impl SpringSpec {
    /// Every check that needs no world.
    pub fn check_numbers(&self) -> Result<(), Invalid> {
        self.from.check_point("from").and(self.to.check_point("to"))?;
        let is_damper = self.stiffness == 0.0 && self.damping > 0.0 && !self.tether;
        if !is_damper {
            within("stiffness", self.stiffness, 1e-6..=1e15)?;
        }
        within("damping", self.damping, 0.0..=1e12)?;
        self.rest_length.map_or(Ok(()), |length| within("rest_length", length, 0.0..=1e5))?;
        self.strength.map_or(Ok(()), |strength| input::positive("strength", strength))
    }

    /// Checks it against the world, and against bodies and parts that are about to be added.
    pub fn check(&self, world: &World, is_coming: impl Fn(&SpringEnd) -> bool) -> Result<(), Invalid> {
        self.check_numbers()?;
        [&self.from, &self.to].into_iter().filter(|end| !is_coming(end)).try_for_each(|end| end.check(world))
    }

    pub fn spawn(&self, world: &mut World) -> Result<Id, Invalid> {
        self.check(world, |_| false)?;
        let mut spring = Spring {
            ends: [self.from.find(world)?, self.to.find(world)?],
            stiffness_n_m: self.stiffness,
            damping_n_s_m: self.damping,
            rest_length_m: 0.0,
            tether: self.tether,
            strength_n: self.strength,
            tension_n: 0.0,
            cable: None,
        };
        spring.rest_length_m = self
            .rest_length
            .or(spring.points(&AsBuilt(world)).map(|[from, to]| from.distance(to).into()))
            .unwrap_or_default();
        Ok(world.spawn_with_id(spring))
    }
}

//! Springs, tethers and cables.

mod cables;
mod spec;
mod step;

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_core::{ById, Id, TICK_S};
use loadpath_mechanics::spring_network::Strand;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use cables::{Cable, CableSpec};
pub use spec::{SpringEnd, SpringSpec};
pub(crate) use step::{SpringPlan, finish, land, plan};

use crate::{Solids, step::Counters};

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spring {
    /// A solid and a point in its frame, or no solid and a point in the world.
    pub ends: [(Option<Id>, Vec3); 2],
    pub stiffness_n_m: f64,
    pub damping_n_s_m: f64,
    pub rest_length_m: f64,
    /// Pulls and never pushes.
    pub tether: bool,
    /// The tension at which it snaps.
    pub strength_n: Option<f64>,
    /// The mean over the last tick.
    pub tension_n: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cable: Option<Cable>,
}

/// An inbox for the springs that are solved with a frame, and so not here. Whoever fills it posts their pulls.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub struct FramedSprings(pub BTreeSet<Id>);

impl Spring {
    /// Where its ends are.
    pub fn points(&self, solids: &impl Solids) -> Option<[Vec3; 2]> {
        let [from, to] =
            self.ends.map(|(solid, at)| solid.map_or(Some(at), |solid| Some(solids.placed(solid)?.1.point(at))));
        Some([from?, to?])
    }

    /// How far it is beyond its rest length. Below zero it is compressed, or slack.
    pub fn stretch_m(&self, solids: &impl Solids) -> Option<f64> {
        self.points(solids).map(|[from, to]| f64::from(from.distance(to)) - self.rest_length_m)
    }

    /// The tension while it is held at a length, when damping adds nothing.
    pub(crate) fn static_tension_n(&self, length_m: f64) -> f64 {
        self.strand(default()).tension_n(length_m, length_m, TICK_S)
    }

    fn strand(&self, ends: [(usize, bevy::math::DVec3); 2]) -> Strand {
        let Self { stiffness_n_m, damping_n_s_m, rest_length_m, tether, .. } = *self;
        Strand {
            ends,
            stiffness_n_m,
            damping_n_s_m,
            rest_length_m,
            tether,
            strength_n: self.strength_n.unwrap_or(f64::INFINITY),
        }
    }
}

pub(crate) fn report(world: &World) -> Value {
    let (springs, counters) = (world.all::<Spring>(), world.resource::<Counters>());
    json!({
        "count": springs.len(),
        "tethers": springs.iter().filter(|(_, spring)| spring.tether).count(),
        "cables": springs.iter().filter(|(_, spring)| spring.cable.is_some()).count(),
        "snapped": counters.snapped_springs,
        "greatest_tension_n": springs.iter().map(|(_, spring)| spring.tension_n).fold(0.0, f64::max),
        "substeps": counters.spring_substeps,
        "peak_substeps": counters.peak_spring_substeps,
        "ceiling_events": counters.max_substep_events,
    })
}

//! Parts, joints and the connections between them.

use std::f64::consts::TAU;

use bevy::{math::DVec3, prelude::*};
use loadpath_bodies::{Body, Motor, Pose, Solids};
use loadpath_core::{ById, Id, Tick};
use loadpath_mechanics::{
    Portable,
    fatigue::Rainflow,
    profile::Section,
    section::{SectionForces, Stresses, Utilization},
};
use serde::{Deserialize, Serialize};

use crate::{Structure, analysis::networks::Networks, flexing::Give};

/// A solid that welds to its neighbors.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Part {
    /// A length of beam runs along its own x axis. Anything else is a block.
    pub beam: bool,
    /// Its connections.
    pub links: Vec<Id>,
    /// Its elastic shift and rotation vector, in its body's axes.
    pub deflection: [Vec3; 2],
    /// A connection on it, or at one of its joints, has broken.
    #[serde(default)]
    pub broken: bool,
    /// The part that was built, if this is a half of it, or a half of a half.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) cracked_from: Option<Id>,
}

/// How the world holds a joint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Support {
    /// Holds all six freedoms.
    Fixed,
    /// Holds the three translations.
    Pinned,
    /// Fixed for as long as the ground is there and can bear it.
    Footing,
    /// A shake table: fixed to something that moves as amplitude·sin(2π·hertz·t).
    Shaking { amplitude: Vec3, hertz: f32 },
    /// A pin that runs freely along a direction. Under a rigid body it is a plain pin.
    Roller { axis: Vec3 },
    /// The same, but it does not turn. Under a rigid body it is fixed.
    Guided { axis: Vec3 },
}

/// How a connection of a frame moves, beside its hinge. In a rigid body it does not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Release {
    /// Freely along its normal.
    Slide,
    /// On the level, against a spring in N/m and a damper in N·s/m.
    Isolator { stiffness: f64, damping: f64 },
}

/// A point load that grows evenly from nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ramp {
    pub force_n: Vec3,
    pub hertz: Option<f32>,
    pub start: Tick,
    pub seconds: f32,
}

impl Ramp {
    /// How much of it acts at a tick.
    pub fn share(&self, now: Tick) -> f64 {
        (Tick(now.0.saturating_sub(self.start.0)).seconds() / f64::from(self.seconds)).min(1.0)
    }
}

/// A point where beams meet, or where a support or a load acts.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Joint {
    /// Where it was made. [`Structure::joint_at`] follows it as it moves.
    pub made_at: Vec3,
    pub links: Vec<Id>,
    pub support: Option<Support>,
    /// Each a force in world axes, and its frequency if it alternates.
    pub loads: Vec<(Vec3, Option<f32>)>,
    /// The force and the moment that the support exerts, in world axes.
    pub reaction: [[f64; 3]; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ramps: Vec<Ramp>,
}

impl Joint {
    pub fn is_loaded(&self) -> bool {
        !self.loads.is_empty() || !self.ramps.is_empty()
    }

    /// Each load as far as it has grown, and its frequency if it alternates.
    fn grown(&self, now: Tick) -> impl Iterator<Item = (DVec3, Option<f32>)> {
        let ramps = self.ramps.iter().map(move |ramp| (ramp.force_n.as_dvec3() * ramp.share(now), ramp.hertz));
        self.loads.iter().map(|&(force_n, hertz)| (force_n.as_dvec3(), hertz)).chain(ramps)
    }

    /// The sum of its loads at a tick.
    pub fn force_n(&self, now: Tick) -> DVec3 {
        let swing = |hertz: Option<f32>| hertz.map_or(1.0, |hertz| (TAU * f64::from(hertz) * now.seconds()).sine());
        self.grown(now).map(|(force_n, hertz)| force_n * swing(hertz)).sum()
    }

    /// The same without those that alternate.
    pub(crate) fn steady_force_n(&self, now: Tick) -> DVec3 {
        self.grown(now).filter(|(_, hertz)| hertz.is_none()).map(|(force_n, _)| force_n).sum()
    }

    /// Whether that sum changes in the tick that starts now.
    pub(crate) fn varies(&self, now: Tick) -> bool {
        self.grown(now).any(|(_, hertz)| hertz.is_some()) || self.ramps.iter().any(|ramp| ramp.share(now) < 1.0)
    }
}

/// A section that can break.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Connection {
    pub part: Id,
    /// A part or a joint.
    pub other: Id,
    /// In the frame of `part`, so it turns with the body. Its x is the normal, toward `other`.
    pub frame: Pose,
    pub section: Section,
    /// An axis in `frame` about which it turns freely, or is driven.
    pub hinge: Option<(Vec3, Option<Motor>)>,
    pub forces: SectionForces,
    pub stresses: Stresses,
    pub utilization: Utilization,
    pub peak_utilization: f64,
    /// Each breaks the connection on reaching 1.
    pub overload_damage: f64,
    pub fatigue_damage: f64,
    /// The stress history and Miner's sum of each corner.
    pub(crate) corners: [(Rainflow, f64); 4],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub release: Option<Release>,
    /// In a frame, the thrust under which it would buckle, if it is in the part of the frame that would go first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) critical_load_n: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) give: Option<Box<Give>>,
}

impl Connection {
    pub(crate) fn new(part: Id, other: Id, frame: Pose, section: Section) -> Self {
        Self {
            part,
            other,
            frame,
            section,
            hinge: None,
            forces: default(),
            stresses: default(),
            utilization: default(),
            peak_utilization: 0.0,
            overload_damage: 0.0,
            fatigue_damage: 0.0,
            corners: default(),
            release: None,
            critical_load_n: None,
            give: None,
        }
    }

    /// Its frame in the world.
    pub fn pose(&self, solids: &impl Solids) -> Option<Pose> {
        Some(solids.placed(self.part)?.1 * self.frame)
    }

    pub(crate) fn far_end(&self, near: Id) -> Id {
        if near == self.part { self.other } else { self.part }
    }
}

/// Whether a body is no structure, nor a piece of one.
pub(crate) fn is_loose(structure: &impl Structure, body: &Body) -> bool {
    body.solids.first().is_some_and(|&solid| structure.part(solid).is_none())
}

pub(crate) fn edit_links(world: &mut World, node: Id, edit: impl FnOnce(&mut Vec<Id>)) {
    world.resource_mut::<Networks>().forget(node);
    if let Some(mut part) = world.by_id_mut::<Part>(node) {
        edit(&mut part.links);
    } else if let Some(mut joint) = world.by_id_mut::<Joint>(node) {
        edit(&mut joint.links);
    }
}

pub(crate) fn connect(world: &mut World, connection: Connection) -> Id {
    let ends = [connection.part, connection.other];
    let id = world.spawn_with_id(connection);
    ends.into_iter().for_each(|node| edit_links(world, node, |links| links.push(id)));
    id
}

/// Removes a connection, and returns the nodes that it joined.
pub(crate) fn disconnect(world: &mut World, id: Id) -> Vec<Id> {
    let Some(ends) = world.by_id::<Connection>(id).map(|link| [link.part, link.other]) else { return Vec::new() };
    world.despawn_id(id);
    ends.into_iter().for_each(|node| edit_links(world, node, |links| links.retain(|&link| link != id)));
    ends.into()
}

//! What is saved of a frame.

use std::collections::BTreeMap;

use bevy::{math::DVec3, prelude::*};
use loadpath_bodies::{Pose, Solid};
use loadpath_core::Id;
use loadpath_mechanics::dynamics::{Motion, Set};
use serde::{Deserialize, Serialize};

/// The state of a part or a joint of a frame. One that lacks it has not been solved yet.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Flex {
    /// A slender part is solved as several equal segments along `axis`. Any other has one.
    pub(super) nodes: Vec<Motion>,
    pub(super) axis: usize,
    /// What the links between its segments have kept.
    pub(super) seams: Vec<Option<Set>>,
    /// How far the ends and the middle of each segment have moved, in its body's axes. It is empty unless the
    /// part is a length of a beam or a bar.
    pub(super) spine: Vec<Vec3>,
    /// Whether a support held it.
    pub(super) is_held: bool,
}

impl Flex {
    /// The axis of the part that its spine runs along, and the shift of each of the evenly spaced points on that.
    pub fn spine(&self) -> (usize, &[Vec3]) {
        (self.axis, &self.spine)
    }

    /// Where a point of its solid now is in the body's frame, along the bent curve.
    pub fn follow(&self, solid: &Solid, body: Pose, local: Vec3) -> Vec3 {
        let count = self.nodes.len() as f32;
        let place = (local[self.axis % 3] / solid.shape.size()[self.axis % 3] + 0.5) * count;
        let segment = place.floor().min(count - 1.0).max(0.0);
        let found =
            self.spine.get(2 * segment as usize..2 * segment as usize + 3).zip(self.nodes.get(segment as usize));
        let Some((&[start, middle, end], node)) = found else { return solid.present_pose().point(local) };
        // The parabola through the segment's three points.
        let share = 2.0 * (place - segment) - 1.0;
        let shift = middle + 0.5 * share * (end - start) + 0.5 * share * share * (start + end - 2.0 * middle);
        let off_axis = solid.pose.rotation * local.reject_from_normalized(Vec3::AXES[self.axis % 3]);
        let turn = body.rotation.inverse() * node.turn.as_quat() * body.rotation;
        solid.pose.point(local) + shift + (turn * off_axis - off_axis)
    }

    /// That of a support which is new or has been moved, under a frame that is to go on as it is.
    pub(crate) fn of_held_joint() -> Self {
        Self { is_held: true, ..default() }
    }

    /// Whether its middle lies further than this from the line between its ends.
    pub(crate) fn bows_by(&self, limit_m: f32) -> bool {
        let [start, .., end] = self.spine[..] else { return false };
        self.spine[self.spine.len() / 2].distance(start.midpoint(end)) > limit_m
    }

    /// Those of its two halves across an axis, and what the section between them has kept. `offset_m` runs from its
    /// center to the second half's, in world axes as it was built.
    pub(crate) fn halved(&self, axis: usize, offset_m: DVec3) -> ([Self; 2], Option<Set>) {
        let half = self.nodes.len() / 2;
        if axis != self.axis || half == 0 {
            let whole = self.nodes.get(half).copied().unwrap_or_default();
            let whole = if half == 0 {
                whole
            } else {
                Motion::new(whole.at_m.midpoint(self.nodes[half - 1].at_m), whole.turn, whole.velocity)
            };
            return ([-offset_m, offset_m].map(|arm_m| Self { nodes: vec![whole.carrying(arm_m)], ..default() }), None);
        }
        let seam = |place: usize| self.seams.get(place).copied().flatten();
        let halves = [0, half].map(|first| Self {
            nodes: self.nodes[first..first + half].to_vec(),
            seams: (first..first + half - 1).map(seam).collect(),
            axis,
            ..default()
        });
        (halves, seam(half - 1))
    }
}

/// How a connection of a frame has given way without breaking.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Give {
    pub set: Option<Set>,
    /// The plastic strain that it, or the length of beam beside it, has been left with, and all that it has been through.
    pub strains: [f64; 2],
    /// Once it has yielded: whether that was from buckling.
    pub has_buckled: Option<bool>,
}

/// The state of a frame as a whole. It is on the frame's body.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sway {
    pub is_quiet: bool,
    /// It is to go straight to its static shape, as a new frame does.
    #[serde(default)]
    pub(super) resettles: bool,
    /// For how long nothing has moved or changed.
    pub(super) calm_ticks: u32,
    /// Each link's damping over its stiffness, for each unit of its damping ratio.
    pub(super) relaxation_s: Option<f64>,
    /// The force and the torque on each loaded part, when it was last disturbed.
    pub(super) resting_loads: Vec<(Id, [Vec3; 2])>,
    pub springs: usize,
    pub(super) bearings: Vec<Bearing>,
}

impl Sway {
    pub fn stir(&mut self) {
        (self.is_quiet, self.calm_ticks) = (false, 0);
    }
}

/// A point at which a part presses on something.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Bearing {
    pub part: Id,
    /// In the part's frame.
    pub local: Vec3,
    pub on: Base,
    /// The point of the ground, or the center of the other solid, when this was last solved.
    pub base_at: Vec3,
    /// On the part: what the contact's stiffness holds, and the normal force with its damping.
    pub force_n: DVec3,
    pub pressing_n: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Base {
    Ground,
    /// A solid that is fixed, or part of another frame.
    Obstacle(Id),
    /// A solid of a free body. All the contacts with it count as one.
    Rider(Id),
}

/// The free bodies that hang clear on a frame's springs, each with how long it has been calm. Single precision would
/// put a stiff cable out by kilonewtons.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hanging(pub(super) BTreeMap<Id, (Motion, u32)>);

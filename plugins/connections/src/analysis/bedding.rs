//! Carrying the parts that lie on the ground: a bed of springs that push and do not pull, after Winkler.
//!
//! Rapier gives a rigid group's weight to a few of its contacts, by chance, and gives an anchored group none.
//! The bed takes the same resultant and shares it out by stiffness.

use bevy::prelude::*;
use loadpath_bodies::{Mobility, Pose};
use loadpath_core::{Id, Materials};
use loadpath_mechanics::frame::{Frame, Link, Node, NodeLoad, Pad, PointLoad, Solution};
use loadpath_terrain::Terrain;

use super::assembly::Member;
use crate::Structure;

/// The bed is as stiff as a layer of the ground this deep: k = E/H.
const LAYER_M: f64 = 1.0;
/// Four springs at Gauss's points, ±1/√3, resist tilting exactly as an even bed does.
const GAUSS_POINT: f32 = 0.577_350_26;
/// The share of its stiffness that a spring keeps once it has lifted, so that a tipping frame can be solved.
const LIFTED_SHARE: f64 = 1e-3;
/// The stiffness against sliding, as a share of that against sinking. It is low, since friction is not checked.
pub(crate) const SLIDING_SHARE: f64 = 1e-2;
/// Lifted springs are let go and the frame solved again, this many times at most.
const MOST_ROUNDS: usize = 4;

/// What the ground under an assembly is like. It is a pure function of the poses and the terrain.
#[derive(Default)]
pub(crate) struct Bedding {
    /// The first body's pose and the terrain's revision, when it was last looked at.
    seen: Option<(Pose, u64)>,
    /// In the assembly's axes, with all of them pressed.
    pads: Vec<Pad>,
    /// For each member, the share of its underside that is carried. It is empty if none is.
    shares: Vec<f32>,
    /// Whether a part that is carried cannot move, so that Rapier says nothing of it.
    pub is_anchored: bool,
    /// The frames of the last solve, each with which pads were pressed in it.
    frames: Vec<(Vec<bool>, Frame)>,
}

/// The terrain and its materials, as of one revision.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub revision: u64,
    pub materials: &'a Materials,
}

impl Bedding {
    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    pub fn share_of(&self, member: usize) -> f32 {
        self.shares.get(member).copied().unwrap_or(0.0)
    }

    /// Looks at the ground again if it or the assembly has moved. Returns whether the bed has changed.
    pub fn refresh(
        &mut self,
        structure: &impl Structure,
        members: &[Member],
        bodies: &[(Id, Pose)],
        ground: Ground,
    ) -> bool {
        let seen = structure.body(bodies[0].0).map(|first| (first.pose, ground.revision));
        if std::mem::replace(&mut self.seen, seen) == seen {
            return false;
        }
        let mut found = Self { seen, ..default() };
        for (place, member) in members.iter().enumerate() {
            let Some(body) = member.body else { continue };
            found.lay(structure, (place, member), bodies[body].1, ground);
        }
        let has_changed = (&found.pads, found.is_anchored) != (&self.pads, self.is_anchored);
        if has_changed {
            *self = found;
        }
        has_changed
    }

    /// Puts four springs under a part, if it lies on the ground and is not founded.
    fn lay(
        &mut self,
        structure: &impl Structure,
        (node, member): (usize, &Member),
        body_pose: Pose,
        Ground { terrain, materials, .. }: Ground,
    ) -> Option<()> {
        let (solid, pose) = structure.placed(member.id).filter(|_| !member.is_founded)?;
        let bed = terrain.bed(solid.shape, pose)?;
        let youngs_pa = materials[terrain.surface(terrain.cell_at(pose.at.xz())?)].youngs_pa;
        let (local, quarter_m2) = (body_pose * solid.pose, 0.25 * f64::from(bed.area_m2()));
        self.pads.extend(bed.quarters.map(|(corner, share)| {
            let normal_n_m = youngs_pa / LAYER_M * quarter_m2 * f64::from(share).max(LIFTED_SHARE);
            Pad {
                node,
                at_m: local.point(bed.point(GAUSS_POINT * corner)).as_dvec3(),
                normal: (local.rotation * -bed.middle).as_dvec3().normalize(),
                normal_n_m,
                sliding_n_m: SLIDING_SHARE * normal_n_m,
            }
        }));
        self.shares.resize(node, 0.0);
        self.shares.push(bed.share());
        self.is_anchored |= structure.body(solid.body)?.mobility == Mobility::Fixed;
        Some(())
    }

    /// Solves the frame on its bed. It always starts with every spring pressed, so that the result does not
    /// depend on the tick before.
    pub fn solve(
        &mut self,
        nodes: &[Node],
        links: &[Link],
        loads: &[NodeLoad],
        points: &[PointLoad],
    ) -> Option<Solution> {
        let (mut kept, mut pressed) = (std::mem::take(&mut self.frames), vec![true; self.pads.len()]);
        loop {
            let frame = match kept.iter().position(|(known, _)| *known == pressed) {
                Some(place) => kept.swap_remove(place).1,
                None => Frame::on_pads(nodes, links, &self.pads_with(&pressed)).ok()?,
            };
            let solution = frame.solve(loads, points);
            let next: Vec<bool> = self.pads.iter().map(|pad| pad.lift_m(nodes, &solution) <= 0.0).collect();
            self.frames.push((pressed, frame));
            if self.frames.len() == MOST_ROUNDS || self.frames.iter().any(|(tried, _)| *tried == next) {
                return Some(solution);
            }
            pressed = next;
        }
    }

    fn pads_with(&self, pressed: &[bool]) -> Vec<Pad> {
        let soften = |(pad, &is_pressed): (&Pad, &bool)| {
            let share = if is_pressed { 1.0 } else { LIFTED_SHARE };
            Pad { normal_n_m: share * pad.normal_n_m, sliding_n_m: share * pad.sliding_n_m, ..*pad }
        };
        self.pads.iter().zip(pressed).map(soften).collect()
    }
}

/// Takes out the settlement of the whole, which leaves how the frame has bent about its first node.
pub(crate) fn remove_settlement(solution: &mut Solution, nodes: &[Node]) {
    let Some(&[shift, turn]) = solution.deflections.first() else { return };
    for (deflection, node) in solution.deflections.iter_mut().zip(nodes) {
        let arm = node.at_m - nodes[0].at_m;
        *deflection = [deflection[0] - shift - turn.cross(arm), deflection[1] - turn];
    }
}

//! Which structures are frames.
//!
//! The rest are rigid bodies, which Rapier moves: whatever is loose, and machines, which have a motor or a part that
//! swings on one hinge. It is all game rules.

use std::collections::BTreeSet;

use bevy::{math::DMat3, prelude::*};
use loadpath_bodies::{AsBuilt, Solids, Spring};
use loadpath_core::{Id, Materials};

use super::mesh::projection;
use crate::{Structure, Support};

/// Points closer than this to one another, or to one line, are on it. It is a game rule.
pub(crate) const IN_LINE_M: f32 = 0.01;
/// A tether holds a structure up if it rises by this share of its length.
const HANGING_SINE: f32 = 0.3;
/// With no support, a structure needs this many springs.
const FEWEST_SPRINGS: usize = 3;
/// A block is squat if it is no more than this many times as long as it is thick.
const SQUAT_SLENDERNESS: f32 = 4.0;
/// A structure that has broken goes on bending if it has no more parts and joints than this share of the solve budget.
/// Each break has it factored again, and steel is worth that for longer.
const BUDGET_SHARES: [f64; 2] = [0.1, 0.5];

/// Where a structure is held, by other than a clamp.
#[derive(Clone, Copy)]
struct Hold {
    at: Vec3,
    /// That of a hinge.
    axis: Option<Vec3>,
    is_spring: bool,
}

/// The points at which springs hold parts to the world or to other parts, and whether each can hold its part up.
pub(crate) struct Holds(Vec<(Id, Vec3, bool)>);

impl Holds {
    pub fn of<'a>(structure: &impl Structure, springs: impl IntoIterator<Item = &'a Spring>) -> Self {
        let mut holds = Vec::new();
        for spring in springs {
            let Some(points) = spring.points(&AsBuilt(structure)) else { continue };
            for (own, other) in [(0, 1), (1, 0)] {
                let is_firm = spring.ends[other].0.is_none_or(|solid| structure.part(solid).is_some());
                let rises = (points[other] - points[own]).normalize_or_zero().y > HANGING_SINE;
                let (holds_up, is_firm) = (rises || !spring.tether, is_firm && spring.stiffness_n_m > 0.0);
                holds.extend(spring.ends[own].0.filter(|_| is_firm).map(|solid| (solid, points[own], holds_up)));
            }
        }
        Self(holds)
    }

    /// What holds these nodes to the world, or `None` if one is clamped.
    fn on(&self, structure: &impl Structure, nodes: &[Id]) -> Option<Vec<Hold>> {
        let mut holds = Vec::new();
        for &node in nodes {
            let Some(support) = structure.joint(node).and_then(|joint| joint.support) else { continue };
            for (_, link) in structure.links_of(node) {
                let Some(pose) = link.pose(&AsBuilt(structure)) else { continue };
                let axis = link.hinge.filter(|_| !support.turns_freely()).map(|(axis, _)| pose.rotation * axis);
                if axis.is_none() && !support.turns_freely() {
                    return None;
                }
                holds.push(Hold { at: pose.at, axis, is_spring: false });
            }
        }
        // Guys hold what stands on a pin, and not what is loose.
        let stands = !holds.is_empty();
        let springs =
            self.0.iter().filter(|(solid, _, holds_up)| (stands || *holds_up) && nodes.binary_search(solid).is_ok());
        holds.extend(springs.map(|&(_, at, _)| Hold { at, axis: None, is_spring: true }));
        Some(holds)
    }

    /// The turns that a structure's pins have to resist to keep it from rolling over about the line through them, as a
    /// projection. A beam on two pins, or a flat frame that stands on them, is meant to stay in its plane.
    pub(super) fn steadied_turns(&self, structure: &impl Structure, nodes: &[Id]) -> Option<DMat3> {
        let (at, along) = free_line(&self.on(structure, nodes)?)?;
        match lie_about(structure, nodes, at, along) {
            Lie::Along => Some(projection(along)),
            Lie::Upright => Some(DMat3::IDENTITY - projection(along.cross(Vec3::Y))),
            Lie::Hanging | Lie::Aside => None,
        }
    }

    /// `nodes` are all those of one structure, in order of id.
    pub fn make_a_frame_of(
        &self,
        structure: &impl Structure,
        nodes: &[Id],
        materials: &Materials,
        solve_budget: usize,
    ) -> bool {
        let links = || nodes.iter().flat_map(|&node| structure.links_of(node)).map(|(_, link)| link);
        let holds = self.on(structure, nodes);
        if nodes.len() < 2 || holds.as_ref().is_some_and(|holds| !is_firm(structure, nodes, holds)) {
            return false;
        }
        if links().any(|link| link.hinge.is_some_and(|(_, motor)| motor.is_some())) {
            return false;
        }
        let solids = || nodes.iter().filter_map(|&node| structure.solid(node));
        if nodes.iter().any(|&node| structure.part(node).is_some_and(|part| part.broken)) {
            let is_ductile = solids().any(|solid| materials[solid.material].rupture_strain() > 0.0);
            let is_rubble = solids().all(|solid| {
                solid.shape.size().max_element() <= SQUAT_SLENDERNESS * solid.shape.size().min_element()
                    && materials[solid.material].is_stony()
            });
            return !is_rubble && nodes.len() as f64 <= BUDGET_SHARES[usize::from(is_ductile)] * solve_budget as f64;
        }
        !(links().any(|link| link.hinge.is_some()) && self.has_a_swinging_part(structure, nodes))
    }

    /// Whether any welded group is held at one point only.
    fn has_a_swinging_part(&self, structure: &impl Structure, nodes: &[Id]) -> bool {
        let mut waiting: BTreeSet<Id> = nodes.iter().copied().filter(|&node| structure.part(node).is_some()).collect();
        while let Some(start) = waiting.pop_first() {
            let group = structure.reach_from(start, false);
            group.iter().for_each(|node| _ = waiting.remove(node));
            let Some(holds) = self.on(structure, &group) else { continue };
            let hinges =
                group.iter().flat_map(|&node| structure.links_of(node)).filter(|(_, link)| link.hinge.is_some());
            let hinges = hinges.filter_map(|(_, link)| Some(link.pose(&AsBuilt(structure))?.at));
            let points: Vec<Vec3> = holds.iter().map(|hold| hold.at).chain(hinges).collect();
            if points.iter().all(|point| point.distance(points[0]) < IN_LINE_M) {
                return true;
            }
        }
        false
    }
}

/// A point and a direction of the line about which these holds leave a structure free to turn.
fn free_line(holds: &[Hold]) -> Option<(Vec3, Vec3)> {
    let arms = || holds.iter().map(|hold| hold.at - holds[0].at);
    let along = arms().max_by(|a, b| a.length().total_cmp(&b.length()))?.try_normalize()?;
    let mut across = arms().chain(holds.iter().filter_map(|hold| hold.axis));
    across.all(|arm| arm.cross(along).length() <= IN_LINE_M).then_some((holds[0].at, along))
}

/// How a structure lies about the line through its pins.
enum Lie {
    Along,
    /// Above it in one upright plane.
    Upright,
    /// Below it in one upright plane.
    Hanging,
    /// Out to the side, as a door or a seesaw does.
    Aside,
}

fn lie_about(structure: &impl Structure, nodes: &[Id], at: Vec3, along: Vec3) -> Lie {
    let (built, mut moment_kg_m, mut is_along) = (AsBuilt(structure), 0.0, true);
    let upward = Vec3::Y.reject_from_normalized(along).normalize_or_zero();
    for (solid, pose) in nodes.iter().filter_map(|&node| built.placed(node)) {
        let (arm, within_m) =
            ((pose.at - at).reject_from_normalized(along), IN_LINE_M + solid.shape.size().min_element());
        if (arm - upward * arm.dot(upward)).length() > within_m {
            return Lie::Aside;
        }
        moment_kg_m += solid.mass_kg * arm.dot(upward);
        is_along &= arm.length() <= within_m;
    }
    match (is_along, moment_kg_m >= 0.0) {
        (true, _) => Lie::Along,
        (false, true) => Lie::Upright,
        (false, false) => Lie::Hanging,
    }
}

/// Whether these hold a structure that has no clamp.
fn is_firm(structure: &impl Structure, nodes: &[Id], holds: &[Hold]) -> bool {
    if holds.iter().all(|hold| hold.is_spring) {
        return holds.len() >= FEWEST_SPRINGS;
    }
    let is_apart = holds.iter().any(|hold| hold.at.distance(holds[0].at) > IN_LINE_M);
    is_apart && free_line(holds).is_none_or(|(at, along)| !matches!(lie_about(structure, nodes, at, along), Lie::Aside))
}

impl Support {
    pub(crate) fn turns_freely(self) -> bool {
        matches!(self, Self::Pinned | Self::Roller { .. })
    }
}

//! Where a frame presses on the ground, on what is fixed, or on another frame. Rapier finds none of these.
//!
//! Each contact keeps its force from tick to tick and adds to it by how far it has moved. So parts that overlap as
//! they were built are not pushed apart.

use bevy::{math::DVec3, prelude::*};
use loadpath_bodies::{AsBuilt, Pose, Shape, Solid, Solids};
use loadpath_core::{Find, Id, TICK_S};
use loadpath_mechanics::dynamics::Contact;

use super::{
    mesh::{Mesh, rotation_of},
    scene::Scene,
    state::{Base, Bearing},
};
use crate::analysis::{assembly::Assembly, bedding::SLIDING_SHARE};

/// A contact is looked for this far ahead, beside what its part travels in two ticks.
pub(super) const FORESEEN_M: f32 = 0.02;
/// On ground of up to 84°, a point is no more than this many times as far above it as from it.
const STEEPEST_SECANT: f64 = 10.0;
/// Solids that were built further than this into one another pass through each other.
const BUILT_IN_M: f32 = 0.01;
/// A contact is as stiff as this share of the softer side's E times the part's thickness. It is a numerical choice.
const STIFFNESS_SHARE: f64 = 0.25;
/// Its damping is its stiffness times this, which stops what strikes it with no rebound.
const RELAXATION_S: f64 = 2.0 * TICK_S;
/// A contact that has moved by less than this over its part is the same one.
const SAME_POINT_M: f32 = 0.03;
/// A frame wakes when what it rests on has moved this far.
const SHIFTED_M: f32 = 1e-3;

/// A point of a part that is on or near a solid that Rapier does not let it feel.
#[derive(Clone, Copy)]
pub(super) struct Abutment {
    part: Id,
    other: Id,
    /// The point in the frame of each.
    locals: [Vec3; 2],
    normal: Vec3,
    gap_m: f32,
}

fn colliding(solid: &Solid, pose: Pose) -> (Shape, Pose) {
    let (shape, shift) = solid.colliding_shape();
    (shape, Pose { at: pose.point(shift), ..pose })
}

/// Whether two boxes meet. Each is given by its least corner and its greatest.
pub(crate) fn overlap([low, high]: [Vec3; 2], other: [Vec3; 2]) -> bool {
    low.cmple(other[1]).all() && high.cmpge(other[0]).all()
}

/// Those of one body's parts, as `solids` places them, each with the other's body if that is a frame.
pub(super) fn abutments(scene: &Scene, solids: &impl Solids, id: Id, reach_m: f32) -> Vec<(Abutment, Option<Id>)> {
    let reach = |solid: &Solid| reach_m + 2.0 * TICK_S as f32 * solid.bent.map_or(0.0, |bent| bent.velocity.length());
    let boxed = |id: Id| {
        let (solid, pose) = solids.placed(id)?;
        let half = solid.shape.reach(pose.rotation) + reach(solid);
        Some((id, solid, pose, [pose.at - half, pose.at + half]))
    };
    let Some(body) = solids.body(id) else { return Vec::new() };
    let own = || body.solids.iter().filter_map(|&part| boxed(part));
    let whole = |bounds: [Vec3; 2], more: [Vec3; 2]| [bounds[0].min(more[0]), bounds[1].max(more[1])];
    let bounds = body
        .flexing
        .map_or_else(|| own().map(|part| part.3).fold([Vec3::MAX, Vec3::MIN], whole), |flexing| flexing.bounds);
    let bounds = [bounds[0] - 2.0 * reach_m, bounds[1] + 2.0 * reach_m];
    let frames = scene
        .structure
        .solids
        .bodies
        .in_order_where(|other| other.flexing.is_some_and(|other| overlap(bounds, other.bounds)));
    let bending =
        frames.into_iter().filter(|&(other, _)| other != id).flat_map(|(_, other)| other.solids.iter().copied());
    let others = scene.physics.rigid_obstacles(bounds).into_iter().chain(bending).filter_map(boxed);
    let others: Vec<_> = others.filter(|other| other.1.body != id && overlap(bounds, other.3)).collect();
    let Some(region) = others.iter().map(|other| other.3).reduce(whole) else { return Vec::new() };

    let mut found = Vec::new();
    for (part, solid, pose, near) in own().filter(|part| overlap(part.3, region)) {
        for &(other, other_solid, other_pose, _) in others.iter().filter(|other| overlap(near, other.3)) {
            let ((shape, at), (other_shape, other_at)) = (colliding(solid, pose), colliding(other_solid, other_pose));
            let touches = shape.touches(at, other_shape, other_at, reach(solid).max(reach(other_solid)));
            let is_built_in = || {
                let [first, second] =
                    [part, other].map(|id| AsBuilt(solids).placed(id).map(|(solid, pose)| colliding(solid, pose)));
                first
                    .zip(second)
                    .is_none_or(|(first, second)| first.0.overlap_m(first.1, second.0, second.1) > BUILT_IN_M)
            };
            if touches.is_empty() || is_built_in() {
                continue;
            }
            for touch in touches {
                let locals = [pose, other_pose].map(|pose| pose.local(at.point(touch.local)));
                let abutment = Abutment { part, other, locals, normal: touch.normal, gap_m: touch.gap_m };
                found.push((abutment, other_solid.bent.map(|_| other_solid.body)));
            }
        }
    }
    found
}

impl Bearing {
    /// Whether what it presses on is still where it was.
    pub fn stands(&self, scene: &Scene) -> bool {
        let now = match self.on {
            Base::Ground => scene.terrain.height_at(self.base_at.xz()).map(|height_m| self.base_at.with_y(height_m)),
            Base::Obstacle(other) | Base::Rider(other) => scene.structure.placed(other).map(|(_, pose)| pose.at),
        };
        now.is_some_and(|now| now.distance(self.base_at) < SHIFTED_M)
    }
}

/// Adds contacts to a mesh, each with what it held in the tick before.
pub(super) struct Touching {
    /// In order of part and base.
    before: Vec<Bearing>,
    /// Each with its place among the model's contacts.
    pub added: Vec<(usize, Bearing)>,
    /// While a frame is settled, nothing that touches slides, and every contact starts with no force.
    is_settling: bool,
}

impl Touching {
    pub fn new(scene: &Scene, frames: &[Id], is_settling: bool) -> Self {
        let sways = frames.iter().filter_map(|&frame| scene.sways.find(frame));
        let mut before: Vec<Bearing> = sways.flat_map(|sway| sway.bearings.iter().copied()).collect();
        before.sort_by_key(|bearing| (bearing.part, bearing.on));
        Self { before, added: Vec::new(), is_settling }
    }

    pub fn forget(&mut self) {
        self.before.clear();
    }

    /// Those between a part and one base.
    pub fn between(&mut self, part: Id, on: Base) -> &mut [Bearing] {
        let first = self.before.partition_point(|bearing| (bearing.part, bearing.on) < (part, on));
        let count = self.before[first..].partition_point(|bearing| (bearing.part, bearing.on) == (part, on));
        &mut self.before[first..first + count]
    }

    fn add(&mut self, mesh: &mut Mesh, bearing: Bearing, mut contact: Contact, friction: f64) {
        let apart_m = |known: &Bearing| known.local.distance(bearing.local);
        let near = self
            .between(bearing.part, bearing.on)
            .iter_mut()
            .filter(|known| known.pressing_n > 0.0 && apart_m(known) < SAME_POINT_M);
        if let Some(known) = near.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b))) {
            (contact.force_n, contact.before_n) = (known.force_n, std::mem::take(&mut known.pressing_n));
        }
        let normal_n = contact.force_n.dot(contact.normal);
        contact.gap_m = if normal_n > 0.0 { 0.0 } else { contact.gap_m.max(0.0) };
        contact.damping_n_s_m = RELAXATION_S * contact.stiffness_n_m;
        (contact.sliding_share, contact.grip_n) = match self.is_settling {
            true => (SLIDING_SHARE, if contact.gap_m == 0.0 { f64::INFINITY } else { 0.0 }),
            false => (1.0, friction * contact.before_n),
        };
        self.added.push((mesh.model.contacts.len(), bearing));
        mesh.model.contacts.push(contact);
    }

    pub fn add_abutments(&mut self, mesh: &mut Mesh, scene: &Scene, abutments: &[Abutment]) -> Option<()> {
        for &Abutment { part, other, locals, normal, gap_m } in abutments {
            let ((node, arm_m), far) = (mesh.locate(scene, part, locals[0])?, mesh.locate(scene, other, locals[1]));
            let (solid, (other_solid, other_pose)) = (scene.structure.solid(part)?, scene.structure.placed(other)?);
            let [own, others] = [solid, other_solid].map(|solid| &scene.materials[solid.material]);
            let thickness_m = solid.shape.size().min(other_solid.shape.size()).min_element();
            let contact = Contact {
                nodes: [Some(node), far.map(|(node, _)| node)],
                at_m: mesh.model.nodes[node].motion.carrying(arm_m).at_m,
                normal: normal.as_dvec3().normalize_or(DVec3::Y),
                gap_m: gap_m.into(),
                stiffness_n_m: STIFFNESS_SHARE * own.youngs_pa.min(others.youngs_pa) * f64::from(thickness_m),
                ..default()
            };
            self.add(
                mesh,
                bearing(part, locals[0], Base::Obstacle(other), other_pose.at),
                contact,
                0.5 * (own.friction + others.friction),
            );
        }
        Some(())
    }

    /// The bed of each part that was built lying on the ground, and the corners of any other that come near it.
    pub fn add_ground(
        &mut self,
        mesh: &mut Mesh,
        scene: &Scene,
        (span, assembly): (usize, &Assembly),
        reach_m: f32,
    ) -> Option<()> {
        let body = scene.structure.body(mesh.spans[span].body)?.pose;
        let (origin_m, turn) = (body.at.as_dvec3(), rotation_of(body));
        for pad in assembly.bedding.pads() {
            let (piece, part) = (&mesh.spans[span].pieces[pad.node], assembly.members[pad.node].id);
            let (node, normal) = (piece.node_at(turn * pad.at_m), turn * pad.normal);
            let (built_m, at_m) = (
                origin_m + turn * pad.at_m,
                mesh.model.nodes[node].motion.carrying(turn * pad.at_m - piece.built_m(node)).at_m,
            );
            let contact = Contact {
                nodes: [Some(node), None],
                at_m,
                normal,
                gap_m: (at_m - built_m).dot(normal),
                stiffness_n_m: pad.normal_n_m,
                ..default()
            };
            self.add_on_ground(mesh, scene, part, built_m, contact);
        }
        let highest_m = highest_ground_m(mesh, scene, span);
        for (place, member) in assembly
            .members
            .iter()
            .enumerate()
            .filter(|(place, member)| member.mass_kg > 0.0 && assembly.bedding.share_of(*place) == 0.0)
        {
            for node in mesh.spans[span].pieces[place].nodes.clone() {
                let (piece, motion) = (&mesh.spans[span].pieces[place], mesh.model.nodes[node].motion);
                let mut halves_m = [0, 1, 2].map(|axis| member.sides_m.col(axis) * 0.5);
                piece.axis.into_iter().for_each(|axis| halves_m[axis] /= piece.nodes.len() as f64);
                let radius_m = (halves_m[0] + halves_m[1] + halves_m[2]).length();
                let reach_m = f64::from(reach_m)
                    + 2.0 * TICK_S * (motion.velocity[0].length() + motion.velocity[1].length() * radius_m);
                let is_clear = |clearance_m: f64| clearance_m > 2.0 * radius_m + reach_m;
                if is_clear(motion.at_m.y - highest_m) || clearance_m(scene, motion.at_m).is_none_or(is_clear) {
                    continue;
                }
                let (solid, center_m) = (scene.structure.solid(member.id)?, origin_m + piece.built_m(node));
                let thickness_m = f64::from(solid.shape.size().min_element());
                // What was built in the ground stays free of it, or it would take the load from its own footing.
                let buried_m = if member.is_founded { FORESEEN_M.into() } else { -thickness_m };
                for corner in 0..8 {
                    let arm_m = turn
                        * (0..3)
                            .map(|axis| halves_m[axis] * if corner >> axis & 1 == 1 { 1.0 } else { -1.0 })
                            .sum::<DVec3>();
                    let at_m = motion.carrying(arm_m).at_m;
                    let Some(above_m) = clearance_m(scene, at_m).filter(|&above_m| above_m < STEEPEST_SECANT * reach_m)
                    else {
                        continue;
                    };
                    if clearance_m(scene, center_m + arm_m).is_some_and(|built_m| built_m <= buried_m) {
                        continue;
                    }
                    let Some(cell) = scene.terrain.cell_at(at_m.as_vec3().xz()) else { continue };
                    let normal = scene.terrain.normal(cell).as_dvec3().normalize();
                    let gap_m = above_m * normal.y;
                    if gap_m < reach_m {
                        let youngs_pa = scene.materials[scene.terrain.surface(cell)]
                            .youngs_pa
                            .min(scene.materials[solid.material].youngs_pa);
                        let stiffness_n_m = STIFFNESS_SHARE * youngs_pa * thickness_m;
                        let contact =
                            Contact { nodes: [Some(node), None], at_m, normal, gap_m, stiffness_n_m, ..default() };
                        self.add_on_ground(mesh, scene, member.id, center_m + arm_m, contact);
                    }
                }
            }
        }
        Some(())
    }

    fn add_on_ground(
        &mut self,
        mesh: &mut Mesh,
        scene: &Scene,
        part: Id,
        built_m: DVec3,
        contact: Contact,
    ) -> Option<()> {
        let (built, at) = (AsBuilt(&scene.structure), contact.at_m.as_vec3());
        let (solid, pose) = built.placed(part)?;
        let ground = &scene.materials[scene.terrain.surface(scene.terrain.cell_at(at.xz())?)];
        let bearing =
            bearing(part, pose.local(built_m.as_vec3()), Base::Ground, at.with_y(scene.terrain.height_at(at.xz())?));
        self.add(mesh, bearing, contact, 0.5 * (scene.materials[solid.material].friction + ground.friction));
        Some(())
    }
}

/// No node of a structure has higher ground under it.
fn highest_ground_m(mesh: &Mesh, scene: &Scene, span: usize) -> f64 {
    let pieces = &mesh.spans[span].pieces;
    let places = pieces
        .iter()
        .flat_map(|piece| &mesh.model.nodes[piece.nodes.clone()])
        .map(|node| node.motion.at_m.xz().as_vec2());
    let bounds = places.fold([Vec2::MAX, Vec2::MIN], |[min, max], at| [min.min(at), max.max(at)]);
    scene.terrain.greatest_around(bounds, 4 * pieces.len(), |cell| scene.terrain.heights()[cell] as f32).into()
}

pub(super) fn clearance_m(scene: &Scene, at_m: DVec3) -> Option<f64> {
    scene.terrain.height_at(at_m.as_vec3().xz()).map(|ground_m| at_m.y - f64::from(ground_m))
}

pub(super) fn bearing(part: Id, local: Vec3, on: Base, base_at: Vec3) -> Bearing {
    Bearing { part, local, on, base_at, force_n: DVec3::ZERO, pressing_n: 0.0 }
}

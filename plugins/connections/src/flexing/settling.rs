//! Loading a mesh, and putting a frame that is new in its static shape with what rests on it or hangs from it.

use bevy::{math::DVec3, prelude::*};
use loadpath_bodies::{Load, Solids};
use loadpath_core::{Id, TICK_S, Tick};
use loadpath_mechanics::{GRAVITY_M_S2, Portable, frame::Wrench};

use super::{
    coupling::{Couplings, Group},
    first_order::FirstOrder,
    mesh::{Mesh, Start},
    riders::Riders,
    scene::Scene,
    touching::{Touching, clearance_m},
};
use crate::{Structure, Support, analysis::assembly::Assembly};

/// The ground and other structures are looked for this far from a frame that has yet to sag.
pub(super) const SETTLING_REACH_M: f32 = 0.5;
/// A body that is faster than this is no part of a static shape.
const RESTING_M_S: f32 = 0.25;
/// A body has rolled, swung or dropped, and not just gone with the frame, if it has moved this much further than that.
const STRAYED_M: f64 = 0.05;

/// A mesh with all that is tied to it or presses on it.
pub(super) struct Surroundings {
    pub riders: Riders,
    pub springs: Vec<Id>,
    pub touching: Touching,
}

impl Mesh {
    /// Sets gravity and the loads on the structures. Unless it is `moving`, whatever shakes, alternates or grows is left out.
    pub fn load<'a>(
        &mut self,
        assemblies: &[&Assembly],
        scene: &Scene,
        loads: impl Iterator<Item = &'a Load>,
        moving: bool,
    ) {
        let ground_g = if moving { scene.shaking.now_g.as_dvec2() } else { default() };
        self.model.field_m_s2 = -GRAVITY_M_S2 * DVec3::new(ground_g.x, 1.0, ground_g.y);
        self.model.clear_surroundings();
        self.model.nodes.iter_mut().for_each(|node| (node.load, node.drive_m) = default());
        let (start, end) = (*scene.tick, Tick(scene.tick.0 + 1));
        for (span, assembly) in self.spans.iter().zip(assemblies) {
            for &place in &span.driven {
                let Some(joint) = scene.structure.joint(assembly.members[place].id) else { continue };
                let node = &mut self.model.nodes[span.pieces[place].nodes.start];
                node.load.force_n = if moving { joint.force_n(end) } else { joint.steady_force_n(start) };
                if let Some(Support::Shaking { amplitude, hertz }) = joint.support.filter(|_| moving) {
                    let swing = |tick: Tick| (std::f64::consts::TAU * f64::from(hertz) * tick.seconds()).sine();
                    node.drive_m = amplitude.as_dvec3() * (swing(end) - swing(start));
                }
            }
        }
        for load in loads {
            self.add_load(scene, load);
        }
    }

    fn add_load(&mut self, scene: &Scene, load: &Load) -> Option<()> {
        let (nodes, (_, pose)) = (self.piece(load.on)?.nodes.clone(), scene.structure.placed(load.on)?);
        let (force_n, torque_nm) = (load.force_n.as_dvec3(), load.torque_nm.as_dvec3());
        let add = |mesh: &mut Self, node: usize, wrench: Wrench| {
            let total = &mut mesh.model.nodes[node].load;
            (total.force_n, total.moment_nm) = (total.force_n + wrench.force_n, total.moment_nm + wrench.moment_nm);
        };
        // A load at the very center stands for one that is spread all along, such as the wind's.
        if load.at == pose.at {
            let share = 1.0 / nodes.len() as f64;
            nodes.for_each(|node| add(self, node, Wrench { force_n: force_n * share, moment_nm: torque_nm * share }));
        } else {
            let (node, arm_m) = self.locate(scene, load.on, pose.local(load.at))?;
            let moment_nm = torque_nm + (self.model.nodes[node].motion.turn * arm_m).cross(force_n);
            add(self, node, Wrench { force_n, moment_nm });
        }
        Some(())
    }

    /// Adds the springs, the ground, what is fixed, and these bodies, for a static solve.
    pub fn surround_at_rest(
        &mut self,
        assemblies: &[&Assembly],
        scene: &Scene,
        (group, couplings): (&Group, &Couplings),
        bodies: &[Id],
        is_fresh: bool,
    ) -> Option<Surroundings> {
        let (mut riders, mut touching) = (Riders::default(), Touching::new(scene, &group.frames, true));
        if is_fresh {
            touching.forget();
        }
        riders.add(self, scene, bodies.iter().copied());
        // Rapier has let each fall for a tick, which would stretch a stiff cable.
        riders.rewind_hanging(self, scene, couplings);
        let springs = riders.add_springs(self, scene, &group.springs);
        assemblies
            .iter()
            .enumerate()
            .try_for_each(|(span, assembly)| touching.add_ground(self, scene, (span, assembly), SETTLING_REACH_M))?;
        touching.add_abutments(self, scene, &group.abutments)?;
        riders.load(self, scene);
        riders.add_contacts(self, scene, couplings, &group.frames, &mut touching, true);
        Some(Surroundings { riders, springs, touching })
    }

    /// Whether a static shape is one that things would come to by bending alone.
    fn is_plausible(&self, before_m: &[DVec3], scene: &Scene) -> bool {
        let (model, own) = (&self.model, self.model.frame_nodes().len());
        let moved_m = |node: usize| model.nodes[node].motion.at_m.distance(before_m[node]);
        let sag_m = (0..own).map(moved_m).fold(0.0, f64::max);
        let is_knot = |node: usize| {
            model.springs.iter().filter(|spring| spring.ends.iter().any(|end| end.0 == Some(node))).count() > 1
        };
        let is_under = |at_m: DVec3| clearance_m(scene, at_m).is_some_and(|clearance_m| clearance_m < -STRAYED_M);
        (own..model.nodes.len()).all(|node| moved_m(node) < sag_m + STRAYED_M || is_knot(node))
            && (0..own).all(|node| {
                !is_under(model.nodes[node].motion.at_m)
                    || moved_m(node) < SETTLING_REACH_M.into()
                    || is_under(before_m[node])
            })
    }

    /// A frame on a shake table starts out moving with it.
    fn join_shaking(&mut self, assemblies: &[&Assembly], scene: &Scene) {
        for (span, _) in self.spans.iter().zip(assemblies) {
            let Some(body) = scene.structure.body(span.body) else { continue };
            let velocity = body.velocity.as_dvec3() + 0.5 * TICK_S * body.acceleration.as_dvec3();
            let nodes = span.pieces.iter().flat_map(|piece| piece.nodes.clone());
            nodes.for_each(|node| self.model.nodes[node].motion.velocity[0] = velocity);
        }
    }
}

pub(super) fn resting_bodies(scene: &Scene, group: &Group) -> Vec<Id> {
    let rests = |&id: &Id| scene.free_body(id).is_some_and(|body| body.velocity.length() < RESTING_M_S);
    group.bodies.iter().copied().filter(rests).collect()
}

/// The static shape of frames that are new or have new parts, and whether it carries all their loads. Where it does
/// not they are left at their limit, to fall from there. `None` if they have to go on from where they are.
pub(super) fn settle(
    assemblies: &[&Assembly],
    scene: &Scene,
    coupled: (&Group, &Couplings),
    loads: &[&Load],
) -> Option<(Mesh, Surroundings, bool)> {
    let resting = resting_bodies(scene, coupled.0);
    let attempt = |bodies: &[Id]| {
        let mut mesh = Mesh::new(assemblies, scene, Start::Mated)?;
        let is_fresh = mesh.spans.iter().flat_map(|span| &span.pieces).all(|piece| piece.is_new);
        mesh.look_up_limits(assemblies, scene);
        mesh.load(assemblies, scene, loads.iter().copied(), false);
        let surroundings = mesh.surround_at_rest(assemblies, scene, coupled, bodies, is_fresh)?;
        let before_m: Vec<DVec3> = mesh.model.nodes.iter().map(|node| node.motion.at_m).collect();
        let first_order = is_fresh.then(|| FirstOrder::of(&mut mesh.model, &before_m)).flatten();
        let reached =
            if is_fresh { mesh.model.settle(1.0, true) } else { f64::from(mesh.model.come_to_rest(f64::INFINITY)) };
        if reached == 1.0 && mesh.model.contacts.iter().any(|contact| contact.is_glued) {
            let resting_on = surroundings.touching.added.iter().map(|&(contact, _)| contact);
            resting_on.for_each(|contact| mesh.model.contacts[contact].is_glued = false);
            mesh.model.come_to_rest(STRAYED_M);
        }
        mesh.first_order = first_order.filter(|linear| reached == 1.0 && linear.describes(&mesh.model, &before_m));
        let is_found = reached > 0.0 && mesh.is_plausible(&before_m, scene);
        mesh.join_shaking(assemblies, scene);
        is_found.then_some((mesh, surroundings, reached == 1.0))
    };
    attempt(&resting).or_else(|| if resting.is_empty() { None } else { attempt(&[]) })
}

/// A mesh that goes on from where its frames are, with any new part fitted to them.
pub(super) fn fitted(assemblies: &[&Assembly], scene: &Scene) -> Option<Mesh> {
    let mut mesh = Mesh::new(assemblies, scene, Start::Fitted)?;
    if mesh.spans.iter().flat_map(|span| &span.pieces).all(|piece| piece.is_new) {
        mesh.join_shaking(assemblies, scene);
    }
    mesh.look_up_limits(assemblies, scene);
    Some(mesh)
}

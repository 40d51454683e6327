//! The natural frequencies and the buckling load of each structure as it was built.
//!
//! It is the solver that moves frames, on a finer mesh, since it also gives modes that the clock is too slow for.

use std::collections::BTreeSet;

use bevy::{ecs::system::SystemParam, math::DVec3, prelude::*};
use loadpath_bodies::{AsBuilt, Load, Pose, Solids};
use loadpath_core::{Find, Id};

use super::{
    coupling::{self, Couplings, Group},
    mesh::{Mesh, Start, rotation_of},
    scene::Scene,
    settling::resting_bodies,
    touching::{self, FORESEEN_M},
};
use crate::{Structure, analysis::assembly::Assembly};

/// Each run of beam gets this many segments, which puts its own third mode within 0.3%.
const SEGMENTS: f64 = 36.0;
/// A structure of many runs gets fewer, to keep to about this many nodes. Its low modes bend each run only once.
const MOST_NODES: f64 = 12_000.0;
/// How closely the modes are found. Their values are then good to about its square.
const TOLERANCE: f64 = 1e-3;
/// The buckling load is found under this share of the loads, where the frame is still as it was built.
const LINEAR_SHARE: f64 = 1e-2;

/// Reads the structures of a world, to find their modes.
#[derive(SystemParam)]
pub struct ModalQuery<'w, 's>(Scene<'w, 's>);

/// One structure, or several that springs tie together, ready to be solved on any thread.
pub struct ModalProblem {
    /// One for the frequencies and one for the buckling load, since each is loaded differently.
    meshes: [Mesh; 2],
    /// Each part with its span and its place there, and its body's pose.
    parts: Vec<(Id, usize, usize, Pose)>,
}

/// How the parts move in a mode, the farthest by 1 m.
#[derive(Clone, Debug, Default)]
pub struct Shape(pub Vec<(Id, PartShape)>);

/// In its body's axes.
#[derive(Clone, Debug, Default)]
pub struct PartShape {
    /// The shift of its center, and its turn as a rotation vector.
    pub deflection: [Vec3; 2],
    /// As [`Flex::spine`](crate::Flex::spine).
    pub axis: usize,
    pub spine: Vec<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub struct Modes {
    pub parts: usize,
    pub center: Vec3,
    /// From the lowest, each with its frequency in hertz.
    pub vibrations: Vec<(f64, Shape)>,
    /// The multiple of its loads and its weight that buckles it, if any does.
    pub buckling: Option<(f64, Shape)>,
}

impl ModalQuery<'_, '_> {
    /// The one with the most parts first.
    pub fn problems(&self) -> Vec<ModalProblem> {
        let (scene, structure) = (&self.0, &self.0.structure);
        let joined = structure.parts.in_order_where(|part| !part.links.is_empty());
        let bodies: BTreeSet<Id> = joined.iter().filter_map(|&(id, _)| Some(structure.solid(id)?.body)).collect();
        let (couplings, tied) =
            (Couplings::of(scene), coupling::tied(scene, structure.springs.in_order().into_iter().map(|(id, _)| id)));
        let abutting = |body: Id| {
            touching::abutments(scene, &AsBuilt(structure), body, FORESEEN_M)
                .into_iter()
                .map(|(abutment, _)| (abutment, None))
                .collect()
        };
        let groups = couplings.groups(scene, (bodies.iter().copied(), &tied), |body| bodies.contains(&body), abutting);
        let mut problems: Vec<_> = groups.iter().filter_map(|group| self.problem(group, &couplings)).collect();
        problems.sort_by_key(|problem| std::cmp::Reverse(problem.parts.len()));
        problems
    }

    fn problem(&self, group: &Group, couplings: &Couplings) -> Option<ModalProblem> {
        let (scene, structure) = (&self.0, &self.0.structure);
        let firsts = group.frames.iter().filter_map(|&body| structure.body(body)?.solids.first().copied());
        let networks: BTreeSet<Vec<Id>> = firsts.map(|part| structure.reach_from(part, true)).collect();
        let mut assemblies = networks
            .iter()
            .map(|nodes| Assembly::of_frame(structure, &scene.materials, nodes))
            .collect::<Option<Vec<_>>>()?;
        assemblies.iter_mut().for_each(|assembly| _ = assembly.refresh_bed(structure, scene.ground()));
        let assemblies: Vec<&Assembly> = assemblies.iter().collect();
        let runs: usize = assemblies
            .iter()
            .map(|assembly| {
                assembly.members.iter().filter_map(|member| Some(member.run?.first)).collect::<BTreeSet<_>>().len()
            })
            .sum();
        let mesh = || {
            let mut mesh = Mesh::new(&assemblies, scene, Start::Straight(SEGMENTS.min(MOST_NODES / runs as f64)))?;
            mesh.load(
                &assemblies,
                scene,
                scene.outside_loads().filter(|load: &&Load| group.frames.contains(&load.body)),
                false,
            );
            mesh.surround_at_rest(&assemblies, scene, (group, couplings), &resting_bodies(scene, group), true)
                .map(|_| mesh)
        };
        let mut parts = Vec::new();
        for (span, assembly) in assemblies.iter().enumerate() {
            for (place, member) in assembly.members.iter().enumerate() {
                parts.extend(
                    structure
                        .solid(member.id)
                        .and_then(|solid| Some((member.id, span, place, structure.body(solid.body)?.pose))),
                );
            }
        }
        Some(ModalProblem { meshes: [mesh()?, mesh()?], parts })
    }
}

impl ModalProblem {
    pub fn includes(&self, part: Id) -> bool {
        self.parts.iter().any(|&(id, ..)| id == part)
    }

    /// Finds its lowest modes.
    pub fn solve(mut self, count: usize) -> Modes {
        let [loaded, light] = self.meshes.each_mut().map(|mesh| &mut mesh.model);
        let nodes = light.frame_nodes();
        let center = (nodes.iter().map(|node| node.motion.at_m).sum::<DVec3>() / nodes.len() as f64).as_vec3();
        // A cable's own tension does not grow from nothing with the loads, so it has to be there in full.
        let share = if light.springs.iter().any(|spring| spring.weight_n > 0.0) { 1.0 } else { LINEAR_SHARE };
        let mut reached = light.settle(share, false);
        if reached < share && share < 1.0 {
            reached = light.settle(LINEAR_SHARE * reached.max(LINEAR_SHARE * share), false);
        }
        let buckling = light.buckling(reached, TOLERANCE).filter(|_| reached > 0.0);
        // One that its loads buckle, or move as a mechanism, has its frequencies without them.
        let stands = buckling.as_ref().is_none_or(|buckling| buckling.factor * reached > 1.0)
            && loaded.settle(1.0, false) == 1.0;
        if !stands {
            light.field_m_s2 *= reached;
        }
        let vibrations = self.meshes[usize::from(!stands)].model.vibrations(TOLERANCE).take(count);
        Modes {
            parts: self.parts.len(),
            center,
            vibrations: vibrations.map(|mode| (mode.hertz, self.shape(&mode.shape))).collect(),
            buckling: buckling.map(|buckling| (buckling.factor * reached, self.shape(&buckling.shape))),
        }
    }

    fn shape(&self, motions: &[[DVec3; 2]]) -> Shape {
        let mesh = &self.meshes[0];
        let of_part = |&(id, span, place, body): &(Id, usize, usize, Pose)| {
            let (piece, to_body) = (&mesh.spans[span].pieces[place], rotation_of(body).conjugate());
            let shift_at = |built_m: DVec3| {
                let node = piece.node_at(built_m);
                (to_body * (motions[node][0] + motions[node][1].cross(built_m - piece.built_m(node)))).as_vec3()
            };
            let points = if piece.axis.is_some() { piece.nodes.len().min(4) * 2 + 1 } else { 0 };
            let spine = (0..points)
                .map(|point| shift_at(piece.center_m + piece.length_m * (point as f64 / (points - 1) as f64 - 0.5)));
            let turn = (to_body * motions[piece.node_at(piece.center_m)][1]).as_vec3();
            (
                id,
                PartShape {
                    deflection: [shift_at(piece.center_m), turn],
                    axis: piece.axis.unwrap_or(0),
                    spine: spine.collect(),
                },
            )
        };
        let mut parts: Vec<(Id, PartShape)> = self.parts.iter().map(of_part).collect();
        // A beam that only twists shifts nowhere, so a turn counts as the shift of a short arm.
        let sizes = parts
            .iter()
            .flat_map(|(_, part)| part.spine.iter().copied().chain([part.deflection[0], 0.3 * part.deflection[1]]));
        let largest = sizes.map(Vec3::length).fold(f32::MIN_POSITIVE, f32::max);
        for (_, part) in &mut parts {
            part.spine.iter_mut().chain(&mut part.deflection).for_each(|shift| *shift /= largest);
        }
        parts.sort_by_key(|part| part.0);
        Shape(parts)
    }
}

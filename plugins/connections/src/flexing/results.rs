//! From a solved mesh to the parts, the connections and the bodies.

use bevy::{
    math::{DQuat, DVec3},
    prelude::*,
};
use loadpath_bodies::{Bent, Body, Corrections, Flexing, FramedSprings, Mobility, Pose, Solid, Solids};
use loadpath_core::{Find, Id, LookupMut, TICK_S, Tick};
use loadpath_mechanics::{
    dynamics::{Model, Stepped, cable_tension_n},
    frame::Solution,
};

use super::{
    Flex, Sway,
    mesh::{Piece, Span, rotation_of},
    solving::Solved,
    state::{Bearing, Hanging},
    stepping::Meshes,
};
use crate::{
    Connection, StructureQuery,
    analysis::{
        assembly::Assembly,
        networks::{Networks, Outcome},
    },
    groups::regroup,
};

/// A body that a solve has moved by less than this is left as Rapier has it.
const UNMOVED_M: f64 = 1e-7;

/// A moving frame of more links than this, with no body on it, is reshaped and checked in every second tick only.
const MOST_PROMPT_LINKS: usize = 500;

/// The point at each end of a piece's segments, and in the middle of each.
fn spine_m<'a>(piece: &'a Piece, model: &'a Model) -> impl Iterator<Item = DVec3> + 'a {
    let (count, half_m) = (piece.nodes.len(), piece.length_m / (2 * piece.nodes.len()) as f64);
    (0..=2 * count).map(move |point| {
        let end = |side: usize, node: usize| {
            let free = || model.nodes[node].motion.carrying(half_m * (2.0 * side as f64 - 1.0)).at_m;
            piece.ends[side].map_or_else(free, |(link, side)| model.section_m(link, side))
        };
        match point {
            0 => end(0, piece.nodes.start),
            _ if point == 2 * count => end(1, piece.nodes.end - 1),
            _ if point % 2 == 0 => model.section_m(piece.seams.start + point / 2 - 1, 0),
            _ => model.nodes[piece.nodes.start + point / 2].motion.at_m,
        }
    })
}

/// Stores all that the next step needs of a piece.
fn store(flex: &mut Flex, piece: &Piece, model: &Model) {
    flex.nodes.clear();
    flex.nodes.extend(model.nodes[piece.nodes.clone()].iter().map(|node| node.motion));
    flex.seams.clear();
    flex.seams.extend(piece.seams.clone().map(|seam| model.set(seam).copied()));
}

/// Stores a piece's shape. Returns its shift and its turn as a whole, in its body's axes, and its velocity and spin.
fn reshape(
    flex: &mut Flex,
    piece: &Piece,
    model: &Model,
    (origin_m, to_body): (DVec3, DQuat),
) -> (DVec3, DQuat, [DVec3; 2]) {
    let nodes = &model.nodes[piece.nodes.clone()];
    flex.spine.clear();
    let first = nodes[0].motion;
    let [before, after] = [(nodes.len() - 1) / 2, nodes.len() / 2].map(|node| nodes[node].motion);
    let Some(axis) = piece.axis else {
        return (
            to_body * (first.at_m - origin_m - piece.center_m),
            to_body * first.turn * to_body.conjugate(),
            first.velocity,
        );
    };
    let (step_m, mut ends_m) = (piece.length_m / (2 * nodes.len()) as f64, [DVec3::ZERO; 2]);
    for (point, at_m) in spine_m(piece, model).enumerate() {
        let built_m = origin_m + piece.center_m + step_m * (point as f64 - nodes.len() as f64);
        flex.spine.push((to_body * (at_m - built_m)).as_vec3());
        ends_m[usize::from(point > 0)] = at_m;
    }
    flex.axis = axis;
    // It lies along the chord between its ends, so that the pieces of a beam meet.
    let middle = if nodes.len() == 1 { first.turn } else { before.turn.lerp(after.turn, 0.5) };
    let (tangent, chord) = ((middle * piece.length_m).normalize(), (ends_m[1] - ends_m[0]).normalize_or_zero());
    let onto_chord =
        DQuat::from_vec4(tangent.cross(chord).extend(1.0 + tangent.dot(chord)).normalize_or(bevy::math::DVec4::W));
    let velocity =
        [0, 1].map(|kind| nodes.iter().map(|node| node.motion.velocity[kind]).sum::<DVec3>() / nodes.len() as f64);
    (
        to_body * (ends_m[0].midpoint(ends_m[1]) - origin_m - piece.center_m),
        to_body * onto_chord * middle * to_body.conjugate(),
        velocity,
    )
}

/// Bends the parts of each frame that was solved, and hands its forces on to be rated.
pub(crate) fn bend(
    meshes: Res<Meshes>,
    mut networks: ResMut<Networks>,
    mut members: Query<(Option<&mut Flex>, Option<&mut Solid>)>,
    mut bodies: LookupMut<Body>,
    tick: Res<Tick>,
    mut commands: Commands,
) {
    for (_, mut body) in bodies.unordered_mut() {
        if let Some(flexing) = body.flexing.filter(|flexing| flexing.has_moved) {
            body.flexing = Some(Flexing { has_moved: false, ..flexing });
        }
    }
    let mut fresh = Vec::new();
    for (solved, mesh) in meshes.solved.iter().filter_map(|solved| Some((solved, meshes.of(solved)?))) {
        for (span, first) in mesh.spans.iter().zip(&solved.networks) {
            let Some((network, mut body)) = networks.found.get_mut(first).zip(bodies.find_mut(span.body)) else {
                continue;
            };
            let (Some(assembly), model) = (&network.assembly, &mesh.model) else { continue };
            let carries_bodies = model.nodes[model.frame_nodes().len()..].iter().any(|node| node.is_follower);
            let is_plain = solved.stepped == Some(Stepped::Whole) && !solved.is_quiet && !carries_bodies;
            let is_skipped = is_plain && model.link_count() > MOST_PROMPT_LINKS && tick.0.is_multiple_of(2);
            if is_skipped && body.flexing.is_some() && !solved.has_new_parts {
                for (piece, member) in span.pieces.iter().zip(&assembly.members) {
                    if let Ok((Some(mut flex), _)) = members.get_mut(member.entity) {
                        store(&mut flex, piece, model);
                    }
                }
                continue;
            }
            let (axes, mut bounds) =
                ((body.pose.at.as_dvec3(), rotation_of(body.pose).conjugate()), [Vec3::MAX, Vec3::MIN]);
            let mut deflections = Vec::with_capacity(span.pieces.len());
            for (piece, member) in span.pieces.iter().zip(&assembly.members) {
                let (Ok((flex, solid)), mut new) = (members.get_mut(member.entity), None) else { continue };
                let flex = flex.map_or_else(|| new.insert(Flex::default()), Mut::into_inner);
                flex.is_held = member.support.is_some();
                store(flex, piece, model);
                let (shift_m, turn, velocity) = reshape(flex, piece, model, axes);
                fresh.extend(new.map(|flex| (member.entity, flex)));
                let Some(solid) = solid.map(Mut::into_inner) else {
                    deflections.push([DVec3::ZERO; 2]);
                    continue;
                };
                let pose =
                    Pose { at: solid.pose.at + shift_m.as_vec3(), rotation: turn.as_quat() * solid.pose.rotation };
                let [velocity, spin] = velocity.map(|rate| rate.as_vec3());
                solid.bent = Some(Bent { pose, velocity, spin });
                let (at, reach) = (
                    body.pose.point(pose.at),
                    0.5 * solid.shape.size().length() + 2.0 * TICK_S as f32 * velocity.length(),
                );
                bounds = [bounds[0].min(at - reach), bounds[1].max(at + reach)];
                // It is the rotation vector to 1% as far as 0.5 rad, and is only drawn.
                deflections.push([shift_m, 2.0 * turn.xyz() * turn.w.signum()]);
            }
            body.flexing = Some(Flexing { bounds, has_moved: !solved.is_quiet || solved.stepped.is_none() });
            if solved.stepped != Some(Stepped::Unsolved) {
                let linear = mesh.first_order.as_ref().filter(|_| solved.stepped.is_none());
                let forces = |link: usize| linear.map_or_else(|| model.forces(link), |linear| linear.sections[link]);
                let reaction =
                    |node: usize| linear.map_or_else(|| model.reaction(node), |linear| linear.reactions[node]);
                let sections = (span.first_link..).take(assembly.sections.len()).map(forces).collect();
                let reactions = span.pieces.iter().map(|piece| reaction(piece.nodes.start)).collect();
                network.check.outcome = Outcome::Solved(Pose::default(), Solution { sections, reactions, deflections });
            }
        }
    }
    if !fresh.is_empty() {
        commands.insert_batch(fresh);
    }
}

/// The plastic strains of a section, or of the seams of its parts that are nearer to it than to any other.
fn strains(span: &Span, assembly: &Assembly, model: &Model) -> Vec<[f64; 2]> {
    let mut strains: Vec<_> =
        (span.first_link..).take(assembly.sections.len()).map(|link| model.plastic_strains(link)).collect();
    for (place, piece) in span.pieces.iter().enumerate() {
        for seam in piece.seams.clone().filter(|&seam| model.set(seam).is_some()) {
            let near = usize::from(2 * (seam - piece.seams.start) >= piece.seams.len());
            let at_end = piece.ends[near].or(piece.ends[1 - near]).map(|(link, _)| link - span.first_link);
            if let Some(section) =
                at_end.or_else(|| assembly.sections.iter().position(|section| section.members.contains(&place)))
            {
                strains[section] = [0, 1].map(|kind| strains[section][kind].max(model.plastic_strains(seam)[kind]));
            }
        }
    }
    strains
}

/// Stores what each connection has kept, and the state of each frame as a whole.
pub(crate) fn remember(
    meshes: Res<Meshes>,
    mut networks: ResMut<Networks>,
    mut connections: Query<&mut Connection>,
    mut sways: LookupMut<Sway>,
) {
    for (solved, mesh) in meshes.solved.iter().filter_map(|solved| Some((solved, meshes.of(solved)?))) {
        for (place, (span, first)) in mesh.spans.iter().zip(&solved.networks).enumerate() {
            let Some(assembly) = networks.found.get_mut(first).and_then(|network| network.assembly.as_mut()) else {
                continue;
            };
            for (index, strains) in strains(span, assembly, &mesh.model).into_iter().enumerate() {
                let (set, section) = (mesh.model.set(span.first_link + index), &mut assembly.sections[index]);
                let critical_load_n = solved.critical_loads_n.as_ref().map(|loads| loads[place][index]);
                let is_changed = set.is_some() || strains[1] > 0.0 || critical_load_n.is_some();
                let Some(connection) =
                    is_changed.then(|| connections.get_mut(section.entity).ok()).flatten().map(Mut::into_inner)
                else {
                    continue;
                };
                if set.is_some() || strains[1] > 0.0 {
                    let give = connection.give.get_or_insert_default();
                    (give.set, give.strains) = (set.copied(), strains);
                }
                connection.critical_load_n = critical_load_n.unwrap_or(connection.critical_load_n);
                section.take_critical_load(connection, &assembly.members);
            }
            let is_own = |&&(_, bearing): &&(usize, Bearing)| {
                assembly.members.binary_search_by_key(&bearing.part, |member| member.id).is_ok()
            };
            let bearings =
                solved.surroundings.touching.added.iter().filter(is_own).filter_map(|&(contact, bearing)| {
                    let contact = &mesh.model.contacts[contact];
                    (contact.before_n > 0.0).then_some(Bearing {
                        force_n: contact.force_n,
                        pressing_n: contact.before_n,
                        ..bearing
                    })
                });
            if let Some(mut sway) = sways.find_mut(span.body) {
                let Solved { is_quiet, calm_ticks, .. } = *solved;
                *sway = Sway { is_quiet, calm_ticks, bearings: bearings.collect(), ..solved.sways[place].clone() };
            }
        }
    }
}

/// The tension of each of the frames' springs that nothing can stretch, since both its ends are fixed.
pub(crate) fn fixed_tensions(structure: StructureQuery, framed: Res<FramedSprings>) -> Vec<(Id, f64)> {
    let is_fixed = |solid: Option<Id>| {
        let body = solid.and_then(|solid| structure.body(structure.solid(solid)?.body));
        body.is_none_or(|body| body.mobility != Mobility::Free && body.flexing.is_none())
    };
    let tension = |&id: &Id| {
        let spring = structure.springs.find(id).filter(|spring| spring.ends.iter().all(|end| is_fixed(end.0)))?;
        let [from, to] = spring.points(&structure)?;
        Some((
            id,
            cable_tension_n(spring.stiffness_n_m, spring.rest_length_m, spring.cable?.weight_n, (to - from).as_dvec3())
                [0],
        ))
    };
    framed.0.iter().filter_map(tension).collect()
}

/// Moves the bodies that were solved with a frame, and sets the tension of its springs.
pub(crate) fn move_riders(
    In(mut tensions): In<Vec<(Id, f64)>>,
    meshes: Res<Meshes>,
    framed: Res<FramedSprings>,
    mut hanging: ResMut<Hanging>,
    mut corrections: Corrections,
    mut commands: Commands,
) {
    if framed.0.is_empty() && !hanging.0.is_empty() {
        hanging.0.clear();
    }
    for (solved, mesh) in meshes.solved.iter().filter_map(|solved| Some((solved, meshes.of(solved)?))) {
        for (&id, node) in solved.surroundings.riders.0.iter().map(|(id, &node)| (id, &mesh.model.nodes[node])) {
            let Some((now, rates)) = corrections.motion_of(id) else { continue };
            let (motion, mut pose) =
                (node.motion, Pose { at: node.motion.at_m.as_vec3(), rotation: node.motion.turn.as_quat() });
            let mut velocity = motion.velocity.map(|rate| rate.as_vec3());
            match solved.stepped {
                None => velocity = [rates[0].with_y(0.0), rates[1]],
                // Rapier has stopped it at the surface, and it goes through that in the next tick.
                Some(Stepped::BrokenThrough) if node.is_follower => pose = now,
                _ => {}
            }
            if solved.is_quiet {
                corrections.put_to_sleep(id);
            } else if motion.at_m.distance(now.at.as_dvec3()) > UNMOVED_M || velocity != rates {
                corrections.place(id, pose, velocity);
            }
            if node.is_follower {
                hanging.0.remove(&id);
            } else {
                hanging.0.insert(id, (motion, solved.calm_ticks));
            }
        }
        tensions.extend(
            solved.surroundings.springs.iter().zip(&mesh.model.springs).map(|(&id, spring)| (id, spring.tension_n)),
        );
    }
    // A structure may have been a frame only by what held it up.
    let let_go: Vec<Id> = tensions
        .into_iter()
        .filter_map(|(id, tension_n)| corrections.set_tension(id, tension_n))
        .flatten()
        .flatten()
        .collect();
    if !let_go.is_empty() {
        commands.queue(move |world: &mut World| _ = regroup(world, let_go));
    }
}

//! What frames tell Rapier before its step: which springs are theirs, and how hard those last pulled.

use std::{collections::BTreeMap, ops::Range};

use bevy::prelude::*;
use loadpath_bodies::{FramedSprings, Load, Loads, Mobility, Solids, Spring};
use loadpath_core::{Find, Id, Lookup};
use petgraph::unionfind::UnionFind;

use super::{Sway, state::Base};
use crate::StructureQuery;

/// Where in this tick's [`Loads`] those that this crate posted are. The second follow the first.
#[derive(Resource, Default)]
pub(crate) struct OwnLoads {
    pub point_loads: Range<usize>,
    pub ties: Range<usize>,
}

/// Springs that share a free body are solved together: with a frame if any is tied to one, or is a cable.
fn framed<'a>(structure: &'a StructureQuery) -> Vec<(Id, &'a Spring)> {
    let springs = structure.springs.in_order();
    let (mut networks, mut first_on, mut framing) = (UnionFind::new(springs.len()), BTreeMap::new(), Vec::new());
    for (place, (_, spring)) in springs.iter().enumerate() {
        for id in spring.ends.iter().filter_map(|end| Some(structure.solid(end.0?)?.body)) {
            let Some(body) = structure.body(id) else { continue };
            if body.mobility == Mobility::Free {
                networks.union(place, *first_on.entry(id).or_insert(place));
            }
            framing.extend(body.flexing.map(|_| place));
        }
        framing.extend(spring.cable.map(|_| place));
    }
    let mut is_framed = vec![false; springs.len()];
    framing.into_iter().for_each(|place| is_framed[networks.find_mut(place)] = true);
    springs
        .into_iter()
        .enumerate()
        .filter(|(place, _)| is_framed[networks.find(*place)])
        .map(|(_, spring)| spring)
        .collect()
}

/// Posts the pull of each of the frames' springs, and the push of each frame on a solid that it rests against.
pub(crate) fn post(
    structure: StructureQuery,
    sways: Lookup<Sway>,
    mut loads: ResMut<Loads>,
    mut own: ResMut<OwnLoads>,
    mut inbox: ResMut<FramedSprings>,
) {
    let (springs, first) = (framed(&structure), loads.forces.len());
    inbox.0 = springs.iter().map(|&(id, _)| id).collect();
    let mut post = |on: Option<Id>, at: Vec3, force_n: Vec3| {
        let load = |on: Id| Some(Load { body: structure.solid(on)?.body, on, at, force_n, torque_nm: Vec3::ZERO });
        loads.forces.extend(on.and_then(load));
    };
    for (_, spring) in springs {
        let Some([from, to]) = spring.points(&structure) else { continue };
        let pull_n = (to - from).normalize_or_zero() * spring.tension_n as f32;
        let weight_n = Vec3::NEG_Y * spring.cable.map_or(0.0, |cable| 0.5 * cable.weight_n as f32);
        post(spring.ends[0].0, from, weight_n + pull_n);
        post(spring.ends[1].0, to, weight_n - pull_n);
    }
    for bearing in
        sways.in_order_where(|sway| !sway.bearings.is_empty()).into_iter().flat_map(|(_, sway)| &sway.bearings)
    {
        if let (Base::Obstacle(other), Some((_, pose))) = (bearing.on, structure.placed(bearing.part)) {
            post(Some(bearing.part), pose.point(bearing.local), bearing.force_n.as_vec3());
            post(Some(other), pose.point(bearing.local), -bearing.force_n.as_vec3());
        }
    }
    own.ties = first..loads.forces.len();
}

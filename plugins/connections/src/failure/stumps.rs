//! What breaks free leaves behind whatever of it was in the ground. The ground is only a sheet to a free body, and
//! would throw it out.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape, Solid, Solids, shorten};
use loadpath_core::{ById, Id};
use loadpath_terrain::Terrain;

use super::splitting::split;
use crate::{
    Breaks, Connection, Structure,
    analysis::networks::Networks,
    building::removal::{take_out, taken_with},
    graph::disconnect,
    groups::regroup,
};

/// A block no deeper than this only stands on the ground. It is twice what a resting body sinks into its contacts.
const STANDING_DEPTH_M: f32 = 0.01;
/// No thinner piece than this is left by a cut. It is a game rule.
const THINNEST_M: f32 = 0.05;
/// A cut is placed to within this.
const CUT_ERROR_M: f32 = 0.001;
/// A block longer than this is halved before it is cut, if the ground under it varies by more than [`EVEN_M`], and so on
/// for up to [`MOST_HALVINGS`] times. They are game rules.
const LONGEST_STEP_M: f32 = 2.5;
const EVEN_M: f32 = 0.25;
const MOST_HALVINGS: usize = 4;

enum Stump {
    /// The length at one end, as a vector in the part's axes.
    End(Vec3),
    Whole,
}

/// Cuts these bodies, which were held until now, off at the ground.
pub(super) fn leave_in_ground(world: &mut World, bodies: &[Id]) {
    let parts = bodies.iter().filter_map(|&body| world.body(body)).flat_map(|body| &body.solids);
    let mut parts: Vec<Id> = parts.copied().filter(|&part| stump_of(world, part).is_some()).collect();
    for _ in 0..MOST_HALVINGS {
        parts = parts.into_iter().flat_map(|part| halve_on_uneven_ground(world, part).unwrap_or(vec![part])).collect();
    }
    let stumps: Vec<(Id, Stump)> = parts.into_iter().filter_map(|part| Some((part, stump_of(world, part)?))).collect();
    if stumps.is_empty() {
        return;
    }
    let mass_kg = |world: &World| -> f64 {
        stumps.iter().filter_map(|(part, _)| world.solid(*part)).map(|solid| f64::from(solid.mass_kg)).sum()
    };
    let (before_kg, mut touched, mut buried) = (mass_kg(world), Vec::new(), Vec::new());
    for (part, stump) in &stumps {
        match *stump {
            Stump::End(cut_m) => touched.extend(cut_off(world, *part, cut_m).into_iter().flatten()),
            Stump::Whole => buried.push(*part),
        }
    }
    regroup(world, touched);
    let doomed = taken_with(world, &buried);
    take_out(world, doomed);
    world.resource_mut::<Breaks>().left_in_ground_kg += before_kg - mass_kg(world);
}

/// Lets the cut under a long block go in steps. One square cut would take all that shows at its downhill end.
fn halve_on_uneven_ground(world: &mut World, part: Id) -> Option<Vec<Id>> {
    let ((solid, pose), terrain) = (world.placed(part)?, world.get_resource::<Terrain>()?);
    let (Shape::Box { size }, false) = (solid.shape, world.part(part)?.beam) else { return None };
    let relief_m = |axis: usize| {
        let half = (pose.rotation * (0.5 * size * Vec3::AXES[axis])).xz();
        let heights_m =
            [-half, Vec2::ZERO, half].into_iter().filter_map(|offset| terrain.height_at(pose.at.xz() + offset));
        heights_m.clone().fold(f32::MIN, f32::max) - heights_m.fold(f32::MAX, f32::min)
    };
    let axis = (0..3).filter(|&axis| size[axis] > LONGEST_STEP_M).find(|&axis| relief_m(axis) > EVEN_M)?;
    let weld = split(world, part, axis)?;
    world.connection(weld).map(|weld| vec![weld.part, weld.other])
}

fn stump_of(world: &World, id: Id) -> Option<Stump> {
    let (terrain, is_beam, (solid, pose)) = (world.get_resource::<Terrain>()?, world.part(id)?.beam, world.placed(id)?);
    // A beam is drawn from a point on the ground, so its end dips in by up to its own depth, and it still lies on top.
    let standing_m = if is_beam { solid.shape.size().yz().max_element() } else { STANDING_DEPTH_M };
    let is_pinned = world.links_of(id).any(|(_, link)| world.joint(link.other).is_some_and(|at| at.support.is_some()));
    let burial_m = terrain.burial_m(solid.shape, pose);
    if burial_m <= standing_m || is_pinned || terrain.is_in_cave(pose.at) {
        return None;
    }
    let axes = if is_beam { &Vec3::AXES[..1] } else { &Vec3::AXES };
    let cuts = axes.iter().flat_map(|&axis| [-axis, axis]).filter_map(|end| clearing_cut_m(terrain, solid, pose, end));
    let share = |cut_m: &Vec3| (*cut_m / solid.shape.size()).length();
    let whole = (burial_m > solid.shape.reach(pose.rotation).y).then_some(Stump::Whole);
    cuts.min_by(|a, b| share(a).total_cmp(&share(b))).map(Stump::End).or(whole)
}

/// The shortest cut at one end that leaves a solid clear of the ground, if any does.
fn clearing_cut_m(terrain: &Terrain, solid: &Solid, pose: Pose, end: Vec3) -> Option<Vec3> {
    let clears = |length_m: f32| {
        let is_clear =
            |(left, offset): (Shape, Vec3)| terrain.burial_m(left, Pose { at: pose.point(offset), ..pose }) <= 0.0;
        solid.shape.without_end(end * length_m).is_some_and(is_clear)
    };
    let (mut too_short_m, mut enough_m) = (0.0, solid.shape.size().dot(end.abs()) - THINNEST_M);
    if enough_m <= 0.0 || !clears(enough_m) {
        return None;
    }
    while enough_m - too_short_m > CUT_ERROR_M {
        let middle_m = f32::midpoint(too_short_m, enough_m);
        *if clears(middle_m) { &mut enough_m } else { &mut too_short_m } = middle_m;
    }
    Some(end * enough_m)
}

/// Shortens a part, and drops the connections of the end that goes. Returns the nodes to regroup.
fn cut_off(world: &mut World, part: Id, cut_m: Vec3) -> Option<Vec<Id>> {
    let ((solid, pose), end) = (world.placed(part)?, cut_m.normalize());
    let face_m = 0.5 * solid.shape.size().dot(end.abs()) - cut_m.length();
    let is_beyond = |link: &Connection| link.pose(world).is_some_and(|frame| pose.local(frame.at).dot(end) > face_m);
    let links: Vec<(Id, bool)> = world.links_of(part).map(|(id, link)| (id, is_beyond(link))).collect();
    world.resource_mut::<Networks>().forget(part);
    let offset = shorten(world, part, cut_m)?.offset;
    let mut touched = vec![part];
    for (id, is_beyond) in links {
        if is_beyond {
            touched.extend(disconnect(world, id));
        } else if let Some(mut link) = world.by_id_mut::<Connection>(id).filter(|link| link.part == part) {
            link.frame.at -= offset;
        }
    }
    Some(touched)
}

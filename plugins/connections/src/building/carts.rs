//! Recognizing a cart from its axles, so that a copy, an undo or a redo builds a cart and not five loose bodies.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use loadpath_bodies::{CartSpec, Pivot, Solids};
use loadpath_core::{ById, Id};
use loadpath_mechanics::Portable;

use crate::graph::is_loose;

/// Each whole cart among these things, with the ids of its solids. A cart is built level, so one that
/// leans is set upright at the height of its highest wheel.
pub(super) fn carts_among(world: &World, ids: &BTreeSet<Id>) -> Vec<(CartSpec, Vec<Id>)> {
    let chosen = |body: Id| {
        let loose = world.body(body).filter(|body| is_loose(world, body))?;
        loose.solids.first().copied().filter(|solid| ids.contains(solid))
    };
    let mut beds: BTreeMap<Id, Vec<(Id, &Pivot)>> = BTreeMap::new();
    for (_, pivot) in world.all::<Pivot>() {
        if let (Some(bed), Some(wheel), Some(_)) = (pivot.other.and_then(chosen), chosen(pivot.body), pivot.motor) {
            beds.entry(bed).or_default().push((wheel, pivot));
        }
    }
    beds.into_iter().filter_map(|(bed, wheels)| cart_of(world, bed, &wheels)).collect()
}

/// Each wheel comes with its axle.
fn cart_of(world: &World, bed: Id, wheels: &[(Id, &Pivot)]) -> Option<(CartSpec, Vec<Id>)> {
    let ids: Vec<Id> = [bed].into_iter().chain(wheels.iter().map(|wheel| wheel.0)).collect();
    let placed = ids.iter().map(|&id| world.placed(id)).collect::<Option<Vec<_>>>()?;
    let [(bed, bed_pose), ref hubs @ ..] = placed[..] else { return None };
    let (radius_m, ahead) = (0.5 * hubs.first()?.0.shape.size().x, bed_pose.rotation * Vec3::X);
    let highest_m = hubs.iter().map(|(_, hub)| hub.at.y).fold(f32::MIN, f32::max);
    let cart = CartSpec {
        name: world.body(bed.body)?.name.clone(),
        at: bed_pose.at.with_y(highest_m - radius_m),
        heading: (-ahead.z).arctangent_over(ahead.x).to_degrees(),
        mass: placed.iter().map(|(solid, _)| solid.mass_kg).sum(),
        speed: wheels.first()?.1.motor?.speed * radius_m,
        sprung: wheels.first()?.1.sprung_kg.is_some(),
    };
    let is_whole = cart.bodies().iter().map(|body| body.shape).eq(placed.iter().map(|(solid, _)| solid.shape));
    (is_whole && cart.check().is_ok()).then_some((cart, ids))
}

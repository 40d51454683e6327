//! Mends the contacts that Parry gives small capsules, each of which can keep a pile of them moving.
//!
//! Two capsules get one point of contact. When they lie nearly parallel that point jumps from end
//! to end, and the upper one rocks for ever. So each capsule has a ball in each cap, which adds
//! nothing to its shape or its mass, and which touches only capsules that lie along it.

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::{query::details::closest_points_segment_segment_with_locations, shape::Segment},
    rapier::prelude::{
        self as rapier, ActiveHooks, Collider, ColliderBuilder, ContactModificationContext, Group, InteractionGroups,
        PairFilterContext, SolverFlags,
    },
};

use crate::{Pose, Shape, seams, slipping, wheels};

/// The collision group of the balls in the caps.
const CAPS: Group = Group::GROUP_2;
/// Axes within 16° of each other count as lying along each other. It is a numerical choice, wider than
/// the 9° that Parry takes for parallel at the size of a tube.
const ALONG_COSINE: f32 = 0.96;

/// For any collider but a capsule's shaft.
pub(crate) fn ignoring_caps() -> InteractionGroups {
    InteractionGroups::all().with_filter(!CAPS)
}

/// A solid's collider, followed by its caps if it is a capsule.
pub(crate) fn with_caps(whole: ColliderBuilder, shape: Shape, pose: Pose) -> Vec<ColliderBuilder> {
    let Shape::Capsule { radius, height } = shape else { return vec![whole.collision_groups(ignoring_caps())] };
    let [lower, upper] = [-1.0, 1.0].map(|side: f32| {
        let offset = Vec3::Y * side * (0.5 * height - radius);
        ColliderBuilder { shape: rapier::SharedShape::ball(radius), ..whole.clone() }
            .position(Pose { at: pose.point(offset), ..pose }.into())
            // Centered on the capsule, so that Parry skips the sum, which mixes up the axes of anything this light.
            .mass_properties(rapier::MassProperties::new(-offset, 0.0, Vec3::ZERO))
            .collision_groups(ignoring_caps().with_memberships(CAPS))
            .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS)
    });
    vec![whole.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS), lower, upper]
}

fn lie_along([first, second]: [&Collider; 2]) -> bool {
    (first.rotation() * Vec3::Y).dot(second.rotation() * Vec3::Y).abs() > ALONG_COSINE
}

pub(crate) struct Hooks {
    pub substep_s: f32,
}

impl rapier::PhysicsHooks for Hooks {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let colliders = [pair.collider1, pair.collider2].map(|handle| &pair.colliders[handle]);
        lie_along(colliders).then_some(SolverFlags::COMPUTE_IMPULSES)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let colliders = context.colliders;
        let pair = [context.collider1, context.collider2].map(|handle| &colliders[handle]);
        match pair.map(|collider| collider.shape().as_capsule()) {
            [Some(first), Some(second)] if lie_along(pair) => find_crossing(context, pair, [first, second]),
            [Some(capsule), None] => follow_roll(context, pair, 0, capsule.radius),
            [None, Some(capsule)] => follow_roll(context, pair, 1, capsule.radius),
            _ => {}
        }
        seams::smooth(context);
        wheels::true_up(context);
        slipping::mend(context, self.substep_s);
    }
}

fn skins_m(pair: [&Collider; 2]) -> f32 {
    pair[0].contact_skin() + pair[1].contact_skin()
}

/// Moves two capsules' contact to where they are truly nearest. Parry's test for parallel axes has a fixed
/// tolerance in m⁴, so at the size of a tube it takes 9° for parallel, and looks at one end only.
fn find_crossing(context: &mut ContactModificationContext, pair: [&Collider; 2], capsules: [&rapier::Capsule; 2]) {
    let (origin, unit_m) = (pair[0].translation(), capsules[0].radius);
    let [own, other] = [0, 1].map(|side| {
        let place = |end: Vec3| (pair[side].rotation() * end + (pair[side].translation() - origin)) / unit_m;
        Segment::new(place(capsules[side].segment.a), place(capsules[side].segment.b))
    });
    let (on_own, on_other) = closest_points_segment_segment_with_locations(&default(), &own, &other);
    let (from, to) = (own.point_at(&on_own) * unit_m, other.point_at(&on_other) * unit_m);
    let Some((normal, contact)) = (to - from).try_normalize().zip(context.solver_contacts.first_mut()) else { return };
    contact.anchor1 = origin + from + normal * capsules[0].radius;
    contact.anchor2 = origin + to - normal * capsules[1].radius;
    contact.dist = from.distance(to) - capsules[0].radius - capsules[1].radius - skins_m(pair);
    *context.normal = normal;
}

/// Brings the contacts of the capsule on one side of a pair back under its axis. Parry lets them turn with
/// it for up to 1°, and from there they drive a slow roll on against its rolling friction.
fn follow_roll(context: &mut ContactModificationContext, pair: [&Collider; 2], side: usize, radius_m: f32) {
    let normals = [pair[0].rotation() * context.manifold.local_n1, pair[1].rotation() * -context.manifold.local_n2];
    let normal = normals[1 - side];
    let shift = radius_m * (normals[1] - normals[0]);
    for contact in context.solver_contacts.iter_mut() {
        let mut ends = [contact.anchor1, contact.anchor2];
        ends[side] += shift;
        let gap_m = (ends[1] - ends[0]).dot(normal);
        ends[1 - side] = ends[side] + normal * if side == 0 { gap_m } else { -gap_m };
        [contact.anchor1, contact.anchor2] = ends;
        contact.dist = gap_m - skins_m(pair);
    }
    *context.normal = normal;
}

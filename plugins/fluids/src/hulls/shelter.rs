//! What lies inside a hull, and so meets what the hull holds in place of the fluid around it.

use bevy::prelude::*;
use loadpath_bodies::{Body, Pose, Shape, Solid};
use loadpath_core::Id;
use loadpath_mechanics::Portable;

use super::Hull;
use crate::{Fluid, immersion::Held};

/// A solid is looked for this far above its lowest point, which may have sunk a little into the floor.
const ABOVE_FLOOR_M: f32 = 0.05;

struct Shelter<'a> {
    hull: &'a Hull,
    body: &'a Body,
    frame: Pose,
    /// Of a ball around the hull.
    middle: Vec3,
    radius_m: f32,
}

/// The hulls where they now are, in order of id.
pub(crate) struct Shelters<'a>(Vec<Shelter<'a>>);

impl<'a> Shelters<'a> {
    pub(super) fn new(hulls: impl Iterator<Item = (&'a Hull, &'a Body)>) -> Self {
        let shelter = |(hull, body): (&'a Hull, &'a Body)| {
            let (frame, [low, high]) = (hull.form.frame(body.pose), hull.form.bounds());
            Shelter { hull, body, frame, middle: frame.point(low.midpoint(high)), radius_m: 0.5 * low.distance(high) }
        };
        Self(hulls.map(shelter).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What is held in the compartment in which a solid stands. Of hulls within hulls, the smallest counts.
    pub fn around(&self, solid: &Solid, pose: Pose) -> Option<(Fluid, Held)> {
        if self.is_empty() {
            return None;
        }
        let drop_m = (solid.shape.reach(pose.rotation).y - ABOVE_FLOOR_M).max(0.0);
        let points = [0.0, 0.5, 1.0].map(|share| pose.at - Vec3::Y * share * drop_m);
        // A hull's own boxes are not within its compartments, but its round parts may be.
        let own = matches!(solid.shape, Shape::Box { .. }).then_some(solid.body);
        self.holding(&points, own)
    }

    /// What is held around the first of these points that is in a compartment, in any hull but one.
    pub(super) fn holding(&self, points: &[Vec3], but: Option<Id>) -> Option<(Fluid, Held)> {
        let found = self.0.iter().filter(|shelter| Some(shelter.hull.body) != but).filter_map(|shelter| {
            let mut near = points.iter().filter(|at| at.distance_squared(shelter.middle) < shelter.radius_m.squared());
            near.find_map(|&at| Some((shelter, at, shelter.hull.form.compartment_at(shelter.frame.local(at))?)))
        });
        let (Shelter { hull, body, frame, .. }, at, index) =
            found.min_by(|a, b| a.0.radius_m.total_cmp(&b.0.radius_m))?;
        Some((hull.fluid, Held { level_m: frame.at.y + hull.levels_m[index], velocity: body.velocity_at(at).into() }))
    }

    /// Whether a solid is a part of a hull that faces only its dry compartments, such as a rib or a bulkhead.
    pub fn is_dry_inner_part(&self, body: Id, solid: Id) -> bool {
        self.0.binary_search_by_key(&body, |shelter| shelter.hull.body).is_ok_and(|place| {
            let Hull { form, held_m3, .. } = self.0[place].hull;
            let part = form.inner_parts.binary_search_by_key(&solid, |part| part.0);
            part.is_ok_and(|part| form.inner_parts[part].1.iter().all(|&index| held_m3[index] == 0.0))
        })
    }
}

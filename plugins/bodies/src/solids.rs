//! Finding solids, and where they are in the world.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_core::{ById, Find, Id, Lookup, finder};

use crate::{Body, Pose, Solid};

/// Read access to solids and their bodies. A report has it from the `World` and a system from
/// [`SolidQuery`]. A parameter that writes to either gets it by giving the first three methods.
pub trait Solids {
    fn solid(&self, id: Id) -> Option<&Solid>;

    fn body(&self, id: Id) -> Option<&Body>;

    /// Visits every solid, in an order that changes across a load.
    fn for_each_solid<'a>(&'a self, visit: impl FnMut(Id, &'a Solid));

    /// Where a solid is in its body's frame.
    #[inline]
    fn pose_in_body(&self, solid: &Solid) -> Pose {
        solid.present_pose()
    }

    /// A solid and where it is in the world.
    #[inline]
    fn placed(&self, solid: Id) -> Option<(&Solid, Pose)> {
        let solid = self.solid(solid)?;
        Some((solid, self.body(solid.body)?.pose * self.pose_in_body(solid)))
    }

    /// Every solid, in order of id, with its body and its place in the world.
    fn all_placed(&self) -> Vec<(Id, &Solid, &Body, Pose)> {
        self.placed_where(|_, _, _, _| true)
    }

    /// Those of [`all_placed`](Self::all_placed) that are wanted. Only they are gathered and sorted.
    fn placed_where(&self, wanted: impl Fn(Id, &Solid, &Body, Pose) -> bool) -> Vec<(Id, &Solid, &Body, Pose)> {
        gather(self, |id| self.body(id), wanted)
    }

    /// The solid nearest to a point, if it is within `reach_m`.
    fn solid_near(&self, point: Vec3, reach_m: f32) -> Option<Id> {
        let near =
            self.placed_where(|_, solid, _, pose| pose.at.distance(point) <= solid.shape.size().length() + reach_m);
        let distances = near.into_iter().map(|(id, solid, _, pose)| (solid.shape.distance_to(pose, point), id));
        distances.filter(|(distance, _)| *distance <= reach_m).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// The solid at a point, and that point in its frame. The point names a place as it was built or, where nothing
    /// was built, as things now are.
    fn point_on(&self, point: Vec3, reach_m: f32) -> Option<(Id, Vec3)>
    where
        Self: Sized,
    {
        fn on(solids: &impl Solids, point: Vec3, reach_m: f32) -> Option<(Id, Vec3)> {
            let id = solids.solid_near(point, reach_m)?;
            Some((id, solids.placed(id)?.1.local(point)))
        }
        on(&AsBuilt(self), point, reach_m).or_else(|| on(self, point, reach_m))
    }
}

/// The same solids where they were built, however they have bent since.
pub struct AsBuilt<'a, S>(pub &'a S);

impl<S: Solids> Solids for AsBuilt<'_, S> {
    fn solid(&self, id: Id) -> Option<&Solid> {
        self.0.solid(id)
    }

    fn body(&self, id: Id) -> Option<&Body> {
        self.0.body(id)
    }

    fn for_each_solid<'a>(&'a self, visit: impl FnMut(Id, &'a Solid)) {
        self.0.for_each_solid(visit);
    }

    fn pose_in_body(&self, solid: &Solid) -> Pose {
        solid.pose
    }
}

fn gather<'a>(
    solids: &'a (impl Solids + ?Sized),
    body_of: impl Fn(Id) -> Option<&'a Body>,
    wanted: impl Fn(Id, &Solid, &Body, Pose) -> bool,
) -> Vec<(Id, &'a Solid, &'a Body, Pose)> {
    let (mut found, mut last) = (Vec::new(), None::<(Id, &Body)>);
    solids.for_each_solid(|id, solid| {
        // The parts of one structure mostly lie together, so its body is seldom looked up.
        last = last.filter(|last| last.0 == solid.body).or_else(|| Some((solid.body, body_of(solid.body)?)));
        let placed = last.map(|(_, body)| (id, solid, body, body.pose * solids.pose_in_body(solid)));
        found.extend(placed.filter(|&(id, solid, body, pose)| wanted(id, solid, body, pose)));
    });
    found.sort_by_key(|placed| placed.0);
    found
}

/// A system's read access to every [`Solid`] and [`Body`].
#[derive(SystemParam)]
pub struct SolidQuery<'w, 's> {
    pub solids: Lookup<'w, 's, Solid>,
    pub bodies: Lookup<'w, 's, Body>,
}

impl Solids for SolidQuery<'_, '_> {
    #[inline]
    fn solid(&self, id: Id) -> Option<&Solid> {
        self.solids.find(id)
    }

    #[inline]
    fn body(&self, id: Id) -> Option<&Body> {
        self.bodies.find(id)
    }

    fn for_each_solid<'a>(&'a self, mut visit: impl FnMut(Id, &'a Solid)) {
        self.solids.unordered().for_each(|(id, solid)| visit(id, solid));
    }
}

impl Solids for World {
    fn solid(&self, id: Id) -> Option<&Solid> {
        self.by_id(id)
    }

    fn body(&self, id: Id) -> Option<&Body> {
        self.by_id(id)
    }

    fn for_each_solid<'a>(&'a self, mut visit: impl FnMut(Id, &'a Solid)) {
        if let Some(mut solids) = self.try_query::<(&Id, &Solid)>() {
            solids.iter(self).for_each(|(&id, solid)| visit(id, solid));
        }
    }

    fn placed_where(&self, wanted: impl Fn(Id, &Solid, &Body, Pose) -> bool) -> Vec<(Id, &Solid, &Body, Pose)> {
        gather(self, finder(self), wanted)
    }
}

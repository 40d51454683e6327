//! The insides of hulls, for whatever draws them.

use bevy::prelude::*;
use loadpath_bodies::Pose;
use loadpath_core::Id;

use super::{Hulls, form::Compartment};
use crate::Fluid;

/// A compartment that can be looked into from above.
pub struct OpenHold<'a> {
    pub body: Id,
    /// That of its columns, in the body's frame.
    pub frame: Pose,
    pub fluid: Fluid,
    /// The surface of what it holds, above the frame's origin. It is minus infinity if that is nothing.
    pub level_m: f32,
    compartment: &'a Compartment,
}

impl OpenHold<'_> {
    /// The least and the greatest corner of each upright column of its space.
    pub fn columns(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.compartment.prisms.iter().map(|prism| [-0.5, 0.5].map(|side| (prism.center + side * prism.size).into()))
    }
}

impl Hulls {
    /// Those of the hulls that floated in the last tick.
    pub fn open_holds(&self) -> impl Iterator<Item = OpenHold<'_>> {
        self.found.iter().filter(|hull| !hull.is_wall).flat_map(|hull| {
            let (body, frame, fluid) = (hull.body, hull.form.frame(Pose::default()), hull.fluid);
            let all = hull.form.compartments.iter().zip(&hull.levels_m);
            all.filter(|(compartment, _)| compartment.mouth_m2.y > 0.0).map(move |(compartment, &level_m)| OpenHold {
                body,
                frame,
                fluid,
                level_m,
                compartment,
            })
        })
    }
}

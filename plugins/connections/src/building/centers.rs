//! Finding a solid by its center, which is how a file names one that has no name.

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Solids};
use loadpath_core::Id;
use rstar::{RTree, primitives::GeomWithData};

use super::faces::MEETING_M;

/// Every solid of a world, where it was built or, if it is loose, where it stood when this was made.
pub(crate) struct Centers(RTree<GeomWithData<[f32; 3], Id>>);

impl Centers {
    pub fn of(world: &World) -> Self {
        let built = AsBuilt(world);
        let centers = built.all_placed().into_iter().map(|(id, _, _, pose)| GeomWithData::new(pose.at.to_array(), id));
        Self(RTree::bulk_load(centers.collect()))
    }

    /// It allows for a blueprint's rounding to the millimeter.
    pub fn find(&self, center: Vec3) -> Option<Id> {
        let nearest = self.0.nearest_neighbor(&center.to_array())?;
        (center.distance(Vec3::from(*nearest.geom())) <= MEETING_M).then_some(nearest.data)
    }
}

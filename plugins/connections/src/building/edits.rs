//! The edits that build and remove, and what a challenge allows of them.

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_core::{
    Id,
    edit::{DesignRules, WorldEdit},
    input::{self, Invalid},
};

use super::{design_rules, removal::remove};
use crate::Blueprint;

/// [`RemoveAt`] finds a solid within this distance, which forgives a point typed by eye.
const REMOVING_REACH_M: f32 = 0.25;

/// Removes parts, bodies and springs, strips joints of their support and loads, and welds hinges and isolators
/// shut. Ids that name nothing are passed over.
#[derive(Clone, Debug, PartialEq)]
pub struct Remove(pub Vec<Id>);

/// Removes the part or body at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RemoveAt(pub Vec3);

impl WorldEdit for Blueprint {
    type Inverse = Remove;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        self.check_entries(world.resource())
    }

    fn apply(&self, world: &mut World) -> Result<Option<Remove>, Invalid> {
        self.build(world).map(|built| Some(Remove(built)))
    }

    fn permit_in_design(&self, world: &World, rules: &DesignRules) -> Result<(), Invalid> {
        design_rules::permit(self, world, rules, &[])
    }
}

impl WorldEdit for Remove {
    type Inverse = Blueprint;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        Ok(())
    }

    fn apply(&self, world: &mut World) -> Result<Option<Blueprint>, Invalid> {
        Ok(Some(remove(world, &self.0)))
    }

    fn permit_in_design(&self, _: &World, rules: &DesignRules) -> Result<(), Invalid> {
        if self.0.iter().any(|&id| id <= rules.last_given) {
            return Err(DesignRules::came_with_the_challenge());
        }
        Ok(())
    }
}

impl RemoveAt {
    /// The same edit, by the id of what is there now.
    fn by_id(&self, world: &World) -> Option<Remove> {
        world.point_on(self.0, REMOVING_REACH_M).map(|(solid, _)| Remove(vec![solid]))
    }
}

impl WorldEdit for RemoveAt {
    type Inverse = Blueprint;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        input::point("the point", self.0)
    }

    fn apply(&self, world: &mut World) -> Result<Option<Blueprint>, Invalid> {
        self.check(world)?;
        let missing = || Invalid::new(format!("there is no part or body at {}", self.0));
        self.by_id(world).ok_or_else(missing)?.apply(world)
    }

    fn permit_in_design(&self, world: &World, rules: &DesignRules) -> Result<(), Invalid> {
        self.by_id(world).map_or(Ok(()), |removal| removal.permit_in_design(world, rules))
    }
}

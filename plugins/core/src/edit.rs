//! What a plugin says about each of its edits: how it is checked, made and undone, and who may make it.

use std::convert::Infallible;

use bevy::prelude::*;

use crate::{Id, Tick, input::Invalid};

/// A change to a world, made between ticks. `loadpath_sim::Edit` lists them all.
pub trait WorldEdit {
    /// The edit that undoes it, or [`NoInverse`].
    type Inverse;

    /// Every check that does not depend on what has happened in the world, so that a timed edit is
    /// refused when its file is read.
    fn check(&self, world: &World) -> Result<(), Invalid>;

    /// Makes every check too. An error leaves the world as it was.
    fn apply(&self, world: &mut World) -> Result<Option<Self::Inverse>, Invalid>;

    /// Whether it may be part of a challenge's design. It may not, unless its owner says so.
    fn permit_in_design(&self, _world: &World, _rules: &DesignRules) -> Result<(), Invalid> {
        Err(DesignRules::not_a_design_edit())
    }

    /// Whether a player may make it in a lesson or a challenge. Only an edit that cannot act on the
    /// world, and so may be made during a test, needs its own answer.
    fn permit(&self, world: &World, rules: &Rules) -> Result<(), Invalid> {
        match &rules.design {
            None => Ok(()),
            Some(_) if world.resource::<Tick>().0 > 0 => {
                Err(Invalid::new("the test has begun; go back to your design to change it"))
            }
            Some(design) => self.permit_in_design(world, design),
        }
    }
}

/// The inverse of an edit that cannot be undone, such as pouring water.
pub type NoInverse = Infallible;

/// What a lesson or a challenge holds a player to.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The names of the instruments that the result is read from.
    pub judged_by: Vec<String>,
    /// A challenge has these, and a lesson does not.
    pub design: Option<DesignRules>,
}

/// What a challenge's design may be made of, and where.
#[derive(Clone, Debug)]
pub struct DesignRules {
    /// In x and z.
    pub site: Rect,
    /// The names of the materials on sale.
    pub materials: Vec<String>,
    /// Whether ground may be dug or heaped.
    pub earthworks: bool,
    /// Whether ground may be given another soil.
    pub planting: bool,
    /// Everything up to this id came with the challenge.
    pub last_given: Id,
}

impl DesignRules {
    /// The refusal of a kind of edit that this challenge has no place for.
    pub fn not_a_design_edit() -> Invalid {
        Invalid::new(
            "a challenge brings its own water, lava and weather; you can build, and shape the ground if it has a price",
        )
    }

    /// The refusal of anything beyond [`site`](Self::site).
    pub fn outside_site() -> Invalid {
        Invalid::new("that is outside the marked site")
    }
}

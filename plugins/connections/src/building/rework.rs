//! Edits that change what stands, by taking members down and building them again.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::SpringEnd;
use loadpath_core::{
    Id, Materials, WorldEdit,
    edit::{DesignRules, NoInverse},
    input::{self, Invalid, within},
};
use loadpath_mechanics::profile::Profile;
use serde::{Deserialize, Serialize};

use super::{
    design_rules,
    members::{as_beam, member_ends, member_of},
    removal::taken_with,
};
use crate::{BeamSpec, Blueprint, Remove, Structure};

/// A joint is found from this far away, which forgives a point typed by eye.
const REACH_M: f32 = 0.1;
/// Joints behind one another move together if they are within this distance, which is wider than any one bridge.
const THROUGH_M: f32 = 16.0;
/// A beam that is this many times as wide as it is deep is a deck, and keeps its width and its section.
const DECK_RATIO: f32 = 3.0;

/// What is taken down, and what is built in its place.
#[derive(Clone, Debug, Default)]
pub struct Rework {
    pub old: Vec<Id>,
    pub new: Blueprint,
}

/// Moves a joint, or the free end of a beam. Its members and cables follow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveJoint {
    pub from: Vec3,
    pub to: Vec3,
    /// The joints that lie this way or the opposite way from it move too, as both sides of a bridge do.
    #[serde(default)]
    pub through: Vec3,
}

/// Changes the members that these parts belong to. A block changes only its material.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Restyle {
    pub parts: Vec<Id>,
    pub material: Option<String>,
    /// Multiplies the width and the depth.
    pub scale: Option<f32>,
    pub section: Option<Profile>,
}

impl Rework {
    /// Each beam stands for its whole member, which `change` is given. What hangs on a member keeps its place along it.
    fn of(world: &World, parts: impl Iterator<Item = Id>, change: impl Fn(&mut BeamSpec)) -> Result<Self, Invalid> {
        let (mut old, mut members) = (BTreeSet::new(), Vec::new());
        for (id, part) in parts.filter_map(|id| Some((id, world.part(id)?))) {
            if old.insert(id) && part.beam {
                let whole = member_of(world, id);
                members.extend(as_beam(world, &whole));
                old.extend(whole);
            }
        }
        let old: Vec<Id> = old.into_iter().collect();
        let mut new = Blueprint { beams: members.clone(), ..Blueprint::describe(world, &taken_with(world, &old)) };
        new.beams.iter_mut().for_each(change);
        let moves: Vec<_> =
            members.iter().zip(&new.beams).map(|(was, is)| [was.from, was.to, is.from, is.to]).collect();
        let carry = |point: &mut Vec3| {
            let carried = moves.iter().find_map(|&[from, to, new_from, new_to]| {
                let share = ((*point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
                (from.lerp(to, share).distance(*point) < REACH_M).then(|| new_from.lerp(new_to, share))
            });
            *point = carried.unwrap_or(*point);
        };
        let before = new.cables.clone();
        new.tied_ends_mut().for_each(|end| {
            if let SpringEnd::At(at) = end {
                carry(at)
            }
        });
        for (cable, was) in new.cables.iter_mut().zip(before) {
            // One whose end has moved is cut to its new span.
            cable.length = cable.length.filter(|_| *cable == was);
        }
        new.supports.iter_mut().for_each(|support| carry(&mut support.at));
        new.loads.iter_mut().for_each(|load| carry(&mut load.at));
        new.hinges.iter_mut().for_each(|hinge| carry(&mut hinge.at));
        new.isolators.iter_mut().for_each(|isolator| carry(&mut isolator.at));
        new.outline(world).map(|_| Self { old, new })
    }

    fn make(self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        Remove(self.old).apply(world)?;
        self.new.build(world).map(|_| None)
    }

    fn permit(self, world: &World, rules: &DesignRules) -> Result<(), Invalid> {
        Remove(self.old.clone()).permit_in_design(world, rules)?;
        design_rules::permit(&self.new, world, rules, &self.old)
    }
}

impl MoveJoint {
    fn moves(&self, point: Vec3) -> bool {
        let (offset, way) = (point - self.from, self.through.normalize_or_zero());
        offset.reject_from_normalized(way).length() < REACH_M && offset.length() < THROUGH_M
    }

    pub fn plan(&self, world: &World) -> Result<Rework, Invalid> {
        self.check(world)?;
        let parts = member_ends(world).into_iter().filter(|end| self.moves(end.1)).map(|end| end.0);
        let rework = Rework::of(world, parts, |beam| {
            for end in [&mut beam.from, &mut beam.to].into_iter().filter(|end| self.moves(**end)) {
                *end += self.to - self.from;
            }
            beam.anchored = true;
        })?;
        if rework.old.is_empty() {
            return Err(Invalid::new(format!("no beam ends at {:.2}", self.from)));
        }
        Ok(rework)
    }
}

impl Restyle {
    pub fn plan(&self, world: &World) -> Result<Rework, Invalid> {
        self.check(world)?;
        let scale = self.scale.unwrap_or(1.0);
        let mut rework = Rework::of(world, self.parts.iter().copied(), |beam| {
            if beam.width < DECK_RATIO * beam.depth {
                (beam.width, beam.section) = (beam.width * scale, self.section.unwrap_or(beam.section));
            }
            beam.depth *= scale;
        })?;
        if rework.old.is_empty() {
            return Err(Invalid::new("none of that is a beam or a block"));
        }
        let Blueprint { beams, blocks, .. } = &mut rework.new;
        let materials =
            beams.iter_mut().map(|beam| &mut beam.material).chain(blocks.iter_mut().map(|block| &mut block.material));
        materials.zip(self.material.iter().cycle()).for_each(|(material, wanted)| material.clone_from(wanted));
        rework.new.check(world).map(|()| rework)
    }
}

// Neither has an inverse of its own. A player's history makes each as a removal and a build, which do.
impl WorldEdit for MoveJoint {
    type Inverse = NoInverse;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        input::point("from", self.from).and(input::point("to", self.to)).and(input::point("through", self.through))
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.plan(world)?.make(world)
    }

    fn permit_in_design(&self, world: &World, rules: &DesignRules) -> Result<(), Invalid> {
        self.plan(world)?.permit(world, rules)
    }
}

impl WorldEdit for Restyle {
    type Inverse = NoInverse;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        self.material.as_ref().map(|name| world.resource::<Materials>().find(name)).transpose()?;
        self.scale.map_or(Ok(()), |scale| within("scale", scale, 0.01..=100.0))
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.plan(world)?.make(world)
    }

    fn permit_in_design(&self, world: &World, rules: &DesignRules) -> Result<(), Invalid> {
        self.plan(world)?.permit(world, rules)
    }
}

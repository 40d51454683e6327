//! What a challenge allows to be built, and where. All of it is game rules.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape, Solid, Solids, SpringEnd};
use loadpath_core::{
    ById, Id, Materials,
    edit::DesignRules,
    input::{Invalid, each},
};
use loadpath_terrain::Terrain;

use super::faces::MEETING_M;
use crate::{Blueprint, Part, Support, SupportSpec};

/// A design may not use up the room for solids that the test needs, nor the budget for its checks.
const MOST_PARTS: usize = 1000;
/// A footing must be this near the ground, or in it.
const FOOTING_REACH_M: f32 = 0.05;
/// An isolator may be set on the world, so it must be this near the ground.
const ISOLATOR_REACH_M: f32 = 0.3;
/// One part may sink into another by this share of the thinner. A sheet slipped into a joint, where it would
/// be welded to both sides and double the joint for nothing, is at least half way into one of them.
const SINKING_SHARE: f32 = 1.0 / 3.0;
/// A point on a face is not inside. It counts from this deep.
const INSIDE_M: f32 = 0.005;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Beam,
    Block,
    /// A block of a wall that is about to be built.
    Wall,
    /// A loose body, or the place where the test will put something.
    Untouchable,
}

/// A solid that is in the world, or soon will be.
#[derive(Clone, Copy)]
struct Occupant {
    shape: Shape,
    pose: Pose,
    kind: Kind,
    /// Whether it came with the challenge.
    given: bool,
}

/// Refuses a blueprint that cannot be part of a design, once the solids that it `replaces` are gone.
pub(super) fn permit(
    blueprint: &Blueprint,
    world: &World,
    rules: &DesignRules,
    replaces: &[Id],
) -> Result<(), Invalid> {
    let Blueprint { beams, blocks, walls, supports, cables, mut springs, isolators, .. } = blueprint.clone();
    springs.retain(|spring| spring.stiffness == 0.0);
    let footings = supports.into_iter().filter(|support| support.kind == Support::Footing).collect();
    if *blueprint != (Blueprint { beams, blocks, walls, supports: footings, cables, springs, isolators, ..default() }) {
        return Err(Invalid::new(
            "a challenge is built from blocks, beams, plates, walls and cables that stand by themselves",
        ));
    }
    let mut occupants = occupants(world, rules, replaces);
    let parts = blueprint.outline(world)?.len() + occupants.iter().filter(|occupant| !occupant.given).count();
    if parts > MOST_PARTS {
        return Err(Invalid::new(format!("that would make a design of {parts} parts; the limit is {MOST_PARTS}")));
    }
    let mut admit = |entry: Blueprint, kind: Kind, material: &str| {
        require_on_sale(material, world.resource(), rules)?;
        let outline = entry.outline(world)?.into_iter();
        let pieces: Vec<Occupant> = outline.map(|(shape, pose)| Occupant { shape, pose, kind, given: false }).collect();
        require_on_site(&pieces, world.resource(), rules)?;
        require_room(&pieces, &occupants).map(|()| occupants.extend(pieces))
    };
    each("beams", &blueprint.beams, |beam| {
        // One that is wider than it is long is a block in all but name.
        let kind = if beam.from.distance(beam.to) < beam.width.max(beam.depth) { Kind::Block } else { Kind::Beam };
        admit(Blueprint { beams: vec![beam.clone()], ..default() }, kind, &beam.material)
    })?;
    each("blocks", &blueprint.blocks, |block| {
        admit(Blueprint { blocks: vec![block.clone()], ..default() }, Kind::Block, &block.material)
    })?;
    each("walls", &blueprint.walls, |wall| {
        admit(Blueprint { walls: vec![wall.clone()], ..default() }, Kind::Wall, &wall.material)
    })?;
    each("cables", &blueprint.cables, |cable| {
        require_on_sale(cable.material_name(), world.resource(), rules)?;
        [&cable.from, &cable.to]
            .into_iter()
            .try_for_each(|end| require_anchorage(end, &occupants, world.resource(), rules))?;
        if cable.knots > 0 {
            Err(Invalid::new("a cable in a challenge runs straight from end to end, with no knots"))
        } else {
            Ok(())
        }
    })?;
    each("springs", &blueprint.springs, |damper| {
        rules.require_work("damper", [])?;
        [&damper.from, &damper.to]
            .into_iter()
            .try_for_each(|end| require_anchorage(end, &occupants, world.resource(), rules))
    })?;
    each("isolators", &blueprint.isolators, |isolator| {
        rules.require_work("isolator", [isolator.at.xz()])?;
        let ground_m = world.resource::<Terrain>().height_at(isolator.at.xz()).unwrap_or(f32::MIN);
        if isolator.at.y > ground_m + ISOLATOR_REACH_M {
            return Err(Invalid::new("an isolator in a challenge goes at the foot of a column"));
        }
        Ok(())
    })?;
    each("supports", &blueprint.supports, |footing| require_ground(footing, &occupants, world.resource()))
}

fn occupants(world: &World, rules: &DesignRules, replaced: &[Id]) -> Vec<Occupant> {
    let standing = |(id, solid, _, pose): (Id, &Solid, _, Pose)| {
        let kind = match world.by_id::<Part>(id) {
            Some(part) if part.beam => Kind::Beam,
            Some(_) => Kind::Block,
            None => Kind::Untouchable,
        };
        Occupant { shape: solid.shape, pose, kind, given: id <= rules.last_given }
    };
    let coming = |&(at, size): &(Vec3, Vec3)| Occupant {
        shape: Shape::Box { size },
        pose: Pose { at, ..default() },
        kind: Kind::Untouchable,
        given: true,
    };
    world
        .placed_where(|id, _, _, _| !replaced.contains(&id))
        .into_iter()
        .map(standing)
        .chain(rules.kept_clear.iter().map(coming))
        .collect()
}

fn require_on_sale(name: &str, materials: &Materials, rules: &DesignRules) -> Result<(), Invalid> {
    let material = materials.find(name)?;
    if rules.materials.iter().any(|sold| materials.find(sold) == Ok(material)) {
        return Ok(());
    }
    let sold = if rules.materials.is_empty() { "nothing".into() } else { rules.materials.join(", ") };
    Err(Invalid::new(format!("{name} is not on sale here; this challenge sells {sold}")))
}

/// Within the site, and not all of it under the ground.
fn require_on_site(pieces: &[Occupant], terrain: &Terrain, rules: &DesignRules) -> Result<(), Invalid> {
    let fits = |piece: &Occupant| {
        let reach = piece.shape.reach(piece.pose.rotation).xz();
        rules.covers(piece.pose.at.xz() - reach) && rules.covers(piece.pose.at.xz() + reach)
    };
    if !pieces.iter().all(fits) {
        return Err(DesignRules::outside_site());
    }
    let is_buried =
        |corner: Vec3| terrain.height_at(corner.xz()).is_some_and(|ground_m| corner.y < ground_m - INSIDE_M);
    if pieces.iter().flat_map(|piece| piece.corners(1.0)).all(is_buried) {
        return Err(Invalid::new("that is wholly under the ground; dig first, or let some of it stand clear"));
    }
    Ok(())
}

/// Parts may meet as they do on a building site, but may not take up the same room.
fn require_room(pieces: &[Occupant], occupants: &[Occupant]) -> Result<(), Invalid> {
    let (mut points, mut hidden) = (0, 0);
    for piece in pieces {
        let near: Vec<&Occupant> = occupants.iter().filter(|other| piece.is_near(other)).collect();
        near.iter().try_for_each(|other| piece.require_clear_of(other))?;
        for point in piece.core_points() {
            points += 1;
            hidden += usize::from(is_inside(point, &near));
        }
    }
    if 2 * hidden > points {
        return Err(Invalid::new("most of that is inside other parts; build it beside them"));
    }
    Ok(())
}

/// Of all of them together, so that a joint between two is inside.
fn is_inside(point: Vec3, occupants: &[&Occupant]) -> bool {
    let mut around = Vec3::AXES.into_iter().flat_map(|axis| [point + axis * INSIDE_M, point - axis * INSIDE_M]);
    around.all(|near| occupants.iter().any(|other| other.shape.distance_to(other.pose, near) < 0.5 * INSIDE_M))
}

/// A cable ends on a part or on the ground, and never in the air or on what the test brings.
fn require_anchorage(
    end: &SpringEnd,
    occupants: &[Occupant],
    terrain: &Terrain,
    rules: &DesignRules,
) -> Result<(), Invalid> {
    let (at, is_held) = match *end {
        SpringEnd::World(at) => {
            (at, terrain.height_at(at.xz()).is_some_and(|ground_m| at.y <= ground_m + FOOTING_REACH_M))
        }
        SpringEnd::At(at) => {
            let near = || occupants.iter().filter(|held| held.shape.distance_to(held.pose, at) <= SpringEnd::REACH_M);
            (at, near().next().is_some() && near().all(|held| held.kind != Kind::Untouchable))
        }
        SpringEnd::Body(_) => (Vec3::ZERO, false),
    };
    if !is_held {
        return Err(Invalid::new("a cable or a damper in a challenge ends on a part or on the ground"));
    }
    if rules.covers(at.xz()) { Ok(()) } else { Err(DesignRules::outside_site()) }
}

fn require_ground(footing: &SupportSpec, occupants: &[Occupant], terrain: &Terrain) -> Result<(), Invalid> {
    let is_held = |occupant: &&Occupant| occupant.shape.distance_to(occupant.pose, footing.at) <= MEETING_M;
    if occupants.iter().filter(is_held).all(|held| held.given) {
        return Err(Invalid::new(format!("a footing goes under a part that you built, and none is at {}", footing.at)));
    }
    if terrain.height_at(footing.at.xz()).is_none_or(|ground_m| footing.at.y > ground_m + FOOTING_REACH_M) {
        return Err(Invalid::new(format!("a footing stands on the ground, and {} is in the air", footing.at)));
    }
    Ok(())
}

impl Occupant {
    /// Those of its box, shrunk to this share of its size.
    fn corners(&self, share: f32) -> [Vec3; 8] {
        let corner = |index: usize| Vec3::from([1, 2, 4].map(|bit| if index & bit == 0 { -0.5 } else { 0.5 }));
        std::array::from_fn(|index| self.pose.point(corner(index) * share * self.shape.size()))
    }

    /// Points that stand for equal shares of it. A beam's lie on its axis, since that is where it is welded.
    fn core_points(&self) -> [Vec3; 8] {
        let on_axis =
            |index: usize| self.pose.point(Vec3::X * ((index as f32 + 0.5) / 8.0 - 0.5) * self.shape.size().x);
        if self.kind == Kind::Beam { std::array::from_fn(on_axis) } else { self.corners(0.5) }
    }

    fn is_near(&self, other: &Self) -> bool {
        let reach = self.shape.reach(self.pose.rotation) + other.shape.reach(other.pose.rotation);
        (self.pose.at - other.pose.at).abs().cmple(reach).all()
    }

    fn require_clear_of(&self, other: &Self) -> Result<(), Invalid> {
        let sinking_m = SINKING_SHARE * self.shape.size().min_element().min(other.shape.size().min_element());
        let (allowed_m, refusal) = match (self.kind, other.kind, other.given) {
            (_, Kind::Untouchable, _) => (MEETING_M, "that is in the way of something that the test needs"),
            // Beams end in what they join, and walls run into each other at a corner.
            (Kind::Beam, ..) | (_, Kind::Beam, false) | (Kind::Wall, _, false) => return Ok(()),
            _ => (sinking_m, "that runs into another part; blocks and plates may touch, but not overlap"),
        };
        if self.shape.overlap_m(self.pose, other.shape, other.pose) > allowed_m {
            return Err(Invalid::new(format!("{refusal}, at {:.2}", other.pose.at)));
        }
        Ok(())
    }
}

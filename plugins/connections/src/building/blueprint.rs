//! Things to build, as scenarios, edits and blueprint files describe them.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{
    Body, BodySpec, CableSpec, CartSpec, Pose, Shape, Solid, Spring, SpringEnd, SpringSpec, check_count,
};
use loadpath_core::{
    ById, Id, Materials,
    input::{self, Invalid, each, within},
};
use serde::{Deserialize, Serialize};

use super::{pieces, specs::*, welding};
use crate::{Connection, Release, Structure, Support, groups::regroup};

/// Things that are built together, all or none. It is also the edit that builds them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blueprint {
    pub beams: Vec<BeamSpec>,
    pub blocks: Vec<BlockSpec>,
    pub walls: Vec<WallSpec>,
    pub supports: Vec<SupportSpec>,
    pub loads: Vec<LoadSpec>,
    pub hinges: Vec<HingeSpec>,
    pub bodies: Vec<BodySpec>,
    pub carts: Vec<CartSpec>,
    pub springs: Vec<SpringSpec>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cables: Vec<CableSpec>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub isolators: Vec<IsolatorSpec>,
}

/// Frequencies that the 120 Hz clock can follow, with four ticks or more to a cycle.
const HERTZ: std::ops::RangeInclusive<f64> = 0.001..=30.0;
/// A bed and four wheels.
const SOLIDS_PER_CART: usize = 5;
/// The most in one world. They are game rules, to bound memory and time.
const MOST_CABLES: f64 = 10_000.0;
const MOST_ISOLATORS: f64 = 1000.0;

impl Blueprint {
    /// Builds all of it or, on an error, none. Returns the ids that [`Remove`](crate::Remove) takes
    /// to undo it.
    pub fn build(&self, world: &mut World) -> Result<Vec<Id>, Invalid> {
        self.check_entries(world.resource())?;
        let pieces = pieces::cut(self, world)?;
        let knots: usize = self.cables.iter().map(|cable| usize::from(cable.knots)).sum();
        check_count(
            world.count::<Solid>() + pieces.len() + self.bodies.len() + knots + SOLIDS_PER_CART * self.carts.len(),
        )?;
        self.check_cables_and_isolators(world)?;
        self.check_names(world)?;
        let site = welding::Site::new(world, self, &pieces);
        site.check_bulk(world)?;
        each("supports", &self.supports, |support| site.require_part(support.at))?;
        each("loads", &self.loads, |load| site.require_part(load.at))?;
        each("hinges", &self.hinges, |hinge| site.require_part(hinge.at))?;
        each("isolators", &self.isolators, |isolator| site.require_part(isolator.at))?;
        let knots: Vec<Vec3> = self
            .cables
            .iter()
            .filter_map(|cable| Some(cable.knots_between(self.points_of(cable)?)))
            .flatten()
            .collect();
        let is_coming = |end: &SpringEnd| match end {
            SpringEnd::Body(name) => self.names().any(|own| own == name),
            SpringEnd::At(at) => {
                let holds = |body: &BodySpec| body.shape.distance_to(body.pose(), *at) < 0.5 * SpringEnd::REACH_M;
                at.is_finite()
                    && (site.require_part(*at).is_ok()
                        || self.bodies.iter().any(holds)
                        || knots.iter().any(|knot| knot.distance(*at) < SpringEnd::REACH_M))
            }
            SpringEnd::World(_) => false,
        };
        each("springs", &self.springs, |spring| spring.check(world, is_coming))?;
        each("cables", &self.cables, |cable| {
            [&cable.from, &cable.to].into_iter().filter(|end| !is_coming(end)).try_for_each(|end| end.check(world))?;
            let on_knot = |end: &SpringEnd| matches!(end, SpringEnd::At(at) if knots.iter().any(|knot| knot.distance(*at) < SpringEnd::REACH_M));
            if cable.knots > 0 && (on_knot(&cable.from) || on_knot(&cable.to)) {
                return Err(Invalid::new("a cable with knots cannot end on the knot of another that is built with it"));
            }
            Ok(())
        })?;

        let mut built = site.weld(world, self, &pieces);
        for body in &self.bodies {
            built.push(body.spawn(world)?);
        }
        for cart in &self.carts {
            built.extend(cart.spawn(world)?);
        }
        // Those with knots come first, since the others may hang from them.
        let (knotted, plain): (Vec<_>, Vec<_>) = self.cables.iter().partition(|cable| cable.knots > 0);
        for cable in knotted.into_iter().chain(plain) {
            built.extend(cable.spawn(world)?);
        }
        for spring in &self.springs {
            built.push(spring.spawn(world)?);
        }
        // A spring may be what makes a frame of a structure.
        let tied =
            built.iter().filter_map(|&id| world.spring(id)).flat_map(|spring| spring.ends).filter_map(|end| end.0);
        let tied: Vec<Id> = tied.collect();
        regroup(world, tied);
        Ok(built)
    }

    /// Those of its springs and cables.
    pub(crate) fn tied_ends(&self) -> impl Iterator<Item = &SpringEnd> {
        let of_cables = self.cables.iter().flat_map(|cable| [&cable.from, &cable.to]);
        self.springs.iter().flat_map(|spring| [&spring.from, &spring.to]).chain(of_cables)
    }

    pub(crate) fn tied_ends_mut(&mut self) -> impl Iterator<Item = &mut SpringEnd> {
        let of_cables = self.cables.iter_mut().flat_map(|cable| [&mut cable.from, &mut cable.to]);
        self.springs.iter_mut().flat_map(|spring| [&mut spring.from, &mut spring.to]).chain(of_cables)
    }

    /// Where a cable's ends are, unless one is on a body that is not in this blueprint.
    pub fn points_of(&self, cable: &CableSpec) -> Option<[Vec3; 2]> {
        let [from, to] = [&cable.from, &cable.to].map(|end| match end {
            SpringEnd::World(at) | SpringEnd::At(at) => Some(*at),
            SpringEnd::Body(name) => {
                self.bodies.iter().find(|body| body.name.as_ref() == Some(name)).map(|body| body.at)
            }
        });
        Some([from?, to?])
    }

    /// Every check that does not depend on what is already in the world.
    pub(crate) fn check_entries(&self, materials: &Materials) -> Result<(), Invalid> {
        let buildable = |name: &str| match materials.find(name)? {
            found if materials[found].soil.is_some() => {
                Err(Invalid::new(format!("`{name}` is a soil and cannot be built with")).about(name))
            }
            _ => Ok(()),
        };
        let sizes = Shape::SIZES_M;
        each("beams", &self.beams, |beam| {
            input::point("from", beam.from).and(input::point("to", beam.to))?;
            within("its length", beam.from.distance(beam.to), 0.01..=2000.0)?;
            within("width", beam.width, sizes.clone()).and(within("depth", beam.depth, sizes.clone()))?;
            beam.check_section()?;
            beam.pieces.map_or(Ok(()), |pieces| within("pieces", pieces, 1.0..=u16::MAX.into()))?;
            within("roll", beam.roll, -360.0..=360.0).and(buildable(&beam.material))
        })?;
        each("blocks", &self.blocks, |block| {
            block.tiles.map_or(Ok(()), |(x, y, z)| within("tiles", x.min(y).min(z), 1.0..=u16::MAX.into()))?;
            input::point("at", block.at)
                .and(input::turn(block.turn))
                .and(Shape::Box { size: block.size }.check())
                .and(buildable(&block.material))
        })?;
        each("walls", &self.walls, |wall| {
            within("its length", wall.from.distance(wall.to), 0.1..=5000.0)?;
            within("crest", wall.crest, -2e4..=2e4)
                .and(within("thickness", wall.thickness, sizes.clone()))
                .and(buildable(&wall.material))
        })?;
        each("supports", &self.supports, |support| input::point("at", support.at))?;
        each("supports", &self.supports, |support| match support.kind {
            Support::Shaking { amplitude, hertz } => {
                within("amplitude", amplitude.length(), 0.0..=10.0).and(within("hertz", hertz, HERTZ))
            }
            Support::Roller { axis } | Support::Guided { axis } => {
                within("the length of axis", axis.length(), 1e-3..=1e6).map_err(|error| error.in_field("axis"))
            }
            _ => Ok(()),
        })?;
        each("isolators", &self.isolators, |isolator| {
            input::point("at", isolator.at)?;
            within("stiffness", isolator.stiffness, 1.0..=1e12).and(within(
                "damping",
                isolator.damping,
                0.0..=isolator.stiffness.max(1.0) * 10.0,
            ))
        })?;
        each("cables", &self.cables, |cable| cable.check_numbers(materials))?;
        each("loads", &self.loads, |load| {
            load.ramp_s.map_or(Ok(()), |seconds| within("ramp_s", seconds, 0.0..=1e6))?;
            input::point("at", load.at)?;
            within("force", load.force.length(), 0.0..=1e12)
                .and(load.hertz.map_or(Ok(()), |hertz| within("hertz", hertz, HERTZ)))
        })?;
        each("hinges", &self.hinges, |hinge| {
            input::point("at", hinge.at)?;
            within("the length of axis", hinge.axis.length(), 1e-3..=1e6).map_err(|error| error.in_field("axis"))?;
            hinge.motor.map_or(Ok(()), |motor| {
                within("speed", motor.speed, -60.0..=60.0).and(within("torque", motor.torque, 0.0..=1e10))
            })
        })?;
        each("bodies", &self.bodies, |body| body.check(materials))?;
        each("springs", &self.springs, SpringSpec::check_numbers)?;
        each("carts", &self.carts, CartSpec::check)
    }

    /// How many things it lists.
    pub fn entries(&self) -> usize {
        let Self { beams, blocks, walls, supports, loads, hinges, bodies, carts, springs, cables, isolators } = self;
        let parts = beams.len() + blocks.len() + walls.len();
        parts
            + supports.len()
            + loads.len()
            + hinges.len()
            + bodies.len()
            + carts.len()
            + springs.len()
            + cables.len()
            + isolators.len()
    }

    pub fn append(&mut self, more: Self) {
        let Self { beams, blocks, walls, supports, loads, hinges, bodies, carts, springs, cables, isolators } = more;
        self.beams.extend(beams);
        self.blocks.extend(blocks);
        self.walls.extend(walls);
        self.supports.extend(supports);
        self.loads.extend(loads);
        self.hinges.extend(hinges);
        self.bodies.extend(bodies);
        self.carts.extend(carts);
        self.springs.extend(springs);
        self.cables.extend(cables);
        self.isolators.extend(isolators);
    }

    /// Those of its bodies and carts.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.bodies.iter().map(|body| &body.name).chain(self.carts.iter().map(|cart| &cart.name)).flatten()
    }

    /// Neither is a solid, so the limit on those does not bound them.
    fn check_cables_and_isolators(&self, world: &World) -> Result<(), Invalid> {
        if !self.cables.is_empty() {
            // Each stretch between knots is a cable of its own once it is built.
            let added: usize = self.cables.iter().map(|cable| usize::from(cable.knots) + 1).sum();
            let present = world.all_where::<Spring>(|spring| spring.cable.is_some()).len();
            within("the number of cables", (present + added) as f64, 0.0..=MOST_CABLES)
                .map_err(|error| error.in_field("cables"))?;
        }
        if !self.isolators.is_empty() {
            let present =
                world.all_where::<Connection>(|link| matches!(link.release, Some(Release::Isolator { .. }))).len();
            within("the number of isolators", (present + self.isolators.len()) as f64, 0.0..=MOST_ISOLATORS)
                .map_err(|error| error.in_field("isolators"))?;
        }
        Ok(())
    }

    fn check_names(&self, world: &World) -> Result<(), Invalid> {
        if self.names().next().is_none() {
            return Ok(());
        }
        let named = world.all_where::<Body>(|body| body.name.is_some());
        let mut taken: BTreeSet<&String> = named.into_iter().filter_map(|(_, body)| body.name.as_ref()).collect();
        if let Some(name) = self.names().find(|name| !taken.insert(name)) {
            return Err(Invalid::new(format!("there is already a body called `{name}`")).about(name));
        }
        let check = |ends: [&SpringEnd; 2]| {
            ends.into_iter().try_for_each(|end| match end {
                SpringEnd::Body(name) if !taken.contains(name) => {
                    Err(input::unknown("body", name, taken.iter().map(|known| known.as_str())))
                }
                _ => Ok(()),
            })
        };
        each("springs", &self.springs, |spring| check([&spring.from, &spring.to]))?;
        each("cables", &self.cables, |cable| check([&cable.from, &cable.to]))
    }

    /// The shape and place of each part and body that building it would add.
    pub fn outline(&self, world: &World) -> Result<Vec<(Shape, Pose)>, Invalid> {
        self.check_entries(world.resource())?;
        let parts = pieces::cut(self, world)?.into_iter().map(|piece| (piece.shape, piece.pose));
        let loose = self.bodies.iter().cloned().chain(self.carts.iter().flat_map(CartSpec::bodies));
        Ok(parts.chain(loose.map(|body| (body.shape, body.pose()))).collect())
    }

    /// The same things mirrored east to west if asked, turned about the origin by `heading` degrees
    /// anticlockwise from above, then shifted.
    pub fn moved(mut self, mirror: bool, heading: f32, shift: Vec3) -> Self {
        let (flip, yaw) = (if mirror { -1.0 } else { 1.0 }, Quat::from_rotation_y(heading.to_radians()));
        let vector = |vector: &mut Vec3| *vector = yaw * (*vector * Vec3::new(flip, 1.0, 1.0));
        let point = |point: &mut Vec3| *point = yaw * (*point * Vec3::new(flip, 1.0, 1.0)) + shift;
        // A rotation's axis keeps its x in a mirror, and reverses the rest.
        let rotation =
            |rotation: Quat| yaw * Quat::from_xyzw(rotation.x, flip * rotation.y, flip * rotation.z, rotation.w);
        let turn = |turn: &mut Vec3| *turn = input::degrees(rotation(input::turn(*turn).unwrap_or_default()));
        for beam in &mut self.beams {
            let up = rotation(beam.rotation()) * Vec3::Y;
            [&mut beam.from, &mut beam.to].into_iter().for_each(point);
            beam.roll_to(up);
        }
        for block in &mut self.blocks {
            point(&mut block.at);
            turn(&mut block.turn);
        }
        for wall in &mut self.walls {
            let mut ends = [wall.from, wall.to].map(|end| Vec3::new(end.x, wall.crest, end.y));
            ends.iter_mut().for_each(point);
            (wall.from, wall.to, wall.crest) = (ends[0].xz(), ends[1].xz(), ends[0].y);
        }
        for support in &mut self.supports {
            point(&mut support.at);
            if let Support::Shaking { amplitude: way, .. }
            | Support::Roller { axis: way }
            | Support::Guided { axis: way } = &mut support.kind
            {
                vector(way);
            }
        }
        self.isolators.iter_mut().for_each(|isolator| point(&mut isolator.at));
        for load in &mut self.loads {
            point(&mut load.at);
            vector(&mut load.force);
        }
        for hinge in &mut self.hinges {
            point(&mut hinge.at);
            vector(&mut hinge.axis);
            hinge.axis *= flip;
        }
        for body in &mut self.bodies {
            point(&mut body.at);
            turn(&mut body.turn);
            vector(&mut body.velocity);
        }
        for cart in &mut self.carts {
            point(&mut cart.at);
            cart.heading = (heading + if mirror { 180.0 - cart.heading } else { cart.heading }) % 360.0;
        }
        for end in self.tied_ends_mut() {
            if let SpringEnd::World(at) | SpringEnd::At(at) = end {
                point(at);
            }
        }
        self
    }
}

//! A scenario's blueprints set down on the ground: once, on a lattice, or scattered.

use std::f32::consts::TAU;

use bevy::prelude::*;
use loadpath_bodies::{SpringEnd, check_count};
use loadpath_core::{
    input::{self, Invalid, within},
    random_stream,
};
use loadpath_terrain::Terrain;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::Blueprint;

/// It only bounds the work that one entry of a file can ask for.
const MOST_COPIES: f64 = 10_000.0;
/// Places tried for one scattered copy, before the circle counts as full. The number is arbitrary.
const TRIES: usize = 200;

/// A blueprint set down with its origin on the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    /// x and z.
    pub at: Vec2,
    #[serde(default)]
    pub heading: f32,
    /// The elevation of its origin, in place of the ground's.
    #[serde(default)]
    pub level: Option<f32>,
    #[serde(default)]
    pub repeat: Option<Repeat>,
    #[serde(default)]
    pub scatter: Option<Scatter>,
    pub blueprint: Blueprint,
}

/// Copies along the blueprint's own axes. Those that touch are welded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub count: (u16, u16, u16),
    pub step: Vec3,
}

/// Copies at seeded places and headings in a circle, each on its own ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub count: u32,
    pub radius: f32,
    /// The least distance between two copies' origins.
    pub apart: f32,
}

impl Repeat {
    fn shifts(self) -> Result<Vec<Vec3>, Invalid> {
        let (x, y, z) = self.count;
        within("the number of copies", f64::from(x) * f64::from(y) * f64::from(z), 1.0..=MOST_COPIES)?;
        input::point("step", self.step)?;
        if [x, y, z].into_iter().zip(self.step.to_array()).any(|(count, step_m)| count > 1 && step_m == 0.0) {
            return Err(Invalid::new("step is 0 along an axis with more than one copy, so they would coincide"));
        }
        let lattice = (0..y).flat_map(|y| (0..z).flat_map(move |z| (0..x).map(move |x| [x, y, z])));
        Ok(lattice.map(|place| Vec3::from(place.map(f32::from)) * self.step).collect())
    }
}

impl Scatter {
    /// Each copy's offset and heading.
    fn spots(self, seed: u64, around: Vec2) -> Result<Vec<(Vec2, f32)>, Invalid> {
        let Self { count, radius, apart } = self;
        within("count", count, 1.0..=MOST_COPIES)?;
        within("radius", radius, 0.01..=1e5).and(within("apart", apart, 0.0..=1e5))?;
        let mut stream = random_stream(seed, &format!("scatter {} {}", around.x, around.y));
        let mut spots: Vec<(Vec2, f32)> = Vec::new();
        while spots.len() < count as usize {
            let tried = (0..TRIES)
                .map(|_| Vec2::from_angle(stream.random_range(0.0..TAU)) * radius * stream.random::<f32>().sqrt())
                .find(|at| spots.iter().all(|(other, _)| at.distance_squared(*other) >= apart * apart));
            let at = tried.ok_or_else(|| {
                Invalid::new(format!(
                    "only {} of {count} copies fit {apart} m apart in a radius of {radius} m",
                    spots.len()
                ))
            })?;
            spots.push((at, stream.random_range(-180.0..180.0)));
        }
        Ok(spots)
    }
}

impl Placed {
    /// Every copy as one blueprint, in world axes.
    pub(crate) fn laid_out(&self, terrain: &Terrain, seed: u64) -> Result<Blueprint, Invalid> {
        input::point("at", self.at.extend(0.0))?;
        within("heading", self.heading, -360.0..=360.0)?;
        self.level.map_or(Ok(()), |level| within("level", level, -2e4..=2e4))?;
        let shifts = self.repeat.map_or(Ok(vec![Vec3::ZERO]), Repeat::shifts).map_err(|error| error.at("repeat"))?;
        let spots = self.scatter.map_or(Ok(vec![(Vec2::ZERO, 0.0)]), |scatter| scatter.spots(seed, self.at));
        let spots = spots.map_err(|error| error.at("scatter"))?;
        let copies = shifts.len() * spots.len();
        if copies > 1 {
            check_count(copies.saturating_mul(self.blueprint.entries().max(1)))?;
        }

        let (mut whole, mut number) = (Blueprint::default(), 0);
        for (offset, turn) in spots {
            let (at, heading) = (self.at + offset, self.heading + turn);
            let ground_m = terrain.require_cell(at).map(|_| terrain.height_at(at).unwrap_or_default())?;
            let origin = at.extend(self.level.unwrap_or(ground_m)).xzy();
            for &shift in &shifts {
                number += 1;
                let copy = if copies > 1 { numbered(&self.blueprint, number) } else { self.blueprint.clone() };
                whole.append(copy.moved(false, heading, origin + Quat::from_rotation_y(heading.to_radians()) * shift));
            }
        }
        Ok(whole)
    }
}

/// A copy whose bodies, and the springs tied to them, have a number after their names.
fn numbered(blueprint: &Blueprint, number: usize) -> Blueprint {
    let mut copy = blueprint.clone();
    let number = |name: &mut String| *name = format!("{name} {number}");
    let tied = copy.tied_ends_mut().filter_map(|end| match end {
        SpringEnd::Body(name) if blueprint.names().any(|own| own == name) => Some(name),
        _ => None,
    });
    tied.for_each(number);
    let named =
        copy.bodies.iter_mut().map(|body| &mut body.name).chain(copy.carts.iter_mut().map(|cart| &mut cart.name));
    named.flatten().for_each(number);
    copy
}

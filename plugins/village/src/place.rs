//! A place as a scenario or a tool describes it. `docs/campaign.md` describes each kind.

use bevy::prelude::*;
use loadpath_bodies::{CartSpec, SpringEnd, SpringSpec};
use loadpath_connections::Blueprint;
use loadpath_core::{
    input::{self, Invalid, each, within},
    nearest_line,
};
use loadpath_fluids::Fluids;
use loadpath_terrain::{Cell, Terrain};
use serde::{Deserialize, Serialize};

pub const ROAD_WIDTH_M: f32 = 2.6;
const LONGEST_NAME: f64 = 60.0;
const MOST_POINTS: f64 = 200.0;
/// Each cell of a place is read twenty times a second, so this bounds the cost.
const LARGEST_SIDE_CELLS: f64 = 128.0;
/// A boat needs this much water. Its line is tied to the bed ahead of it, with some slack. These are game rules.
const AFLOAT_M: f64 = 0.3;
const BOW: Vec3 = Vec3::new(1.77, 0.3, 0.0);
const MOORING_AHEAD_M: f32 = 4.0;
const MOORING_SLACK_M: f64 = 0.8;
const MOORING_N_M: f64 = 1e4;
const MOORING_STRENGTH_N: f64 = 6e3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub name: String,
    pub kind: Kind,
    /// x and z. A road and a route begin here.
    pub at: Vec2,
    #[serde(default)]
    pub heading: f32,
    /// Whether a challenge can be won without it.
    #[serde(default)]
    pub spare: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Kind {
    House,
    Cabin,
    School,
    Mill,
    Lighthouse,
    /// At a mooring.
    Boat,
    Field {
        size: Vec2,
    },
    Trees {
        size: Vec2,
    },
    Road {
        through: Vec<Vec2>,
    },
    /// It sets off after `waits` seconds, and stops at the last point of its route.
    Vehicle {
        mass: f32,
        speed: f32,
        route: Vec<Vec2>,
        #[serde(default)]
        waits: f32,
    },
    /// Whatever is already built in this rectangle.
    Structure {
        size: Vec2,
    },
}

impl Kind {
    /// A building's or a boat's blueprint, and the size of the ground that is watched around it.
    fn plan(&self) -> Option<(&'static str, [f32; 2])> {
        Some(match self {
            Self::House => (include_str!("../../../assets/village/house.ron"), [6.0, 5.0]),
            Self::Cabin => (include_str!("../../../assets/village/cabin.ron"), [5.4, 4.6]),
            Self::School => (include_str!("../../../assets/village/school.ron"), [9.6, 6.0]),
            Self::Mill => (include_str!("../../../assets/village/mill.ron"), [5.4; 2]),
            Self::Lighthouse => (include_str!("../../../assets/village/lighthouse.ron"), [4.6; 2]),
            Self::Boat => (include_str!("../../../assets/village/boat.ron"), [0.0; 2]),
            _ => return None,
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::House => "house",
            Self::Cabin => "cabin",
            Self::School => "school",
            Self::Mill => "mill",
            Self::Lighthouse => "lighthouse",
            Self::Boat => "boat",
            Self::Field { .. } => "field",
            Self::Trees { .. } => "trees",
            Self::Road { .. } => "road",
            Self::Vehicle { .. } => "vehicle",
            Self::Structure { .. } => "structure",
        }
    }
}

impl Place {
    pub fn new(name: impl Into<String>, kind: Kind, at: Vec2) -> Self {
        Self { name: name.into(), kind, at, heading: 0.0, spare: false }
    }

    /// The points of a road or a route, from its start. Any other place has only its own.
    pub fn line(&self) -> Vec<Vec2> {
        let rest = if let Kind::Road { through: rest } | Kind::Vehicle { route: rest, .. } = &self.kind {
            &rest[..]
        } else {
            &[]
        };
        [&[self.at], rest].concat()
    }

    /// Along its own axes. A road, a boat and a vehicle have none.
    pub fn size(&self) -> Vec2 {
        match self.kind {
            Kind::Field { size } | Kind::Trees { size } | Kind::Structure { size } => size,
            _ => self.kind.plan().map_or(Vec2::ZERO, |plan| plan.1.into()),
        }
    }

    /// The x and z of a point given along its own axes.
    pub fn point(&self, local: Vec2) -> Vec2 {
        self.at + Vec2::from_angle(-self.heading.to_radians()).rotate(local)
    }

    /// Whether a point is on its ground, or on or beside its road.
    pub fn is_at(&self, point: Vec2) -> bool {
        let line = self.line();
        self.covers(point)
            || nearest_line(line.windows(2).map(|ends| ((), [ends[0], ends[1]])), point, ROAD_WIDTH_M).is_some()
    }

    pub(crate) fn covers(&self, point: Vec2) -> bool {
        let local = Vec2::from_angle(self.heading.to_radians()).rotate(point - self.at);
        local.abs().cmple(0.5 * self.size()).all()
    }

    /// The ground that it is judged by. Some cells of a road come twice.
    pub(crate) fn cells(&self, terrain: &Terrain) -> Vec<Cell> {
        match self.kind {
            Kind::Boat | Kind::Vehicle { .. } | Kind::Structure { .. } => Vec::new(),
            Kind::Road { .. } => {
                let leg = |ends: &[Vec2]| {
                    let (from, to) = (ends[0], ends[1]);
                    let steps = (from.distance(to) / terrain.cell_m() as f32).ceil().max(1.0);
                    (0..=steps as u32).filter_map(move |step| terrain.cell_at(from.lerp(to, step as f32 / steps)))
                };
                self.line().windows(2).flat_map(leg).collect()
            }
            _ => {
                let (own, reach) = (terrain.cell_at(self.at), 0.5 * self.size().length() + terrain.cell_m() as f32);
                let near = terrain.cells_in(self.at - reach, self.at + reach);
                near.filter(|&cell| Some(cell) == own || self.covers(terrain.position(cell))).collect()
            }
        }
    }

    pub(crate) fn check_on(&self, terrain: &Terrain) -> Result<(), Invalid> {
        let letters = self.name.trim().chars().count() as f64;
        within("the length of its name", letters, 1.0..=LONGEST_NAME).map_err(|error| error.in_field("name"))?;
        terrain.require_cell(self.at).map_err(|error| error.in_field("at"))?;
        within("heading", self.heading, -360.0..=360.0)?;
        let points = |list: &str, points: &[Vec2]| {
            within(&format!("the number of points in `{list}`"), points.len() as f64, 1.0..=MOST_POINTS)?;
            each(list, points, |&point| terrain.require_cell(point).map(drop))
        };
        match &self.kind {
            Kind::Field { size } | Kind::Trees { size } | Kind::Structure { size } => {
                let sides_m = 0.5..=LARGEST_SIDE_CELLS * terrain.cell_m();
                within("size", size.x, sides_m.clone()).and(within("size", size.y, sides_m))
            }
            Kind::Road { through } => points("through", through),
            Kind::Vehicle { mass, speed, route, waits } => {
                within("mass", *mass, 1.0..=1e6).and(within("speed", *speed, 0.1..=15.0))?;
                within("waits", *waits, 0.0..=1e6).and(points("route", route))
            }
            _ => Ok(()),
        }
        .map_err(|error| error.in_field("kind"))
    }

    /// What is built for it, on this ground and this water.
    pub fn blueprint(&self, terrain: &Terrain, fluids: &Fluids) -> Result<Blueprint, Invalid> {
        self.check_on(terrain)?;
        let on_ground = |at: Vec2| at.extend(terrain.height_at(at).unwrap_or_default()).xzy();
        if let Kind::Vehicle { mass, speed, ref route, .. } = self.kind {
            let (cell, heading) = (terrain.require_cell(self.at)?, -(route[0] - self.at).to_angle().to_degrees());
            // On a slope it starts higher, so that no wheel is in the ground.
            let at = on_ground(self.at) + Vec3::Y * (0.01 + terrain.normal(cell).xz().length());
            return Ok(Blueprint {
                carts: vec![CartSpec { name: Some(self.name.clone()), at, heading, mass, speed, sprung: true }],
                ..default()
            });
        }
        let Some((text, _)) = self.kind.plan() else { return Ok(default()) };
        let plan: Blueprint = input::parse_ron(text)?;
        if self.kind != Kind::Boat {
            return Ok(plan.moved(false, self.heading, on_ground(self.at)));
        }
        let cell = terrain.require_cell(self.at)?;
        let depth_m = fluids.water().depth_m(cell);
        if depth_m < AFLOAT_M {
            return Err(Invalid::new(format!("a boat needs {AFLOAT_M} m of water")).in_field("at"));
        }
        let origin = self.at.extend((terrain.heights()[cell] + depth_m) as f32).xzy();
        let mut boat = plan.moved(false, self.heading, origin);
        let bow = origin + Quat::from_rotation_y(self.heading.to_radians()) * BOW;
        let anchor = on_ground(self.point(Vec2::X * MOORING_AHEAD_M));
        boat.springs.push(SpringSpec {
            from: SpringEnd::At(bow),
            to: SpringEnd::World(anchor),
            stiffness: MOORING_N_M,
            rest_length: Some(f64::from(bow.distance(anchor)) + MOORING_SLACK_M),
            damping: 0.1 * MOORING_N_M,
            strength: Some(MOORING_STRENGTH_N),
            tether: true,
        });
        Ok(boat)
    }
}

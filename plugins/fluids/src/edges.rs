//! What lies beyond the map, and how its level varies in time.

use std::{f64::consts::TAU, ops::RangeInclusive};

use bevy::prelude::World;
use loadpath_core::{
    Tick, WorldEdit,
    edit::NoInverse,
    input::{Invalid, within},
};
use loadpath_mechanics::{Portable, flow::Edge, planet::OCEAN_DATUM_M};
use loadpath_terrain::{GroundSection, TerrainSpec};
use serde::{Deserialize, Serialize};

use crate::Fluids;

/// The levels that water may be given, which are the elevations that ground may have.
pub(crate) const LEVELS_M: RangeInclusive<f64> = -20_000.0..=20_000.0;
/// A tsunami has a solitary wave's shape, sech² x, and x runs through this span in its duration. That leaves
/// under half a percent of its height at either end.
const SOLITARY_WAVE_SPAN: f64 = 7.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    West,
    East,
    North,
    #[default]
    South,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum EdgeKind {
    #[default]
    Wall,
    /// Lets fluid out and never in.
    Open,
    /// A reservoir at the ocean datum.
    Ocean,
    /// The ocean, sending in waves this high from trough to crest.
    Waves { height: f64, period: f64 },
    /// A reservoir that rises and falls about the datum, by this range from low to high.
    Tide { range: f64, period: f64 },
    /// A reservoir whose level follows (seconds, meters) points, and holds beyond the first and last.
    Level(Vec<(f64, f64)>),
    /// Still water at this elevation, toward which waves of any length die out.
    Absorbing { level: f64 },
}

/// `all` stands for any side that is not given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Edges {
    pub all: EdgeKind,
    pub west: Option<EdgeKind>,
    pub east: Option<EdgeKind>,
    pub north: Option<EdgeKind>,
    pub south: Option<EdgeKind>,
}

/// One solitary wave from the sea, `duration` seconds from its first rise to its end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tsunami {
    #[serde(default)]
    pub from: Side,
    pub height: f64,
    pub duration: f64,
}

impl EdgeKind {
    fn check(&self) -> Result<(), Invalid> {
        match *self {
            Self::Waves { height: size, period } | Self::Tide { range: size, period } => {
                let name = if matches!(self, Self::Waves { .. }) { "height" } else { "range" };
                within(name, size, 0.0..=100.0).and(within("period", period, 0.1..=1e6))
            }
            Self::Level(ref points) if points.is_empty() || !points.is_sorted_by(|a, b| a.0 < b.0) => {
                Err(Invalid::new("a Level needs at least one (seconds, meters) point, in order of time"))
            }
            Self::Level(ref points) => points
                .iter()
                .try_for_each(|point| within("time", point.0, 0.0..=1e9).and(within("level", point.1, LEVELS_M))),
            Self::Absorbing { level } => within("level", level, LEVELS_M),
            Self::Wall | Self::Open | Self::Ocean => Ok(()),
        }
    }

    pub fn at(&self, seconds: f64) -> Edge {
        let swing = |size: f64, period: f64| 0.5 * size * (TAU * seconds / period).sine();
        match *self {
            Self::Wall => Edge::Wall,
            Self::Open => Edge::Open,
            Self::Ocean => Edge::Sea { level_m: OCEAN_DATUM_M, wave_m: 0.0 },
            Self::Absorbing { level } => Edge::Sea { level_m: level, wave_m: 0.0 },
            Self::Waves { height, period } => Edge::Sea { level_m: OCEAN_DATUM_M, wave_m: swing(height, period) },
            Self::Tide { range, period } => Edge::Sea { level_m: OCEAN_DATUM_M + swing(range, period), wave_m: 0.0 },
            Self::Level(ref points) => {
                let level_m = match points.split_at(points.partition_point(|point| point.0 <= seconds)) {
                    ([.., (start, from)], [(end, to), ..]) => from + (to - from) * (seconds - start) / (end - start),
                    ([.., only], []) | ([], [only, ..]) => only.1,
                    ([], []) => OCEAN_DATUM_M,
                };
                Edge::Sea { level_m, wave_m: 0.0 }
            }
        }
    }
}

impl Edges {
    /// What a world has unless its scenario says otherwise.
    pub(crate) fn suited_to(ground: &GroundSection) -> Self {
        let all = match ground.terrain {
            _ if ground.imported.is_some() => EdgeKind::Open,
            TerrainSpec::Island | TerrainSpec::Volcano => EdgeKind::Ocean,
            TerrainSpec::Valley => EdgeKind::Open,
            TerrainSpec::Flat { .. } | TerrainSpec::Slope { .. } => EdgeKind::Wall,
        };
        Self { all, ..Self::default() }
    }

    /// In the order of [`Side`].
    pub fn sides(&self) -> [&EdgeKind; 4] {
        [&self.west, &self.east, &self.north, &self.south].map(|side| side.as_ref().unwrap_or(&self.all))
    }

    /// The mean level of the first side that is a sea.
    pub fn sea_level_m(&self, seconds: f64) -> Option<f64> {
        self.sides()
            .into_iter()
            .find_map(|side| if let Edge::Sea { level_m, .. } = side.at(seconds) { Some(level_m) } else { None })
    }

    pub(crate) fn at(&self, seconds: f64, tsunamis: &[(Tsunami, f64)]) -> [Edge; 4] {
        let mut edges = self.sides().map(|side| side.at(seconds));
        for (tsunami, start_s) in tsunamis {
            if let Edge::Sea { wave_m, .. } = &mut edges[tsunami.from as usize] {
                *wave_m += tsunami.height
                    / (SOLITARY_WAVE_SPAN * ((seconds - start_s) / tsunami.duration - 0.5))
                        .hyperbolic_cosine()
                        .squared();
            }
        }
        edges
    }
}

impl WorldEdit for Edges {
    type Inverse = Self;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        let mut named =
            ["all", "west", "east", "north", "south"].into_iter().zip([&self.all].into_iter().chain(self.sides()));
        named.try_for_each(|(name, kind)| kind.check().map_err(|error| error.at(name).at("edges")))
    }

    fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        self.check(world)?;
        Ok(Some(std::mem::replace(&mut world.resource_mut::<Fluids>().edges, self.clone())))
    }
}

impl WorldEdit for Tsunami {
    type Inverse = NoInverse;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        within("height", self.height, 0.0..=100.0).and(within("duration", self.duration, 0.5..=1e5))
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
        let seconds = world.resource::<Tick>().seconds();
        let mut fluids = world.resource_mut::<Fluids>();
        if matches!(fluids.edges.sides()[self.from as usize], EdgeKind::Wall | EdgeKind::Open) {
            return Err(Invalid::new(format!("a tsunami comes from the sea, and the {:?} edge has none", self.from)));
        }
        fluids.tsunamis.push((*self, seconds));
        Ok(None)
    }
}

//! Where the baskets stand. Their walls and their scoring boxes both come from here.

use bevy::prelude::*;
use loadpath_core::input::{Invalid, within};
use serde::{Deserialize, Serialize};

// These sizes are rules of the task, not measured from a real bench.

/// The height of the baskets' floors. The center basket is over the origin, with its length along x.
pub const FLOOR_M: f32 = 0.9;
pub(crate) const WALL_HEIGHT_M: f32 = 0.06;
/// Of walls and floors.
const THICKNESS_M: f32 = 0.008;
const SORTING_BASKET_M: Vec2 = Vec2::new(0.15, 0.18);
/// Between the insides of neighboring baskets.
const SPACING_M: f32 = 0.04;

/// The inside of the center basket, in meters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Basket {
    pub length: f32,
    pub width: f32,
}

impl Basket {
    pub const STANDARD: Self = Self { length: 0.38, width: 0.128 };
    pub const ORIGINAL: Self = Self { length: 0.23, width: 0.1 };
    pub const SMALL: Self = Self { length: 0.18, width: 0.1 };
    pub const WIDE: Self = Self { length: 0.38, width: 0.2 };
    pub const NAMED: [(&str, Self); 4] =
        [("standard", Self::STANDARD), ("original", Self::ORIGINAL), ("small", Self::SMALL), ("wide", Self::WIDE)];

    /// The longest tube must fit at any yaw, and the arm must reach every corner.
    pub(crate) fn check(self) -> Result<(), Invalid> {
        within("the basket's length", self.length, 0.09..=0.5)
            .map_err(|error| error.in_field("length").in_field("basket"))?;
        within("the basket's width", self.width, 0.09..=0.24)
            .map_err(|error| error.in_field("width").in_field("basket"))
    }
}

/// A tube's color, and so its basket: blue on the left, orange on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Blue,
    Orange,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Orange];
}

/// The inside of a basket, in x and z.
#[derive(Clone, Copy, Debug, Deref)]
pub struct Bin(Rect);

impl Bin {
    /// Whether a point is inside its footprint and above its floor.
    pub fn is_under(self, point: Vec3) -> bool {
        self.contains(point.xz()) && point.y > FLOOR_M
    }

    /// Whether it is below the rim as well.
    pub(crate) fn holds(self, point: Vec3) -> bool {
        self.is_under(point) && point.y < FLOOR_M + WALL_HEIGHT_M
    }

    /// The center and size of its floor, and then of each wall.
    pub fn boxes(self) -> [(Vec3, Vec3); 5] {
        let (center, outer) = (self.center().extend(FLOOR_M).xzy(), self.size() + 2.0 * THICKNESS_M);
        let wall = |out: Vec2, size: Vec2| {
            let offset = 0.5 * out * (self.size() + THICKNESS_M);
            (center + offset.extend(0.5 * WALL_HEIGHT_M).xzy(), size.extend(WALL_HEIGHT_M).xzy())
        };
        let (end, side) = (Vec2::new(THICKNESS_M, self.height()), Vec2::new(outer.x, THICKNESS_M));
        [
            (center - Vec3::Y * 0.5 * THICKNESS_M, outer.extend(THICKNESS_M).xzy()),
            wall(Vec2::X, end),
            wall(Vec2::NEG_X, end),
            wall(Vec2::Y, side),
            wall(Vec2::NEG_Y, side),
        ]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout(pub Basket);

impl Layout {
    /// The height of the bench.
    pub const TOP_M: f32 = FLOOR_M - THICKNESS_M;
    /// The center and size of its top.
    pub const TABLE: (Vec3, Vec3) = (Vec3::new(0.0, Self::TOP_M - 0.02, -0.1), Vec3::new(1.5, 0.04, 0.76));

    pub fn center(self) -> Bin {
        Bin(Rect::from_center_size(Vec2::ZERO, Vec2::new(self.0.length, self.0.width)))
    }

    pub fn sorting(self, side: Side) -> Bin {
        let out = if side == Side::Blue { Vec2::NEG_X } else { Vec2::X };
        Bin(Rect::from_center_size(out * (0.5 * (self.0.length + SORTING_BASKET_M.x) + SPACING_M), SORTING_BASKET_M))
    }

    /// Each basket, with the color that belongs in it.
    pub fn bins(self) -> [(Option<Side>, Bin); 3] {
        let [blue, orange] = Side::BOTH.map(|side| (Some(side), self.sorting(side)));
        [(None, self.center()), blue, orange]
    }
}

//! The patches of ground that things stand on, and the pressure that each can bear.

use bevy::prelude::*;
use loadpath_core::Materials;
use loadpath_mechanics::{GRAVITY_M_S2, bearing::BearingSoil};
use rstar::{
    RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{Cell, Terrain, soil::friction_of};

/// A slender post stands on a pad of this area, about 0.7 m square. It is a game rule.
pub(crate) const SMALLEST_PAD_M2: f32 = 0.5;
/// A material's `bearing_pa` is that of a footing this wide, on the surface.
const STANDARD_WIDTH_M: f64 = 1.0;
/// A narrower footing bears as one of this width, that of the usual plate of a load test.
const NARROWEST_M: f32 = 0.3;
/// Footprints are followed this far each way. A wider raft gains nothing more, which is a game rule.
const FURTHEST_RUN_M: f32 = 10.0;
/// Footprints this close are parts of one.
const JOINING_M: f32 = 0.02;
/// The ground beside a footing is read this many cells out, which is clear of the hollow that it sinks into.
const CLEAR_CELLS: f32 = 2.5;

/// A rectangle of ground under one part.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// The middle of the part's underside.
    pub(crate) at: Vec3,
    /// The direction of its first side.
    along: Vec2,
    pub(crate) size_m: Vec2,
    /// Along each side, how far it and those that it touches run from its middle, backward and forward.
    runs_m: [[f32; 2]; 2],
    /// How many times its own area it presses on: more if it has a pad, and less if some of it is off the ground.
    padding: f32,
}

impl Footprint {
    pub fn new(at: Vec3, along: Vec2, size_m: Vec2) -> Self {
        let runs_m = size_m.to_array().map(|side_m| [0.5 * side_m; 2]);
        Self { at, along: along.normalize_or(Vec2::X), size_m, runs_m, padding: 1.0 }
    }

    /// Makes one footing of those that touch, so that each has its whole width, and pads any that is too small.
    pub fn join(footprints: &mut [Self]) {
        let apart = footprints.to_vec();
        let entry = |(index, footprint): (usize, &Self)| {
            let (at, reach) = (footprint.at.xz(), footprint.reach(JOINING_M));
            let bounds = Rectangle::from_corners((at - reach).to_array(), (at + reach).to_array());
            (at + reach).is_finite().then(|| GeomWithData::new(bounds, index))
        };
        let tree = RTree::bulk_load(apart.iter().enumerate().filter_map(entry).collect());
        for footprint in footprints {
            let run_m = |direction: Vec2, mut run_m: f32| {
                while run_m < FURTHEST_RUN_M {
                    let next = footprint.at.xz() + direction * (run_m + JOINING_M);
                    let ahead = tree.locate_all_at_point(&next.to_array());
                    let exits = ahead.filter_map(|entry| apart[entry.data].exit_m(next, direction));
                    let Some(further_m) = exits.reduce(f32::max) else { break };
                    run_m += JOINING_M + further_m;
                }
                run_m
            };
            let runs_m = [0, 1]
                .map(|side| [-1.0, 1.0].map(|sign| run_m(footprint.axes()[side] * sign, 0.5 * footprint.size_m[side])));
            footprint.runs_m = runs_m;
            footprint.padding = (SMALLEST_PAD_M2 / footprint.spans_m().element_product()).max(1.0);
        }
    }

    /// The same, with only a share of its own area bearing. A pad bears all over.
    pub(crate) fn narrowed(self, share: f32) -> Self {
        Self { padding: if self.padding > 1.0 { self.padding } else { share }, ..self }
    }

    /// The area that it presses on.
    pub fn area_m2(&self) -> f64 {
        f64::from(self.size_m.x) * f64::from(self.size_m.y) * f64::from(self.padding)
    }

    /// The width B of the footing that it is part of.
    pub fn width_m(&self) -> f64 {
        if self.padding > 1.0 { SMALLEST_PAD_M2.sqrt() } else { self.spans_m().min_element().max(NARROWEST_M) }.into()
    }

    fn axes(&self) -> [Vec2; 2] {
        [self.along, self.along.perp()]
    }

    fn spans_m(&self) -> Vec2 {
        self.runs_m.map(|[back_m, ahead_m]| back_m + ahead_m).into()
    }

    fn own_axes(&self, vector: Vec2) -> Vec2 {
        self.axes().map(|axis| axis.dot(vector)).into()
    }

    /// How far it reaches east and south, with a margin all round.
    fn reach(&self, margin_m: f32) -> Vec2 {
        let half = 0.5 * self.size_m + margin_m;
        self.along.abs() * half.x + self.along.perp().abs() * half.y
    }

    /// How far a line runs inside it, if it starts there.
    fn exit_m(&self, from: Vec2, direction: Vec2) -> Option<f32> {
        let (from, direction, half) = (self.own_axes(from - self.at.xz()), self.own_axes(direction), 0.5 * self.size_m);
        let left_m = (half - from * direction.signum()).max(Vec2::splat(f32::MIN_POSITIVE));
        // A line along the seam of two footprints is in both.
        let is_inside = from.abs().cmple(half + 0.1 * JOINING_M).all();
        let exits_m = Vec2::select(direction.abs().cmpgt(Vec2::splat(0.01)), left_m / direction.abs(), Vec2::INFINITY);
        is_inside.then(|| exits_m.min_element())
    }

    /// The cells within a margin of it, each with how far inside that margin it lies along each side.
    pub(crate) fn cells(&self, terrain: &Terrain, margin_m: f32) -> impl Iterator<Item = (Cell, Vec2)> {
        let (at, reach) = (self.at.xz(), self.reach(margin_m));
        let inset = move |cell| 0.5 * self.size_m + margin_m - self.own_axes(terrain.position(cell) - at).abs();
        let near = terrain.cells_in(at - reach, at + reach).map(move |cell| (cell, inset(cell)));
        near.filter(|(_, inset)| inset.min_element() > 0.0)
    }
}

impl Terrain {
    /// The pressure that the ground can bear under a footprint, as it now is. `None` has no limit.
    pub fn capacity_pa(&self, footprint: &Footprint, materials: &Materials) -> Option<f64> {
        let cell = self.cell_at(footprint.at.xz())?;
        Some(self.bearing_pa(cell, materials)? * self.bearing_gain(cell, footprint, materials))
    }

    /// How many times its standard pressure a cell's soil bears, under a footing of this width and depth.
    pub(crate) fn bearing_gain(&self, cell: Cell, footprint: &Footprint, materials: &Materials) -> f64 {
        let material = &materials[self.surface(cell)];
        let Some(soil) = &material.soil else { return 1.0 };
        let soil = BearingSoil {
            cohesion_pa: soil.cohesion_pa,
            friction: friction_of(material),
            unit_weight_n_m3: material.density_kg_m3 * GRAVITY_M_S2,
        };
        soil.capacity_pa(footprint.width_m(), self.embedment_m(footprint)) / soil.capacity_pa(STANDARD_WIDTH_M, 0.0)
    }

    /// How far a footing's base lies below the ground on its two sides.
    pub(crate) fn embedment_m(&self, footprint: &Footprint) -> f64 {
        let across = footprint.spans_m().min_position();
        let out_m = footprint.runs_m[across][0].max(footprint.runs_m[across][1]) + CLEAR_CELLS * self.cell_m as f32;
        let beside = |sign: f32| self.height_at(footprint.at.xz() + footprint.axes()[across] * sign * out_m);
        beside(-1.0).zip(beside(1.0)).map_or(0.0, |(one, other)| (one.midpoint(other) - footprint.at.y).max(0.0).into())
    }
}

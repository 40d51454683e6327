//! How much of a solid lies under a fluid's surface, and in what current.

use bevy::{math::Mat3A, prelude::*};
use loadpath_bodies::Shape;
use loadpath_mechanics::WATER_DENSITY_KG_M3;
use loadpath_terrain::{Cell, Terrain};

use crate::{
    Fluid, Fluids,
    pieces::{Immersed, Piece, ball_under, cut_box, cut_round},
};

/// A thinner film neither floats, drags nor burns anything. It is a game rule.
pub(crate) const THINNEST_M: f64 = 0.01;
/// A step in the surface steeper than this is the far side of a wall or a fall, not a wave.
const STEEPEST_WAVE: f32 = 0.5;

/// The fluid over one cell.
#[derive(Clone, Copy)]
struct Column {
    surface_m: f32,
    /// The rise of the surface to the cells west, east, north and south.
    steps_m: [f32; 4],
    current: Vec3A,
}

/// The last column met of each parity. A solid's pieces mostly lie over the same few cells.
#[derive(Default)]
pub(crate) struct ColumnCache([Option<(Cell, Option<Column>)>; 4]);

/// What a hull holds, as its cargo meets it.
#[derive(Clone, Copy)]
pub(crate) struct Held {
    /// Minus infinity if the hull is dry.
    pub level_m: f32,
    pub velocity: Vec3A,
}

/// One fluid, as a solid meets it.
#[derive(Clone, Copy)]
pub(crate) struct FluidView<'a> {
    pub fluids: &'a Fluids,
    pub terrain: &'a Terrain,
    pub fluid: Fluid,
    /// In place of the fluid on the map.
    pub held: Option<Held>,
}

impl<'a> FluidView<'a> {
    /// The fluid on the map.
    pub fn open(fluids: &'a Fluids, terrain: &'a Terrain, fluid: Fluid) -> Self {
        Self { fluids, terrain, fluid, held: None }
    }

    /// Each fluid that the world has ever had.
    pub fn all_in_use(fluids: &'a Fluids, terrain: &'a Terrain) -> Vec<Self> {
        let ledgers = [(Fluid::Water, &fluids.water_ledger), (Fluid::Lava, &fluids.lava_ledger)];
        let used = ledgers.into_iter().filter(|(_, ledger)| ledger.was_ever_used());
        used.map(|(fluid, _)| Self::open(fluids, terrain, fluid)).collect()
    }

    pub fn density_kg_m3(&self) -> f32 {
        match self.fluid {
            Fluid::Water => WATER_DENSITY_KG_M3 as f32,
            Fluid::Lava => self.fluids.lava_kind.density_kg_m3 as f32,
        }
    }

    /// The bed and the depth of a cell.
    #[inline]
    pub fn bed_and_depth_m(&self, cell: Cell) -> (f64, f64) {
        match self.fluid {
            Fluid::Water => (self.fluids.water.bed_m(cell), self.fluids.water.depth_m(cell)),
            Fluid::Lava => (self.terrain.heights()[cell], self.fluids.lava.depths()[cell]),
        }
    }

    #[inline]
    pub fn surface_m(&self, cell: Cell) -> Option<f32> {
        let (bed_m, depth_m) = self.bed_and_depth_m(cell);
        (depth_m >= THINNEST_M && depth_m.is_finite()).then_some((bed_m + depth_m) as f32)
    }

    fn column(&self, cell: Cell) -> Option<Column> {
        let surface_m = self.surface_m(cell)?;
        let toward = |near: Cell| {
            let step_m = self.surface_m(near).map(|near_m| near_m - surface_m);
            step_m.filter(|step_m| step_m.abs() < STEEPEST_WAVE * self.terrain.cell_m() as f32).unwrap_or(0.0)
        };
        let [u, v] = match self.fluid {
            Fluid::Water => self.fluids.water.velocity_m_s(cell),
            Fluid::Lava => self.fluids.lava.velocity_m_s(cell),
        };
        let steps_m = self.terrain.heights().around(cell).map(toward);
        Some(Column { surface_m, steps_m, current: Vec3A::new(u as f32, 0.0, v as f32) })
    }

    /// The surface and the current at a place.
    #[inline(always)]
    pub fn at(&self, place: Vec2, cache: &mut ColumnCache) -> Option<(f32, Vec3A)> {
        if let Some(Held { level_m, velocity }) = self.held {
            return level_m.is_finite().then_some((level_m, velocity));
        }
        let cell = self.terrain.cell_at(place)?;
        let slot = &mut cache.0[cell.0 % 2 + 2 * (cell.1 % 2)];
        if slot.as_ref().is_none_or(|known| known.0 != cell) {
            *slot = Some((cell, self.column(cell)));
        }
        let Column { surface_m, steps_m, current } = slot.as_ref()?.1.as_ref()?;
        let offset = (place - self.terrain.position(cell)) / self.terrain.cell_m() as f32;
        let steps = Vec2::new(steps_m[usize::from(offset.x >= 0.0)], steps_m[2 + usize::from(offset.y >= 0.0)]);
        Some((surface_m + offset.abs().dot(steps), *current))
    }

    /// Whether any of the fluid stands higher than the bottom of a box, within `margin_m` of it.
    #[inline]
    pub fn reaches(&self, center: Vec3, reach: Vec3, margin_m: f32) -> bool {
        if let Some(held) = self.held {
            return held.level_m > center.y - reach.y;
        }
        let around = reach.xz() + margin_m + 0.5 * self.terrain.cell_m() as f32;
        let (columns, mut rows) = self.terrain.spans_in(center.xz() - around, center.xz() + around);
        let above = |cell| self.surface_m(cell).is_some_and(|surface_m| surface_m > center.y - reach.y);
        rows.any(|row| columns.clone().any(|column| above((column, row))))
    }

    /// Visits each piece of a solid that is over the fluid: what of it is under the surface, and the current there.
    #[inline]
    pub fn for_each_piece(&self, shape: Shape, center: Vec3, axes: Mat3A, mut visit: impl FnMut(Immersed, Vec3A)) {
        let mut cache = ColumnCache::default();
        let dip = |piece: Piece| {
            if let Some((surface_m, current)) = self.at(center.xz() + piece.arm.xz(), &mut cache) {
                visit(piece.under(surface_m - center.y), current);
            }
        };
        match shape {
            Shape::Box { size } => cut_box(size.into(), axes, dip),
            Shape::Cylinder { radius, height } => cut_round(radius, height, false, axes, dip),
            Shape::Capsule { radius, height } => cut_round(radius, height - 2.0 * radius, true, axes, dip),
            Shape::Ball { radius } => {
                if let Some((surface_m, current)) = self.at(center.xz(), &mut cache) {
                    visit(ball_under(radius, surface_m - center.y), current);
                }
            }
        }
    }
}

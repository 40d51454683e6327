//! How much of a solid lies under a fluid's surface, and in what current.

use bevy::{math::Mat3A, prelude::*};
use loadpath_bodies::Shape;
use loadpath_terrain::{Cell, Terrain};

use crate::{Fluid, Fluids};

/// A thinner film neither floats, drags nor burns anything. It is a game rule.
pub(crate) const THINNEST_M: f64 = 0.01;
/// Boxes are cut into pieces about this size, so that they feel a tilt.
const PIECE_M: f32 = 0.3;
/// Pieces along a side: two are the fewest that give a torque, and six bound the cost of a large box.
const FEWEST_PIECES: f32 = 2.0;
const MOST_PIECES: f32 = 6.0;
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
type ColumnCache = [Option<(Cell, Option<Column>)>; 4];

/// One fluid, as a solid meets it.
#[derive(Clone, Copy)]
pub(crate) struct FluidView<'a> {
    pub fluids: &'a Fluids,
    pub terrain: &'a Terrain,
    pub fluid: Fluid,
}

impl FluidView<'_> {
    #[inline]
    fn surface_m(&self, cell: Cell) -> Option<f32> {
        let (bed_m, depth_m) = match self.fluid {
            Fluid::Water => (self.fluids.water.bed_m(cell), self.fluids.water.depth_m(cell)),
            Fluid::Lava => (self.terrain.heights()[cell], self.fluids.lava.depths()[cell]),
        };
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
    fn at(&self, place: Vec2, cache: &mut ColumnCache) -> Option<(f32, Vec3A)> {
        let cell = self.terrain.cell_at(place)?;
        let slot = &mut cache[cell.0 % 2 + 2 * (cell.1 % 2)];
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
        let around = reach.xz() + margin_m + 0.5 * self.terrain.cell_m() as f32;
        let (columns, mut rows) = self.terrain.spans_in(center.xz() - around, center.xz() + around);
        let above = |cell| self.surface_m(cell).is_some_and(|surface_m| surface_m > center.y - reach.y);
        rows.any(|row| columns.clone().any(|column| above((column, row))))
    }

    /// Visits each piece of a solid that is over the fluid: its place from the solid's center, its
    /// volume under the surface, and the current there.
    #[inline]
    pub fn for_each_piece(&self, shape: Shape, center: Vec3, axes: Mat3A, mut visit: impl FnMut(Vec3A, f32, Vec3A)) {
        let mut cache = ColumnCache::default();
        if let Shape::Ball { radius } = shape {
            if let Some((surface_m, current)) = self.at(center.xz(), &mut cache) {
                let draft = (surface_m - (center.y - radius)).clamp(0.0, 2.0 * radius);
                visit(Vec3A::ZERO, std::f32::consts::PI * draft * draft * (radius - draft / 3.0), current);
            }
            return;
        }
        let size = Vec3A::from(shape.size());
        let counts = (size / PIECE_M).round().clamp(Vec3A::splat(FEWEST_PIECES), Vec3A::splat(MOST_PIECES));
        let ([across, up, deep], step) = (counts.as_uvec3().to_array(), counts.recip());
        let share = |x: u32, y: u32, z: u32| (UVec3::new(x, y, z).as_vec3a() + 0.5) * step - 0.5;
        let is_box = matches!(shape, Shape::Box { .. });
        let plan = (0..deep).flat_map(|z| (0..across).map(move |x| (x, z)));
        let plan = plan.filter(|&(x, z)| is_box || share(x, 0, z).xz().length() < 0.5);
        let piece_m3 = shape.volume_m3() / (plan.clone().count() as u32 * up) as f32;
        // Exact for an upright piece; a tilted one keeps the spread of its volume in height.
        let per_height = (axes.row(1) * size * step).length_recip();
        for (x, z) in plan {
            for y in 0..up {
                let arm = axes * (share(x, y, z) * size);
                if let Some((surface_m, current)) = self.at(center.xz() + arm.xz(), &mut cache) {
                    visit(arm, piece_m3 * ((surface_m - center.y - arm.y) * per_height + 0.5).clamp(0.0, 1.0), current);
                }
            }
        }
    }
}

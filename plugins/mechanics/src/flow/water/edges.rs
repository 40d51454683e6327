//! Boundary conditions, as ghost cells around the grid.

use super::{
    DRY_DEPTH_M, ShallowWater,
    layout::{Fields, GHOSTS},
};
use crate::Portable;

/// Ground or water that falls by less than this toward an outfall is level.
const LEVEL_SLOPE: f64 = 2e-4;
/// At its edge, a sponge takes away this many times the share of it that a long wave crosses in the same time.
const SPONGE_STRENGTH: f64 = 10.0;

/// What lies beyond an edge of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Edge {
    /// Reflects everything.
    #[default]
    Wall,
    /// Lets water out and never in. It draws nothing down, so still water beside it stays.
    Open,
    /// As that, but where the water lies level it falls over the edge, as from a table.
    Outfall,
    /// A reservoir at `level_m` that absorbs outgoing waves and sends in one `wave_m` high.
    Sea { level_m: f64, wave_m: f64 },
}

/// One line of cells that meets an edge at right angles.
struct Crossing {
    /// The last cell inside the grid.
    last: usize,
    /// The index offset of one step outward.
    outward: isize,
    along_x: bool,
}

impl ShallowWater {
    /// Calms the water within some cells of a side toward a level, ever more strongly toward the edge, so that waves of
    /// any length die there. Returns the volume that this has added.
    pub fn absorb(&mut self, side: usize, cells: usize, level_m: f64, seconds: f64) -> f64 {
        let ((columns, rows), mut added_m) = (self.size(), 0.0);
        let [across, along] = if side < 2 { [columns, rows] } else { [rows, columns] };
        for (inward, place) in (0..cells.min(across)).flat_map(|inward| (0..along).map(move |place| (inward, place))) {
            let line = if side.is_multiple_of(2) { inward } else { across - 1 - inward };
            let cell = if side < 2 { (line, place) } else { (place, line) };
            let (still_m, depth_m) = (level_m - self.bed_m(cell), self.depth_m(cell));
            if still_m > 0.0 && depth_m > 0.0 {
                let crossed = self.wave_speed_m_s(cell) * seconds / (cells as f64 * self.cell_m);
                let kept = (1.0 + SPONGE_STRENGTH * crossed * (1.0 - inward as f64 / cells as f64).squared()).recip();
                self.set(cell, still_m + (depth_m - still_m) * kept, self.velocity_m_s(cell).map(|speed| speed * kept));
                added_m += self.depth_m(cell) - depth_m;
            }
        }
        added_m * self.cell_m * self.cell_m
    }

    /// Fills the ghost cells and returns the fastest signal in them.
    pub(super) fn fill_ghost_cells(&mut self, edges: &[Edge; 4]) -> f64 {
        let layout = self.layout;
        let mut fastest: f64 = 0.0;
        // Layer by layer, so that a grid thinner than the ghosts mirrors the far side's ghosts.
        for row in 0..layout.rows {
            for layer in 1..=GHOSTS as isize {
                for (edge, column, outward) in [(edges[0], 0, -1), (edges[1], layout.columns - 1, 1)] {
                    let crossing = Crossing { last: layout.index((column, row)), outward, along_x: true };
                    fastest = fastest.max(self.fill_ghost(edge, &crossing, layer));
                }
            }
        }
        let stride = layout.stride as isize;
        for layer in 1..=GHOSTS as isize {
            for (edge, row, outward) in [(edges[2], 0, -stride), (edges[3], layout.rows - 1, stride)] {
                let inside = layout.row(row);
                for last in inside.start - GHOSTS..inside.end + GHOSTS {
                    let crossing = Crossing { last, outward, along_x: false };
                    fastest = fastest.max(self.fill_ghost(edge, &crossing, layer));
                }
            }
        }
        fastest
    }

    /// Returns the ghost's signal speed where it is not a copy of a cell inside.
    #[inline(always)]
    fn fill_ghost(&mut self, edge: Edge, crossing: &Crossing, layer: isize) -> f64 {
        let at = |steps: isize| crossing.last.wrapping_add_signed(steps * crossing.outward);
        let (ghost, last) = (at(layer), crossing.last);
        let sign = crossing.outward.signum() as f64;
        let cells = if crossing.along_x { self.layout.columns } else { self.layout.rows };
        let Fields { depth, east, south } = &mut self.now;
        let (normal, tangent) = if crossing.along_x { (east, south) } else { (south, east) };
        let bed = &mut self.bed;
        let mut source = last;
        let mut speed_m_s = 0.0;
        match edge {
            Edge::Open | Edge::Outfall if normal[last] * sign >= 0.0 => {
                // Carry a downhill slope on past the edge, or runoff would pond against level ghosts.
                let inner = if cells > 1 { at(-1) } else { last };
                let bed_fall = bed[inner] - bed[last];
                let fall = bed_fall.min(bed_fall + depth[inner] - depth[last]).max(0.0);
                bed[ghost] = bed[last] - fall * layer as f64;
                (depth[ghost], normal[ghost], tangent[ghost]) = (depth[last], normal[last], tangent[last]);
                if edge == Edge::Outfall && fall < LEVEL_SLOPE * self.cell_m {
                    (depth[ghost], normal[ghost], tangent[ghost]) = (0.0, 0.0, 0.0);
                }
            }
            Edge::Wall | Edge::Open | Edge::Outfall => {
                source = at(1 - layer);
                bed[ghost] = bed[source];
                (depth[ghost], normal[ghost], tangent[ghost]) = (depth[source], -normal[source], tangent[source]);
            }
            Edge::Sea { .. } if layer > 1 => {
                let first = at(1);
                bed[ghost] = bed[first];
                (depth[ghost], normal[ghost], tangent[ghost]) = (depth[first], normal[first], 0.0);
            }
            Edge::Sea { level_m, wave_m } => {
                // A simple wave running into still water has u = 2(c − c₀).
                let still_m = (level_m - bed[last]).max(0.0);
                let depth_m = (level_m + wave_m - bed[last]).max(0.0);
                let celerity = (self.gravity_m_s2 * depth_m).sqrt();
                let inward = (2.0 * (celerity - (self.gravity_m_s2 * still_m).sqrt())).clamp(-celerity, celerity);
                let inward = if depth_m > DRY_DEPTH_M { inward } else { 0.0 };
                bed[ghost] = bed[last];
                (depth[ghost], normal[ghost], tangent[ghost]) = (depth_m, -sign * inward, 0.0);
                speed_m_s = inward.abs() + celerity;
            }
        }
        if !self.drag.is_empty() {
            self.drag[ghost] = self.drag[source];
        }
        speed_m_s
    }
}

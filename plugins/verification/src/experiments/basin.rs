//! The game's flow kernels on a laboratory's own grid, with no clock and no substep ceiling.

use loadpath_core::input::{Invalid, within};
use loadpath_mechanics::{
    GRAVITY_M_S2, Grid, Portable,
    flow::{Axis, COURANT_TARGET, Creep, Crests, Edge, Forcing, Resistance, ShallowWater, Tally},
};

use super::setup::{Medium, Point};

/// Ground counts as reached once it has had this much water on it.
const WETTED_M: f64 = 1e-4;
/// A crest that nothing in a laboratory gets over.
const BLOCK_TOP_M: f64 = 1e6;
/// These keep a slip in a set-up from taking all the memory, or more than about an hour of computing.
const CELL_LIMIT: f64 = 4e6;
const CELL_STEP_LIMIT: f64 = 1e11;
const STEP_LIMIT: f64 = 1e7;

type Cell = (usize, usize);

/// A bed, and where it lies.
pub struct Floor {
    pub bed_m: Grid<f64>,
    pub north_west: Point,
    pub cell_m: f64,
}

impl Floor {
    pub fn shaped(x: (f64, f64), y: (f64, f64), cell_m: f64, bed: impl Fn(Point) -> f64) -> Result<Self, Invalid> {
        within("the cell size", cell_m, 1e-5..=1e3)?;
        let [columns, rows] = [x, y].map(|(from, to)| ((to - from) / cell_m).round());
        within("the number of cells along x", columns, 1.0..=CELL_LIMIT)?;
        within("the number of cells along y", rows, 1.0..=CELL_LIMIT)?;
        within("the number of cells", columns * rows, 1.0..=CELL_LIMIT)?;
        let mut floor = Self { bed_m: Grid::default(), north_west: (x.0, y.1), cell_m };
        floor.bed_m = Grid::from_fn(columns as usize, rows as usize, |column, row| bed(floor.center((column, row))));
        Ok(floor)
    }

    pub fn center(&self, (column, row): Cell) -> Point {
        (self.north_west.0 + (column as f64 + 0.5) * self.cell_m, self.north_west.1 - (row as f64 + 0.5) * self.cell_m)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.bed_m.cells()
    }

    pub fn require(&self, (x, y): Point) -> Result<(), Invalid> {
        let ((west, north), (columns, rows)) = (self.north_west, self.bed_m.size());
        within("x", x, west..=west + columns as f64 * self.cell_m)?;
        within("y", y, north - rows as f64 * self.cell_m..=north)
    }

    /// Refuses a run so long that it is almost surely a slip of the units.
    pub fn check_work(&self, seconds: f64, highest_m: f64) -> Result<(), Invalid> {
        let speed_m_s = (GRAVITY_M_S2 * (highest_m - self.bed_m.range().0).max(0.0)).sqrt();
        let steps = (seconds * speed_m_s / (COURANT_TARGET * self.cell_m)).ceil();
        within("the number of steps it would take", steps, 0.0..=STEP_LIMIT)?;
        within(
            "the number of cell-steps it would take",
            steps * self.bed_m.values().len() as f64,
            0.0..=CELL_STEP_LIMIT,
        )
    }

    /// Bilinear between cell centers.
    fn sample(&self, (x, y): Point, value: impl Fn(Cell) -> f64) -> f64 {
        let between = |distance_m: f64, count: usize| {
            let place = (distance_m / self.cell_m - 0.5).clamp(0.0, (count - 1) as f64);
            [(place as usize, 1.0 - place.fract()), ((place as usize + 1).min(count - 1), place.fract())]
        };
        let columns = between(x - self.north_west.0, self.bed_m.columns());
        let rows = between(self.north_west.1 - y, self.bed_m.rows());
        let corners = rows.into_iter().flat_map(|row| columns.map(|column| ((column.0, row.0), column.1 * row.1)));
        corners.map(|(cell, weight)| weight * value(cell)).sum()
    }
}

#[derive(Clone, Copy)]
pub enum Quantity {
    Depth,
    Surface,
    Eastward,
    Northward,
}

enum Flow {
    Water(ShallowWater),
    Soil(Creep, f64),
}

pub struct Basin {
    pub floor: Floor,
    pub seconds: f64,
    flow: Flow,
    crests: Crests,
    /// Each cell that began dry, and the highest surface that it has had since; NaN for none.
    land: Vec<(Cell, f64)>,
}

impl Basin {
    /// `start` gives the surface and the eastward velocity at a place, or `None` inside a solid.
    pub fn new(floor: Floor, medium: Medium, start: impl Fn(Point) -> Option<(f64, f64)>) -> Self {
        let (columns, rows) = floor.bed_m.size();
        let open = Grid::from_fn(columns, rows, |column, row| start(floor.center((column, row))));
        let faces = floor.cells().flat_map(|cell| Axis::BOTH.map(|axis| (cell, axis, axis.next(cell))));
        let crests: Crests = faces
            .filter(|&(cell, _, next)| {
                next.0 < columns && next.1 < rows && open[cell].is_some() != open[next].is_some()
            })
            .map(|(cell, axis, _)| ((cell, axis), BLOCK_TOP_M))
            .collect();
        let mut flow = match medium {
            Medium::Water { manning_n } => {
                let mut water = ShallowWater::new(&floor.bed_m, floor.cell_m, GRAVITY_M_S2);
                (0..rows).for_each(|row| water.set_manning_row(row, std::iter::repeat(manning_n)));
                water.set_walls(&crests);
                Flow::Water(water)
            }
            Medium::Soil { friction_angle_deg } => {
                Flow::Soil(Creep::new(columns, rows, floor.cell_m), friction_angle_deg.to_radians().tangent())
            }
        };
        let mut land = Vec::new();
        for cell in floor.cells() {
            let Some((surface_m, east_m_s)) = open[cell] else { continue };
            let depth_m = surface_m - floor.bed_m[cell];
            match &mut flow {
                _ if depth_m <= 0.0 => land.push((cell, f64::NAN)),
                Flow::Water(water) => water.set(cell, depth_m, [east_m_s, 0.0]),
                Flow::Soil(soil, _) => _ = soil.add_depth(cell, depth_m),
            }
        }
        Self { floor, seconds: 0.0, flow, crests, land }
    }

    /// Soil has no dispersion, so this changes only a basin of water.
    pub fn with_dispersion(mut self, is_on: bool) -> Self {
        if let Flow::Water(water) = &mut self.flow {
            water.set_dispersion(is_on);
        }
        self
    }

    /// Takes one substep, which goes no further than `end_s`.
    pub fn step(&mut self, end_s: f64, edges: [Edge; 4]) {
        let (left_s, tally) = (end_s - self.seconds, &mut Tally::default());
        let step_s = match &mut self.flow {
            Flow::Water(water) => water.substep(left_s, &Forcing { edges, rain_m_s: 0.0 }, tally),
            Flow::Soil(soil, friction) => {
                soil.substep(left_s, Resistance::Granular(&|_| *friction), &self.floor.bed_m, &self.crests, tally)
            }
        };
        self.seconds = if step_s < left_s { self.seconds + step_s } else { end_s };
        for (cell, highest_m) in &mut self.land {
            let depth_m = self.flow.depth_m(*cell);
            if depth_m > WETTED_M {
                *highest_m = highest_m.max(self.floor.bed_m[*cell] + depth_m);
            }
        }
    }

    pub fn run_to(&mut self, end_s: f64, edges: [Edge; 4]) {
        while self.seconds < end_s {
            self.step(end_s, edges);
        }
    }

    /// On dry ground, the surface is the bed.
    pub fn read(&self, quantity: Quantity, at: Point) -> f64 {
        self.floor.sample(at, |cell| match quantity {
            Quantity::Depth => self.flow.depth_m(cell),
            Quantity::Surface => self.floor.bed_m[cell] + self.flow.depth_m(cell),
            Quantity::Eastward => self.flow.velocity_m_s(cell)[0],
            Quantity::Northward => -self.flow.velocity_m_s(cell)[1],
        })
    }

    /// The highest surface on the edge of the flooded land, within `reach_m` of a place or else
    /// nearest to it. It is zero if no land has been flooded.
    pub fn run_up_m(&self, (x, y): Point, reach_m: f64) -> f64 {
        let mut never_wet = self.floor.bed_m.map(|_| false);
        self.land.iter().for_each(|&(cell, highest_m)| never_wet[cell] = highest_m.is_nan());
        let on_edge = |cell: Cell| !never_wet[cell] && never_wet.around(cell).iter().any(|&near| never_wet[near]);
        let distance_m = |cell| (self.floor.center(cell).0 - x).hypotenuse(self.floor.center(cell).1 - y);
        let edge = || self.land.iter().filter(|(cell, _)| on_edge(*cell));
        let reach_m = edge().map(|(cell, _)| distance_m(*cell)).fold(f64::INFINITY, f64::min).max(reach_m);
        edge().filter(|(cell, _)| distance_m(*cell) <= reach_m).map(|land| land.1).reduce(f64::max).unwrap_or(0.0)
    }
}

impl Flow {
    #[inline]
    fn depth_m(&self, cell: Cell) -> f64 {
        match self {
            Self::Water(water) => water.depth_m(cell),
            Self::Soil(soil, _) => soil.depths()[cell],
        }
    }

    fn velocity_m_s(&self, cell: Cell) -> [f64; 2] {
        match self {
            Self::Water(water) => water.velocity_m_s(cell),
            Self::Soil(soil, _) => soil.velocity_m_s(cell),
        }
    }
}

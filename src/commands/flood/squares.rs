//! The solver's square cells, over a file whose cells may be oblong.

use loadpath_core::input::{Invalid, within};
use loadpath_mechanics::{Grid, Portable};
use loadpath_terrain::{Cell, elevation::Elevation};

/// The most that a file's cells may differ from square.
const MOST_OBLONG: f64 = 12.0;
/// Oblong cells make more squares than the file has cells, and the solver keeps many grids of them.
const MOST_SQUARES: f64 = 100e6;

/// They cover the file's ground exactly, and are as fine as its finer side.
pub struct Squares<'a> {
    pub bed: &'a Elevation,
    pub size: (usize, usize),
    pub cell_m: f64,
}

/// The mean of what each new cell covers, less what has no data.
fn resample(grid: &Grid<f64>, (columns, rows): (usize, usize)) -> Grid<f64> {
    if grid.size() == (columns, rows) {
        return grid.clone();
    }
    // In whole numbers, so that a cell never gets a sliver of one that it only touches.
    let covered = |place: usize, new: usize, old: usize| {
        let (start, end) = (place * old, (place + 1) * old);
        (start / new..end.div_ceil(new)).map(move |own| (own, (end.min((own + 1) * new) - start.max(own * new)) as f64))
    };
    Grid::from_fn(columns, rows, |column, row| {
        let parts = covered(row, rows, grid.rows()).flat_map(|(z, down)| {
            covered(column, columns, grid.columns()).map(move |(x, across)| (grid[(x, z)], across * down))
        });
        let known = parts.filter(|(value, _)| !value.is_nan());
        let [sum, area] = known.fold([0.0; 2], |[sum, area], (value, part)| [sum + value * part, area + part]);
        sum / area
    })
}

impl<'a> Squares<'a> {
    pub fn over(bed: &'a Elevation) -> Result<Self, Invalid> {
        let ([east_m, north_m], (columns, rows)) = (bed.scaled_cell_m()?, bed.heights.size());
        if bed.widening() == 1.0 {
            return Ok(Self { bed, size: (columns, rows), cell_m: north_m });
        }
        within("the ratio of the cells' sides", north_m / east_m, MOST_OBLONG.recip()..=MOST_OBLONG)?;
        let count = |cells: usize, own_m: f64| (cells as f64 * own_m / east_m.min(north_m)).round() as usize;
        let size = (count(columns, east_m), count(rows, north_m));
        within("the number of square cells that cover it", size.0 as f64 * size.1 as f64, 1.0..=MOST_SQUARES)?;
        let cell_m = ((columns * rows) as f64 * east_m * north_m / (size.0 * size.1) as f64).sqrt();
        Ok(Self { bed, size, cell_m })
    }

    /// Values on the file's cells, as the solver needs them.
    pub fn take(&self, values: &Grid<f64>) -> Grid<f64> {
        resample(values, self.size)
    }

    /// The solver's values, in the file's place and with its gaps.
    pub fn give(&self, values: &Grid<f64>) -> Elevation {
        let values = resample(values, self.bed.heights.size());
        self.bed.overlay(self.bed.whole(), |cell| values[cell])
    }

    /// Whether the file has no data under a square's center.
    pub fn is_outside(&self, (column, row): Cell) -> bool {
        let (columns, rows) = self.bed.heights.size();
        self.bed.heights[((2 * column + 1) * columns / (2 * self.size.0), (2 * row + 1) * rows / (2 * self.size.1))]
            .is_nan()
    }

    /// The squares within a radius of a point, both in the file's own units. The one that holds the point is the first.
    pub fn around(&self, at: [f64; 2], radius: f64) -> Result<Vec<Cell>, Invalid> {
        let (placement, (columns, rows)) = (self.bed.placement, self.bed.heights.size());
        let [x, y] = at;
        let place = self.bed.place_of(at).ok_or_else(|| {
            let ([west, south], [dx, dy]) = (placement.corner, placement.cell);
            let (east, north) = (west + dx * columns as f64, south + dy * rows as f64);
            Invalid::new(format!(
                "{x}, {y} is off the bed, which runs from {west}, {south} to {east}, {north} in its own coordinates"
            ))
        })?;
        let (x, z) = (place[0] * self.size.0 as f64 / columns as f64, place[1] * self.size.1 as f64 / rows as f64);
        let own = ((x as usize).min(self.size.0 - 1), (z as usize).min(self.size.1 - 1));
        if self.is_outside(own) {
            return Err(Invalid::new(format!("the bed has no data at {}, {y}", at[0])));
        }
        let reach = radius / placement.cell[1] * self.size.1 as f64 / rows as f64;
        let span = |center: f64, cells: usize| (center - reach) as usize..((center + reach).ceil() as usize).min(cells);
        let near = span(z, self.size.1).flat_map(|row| span(x, self.size.0).map(move |column| (column, row)));
        let is_within = |&cell: &Cell| {
            (cell.0 as f64 + 0.5 - x).hypotenuse(cell.1 as f64 + 0.5 - z) <= reach
                && cell != own
                && !self.is_outside(cell)
        };
        Ok([own].into_iter().chain(near.filter(is_within)).collect())
    }
}

//! From a file's grid to ground that a solver can use: cropped, without voids, in square cells.

use std::{collections::VecDeque, str::FromStr};

use loadpath_core::input::Invalid;
use loadpath_mechanics::Grid;
use serde::{Deserialize, Serialize};

use super::{Aerial, Elevation, Location, Placement, check_size};
use crate::{RESOLUTIONS, land::cells};

const WIDEST_WORLD: usize = RESOLUTIONS[RESOLUTIONS.len() - 1];
/// The side of the patch taken from a file too large for a world.
const DEFAULT_PATCH: usize = 257;

/// A rectangle of a file's cells, counted from its north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub column: usize,
    pub row: usize,
    pub columns: usize,
    pub rows: usize,
}

impl FromStr for Window {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.split(',').map(|part| part.trim().parse()).collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[column, row, columns, rows]) => Ok(Self { column, row, columns, rows }),
            _ => Err(Invalid::new("a patch is four whole numbers, COLUMN,ROW,COLUMNS,ROWS, such as 100,40,257,257")),
        }
    }
}

/// Ground in meters, in square cells, with no voids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heights {
    pub heights_m: Grid<f64>,
    pub cell_m: f64,
    /// What was done to the file to get here.
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aerial: Option<Aerial>,
}

impl Elevation {
    pub fn whole(&self) -> Window {
        Window { column: 0, row: 0, columns: self.heights.columns(), rows: self.heights.rows() }
    }

    /// All of the file if it fits in a world, and otherwise the patch with the most relief, since
    /// the middle of a coastal tile is often open sea.
    pub fn default_window(&self) -> Window {
        let (all_columns, all_rows) = self.heights.size();
        if all_columns.max(all_rows) <= WIDEST_WORLD {
            return self.whole();
        }
        let (columns, rows) = (all_columns.min(DEFAULT_PATCH), all_rows.min(DEFAULT_PATCH));
        let at = |(x, z): (usize, usize)| Window {
            column: (all_columns - columns) * x / 4,
            row: (all_rows - rows) * z / 4,
            columns,
            rows,
        };
        let relief = |window: &Window| {
            let (low, high) = self.crop(*window).range();
            (high - low) as i64
        };
        cells(0..5, 0..5).map(at).max_by_key(relief).unwrap_or(at((2, 2)))
    }

    fn crop(&self, window: Window) -> Grid<f64> {
        Grid::from_fn(window.columns, window.rows, |x, z| self.heights[(window.column + x, window.row + z)])
    }

    /// Where a prepared window lies. The file's own coordinates are kept if they are in meters.
    pub fn placement_of(&self, window: Window, cell_m: f64) -> Placement {
        let Placement { corner: [x, y], cell: [dx, dy] } = self.placement;
        let corner = [x + window.column as f64 * dx, y + (self.heights.rows() - window.row - window.rows) as f64 * dy];
        Placement { corner: if self.cell_m == Some([dx, dy]) { corner } else { [0.0; 2] }, cell: [cell_m; 2] }
    }

    /// How many times wider than the file's cells the square ones are.
    pub fn widening(&self) -> f64 {
        self.cell_m.map(|[east_m, north_m]| north_m / east_m).filter(|ratio| (ratio - 1.0).abs() > 1e-6).unwrap_or(1.0)
    }

    /// The ground for a world. Heights and distances keep their true scale.
    pub fn for_world(&self, window: Option<Window>) -> Result<Heights, Invalid> {
        let heights = self.prepare(window.unwrap_or_else(|| self.default_window()))?;
        let (columns, rows) = heights.heights_m.size();
        if columns.min(rows) < 2 || columns.max(rows) > WIDEST_WORLD {
            return Err(Invalid::new(format!(
                "that makes {columns} by {rows} samples; a world needs from 2 to {WIDEST_WORLD} a side"
            )));
        }
        loadpath_core::input::within(
            "the width of the ground in meters",
            heights.cell_m * columns.max(rows) as f64,
            0.1..=150_000.0,
        )?;
        Ok(heights)
    }

    /// Its cell size, if the file and the user have given all of its scale between them.
    pub fn scaled_cell_m(&self) -> Result<[f64; 2], Invalid> {
        self.cell_m.filter(|_| !self.raw).ok_or_else(|| {
            let range = if self.raw { " and the elevations of black and white (--range LOW,HIGH)" } else { "" };
            Invalid::new(format!("the file holds no scale; give the cell size (--cell METERS){range}"))
        })
    }

    pub fn prepare(&self, window: Window) -> Result<Heights, Invalid> {
        let [east_m, north_m] = self.scaled_cell_m()?;
        let (Window { column, row, columns, rows }, (all_columns, all_rows)) = (window, self.heights.size());
        if columns == 0
            || rows == 0
            || column.saturating_add(columns) > all_columns
            || row.saturating_add(rows) > all_rows
        {
            return Err(Invalid::new(format!(
                "the patch {column},{row},{columns},{rows} does not lie within the file's {all_columns} by {all_rows} cells"
            )));
        }
        let mut notes = self.notes.clone();
        if window != self.whole() {
            notes.push(format!(
                "Using the patch {column},{row},{columns},{rows} of the file's {all_columns} by {all_rows} cells."
            ));
        }
        let mut heights_m = self.crop(window);
        match fill_voids(&mut heights_m) {
            0 => {}
            filled if heights_m[(0, 0)].is_nan() => {
                return Err(Invalid::new(format!("all {filled} cells of the patch have no data")));
            }
            filled => notes.push(format!("Filled {filled} cells that had no data from their neighbors.")),
        }
        if self.widening() != 1.0 {
            let resampled = (((columns - 1) as f64 * east_m / north_m) as usize).saturating_add(1);
            check_size(resampled, rows)?;
            heights_m = Grid::from_fn(resampled, rows, |x, z| {
                let place = x as f64 * north_m / east_m;
                let [west, east] = [place as usize, place as usize + 1].map(|x| heights_m[(x.min(columns - 1), z)]);
                west + (east - west) * place.fract()
            });
            notes.push(format!(
                "Resampled to {resampled} by {rows} square cells of {north_m:.2} m, so that slopes stay true."
            ));
        }
        // One column places it as well as all of them would.
        let frame = Grid::filled(1, rows, 0.0);
        let location = Some(self.prepared_in_place(window, frame).location());
        Ok(Heights { heights_m, cell_m: north_m, notes, location, aerial: None })
    }
}

/// Gives each void the mean of its known neighbors, working inward, and returns how many there were.
pub fn fill_voids(heights: &mut Grid<f64>) -> usize {
    let voids: Vec<_> = heights.cells().filter(|&cell| heights[cell].is_nan()).collect();
    let mut rim: VecDeque<_> = voids
        .iter()
        .copied()
        .filter(|&cell| heights.around(cell).iter().any(|&near| !heights[near].is_nan()))
        .collect();
    while let Some(cell) = rim.pop_front() {
        if heights[cell].is_nan() {
            let (unknown, known): (Vec<_>, Vec<_>) =
                heights.around(cell).into_iter().partition(|&near| heights[near].is_nan());
            heights[cell] = known.iter().map(|&near| heights[near]).sum::<f64>() / known.len() as f64;
            rim.extend(unknown);
        }
    }
    voids.len()
}

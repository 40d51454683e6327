//! A grid's place on Earth: its true cell size, its units, and grids that lie exactly on it.

use loadpath_core::input::Invalid;
use loadpath_mechanics::{Grid, Portable};
use serde::{Deserialize, Serialize};

use super::{
    Elevation, Placement, TALLEST_M, Window,
    sidecars::Band,
    system::{Keys, System, unit_m},
};
use crate::Cell;

/// What ESRI ASCII takes for no data, unless it is told otherwise.
pub(super) const USUAL_NO_DATA: f64 = -9999.0;

/// x = [0] + [1] column + [2] row and y = [3] + [4] column + [5] row, from the outer corner of the first cell.
pub(super) type Affine = [f64; 6];

#[derive(Clone, Debug, Default)]
pub(super) struct Earth {
    /// For a grid whose rows do not run east. Its placement then gives only the lengths of its cells.
    pub turned: Option<Affine>,
    pub system: Option<System>,
    pub no_data: Option<f64>,
    /// What the file's heights were multiplied by, if not 1.
    height_unit_m: Option<f64>,
}

/// Where a world's imported ground lies on Earth, kept so that what the world exports lies there too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    affine: Affine,
    keys: Option<Keys>,
}

const HEIGHT_NOTE: &str = "Heights are";

impl Elevation {
    /// Turns a grid over if it was stored from the south or the east.
    pub(super) fn placed(mut samples: Grid<f64>, [mut x, mut a, mut b, mut y, c, mut d]: Affine) -> Self {
        let (columns, rows) = samples.size();
        if a < 0.0 && c == 0.0 {
            (x, a) = (x + a * columns as f64, -a);
            (0..rows).for_each(|row| samples.row_mut(row).reverse());
        }
        if a * d - b * c > 0.0 {
            (x, y, b, d) = (x + b * rows as f64, y + d * rows as f64, -b, -d);
            samples = Grid::from_fn(columns, rows, |column, row| samples[(column, rows - 1 - row)]);
        }
        let corner = [x + b * rows as f64, y + d * rows as f64];
        let mut elevation = Self::new(samples, Placement { corner, cell: [a.hypotenuse(c), b.hypotenuse(d)] });
        elevation.earth.turned = (b != 0.0 || c != 0.0).then_some([x, a, b, y, c, d]);
        elevation
    }

    pub(super) fn affine(&self) -> Affine {
        let Placement { corner: [x, y], cell: [dx, dy] } = self.placement;
        self.earth.turned.unwrap_or([x, dx, 0.0, y + dy * self.heights.rows() as f64, 0.0, -dy])
    }

    /// Turns samples into heights in meters, and works out the size of a cell on the ground.
    pub(super) fn interpret(&mut self, band: Band) -> Result<(), Invalid> {
        let system = self.earth.system.clone().unwrap_or_else(|| System::projected(1.0));
        let stated_m = band.unit.as_deref().and_then(unit_m).or(system.height_unit_m);
        let in_feet = !system.is_geographic && (system.unit - 0.3048).abs() < 1e-4;
        let height_unit_m = stated_m.unwrap_or(if in_feet { system.unit } else { 1.0 });
        let (scale, offset) = (band.scale.unwrap_or(1.0), band.offset.unwrap_or(0.0));
        for value in self.heights.values_mut() {
            let is_marked = band.no_data.is_some_and(|mark| mark as f32 == *value as f32);
            let height = if [scale, offset] == [1.0, 0.0] { *value } else { *value * scale + offset };
            let height_m = height * height_unit_m;
            // The least 16-bit integer marks no data in files that do not say so, whatever their unit.
            *value = if is_marked || *value == f64::from(i16::MIN) && scale == 1.0 || height_m.abs() > TALLEST_M {
                f64::NAN
            } else {
                height_m
            };
        }
        (self.earth.no_data, self.earth.height_unit_m) = (band.no_data, Some(height_unit_m));
        let remedy = "if they are not, give --height-unit";
        self.notes.extend(
            ([scale, offset] != [1.0, 0.0])
                .then(|| format!("The file's scale of {scale} and offset of {offset} were applied.")),
        );
        self.notes.extend(match (stated_m, band.unit) {
            (None, _) if in_feet => Some(format!("{HEIGHT_NOTE} taken to be in feet, as the cells are; {remedy}.")),
            (None, Some(unit)) => {
                Some(format!("{HEIGHT_NOTE} taken to be in meters, though the file says {unit:?}; {remedy}."))
            }
            _ => (height_unit_m != 1.0)
                .then(|| format!("{HEIGHT_NOTE} in units of {height_unit_m:.4} m, and were converted to meters.")),
        });
        if self.cell_m.is_none() {
            return Ok(());
        }
        let ([_, a, b, y, c, d], (columns, rows)) = (self.affine(), self.heights.size());
        let middle = y + 0.5 * (c * columns as f64 + d * rows as f64);
        let [east, north] = system.ground_m(middle);
        let [along_m, down_m] = [(a * east).hypotenuse(c * north), (b * east).hypotenuse(d * north)];
        if (a * b * east * east + c * d * north * north).abs() > 0.01 * along_m * down_m {
            return Err(Invalid::new("the grid is sheared; resample it with north up"));
        }
        self.cell_m = Some([along_m, down_m]);
        if system.is_geographic {
            self.notes.push(format!(
                "Cells are in degrees; at latitude {:.3} they are {along_m:.2} m east by {down_m:.2} m north.",
                middle * system.unit
            ));
        } else if [east, north] != [1.0; 2] {
            self.notes
                .push(format!("Cells are not in meters on the ground; there they are {along_m:.3} by {down_m:.3} m."));
        }
        if self.earth.turned.is_some() {
            self.notes.push(format!(
                "The grid is turned by {:.1}°; a world's east is along its rows.",
                c.arctangent_over(a).to_degrees()
            ));
        }
        Ok(())
    }

    /// Takes the file's heights to be in a unit of this many meters, whatever it says.
    pub fn set_height_unit(&mut self, unit_m: f64) {
        let ratio = unit_m / self.earth.height_unit_m.replace(unit_m).unwrap_or(1.0);
        self.heights.values_mut().iter_mut().for_each(|height_m| *height_m *= ratio);
        self.notes.retain(|note| !note.starts_with(HEIGHT_NOTE));
        self.notes.push(format!("{HEIGHT_NOTE} taken to be in units of {unit_m:.4} m, as asked."));
    }

    /// Whether a reader might take meters for the unit of the cells.
    pub(super) fn needs_unit_stated(&self) -> bool {
        self.earth.system.as_ref().is_some_and(|system| !system.is_geographic && system.unit != 1.0)
    }

    /// The mark that the file came with, unless a value could be mistaken for it.
    pub(super) fn no_data(&self) -> f64 {
        let is_free = |mark: &f64| !self.heights.values().iter().any(|&value| value as f32 == *mark as f32);
        self.earth.no_data.filter(is_free).unwrap_or(USUAL_NO_DATA)
    }

    /// The place of a point, given in the file's own coordinates, in cells from the north-west corner.
    pub fn place_of(&self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        let ([left, a, b, top, c, d], (columns, rows)) = (self.affine(), self.heights.size());
        let (east, north, area) = (x - left, y - top, a * d - b * c);
        let place = [(d * east - b * north) / area, (a * north - c * east) / area];
        let is_within = |place: f64, cells: usize| (-1e-6..=cells as f64 + 1e-6).contains(&place);
        (is_within(place[0], columns) && is_within(place[1], rows)).then_some(place)
    }

    /// Its outer corners in the file's own coordinates, clockwise from the north-west.
    pub fn corners(&self) -> [[f64; 2]; 4] {
        let ([x, a, b, y, c, d], (columns, rows)) = (self.affine(), self.heights.size());
        let (columns, rows) = (columns as f64, rows as f64);
        [(0.0, 0.0), (columns, 0.0), (columns, rows), (0.0, rows)]
            .map(|(column, row)| [x + a * column + b * row, y + c * column + d * row])
    }

    /// Whether another grid's rows run the same way.
    pub fn is_turned_as(&self, other: &Self) -> bool {
        let ([_, a, _, _, c, _], [_, other_a, _, _, other_c, _]) = (self.affine(), other.affine());
        (c.arctangent_over(a) - other_c.arctangent_over(other_a)).abs() < 1e-6
    }

    /// Other values on a window of this grid's cells, with no data wherever this has none.
    pub fn overlay(&self, window: Window, value: impl Fn(Cell) -> f64) -> Self {
        let own = |x: usize, z: usize| self.heights[(window.column + x, window.row + z)];
        let values =
            Grid::from_fn(
                window.columns,
                window.rows,
                |x, z| if own(x, z).is_nan() { f64::NAN } else { value((x, z)) },
            );
        self.lying_on(window, values, 1.0)
    }

    /// The square cells that [`prepare`](Self::prepare) made of a window, in their place.
    pub fn prepared_in_place(&self, window: Window, heights_m: Grid<f64>) -> Self {
        self.lying_on(window, heights_m, self.widening())
    }

    pub(super) fn location(&self) -> Location {
        Location { affine: self.affine(), keys: self.earth.system.as_ref().map(System::keys) }
    }

    /// Values on a world's cells, at its place on Earth if it has one, and otherwise in its own meters.
    pub fn on_world(values: Grid<f64>, cell_m: f64, imported: Option<&super::Heights>) -> Self {
        let Some(Location { affine, keys }) = imported.and_then(|heights| heights.location.clone()) else {
            let corner = [values.columns(), values.rows()].map(|cells| -0.5 * cells as f64 * cell_m);
            return Self::new(values, Placement { corner, cell: [cell_m; 2] });
        };
        let mut placed = Self::placed(values, affine);
        (placed.earth.system, placed.cell_m) = (keys.and_then(System::of_keys), Some([cell_m; 2]));
        placed
    }

    /// The first cell keeps its center, and all are this many times as wide.
    fn lying_on(&self, window: Window, values: Grid<f64>, widening: f64) -> Self {
        let ([x, a, b, y, c, d], cell_m) =
            (self.affine(), self.cell_m.map(|[east_m, north_m]| [east_m * widening, north_m]));
        let (column, row) = (window.column as f64 + 0.5 * (1.0 - widening), window.row as f64);
        let mut result = match cell_m {
            // A cell size that the user gave replaces the file's, so the file's coordinates mean nothing.
            Some(cell) if self.earth.system.is_none() && self.cell_m != Some(self.placement.cell) => {
                Self::new(values, Placement { corner: [0.0; 2], cell })
            }
            _ if window == self.whole() && widening == 1.0 => {
                Self { earth: self.earth.clone(), ..Self::new(values, self.placement) }
            }
            _ => Self::placed(
                values,
                [x + a * column + b * row, a * widening, b, y + c * column + d * row, c * widening, d],
            ),
        };
        (result.earth.system, result.earth.no_data) = (self.earth.system.clone(), self.earth.no_data);
        Self { cell_m, ..result }
    }
}

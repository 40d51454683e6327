//! Lists of x, y and height, for points that lie on a grid.

use loadpath_core::{
    input::Invalid,
    table::{self, MOST_TITLES, Table},
};
use loadpath_mechanics::Grid;

use super::{CELL_LIMIT, Elevation, Placement, ascii, check_size};

/// Titles and headings take no more lines than this.
const MOST_HEADINGS: usize = 20;
/// These show how a list writes its numbers. Asking all of them would take longer than reading them.
const TELLING_ROWS: usize = 10_000;
/// A point may be this share of a cell off the grid, since its coordinates were rounded.
const ROUNDING: f64 = 0.05;
/// A comment whose names begin with one of these is a heading.
const HEADING_WORDS: [&str; 8] = ["x", "y", "easting", "northing", "lon", "lat", "longitude", "latitude"];

/// A comma is a decimal mark wherever something else parts the numbers. Remarks may follow them, and more numbers may not.
fn point(line: &str) -> Option<[f64; 3]> {
    let parted = |marks: &[char]| {
        let words = line.split(marks).map(|word| word.trim().trim_matches('"')).filter(|word| !word.is_empty());
        let mut numbers = words.map(ascii::number);
        let point = [numbers.next()??, numbers.next()??, numbers.next()??];
        // Any column may be the heights, so any one may have no value.
        let is_placed = point.iter().filter(|number| number.is_finite()).count() >= 2;
        (is_placed && numbers.all(|number| number.is_none())).then_some(point)
    };
    parted(&[' ', '\t', ';', '|']).or_else(|| parted(&[',']))
}

/// Whether points come before any line of an ESRI header.
pub(super) fn is_list(text: &str) -> bool {
    let mut first = table::used_lines(text).take(MOST_HEADINGS).take_while(|(line, _)| !ascii::is_header(line));
    first.any(|(line, _)| point(line).is_some())
}

/// The least value, the step and the count of the grid lines along one axis.
fn spacing(mut values: Vec<f64>) -> (f64, Option<f64>, usize) {
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    let (least, span) = (values[0], values[values.len() - 1] - values[0]);
    let mut gaps: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let closest = gaps.iter().copied().fold(f64::INFINITY, f64::min);
    // Rounded coordinates make each gap a little off, and their mean does not.
    gaps.retain(|&gap| gap < 1.5 * closest);
    let steps = (span * gaps.len() as f64 / gaps.iter().sum::<f64>()).round();
    (least, (steps >= 1.0).then(|| span / steps), (steps as usize).saturating_add(1))
}

pub(super) fn read(text: &str) -> Result<Elevation, Invalid> {
    let found = Table::find(text, 3, &HEADING_WORDS, |line| point(line).is_some()).ok_or_else(|| {
        Invalid::new(format!("there is no row of an x, a y and a height in the first {MOST_TITLES} lines"))
    })?;
    if found.rows().nth(CELL_LIMIT).is_some() {
        return Err(Invalid::new(format!("there are more points than the limit of {CELL_LIMIT}")));
    }
    found.check_marks(TELLING_ROWS)?;
    let names: Vec<String> = found.heading.iter().map(|name| name.to_lowercase()).collect();
    let column = |starts: &[&str]| {
        names.iter().position(|name| starts.iter().any(|start| name.starts_with(start))).filter(|&place| place < 3)
    };
    let order = match (column(&["x", "east", "lon"]), column(&["y", "north", "lat"])) {
        (Some(x), Some(y)) => [x, y, 3 - x - y],
        _ => [0, 1, 2],
    };
    let mut points = Vec::new();
    for (line, number) in found.rows() {
        let point = point(line).map(|point| order.map(|place| point[place])).filter(|[x, y, _]| (x + y).is_finite());
        let point = point.ok_or_else(|| Invalid::new(format!("line {number} is not an x, a y and a height")))?;
        points.push((point, number));
    }
    let [(west, dx, columns), (south, dy, rows)] =
        [0, 1].map(|axis| spacing(points.iter().map(|point| point.0[axis]).collect()));
    let scattered = "the points do not lie on a regular grid; interpolate them to one in a GIS program";
    let cell = [dx.or(dy), dy.or(dx)].map(|step| step.unwrap_or(1.0));
    check_size(columns, rows).map_err(|error| error.at(scattered))?;
    let mut heights = Grid::filled(columns, rows, f64::NAN);
    for ([x, y, height], line) in points {
        let place = [(x - west) / cell[0], (y - south) / cell[1]];
        let is_on =
            |place: f64, count: usize| (place - place.round()).abs() <= ROUNDING && place.round() < count as f64;
        if !(is_on(place[0], columns) && is_on(place[1], rows)) {
            return Err(Invalid::new(format!("line {line}: {scattered}")));
        }
        let known =
            std::mem::replace(&mut heights[(place[0].round() as usize, rows - 1 - place[1].round() as usize)], height);
        if !known.is_nan() && known != height {
            return Err(Invalid::new(format!("line {line}: the point {x}, {y} has two heights")));
        }
    }
    let corner = [west - 0.5 * cell[0], south - 0.5 * cell[1]];
    Ok(Elevation { cell_m: dx.or(dy).map(|_| cell), ..Elevation::new(heights, Placement { corner, cell }) })
}

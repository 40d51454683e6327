//! Elevation files as they are published: ESRI ASCII, GeoTIFF, grayscale PNG and SRTM `.hgt`,
//! all but the PNG also inside a zip. The first row is always north.

mod ascii;
mod geotiff;
mod gray_png;
mod prepare;
mod srtm;

use std::{
    io::{Cursor, Read},
    path::Path,
};

use loadpath_core::input::{self, Invalid, within};
use loadpath_mechanics::{Grid, planet::Planet};

use crate::Terrain;
pub use prepare::{Heights, Window};

/// The most cells in a file: enough for a one-arc-second SRTM tile twice over.
const CELL_LIMIT: usize = 32_000_000;
const FILE_LIMIT_BYTES: u64 = 512 << 20;
/// Anything higher or deeper is a no-data mark that the file did not declare.
const TALLEST_M: f64 = 30_000.0;

/// Where a grid lies, in the file's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The outer corner of the south-west cell.
    pub corner: [f64; 2],
    /// Eastward and northward.
    pub cell: [f64; 2],
}

/// What a file cannot say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scale {
    /// Replaces the file's own cell size.
    pub cell_m: Option<f64>,
    /// The elevations of a picture's black and white.
    pub range_m: Option<[f64; 2]>,
}

#[derive(Clone, Debug)]
pub struct Elevation {
    /// NaN where there is no data.
    pub heights: Grid<f64>,
    pub placement: Placement,
    /// Eastward and northward. `None` if neither the file nor the user gave it.
    pub cell_m: Option<[f64; 2]>,
    /// True for a picture whose gray levels have not been given a range.
    pub raw: bool,
    /// Whatever was converted or assumed, for the user to see.
    pub notes: Vec<String>,
}

fn check_size(columns: usize, rows: usize) -> Result<(), Invalid> {
    if columns == 0 || rows == 0 || columns.checked_mul(rows).is_none_or(|cells| cells > CELL_LIMIT) {
        return Err(Invalid::new(format!(
            "a grid of {columns} by {rows} cannot be read; it must have from 1 to {CELL_LIMIT} cells"
        )));
    }
    Ok(())
}

impl Elevation {
    /// A grid whose cells are in meters.
    pub fn new(heights: Grid<f64>, placement: Placement) -> Self {
        Self { heights, placement, cell_m: Some(placement.cell), raw: false, notes: Vec::new() }
    }

    pub fn read(path: &Path, scale: Scale) -> Result<Self, Invalid> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::from_bytes(&name, input::read_bytes(path, FILE_LIMIT_BYTES)?, scale)
            .map_err(|error| error.at(path.display()))
    }

    /// The format is told from the contents; only `.hgt`, which has no header, needs its name.
    pub fn from_bytes(name: &str, bytes: Vec<u8>, scale: Scale) -> Result<Self, Invalid> {
        scale.cell_m.map_or(Ok(()), |cell_m| input::positive("the cell size", cell_m))?;
        let (name, bytes) = if bytes.starts_with(b"PK\x03\x04") { unzip(bytes)? } else { (name.to_owned(), bytes) };
        let mut elevation = match bytes.as_slice() {
            _ if name.to_lowercase().ends_with(".hgt") => srtm::read(&name, &bytes)?,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => geotiff::read(&bytes)?,
            [0x89, b'P', b'N', b'G', ..] => gray_png::read(&bytes, scale.range_m)?,
            _ => ascii::read(&input::decode_text(bytes))?,
        };
        if let Some(cell_m) = scale.cell_m {
            elevation.cell_m = Some([cell_m; 2]);
            elevation.notes.push(format!("Cells are taken to be {cell_m} m, as asked."));
        }
        elevation
            .cell_m
            .into_iter()
            .flatten()
            .try_for_each(|cell_m| within("the cell size in meters", cell_m, 1e-6..=1e6))?;
        if elevation.missing_cells() == elevation.heights.values().len() {
            return Err(Invalid::new("every cell is marked as having no data"));
        }
        Ok(elevation)
    }

    pub fn missing_cells(&self) -> usize {
        self.heights.values().iter().filter(|height| height.is_nan()).count()
    }

    /// Takes the placement to be longitude and latitude.
    fn in_degrees(mut self) -> Self {
        let Placement { corner, cell } = self.placement;
        let latitude = corner[1] + 0.5 * cell[1] * self.heights.rows() as f64;
        let [east_m, north_m] = [0, 1].map(|axis| cell[axis] * Planet::degree_m(latitude)[axis]);
        self.cell_m = Some([east_m, north_m]);
        self.notes.push(format!(
            "Cells are in degrees; at latitude {latitude:.3} they are {east_m:.2} m east by {north_m:.2} m north."
        ));
        self
    }

    pub fn is_png(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    }

    /// Writes a 16-bit PNG if the name ends so, and ESRI ASCII otherwise. Returns a note on the
    /// scale of a picture.
    pub fn write(&self, path: &Path) -> Result<Option<String>, Invalid> {
        let (bytes, note) = if Self::is_png(path) {
            gray_png::write(self).map(|(bytes, note)| (bytes, Some(note)))?
        } else {
            (ascii::write(self).into_bytes(), None)
        };
        input::write_file(path, &bytes).map(|()| note)
    }
}

impl From<&Terrain> for Elevation {
    /// In the world's own meters, with north as +y.
    fn from(terrain: &Terrain) -> Self {
        let (cell_m, (columns, rows)) = (terrain.cell_m(), terrain.heights().size());
        Self::new(
            terrain.heights().clone(),
            Placement { corner: [columns, rows].map(|cells| -0.5 * cells as f64 * cell_m), cell: [cell_m; 2] },
        )
    }
}

/// The one elevation file in an archive. Nothing is written to disk.
fn unzip(bytes: Vec<u8>) -> Result<(String, Vec<u8>), Invalid> {
    let damaged = |cause: &dyn std::fmt::Display| Invalid::new(format!("the zip archive is damaged: {cause}"));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let wanted = |name: &&str| {
        !name.starts_with("__MACOSX")
            && [".hgt", ".asc", ".tif", ".tiff"].iter().any(|end| name.to_lowercase().ends_with(end))
    };
    let names: Vec<String> = archive.file_names().filter(wanted).map(str::to_owned).collect();
    let [name] = names.as_slice() else {
        return Err(Invalid::new(format!(
            "the zip archive holds {} .hgt, .asc or .tif files; it must hold exactly one",
            names.len()
        )));
    };
    let entry = archive.by_name(name).map_err(|error| damaged(&error))?;
    if entry.size() > FILE_LIMIT_BYTES {
        return Err(Invalid::new(format!("{name} unpacks to more than the limit of {} MB", FILE_LIMIT_BYTES >> 20)));
    }
    let (mut unpacked, size) = (Vec::new(), entry.size());
    entry.take(size + 1).read_to_end(&mut unpacked).map_err(|error| damaged(&error))?;
    Ok((name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned(), unpacked))
}

//! Elevation files as they are published: ESRI ASCII, GeoTIFF, XYZ, grayscale PNG and SRTM `.hgt`,
//! all but the PNG also inside a zip. The first row is always north.

mod aerial;
mod ascii;
mod earth;
mod geotiff;
mod gray_png;
mod prepare;
mod projection;
mod sidecars;
mod srtm;
mod system;
mod tiff_blocks;
mod wkt;
mod xyz;

use std::path::Path;

use loadpath_core::input::{self, Invalid, within};
use loadpath_mechanics::Grid;

use crate::Terrain;
pub use aerial::Aerial;
pub use earth::Location;
pub use prepare::{Heights, Window, fill_voids};
use sidecars::{Band, Sidecars};
use system::System;
pub use system::unit_m;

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
    earth: earth::Earth,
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
        Self {
            heights,
            placement,
            cell_m: Some(placement.cell),
            raw: false,
            notes: Vec::new(),
            earth: earth::Earth::default(),
        }
    }

    /// With its `.prj`, world file and `.aux.xml`, if it has them.
    pub fn read(path: &Path, scale: Scale) -> Result<Self, Invalid> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::parse(&name, input::read_bytes(path, FILE_LIMIT_BYTES)?, Sidecars::beside(path)?, scale)
            .map_err(|error| error.at(path.display()))
    }

    /// The format is told from the contents; only `.hgt`, which has no header, needs its name.
    pub fn from_bytes(name: &str, bytes: Vec<u8>, scale: Scale) -> Result<Self, Invalid> {
        Self::parse(name, bytes, Sidecars::default(), scale)
    }

    fn parse(name: &str, bytes: Vec<u8>, beside: Sidecars, scale: Scale) -> Result<Self, Invalid> {
        scale.cell_m.map_or(Ok(()), |cell_m| input::positive("the cell size", cell_m))?;
        let (name, bytes, beside) =
            if bytes.starts_with(b"PK\x03\x04") { sidecars::unzip(bytes)? } else { (name.to_owned(), bytes, beside) };
        let (mut may_be_degrees, aux) = (false, beside.aux.as_deref().map(Band::of_xml).unwrap_or_default());
        let (mut elevation, band) = match bytes.as_slice() {
            _ if name.to_lowercase().ends_with(".hgt") => (srtm::read(&name, &bytes)?, Band::default()),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => geotiff::read(&bytes)?,
            [0x89, b'P', b'N', b'G', ..] => (gray_png::read(&bytes, scale.range_m)?, Band::default()),
            _ => {
                let text = input::decode_text(bytes);
                may_be_degrees = true;
                let usual = Band { no_data: Some(earth::USUAL_NO_DATA), ..Band::default() };
                if xyz::is_list(&text) { (xyz::read(&text)?, usual) } else { ascii::read(&text, aux.scale.is_some())? }
            }
        };
        match beside.world_file.as_deref().filter(|_| elevation.cell_m.is_none()).map(sidecars::affine_of_world_file) {
            Some(Some(affine)) => {
                let mut placed = Self::placed(elevation.heights, affine);
                (placed.earth.system, placed.raw) = (elevation.earth.system, elevation.raw);
                placed.notes.push("Its cell size and its place come from its world file.".into());
                (elevation, may_be_degrees) = (placed, true);
            }
            Some(None) => {
                elevation
                    .notes
                    .push("Its world file does not hold six numbers that place a grid, and is left out.".into());
            }
            None => {}
        }
        if elevation.cell_m.is_none() {
            elevation.notes.push("It does not say where it lies, so one of its corners is put at 0,0.".into());
        }
        if elevation.earth.system.is_none() && elevation.cell_m.is_some() {
            let stated = beside.prj.as_deref().map(System::of_prj);
            if matches!(stated, Some(None)) {
                elevation.notes.push("Its .prj names no coordinate system that can be read, and is left out.".into());
            }
            let apparent = || (may_be_degrees && ascii::looks_geographic(&elevation)).then(System::degrees);
            elevation.earth.system = stated.flatten().or_else(apparent);
        }
        if !elevation.raw {
            elevation.interpret(aux.or(band))?;
        }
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

    pub fn is_png(path: &Path) -> bool {
        has_ending(path, &["png"])
    }

    /// Refuses a name whose format could not say where this grid lies.
    pub fn check_format(&self, path: &Path) -> Result<(), Invalid> {
        if self.earth.turned.is_some() && !has_ending(path, &["png", "tif", "tiff"]) {
            return Err(Invalid::new(format!(
                "cannot write {}: ESRI ASCII cannot hold a grid that is turned; end the name in .tif",
                path.display()
            )));
        }
        Ok(())
    }

    /// Writes a GeoTIFF or a 16-bit PNG if the name ends so, and otherwise ESRI ASCII with its `.prj`. Returns a note on
    /// what the format could not hold.
    pub fn write(&self, path: &Path) -> Result<Option<String>, Invalid> {
        self.check_format(path)?;
        if Self::is_png(path) {
            let (bytes, note) = gray_png::write(self)?;
            input::write_file(path, &bytes).map(|()| Some(note))
        } else if has_ending(path, &["tif", "tiff"]) {
            input::write_file(path, &geotiff::write(self)?).map(|()| None)
        } else {
            input::write_file(path, ascii::write(self).as_bytes())?;
            Sidecars::write(self, path)
        }
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

impl From<&Terrain> for Elevation {
    /// In the world's own meters, with north as +y.
    fn from(terrain: &Terrain) -> Self {
        Self::on_world(terrain.heights().clone(), terrain.cell_m(), None)
    }
}

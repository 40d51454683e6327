//! What lies beside a grid or around it: its `.prj`, a TIFF's world file, GDAL's `.aux.xml`, and a zip archive.

use std::{
    io::{Cursor, Read},
    path::{Path, PathBuf},
};

use loadpath_core::input::{self, Invalid};

use super::{Elevation, FILE_LIMIT_BYTES, earth::Affine, has_ending, system::System};

/// A definition takes a few kB, and its tree takes many times the room of its text.
const PRJ_LIMIT_BYTES: u64 = 1 << 20;
const AUX_LIMIT_BYTES: u64 = 16 << 20;
const WORLD_FILE_LIMIT_BYTES: u64 = 1 << 20;
/// In order of preference.
const WORLD_FILE_ENDINGS: [&str; 4] = ["tfw", "tifw", "tiffw", "wld"];
const GRID_ENDINGS: [&str; 5] = [".hgt", ".asc", ".tif", ".tiff", ".xyz"];
const IN_METERS: &str = "<PAMDataset><PAMRasterBand band=\"1\"><UnitType>m</UnitType></PAMRasterBand></PAMDataset>\n";

/// How a file's samples become heights.
#[derive(Clone, Debug, Default)]
pub(super) struct Band {
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit: Option<String>,
    pub no_data: Option<f64>,
}

impl Band {
    /// From the metadata in a GeoTIFF, or from an `.aux.xml`.
    pub fn of_xml(text: &str) -> Self {
        let Ok(document) = roxmltree::Document::parse(text) else { return Self::default() };
        let find = |wanted: &str| {
            let is_it = |node: &roxmltree::Node| {
                node.attribute("role").unwrap_or(node.tag_name().name()).eq_ignore_ascii_case(wanted)
            };
            Some(document.descendants().find(is_it)?.text()?.trim().to_owned())
        };
        let [scale, offset, no_data] = ["scale", "offset", "nodatavalue"].map(|name| find(name)?.parse().ok());
        Self { scale, offset, unit: find("unittype").filter(|unit| !unit.is_empty()), no_data }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
            unit: self.unit.or(other.unit),
            no_data: self.no_data.or(other.no_data),
        }
    }
}

#[derive(Default)]
pub(super) struct Sidecars {
    pub prj: Option<String>,
    pub aux: Option<String>,
    pub world_file: Option<String>,
}

/// A world file's six numbers go column by column, and place the center of the first cell.
pub(super) fn affine_of_world_file(text: &str) -> Option<Affine> {
    let numbers: Option<Vec<f64>> =
        text.split_whitespace().take(6).map(|word| word.replace(',', ".").parse().ok()).collect();
    let [a, c, b, d, x, y] = <[f64; 6]>::try_from(numbers?).ok()?;
    let affine = [x - 0.5 * (a + b), a, b, y - 0.5 * (c + d), c, d];
    (affine.iter().all(|number| number.is_finite()) && (a * d - b * c).is_normal()).then_some(affine)
}

/// Its ending may be in any letter case.
fn world_file_of(grid: &Path, neighbors: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    if !has_ending(grid, &["tif", "tiff"]) {
        return None;
    }
    let rank = |path: &Path| WORLD_FILE_ENDINGS.iter().position(|&ending| has_ending(path, &[ending]));
    let namesakes = neighbors.filter(|path| path.with_extension("") == grid.with_extension(""));
    namesakes.filter_map(|path| Some((rank(&path)?, path))).min().map(|(_, path)| path)
}

fn aux_of(path: &Path) -> PathBuf {
    path.with_added_extension("aux.xml")
}

impl Sidecars {
    fn gather(
        grid: &Path,
        world_file: Option<PathBuf>,
        mut read: impl FnMut(&Path, u64) -> Result<Option<Vec<u8>>, Invalid>,
    ) -> Result<Self, Invalid> {
        let prj = match read(&grid.with_extension("prj"), PRJ_LIMIT_BYTES)? {
            None => read(&grid.with_extension("PRJ"), PRJ_LIMIT_BYTES)?,
            found => found,
        };
        let world_file = world_file.map(|path| read(&path, WORLD_FILE_LIMIT_BYTES)).transpose()?.flatten();
        Ok(Self {
            world_file: world_file.map(input::decode_text),
            prj: prj.map(input::decode_text),
            aux: read(&aux_of(grid), AUX_LIMIT_BYTES)?.map(input::decode_text),
        })
    }

    pub fn beside(grid: &Path) -> Result<Self, Invalid> {
        let folder = grid.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let world_file = world_file_of(grid, entries.map(|entry| grid.with_file_name(entry.file_name())));
        Self::gather(grid, world_file, |path, limit_bytes| {
            path.is_file().then(|| input::read_bytes(path, limit_bytes)).transpose()
        })
    }

    /// Writes those that an ESRI ASCII grid needs. Returns a note if its coordinate system is lost.
    pub fn write(elevation: &Elevation, grid: &Path) -> Result<Option<String>, Invalid> {
        if elevation.needs_unit_stated() {
            input::write_file(&aux_of(grid), IN_METERS.as_bytes())?;
        }
        match elevation.earth.system.as_ref().map(System::prj) {
            Some(Some(text)) => input::write_file(&grid.with_extension("prj"), text.as_bytes()).map(|()| None),
            Some(None) => {
                Ok(Some(format!("{} has no .prj, since the coordinate system has no full definition.", grid.display())))
            }
            None => Ok(None),
        }
    }
}

/// The one elevation file in an archive, with its name. Nothing is written to disk.
pub(super) fn unzip(bytes: Vec<u8>) -> Result<(String, Vec<u8>, Sidecars), Invalid> {
    let damaged = |cause: &dyn std::fmt::Display| Invalid::new(format!("the zip archive is damaged: {cause}"));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let wanted = |name: &&str| {
        !name.starts_with("__MACOSX") && GRID_ENDINGS.iter().any(|end| name.to_lowercase().ends_with(end))
    };
    let names: Vec<String> = archive.file_names().filter(wanted).map(str::to_owned).collect();
    let [name] = names.as_slice() else {
        return Err(Invalid::new(format!(
            "the zip archive holds {} .hgt, .asc, .xyz or .tif files; it must hold exactly one",
            names.len()
        )));
    };
    let world_file = world_file_of(Path::new(name), archive.file_names().map(PathBuf::from));
    let mut unpack = |name: &str, limit_bytes: u64| {
        let Some(index) = archive.index_for_name(name) else { return Ok(None) };
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        if entry.size() > limit_bytes {
            return Err(Invalid::new(format!("{name} unpacks to more than the limit of {} MB", limit_bytes >> 20)));
        }
        let (mut unpacked, size) = (Vec::new(), entry.size());
        entry.take(size + 1).read_to_end(&mut unpacked).map_err(|error| damaged(&error))?;
        Ok(Some(unpacked))
    };
    let sidecars = Sidecars::gather(Path::new(name), world_file, |path, limit_bytes| {
        unpack(&path.to_string_lossy(), limit_bytes)
    })?;
    let bytes = unpack(name, FILE_LIMIT_BYTES)?.unwrap_or_default();
    Ok((name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned(), bytes, sidecars))
}

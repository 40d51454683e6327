//! Single-band GeoTIFF.

use std::io::Cursor;

use loadpath_core::input::Invalid;
use loadpath_mechanics::Grid;
use tiff::{
    ColorType,
    decoder::{Decoder, DecodingResult},
    tags::Tag,
};

use super::{Elevation, Placement, TALLEST_M, check_size};

/// Keys and values from the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const PROJECTION: u16 = 3072;
const WEB_MERCATOR: u16 = 3857;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_UNITS: u16 = 4099;
const FEET: [u16; 2] = [9002, 9003];
const FOOT_M: f64 = 0.3048;
const WEB_MERCATOR_RADIUS_M: f64 = 6_378_137.0;

fn widen<T: Into<f64>>(samples: Vec<T>) -> Vec<f64> {
    samples.into_iter().map(Into::into).collect()
}

pub(super) fn read(bytes: &[u8]) -> Result<Elevation, Invalid> {
    let damaged = |error: tiff::TiffError| {
        Invalid::new(format!("the TIFF is damaged, cut short or of a kind that cannot be read: {error}"))
    };
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (columns, rows) =
        decoder.dimensions().map(|(columns, rows)| (columns as usize, rows as usize)).map_err(damaged)?;
    check_size(columns, rows)?;
    let color = decoder.colortype().map_err(damaged)?;
    if !matches!(color, ColorType::Gray(8 | 16 | 32 | 64)) {
        return Err(Invalid::new(format!("the TIFF is a {color:?} picture; elevation needs a single band of numbers")));
    }
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |wanted: u16| {
        directory
            .as_chunks::<4>()
            .0
            .iter()
            .skip(1)
            .find(|entry| entry[0] == wanted && entry[1] == 0)
            .map(|entry| entry[3])
    };
    let no_data = decoder
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()
        .and_then(|text| text.trim_matches(['\0', ' ']).parse::<f64>().ok());
    let [scale, tie, matrix] = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
        .map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    // The step to the next column and the next row, and the outer corner of the first cell.
    let georeference = match (&scale[..], &tie[..], &matrix[..]) {
        (&[dx, dy, ..], &[column, row, _, x, y, ..], _) => Some(([dx, -dy], [x - column * dx, y + row * dy])),
        (&[dx, dy, ..], _, _) => Some(([dx, -dy], [0.0; 2])),
        (_, _, &[dx, 0.0, _, x, 0.0, dy, _, y, ..]) => Some(([dx, dy], [x, y])),
        (_, _, &[_, ..]) => return Err(Invalid::new("the GeoTIFF is rotated; resample it with north up")),
        _ => None,
    };

    let samples = match decoder.read_image().map_err(damaged)? {
        DecodingResult::U8(samples) => widen(samples),
        DecodingResult::I8(samples) => widen(samples),
        DecodingResult::U16(samples) => widen(samples),
        DecodingResult::I16(samples) => widen(samples),
        DecodingResult::U32(samples) => widen(samples),
        DecodingResult::I32(samples) => widen(samples),
        DecodingResult::F32(samples) => widen(samples),
        DecodingResult::F64(samples) => samples,
        _ => return Err(Invalid::new("the TIFF holds 64-bit integers or half floats; save it as 32-bit floats")),
    };
    let stored = Grid::from_values(columns, rows, samples)
        .ok_or_else(|| Invalid::new("the TIFF holds fewer samples than its size"))?;
    let ([dx, dy], [x, y]) = georeference.unwrap_or(([1.0, -1.0], [0.0; 2]));
    let in_feet = |units: u16| key(units).is_some_and(|unit| FEET.contains(&unit));
    let heights_in_feet = in_feet(VERTICAL_UNITS) || (key(VERTICAL_UNITS).is_none() && in_feet(LINEAR_UNITS));
    let heights = Grid::from_fn(columns, rows, |column, row| {
        match stored[(column, if dy > 0.0 { rows - 1 - row } else { row })] {
            sample if no_data.is_some_and(|mark| mark as f32 == sample as f32) || sample.abs() > TALLEST_M => f64::NAN,
            sample if heights_in_feet => sample * FOOT_M,
            sample => sample,
        }
    });

    let south = y.min(y + dy * rows as f64);
    let mut elevation = Elevation::new(heights, Placement { corner: [x, south], cell: [dx, dy.abs()] });
    let mut rescale = |factor: f64, note: &str| {
        elevation.cell_m = Some([dx * factor, dy.abs() * factor]);
        elevation.notes.push(note.into());
    };
    if in_feet(LINEAR_UNITS) {
        rescale(FOOT_M, "Cells are in feet, and were converted to meters.");
    } else if key(PROJECTION) == Some(WEB_MERCATOR) {
        let stretch = ((y + 0.5 * dy * rows as f64) / WEB_MERCATOR_RADIUS_M).cosh();
        rescale(stretch.recip(), "Cells are in Web Mercator units, and were converted to meters on the ground.");
    }
    elevation
        .notes
        .extend(heights_in_feet.then(|| "Heights are taken to be in feet, and were converted to meters.".into()));
    elevation.cell_m = elevation.cell_m.filter(|_| georeference.is_some());
    Ok(if key(MODEL_TYPE) == Some(GEOGRAPHIC) && georeference.is_some() { elevation.in_degrees() } else { elevation })
}

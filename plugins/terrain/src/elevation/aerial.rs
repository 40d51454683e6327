//! A picture from above, to drape on imported ground. It is only drawn, and never acts on the world.

use std::{fmt::Display, io::Cursor, path::Path, sync::Arc};

use loadpath_core::input::{self, Invalid};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::{Elevation, FILE_LIMIT_BYTES, Window};

const MOST_PIXELS: usize = 100_000_000;
/// A world keeps at most this many pixels along a side, since its saves hold them.
const KEPT_SIDE: usize = 1536;
/// A picture's width over its height may differ from the map's by this share, as rounding its edges makes it.
const SHAPE_TOLERANCE: f64 = 0.03;

/// Rows from the north, of red, green and blue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aerial {
    size: (usize, usize),
    pixels: Arc<ByteBuf>,
}

fn unreadable(cause: impl Display) -> Invalid {
    Invalid::new(format!("the picture cannot be read: {cause}"))
}

fn check_pixels(count: f64) -> Result<(), Invalid> {
    input::within("the number of pixels", count, 1.0..=MOST_PIXELS as f64)
}

/// The header gives the size, so a picture of the wrong one is refused before it is unpacked.
fn checked((width, height): (usize, usize), under: &Elevation) -> Result<(usize, usize), Invalid> {
    check_pixels(width as f64 * height as f64)?;
    let (columns, rows) = under.heights.size();
    let shape = width as f64 / height as f64 * rows as f64 / columns as f64;
    // Its pixels may be square on the ground, or have the shape of the cells.
    if [shape, shape * under.widening()].iter().all(|ratio| (ratio - 1.0).abs() > SHAPE_TOLERANCE) {
        return Err(Invalid::new(format!(
            "a picture of {width} by {height} has not the shape of the map's {columns} by {rows} cells; export it with the same extent"
        )));
    }
    Ok((width, height))
}

/// A TIFF may hold all of one color before the next.
fn interleaved(samples: Vec<u8>, planes: usize) -> Vec<u8> {
    if planes < 2 {
        return samples;
    }
    let pixels = samples.len() / planes;
    (0..pixels * planes).map(|index| samples[index % planes * pixels + index / planes]).collect()
}

/// Its size, and a byte for each of the one to four channels of each pixel.
fn decode(bytes: &[u8], under: &Elevation) -> Result<((usize, usize), Vec<u8>), Invalid> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => {
            let mut decoder = png::Decoder::new(Cursor::new(bytes));
            decoder.set_transformations(png::Transformations::normalize_to_color8());
            let mut reader = decoder.read_info().map_err(unreadable)?;
            let size = checked((reader.info().width as usize, reader.info().height as usize), under)?;
            let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
            reader.next_frame(&mut samples).map(|_| (size, samples)).map_err(unreadable)
        }
        [0xFF, 0xD8, ..] => {
            let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
            let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
            decoder.decode_headers().map_err(unreadable)?;
            Ok((checked(decoder.dimensions().unwrap_or_default(), under)?, decoder.decode().map_err(unreadable)?))
        }
        [b'I', b'I', ..] | [b'M', b'M', ..] => {
            let decoder = tiff::decoder::Decoder::new(Cursor::new(bytes)).map_err(unreadable)?;
            let mut decoder = decoder.with_limits(tiff::decoder::Limits::unlimited());
            let size =
                checked(decoder.dimensions().map(|(x, y)| (x as usize, y as usize)).map_err(unreadable)?, under)?;
            // A row of a tile is unpacked whole, however little of it is in the picture.
            check_pixels(decoder.chunk_dimensions().0.into())?;
            use tiff::ColorType::{Gray, Multiband, RGB, RGBA};
            let color = decoder.colortype().map_err(unreadable)?;
            let is_plain = matches!(color, Gray(8) | RGB(8) | RGBA(8) | Multiband { bit_depth: 8, num_samples: 3..=4 });
            let mut samples = tiff::decoder::DecodingResult::U8(Vec::new());
            let layout =
                is_plain.then(|| decoder.read_image_to_buffer(&mut samples)).transpose().map_err(unreadable)?;
            match (layout, samples) {
                (Some(layout), tiff::decoder::DecodingResult::U8(samples)) => {
                    Ok((size, interleaved(samples, layout.planes)))
                }
                _ => Err(unreadable(format_args!("its pixels are {color:?}; save it as 8-bit RGB"))),
            }
        }
        _ => Err(unreadable("it is no PNG, JPEG or TIFF")),
    }
}

impl Aerial {
    /// The part over a window, of a picture that covers the same ground as the whole elevation file.
    pub fn read(path: &Path, under: &Elevation, window: Window) -> Result<Self, Invalid> {
        let decoded = decode(&input::read_bytes(path, FILE_LIMIT_BYTES)?, under);
        decoded
            .and_then(|(size, samples)| Self::cut(size, &samples, under, window))
            .map_err(|error| error.at(path.display()))
    }

    fn cut(
        (width, height): (usize, usize),
        samples: &[u8],
        under: &Elevation,
        window: Window,
    ) -> Result<Self, Invalid> {
        let ((columns, rows), channels) = (under.heights.size(), samples.len() / (width * height));
        if channels == 0 {
            return Err(unreadable("it ends too soon"));
        }
        let [across, down] = [width as f64 / columns as f64, height as f64 / rows as f64];
        let kept = |cells: usize, per_cell: f64| ((cells as f64 * per_cell).ceil() as usize).clamp(1, KEPT_SIDE);
        let size = (kept(window.columns, across), kept(window.rows, down));
        let pixel = |index: usize| {
            let column = window.column as f64 + ((index % size.0) as f64 + 0.5) * window.columns as f64 / size.0 as f64;
            let row = window.row as f64 + ((index / size.0) as f64 + 0.5) * window.rows as f64 / size.1 as f64;
            let first = (((row * down) as usize).min(height - 1) * width + ((column * across) as usize).min(width - 1))
                * channels;
            [0, 1, 2].map(|channel| samples[first + if channels < 3 { 0 } else { channel }])
        };
        Ok(Self { size, pixels: Arc::new((0..size.0 * size.1).flat_map(pixel).collect::<Vec<_>>().into()) })
    }

    pub fn has_color(&self) -> bool {
        self.pixels.chunks_exact(3).any(|pixel| pixel[0] != pixel[1] || pixel[1] != pixel[2])
    }

    /// Its width and height, and its pixels. `None` for one from a damaged file.
    pub fn rgb(&self) -> Option<((usize, usize), &[u8])> {
        let is_whole = [self.size.0, self.size.1].iter().all(|side| (1..=KEPT_SIDE).contains(side));
        (is_whole && self.pixels.len() == 3 * self.size.0 * self.size.1).then_some((self.size, &self.pixels))
    }
}

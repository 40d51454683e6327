//! The samples of a TIFF image, strip by strip or tile by tile.
//!
//! The `tiff` crate reads the tags. Its own decoder has no LERC, and fails on sparse and on some LZW tiles.

use std::io::{Cursor, Read};

use loadpath_core::input::Invalid;
use loadpath_mechanics::Grid;
use rayon::prelude::*;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use tiff::{decoder::Decoder, tags::Tag};

use super::{CELL_LIMIT, check_size};

pub(super) type Tags<'a> = Decoder<Cursor<&'a [u8]>>;

/// The standard's numbers for the ways of packing.
const PLAIN: u64 = 1;
const LZW: u64 = 5;
const DEFLATE: u64 = 8;
const OLD_DEFLATE: u64 = 32946;
const PACK_BITS: u64 = 32773;
const LERC: u64 = 34887;
const ZSTD: u64 = 50000;
const LERC_PARAMETERS: Tag = Tag::Unknown(50674);

pub(super) fn damaged(cause: impl std::fmt::Display) -> Invalid {
    Invalid::new(format!("the TIFF is damaged, cut short or of a kind that cannot be read: {cause}"))
}

pub(super) fn numbers(tags: &mut Tags, tag: Tag) -> Vec<u64> {
    tags.find_tag_unsigned_vec(tag).ok().flatten().unwrap_or_default()
}

struct Layout {
    block: [usize; 2],
    bits: usize,
    /// 1 for unsigned integers, 2 for signed ones and 3 for floats.
    format: u64,
    /// 2 if each is followed by its opacity.
    samples: usize,
    compression: u64,
    /// What a LERC block is packed in.
    wrapping: u64,
    predictor: u64,
    is_big_endian: bool,
}

/// The present image. It has NaN where a block was left out or a cell is transparent.
pub(super) fn read(tags: &mut Tags, file: &[u8]) -> Result<Grid<f64>, Invalid> {
    let (columns, rows) = tags.dimensions().map(|size| (size.0 as usize, size.1 as usize)).map_err(damaged)?;
    check_size(columns, rows)?;
    let [mut offsets, mut lengths] = [Tag::TileOffsets, Tag::TileByteCounts].map(|tag| numbers(tags, tag));
    let is_tiled = !offsets.is_empty();
    if !is_tiled {
        [offsets, lengths] = [Tag::StripOffsets, Tag::StripByteCounts].map(|tag| numbers(tags, tag));
    }
    let wrapping = numbers(tags, LERC_PARAMETERS).get(1).and_then(|&way| [PLAIN, DEFLATE, ZSTD].get(way as usize));
    let mut first = |tag: Tag, default: usize| numbers(tags, tag).first().map_or(default, |&value| value as usize);
    let layout = Layout {
        block: match is_tiled {
            true => [first(Tag::TileWidth, 0), first(Tag::TileLength, 0)],
            false => [columns, first(Tag::RowsPerStrip, rows).min(rows)],
        },
        bits: first(Tag::BitsPerSample, 1),
        format: first(Tag::SampleFormat, 1) as u64,
        samples: first(Tag::SamplesPerPixel, 1),
        compression: first(Tag::Compression, 1) as u64,
        wrapping: wrapping.copied().unwrap_or(PLAIN),
        predictor: first(Tag::Predictor, 1) as u64,
        is_big_endian: file[0] == b'M',
    };
    let has_opacity = layout.samples == 2 && first(Tag::ExtraSamples, 0) > 0 && first(Tag::PlanarConfiguration, 1) == 1;
    if layout.samples != 1 && !has_opacity || first(Tag::PhotometricInterpretation, 1) == 3 {
        return Err(Invalid::new(
            "the TIFF is a color picture or has several bands; elevation needs a single band of numbers",
        ));
    }
    if !matches!(
        (layout.format, layout.bits, layout.predictor),
        (1, 1, 1) | (1 | 2, 8 | 16 | 32 | 64, _) | (3, 32 | 64, _)
    ) {
        return Err(Invalid::new(format!(
            "the TIFF's {}-bit samples cannot be read; save it as 32-bit floats",
            layout.bits
        )));
    }
    let [width, height] = layout.block;
    check_size(width, height).map_err(|error| error.at("its tiles"))?;
    let (across, down) = (columns.div_ceil(width), rows.div_ceil(height));
    if offsets.len().min(lengths.len()) < across * down || across * down * width * height > 4 * CELL_LIMIT {
        return Err(damaged("its blocks do not fit its size"));
    }
    let mut samples = Grid::filled(columns, rows, f64::NAN);
    samples.values_mut().par_chunks_mut(columns * height).enumerate().try_for_each(|(band, values)| {
        for block in (0..across).filter(|block| lengths[band * across + block] > 0) {
            let [start, length] = [&offsets, &lengths].map(|list| list[band * across + block] as usize);
            let packed = file.get(start..start.saturating_add(length)).ok_or_else(|| damaged("it ends too soon"))?;
            let decoded = layout.decode(packed, values.len() / columns)?;
            for (row, own) in values.chunks_mut(columns).zip(decoded.chunks(width * layout.samples)) {
                for (value, cell) in row[block * width..].iter_mut().zip(own.chunks(layout.samples)) {
                    *value = if cell.get(1) == Some(&0.0) { f64::NAN } else { cell[0] };
                }
            }
        }
        Ok::<(), Invalid>(())
    })?;
    Ok(samples)
}

/// A streaming decoder gives nothing until it has filled the window that the frame names, which may be terabytes.
/// So the whole frame is unpacked at once, and its block's size bounds it.
fn unpack_zstd(mut packed: &[u8], whole: usize) -> Result<Vec<u8>, Invalid> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).map_err(damaged)?;
    if !decoder.decode_blocks(packed, BlockDecodingStrategy::UptoBytes(whole + 1)).map_err(damaged)? {
        return Err(damaged("a ZSTD block unpacks to more than its strip or tile can hold"));
    }
    Ok(decoder.collect().unwrap_or_default())
}

/// The first `length` bytes, or as many as there are, of a block that has room for `whole`.
fn unpack(compression: u64, mut packed: &[u8], length: usize, whole: usize) -> Result<Vec<u8>, Invalid> {
    let mut bytes = Vec::new();
    let mut take =
        |reader: &mut dyn Read| reader.take(length as u64).read_to_end(&mut bytes).map(drop).map_err(damaged);
    match compression {
        PLAIN => take(&mut packed)?,
        DEFLATE | OLD_DEFLATE => take(&mut flate2::read::ZlibDecoder::new(packed))?,
        ZSTD => take(&mut unpack_zstd(packed, whole)?.as_slice())?,
        LZW => {
            let (mut decoder, mut filled) = (weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8), 0);
            bytes.resize(length, 0);
            while filled < length {
                let step = decoder.decode_bytes(packed, &mut bytes[filled..]);
                (packed, filled) = (&packed[step.consumed_in..], filled + step.consumed_out);
                if step.status.is_err() || step.consumed_in + step.consumed_out == 0 {
                    break;
                }
            }
            bytes.truncate(filled);
        }
        PACK_BITS => {
            while let ([count, rest @ ..], true) = (packed, bytes.len() < length) {
                let (used, times) = match usize::from(*count) {
                    count @ ..128 => (count + 1, 1),
                    128 => (0, 0),
                    count => (1, 257 - count),
                };
                let (run, rest) = rest.split_at(used.min(rest.len()));
                bytes.extend(run.repeat(times));
                packed = rest;
            }
        }
        other => {
            return Err(Invalid::new(format!(
                "the TIFF's compression, number {other}, cannot be read; save it with LZW, Deflate, ZSTD or LERC"
            )));
        }
    }
    Ok(bytes)
}

impl Layout {
    /// The first rows of a block.
    fn decode(&self, packed: &[u8], rows: usize) -> Result<Vec<f64>, Invalid> {
        let count = self.block[0] * self.samples;
        if self.compression == LERC {
            return self.decode_lerc(packed, rows);
        }
        let row_bytes = (count * self.bits).div_ceil(8);
        let mut bytes = unpack(self.compression, packed, row_bytes * rows, row_bytes * self.block[1])?;
        let bytes = bytes.get_mut(..row_bytes * rows).ok_or_else(|| damaged("a block holds too few samples"))?;
        Ok(bytes.chunks_mut(row_bytes).flat_map(|row| self.words(row, count)).map(|word| self.value(word)).collect())
    }

    fn decode_lerc(&self, packed: &[u8], rows: usize) -> Result<Vec<f64>, Invalid> {
        let most_bytes = 1024 + 20 * self.block[0] * self.block[1];
        let blob = unpack(self.wrapping, packed, most_bytes, most_bytes)?;
        let info = lerc_reader::inspect_first(&blob).map_err(damaged)?;
        if info.width as usize != self.block[0]
            || !(rows..=self.block[1]).contains(&(info.height as usize))
            || info.depth != 1
            || self.samples != 1
        {
            return Err(damaged("a LERC block is not of its tile's size"));
        }
        let mut decoded = lerc_reader::decode_first_to_f64(&blob).map_err(damaged)?;
        let masked = decoded.pixels.iter_mut().zip(decoded.mask.iter().flatten()).filter(|(_, valid)| **valid == 0);
        masked.for_each(|(value, _)| *value = f64::NAN);
        Ok(decoded.pixels)
    }

    /// The bits of each sample in a row, with the predictor undone.
    fn words(&self, row: &mut [u8], count: usize) -> Vec<u64> {
        let (size, join) = (self.bits / 8, |word: u64, byte: &u8| word << 8 | u64::from(*byte));
        if self.bits == 1 {
            return (0..count).map(|place| u64::from(row[place / 8] >> (7 - place % 8) & 1)).collect();
        }
        if self.predictor == 3 {
            (self.samples..row.len()).for_each(|place| row[place] = row[place].wrapping_add(row[place - self.samples]));
            return (0..count).map(|place| row[place..].iter().step_by(count).fold(0, join)).collect();
        }
        let word = |bytes: &[u8]| {
            if self.is_big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rev().fold(0, join) }
        };
        let mut words: Vec<u64> = row.chunks(size).map(word).collect();
        if self.predictor == 2 {
            (self.samples..count)
                .for_each(|place| words[place] = words[place].wrapping_add(words[place - self.samples]));
        }
        words
    }

    fn value(&self, word: u64) -> f64 {
        let spare = 64 - self.bits;
        match (self.format, self.bits) {
            (3, 32) => f32::from_bits(word as u32).into(),
            (3, _) => f64::from_bits(word),
            (2, _) => ((word << spare) as i64 >> spare) as f64,
            _ => (word << spare >> spare) as f64,
        }
    }
}

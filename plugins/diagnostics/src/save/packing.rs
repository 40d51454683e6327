//! The state file: LZ4-packed MessagePack, named after its own checksum.

use loadpath_core::state::State;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The most a state file may hold, packed or unpacked.
pub const STATE_LIMIT_BYTES: u64 = 1 << 30;
const NESTING_LIMIT: usize = 64;
/// LZ4 cannot pack tighter than this.
const TIGHTEST_PACKING: usize = 255;

#[derive(Serialize, Deserialize)]
pub struct StateFile {
    /// Format 1 did not say.
    #[serde(default)]
    pub format: Option<u64>,
    pub build: String,
    /// The record as JSON. A later version, whose own record differs, audits `level.dat` against it.
    #[serde(default)]
    pub record: Option<String>,
    /// The checksum of the state that was saved before this one, so that recovery can tell their order.
    #[serde(default)]
    pub follows: Option<u64>,
    pub state: State,
}

pub fn this_build() -> String {
    format!("{} {}-{}", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH, std::env::consts::OS)
}

/// Whether a build has this one's version, and whether it has its kind of processor. Its system makes no difference.
pub fn likeness(build: &str) -> [bool; 2] {
    let (version, machine) = build.split_once(' ').unwrap_or_default();
    [version == env!("CARGO_PKG_VERSION"), machine.split('-').next() == Some(std::env::consts::ARCH)]
}

pub fn file_name(checksum: u64) -> String {
    format!("state-{checksum:016x}.bin")
}

/// The checksum in a state file's name.
pub fn checksum_in(name: &str) -> Option<u64> {
    let checksum = u64::from_str_radix(name.strip_prefix("state-")?.strip_suffix(".bin")?, 16).ok();
    checksum.filter(|&checksum| file_name(checksum) == name)
}

pub fn check(packed: &[u8], checksum: u64) -> Result<(), String> {
    if xxh3_64(packed) == checksum {
        return Ok(());
    }
    Err("it does not match its checksum, so it was cut short or changed".into())
}

impl StateFile {
    /// Its checksum and its bytes.
    pub fn pack(&self) -> (u64, Vec<u8>) {
        let packed = lz4_flex::compress_prepend_size(&rmp_serde::to_vec_named(self).expect("sections are plain bytes"));
        (xxh3_64(&packed), packed)
    }

    pub fn unpack(packed: &[u8]) -> Result<Self, String> {
        let (size, block) = lz4_flex::block::uncompressed_size(packed).map_err(|error| error.to_string())?;
        if size as u64 > STATE_LIMIT_BYTES {
            return Err(format!("it unpacks to more than the limit of {} MB", STATE_LIMIT_BYTES >> 20));
        }
        if size / TIGHTEST_PACKING > block.len() {
            return Err(format!("it claims to unpack to {size} bytes, which {} bytes cannot", block.len()));
        }
        let bytes = lz4_flex::decompress(block, size).map_err(|error| error.to_string())?;
        let mut reader = rmp_serde::Deserializer::from_read_ref(&bytes);
        reader.set_max_depth(NESTING_LIMIT);
        Self::deserialize(&mut reader).map_err(|error| error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn false_sizes_and_deep_nesting_are_refused() {
        let refusal = |packed: &[u8]| StateFile::unpack(packed).err().unwrap();
        assert!(refusal(&[0xFF, 0xFF, 0xFF, 0xFF, 0]).contains("limit of 1024 MB"));
        assert!(refusal(&[0, 0, 0, 0x10, 0]).contains("cannot"));
        // A map with one unknown field, which holds a list in a list in a list...
        let nested = [&[0x81, 0xA1, b'x'][..], &[0x91; 100_000]].concat();
        assert!(refusal(&lz4_flex::compress_prepend_size(&nested)).contains("depth"));
    }
}

//! The finished runs of a study that is under way, one line each, so that it can be resumed.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use bevy::log::warn;
use loadpath_core::input::Invalid;

use crate::{Run, Status};

/// A run's number, then its output's bits, its status and its marks, or why it was refused.
type Line = (usize, Result<(u64, Status, Vec<[u32; 2]>), String>);

/// No map has more cells.
const MOST_MARKS: u32 = 1 << 24;

pub struct RunLog {
    path: PathBuf,
    file: File,
    finished: Vec<(usize, Result<Run, Invalid>)>,
}

impl RunLog {
    /// `identity` must hold everything that the runs depend on. Another identity gives another file.
    pub fn open(folder: &Path, identity: &[u8]) -> Result<Self, Invalid> {
        let path = folder.join(format!("{:032x}.jsonl", xxhash_rust::xxh3::xxh3_128(identity)));
        let file = fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).append(true).open(&path))
            .map_err(|error| Invalid::new(format!("cannot write {}: {error}", path.display())))?;
        let bytes = fs::read(&path).unwrap_or_default();
        // A line that was cut short does not parse, and its run is made again.
        let lines = bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok());
        let sound = |marks: &[u32]| marks.is_sorted() && marks.last() <= Some(&MOST_MARKS);
        let lines = lines.filter(|(_, outcome)| outcome.iter().all(|run| sound(run.2.as_flattened())));
        let run = |(bits, status, marks): (_, _, Vec<[u32; 2]>)| Run {
            output: f64::from_bits(bits),
            status,
            marks: marks.into_iter().map(|[start, end]| start..end).collect(),
        };
        let finished = lines.map(|(number, outcome)| (number, outcome.map(run).map_err(Invalid::new))).collect();
        Ok(Self { path, file, finished })
    }

    /// The runs that were in it when it was opened.
    pub fn finished(&self) -> &[(usize, Result<Run, Invalid>)] {
        &self.finished
    }

    pub(crate) fn add(&self, number: usize, outcome: &Result<Run, Invalid>) {
        let pack = |run: Run| {
            (run.output.to_bits(), run.status, run.marks.iter().map(|marks| [marks.start, marks.end]).collect())
        };
        let line: Line = (number, outcome.clone().map(pack).map_err(|error| error.0));
        // The line break comes first, to end any line that was cut short.
        if let Err(error) = (&self.file).write_all(format!("\n{}", serde_json::json!(line)).as_bytes()) {
            warn!("Cannot write {}, so this study may not resume: {error}", self.path.display());
        }
    }

    pub fn remove(self) {
        drop(self.file);
        // A log that cannot be removed does no harm: it only saves work if the same study is run again.
        let _ = fs::remove_file(self.path);
    }
}

//! The squares that the ground is divided into, and which of them have changed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use loadpath_bodies::SKIRT_CELLS;

use crate::{Cell, Terrain, land::cells};

/// Cells along the side of a chunk, the unit of colliding, screening and drawing.
pub const CHUNK_CELLS: usize = 32;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Chunk {
    pub revision: u64,
    pub collider_current: bool,
    pub screened: bool,
    pub failing: u32,
    pub outside_model_range: u32,
    /// The least factor of safety, and where, if it is low enough to be watched.
    pub weakest: Option<(f64, Cell)>,
}

impl Terrain {
    pub fn chunk_count(&self) -> usize {
        let (across, down) = self.chunk_grid();
        across * down
    }

    fn chunk_grid(&self) -> (usize, usize) {
        let chunks = |samples: usize| samples.saturating_sub(1).div_ceil(CHUNK_CELLS);
        (chunks(self.height_m.columns()), chunks(self.height_m.rows()))
    }

    /// The chunk among whose [cells](Self::chunk_cells) this is.
    #[inline]
    pub(crate) fn chunk_of(&self, (column, row): Cell) -> usize {
        let (across, down) = self.chunk_grid();
        (row / CHUNK_CELLS).min(down - 1) * across + (column / CHUNK_CELLS).min(across - 1)
    }

    /// A chunk's columns and rows. Its last ones are also the first of the next chunk.
    pub fn chunk_samples(&self, chunk: usize) -> (Range<usize>, Range<usize>) {
        let span = |index: usize, samples: usize| index * CHUNK_CELLS..((index + 1) * CHUNK_CELLS + 1).min(samples);
        let across = self.chunk_grid().0;
        (span(chunk % across, self.height_m.columns()), span(chunk / across, self.height_m.rows()))
    }

    /// A chunk's cells, without those it shares with the next.
    pub(crate) fn chunk_cells(&self, chunk: usize) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.chunk_spans(chunk);
        cells(columns, rows)
    }

    /// The columns and rows of [`chunk_cells`](Self::chunk_cells).
    pub(crate) fn chunk_spans(&self, chunk: usize) -> (Range<usize>, Range<usize>) {
        let own = |span: Range<usize>, samples: usize| span.start..span.end - usize::from(span.end < samples);
        let (columns, rows) = self.chunk_samples(chunk);
        (own(columns, self.height_m.columns()), own(rows, self.height_m.rows()))
    }

    /// Goes up whenever the chunk's shape or materials change.
    pub fn chunk_revision(&self, chunk: usize) -> u64 {
        self.chunks[chunk].revision
    }

    /// Goes up whenever any chunk's does.
    pub fn revision(&self) -> u64 {
        self.chunks.iter().map(|chunk| chunk.revision).sum()
    }

    /// How many cells of soil were too steep for the infinite-slope model when they were last screened.
    pub fn cells_outside_model_range(&self) -> u32 {
        self.chunks.iter().map(|chunk| chunk.outside_model_range).sum()
    }

    /// Marks the chunks that hold a cell, or have it in their skirt.
    fn mark(&mut self, (column, row): Cell, mut mark: impl FnMut(&mut Chunk)) {
        let (across, down) = self.chunk_grid();
        let near = |index: usize, chunks: usize| {
            index.saturating_sub(SKIRT_CELLS + 1) / CHUNK_CELLS..((index + SKIRT_CELLS) / CHUNK_CELLS + 1).min(chunks)
        };
        for z in near(row, down) {
            near(column, across).for_each(|x| mark(&mut self.chunks[z * across + x]));
        }
    }

    /// Notes a change of shape or material.
    pub(crate) fn mark_reshaped(&mut self, cell: Cell) {
        self.mark(cell, |chunk| {
            (chunk.revision, chunk.collider_current, chunk.screened) = (chunk.revision + 1, false, false)
        });
    }

    /// Notes a change of water or load.
    pub(crate) fn mark_for_screening(&mut self, cell: Cell) {
        self.mark(cell, |chunk| chunk.screened = false);
    }
}

/// Of the cells of a row that have changed, the first and last in each chunk. Marking those marks
/// every chunk that marking them all would.
pub(crate) fn ends_in_each_chunk(row: usize, changed: &[bool]) -> impl Iterator<Item = Cell> {
    changed.chunks(CHUNK_CELLS).enumerate().flat_map(move |(chunk, run)| {
        let ends = [run.iter().position(|&changed| changed), run.iter().rposition(|&changed| changed)];
        ends.into_iter().flatten().map(move |place| (chunk * CHUNK_CELLS + place, row))
    })
}

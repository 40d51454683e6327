//! A body's boxes on a grid of its own, in which the space between them can be traced.
//!
//! The grid's planes lie on the faces of the parts that are square to it, so a hull of such parts is measured
//! exactly. It is finer where parts slope. Two cells are parted where the line between their centers passes through a
//! part, so a plate of any thinness and at any angle is watertight.

use bevy::prelude::*;
use loadpath_bodies::Pose;
use loadpath_core::Id;
use loadpath_mechanics::Portable;

use crate::pieces::pierce;

/// Parts are taken to be this much wider. It is the gap across which they are welded.
const SEAM_M: f32 = 0.006;
/// Faces closer than this share a plane. Parts are placed to the millimeter.
const SAME_PLANE_M: f32 = 0.003;
/// Two directions are parallel if their cosine is above this, which is about 0.25°.
const PARALLEL_COSINE: f32 = 0.99999;
/// The fewest cells along each axis, so that a hull feels a heel and a wave.
const FEWEST_CELLS: [f32; 3] = [8.0, 4.0, 8.0];
/// Cells across the parts that slope. They give the draught of a V to about a hundredth.
const CELLS_ON_SLOPES: f32 = 32.0;
/// The grid is coarsened until it has no more cells than this, which bounds the time that a break costs.
const MOST_CELLS: usize = 60_000;
/// The thickness of the empty cells around the body. Anything over twice the seam will do.
const BORDER_M: f32 = 0.1;
/// How many of the broadest parts offer their axes for the grid.
const OFFERED_FRAMES: usize = 8;

/// A box of the body.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plate {
    pub id: Id,
    pub size: Vec3,
    pub pose: Pose,
}

impl Plate {
    fn area_m2(&self) -> f32 {
        self.size.element_product() / self.size.min_element()
    }

    fn bounds(&self) -> (Vec3, Vec3) {
        let reach = Mat3::from_quat(self.pose.rotation).abs() * (0.5 * self.size);
        (self.pose.at - reach, self.pose.at + reach)
    }

    fn is_square_to(&self, direction: Vec3) -> bool {
        (self.pose.rotation.inverse() * direction).abs().max_element() > PARALLEL_COSINE
    }
}

/// One of the six ways out of a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Way {
    pub axis: usize,
    pub forward: bool,
}

impl Way {
    pub const UP: Self = Self { axis: 1, forward: true };
    pub const DOWN: Self = Self { axis: 1, forward: false };

    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).map(|index| Self { axis: index / 2, forward: index % 2 == 1 })
    }

    pub fn back(self) -> Self {
        Self { forward: !self.forward, ..self }
    }

    pub fn vector(self) -> Vec3 {
        Vec3::AXES[self.axis] * if self.forward { 1.0 } else { -1.0 }
    }

    fn bit(self) -> u8 {
        1 << (2 * self.axis + usize::from(self.forward))
    }
}

/// The cells of a grid with uneven planes. They are numbered layer by layer from the bottom.
pub(super) struct Cells {
    /// From the grid's axes to the body's.
    pub rotation: Quat,
    planes: [Vec<f32>; 3],
    counts: [usize; 3],
    strides: [usize; 3],
}

impl Cells {
    fn new(rotation: Quat, planes: [Vec<f32>; 3]) -> Self {
        let counts = [0, 1, 2].map(|axis| planes[axis].len() - 1);
        Self { rotation, planes, counts, strides: [1, counts[0] * counts[2], counts[0]] }
    }

    pub fn count(&self) -> usize {
        self.counts.iter().product()
    }

    pub fn per_layer(&self) -> usize {
        self.strides[1]
    }

    fn place(&self, cell: usize, axis: usize) -> usize {
        cell / self.strides[axis] % self.counts[axis]
    }

    fn middle_m(&self, axis: usize, place: usize) -> f32 {
        self.planes[axis][place].midpoint(self.planes[axis][place + 1])
    }

    /// Its center and its size.
    pub fn extent(&self, cell: usize) -> (Vec3, Vec3) {
        let places = [0, 1, 2].map(|axis| self.place(cell, axis));
        let [low, high] = [0, 1].map(|side| Vec3::from([0, 1, 2].map(|axis| self.planes[axis][places[axis] + side])));
        (low.midpoint(high), high - low)
    }

    /// The caller knows that there is one: the cell is not in the border on that side.
    pub fn next(&self, cell: usize, way: Way) -> usize {
        if way.forward { cell + self.strides[way.axis] } else { cell - self.strides[way.axis] }
    }

    pub fn at(&self, point: Vec3) -> Option<usize> {
        let offset = |axis: usize| {
            let place = self.planes[axis].partition_point(|&plane| plane <= point[axis]).checked_sub(1)?;
            (place < self.counts[axis]).then_some(place * self.strides[axis])
        };
        (0..3).map(offset).sum()
    }

    /// The least and the greatest corner.
    pub fn bounds(&self) -> [Vec3; 2] {
        [[0; 3], self.counts].map(|places| Vec3::from([0, 1, 2].map(|axis| self.planes[axis][places[axis]])))
    }

    /// Each line of cells along an axis.
    pub fn lines(&self, axis: usize) -> impl Iterator<Item = impl Iterator<Item = usize> + use<>> + use<> {
        let (Self { counts, strides, .. }, [u, v]) = (self, [(axis + 1) % 3, (axis + 2) % 3]);
        let (counts, strides) = (*counts, *strides);
        let firsts = (0..counts[u]).flat_map(move |i| (0..counts[v]).map(move |j| i * strides[u] + j * strides[v]));
        firsts.map(move |first| (0..counts[axis]).map(move |place| first + place * strides[axis]))
    }
}

/// Where a line of cells passes through a part.
struct Span {
    /// The axis, and the line's first cell.
    line: (usize, usize),
    part: Id,
    with_seam_m: [f32; 2],
    ends_m: [f32; 2],
}

pub(super) struct Lattice {
    pub cells: Cells,
    /// Whether each cell's center is in a part.
    pub solid: Vec<bool>,
    /// For each cell, a bit for each way in which a part comes before the next cell's center.
    barred: Vec<u8>,
    /// For each cell, a bit for each way in which a part lies at any distance.
    screened: Vec<u8>,
    /// In order of line.
    spans: Vec<Span>,
}

impl Lattice {
    /// `None` if the plates leave less than this volume free within their bounds.
    pub fn new(plates: &[Plate], least_void_m3: f32) -> Option<Self> {
        let frame = Pose { rotation: best_frame(plates)?, ..default() };
        let turned = |plate: &Plate| Plate { pose: plate.pose.relative_to(frame), ..*plate };
        let plates: Vec<Plate> = plates.iter().map(turned).collect();
        let (low, high) = plates.iter().map(Plate::bounds).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let filled_m3: f32 = plates.iter().map(|plate| plate.size.element_product()).sum();
        if !(high - low).is_finite() || (high - low).element_product() < filled_m3 + least_void_m3 {
            return None;
        }
        let grid = |coarseness: i32| {
            Cells::new(frame.rotation, [0, 1, 2].map(|axis| planes(&plates, axis, [low[axis], high[axis]], coarseness)))
        };
        let cells = (0..CELLS_ON_SLOPES as i32).map(grid).find(|cells| cells.count() <= MOST_CELLS)?;
        let (solid, none) = (vec![false; cells.count()], vec![0; cells.count()]);
        let mut lattice = Self { cells, solid, barred: none.clone(), screened: none, spans: Vec::new() };
        plates.iter().for_each(|plate| (0..3).for_each(|axis| lattice.add(plate, axis)));
        lattice.spans.sort_by_key(|span| span.line);
        lattice.screen();
        Some(lattice)
    }

    /// Runs each line along an axis through a plate.
    fn add(&mut self, plate: &Plate, axis: usize) {
        let Self { cells, solid, barred, spans, .. } = self;
        let ((low, high), to_plate) = (plate.bounds(), plate.pose.rotation.inverse());
        // The number of cells whose centers come before a place.
        let before = |axis: usize, at_m: f32| {
            let place = cells.planes[axis].partition_point(|&plane| plane <= at_m).clamp(1, cells.counts[axis]) - 1;
            place + usize::from(cells.middle_m(axis, place) < at_m)
        };
        let near = |axis: usize| before(axis, low[axis] - 2.0 * SEAM_M)..before(axis, high[axis] + 2.0 * SEAM_M);
        let ([u, v], along) = ([(axis + 1) % 3, (axis + 2) % 3], to_plate * Vec3::AXES[axis]);
        let (forward, across) = (Way { axis, forward: true }, near(v));
        for (i, j) in near(u).flat_map(|i| across.clone().map(move |j| (i, j))) {
            let start = Vec3::AXES[u] * cells.middle_m(u, i) + Vec3::AXES[v] * cells.middle_m(v, j);
            let from = to_plate * (start - plate.pose.at);
            let Some(with_seam_m) = pierce(0.5 * plate.size + SEAM_M, from, along) else { continue };
            let ends_m = pierce(0.5 * plate.size, from, along).unwrap_or(with_seam_m);
            let first = i * cells.strides[u] + j * cells.strides[v];
            let [enters, leaves] = with_seam_m.map(|at_m| before(axis, at_m).clamp(1, cells.counts[axis] - 1));
            for place in enters..=leaves {
                let cell = first + place * cells.strides[axis];
                solid[cell] |= place < leaves;
                barred[cell] |= forward.back().bit();
                barred[cells.next(cell, forward.back())] |= forward.bit();
            }
            spans.push(Span { line: (axis, first), part: plate.id, with_seam_m, ends_m });
        }
    }

    fn screen(&mut self) {
        for line in self.spans.chunk_by(|a, b| a.line == b.line) {
            let (axis, first) = line[0].line;
            let cells = (0..self.cells.counts[axis]).map(|place| first + place * self.cells.strides[axis]);
            let mut carry = |seen: u8, cell: usize, forward: bool| {
                let seen = seen | (self.barred[cell] & Way { axis, forward }.bit());
                self.screened[cell] |= seen;
                seen
            };
            cells.clone().fold(0, |seen, cell| carry(seen, cell, false));
            cells.rev().fold(0, |seen, cell| carry(seen, cell, true));
        }
    }

    pub fn is_barred(&self, cell: usize, way: Way) -> bool {
        self.barred[cell] & way.bit() != 0
    }

    /// In how many of the six ways a part lies.
    pub fn screened_ways(&self, cell: usize) -> u32 {
        self.screened[cell].count_ones()
    }

    /// The part that bars a way, and where its face is along that axis.
    pub fn bar(&self, cell: usize, way: Way) -> Option<(Id, f32)> {
        if !self.is_barred(cell, way) {
            return None;
        }
        let place = self.cells.place(cell, way.axis);
        let line = (way.axis, cell - place * self.cells.strides[way.axis]);
        let (from_m, end) = (self.cells.middle_m(way.axis, place), usize::from(!way.forward));
        let on_line = self.spans[self.spans.partition_point(|span| span.line < line)..].iter();
        let ahead = |span: &&Span| (span.with_seam_m[end] > from_m) == way.forward;
        let distance_m = |span: &Span| (span.ends_m[end] - from_m).abs();
        let nearest = on_line.take_while(|span| span.line == line).filter(ahead);
        nearest.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b))).map(|span| (span.part, span.ends_m[end]))
    }
}

/// The axes to which most of the plates are square, with y the nearest to the body's. A body is upright as it is
/// built, so upright axes count double.
fn best_frame(plates: &[Plate]) -> Option<Quat> {
    let mut broadest: Vec<&Plate> = plates.iter().collect();
    broadest.sort_by(|a, b| b.area_m2().total_cmp(&a.area_m2()));
    let offers = broadest.into_iter().take(OFFERED_FRAMES).flat_map(|plate| {
        let axes = Mat3::from_quat(plate.pose.rotation);
        let steepest = axes.row(1).abs().max_position();
        let (a, b) = (axes.col((steepest + 1) % 3), axes.col((steepest + 2) % 3));
        let (up, flattest) =
            (axes.col(steepest) * axes.col(steepest).y.signum(), if a.y.abs() < b.y.abs() { a } else { b });
        [(flattest.with_y(0.0).normalize(), Vec3::Y), (flattest, up)].map(|(x, y)| Mat3::from_cols(x, y, x.cross(y)))
    });
    let score = |frame: &Mat3| {
        let square = |plate: &Plate| (0..3).filter(|&axis| plate.is_square_to(frame.col(axis))).count() as f32;
        let area_m2: f32 = plates.iter().map(|plate| square(plate) * plate.area_m2()).sum();
        area_m2 * if frame.y_axis.y > PARALLEL_COSINE { 2.0 } else { 1.0 }
    };
    let best =
        offers.map(|frame| (score(&frame), frame)).reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, frame)| Quat::from_mat3(&frame).normalize())
}

/// The planes across one axis, with a border at each end. Each step of `coarseness` leaves fewer.
fn planes(plates: &[Plate], axis: usize, [low_m, high_m]: [f32; 2], coarseness: i32) -> Vec<f32> {
    let (mut faces, mut slopes) = (vec![low_m, high_m], [f32::INFINITY, f32::NEG_INFINITY]);
    for plate in plates {
        let (low, high) = plate.bounds();
        if plate.is_square_to(Vec3::AXES[axis]) {
            faces.extend([low[axis], high[axis]]);
        } else {
            slopes = [slopes[0].min(low[axis]), slopes[1].max(high[axis])];
        }
    }
    faces.extend(slopes.into_iter().filter(|end| end.is_finite()));
    faces.sort_by(f32::total_cmp);
    let growth = 1.25_f32.whole_power(coarseness);
    let same_m = SAME_PLANE_M + (growth - 1.0) * (high_m - low_m) / (4.0 * CELLS_ON_SLOPES);
    faces.dedup_by(|later, earlier| *later - *earlier < same_m);
    faces.pop();
    faces.push(high_m);

    let mut planes = vec![low_m - BORDER_M, low_m];
    for pair in faces.windows(2) {
        let mut step_m = (high_m - low_m) / FEWEST_CELLS[axis];
        if (slopes[0]..slopes[1]).contains(&pair[0].midpoint(pair[1])) {
            step_m = step_m.min(growth * (slopes[1] - slopes[0]) / CELLS_ON_SLOPES).max(2.0 * SEAM_M);
        }
        let count = ((pair[1] - pair[0]) / step_m).ceil().max(1.0);
        planes.extend((1..=count as u32).map(|index| pair[0].lerp(pair[1], index as f32 / count)));
    }
    planes.push(high_m + BORDER_M);
    planes
}

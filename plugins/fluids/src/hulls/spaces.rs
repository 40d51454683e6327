//! Which cells of a lattice lie inside the body, and in which compartment.

use super::lattice::{Lattice, Way};

/// A cell is inside if parts lie in this many of the six ways from it: all but the open top and one hole.
const ENCLOSING_WAYS: u32 = 4;
/// A space whose boundary is more open than this is a gap in a frame. A flat tray's is just under half.
const MOST_OPEN_SHARE: f32 = 0.6;
/// A space with less than this share of the volume of them all is a cranny, and is left out.
const LEAST_SPACE_SHARE: f32 = 0.002;

/// Sets that can be joined, each known by its least member.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|member| self.find(member));
        self.0[a.max(b)] = a.min(b);
    }
}

/// The compartment of each cell, and the cells of each compartment in order.
pub(super) fn compartments(lattice: &Lattice) -> (Vec<Option<u16>>, Vec<Vec<usize>>) {
    let is_inside = inside(lattice);
    let mut spaces = part_at_bulkheads(lattice, &is_inside);
    spaces.retain(|space| open_share(lattice, &is_inside, space) <= MOST_OPEN_SHARE);
    let volume_m3 = |space: &Vec<usize>| space.iter().map(|&cell| lattice.cells.extent(cell).1.element_product()).sum();
    let least_m3 = LEAST_SPACE_SHARE * spaces.iter().map(volume_m3).fold(0.0, |sum, one: f32| sum + one);
    spaces.retain(|space| volume_m3(space) >= least_m3);
    let mut labels = vec![None; is_inside.len()];
    for (label, space) in (0..).zip(&spaces) {
        space.iter().for_each(|&cell| labels[cell] = Some(label));
    }
    (labels, spaces)
}

fn inside(lattice: &Lattice) -> Vec<bool> {
    let enclosed = |cell: usize| !lattice.solid[cell] && lattice.screened_ways(cell) >= ENCLOSING_WAYS;
    let mut is_inside: Vec<bool> = (0..lattice.cells.count()).map(enclosed).collect();
    if !is_inside.contains(&true) {
        return is_inside;
    }
    // A cell in line with two holes sees too much of the outside, but lies between cells that do not.
    let mut gap = Vec::new();
    for axis in 0..3 {
        for line in lattice.cells.lines(axis) {
            let mut follows_inside = false;
            for cell in line {
                follows_inside &= !lattice.is_barred(cell, Way { axis, forward: false });
                if !follows_inside {
                    gap.clear();
                }
                if is_inside[cell] {
                    gap.drain(..).for_each(|between: usize| is_inside[between] = true);
                    follows_inside = true;
                } else {
                    gap.push(cell);
                }
            }
        }
    }
    is_inside
}

/// Joins the inside cells from the bottom up. Two spaces that both reach into the lower half, and meet only above it,
/// stay apart: what parts them is a bulkhead, and anything lower is a rib.
fn part_at_bulkheads(lattice: &Lattice, is_inside: &[bool]) -> Vec<Vec<usize>> {
    let cells = &lattice.cells;
    let members: Vec<usize> = (0..is_inside.len()).filter(|&cell| is_inside[cell]).collect();
    let (Some(&lowest), Some(&highest)) = (members.first(), members.last()) else { return Vec::new() };
    let face_m = |cell: usize, side: f32| cells.extent(cell).0.y + side * cells.extent(cell).1.y;
    let middle_m = face_m(lowest, -0.5).midpoint(face_m(highest, 0.5));
    let first_upper = members.iter().copied().find(|&cell| face_m(cell, -0.5) >= middle_m).unwrap_or(usize::MAX);

    let mut sets = Sets::new(is_inside.len());
    for layer in members.chunk_by(|a, b| a / cells.per_layer() == b / cells.per_layer()) {
        for way in [1, 0, 2].map(|axis| Way { axis, forward: false }) {
            for &cell in layer.iter().filter(|&&cell| !lattice.is_barred(cell, way)) {
                let next = cells.next(cell, way);
                let both_deep = sets.find(cell).max(sets.find(next)) < first_upper;
                if is_inside[next] && (cell < first_upper || !both_deep) {
                    sets.join(cell, next);
                }
            }
        }
    }
    let mut sorted: Vec<(usize, usize)> = members.into_iter().map(|cell| (sets.find(cell), cell)).collect();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a.0 == b.0).map(|space| space.iter().map(|member| member.1).collect()).collect()
}

fn open_share(lattice: &Lattice, is_inside: &[bool], space: &[usize]) -> f32 {
    let (mut open_m2, mut closed_m2) = (0.0, 0.0);
    for (&cell, way) in space.iter().flat_map(|cell| Way::all().map(move |way| (cell, way))) {
        let barred = lattice.is_barred(cell, way);
        if barred || !is_inside[lattice.cells.next(cell, way)] {
            let size = lattice.cells.extent(cell).1;
            *(if barred { &mut closed_m2 } else { &mut open_m2 }) += size.element_product() / size[way.axis];
        }
    }
    open_m2 / (open_m2 + closed_m2)
}

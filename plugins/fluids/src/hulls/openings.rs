//! The ways into a compartment, each described by its rim.

use bevy::prelude::*;

use super::{
    lattice::{Lattice, Way},
    spaces::Sets,
};

/// A stretch of the edge of an opening, in the lattice's axes.
pub(super) struct Rim {
    pub at: Vec3A,
    /// Out through the opening.
    pub outward: Vec3A,
    pub length_m: f32,
    /// The opening's area over the length of its whole rim.
    pub reach_m: f32,
    /// The compartment that it leads to, if not the outside.
    pub beyond: Option<usize>,
    /// Whether it belongs to the widest opening to the outside.
    pub of_mouth: bool,
}

/// A face of a cell through which water can leave its compartment.
type Gap = (usize, Way);

/// The rims of a compartment with these cells, and the area of its widest opening to the outside as a vector.
pub(super) fn rims(lattice: &Lattice, labels: &[Option<u16>], space: &[usize]) -> (Vec<Rim>, Vec3A) {
    let cells = &lattice.cells;
    let beyond = |(cell, way): Gap| labels[cells.next(cell, way)];
    let is_gap = |&(cell, way): &Gap| !lattice.is_barred(cell, way) && beyond((cell, way)) != labels[cell];
    let gaps: Vec<Gap> = space.iter().flat_map(|&cell| Way::all().map(move |way| (cell, way))).filter(is_gap).collect();

    let (mut openings, mut edges) = (Sets::new(gaps.len()), Vec::new());
    for (index, &gap) in gaps.iter().enumerate() {
        for side in Way::all().filter(|side| side.axis != gap.1.axis) {
            match gaps.binary_search(&adjoining(lattice, labels, gap, side)) {
                Ok(other) if beyond(gaps[other]) == beyond(gap) => openings.join(index, other),
                Ok(_) => {}
                Err(_) => edges.push((index, side)),
            }
        }
    }

    // By the first gap of each opening.
    let (mut areas_m2, mut facings, mut lengths_m) =
        (vec![0.0; gaps.len()], vec![Vec3::ZERO; gaps.len()], vec![0.0; gaps.len()]);
    for (index, &(cell, way)) in gaps.iter().enumerate() {
        let (size, opening) = (cells.extent(cell).1, openings.find(index));
        let area_m2 = size.element_product() / size[way.axis];
        areas_m2[opening] += area_m2;
        facings[opening] += way.vector() * area_m2;
    }
    let length_m = |(index, side): (usize, Way)| cells.extent(gaps[index].0).1[3 - side.axis - gaps[index].1.axis];
    edges.iter().for_each(|&edge| lengths_m[openings.find(edge.0)] += length_m(edge));
    let to_outside = (0..gaps.len()).filter(|&index| beyond(gaps[index]).is_none());
    let mouth = to_outside.max_by(|&a, &b| f32::total_cmp(&areas_m2[a], &areas_m2[b]));

    let rim = |(index, side): (usize, Way)| {
        let ((cell, way), opening) = (gaps[index], openings.find(index));
        let (center, size) = cells.extent(cell);
        Rim {
            at: (center + 0.5 * size * (way.vector() + side.vector())).into(),
            outward: way.vector().into(),
            length_m: length_m((index, side)),
            reach_m: areas_m2[opening] / lengths_m[opening],
            beyond: beyond((cell, way)).map(usize::from),
            of_mouth: Some(opening) == mouth,
        }
    };
    (edges.into_iter().map(rim).collect(), mouth.map_or(Vec3A::ZERO, |mouth| facings[mouth].into()))
}

/// The face of the compartment that meets this one along a side: round a corner, straight on, or up a step.
fn adjoining(lattice: &Lattice, labels: &[Option<u16>], (cell, way): Gap, side: Way) -> Gap {
    let onward = |from: usize, way: Way| {
        Some(lattice.cells.next(from, way))
            .filter(|&next| !lattice.is_barred(from, way) && labels[next] == labels[cell])
    };
    match onward(cell, side) {
        None => (cell, side),
        Some(beside) => onward(beside, way).map_or((beside, way), |step| (step, side.back())),
    }
}

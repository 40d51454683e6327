//! The shape of a hull: its compartments, and the parts that bound them. It is a pure function of the body's boxes.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{Body, Pose, Shape, Solids};
use loadpath_core::Id;

use super::{
    lattice::{Cells, Lattice, Plate, Way},
    openings::{Rim, rims},
    spaces,
};

/// The fewest boxes that can hold water: a V and its two ends.
pub(crate) const FEWEST_PARTS: usize = 4;
/// A body that encloses less than this share of its parts' volume is no hull, as most rubble is not. It is a game rule.
const LEAST_HOLLOW_SHARE: f32 = 0.1;

/// An upright column of the space in a compartment.
pub(super) struct Prism {
    pub center: Vec3A,
    pub size: Vec3A,
}

/// A patch of a part that faces into a compartment.
pub(super) struct Facet {
    pub part: Id,
    pub center: Vec3A,
    /// Zero through the patch.
    pub size: Vec3A,
    /// From the compartment into the part.
    pub area_m2: Vec3A,
}

/// A space in which water has one level. All is in the lattice's axes.
pub(super) struct Compartment {
    pub prisms: Vec<Prism>,
    /// In order of part.
    pub skin: Vec<Facet>,
    pub rims: Vec<Rim>,
    /// The area of its widest opening to the outside, as a vector out of it.
    pub mouth_m2: Vec3A,
    pub volume_m3: f32,
    /// A point well within it, by which it is known again when the hull has changed.
    pub heart: Vec3,
}

pub(super) struct Form {
    cells: Cells,
    labels: Vec<Option<u16>>,
    pub compartments: Vec<Compartment>,
    /// The parts that the outside meets only from above, each with the compartments that it faces. In order of id.
    pub inner_parts: Vec<(Id, Vec<usize>)>,
    pub parts_m3: f32,
}

/// The boxes of a body, in its frame.
pub(super) fn plates(solids: &impl Solids, body: &Body) -> Vec<Plate> {
    let plate = |&id: &Id| {
        let solid = solids.solid(id)?;
        if let Shape::Box { size } = solid.shape { Some(Plate { id, size, pose: solid.pose }) } else { None }
    };
    body.solids.iter().filter_map(plate).collect()
}

impl Form {
    /// `None` if the plates make no hull.
    pub fn of(plates: &[Plate]) -> Option<Self> {
        let parts_m3: f32 = plates.iter().map(|plate| plate.size.element_product()).sum();
        let least_m3 = LEAST_HOLLOW_SHARE * parts_m3;
        let lattice = (plates.len() >= FEWEST_PARTS).then(|| Lattice::new(plates, least_m3))??;
        let (labels, spaces) = spaces::compartments(&lattice);
        let compartments: Vec<Compartment> =
            spaces.iter().map(|space| Compartment::new(&lattice, &labels, space)).collect();
        if compartments.iter().map(|compartment| compartment.volume_m3).sum::<f32>() < least_m3 {
            return None;
        }
        let inner_parts = inner_parts(&lattice, &labels, &compartments);
        Some(Self { cells: lattice.cells, labels, compartments, inner_parts, parts_m3 })
    }

    /// Where the lattice is, for a body at this pose.
    pub fn frame(&self, body: Pose) -> Pose {
        body * Pose { rotation: self.cells.rotation, ..default() }
    }

    /// The least and the greatest corner of the lattice.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.cells.bounds()
    }

    /// The compartment that holds a point in the lattice's axes.
    pub fn compartment_at(&self, point: Vec3) -> Option<usize> {
        self.labels[self.cells.at(point)?].map(usize::from)
    }
}

impl Compartment {
    fn new(lattice: &Lattice, labels: &[Option<u16>], space: &[usize]) -> Self {
        let cells = &lattice.cells;
        let goes_on = |cell, way| !lattice.is_barred(cell, way) && labels[cells.next(cell, way)] == labels[cell];
        let prism = |&bottom: &usize| {
            let above = |&cell: &usize| goes_on(cell, Way::UP).then(|| cells.next(cell, Way::UP));
            let top = std::iter::successors(Some(bottom), above).last().unwrap_or(bottom);
            let [low_m, high_m] = [(bottom, Way::DOWN), (top, Way::UP)].map(|(cell, way)| {
                let (center, size) = cells.extent(cell);
                lattice.bar(cell, way).map_or(center.y + 0.5 * size.y * way.vector().y, |(_, face_m)| face_m)
            });
            let (center, size) = cells.extent(bottom);
            Prism { center: center.with_y(low_m.midpoint(high_m)).into(), size: size.with_y(high_m - low_m).into() }
        };
        let prisms: Vec<Prism> = space.iter().filter(|&&cell| !goes_on(cell, Way::DOWN)).map(prism).collect();
        let volume_m3: f32 = prisms.iter().map(|prism| prism.size.element_product()).sum();

        let facet = |(cell, way): (usize, Way)| {
            let (part, face_m) = lattice.bar(cell, way)?;
            let (mut center, mut size) = cells.extent(cell);
            let area_m2 = way.vector() * size.element_product() / size[way.axis];
            (center[way.axis], size[way.axis]) = (face_m, 0.0);
            Some(Facet { part, center: center.into(), size: size.into(), area_m2: area_m2.into() })
        };
        let faces = space.iter().flat_map(|&cell| Way::all().map(move |way| (cell, way)));
        let mut skin: Vec<Facet> = faces.filter_map(facet).collect();
        skin.sort_by_key(|facet| facet.part);

        let moment: Vec3A = prisms.iter().map(|prism| prism.center * prism.size.element_product()).sum();
        let (centroid, centers) = (Vec3::from(moment / volume_m3), space.iter().map(|&cell| cells.extent(cell).0));
        let heart = centers.min_by(|a, b| a.distance_squared(centroid).total_cmp(&b.distance_squared(centroid)));
        let (rims, mouth_m2) = rims(lattice, labels, space);
        Self { prisms, skin, rims, mouth_m2, volume_m3, heart: heart.unwrap_or(centroid) }
    }
}

fn inner_parts(lattice: &Lattice, labels: &[Option<u16>], compartments: &[Compartment]) -> Vec<(Id, Vec<usize>)> {
    let outside = (0..labels.len()).filter(|&cell| labels[cell].is_none() && !lattice.solid[cell]);
    let faces = outside.flat_map(|cell| Way::all().filter(|&way| way != Way::DOWN).map(move |way| (cell, way)));
    let outer: BTreeSet<Id> = faces.filter_map(|(cell, way)| Some(lattice.bar(cell, way)?.0)).collect();
    let facing = compartments.iter().enumerate().flat_map(|(index, compartment)| {
        compartment.skin.chunk_by(|a, b| a.part == b.part).map(move |facets| (facets[0].part, index))
    });
    let mut inner: Vec<(Id, usize)> = facing.filter(|(part, _)| !outer.contains(part)).collect();
    inner.sort_unstable();
    inner.chunk_by(|a, b| a.0 == b.0).map(|own| (own[0].0, own.iter().map(|entry| entry.1).collect())).collect()
}

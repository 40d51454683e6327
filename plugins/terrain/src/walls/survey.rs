//! Which solids lie over which faces, kept up to date by what has changed.
//!
//! None of it is saved: it is a pure function of the standing solids and the ground.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};
use loadpath_bodies::{Pose, Shape};
use loadpath_core::Id;
use loadpath_mechanics::flow::Face;

use super::cutting::cut;
use crate::Terrain;

/// A solid that could be a wall.
#[derive(Clone, Copy, PartialEq)]
pub struct StandingSolid {
    pub id: Id,
    pub body: Id,
    pub shape: Shape,
    pub pose: Pose,
}

/// The part of a solid that lies over the line between two cell centers.
#[derive(Clone, Copy)]
pub struct Span {
    pub solid: Id,
    pub body: Id,
    /// x is the share of the way along the line, y the elevation.
    pub min: Vec2,
    pub max: Vec2,
}

#[derive(Default)]
pub struct Survey {
    /// Each chunk's, as last seen.
    revisions: Vec<u64>,
    /// In order of id, each with the faces that it lies over.
    standing: Vec<(StandingSolid, Vec<Face>)>,
    /// In order of solid.
    over: BTreeMap<Face, Vec<Span>>,
    /// The solids that close each face, and how many faces each solid closes. For look-ups only.
    sealing_solids: HashMap<Face, Vec<Id>>,
    faces_sealed: HashMap<Id, usize>,
}

impl Survey {
    pub fn is_blank(&self) -> bool {
        self.revisions.is_empty()
    }

    pub fn over(&self, face: Face) -> &[Span] {
        self.over.get(&face).map_or(&[], Vec::as_slice)
    }

    /// Takes the solids that stand now, in order of id. Returns the faces that may have changed, in order.
    pub fn update(&mut self, terrain: &Terrain, standing: Vec<StandingSolid>) -> Vec<Face> {
        let now = (0..terrain.chunk_count()).map(|chunk| terrain.chunk_revision(chunk)).collect();
        let before = std::mem::replace(&mut self.revisions, now);
        let reshaped = |chunk: usize| before.get(chunk) != Some(&self.revisions[chunk]);
        let mut changed: Vec<Face> =
            self.over.keys().copied().filter(|face| reshaped(terrain.chunk_of(face.0))).collect();

        let mut old = std::mem::replace(&mut self.standing, Vec::with_capacity(standing.len())).into_iter().peekable();
        for solid in standing {
            while let Some(gone) = old.next_if(|old| old.0.id <= solid.id && old.0 != solid) {
                self.remove_spans(gone, &mut changed);
            }
            let entry =
                old.next_if(|old| old.0 == solid).unwrap_or_else(|| self.add_spans(terrain, solid, &mut changed));
            self.standing.push(entry);
        }
        old.for_each(|gone| self.remove_spans(gone, &mut changed));
        changed.sort_unstable();
        changed.dedup();
        changed
    }

    fn add_spans(
        &mut self,
        terrain: &Terrain,
        solid: StandingSolid,
        changed: &mut Vec<Face>,
    ) -> (StandingSolid, Vec<Face>) {
        let mut faces = Vec::new();
        for (face, min, max) in cut(terrain, solid.shape, solid.pose) {
            let spans = self.over.entry(face).or_default();
            let place = spans.partition_point(|span| span.solid < solid.id);
            spans.insert(place, Span { solid: solid.id, body: solid.body, min, max });
            faces.push(face);
        }
        changed.extend(&faces);
        (solid, faces)
    }

    fn remove_spans(&mut self, (solid, faces): (StandingSolid, Vec<Face>), changed: &mut Vec<Face>) {
        for face in &faces {
            let Some(spans) = self.over.get_mut(face) else { continue };
            spans.retain(|span| span.solid != solid.id);
            if spans.is_empty() {
                self.over.remove(face);
            }
        }
        changed.extend(faces);
    }

    /// Notes the spans that now close a face, and keeps `in_walls` to the solids that close any.
    pub fn note_sealing_solids(&mut self, face: Face, spans: &[Span], in_walls: &mut BTreeSet<Id>) {
        let solids = || spans.iter().map(|span| span.solid);
        if self.sealing_solids.get(&face).is_some_and(|before| before.iter().copied().eq(solids())) {
            return;
        }
        for solid in solids() {
            *self.faces_sealed.entry(solid).or_default() += 1;
            in_walls.insert(solid);
        }
        for solid in self.sealing_solids.remove(&face).into_iter().flatten() {
            let faces = self.faces_sealed.entry(solid).or_insert(1);
            *faces -= 1;
            if *faces == 0 {
                self.faces_sealed.remove(&solid);
                in_walls.remove(&solid);
            }
        }
        self.sealing_solids.extend((!spans.is_empty()).then(|| (face, solids().collect())));
    }
}

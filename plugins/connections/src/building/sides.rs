//! Making a whole structure of what is drawn flat: its other side, its cross members and its other half.

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, CableSpec, Solids, SpringEnd};
use loadpath_terrain::Terrain;

use super::welding::GROUNDED_M;
use crate::{BeamSpec, Blueprint};

/// No cross member is put lower than this over a road.
pub(super) const HEADROOM_M: f32 = 1.5;
/// Points this close are one.
const SAME_M: f32 = 0.02;

pub(super) fn is_grounded(terrain: &Terrain, point: Vec3) -> bool {
    terrain.height_at(point.xz()).is_some_and(|ground_m| point.y <= ground_m + GROUNDED_M)
}

fn with_ends(beam: &BeamSpec, moved: impl Fn(Vec3) -> Vec3) -> BeamSpec {
    BeamSpec { from: moved(beam.from), to: moved(beam.to), ..beam.clone() }
}

fn with_ties(cable: &CableSpec, moved: impl Fn(Vec3) -> Vec3) -> CableSpec {
    let [from, to] = [&cable.from, &cable.to].map(|end| match *end {
        SpringEnd::At(at) => SpringEnd::At(moved(at)),
        SpringEnd::World(at) => SpringEnd::World(moved(at)),
        SpringEnd::Body(_) => end.clone(),
    });
    CableSpec { from, to, ..cable.clone() }
}

/// A point moved sideways. One that was on the ground still reaches it.
fn shifted(terrain: &Terrain, point: Vec3, shift: Vec3) -> Vec3 {
    let ground_m = terrain.height_at((point + shift).xz()).filter(|_| is_grounded(terrain, point));
    (point + shift).with_y(ground_m.map_or(point.y, |ground_m| point.y.min(ground_m)))
}

impl Blueprint {
    /// With a mirror image of each beam and cable, in the upright plane through `center` that is square to `along`.
    pub fn made_symmetric(mut self, center: Vec3, along: Vec3, terrain: &Terrain) -> Self {
        let mirrored = |point: Vec3| shifted(terrain, point, -2.0 * (point - center).project_onto(along));
        let is_own_image = |[from, to]: [Vec3; 2]| {
            let meets = |end: Vec3| mirrored(end).distance(from).min(mirrored(end).distance(to)) < SAME_M;
            meets(from) && meets(to)
        };
        let beams = self.beams.iter().filter(|beam| !is_own_image([beam.from, beam.to]));
        let beams: Vec<_> = beams.map(|beam| with_ends(beam, mirrored)).collect();
        let cables = self.cables.iter().filter(|cable| !self.points_of(cable).is_some_and(is_own_image));
        let cables = cables.map(|cable| with_ties(cable, mirrored)).collect();
        self.append(Self { beams, cables, ..default() });
        self
    }

    /// Each beam and cable twice, `across` apart. A cross member joins each new joint to its twin, unless the joint is on
    /// the ground or the member would be in the way of a road.
    pub fn on_both_sides(self, across: Vec3, solids: &impl Solids, terrain: &Terrain) -> Self {
        let (mut both, mut joined) =
            (Self { beams: Vec::new(), cables: Vec::new(), ..self.clone() }, Vec::<Vec3>::new());
        for shift in [-0.5 * across, 0.5 * across] {
            both.beams.extend(self.beams.iter().map(|beam| with_ends(beam, |end| shifted(terrain, end, shift))));
            both.cables.extend(self.cables.iter().map(|cable| with_ties(cable, |end| shifted(terrain, end, shift))));
        }
        for (beam, joint) in self.beams.iter().flat_map(|beam| [(beam, beam.from), (beam, beam.to)]) {
            let is_taken = AsBuilt(solids).all_placed().into_iter().any(|(_, solid, _, pose)| {
                let is_road = solid.shape.size().z > 0.5 * across.length();
                let under = solid.shape.cast_ray(pose, Ray3d::new(joint, Dir3::NEG_Y)).filter(|_| is_road);
                solid.shape.distance_to(pose, joint) < SAME_M || under.is_some_and(|hit| hit.0 < HEADROOM_M)
            });
            if !is_taken && !is_grounded(terrain, joint) && joined.iter().all(|other| other.distance(joint) > SAME_M) {
                let [from, to] = [-0.5, 0.5].map(|side| joint + side * across);
                both.beams.push(BeamSpec { from, to, ends: default(), ..beam.clone() });
                joined.push(joint);
            }
        }
        both
    }
}

//! The shape that a part is drawn in: as it is bent, bent further to be seen, or swinging in one of its modes.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{Pose, Solid};
use loadpath_connections::{Flex, ModeShape, Part};
use loadpath_core::{Find, Id, Lookup};

use crate::{
    Overlay, ViewSystems,
    interpolation::DrawnPoses,
    overlay::{greatest_deflection_m, round_up, shown_deflection},
};

/// No movement is exaggerated past this, so that a collapse stays in one piece.
const MOST_DRAWN_M: f32 = 3.0;
/// Every mode is shown at this frequency, since the eye can follow few at their own.
const SHOWN_HZ: f32 = 0.7;

/// How many times larger than life the sag and the sway of structures are drawn.
#[derive(Resource)]
pub struct Exaggeration {
    /// At 1, the deflection overlay chooses for itself.
    pub wanted: f32,
    drawn: f32,
}

impl Exaggeration {
    /// It is less than what is wanted while anything has moved far.
    pub fn drawn(&self) -> f32 {
        self.drawn
    }
}

/// The mode that a structure swings in under [`Overlay::Modes`], and how far its farthest part goes, in meters.
#[derive(Resource, Default)]
pub struct ShownMode(pub Option<(ModeShape, f32)>);

/// A solid as it is drawn, in the world's frame.
pub(crate) struct Drawn<'a> {
    /// Along the chord between its ends.
    pub pose: Pose,
    /// The axis that it bends along.
    pub axis: usize,
    /// The shifts of evenly spaced points on that axis, and what turns them into the world's.
    spine: &'a [Vec3],
    to_world: Quat,
    times: f32,
    length_m: f32,
}

impl Drawn<'_> {
    /// How many straight lengths its curve is known in. It is 0 for a solid that is no part of a beam.
    pub fn steps(&self) -> usize {
        self.spine.len().saturating_sub(1)
    }

    /// How far its axis lies from the chord, at a share of its length.
    pub fn bow(&self, share: f32) -> Vec3 {
        let [start, .., end] = *self.spine else { return Vec3::ZERO };
        let place = share.clamp(0.0, 1.0) * self.steps() as f32;
        let before = (place as usize).min(self.steps() - 1);
        let shift = self.spine[before].lerp(self.spine[before + 1], place - before as f32);
        self.to_world * (shift - start.lerp(end, share)) * self.times
    }

    pub fn point(&self, local: Vec3) -> Vec3 {
        self.pose.point(local) + self.bow(local[self.axis] / self.length_m + 0.5)
    }
}

#[derive(SystemParam)]
pub(crate) struct DrawnSolids<'w, 's> {
    poses: DrawnPoses<'w, 's>,
    solids: Lookup<'w, 's, Solid>,
    parts: Lookup<'w, 's, Part>,
    flexes: Lookup<'w, 's, Flex>,
    exaggeration: Res<'w, Exaggeration>,
    mode: Res<'w, ShownMode>,
    clock: Res<'w, Time<Real>>,
}

impl DrawnSolids<'_, '_> {
    pub fn find(&self, id: Id) -> Option<Drawn<'_>> {
        self.of(id, self.solids.find(id)?)
    }

    pub fn of(&self, id: Id, solid: &Solid) -> Option<Drawn<'_>> {
        let body = self.poses.of(solid.body)?;
        let in_mode = self.mode.0.as_ref().and_then(|(ModeShape(parts), reach_m)| {
            let part = &parts[parts.binary_search_by_key(&id, |part| part.0).ok()?].1;
            Some((part, reach_m * (TAU * SHOWN_HZ * self.clock.elapsed_secs_wrapped()).cos()))
        });
        let flex = || solid.bent.and_then(|_| self.flexes.find(id)).map_or((0, &[][..]), Flex::spine);
        let (axis, spine) = in_mode.map_or_else(flex, |(part, _)| (part.axis, &part.spine[..]));
        let (axis, times) = (axis % 3, in_mode.map_or(self.exaggeration.drawn, |(_, times)| times));
        let length_m = solid.shape.size()[axis];
        let deflection = || self.parts.find(id).map(shown_deflection).filter(|_| times != 1.0);
        let mut pose = body
            * match in_mode.map(|(part, _)| part.deflection).or_else(deflection) {
                Some(deflection) => magnified(solid.pose, deflection, (Vec3::AXES[axis] * length_m, spine), times),
                None => solid.present_pose(),
            };
        pose.at -= solid
            .bent
            .filter(|_| in_mode.is_none())
            .map_or(Vec3::ZERO, |bent| bent.velocity * self.poses.lag_s() * times);
        Some(Drawn { pose, axis, spine, to_world: body.rotation, times, length_m })
    }

    /// Where a spring's end, or any point that is given in a solid's frame, is drawn.
    pub fn point(&self, (solid, local): (Option<Id>, Vec3)) -> Vec3 {
        solid.and_then(|solid| self.find(solid)).map_or(local, |drawn| drawn.point(local))
    }
}

/// A length of beam is laid between its two ends as they are drawn, so that it still meets its neighbors.
fn magnified(built: Pose, [shift, turn]: [Vec3; 2], (length, spine): (Vec3, &[Vec3]), times: f32) -> Pose {
    let turned = Quat::from_scaled_axis(times * turn) * built.rotation;
    let [start, .., end] = *spine else { return Pose { at: built.at + times * shift, rotation: turned } };
    let chord = (built.rotation * length + times * (end - start)).normalize_or(Vec3::X);
    Pose {
        at: built.at + times * start.midpoint(end),
        rotation: Quat::from_rotation_arc((turned * length).normalize(), chord) * turned,
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Exaggeration { wanted: 1.0, drawn: 1.0 })
        .init_resource::<ShownMode>()
        .add_systems(PostUpdate, choose_scale.in_set(ViewSystems::Dress));
}

fn choose_scale(mut exaggeration: ResMut<Exaggeration>, overlay: Res<Overlay>, parts: Lookup<Part>) {
    exaggeration.drawn = match exaggeration.wanted {
        1.0 if *overlay == Overlay::Deflection => (1.0 / round_up(greatest_deflection_m(&parts).into()) as f32).round(),
        1.0 => 1.0,
        wanted => wanted.min(MOST_DRAWN_M / greatest_deflection_m(&parts)),
    }
    .max(1.0);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_magnified_length_of_beam_lies_between_its_magnified_ends() {
        let (built, spine) = (Pose { at: Vec3::X, ..default() }, [0.0, -0.01, -0.04].map(|drop| drop * Vec3::Y));
        let pose = magnified(built, [-0.02 * Vec3::Y, -0.02 * Vec3::Z], (2.0 * Vec3::X, &spine), 10.0);
        assert!(pose.at.abs_diff_eq(Vec3::new(1.0, -0.2, 0.0), 1e-6));
        assert!((pose.rotation * Vec3::X).abs_diff_eq(Vec3::new(2.0, -0.4, 0.0).normalize(), 1e-6));
        let drawn = Drawn { pose, axis: 0, spine: &spine, to_world: Quat::IDENTITY, times: 10.0, length_m: 2.0 };
        assert!(drawn.point(Vec3::ZERO).abs_diff_eq(Vec3::new(1.0, -0.1, 0.0), 1e-6));
    }
}

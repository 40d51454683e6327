//! Bodies and the solids they carry.

use std::ops::Mul;

use bevy::prelude::*;
use bevy_rapier3d::rapier::math;
use loadpath_core::{ById, Id, MaterialId, finder, input::Invalid};
use serde::{Deserialize, Serialize};

use crate::{Physics, Pivot, Servo, Shape, Spring, physics};

/// The most solids, welded or loose, in one world.
const SOLID_LIMIT: usize = 50_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Vec3,
    pub rotation: Quat,
}

impl Pose {
    #[inline]
    pub fn point(self, local: Vec3) -> Vec3 {
        self.at + self.rotation * local
    }

    /// A world point in this frame.
    pub fn local(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.at)
    }

    /// This pose as seen from `frame`.
    pub fn relative_to(self, frame: Self) -> Self {
        Self { at: frame.local(self.at), rotation: (frame.rotation.inverse() * self.rotation).normalize() }
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { at: self.point(inner.at), rotation: self.rotation * inner.rotation }
    }
}

impl From<Pose> for math::Pose {
    fn from(pose: Pose) -> Self {
        Self::from_parts(pose.at, pose.rotation)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mobility {
    #[default]
    Free,
    Fixed,
    /// Moves to and fro as amplitude·sin(2π·hertz·t), whatever pushes on it.
    Shaken {
        amplitude: Vec3,
        hertz: f32,
    },
    /// Goes where [`Physics::drive`] sends it, whatever pushes on it.
    Driven,
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    pub name: Option<String>,
    pub mobility: Mobility,
    pub pose: Pose,
    /// In order of id.
    pub solids: Vec<Id>,
    pub mass_kg: f32,
    /// The center of mass, which `velocity` and `acceleration` refer to.
    pub center: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// Over the last tick.
    pub acceleration: Vec3,
    pub spin_acceleration: Vec3,
    pub asleep: bool,
    /// The outside load when it was last awake. A change from this wakes it.
    pub resting_load_n: Vec3,
}

impl Body {
    /// A body at rest with nothing in it yet.
    pub fn at(pose: Pose) -> Self {
        Self { pose, center: pose.at, ..default() }
    }

    #[inline]
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - self.center)
    }
}

/// Where a body was a tick ago, for drawing between ticks. Not saved.
#[derive(Component, Clone, Copy)]
pub struct PreviousPose(pub Pose);

/// The 0-100 indicators of what water and lava have done to a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exposure {
    pub moisture: f32,
    pub burn: f32,
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Solid {
    pub body: Id,
    pub shape: Shape,
    /// In the body's frame.
    pub pose: Pose,
    pub material: MaterialId,
    pub mass_kg: f32,
    /// The most torque that resists its rolling, for each newton of normal force. With no [`Finish`]
    /// it resists twisting too.
    pub rolling_friction_m: f32,
    pub exposure: Exposure,
    /// How much of a box, at its −x and +x ends, does not collide. Its mass stays as it is.
    pub trimmed_m: [f32; 2],
}

/// How a solid meets others, where its material does not say enough. Add it before the first
/// [`sync_body`](Solids::sync_body).
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Finish {
    /// In place of the material's. The lesser of the two in a contact counts.
    pub friction: f32,
    /// The most torque about a contact's normal, for each newton of normal force.
    pub torsional_friction_m: f32,
    /// Contacts begin this far outside it.
    pub margin_m: f32,
    /// Slows its body's motion and spin, even in free fall.
    pub damping_per_s: f32,
}

/// Refuses more solids than a world may hold.
pub fn check_count(solids: usize) -> Result<(), Invalid> {
    if solids > SOLID_LIMIT {
        return Err(Invalid::new(format!("that would make {solids} parts and bodies; the limit is {SOLID_LIMIT}")));
    }
    Ok(())
}

/// Looking up and rearranging solids. After adding, moving or removing any, call
/// [`sync_body`](Self::sync_body) on each body concerned.
pub trait Solids {
    /// A solid and where it is in the world.
    fn placed(&self, solid: Id) -> Option<(&Solid, Pose)>;
    /// Every solid, in order of id, with its body and its place in the world.
    fn all_placed(&self) -> Vec<(Id, &Solid, &Body, Pose)> {
        self.placed_where(|_, _, _, _| true)
    }
    /// Those of [`all_placed`](Self::all_placed) that are wanted. Only they are gathered and sorted.
    fn placed_where(&self, wanted: impl Fn(Id, &Solid, &Body, Pose) -> bool) -> Vec<(Id, &Solid, &Body, Pose)>;
    /// The solid nearest to a point, if it is within `reach_m`.
    fn solid_near(&self, point: Vec3, reach_m: f32) -> Option<Id>;
    fn add_solid(&mut self, solid: Solid) -> Id;
    /// Hands a solid to another body without moving it.
    fn move_solid(&mut self, solid: Id, to: Id);
    /// Stops a length at one end of a box from colliding.
    fn trim_solid(&mut self, solid: Id, end: usize, length_m: f32);
    /// Springs tied to it go with it.
    fn remove_solid(&mut self, solid: Id);
    /// Brings Rapier and the body's mass up to date, keeping each point's velocity. A body with
    /// no solids is removed, with its pivots.
    fn sync_body(&mut self, body: Id);
}

impl Solids for World {
    fn placed(&self, solid: Id) -> Option<(&Solid, Pose)> {
        let solid = self.by_id::<Solid>(solid)?;
        Some((solid, self.by_id::<Body>(solid.body)?.pose * solid.pose))
    }

    fn placed_where(&self, wanted: impl Fn(Id, &Solid, &Body, Pose) -> bool) -> Vec<(Id, &Solid, &Body, Pose)> {
        let Some(mut solids) = self.try_query::<(&Id, &Solid)>() else { return Vec::new() };
        let (mut found, mut last, body_of) = (Vec::new(), None::<(Id, &Body)>, finder(self));
        solids.iter(self).for_each(|(&id, solid)| {
            // The parts of one structure mostly lie together, so its body is seldom looked up.
            last = last.filter(|last| last.0 == solid.body).or_else(|| Some((solid.body, body_of(solid.body)?)));
            let placed = last.map(|(_, body)| (id, solid, body, body.pose * solid.pose));
            found.extend(placed.filter(|&(id, solid, body, pose)| wanted(id, solid, body, pose)));
        });
        found.sort_by_key(|placed| placed.0);
        found
    }

    fn solid_near(&self, point: Vec3, reach_m: f32) -> Option<Id> {
        let near =
            self.placed_where(|_, solid, _, pose| pose.at.distance(point) <= solid.shape.size().length() + reach_m);
        let distances = near.into_iter().map(|(id, solid, _, pose)| (solid.shape.distance_to(pose, point), id));
        distances.filter(|(distance, _)| *distance <= reach_m).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    fn add_solid(&mut self, solid: Solid) -> Id {
        let id = self.spawn_with_id(solid);
        set_member(self, solid.body, id, true);
        id
    }

    fn move_solid(&mut self, id: Id, to: Id) {
        let Some(&solid) = self.by_id::<Solid>(id).filter(|solid| solid.body != to) else { return };
        let [Some(old), Some(new)] = [solid.body, to].map(|body| self.by_id::<Body>(body).map(|body| body.pose)) else {
            return;
        };
        // A fragment keeps its parent's frame, so breaking adds no rounding to the geometry.
        let pose = if old == new { solid.pose } else { (old * solid.pose).relative_to(new) };
        if let Some(mut stored) = self.by_id_mut::<Solid>(id) {
            *stored = Solid { body: to, pose, ..solid };
        }
        set_member(self, solid.body, id, false);
        set_member(self, to, id, true);
    }

    fn trim_solid(&mut self, id: Id, end: usize, length_m: f32) {
        let Some(mut solid) = self.by_id_mut::<Solid>(id) else { return };
        solid.trimmed_m[end] = length_m.min(0.4 * solid.shape.size().x);
        let body = solid.body;
        self.resource_mut::<Physics>().drop_collider(body, id);
    }

    fn remove_solid(&mut self, id: Id) {
        let Some(body) = self.by_id::<Solid>(id).map(|solid| solid.body) else { return };
        set_member(self, body, id, false);
        self.despawn_id(id);
        self.despawn_where::<Spring>(|spring| spring.ends.iter().any(|end| end.0 == Some(id)));
    }

    fn sync_body(&mut self, id: Id) {
        physics::sync_body(self, id);
        if self.by_id::<Body>(id).is_some_and(|body| body.solids.is_empty()) {
            self.despawn_id(id);
            self.despawn_where::<Pivot>(|pivot| pivot.body == id || pivot.other == Some(id));
            self.despawn_where::<Servo>(|servo| servo.body == id || servo.mount == id);
        }
    }
}

fn set_member(world: &mut World, body: Id, solid: Id, member: bool) {
    let Some(mut body) = world.by_id_mut::<Body>(body) else { return };
    match body.solids.binary_search(&solid) {
        Err(place) if member => body.solids.insert(place, solid),
        Ok(place) if !member => drop(body.solids.remove(place)),
        _ => {}
    }
}

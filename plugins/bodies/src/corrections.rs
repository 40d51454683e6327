//! How a frame solve moves the bodies that ride on it or hang from it, after Rapier's step.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{parry::bounding_volume::Aabb, rapier::prelude as rapier};
use loadpath_core::{Find, Id, IdCommands, LookupMut};

use crate::{
    Body, Physics, Pose, Spring,
    energy::{Ledger, mechanical_energy_j},
    physics::solid_of,
    step::Counters,
};

/// Write access to the motion of free bodies and the tension of springs.
#[derive(SystemParam)]
pub struct Corrections<'w, 's> {
    physics: ResMut<'w, Physics>,
    bodies: LookupMut<'w, 's, Body>,
    springs: LookupMut<'w, 's, Spring>,
    ledger: ResMut<'w, Ledger>,
    counters: ResMut<'w, Counters>,
    commands: Commands<'w, 's>,
}

impl Corrections<'_, '_> {
    /// Puts a body's center of mass at a point, with this rotation and motion. The energy is entered as the structures'.
    pub fn place(&mut self, id: Id, Pose { at: center, rotation }: Pose, [velocity, spin]: [Vec3; 2]) -> Option<()> {
        let (rigid, mut body) = (self.physics.body_mut(id)?, self.bodies.find_mut(id)?);
        let before_j = mechanical_energy_j(rigid, rigid.center_of_mass());
        body.pose = Pose { at: center - rotation * rigid.local_center_of_mass(), rotation };
        body.center = body.pose.point(rigid.local_center_of_mass());
        let per_second = loadpath_core::clock::TICK_HZ as f32;
        body.acceleration += (velocity - rigid.linvel()) * per_second;
        body.spin_acceleration += (spin - rigid.angvel()) * per_second;
        (body.velocity, body.spin, body.asleep) = (velocity, spin, false);
        rigid.set_position(body.pose.into(), true);
        rigid.set_linvel(velocity, true);
        rigid.set_angvel(spin, true);
        rigid.wake_up(true);
        self.ledger.enter_structures(mechanical_energy_j(rigid, body.center) - before_j);
        Some(())
    }

    /// Stops a body, for Rapier to put to sleep in its next step. Rapier panics if one body of an island is made to sleep.
    pub fn put_to_sleep(&mut self, id: Id) -> Option<()> {
        let (rigid, mut body) = (self.physics.body_mut(id)?, self.bodies.find_mut(id)?);
        let before_j = mechanical_energy_j(rigid, body.center);
        rigid.set_vels(default(), false);
        rigid.activation_mut().time_since_can_sleep = rigid.activation().time_until_sleep;
        (body.velocity, body.spin, body.acceleration, body.spin_acceleration) = default();
        self.ledger.enter_structures(mechanical_energy_j(rigid, body.center) - before_j);
        Some(())
    }

    /// Its center of mass with its rotation, and its velocity and spin.
    pub fn motion_of(&self, id: Id) -> Option<(Pose, [Vec3; 2])> {
        self.bodies.find(id).map(|body| (Pose { at: body.center, ..body.pose }, [body.velocity, body.spin]))
    }

    /// Notes a spring's tension. If that snaps it, returns the solids that it held.
    pub fn set_tension(&mut self, id: Id, tension_n: f64) -> Option<[Option<Id>; 2]> {
        let mut spring = self.springs.find_mut(id)?;
        spring.tension_n = tension_n;
        spring.strength_n.filter(|&strength_n| tension_n > strength_n)?;
        self.commands.despawn_id(id);
        self.counters.snapped_springs += 1;
        Some(spring.ends.map(|end| end.0))
    }
}

impl Physics {
    /// The solids of bodies that are fixed or driven and do not bend, near a box, in order of id.
    pub fn rigid_obstacles(&self, [low, high]: [Vec3; 2]) -> Vec<Id> {
        let (bodies, colliders) = (&self.set.bodies, &self.colliders.colliders);
        let dispatcher = self.simulation.narrow_phase.query_dispatcher();
        let filter = rapier::QueryFilter::exclude_dynamic().groups(rapier::InteractionGroups::all());
        let query = self.simulation.broad_phase.as_query_pipeline(dispatcher, bodies, colliders, filter);
        let near =
            query.intersect_aabb_conservative(Aabb::new(low, high)).filter_map(|(_, collider)| solid_of(collider));
        let mut found: Vec<Id> = near.filter(|solid| !self.stand_ins.contains_key(solid)).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

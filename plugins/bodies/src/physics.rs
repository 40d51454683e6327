//! Rapier's state, and keeping it in step with the components.
//!
//! Every body, collider and joint keeps its id in `user_data`, so the sets need no side tables.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::{shape::HeightFieldCellStatus, utils::Array2},
    plugin::context::{
        RapierContextColliders, RapierContextJoints, RapierContextSimulation, RapierRigidBodySet,
        SimulationToRenderTime,
    },
    prelude::TimestepMode,
    rapier::prelude as rapier,
};
use loadpath_core::{ById, Id, Materials, TICK_S};
use loadpath_mechanics::{GRAVITY_M_S2, Grid};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Body, Finish, Mobility, Pose, Solid, Solver, ballast, capsules, resting, rubble};

pub(crate) const GRAVITY: Vec3 = Vec3::new(0.0, -GRAVITY_M_S2 as f32, 0.0);
/// Bodies sleep below about twice this speed. At Rapier's 0.05 a slow topple freezes.
const SLEEP_THRESHOLD_M_S: f32 = 0.01;
/// Marks the `user_data` of a piece of ground; the low bits hold its number, from 1.
const GROUND: u128 = 1 << 64;
/// From this bit on, a solid's collider holds how many ids further on its [row](rubble::rows) ends.
const ROW_BIT: u32 = 65;
/// Fewer pairs of colliders than this are not worth waking another thread for.
const PAIRS_PER_TASK: usize = 512;

#[derive(Resource, Serialize, Deserialize)]
pub struct Physics {
    pub(crate) simulation: RapierContextSimulation,
    pub(crate) colliders: RapierContextColliders,
    pub(crate) joints: RapierContextJoints,
    pub(crate) set: RapierRigidBodySet,
    /// The fixed body that stands for the world in joints.
    pub(crate) anchor: rapier::RigidBodyHandle,
    pub(crate) handles: BTreeMap<Id, rapier::RigidBodyHandle>,
    /// By the bent solid that each stands in for.
    pub(crate) stand_ins: BTreeMap<Id, rapier::RigidBodyHandle>,
    ground: BTreeMap<u32, rapier::ColliderHandle>,
    pub(crate) changes: resting::Changes,
}

/// A piece of the ground that bodies collide with.
pub enum Ground<'a> {
    /// Samples spread over a rectangle, less the cells whose north-west sample is in `holes`. The outer
    /// [`SKIRT_CELLS`](crate::SKIRT_CELLS) are a skirt.
    Heights {
        heights: Grid<f32>,
        center: Vec2,
        size: Vec2,
        holes: Vec<(usize, usize)>,
    },
    Shell {
        vertices: &'a [Vec3],
        triangles: &'a [[u32; 3]],
    },
}

impl Default for Physics {
    fn default() -> Self {
        let mut simulation = RapierContextSimulation::default();
        // The default model never reports friction impulses, which structures need as loads.
        simulation.integration_parameters.friction_model = rapier::FrictionModel::Coulomb;
        let mut set = RapierRigidBodySet::default();
        let anchor = set.bodies.insert(rapier::RigidBodyBuilder::fixed());
        let (colliders, joints, handles, stand_ins, ground, changes) = default();
        Self { simulation, colliders, joints, set, anchor, handles, stand_ins, ground, changes }
    }
}

/// The body that one of Rapier's stands for.
pub(crate) fn id_of(rigid: &rapier::RigidBody) -> Id {
    Id(rigid.user_data as u64)
}

/// Whether forces move it now.
pub(crate) fn is_awake(rigid: &rapier::RigidBody) -> bool {
    rigid.is_dynamic() && !rigid.is_sleeping()
}

/// No point of the body moves faster than this.
pub(crate) fn top_speed_m_s(rigid: &rapier::RigidBody) -> f32 {
    rigid.linvel().length() + rigid.angvel().length() * rigid.mass_properties().max_extent()
}

/// The solid that a collider stands for, or `None` for the ground.
pub(crate) fn solid_of(collider: &rapier::Collider) -> Option<Id> {
    (collider.user_data & GROUND == 0).then_some(Id(collider.user_data as u64))
}

/// The first and the last solid of a collider's row. Outside rubble they are the same.
pub(crate) fn row_of(collider: &rapier::Collider) -> Option<[Id; 2]> {
    solid_of(collider).map(|first| [first, Id(first.0 + (collider.user_data >> ROW_BIT) as u64)])
}

impl Physics {
    pub fn has_ground(&self) -> bool {
        !self.ground.is_empty()
    }

    /// Adds or replaces the numbered piece of ground, and wakes what lies on it.
    pub fn set_ground(&mut self, piece: u32, ground: Ground, friction: f32) {
        let builder = match ground {
            Ground::Heights { heights, center, size, holes } => {
                let by_column =
                    (0..heights.columns()).flat_map(|column| (0..heights.rows()).map(move |row| (column, row)));
                let samples =
                    Array2::new(heights.rows(), heights.columns(), by_column.map(|cell| heights[cell]).collect());
                let scale = Vec3::new(size.x, 1.0, size.y);
                let mut field =
                    rapier::HeightField::with_flags(samples, scale, rapier::HeightFieldFlags::FIX_INTERNAL_EDGES);
                holes
                    .into_iter()
                    .for_each(|(column, row)| field.set_cell_status(row, column, HeightFieldCellStatus::CELL_REMOVED));
                rapier::ColliderBuilder::new(rapier::SharedShape::new(field))
                    .translation(Vec3::new(center.x, 0.0, center.y))
            }
            Ground::Shell { vertices, triangles } => {
                match rapier::ColliderBuilder::trimesh(vertices.to_vec(), triangles.to_vec()) {
                    Ok(builder) => builder,
                    // Only a shell with no triangles fails, and that has nothing to collide with.
                    Err(_) => return,
                }
            }
        };
        let collider = builder
            .friction(friction)
            .collision_groups(capsules::ignoring_caps())
            .user_data(GROUND | u128::from(piece + 1))
            .build();
        if let Some(&handle) = self.ground.get(&piece) {
            self.wake_on_changed_ground(handle, collider.shape().as_heightfield());
            let old = &mut self.colliders.colliders[handle];
            old.set_shape(collider.shared_shape().clone());
            old.set_friction(friction);
        } else {
            self.ground.insert(piece, self.colliders.colliders.insert(collider));
        }
        self.forget_fixed_colliders();
    }

    /// Applies a sudden push to a body, if it is free to move.
    pub fn kick(world: &mut World, id: Id, at: Vec3, impulse_n_s: Vec3) {
        let mut physics = world.resource_mut::<Self>();
        let Some(rigid) = physics.body_mut(id).filter(|rigid| rigid.is_dynamic()) else { return };
        rigid.apply_impulse_at_point(impulse_n_s, at, true);
        let motion = (rigid.linvel(), rigid.angvel(), rigid.is_sleeping());
        if let Some(mut body) = world.by_id_mut::<Body>(id) {
            (body.velocity, body.spin, body.asleep) = motion;
        }
    }

    /// Has a driven body reach a pose by the end of the next tick.
    pub fn drive(&mut self, id: Id, to: Pose) {
        if let Some(rigid) = self.body_mut(id) {
            rigid.set_next_kinematic_position(to.into());
        }
    }

    pub(crate) fn body(&self, id: Id) -> Option<&rapier::RigidBody> {
        self.set.bodies.get(*self.handles.get(&id)?)
    }

    pub(crate) fn body_mut(&mut self, id: Id) -> Option<&mut rapier::RigidBody> {
        self.set.bodies.get_mut(*self.handles.get(&id)?)
    }

    /// Every body that is not fixed, in order of id.
    pub(crate) fn movable(&self) -> impl Iterator<Item = (rapier::RigidBodyHandle, &rapier::RigidBody)> {
        let all = self.handles.values().map(|&handle| (handle, &self.set.bodies[handle]));
        all.filter(|(_, rigid)| !rigid.is_fixed() && rigid.is_enabled())
    }

    /// Visits every pair of colliders that are near, in runs that share the threads. Returns what each run gathered, in order.
    pub(crate) fn gather_from_pairs<T: Default + Send>(
        &self,
        visit: impl Fn(&mut T, &rapier::ContactPair) + Sync,
    ) -> Vec<T> {
        let pairs: Vec<_> = self.simulation.narrow_phase.contact_pairs().collect();
        let gather = |run: &[&rapier::ContactPair]| {
            let mut gathered = T::default();
            run.iter().for_each(|pair| visit(&mut gathered, pair));
            gathered
        };
        pairs.par_chunks(PAIRS_PER_TASK).with_max_len(1).map(gather).collect()
    }

    /// As of the last step, counting what it was about to touch.
    pub(crate) fn touches_anything(&self, rigid: &rapier::RigidBody) -> bool {
        let mut pairs =
            rigid.colliders().iter().flat_map(|&collider| self.simulation.narrow_phase.contact_pairs_with(collider));
        pairs.any(rapier::ContactPair::has_any_active_contact)
    }

    pub(crate) fn step(&mut self) {
        let substep_s = TICK_S as f32 / self.simulation.integration_parameters.num_solver_iterations as f32;
        let mode = TimestepMode::Fixed { dt: TICK_S as f32, substeps: 1 };
        let rests = self.note_rests();
        let Self { simulation, colliders, joints, set, .. } = self;
        simulation.step_simulation(
            colliders,
            joints,
            set,
            GRAVITY,
            mode,
            None,
            &capsules::Hooks { substep_s },
            &Time::default(),
            &mut SimulationToRenderTime::default(),
            None,
        );
        self.restore_rests(rests);
    }

    /// Rapier's cache of them can panic on one that has gone, and is not saved.
    fn forget_fixed_colliders(&mut self) {
        self.simulation.ccd_solver = default();
    }

    /// The next sync of the body makes it again.
    pub(crate) fn drop_collider(&mut self, body: Id, solid: Id) {
        self.changes.solids = true;
        self.drop_stand_in(solid);
        let mut own = self.body(body).into_iter().flat_map(|rigid| rigid.colliders());
        let holds_it = |[first, last]: [Id; 2]| (first..=last).contains(&solid);
        if let Some(&collider) =
            own.find(|&&collider| row_of(&self.colliders.colliders[collider]).is_some_and(holds_it))
        {
            self.colliders.colliders.remove(collider, &mut self.simulation.islands, &mut self.set.bodies, true);
        }
    }

    fn remove_body(&mut self, id: Id) {
        self.handles.remove(&id).into_iter().for_each(|handle| self.remove_rigid(handle));
    }

    pub(crate) fn remove_rigid(&mut self, handle: rapier::RigidBodyHandle) {
        self.changes.solids = true;
        // Left to Rapier, the far ends of joints would wake in hash order and not survive a save.
        let attached: Vec<_> =
            self.joints.impulse_joints.attached_joints(handle).map(|(a, b, joint, _)| ([a, b], joint)).collect();
        for (ends, joint) in attached {
            self.remove_joint(joint, ends);
        }
        let RapierContextJoints { impulse_joints, multibody_joints, .. } = &mut self.joints;
        self.set.bodies.remove(
            handle,
            &mut self.simulation.islands,
            &mut self.colliders.colliders,
            impulse_joints,
            multibody_joints,
            true,
        );
    }

    pub(crate) fn remove_joint(&mut self, joint: rapier::ImpulseJointHandle, ends: [rapier::RigidBodyHandle; 2]) {
        self.joints.impulse_joints.remove(joint, false);
        ends.into_iter().for_each(|end| self.wake(end));
    }

    pub(crate) fn wake(&mut self, handle: rapier::RigidBodyHandle) {
        if self.set.bodies.get(handle).is_some_and(|rigid| rigid.is_dynamic() && rigid.is_sleeping()) {
            self.set.bodies[handle].wake_up(true);
        }
    }

    fn sync(&mut self, world: &World, id: Id, body: &Body) -> Option<&rapier::RigidBody> {
        let kind = match body.mobility {
            Mobility::Free => rapier::RigidBodyType::Dynamic,
            Mobility::Fixed => rapier::RigidBodyType::Fixed,
            Mobility::Shaken { .. } => rapier::RigidBodyType::KinematicVelocityBased,
            Mobility::Driven => rapier::RigidBodyType::KinematicPositionBased,
        };
        self.changes.solids = true;
        self.forget_fixed_colliders();
        if body.solids.is_empty() || self.body(id).is_some_and(|rigid| rigid.body_type() != kind) {
            self.remove_body(id);
        }
        body.solids.first()?;
        let (bodies, colliders) = (&mut self.set.bodies, &mut self.colliders.colliders);
        let handle = *self.handles.entry(id).or_insert_with(|| {
            let mut rigid = rapier::RigidBodyBuilder::new(kind).pose(body.pose.into()).user_data(id.0.into()).build();
            rigid.set_allow_fast_rotation(true);
            rigid.activation_mut().normalized_linear_threshold = SLEEP_THRESHOLD_M_S;
            if world.resource::<Solver>().sleeping == Some(false) {
                *rigid.activation_mut() = rapier::RigidBodyActivation::cannot_sleep();
            }
            bodies.insert(rigid)
        });
        let rows: BTreeMap<[Id; 2], &[Id]> =
            rubble::rows(world, body).map(|row| ([row[0], row[row.len() - 1]], row)).collect();
        let mut kept = BTreeSet::new();
        for collider in bodies[handle].colliders().to_vec() {
            let is_kept = |ends: &[Id; 2]| {
                let was_bent = colliders[collider].collision_groups() == rapier::InteractionGroups::none();
                rows.contains_key(ends) && was_bent == body.flexing.is_some()
            };
            match row_of(&colliders[collider]).filter(is_kept) {
                Some(ends) => _ = kept.insert(ends),
                None => _ = colliders.remove(collider, &mut self.simulation.islands, bodies, true),
            }
        }
        let missing = rows.into_iter().filter(|(ends, _)| !kept.contains(ends));
        for ([solid_id, last], solid) in missing.filter_map(|(ends, row)| Some((ends, rubble::fused(world, row)?))) {
            let (shape, shift) = solid.colliding_shape();
            let mut collider = rapier::ColliderBuilder::new(shape.collider())
                .position(Pose { at: solid.pose.point(shift), ..solid.pose }.into())
                .mass_properties(rapier::MassProperties::new(
                    -shift,
                    solid.mass_kg,
                    solid.shape.gyration_m2() * solid.mass_kg,
                ))
                .friction(world.resource::<Materials>()[solid.material].friction as f32)
                .user_data(u128::from(solid_id.0) | u128::from(last.0 - solid_id.0) << ROW_BIT);
            if let Some(finish) = world.by_id::<Finish>(solid_id) {
                collider = collider
                    .friction(finish.friction)
                    .friction_combine_rule(rapier::CoefficientCombineRule::Min)
                    .contact_skin(finish.margin_m);
                bodies[handle].set_linear_damping(finish.damping_per_s);
                bodies[handle].set_angular_damping(finish.damping_per_s);
            }
            for mut collider in capsules::with_caps(collider, shape, solid.pose) {
                // It only carries the mass. A stand-in does the colliding.
                if body.flexing.is_some() {
                    collider = collider.collision_groups(rapier::InteractionGroups::none());
                }
                colliders.insert_with_parent(collider, handle, bodies);
            }
        }
        let rigid = &mut bodies[handle];
        let old_center = rigid.local_center_of_mass();
        ballast::set_factor(rigid, 0.0, 1.0);
        rigid.recompute_mass_properties_from_colliders(colliders);
        // Rapier recycles a contact as an arm from the center of mass, so it would move with that, deep into whatever
        // it touches. A collider whose shape has been set has its contacts found afresh.
        if !rigid.is_fixed() && rigid.local_center_of_mass() != old_center {
            for &collider in rigid.colliders() {
                let shape = colliders[collider].shared_shape().clone();
                colliders[collider].set_shape(shape);
            }
        }
        if !rigid.is_fixed() {
            rigid.set_linvel(body.velocity_at(rigid.center_of_mass()), true);
            rigid.set_angvel(body.spin, true);
            rigid.wake_up(true);
        }
        Some(rigid)
    }
}

pub(crate) fn sync_body(world: &mut World, id: Id) {
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        let Some(rigid) = world.by_id::<Body>(id).and_then(|body| physics.sync(world, id, body)) else { return };
        if let Some(mut body) = world.by_id_mut::<Body>(id) {
            (body.center, body.velocity, body.spin) = (rigid.center_of_mass(), rigid.linvel(), rigid.angvel());
            (body.mass_kg, body.asleep) = (rigid.mass_properties().local_mprops.mass(), false);
        }
    });
}

pub(crate) fn capture(world: &World) -> Vec<u8> {
    postcard::to_stdvec(world.resource::<Physics>()).expect("Rapier's sets are plain data")
}

/// Bytes that do not read are as good as none: [`rebuild`] makes up for them.
pub(crate) fn restore(world: &mut World, bytes: Option<&[u8]>) -> Result<(), String> {
    world.insert_resource(bytes.and_then(|bytes| postcard::from_bytes::<Physics>(bytes).ok()).unwrap_or_default());
    Ok(())
}

/// Gives Rapier every body it lacks. They lose only their contact history.
pub(crate) fn rebuild(world: &mut World) -> Result<(), String> {
    let known = world.resource::<Materials>().iter().len();
    if world.all::<Solid>().iter().any(|(_, solid)| usize::from(solid.material.0) >= known) {
        return Err("a solid is made of a material that is not in the table".into());
    }
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        for (id, body) in world.all::<Body>() {
            if !physics.handles.contains_key(&id) {
                physics.sync(world, id, body);
            }
        }
    });
    Ok(())
}

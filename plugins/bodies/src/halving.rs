//! Cutting a solid in two, so that it can crack.

use bevy::prelude::*;
use loadpath_core::{ById, Id};

use crate::{Bent, Contacts, EditSolids, Loads, Player, Pose, Shape, Solid, Solids, Spring};

/// A solid that has been replaced by its two halves. It is triggered as an event, so that whatever was
/// fixed to the whole can take hold of the right half.
#[derive(Event, Clone, Copy, Debug)]
pub struct Halved {
    pub whole: Id,
    /// The one on the negative side first. Both keep the whole's axes.
    pub halves: [Id; 2],
    /// From the whole's center to the second half's, in those axes.
    pub offset: Vec3,
    /// Where the whole was.
    pub pose: Pose,
}

impl Halved {
    /// The half that holds a point given in the whole's frame, and that point in the half's frame.
    pub fn locate(&self, local: Vec3) -> (Id, Vec3) {
        if local.dot(self.offset) > 0.0 {
            (self.halves[1], local - self.offset)
        } else {
            (self.halves[0], local + self.offset)
        }
    }
}

/// Replaces a box, or a cylinder across its height, by two halves in the same body. Springs, this tick's
/// contacts and its loads go to the half that they are on. Each half must be longer than its end is trimmed.
/// Call `sync_body` afterwards.
pub fn halve(world: &mut World, whole: Id, axis: usize) -> Option<Halved> {
    let (&solid, pose) = world.placed(whole)?;
    let along = Vec3::AXES[axis];
    let shape = match solid.shape {
        Shape::Box { size } => Shape::Box { size: size - 0.5 * size * along },
        Shape::Cylinder { radius, height } if axis == 1 => Shape::Cylinder { radius, height: 0.5 * height },
        _ => return None,
    };
    let offset = 0.5 * shape.size() * along;
    let halves = [0, 1].map(|side| {
        let mut trimmed_m = solid.trimmed_m;
        if axis == 0 {
            trimmed_m[1 - side] = 0.0;
        }
        let pose = Pose { at: solid.pose.point([-offset, offset][side]), ..solid.pose };
        let bent = solid
            .bent
            .map(|bent| Bent { pose: Pose { at: bent.pose.point([-offset, offset][side]), ..bent.pose }, ..bent });
        world.add_solid(Solid { shape, pose, mass_kg: 0.5 * solid.mass_kg, trimmed_m, bent, ..solid })
    });
    let halved = Halved { whole, halves, offset, pose };
    let half_at = |point: Vec3| halved.locate(pose.local(point)).0;

    let tied = world.all_where::<Spring>(|spring| spring.ends.iter().any(|end| end.0 == Some(whole)));
    for id in tied.into_iter().map(|(id, _)| id).collect::<Vec<_>>() {
        for end in world.by_id_mut::<Spring>(id)?.ends.iter_mut().filter(|end| end.0 == Some(whole)) {
            let (half, local) = halved.locate(end.1);
            *end = (Some(half), local);
        }
    }
    world.resource_mut::<Contacts>().hand_over(whole, half_at);
    let loads = &mut world.resource_mut::<Loads>().into_inner().forces;
    for place in 0..loads.len() {
        let load = &mut loads[place];
        if load.on == whole && load.at == pose.at {
            // A load at the very center stands for one that is spread all through, such as buoyancy.
            (load.force_n, load.torque_nm) = (0.5 * load.force_n, 0.5 * load.torque_nm);
            let second = crate::Load { on: halves[1], at: pose.point(offset), ..*load };
            (load.on, load.at) = (halves[0], pose.point(-offset));
            loads.push(second);
        } else if load.on == whole {
            load.on = half_at(load.at);
        }
    }
    world.resource_mut::<Player>().follow(&halved);
    world.remove_solid(whole);
    world.trigger(halved);
    Some(halved)
}

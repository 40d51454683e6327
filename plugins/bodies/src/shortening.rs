//! Cutting one end off a solid.

use bevy::prelude::*;
use loadpath_core::{ById, Id};

use crate::{Physics, Pose, Shape, Solid, Solids, Spring, rearranging::MOST_TRIMMED_SHARE};

/// A solid that has lost one end, and has kept its id. It is triggered as an event, so that whatever is fixed to the
/// solid can keep its place.
#[derive(Event, Clone, Copy, Debug)]
pub struct Shortened {
    pub solid: Id,
    /// From its old center to its new one, in its own axes.
    pub offset: Vec3,
    /// Where it was.
    pub pose: Pose,
}

impl Shape {
    /// What is left without one end, and the offset of its center. `cut_m` lies along one axis, and points at that end.
    /// A box can be cut on any axis, and a cylinder across its height.
    pub fn without_end(self, cut_m: Vec3) -> Option<(Self, Vec3)> {
        let shape = match self {
            Self::Box { size } => Self::Box { size: size - cut_m.abs() },
            Self::Cylinder { radius, height } if cut_m.xz() == Vec2::ZERO => {
                Self::Cylinder { radius, height: height - cut_m.y.abs() }
            }
            _ => return None,
        };
        Some((shape, -0.5 * cut_m))
    }
}

/// Takes an end off a solid that is not bent, as [`Shape::without_end`] does. Call `sync_body` afterwards.
pub fn shorten(world: &mut World, id: Id, cut_m: Vec3) -> Option<Shortened> {
    let (&solid, pose) = world.placed(id)?;
    let (shape, offset) = solid.shape.without_end(cut_m)?;
    *world.by_id_mut::<Solid>(id)? = Solid {
        shape,
        pose: Pose { at: solid.pose.point(offset), ..solid.pose },
        mass_kg: solid.mass_kg * shape.volume_m3() / solid.shape.volume_m3(),
        trimmed_m: solid.trimmed_m.map(|length_m| length_m.min(MOST_TRIMMED_SHARE * shape.size().x)),
        ..solid
    };
    world.resource_mut::<Physics>().drop_collider(solid.body, id);
    let tied = world.all_where::<Spring>(|spring| spring.ends.iter().any(|end| end.0 == Some(id)));
    for spring in tied.into_iter().map(|(spring, _)| spring).collect::<Vec<_>>() {
        for end in world.by_id_mut::<Spring>(spring)?.ends.iter_mut().filter(|end| end.0 == Some(id)) {
            end.1 -= offset;
        }
    }
    let shortened = Shortened { solid: id, offset, pose };
    world.trigger(shortened);
    Some(shortened)
}

//! The hinges between loose bodies, such as a cart's, for a world that is captured as it stands.

use bevy::prelude::*;
use loadpath_bodies::{Body, Motor, Pivot, Pose, Solids};
use loadpath_core::{
    ById, Id,
    input::{self, Invalid, within},
};
use serde::{Deserialize, Serialize};

use super::centers::Centers;
use crate::graph::is_loose;

/// A wheel that turns about its own center. Each body is named by its center.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Axle {
    wheel: Vec3,
    bed: Vec3,
    axis: Vec3,
    #[serde(default)]
    motor: Option<Motor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sprung_kg: Option<f32>,
}

impl Axle {
    /// Those that stand in a world. A structure's hinges are in its blueprint.
    pub fn all_in(world: &World) -> Vec<Self> {
        let loose = |id: Id| world.body(id).filter(|body| is_loose(world, body));
        let describe = |(_, pivot): (Id, &Pivot)| {
            let (wheel, bed) = (loose(pivot.body)?.pose, loose(pivot.other?)?.pose);
            let axis = (bed * pivot.frames[1]).rotation * Vec3::X;
            pivot.hinge.then_some(Self {
                wheel: wheel.at,
                bed: bed.at,
                axis,
                motor: pivot.motor,
                sprung_kg: pivot.sprung_kg,
            })
        };
        world.all::<Pivot>().into_iter().filter_map(describe).collect()
    }

    pub fn install(&self, world: &mut World, centers: &Centers) -> Result<(), Invalid> {
        input::point("wheel", self.wheel).and(input::point("bed", self.bed))?;
        within("the length of axis", self.axis.length(), 1e-3..=1e6).map_err(|error| error.in_field("axis"))?;
        if let Some(Motor { speed, torque }) = self.motor {
            within("speed", speed, -100.0..=100.0).and(within("torque", torque, 0.0..=1e10))?;
        }
        self.sprung_kg.map_or(Ok(()), |mass_kg| within("sprung_kg", mass_kg, 1e-3..=1e6))?;
        let body_at = |at: Vec3| {
            let id = world.solid(centers.find(at)?)?.body;
            world.by_id::<Body>(id).filter(|body| is_loose(world, body)).map(|body| (id, body.pose))
        };
        if let Some((wheel, bed)) = body_at(self.wheel).zip(body_at(self.bed)).filter(|(wheel, bed)| wheel.0 != bed.0) {
            let frame = Pose { at: wheel.1.at, rotation: Quat::from_rotation_arc(Vec3::X, self.axis.normalize()) };
            world.spawn_with_id(Pivot {
                hinge: true,
                motor: self.motor,
                sprung_kg: self.sprung_kg,
                ..Pivot::between(wheel, Some(bed), frame)
            });
        }
        Ok(())
    }
}

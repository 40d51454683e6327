//! Loose bodies and carts as scenarios and edits describe them.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use loadpath_core::{
    ById, Id, Materials,
    input::{self, Invalid, within},
    snap_to_millimeter,
};
use loadpath_mechanics::GRAVITY_M_S2;
use serde::{Deserialize, Serialize};

use crate::{Body, EditSolids, Motor, Pivot, Pose, Shape, Solid, Solids};

/// The masses that a file may state. The range is a game rule.
const MASSES_KG: std::ops::RangeInclusive<f64> = 1e-4..=1e10;
/// The cart is a game prop, and none of its figures is measured.
const WHEEL_RADIUS_M: f32 = 0.35;
/// What each of its four wheels can push with, for each kilogram of the cart. Together that is just under half its
/// weight, and enough for a one-in-two climb.
const WHEEL_THRUST_N_KG: f32 = 1.2;

/// A body of one solid, which never welds or breaks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodySpec {
    /// Named bodies are listed in the record.
    #[serde(default)]
    pub name: Option<String>,
    pub shape: Shape,
    pub at: Vec3,
    /// Steel if not given.
    #[serde(default)]
    pub material: Option<String>,
    /// From the material's density if not given.
    #[serde(default)]
    pub mass: Option<f32>,
    /// A rotation vector, in degrees.
    #[serde(default)]
    pub turn: Vec3,
    #[serde(default)]
    pub velocity: Vec3,
    #[serde(default)]
    pub rolling_friction: f32,
}

impl BodySpec {
    pub fn new(shape: Shape, at: Vec3, material: &str) -> Self {
        Self {
            name: None,
            shape,
            at,
            material: Some(material.into()),
            mass: None,
            turn: Vec3::ZERO,
            velocity: Vec3::ZERO,
            rolling_friction: 0.0,
        }
    }

    /// With the velocity that brings it to `target` after `flight_s`: v = Δx/t + gt/2 upward. It ignores drag.
    pub fn thrown_at(self, target: Vec3, flight_s: f32) -> Self {
        Self { velocity: (target - self.at) / flight_s + Vec3::Y * 0.5 * GRAVITY_M_S2 as f32 * flight_s, ..self }
    }

    pub fn check(&self, materials: &Materials) -> Result<(), Invalid> {
        self.shape.check()?;
        input::point("at", self.at)?;
        input::turn(self.turn)?;
        within("speed", self.velocity.length(), 0.0..=400.0)?;
        within("rolling_friction", self.rolling_friction, 0.0..=10.0)?;
        self.mass.map_or(Ok(()), |mass| within("mass", mass, MASSES_KG))?;
        materials.find(self.material.as_deref().unwrap_or("steel")).map(drop)
    }

    pub fn pose(&self) -> Pose {
        Pose { at: snap_to_millimeter(self.at), rotation: input::turn(self.turn).unwrap_or_default() }
    }

    /// Returns the id of its solid.
    pub fn spawn(&self, world: &mut World) -> Result<Id, Invalid> {
        let materials = world.resource::<Materials>();
        self.check(materials)?;
        let material = materials.find(self.material.as_deref().unwrap_or("steel"))?;
        let mass_kg = self.mass.unwrap_or(materials[material].density_kg_m3 as f32 * self.shape.volume_m3());
        let body =
            world.spawn_with_id(Body { name: self.name.clone(), velocity: self.velocity, ..Body::at(self.pose()) });
        let rolling_friction_m = self.rolling_friction;
        let solid = world.add_solid(Solid { rolling_friction_m, ..Solid::new(body, self.shape, material, mass_kg) });
        world.sync_body(body);
        Ok(solid)
    }
}

/// A four-wheeled cart, 2 m long and 1.4 m wide, that drives straight ahead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CartSpec {
    #[serde(default)]
    pub name: Option<String>,
    /// The point on the road under its middle.
    pub at: Vec3,
    /// Degrees anticlockwise from east, seen from above.
    #[serde(default)]
    pub heading: f32,
    pub mass: f32,
    pub speed: f32,
    /// Without springs, its whole mass strikes every bump.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sprung: bool,
}

impl CartSpec {
    pub fn check(&self) -> Result<(), Invalid> {
        input::point("at", self.at)?;
        within("heading", self.heading, -360.0..=360.0)?;
        within("mass", self.mass, 1.0..=1e6)?;
        within("speed", self.speed, -30.0..=30.0)
    }

    fn frame(&self) -> Pose {
        Pose { at: self.at + Vec3::Y * WHEEL_RADIUS_M, rotation: Quat::from_rotation_y(self.heading.to_radians()) }
    }

    /// The shares of its mass in its bed, and in each wheel.
    fn shares(&self) -> (f32, f32) {
        if self.sprung { (0.84, 0.04) } else { (0.6, 0.1) }
    }

    /// Its bed, then its wheels.
    pub fn bodies(&self) -> Vec<BodySpec> {
        let piece = |shape, at: Vec3, rotation: Quat, material, share: f32| {
            let pose = self.frame() * Pose { at, rotation };
            BodySpec {
                mass: Some(share * self.mass),
                turn: input::degrees(pose.rotation),
                ..BodySpec::new(shape, pose.at, material)
            }
        };
        let bed = piece(
            Shape::Box { size: Vec3::new(2.0, 0.45, 0.96) },
            Vec3::Y * 0.15,
            Quat::IDENTITY,
            "wood",
            self.shares().0,
        );
        let wheel = Shape::Cylinder { radius: WHEEL_RADIUS_M, height: 0.2 };
        let hubs = [(-0.7, -0.6), (-0.7, 0.6), (0.7, -0.6), (0.7, 0.6)];
        let wheels = hubs.map(|(x, z)| {
            piece(wheel, Vec3::new(x, 0.0, z), Quat::from_rotation_x(FRAC_PI_2), "granite", self.shares().1)
        });
        [BodySpec { name: self.name.clone(), ..bed }].into_iter().chain(wheels).collect()
    }

    /// Returns the ids of its solids.
    pub fn spawn(&self, world: &mut World) -> Result<Vec<Id>, Invalid> {
        self.check()?;
        let solids = self.bodies().iter().map(|body| body.spawn(world)).collect::<Result<Vec<_>, _>>()?;
        let bodies: Vec<(Id, Pose)> =
            solids.iter().filter_map(|&solid| world.placed(solid)).map(|(solid, pose)| (solid.body, pose)).collect();
        let motor =
            Some(Motor { speed: self.speed / WHEEL_RADIUS_M, torque: WHEEL_THRUST_N_KG * self.mass * WHEEL_RADIUS_M });
        let sprung_kg = self.sprung.then(|| 0.25 * self.shares().0 * self.mass);
        for &wheel in &bodies[1..] {
            let axle = Pose { at: wheel.1.at, rotation: self.frame().rotation * Quat::from_rotation_y(FRAC_PI_2) };
            world.spawn_with_id(Pivot {
                hinge: true,
                motor,
                sprung_kg,
                ..Pivot::between(wheel, Some(bodies[0]), axle)
            });
        }
        Ok(solids)
    }
}

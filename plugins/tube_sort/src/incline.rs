//! One nominal tube on a ramp, to show that what stops a pile has not stopped tubes rolling.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use loadpath_bodies::{Mobility, Pose, Shape, Solid, Solver};
use loadpath_core::{
    ById, Id,
    input::{Invalid, within},
};
use loadpath_mechanics::{GRAVITY_M_S2, Portable};

use crate::{
    Bench, Piece, Randomization,
    pieces::{self, PieceSpec},
};

/// The size of the ramp, and the middle of its top.
const RAMP_M: Vec3 = Vec3::new(2.0, 0.02, 0.2);
const MIDDLE: Vec3 = Vec3::new(0.0, 1.0, 0.0);

pub struct Incline {
    /// The tube's body.
    pub tube: Id,
    pub downhill: Vec3,
    /// g·(sin θ − (μr/r)·cos θ) / (1 + I/(m·r²)), or zero where rolling friction holds it. True while it does not slip.
    pub closed_form_m_s2: f64,
}

impl Bench {
    /// Sets a ramp up in a world with no bench, with this bench's contacts, and lays a tube across it.
    pub fn incline(&self, world: &mut World, degrees: f32) -> Result<Incline, Invalid> {
        self.check()?;
        // Any steeper, and the tube soon reaches Rapier's ceiling on spin.
        within("the incline's angle", degrees, 0.0..=20.0)?;
        self.solver(world.resource::<Solver>())?.install(world)?;
        let ramp = Pose { at: MIDDLE, rotation: Quat::from_rotation_z(-degrees.to_radians()) };
        let plank = PieceSpec::new(Piece::Table, Shape::Box { size: RAMP_M }, Vec3::NEG_Y * 0.5 * RAMP_M.y);
        pieces::assemble(world, Mobility::Fixed, ramp, &[plank]);

        let mut start =
            Self { tubes: 1, randomization: Randomization::Nominal, release_spin: 0.0, ..*self }.starts(0)[0];
        (start.center_m, start.yaw_rad) = (ramp.point(Vec3::Y * (start.radius_m + self.margin_m())), FRAC_PI_2);
        let (tube, solid) = pieces::tube(world, self, &start);
        let solid = world.by_id::<Solid>(solid).expect("it has just been made");
        let (sin, cos) = degrees.to_radians().sine_cosine();
        let pull = (sin - solid.rolling_friction_m / start.radius_m * cos).max(0.0);
        let share = pull / (1.0 + solid.shape.gyration_m2().y / start.radius_m.squared());
        Ok(Incline { tube, downhill: ramp.rotation * Vec3::X, closed_form_m_s2: GRAVITY_M_S2 * f64::from(share) })
    }
}

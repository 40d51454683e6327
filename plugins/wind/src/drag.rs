//! The wind's push on one solid: F = ½ ρ Cd A v², for flow that is turbulent and well below the speed of sound.

use std::f32::consts::PI;

use bevy::prelude::*;
use loadpath_bodies::{Body, Load, Loads, Mobility, Pose, Shape, Solid, SolidQuery, Solids};
use loadpath_core::{
    TICK_S, Tick,
    inspection::{Sheet, Target, quantity},
};
use loadpath_fluids::Fluids;
use loadpath_mechanics::BALL_DRAG_COEFFICIENT;
use loadpath_terrain::Terrain;

use crate::{Gusts, Wind};

/// That of the International Standard Atmosphere at sea level.
const AIR_DENSITY_KG_M3: f32 = 1.225;
/// The usual textbook figure for a square plate or a long cylinder across the flow. It stands for all but a ball.
const BLUFF_DRAG_COEFFICIENT: f32 = 1.2;

/// The terms of the formula, which the system and the inspector share.
struct Drag {
    coefficient: f32,
    area_m2: f32,
    /// Of the air, as the solid feels it.
    airflow_m_s: Vec3,
}

impl Drag {
    fn on(solid: &Solid, body: &Body, pose: Pose, gusts: &Gusts, cover_m: f32) -> Self {
        let airflow_m_s = gusts.velocity_m_s(pose.at) - solid.velocity_at(body, pose, pose.at);
        let (coefficient, area_m2) = match solid.shape {
            Shape::Ball { radius } => (BALL_DRAG_COEFFICIENT, PI * radius * radius),
            shape => {
                // The shadow of its bounding box.
                let (size, along) = (shape.size(), pose.rotation.inverse() * airflow_m_s.normalize_or_zero());
                (BLUFF_DRAG_COEFFICIENT, (size.yzx() * size.zxy()).dot(along.abs()))
            }
        };
        let dry_share = (0.5 + 0.5 * (pose.at.y - cover_m) / solid.shape.reach(pose.rotation).y).clamp(0.0, 1.0);
        let drag = Self { coefficient, area_m2: dry_share * area_m2, airflow_m_s };
        if body.mobility != Mobility::Free {
            return drag;
        }
        // A loose solid gives way during the tick. The exact solution for quadratic drag says by how much, so
        // even a feather never overtakes the wind.
        let giving_way =
            drag.force_n().length() * TICK_S as f32 / (solid.mass_kg * airflow_m_s.length().max(f32::EPSILON));
        Self { airflow_m_s: airflow_m_s / (1.0 + giving_way).sqrt(), ..drag }
    }

    fn force_n(&self) -> Vec3 {
        0.5 * AIR_DENSITY_KG_M3 * self.coefficient * self.area_m2 * self.airflow_m_s.length() * self.airflow_m_s
    }
}

/// The height up to which water keeps the wind off.
fn cover_m(pose: Pose, terrain: &Terrain, fluids: &Fluids) -> f32 {
    let wet = terrain.cell_at(pose.at.xz()).filter(|&cell| fluids.water().depth_m(cell) > 0.0);
    wet.map_or(f32::MIN, |cell| fluids.water().level_m(cell) as f32)
}

pub(crate) fn push(
    (wind, tick): (Res<Wind>, Res<Tick>),
    solids: SolidQuery,
    terrain: Res<Terrain>,
    fluids: Res<Fluids>,
    mut loads: ResMut<Loads>,
) {
    let gusts = Gusts::of(*wind, tick.seconds());
    loads.forces.extend(solids.all_placed().into_iter().map(|(on, solid, body, pose)| Load {
        body: solid.body,
        on,
        at: pose.at,
        force_n: Drag::on(solid, body, pose, &gusts, cover_m(pose, &terrain, &fluids)).force_n(),
        torque_nm: Vec3::ZERO,
    }));
}

pub(crate) fn inspect(world: &World, target: Target, sheet: &mut Sheet) {
    let wind = *world.resource::<Wind>();
    if let Target::Solid(id) = target
        && wind.blows()
        && let Some((solid, pose)) = world.placed(id)
        && let Some(body) = world.body(solid.body)
    {
        let gusts = Gusts::of(wind, world.resource::<Tick>().seconds());
        let drag = Drag::on(solid, body, pose, &gusts, cover_m(pose, world.resource(), world.resource()));
        let (coefficient, area_m2, speed_m_s) = (drag.coefficient, drag.area_m2, drag.airflow_m_s.length());
        let numbers =
            format!("½ × {AIR_DENSITY_KG_M3} kg/m³ × {coefficient} × {area_m2:.3} m² × ({speed_m_s:.1} m/s)²");
        sheet.formula("wind", "F = ½ ρ Cd A v²", numbers, quantity(drag.force_n().length(), 1, "N"));
    }
}

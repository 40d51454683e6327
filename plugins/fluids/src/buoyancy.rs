//! Buoyancy and drag on every solid that is not a wall.
//!
//! Solids take up no room in the fluid. The water feels their drag, and nothing else of them.

use bevy::{
    math::{DVec2, Mat3A},
    prelude::*,
};
use loadpath_bodies::{Body, Load, Loads, Mobility, Pose, Shape, Solid, SolidQuery, Solids};
use loadpath_core::{Id, TICK_S};
use loadpath_mechanics::{GRAVITY_M_S2, WATER_DENSITY_KG_M3, flow::ShallowWater};
use loadpath_terrain::{Cell, Terrain, Walls};
use rayon::prelude::*;

use crate::{
    Fluid, Fluids,
    clamps::Clamps,
    immersion::{FluidView, THINNEST_M},
};

/// The usual textbook drag coefficient of a cube face on, in fast flow. Cylinders are given it too.
const BOX_DRAG_COEFFICIENT: f32 = 1.05;
/// The usual textbook drag coefficient of a sphere, at Reynolds numbers from about 10³ to 10⁵.
const BALL_DRAG_COEFFICIENT: f32 = 0.47;
/// A ball's frontal area over its volume, times its diameter: (π/4)/(π/6).
const BALL_FRONTAL_RATIO: f32 = 1.5;
/// Stokes' drag 3πμdv on a sphere, for each cubic meter of it, is this times μv/d². It holds in creeping
/// flow. Other shapes are taken as a sphere as wide as their least side.
const STOKES_FACTOR: f32 = 18.0;
/// Quadratic drag alone would never quite stop a solid, so there is a linear drag too, which equals it
/// at this speed. It is a game rule, not measured.
const LEVEL_LINEAR_DRAG_M_S: f32 = 0.2;
/// The linear drag is this many times stronger up and down. That stands in for the waves that a bobbing
/// solid would make, which the model leaves out. It is a game rule, not measured.
const HEAVE_DAMPING_RATIO: f32 = 10.0;
const LINEAR_DRAG_M_S: Vec3A =
    Vec3A::new(LEVEL_LINEAR_DRAG_M_S, HEAVE_DAMPING_RATIO * LEVEL_LINEAR_DRAG_M_S, LEVEL_LINEAR_DRAG_M_S);
/// In one tick, drag takes at most this share of a solid's speed through the fluid. The force is explicit,
/// so a share over 1 would reverse the motion.
const MOST_DRAG_SHARE: f32 = 0.5;
/// In one tick, a solid brings the water in its cell at most this share of the way to its own velocity.
/// The whole reaction goes into that one cell, which may hold little water.
const MOST_WAKE_SHARE: f64 = 0.2;
/// A solid is afloat when the fluid carries more than this share of its weight.
const AFLOAT_SHARE: f32 = 0.5;
/// A body afloat in a faster current than this is kept awake.
const DRIFTING_M_S: f32 = 0.005;
/// Fewer solids than this are not worth waking another thread for.
const SOLIDS_PER_TASK: usize = 256;

/// What one fluid does to one solid.
struct FluidForce {
    force_n: Vec3,
    /// About the solid's center.
    torque_nm: Vec3,
    fastest_current_m_s: f32,
    /// Whether the drag on any piece was cut to [`MOST_DRAG_SHARE`].
    clamped: bool,
}

/// Sums ρg, and the drag ½ρ·Cd·A·v² with its linear and Stokes parts, over the pieces under the surface.
fn fluid_force(view: &FluidView, solid: &Solid, body: &Body, pose: Pose) -> FluidForce {
    let (density, viscosity) = match view.fluid {
        Fluid::Water => (WATER_DENSITY_KG_M3 as f32, 0.0),
        Fluid::Lava => (view.fluids.lava_kind.density_kg_m3 as f32, view.fluids.lava_kind.viscosity_pa_s as f32),
    };
    let size = Vec3A::from(solid.shape.size());
    // Cd·A for each cubic meter, along each of the solid's axes.
    let frontal = match solid.shape {
        Shape::Ball { .. } => BALL_FRONTAL_RATIO * BALL_DRAG_COEFFICIENT / size,
        _ => BOX_DRAG_COEFFICIENT / size,
    };
    let stokes = STOKES_FACTOR * viscosity / size.min_element().powi(2);
    // Drag for each cubic meter and each meter a second.
    let resistance = |speed: f32| 0.5 * density * speed * frontal + stokes;
    let strongest = Vec3A::splat(MOST_DRAG_SHARE * solid.mass_kg / (solid.shape.volume_m3() * TICK_S as f32));
    let axes = Mat3A::from_quat(pose.rotation);
    let (to_solid, lift) = (axes.transpose(), Vec3A::Y * density * GRAVITY_M_S2 as f32);
    let (velocity, spin) = (Vec3A::from(body.velocity_at(pose.at)), Vec3A::from(body.spin));
    let (mut force, mut torque, mut current_squared, mut top_speed) = (Vec3A::ZERO, Vec3A::ZERO, 0.0_f32, 0.0_f32);
    view.for_each_piece(solid.shape, pose.at, axes, |arm, volume_m3, current| {
        current_squared = current_squared.max(current.length_squared());
        if volume_m3 == 0.0 {
            return;
        }
        let past = current - velocity - spin.cross(arm);
        let speed = past.length() + (past * LINEAR_DRAG_M_S).length() / past.length().max(1e-20);
        top_speed = if speed > top_speed { speed } else { top_speed };
        let drag = axes * (to_solid * past * resistance(speed).min(strongest));
        let piece = (drag + lift) * volume_m3;
        force += piece;
        torque += arm.cross(piece);
    });
    FluidForce {
        force_n: force.into(),
        torque_nm: torque.into(),
        fastest_current_m_s: current_squared.sqrt(),
        clamped: top_speed > 0.0 && resistance(top_speed).cmpgt(strongest).any(),
    }
}

/// The reaction to a solid's drag, which the water in one cell takes.
struct Wake {
    cell: Cell,
    drag_n: Vec2,
    solid_m_s: Vec2,
}

impl Wake {
    /// Returns whether the water took less than the whole reaction.
    fn push(&self, water: &mut ShallowWater, cell_area_m2: f64) -> bool {
        let (depth_m, current) = (water.depth_m(self.cell), DVec2::from(water.velocity_m_s(self.cell)));
        let change = -self.drag_n.as_dvec2() * TICK_S / (WATER_DENSITY_KG_M3 * cell_area_m2 * depth_m.max(THINNEST_M));
        let allowed = change.clamp_length_max(MOST_WAKE_SHARE * current.distance(self.solid_m_s.as_dvec2()));
        water.set(self.cell, depth_m, (current + allowed).into());
        allowed != change || depth_m < THINNEST_M
    }
}

/// What the fluids do to some solids, and they to the water.
#[derive(Default)]
struct Effects {
    loads: Vec<Load>,
    adrift: Vec<Id>,
    wakes: Vec<Wake>,
    drag_clamps: u64,
}

impl Effects {
    fn on(solids: &[(Id, &Solid, &Body, Pose)], views: &[FluidView], walls: &Walls) -> Self {
        let mut felt = Self::default();
        for &(on, solid, body, pose) in solids {
            let reach = solid.shape.reach(pose.rotation);
            for view in views.iter().filter(|view| view.reaches(pose.at, reach, 0.0) && !walls.includes(on)) {
                let FluidForce { force_n, torque_nm, fastest_current_m_s, clamped } =
                    fluid_force(view, solid, body, pose);
                felt.loads.push(Load { body: solid.body, on, at: pose.at, force_n, torque_nm });
                felt.drag_clamps += u64::from(clamped);
                let afloat =
                    force_n.y > AFLOAT_SHARE * solid.mass_kg * GRAVITY_M_S2 as f32 && body.mobility == Mobility::Free;
                felt.adrift.extend((afloat && fastest_current_m_s > DRIFTING_M_S).then_some(solid.body));
                let drags = view.fluid == Fluid::Water && force_n.xz() != Vec2::ZERO;
                let wake = |cell| Wake { cell, drag_n: force_n.xz(), solid_m_s: body.velocity_at(pose.at).xz() };
                felt.wakes.extend(view.terrain.cell_at(pose.at.xz()).filter(|_| drags).map(wake));
            }
        }
        felt
    }
}

/// Posts the pressure on walls and the buoyancy and drag on all else, and gives the water the reaction.
pub(crate) fn push_bodies(
    mut fluids: ResMut<Fluids>,
    terrain: Res<Terrain>,
    walls: Res<Walls>,
    solids: SolidQuery,
    mut inbox: ResMut<Loads>,
    mut clamps: ResMut<Clamps>,
) {
    let ledgers = [(Fluid::Water, &fluids.water_ledger), (Fluid::Lava, &fluids.lava_ledger)];
    let present = ledgers.into_iter().filter(|(_, ledger)| ledger.was_ever_used());
    let views: Vec<FluidView> =
        present.map(|(fluid, _)| FluidView { fluids: &fluids, terrain: &terrain, fluid }).collect();
    let solids = if views.is_empty() { Vec::new() } else { solids.all_placed() };
    let mut effects = vec![Effects { loads: fluids.wall_loads.clone(), ..default() }];
    effects
        .par_extend(solids.par_chunks(SOLIDS_PER_TASK).with_max_len(1).map(|some| Effects::on(some, &views, &walls)));

    let (water, cell_area_m2) = (&mut fluids.water, terrain.cell_m().powi(2));
    for felt in &effects {
        clamps.fluid_drag += felt.drag_clamps;
        clamps.fluid_wake += felt.wakes.iter().map(|wake| u64::from(wake.push(water, cell_area_m2))).sum::<u64>();
        let posted = inbox.forces.len();
        inbox.forces.extend(felt.loads.iter().filter(|load| load.force_n.is_finite()));
        clamps.fluid_loads_dropped += (posted + felt.loads.len() - inbox.forces.len()) as u64;
    }
    inbox.keep_awake.append(&mut effects.into_iter().flat_map(|felt| felt.adrift).collect());
}

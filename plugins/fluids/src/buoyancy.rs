//! Buoyancy and drag on every solid that is not a wall.
//!
//! Solids take up no room in the fluid. The water feels their drag, and nothing else of them.

use bevy::{math::Mat3A, prelude::*};
use loadpath_bodies::{Body, Load, Loads, Mobility, Pose, Shape, Solid, Solids};
use loadpath_core::{Id, TICK_S};
use loadpath_mechanics::{GRAVITY_M_S2, WATER_DENSITY_KG_M3};
use loadpath_terrain::{Cell, Terrain, Walls};
use rayon::prelude::*;

use crate::{Fluid, Fluids};

/// A thinner film neither floats nor drags anything.
const THINNEST_M: f64 = 0.01;
/// Boxes are cut into pieces about this size, from two to six a side, so that they feel a tilt.
const PIECE_M: f32 = 0.3;
const BOX_DRAG: f32 = 1.05;
const BALL_DRAG: f32 = 0.47;
/// Linear drag, as the speed at which quadratic drag would equal it. The vertical part stands in
/// for the waves that a bobbing body would make.
const LINEAR_DRAG_M_S: Vec3A = Vec3A::new(0.2, 2.0, 0.2);
/// A body afloat in a faster current than this is kept awake.
const CURRENT_M_S: f32 = 0.005;
/// Fewer solids than this are not worth waking another thread for.
const SOLIDS_PER_TASK: usize = 256;

/// The fluid over one cell.
#[derive(Clone, Copy)]
struct Column {
    surface_m: f32,
    /// The rise of the surface to the cells west, east, north and south.
    steps_m: [f32; 4],
    current: Vec3A,
}

/// The last column met of each parity. A solid's pieces mostly lie over the same few cells.
type Recent = [Option<(Cell, Option<Column>)>; 4];

/// One fluid, as a solid meets it.
#[derive(Clone, Copy)]
pub(crate) struct Bath<'a> {
    pub fluids: &'a Fluids,
    pub terrain: &'a Terrain,
    pub fluid: Fluid,
}

impl Bath<'_> {
    #[inline]
    fn surface_m(&self, cell: Cell) -> Option<f32> {
        let (bed_m, depth_m) = match self.fluid {
            Fluid::Water => (self.fluids.water.bed_m(cell), self.fluids.water.depth_m(cell)),
            Fluid::Lava => (self.terrain.heights()[cell], self.fluids.lava.depths()[cell]),
        };
        (depth_m >= THINNEST_M && depth_m.is_finite()).then_some((bed_m + depth_m) as f32)
    }

    fn column(&self, cell: Cell) -> Option<Column> {
        let surface_m = self.surface_m(cell)?;
        // A step of more than 1 in 2 is the far side of a wall or a fall, not a wave.
        let toward = |near: Cell| {
            let step_m = self.surface_m(near).map(|near_m| near_m - surface_m);
            step_m.filter(|step_m| step_m.abs() < 0.5 * self.terrain.cell_m() as f32).unwrap_or(0.0)
        };
        let [u, v] = match self.fluid {
            Fluid::Water => self.fluids.water.velocity_m_s(cell),
            Fluid::Lava => self.fluids.lava.velocity_m_s(cell),
        };
        let steps_m = self.terrain.heights().around(cell).map(toward);
        Some(Column { surface_m, steps_m, current: Vec3A::new(u as f32, 0.0, v as f32) })
    }

    /// The surface and the current at a place.
    #[inline(always)]
    fn at(&self, place: Vec2, recent: &mut Recent) -> Option<(f32, Vec3A)> {
        let cell = self.terrain.cell_at(place)?;
        let slot = &mut recent[cell.0 % 2 + 2 * (cell.1 % 2)];
        if slot.as_ref().is_none_or(|known| known.0 != cell) {
            *slot = Some((cell, self.column(cell)));
        }
        let Column { surface_m, steps_m, current } = slot.as_ref()?.1.as_ref()?;
        let offset = (place - self.terrain.position(cell)) / self.terrain.cell_m() as f32;
        let steps = Vec2::new(steps_m[usize::from(offset.x >= 0.0)], steps_m[2 + usize::from(offset.y >= 0.0)]);
        Some((surface_m + offset.abs().dot(steps), *current))
    }

    /// Whether any of the fluid stands higher than the bottom of a box, within `margin_m` of it.
    #[inline]
    pub fn reaches(&self, center: Vec3, reach: Vec3, margin_m: f32) -> bool {
        let around = reach.xz() + margin_m + 0.5 * self.terrain.cell_m() as f32;
        let (columns, mut rows) = self.terrain.spans_in(center.xz() - around, center.xz() + around);
        let above = |cell| self.surface_m(cell).is_some_and(|surface_m| surface_m > center.y - reach.y);
        rows.any(|row| columns.clone().any(|column| above((column, row))))
    }

    /// Visits each piece of a solid that is over the fluid: its place from the solid's center, its
    /// volume under the surface, and the current there.
    #[inline]
    fn wetted(&self, shape: Shape, center: Vec3, axes: Mat3A, mut visit: impl FnMut(Vec3A, f32, Vec3A)) {
        let mut recent = Recent::default();
        if let Shape::Ball { radius } = shape {
            if let Some((surface_m, current)) = self.at(center.xz(), &mut recent) {
                let draft = (surface_m - (center.y - radius)).clamp(0.0, 2.0 * radius);
                visit(Vec3A::ZERO, std::f32::consts::PI * draft * draft * (radius - draft / 3.0), current);
            }
            return;
        }
        let size = Vec3A::from(shape.size());
        let counts = (size / PIECE_M).round().clamp(Vec3A::splat(2.0), Vec3A::splat(6.0));
        let ([across, up, deep], step) = (counts.as_uvec3().to_array(), counts.recip());
        let share = |x: u32, y: u32, z: u32| (UVec3::new(x, y, z).as_vec3a() + 0.5) * step - 0.5;
        let is_box = matches!(shape, Shape::Box { .. });
        let plan = (0..deep).flat_map(|z| (0..across).map(move |x| (x, z)));
        let plan = plan.filter(|&(x, z)| is_box || share(x, 0, z).xz().length() < 0.5);
        let piece_m3 = shape.volume_m3() / (plan.clone().count() as u32 * up) as f32;
        // Exact for an upright piece; a tilted one keeps the spread of its volume in height.
        let per_height = (axes.row(1) * size * step).length_recip();
        for (x, z) in plan {
            for y in 0..up {
                let arm = axes * (share(x, y, z) * size);
                if let Some((surface_m, current)) = self.at(center.xz() + arm.xz(), &mut recent) {
                    visit(arm, piece_m3 * ((surface_m - center.y - arm.y) * per_height + 0.5).clamp(0.0, 1.0), current);
                }
            }
        }
    }

    /// The force, and the torque about the solid's center, and the greatest speed of the current.
    fn push(&self, solid: &Solid, body: &Body, pose: Pose) -> (Vec3, Vec3, f32) {
        let (density, viscosity) = match self.fluid {
            Fluid::Water => (WATER_DENSITY_KG_M3 as f32, 0.0),
            Fluid::Lava => (self.fluids.lava_kind.density_kg_m3 as f32, self.fluids.lava_kind.viscosity_pa_s as f32),
        };
        let size = Vec3A::from(solid.shape.size());
        // Frontal area for each cubic meter, along each of the solid's axes.
        let frontal = if matches!(solid.shape, Shape::Ball { .. }) { 1.5 * BALL_DRAG / size } else { BOX_DRAG / size };
        let stokes = 18.0 * viscosity / size.min_element().powi(2);
        // More than this would reverse the solid's motion within a tick.
        let strongest = Vec3A::splat(0.5 * solid.mass_kg / (solid.shape.volume_m3() * TICK_S as f32));
        let axes = Mat3A::from_quat(pose.rotation);
        let (to_solid, lift) = (axes.transpose(), Vec3A::Y * density * GRAVITY_M_S2 as f32);
        let (velocity, spin) = (Vec3A::from(body.velocity_at(pose.at)), Vec3A::from(body.spin));
        let (mut force, mut torque, mut fastest) = (Vec3A::ZERO, Vec3A::ZERO, 0.0_f32);
        self.wetted(solid.shape, pose.at, axes, |arm, volume_m3, current| {
            fastest = fastest.max(current.length_squared());
            if volume_m3 == 0.0 {
                return;
            }
            let past = current - velocity - spin.cross(arm);
            let speed = past.length() + (past * LINEAR_DRAG_M_S).length() / past.length().max(1e-20);
            let drag = axes * (to_solid * past * (0.5 * density * speed * frontal + stokes).min(strongest));
            let piece = (drag + lift) * volume_m3;
            force += piece;
            torque += arm.cross(piece);
        });
        (force.into(), torque.into(), fastest.sqrt())
    }
}

/// What the fluids do to some solids, and they to the water.
#[derive(Default)]
struct Effects {
    loads: Vec<Load>,
    adrift: Vec<Id>,
    /// A cell, the drag on a solid in it, and that solid's velocity.
    wakes: Vec<(Cell, Vec2, Vec2)>,
}

pub(crate) fn push_bodies(world: &mut World) {
    let (fluids, terrain, walls) = (world.resource::<Fluids>(), world.resource::<Terrain>(), world.resource::<Walls>());
    let present = [(Fluid::Water, &fluids.water_ledger), (Fluid::Lava, &fluids.lava_ledger)]
        .into_iter()
        .filter(|(_, ledger)| ledger.was_ever_used());
    let baths: Vec<Bath> = present.map(|(fluid, _)| Bath { fluids, terrain, fluid }).collect();
    let solids = if baths.is_empty() { Vec::new() } else { world.all_placed() };
    let push_each = |solids: &[(Id, &Solid, &Body, Pose)]| {
        let mut felt = Effects::default();
        for &(on, solid, body, pose) in solids {
            let reach = solid.shape.reach(pose.rotation);
            for bath in baths.iter().filter(|bath| bath.reaches(pose.at, reach, 0.0) && !walls.holds(on)) {
                let (force_n, torque_nm, current_m_s) = bath.push(solid, body, pose);
                felt.loads.push(Load { body: solid.body, on, at: pose.at, force_n, torque_nm });
                let afloat = force_n.y > 0.5 * solid.mass_kg * GRAVITY_M_S2 as f32 && body.mobility == Mobility::Free;
                felt.adrift.extend((afloat && current_m_s > CURRENT_M_S).then_some(solid.body));
                let drags = bath.fluid == Fluid::Water && force_n.xz() != Vec2::ZERO;
                let cell = terrain.cell_at(pose.at.xz()).filter(|_| drags);
                felt.wakes.extend(cell.map(|cell| (cell, force_n.xz(), body.velocity_at(pose.at).xz())));
            }
        }
        felt
    };
    let mut effects = vec![Effects { loads: fluids.wall_loads.clone(), ..default() }];
    effects.par_extend(solids.par_chunks(SOLIDS_PER_TASK).with_max_len(1).map(push_each));
    let area_m2 = terrain.cell_m().powi(2);
    let water = &mut world.resource_mut::<Fluids>().into_inner().water;
    for &(cell, drag_n, solid_m_s) in effects.iter().flat_map(|felt| &felt.wakes) {
        // The reaction can bring the water in a cell up to the solid's speed and no further.
        let (depth_m, current) = (water.depth_m(cell), bevy::math::DVec2::from(water.velocity_m_s(cell)));
        let change = -drag_n.as_dvec2() * TICK_S / (WATER_DENSITY_KG_M3 * area_m2 * depth_m.max(THINNEST_M));
        water.set(
            cell,
            depth_m,
            (current + change.clamp_length_max(0.2 * current.distance(solid_m_s.as_dvec2()))).into(),
        );
    }
    let mut inbox = world.resource_mut::<Loads>();
    inbox.forces.extend(effects.iter().flat_map(|felt| &felt.loads).filter(|load| load.force_n.is_finite()));
    inbox.keep_awake.append(&mut effects.into_iter().flat_map(|felt| felt.adrift).collect());
}

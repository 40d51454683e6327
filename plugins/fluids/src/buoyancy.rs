//! Buoyancy and drag on every solid that is not a wall.
//!
//! Solids take up no room in the fluid. The water feels their drag, and nothing else of them.

use bevy::prelude::*;
use loadpath_bodies::{Body, Load, Loads, Mobility, Pose, Shape, Solid, Solids};
use loadpath_core::TICK_S;
use loadpath_mechanics::{GRAVITY_M_S2, WATER_DENSITY_KG_M3};
use loadpath_terrain::{Cell, Terrain, Walls};

use crate::{Fluid, Fluids};

/// A thinner film neither floats nor drags anything.
const THINNEST_M: f64 = 0.01;
/// Boxes are cut into pieces about this size, from two to six a side, so that they feel a tilt.
const PIECE_M: f32 = 0.3;
const BOX_DRAG: f32 = 1.05;
const BALL_DRAG: f32 = 0.47;
/// Linear drag, as the speed at which quadratic drag would equal it. The vertical part stands in
/// for the waves that a bobbing body would make.
const LINEAR_DRAG_M_S: Vec3 = Vec3::new(0.2, 2.0, 0.2);
/// A body afloat in a faster current than this is kept awake.
const CURRENT_M_S: f32 = 0.005;

/// One fluid, as a solid meets it.
#[derive(Clone, Copy)]
pub(crate) struct Bath<'a> {
    pub fluids: &'a Fluids,
    pub terrain: &'a Terrain,
    pub fluid: Fluid,
}

impl Bath<'_> {
    fn surface_m(&self, cell: Cell) -> Option<f32> {
        let (bed_m, depth_m) = match self.fluid {
            Fluid::Water => (self.fluids.water.bed_m(cell), self.fluids.water.depth_m(cell)),
            Fluid::Lava => (self.terrain.heights()[cell], self.fluids.lava.depths()[cell]),
        };
        (depth_m >= THINNEST_M && depth_m.is_finite()).then_some((bed_m + depth_m) as f32)
    }

    /// The surface and the current at a place.
    fn at(&self, place: Vec2) -> Option<(f32, Vec3)> {
        let cell = self.terrain.cell_at(place)?;
        let surface_m = self.surface_m(cell)?;
        let offset = (place - self.terrain.position(cell)) / self.terrain.cell_m() as f32;
        let [west, east, north, south] = self.terrain.heights().around(cell);
        // A step of more than 1 in 2 is the far side of a wall or a fall, not a wave.
        let toward = |near: Cell| {
            self.surface_m(near)
                .map(|near_m| near_m - surface_m)
                .filter(|step| step.abs() < 0.5 * self.terrain.cell_m() as f32)
        };
        let steps = [if offset.x < 0.0 { west } else { east }, if offset.y < 0.0 { north } else { south }]
            .map(|near| toward(near).unwrap_or(0.0));
        let [u, v] = match self.fluid {
            Fluid::Water => self.fluids.water.velocity_m_s(cell),
            Fluid::Lava => self.fluids.lava.velocity_m_s(cell),
        };
        Some((surface_m + offset.abs().dot(steps.into()), Vec3::new(u as f32, 0.0, v as f32)))
    }

    /// Whether any of the fluid stands higher than the bottom of a solid, within `margin_m` of it.
    pub fn reaches(&self, shape: Shape, pose: Pose, margin_m: f32) -> bool {
        let reach = shape.reach(pose.rotation);
        let around = reach.xz() + margin_m + 0.5 * self.terrain.cell_m() as f32;
        let mut cells = self.terrain.cells_in(pose.at.xz() - around, pose.at.xz() + around);
        cells.any(|cell| self.surface_m(cell).is_some_and(|surface_m| surface_m > pose.at.y - reach.y))
    }

    /// Each wetted piece of a solid: its center, its volume under the surface, and the current there.
    fn wetted(&self, shape: Shape, pose: Pose) -> Vec<(Vec3, f32, Vec3)> {
        if let Shape::Ball { radius } = shape {
            let cap = |(surface_m, current): (f32, Vec3)| {
                let draft = (surface_m - (pose.at.y - radius)).clamp(0.0, 2.0 * radius);
                (pose.at, std::f32::consts::PI * draft * draft * (radius - draft / 3.0), current)
            };
            return self.at(pose.at.xz()).map(cap).into_iter().collect();
        }
        let counts = (shape.size() / PIECE_M).round().clamp(Vec3::splat(2.0), Vec3::splat(6.0));
        let whole = counts.as_uvec3();
        let lattice = (0..whole.element_product())
            .map(|index| UVec3::new(index % whole.x, index / whole.x % whole.y, index / (whole.x * whole.y)));
        let shares = lattice.map(|place| (place.as_vec3() + 0.5) / counts - 0.5);
        let shares: Vec<Vec3> =
            shares.filter(|share| matches!(shape, Shape::Box { .. }) || share.xz().length() < 0.5).collect();
        let piece_m3 = shape.volume_m3() / shares.len() as f32;
        // Exact for an upright piece; a tilted one keeps the spread of its volume in height.
        let height_m = (pose.rotation.inverse() * Vec3::Y * shape.size() / counts).length();
        let wet = |share: &Vec3| {
            let center = pose.point(*share * shape.size());
            let (surface_m, current) = self.at(center.xz())?;
            Some((center, piece_m3 * ((surface_m - center.y) / height_m + 0.5).clamp(0.0, 1.0), current))
        };
        shares.iter().filter_map(wet).collect()
    }

    /// The force, and the torque about the solid's center, and the greatest speed of the current.
    fn push(&self, solid: &Solid, body: &Body, pose: Pose) -> (Vec3, Vec3, f32) {
        let (density, viscosity) = match self.fluid {
            Fluid::Water => (WATER_DENSITY_KG_M3 as f32, 0.0),
            Fluid::Lava => (self.fluids.lava_kind.density_kg_m3 as f32, self.fluids.lava_kind.viscosity_pa_s as f32),
        };
        let size = solid.shape.size();
        // Frontal area for each cubic meter, along each of the solid's axes.
        let frontal = if matches!(solid.shape, Shape::Ball { .. }) { 1.5 * BALL_DRAG / size } else { BOX_DRAG / size };
        let stokes = 18.0 * viscosity / size.min_element().powi(2);
        // More than this would reverse the solid's motion within a tick.
        let strongest = Vec3::splat(0.5 * solid.mass_kg / (solid.shape.volume_m3() * TICK_S as f32));
        let (mut force, mut torque, mut fastest) = (Vec3::ZERO, Vec3::ZERO, 0.0_f32);
        for (center, volume_m3, current) in self.wetted(solid.shape, pose) {
            let past = current - body.velocity_at(center);
            let speed = past.length() + (past.normalize_or_zero() * LINEAR_DRAG_M_S).length();
            let drag = pose.rotation
                * (pose.rotation.inverse() * past * (0.5 * density * speed * frontal + stokes).min(strongest));
            let piece = (drag + Vec3::Y * density * GRAVITY_M_S2 as f32) * volume_m3;
            force += piece;
            torque += (center - pose.at).cross(piece);
            fastest = fastest.max(current.length());
        }
        (force, torque, fastest)
    }
}

pub(crate) fn push_bodies(world: &mut World) {
    let (fluids, terrain, walls) = (world.resource::<Fluids>(), world.resource::<Terrain>(), world.resource::<Walls>());
    let mut loads = fluids.wall_loads.clone();
    let mut adrift = Vec::new();
    let mut wakes = Vec::new();
    let present = [(Fluid::Water, &fluids.water_ledger), (Fluid::Lava, &fluids.lava_ledger)]
        .into_iter()
        .filter(|(_, ledger)| ledger.was_ever_used());
    let baths: Vec<Bath> = present.map(|(fluid, _)| Bath { fluids, terrain, fluid }).collect();
    for (on, solid, body, pose) in if baths.is_empty() { Vec::new() } else { world.all_placed() } {
        for bath in baths.iter().filter(|bath| bath.reaches(solid.shape, pose, 0.0) && !walls.holds(on)) {
            let (force_n, torque_nm, current_m_s) = bath.push(solid, body, pose);
            loads.push(Load { body: solid.body, on, at: pose.at, force_n, torque_nm });
            let afloat = force_n.y > 0.5 * solid.mass_kg * GRAVITY_M_S2 as f32;
            adrift
                .extend((afloat && current_m_s > CURRENT_M_S && body.mobility == Mobility::Free).then_some(solid.body));
            let cell =
                terrain.cell_at(pose.at.xz()).filter(|_| bath.fluid == Fluid::Water && force_n.xz() != Vec2::ZERO);
            wakes.extend(cell.map(|cell| (cell, force_n.xz(), body.velocity_at(pose.at).xz())));
        }
    }
    let area_m2 = terrain.cell_m().powi(2);
    let water = &mut world.resource_mut::<Fluids>().into_inner().water;
    for (cell, drag_n, solid_m_s) in wakes {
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
    inbox.forces.extend(loads.into_iter().filter(|load| load.force_n.is_finite()));
    inbox.keep_awake.extend(adrift);
}

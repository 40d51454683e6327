//! What each connection can carry: by its materials, as a column, and on its ground.

use bevy::prelude::*;
use loadpath_bodies::{Solid, Solids};
use loadpath_core::{Id, Materials, Structural, Tick};
use loadpath_mechanics::section::{Mode, SectionForces, Stresses, Utilization};
use loadpath_terrain::{Footprint, Terrain};

use super::{
    assembly::Assembly,
    buckling::Column,
    networks::{Networks, has_just_weathered},
};
use crate::{Connection, Structure, StructureQuery};

/// A footing lets go when the ground has dropped this far below it. It is a game rule.
const UNDERMINED_M: f32 = 0.3;

/// All that a connection's forces are held against. The check and the inspector both read it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Capacity {
    /// As of the last weathering. `None` if neither side can break.
    pub material: Option<Structural>,
    /// `None` unless it lies across a beam.
    pub column: Option<Column>,
    /// `None` unless it is a footing on ground that has a limit.
    pub bearing: Option<Bearing>,
    /// In a frame a strut buckles by itself, and its load is only a warning.
    pub is_in_frame: bool,
    /// Whether it yields if its material does.
    pub may_yield: bool,
}

/// The ground under a footing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    pub footprint: Footprint,
    /// The pressure that it can bear.
    pub capacity_pa: f64,
}

impl Capacity {
    /// What a connection was last checked against. After a load, a rewind or an edit there has been
    /// no check yet, and it is what the first one will find.
    pub fn of(world: &World, id: Id) -> Option<Self> {
        let part = world.connection(id)?.part;
        let within = |assembly: &Assembly| Some(assembly.sections.iter().find(|section| section.id == id)?.capacity);
        let kept = world.resource::<Networks>().containing(part).and_then(|network| network.assembly.as_ref());
        if let Some(checked) =
            kept.filter(|assembly| assembly.inputs.is_some() || (assembly.is_frame && !assembly.weathered))
        {
            return within(checked);
        }
        let mut assembly = Assembly::unfactored(world, &world.reach_from(part, true))?;
        assembly.look_up_strengths(world.resource(), |member| world.get(member));
        assembly.look_up_bearing(world.resource(), world.resource());
        within(&assembly)
    }

    /// The strain at which it tears, if it yields and does not crack.
    #[inline]
    pub fn rupture_strain(&self) -> Option<f64> {
        self.material.as_ref().filter(|_| self.may_yield)?.rupture_strain
    }

    /// The greatest of the ratios that would break it by overload, and its mode.
    #[inline]
    pub fn breaking(&self, utilization: &Utilization) -> (f64, Mode) {
        match self.rupture_strain() {
            Some(_) => (utilization.bearing, Mode::Bearing),
            None if self.is_in_frame => Utilization { buckling: 0.0, ..*utilization }.governing(),
            None => utilization.governing(),
        }
    }

    /// Demand over capacity in every mode.
    #[inline]
    pub fn utilization(&self, forces: &SectionForces, stresses: &Stresses) -> Utilization {
        let mut utilization = Utilization::default();
        if let Some(material) = &self.material {
            let critical_load_n = self.column.map_or(f64::INFINITY, |column| column.critical_load_n);
            utilization = stresses.utilization(&material.strengths);
            utilization.buckling = (-forces.axial_n / critical_load_n).max(0.0);
        }
        if let Some(Bearing { footprint, capacity_pa }) = self.bearing {
            utilization.bearing = (-forces.axial_n / footprint.area_m2() / capacity_pa).max(0.0);
        }
        utilization
    }
}

impl Connection {
    /// The weaker of its two sides as they now are, wet or burnt. `None` if neither can break.
    pub fn capacity(&self, world: &World) -> Option<Structural> {
        self.weaker_side(world, world.resource())
    }

    /// As [`capacity`](Self::capacity), for a system.
    pub(crate) fn weaker_side(&self, solids: &impl Solids, materials: &Materials) -> Option<Structural> {
        weaker_side(materials, [self.part, self.other].map(|node| solids.solid(node)))
    }
}

/// Its rupture strain is given only if every side that can break yields.
pub(crate) fn weaker_side(materials: &Materials, solids: [Option<&Solid>; 2]) -> Option<Structural> {
    let side = |solid: &Solid| {
        let material = &materials[solid.material];
        let left = material.strength_left(solid.exposure.moisture, solid.exposure.burn);
        let rupture_strain = Some(material.rupture_strain()).filter(|&strain| strain > 0.0);
        material.structural.map(|fresh| Structural { strengths: fresh.strengths.scaled(left), rupture_strain, ..fresh })
    };
    solids.into_iter().flatten().filter_map(side).reduce(|a, b| {
        let first_to_crack = if a.strengths.tensile_pa <= b.strengths.tensile_pa { a } else { b };
        let rupture_strain = a.rupture_strain.zip(b.rupture_strain).map(|(a, b)| a.min(b));
        Structural { strengths: a.strengths.weaker(b.strengths), rupture_strain, ..first_to_crack }
    })
}

impl Assembly {
    fn look_up_strengths<'a>(&mut self, materials: &Materials, solid_of: impl Fn(Entity) -> Option<&'a Solid>) {
        for section in &mut self.sections {
            let sides = section.members.map(|member| solid_of(self.members[member].entity));
            section.capacity.material = weaker_side(materials, sides);
        }
    }

    fn look_up_bearing(&mut self, terrain: &Terrain, materials: &Materials) {
        for &(footing, footprint) in &self.footings {
            let capacity_pa = terrain.capacity_pa(&footprint, materials);
            self.sections[footing].capacity.bearing = capacity_pa.map(|capacity_pa| Bearing { footprint, capacity_pa });
        }
    }
}

/// Whether the ground has dropped away under the middle of a footing and under each of its sides.
fn is_undermined(footing: &Connection, structure: &impl Structure, terrain: &Terrain) -> bool {
    let Some(at) = structure.joint_at(footing.other) else { return false };
    let reach_m = 0.5 * footing.section.depth_m.min(footing.section.width_m) as f32;
    [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]
        .into_iter()
        .filter_map(|side| terrain.height_at(at.xz() + side * reach_m))
        .all(|ground_m| ground_m < at.y - UNDERMINED_M)
}

/// Brings up to date the capacities of the networks about to be rated, and fails undermined footings.
pub(crate) fn look_up(
    mut networks: ResMut<Networks>,
    structure: StructureQuery,
    solids: Query<&Solid>,
    terrain: Res<Terrain>,
    materials: Res<Materials>,
    tick: Res<Tick>,
) {
    for (assembly, check) in networks.solved().filter(|(assembly, check)| assembly.needs_rating(check)) {
        if assembly.weathered {
            assembly.look_up_strengths(&materials, |member| solids.get(member).ok());
        }
        assembly.look_up_bearing(&terrain, &materials);
        if has_just_weathered(&tick) {
            let footings = assembly.footings.iter().map(|&(footing, _)| assembly.sections[footing].id);
            let has_lost_ground =
                |&id: &Id| structure.connection(id).is_some_and(|footing| is_undermined(footing, &structure, &terrain));
            check.failures.extend(footings.filter(has_lost_ground).map(|id| (id, Mode::Undermined)));
        }
    }
}

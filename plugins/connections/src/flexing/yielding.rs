//! What follows when a frame gives way without cracking: the log of what has yielded, tearing, and slides that run out.

use bevy::prelude::*;
use loadpath_bodies::{SolidQuery, Solids};
use loadpath_core::{LookupMut, Tick};
use loadpath_mechanics::{dynamics::Limit, section::Mode};

use super::{Flex, Sway};
use crate::{
    Break, Breaks, Connection, Release,
    analysis::{
        assembly::{Assembly, FrameSection},
        networks::Networks,
    },
};

/// A section has yielded once it is left with this strain, which is a twelfth of steel's at first yield.
const YIELDED_STRAIN: f64 = 1e-4;
/// Bent to and fro, a metal tears after this many times the strain that would tear it at once. It is a game rule.
const CYCLIC_DUCTILITY: f64 = 10.0;
/// A slide or an isolator comes off its seat after this far. It is a game rule.
const SEAT_M: f64 = 0.6;
/// A strut has buckled if its thrust, times how far it has bowed, gives this share of its moment.
const SECOND_ORDER_SHARE: f64 = 0.5;

/// Whether a section is bent mostly by the thrust along its own run of beam.
fn has_buckled(
    assembly: &Assembly,
    section: &FrameSection,
    connection: &Connection,
    flexes: &Query<&Flex>,
) -> Option<bool> {
    let (run, stresses) = (section.run?, connection.stresses);
    let members = || assembly.members.iter().filter(|member| member.run.is_some_and(|other| other.first == run.first));
    let along = members().next().and_then(|member| Some(member.sides_m.col(member.run?.axis)))?.as_vec3().normalize();
    let shifts = members().filter_map(|member| flexes.get(member.entity).ok()).flat_map(|flex| flex.spine().1);
    let shifts = shifts.map(|shift| shift.reject_from_normalized(along));
    let (low, high) = shifts.fold((Vec3::MAX, Vec3::MIN), |(low, high), shift| (low.min(shift), high.max(shift)));
    let leverage_nm = -connection.forces.axial_n * f64::from(low.distance(high));
    let is_bent = stresses.bending_pa.iter().sum::<f64>() > 0.1 * stresses.axial_pa.abs();
    Some(is_bent && leverage_nm > SECOND_ORDER_SHARE * connection.forces.resultant_bending_nm())
}

impl Connection {
    /// The strain that yielding has left in it, or in the length of beam beside it.
    pub fn plastic_strain(&self) -> f64 {
        self.give.as_ref().map_or(0.0, |give| give.strains[0])
    }

    pub fn has_yielded(&self) -> bool {
        self.give.as_ref().is_some_and(|give| give.has_buckled.is_some())
    }

    /// How far its slide or isolator has moved.
    pub(crate) fn travel_m(&self) -> f64 {
        match self.release {
            Some(Release::Isolator { stiffness, .. }) => self.forces.resultant_shear_n() / stiffness,
            Some(Release::Slide) => {
                self.give.as_ref().and_then(|give| give.set).map_or(0.0, |set| set.shift_m().length())
            }
            None => 0.0,
        }
    }
}

/// Logs each section of a frame that has begun to yield, fails those that tear or come off their seats, and tells
/// which of the failures are from buckling.
pub(crate) fn check(
    mut networks: ResMut<Networks>,
    mut connections: Query<&mut Connection>,
    mut sways: LookupMut<Sway>,
    mut breaks: ResMut<Breaks>,
    (flexes, solids, tick): (Query<&Flex>, SolidQuery, Res<Tick>),
) {
    for (assembly, check) in
        networks.solved().filter(|(assembly, _)| assembly.is_frame && (assembly.overloaded || assembly.has_given))
    {
        let mut torn: Option<(f64, _)> = None;
        for section in &assembly.sections {
            let Ok(connection) = connections.get_mut(section.entity).map(Mut::into_inner) else { continue };
            let buckled = |connection: &Connection| has_buckled(assembly, section, connection, &flexes) == Some(true);
            for (_, mode) in check.failures.iter_mut().filter(|failure| failure.0 == section.id) {
                if matches!(mode, Mode::Tension | Mode::Compression | Mode::Equivalent) && buckled(connection) {
                    *mode = Mode::Buckling;
                }
            }
            check.failures.extend((connection.travel_m() > SEAT_M).then_some((section.id, Mode::Unseated)));
            let Some((rupture_strain, material)) = section.capacity.rupture_strain().zip(section.capacity.material)
            else {
                continue;
            };
            // Fire may have taken the strength from under a frame that is quiet.
            if connection.utilization.equivalent > 1.0
                && Limit::yielding(connection.section, &material.strengths).is_exceeded_by(&connection.forces)
            {
                sways
                    .find_mut(assembly.bodies[0].0)
                    .filter(|sway| sway.is_quiet)
                    .into_iter()
                    .for_each(|mut sway| sway.stir());
            }
            let Some([strain, travel]) =
                connection.give.as_ref().map(|give| give.strains).filter(|strains| strains[1] > YIELDED_STRAIN)
            else {
                continue;
            };
            let was_known = connection.give.as_ref().and_then(|give| give.has_buckled);
            let has_buckled = was_known.unwrap_or_else(|| buckled(connection));
            let mode = if has_buckled { Mode::Buckling } else { Mode::Yielding };
            if was_known.is_none() {
                connection.give.get_or_insert_default().has_buckled = Some(has_buckled);
                breaks.add_yield(Break::of(connection, mode, &solids, Tick(tick.0 + 1)));
            }
            connection.fatigue_damage = connection.fatigue_damage.max(travel / (CYCLIC_DUCTILITY * rupture_strain));
            // Only the worst goes, since that relieves the rest.
            if strain / rupture_strain > torn.map_or(1.0, |torn| torn.0) {
                torn = Some((strain / rupture_strain, (section.id, mode)));
            }
        }
        check.failures.extend(torn.map(|torn| torn.1));
    }
}

impl Break {
    /// A connection as it now is, with no energy yet.
    pub(crate) fn of(connection: &Connection, mode: Mode, solids: &impl Solids, tick: Tick) -> Option<Self> {
        Some(Self {
            tick,
            at: connection.pose(solids)?.at,
            mode,
            material: solids.solid(connection.part)?.material,
            area_m2: connection.section.area_m2(),
            utilization: connection.utilization.governing().0,
            forces: connection.forces,
            kinetic_j: 0.0,
            fracture_j: 0.0,
        })
    }
}
